"""What a vocabulary holds, and what it buys."""

import streamlit as st

from tokviz.ui.charts import chart_row
from tokviz.ui.notices import heading, view_switch
from tokviz.ui.panels.lessons import lessons_button, show_lesson
from tokviz.ui.panels.run_notes import describe, show_notes, show_origin
from tokviz.ui.panels.vocabulary import show_held_out, show_table
from tokviz.ui.state.runs import chosen_run
from tokviz.views.charts.usage import budget_html, usage_figures
from tokviz.views.charts.vocabulary import growth_figures

run = chosen_run()
with heading("Vocabulary", describe(run)):
    lessons_button("Vocabulary")
    view = view_switch("vocabulary_view", "Growth", "Use", "How large?")
show_lesson("Vocabulary")
if view == "How large?":
    show_held_out()
else:
    show_origin(run)
    show_notes(run)
    st.html(budget_html(run))
    chart_row(growth_figures(run) if view == "Growth" else usage_figures(run))
    show_table(run)
