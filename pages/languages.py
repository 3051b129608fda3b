"""What each language pays for the same meaning."""

from functools import partial

import streamlit as st

from tokviz.ui.charts import chart
from tokviz.ui.notices import heading, view_switch
from tokviz.ui.panels.downloads import page_button
from tokviz.ui.panels.languages import chosen_languages, chosen_table, show_mix, show_sentence
from tokviz.ui.panels.lessons import lessons_button, show_lesson
from tokviz.views.offline import languages_page
from tokviz.views.reports.languages import languages_html, premium_figure
from tokviz.wording import counted

name, sentences, notes = chosen_table()
with (
    top := heading(
        "Languages", " ".join([f"{name} · {counted(len(sentences[st.session_state.base]), 'row')}", *notes])
    )
):
    lessons_button("Languages")
    view = view_switch("languages_view", "Premiums", "One sentence", "The mix")
show_lesson("Languages")

if view == "The mix":
    show_mix(sentences, st.session_state.base)
elif view == "One sentence":
    show_sentence(chosen_languages())
else:
    result = chosen_languages()
    with top:
        page_button(partial(languages_page, result), "languages.html")
    st.markdown(
        "A language's **premium** is its tokens over the base language's, for the same meaning. "
        "A hatched bar is no bargain: part of its text became unknowns, which are cheap and say nothing."
    )
    chart(premium_figure(result), "premiums")
    st.html(languages_html(result))
