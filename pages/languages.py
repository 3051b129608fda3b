"""How many tokens each language needs for the same meaning."""

from functools import partial

import streamlit as st

from tokviz.ui.charts import chart
from tokviz.ui.controls import view_switch
from tokviz.ui.heading import heading
from tokviz.ui.panels.downloads import page_button
from tokviz.ui.panels.languages import chosen_languages, chosen_table, show_mix, show_sentence
from tokviz.views.offline import languages_page
from tokviz.views.reports.languages import languages_html, premium_figure
from tokviz.wording import _, counted

name, sentences, notes = chosen_table()
with (top := heading(name, counted(max(map(len, sentences.values())), "row"), *notes)):
    view = view_switch(
        "languages_view", {"premiums": _("Premiums"), "sentence": _("One sentence"), "mix": _("The mix")}
    )

if view == "mix":
    show_mix(sentences)
elif view == "sentence":
    show_sentence(chosen_languages(sentences))
else:
    result = chosen_languages(sentences)
    with top:
        page_button(partial(languages_page, result), "languages.html")
    st.markdown(
        _(
            "A language's **premium** is its tokens over the base language's, for the same meaning. "
            "A striped bar is short only because some text became unknown tokens."
        )
    )
    chart(premium_figure(result), "premiums")
    st.html(languages_html(result))
