"""Two scores, stepped together from the same start."""

from dataclasses import replace
from functools import partial

import streamlit as st

from tokviz.analysis.race import race
from tokviz.ui.charts import chart_row
from tokviz.ui.notices import heading
from tokviz.ui.panels.code import code_button
from tokviz.ui.panels.downloads import page_button
from tokviz.ui.panels.lessons import lessons_button, show_lesson
from tokviz.ui.panels.player import show_player
from tokviz.ui.panels.run_notes import show_notes
from tokviz.ui.state.choices import chosen_corpus, chosen_settings
from tokviz.ui.state.memory import remembered
from tokviz.ui.state.runs import trained
from tokviz.views.charts.race import race_views
from tokviz.views.offline import race_page

state = st.session_state
a, b = trained(
    "scores", [replace(chosen_settings(), score=score) for score in (state.left_score, state.right_score)]
)
data, figures, vocabularies = remembered("race", lambda a, b: race_views(race(a, b)), a, b)

with heading("Scores", f"{chosen_corpus().name} · {a.title} · one start, two rules"):
    lessons_button("Scores")
    code_button()
    page_button(partial(race_page, race(a, b), [state.sentence]), "scores.html")
show_player(a, b, race=data, notes=show_lesson("Scores") + show_notes(a))

st.markdown(
    "Tutorials say that WordPiece merges by **likelihood**, count(ab) / (count(a) × count(b)). "
    "The Hugging Face library does not: it trains WordPiece and BPE alike by **frequency**. "
    "The ratio is highest for tokens that are rare, so it spends its merges on rare words and shortens the corpus "
    "slowly. It is not even what raises the corpus's likelihood most: that score is **gain**."
)
chart_row(figures)
st.subheader("What each learned", anchor=False)
st.html(vocabularies)
