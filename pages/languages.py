"""How many tokens each language needs for the same meaning."""

from tokviz.ui.controls import view_switch
from tokviz.ui.heading import heading
from tokviz.ui.panels.languages import chosen_table, show_premiums, show_sentence
from tokviz.ui.panels.mixing import show_mix
from tokviz.wording import _, counted

name, sentences, notes = chosen_table()
with (top := heading(name, counted(max(map(len, sentences.values())), "row"), *notes)):
    view = view_switch(
        "languages_view",
        {"premiums": _("All sentences"), "sentence": _("One sentence"), "mix": _("Training mix")},
    )

if view == "mix":
    show_mix(sentences)
elif view == "sentence":
    show_sentence(sentences)
else:
    show_premiums(sentences, top)
