"""In a notebook, every view's styles share one page."""

import re
from collections import defaultdict

from tokviz.views.assets import FILES


def test_no_two_views_style_one_class_name():
    folders = defaultdict(set)
    for path in (path for path in FILES.values() if path.suffix == ".css"):
        for name in re.findall(r"^(\.tv-[\w-]+)(?:,| \{)$", path.read_text("utf-8"), re.MULTILINE):
            folders[name].add(path.parent.name)
    assert folders
    assert {name: found for name, found in folders.items() if len(found) > 1} == {}
