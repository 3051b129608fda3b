"""Two scores, stepped together from the same start."""

from functools import partial

import streamlit as st

from tokviz.analysis.race import race
from tokviz.ui.charts import chart_row
from tokviz.ui.controls import view_switch
from tokviz.ui.heading import heading
from tokviz.ui.parts.code import code_button
from tokviz.ui.parts.downloads import page_button
from tokviz.ui.parts.player import show_player
from tokviz.ui.parts.run_notes import show_notes
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.runs import trained
from tokviz.ui.state.visit import remembered
from tokviz.views.charts.race import race_charts
from tokviz.views.headings import ABOUT_SCORES
from tokviz.views.offline import race_page
from tokviz.views.player.race import race_data
from tokviz.wording import _, language

chosen = setup()
a, b = trained("scores", chosen.race_requests)
both = remembered("race", race, a, b)

with heading(chosen.corpus.name, a.title, _("two scores on the same words")):
    view = view_switch("scores_view", {"steps": _("Steps"), "charts": _("Charts")})
    code_button()
    page_button(partial(race_page, both, [chosen.sentence]), "scores.html")
notes = show_notes(a)

if view == "steps":
    show_player(a, b, race=remembered("race data", race_data, both), notes=notes)
else:
    figures, vocabularies = remembered(f"race charts in {language()}", race_charts, both)
    st.markdown(str(ABOUT_SCORES))
    chart_row(figures)
    st.subheader(_("What each score learned"), anchor=False)
    st.html(vocabularies)
