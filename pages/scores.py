"""Two scores, stepped together from the same start."""

from dataclasses import replace
from functools import partial

import streamlit as st

from tokviz.analysis.race import race
from tokviz.ui.charts import chart_row
from tokviz.ui.heading import heading
from tokviz.ui.panels.code import code_button
from tokviz.ui.panels.downloads import page_button
from tokviz.ui.panels.player import show_player
from tokviz.ui.panels.run_notes import show_notes
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.runs import trained
from tokviz.ui.state.visit import remembered
from tokviz.views.charts.race import race_views
from tokviz.views.offline import race_page
from tokviz.wording import _, language

chosen = setup()
a, b = trained(
    "scores", [replace(chosen.settings, score=chosen.get(side)) for side in ("left_score", "right_score")]
)
data, figures, vocabularies = remembered(f"race in {language()}", lambda a, b: race_views(race(a, b)), a, b)

with heading(chosen.corpus.name, a.title, _("one start, two rules")):
    code_button()
    page_button(partial(race_page, race(a, b), [chosen.sentence]), "scores.html")
show_player(a, b, race=data, notes=show_notes(a))

st.markdown(
    _(
        "Tutorials say that WordPiece merges by **likelihood**, count(ab) / (count(a) × count(b)). "
        "The Hugging Face library does not: it trains WordPiece and BPE alike by **frequency**. "
        "The ratio is highest for tokens that are rare, so it spends its merges on rare words and shortens the corpus "
        "slowly. It is not even what raises the corpus's likelihood most: that score is **gain**."
    )
)
chart_row(figures)
st.subheader(_("What each learned"), anchor=False)
st.html(vocabularies)
