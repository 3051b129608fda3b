"""What a vocabulary holds, and what its size changes."""

import streamlit as st

from tokviz.ui.charts import chart_row
from tokviz.ui.controls import view_switch
from tokviz.ui.heading import heading
from tokviz.ui.panels.downloads import download_button
from tokviz.ui.panels.run_notes import describe, show_notes, show_what_if
from tokviz.ui.panels.vocabulary import show_held_out, show_table
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.runs import chosen_run
from tokviz.views.charts.usage import budget_html, usage_figures
from tokviz.views.charts.vocabulary import growth_figures
from tokviz.wording import _

run, view = chosen_run(), scene().vocabulary_view
details = [setup().corpus.name, _("the four kinds, by frequency")] if view == "size" else describe(run)
with heading(*details):
    view_switch("vocabulary_view", {"growth": _("Growth"), "use": _("Use"), "size": _("How large?")})
    download_button(run)
if view == "size":
    show_held_out(len(run.vocab))
else:
    show_what_if(run)
    show_notes(run)
    st.html(budget_html(run))
    chart_row(growth_figures(run) if view == "growth" else usage_figures(run))
    with st.container(key="part-entries"):
        show_table(run)
