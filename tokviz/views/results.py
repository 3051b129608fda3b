"""Which view shows which result. A result's display methods arrive here, through `tokviz.display`."""

from functools import singledispatch
from typing import Any

from tokviz.analysis.languages import Languages
from tokviz.analysis.race import Race
from tokviz.classroom.homework.worksheets import Worksheet
from tokviz.encoding.comparison import Comparison
from tokviz.encoding.explanation import Explanation
from tokviz.training.runs.run import Run
from tokviz.views import offline
from tokviz.views.reports.comparison import comparison_html
from tokviz.views.reports.explanation import explanation_html
from tokviz.views.reports.languages import languages_html
from tokviz.views.reports.worksheets import sheet_html, worksheet_page


@singledispatch
def page(result: object, *options: Any) -> bytes:
    raise TypeError(f"{type(result).__name__} has no offline file")


@singledispatch
def html(result: object) -> str:
    raise TypeError(f"{type(result).__name__} has no static view")


def player(*arguments: Any) -> object:
    from tokviz.views.player.widget import Player  # anywidget is slow to import

    return Player(*arguments)


page.register(Run, offline.run_page)
page.register(Race, offline.race_page)
page.register(Explanation, offline.explanation_page)
page.register(Comparison, offline.comparison_page)
page.register(Languages, offline.languages_page)
page.register(Worksheet, worksheet_page)
html.register(Explanation, explanation_html)
html.register(Comparison, comparison_html)
html.register(Languages, languages_html)
html.register(Worksheet, lambda worksheet: sheet_html(worksheet.sheets[0]))
