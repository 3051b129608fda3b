"""Starting Streamlit, without three slow steps that the first page has no use for.

They reach into Streamlit, in ways that do nothing if a later version has other names.
"""

import sys
from contextlib import suppress
from pkgutil import resolve_name

from tokviz.paths import ROOT
from tokviz.serving.memory import for_good


def launch(flags: list[str]) -> None:
    # It would load plotly to make a theme for it.
    hides_plotly = sys.modules.setdefault("plotly", None) is None  # type: ignore[arg-type]
    with for_good():
        from streamlit.web import cli
    if hides_plotly:
        del sys.modules["plotly"]
    with suppress(ImportError, AttributeError):
        # It would look through every installed package for components, and ours are not packaged.
        manager = resolve_name("streamlit.components.v2.component_manager:BidiComponentManager")
        manager.discover_and_register_components = lambda *_, **__: None
        # It would look through every loaded module, to see whether it runs in an interactive Python.
        resolve_name("streamlit.delta_generator")._use_warning_has_been_displayed = True
    cli.main(["run", str(ROOT / "app.py"), *flags], prog_name="streamlit", windows_expand_args=False)


def make_chart_theme() -> None:
    """The step that `launch` put off. It must come before any figure is made."""
    with suppress(ImportError, AttributeError):
        resolve_name("streamlit.elements.plotly_chart:configure_streamlit_plotly_theme")()
