"""What a vocabulary holds, and what its size changes."""

import streamlit as st

from tokviz.ui.charts import chart_row
from tokviz.ui.controls import view_switch
from tokviz.ui.heading import heading
from tokviz.ui.panels.entries import show_entries
from tokviz.ui.panels.held_out import show_held_out
from tokviz.ui.panels.vocabulary import show_table
from tokviz.ui.parts.downloads import download_button
from tokviz.ui.parts.run_notes import describe, show_notes, show_what_if
from tokviz.ui.state.corpus import setup
from tokviz.ui.state.navigation import scene
from tokviz.ui.state.runs import chosen_run
from tokviz.ui.state.tokenizers import label_of
from tokviz.views.charts.usage import usage_figures
from tokviz.views.charts.vocabulary import growth_figures
from tokviz.views.reports.budget import budget_html
from tokviz.wording import _

view = scene().vocabulary_view
views = {"growth": _("Growth"), "use": _("Use"), "size": _("How large?"), "pretrained": _("Real models")}
if view == "pretrained":
    with (top := heading(label_of(scene().searched))):
        view_switch("vocabulary_view", views)
    show_entries(top)
elif view == "size":
    with heading(setup().corpus.name, _("the four kinds, by frequency")):
        view_switch("vocabulary_view", views)
    show_held_out()
else:
    with heading(*describe(run := chosen_run())):
        view_switch("vocabulary_view", views)
        download_button(run)
    show_what_if(run)
    show_notes(run)
    st.html(budget_html(run))
    chart_row(growth_figures(run) if view == "growth" else usage_figures(run))
    with st.container(key="part-entries"):
        show_table(run)
