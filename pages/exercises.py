"""Practice, homework and its marking."""

from tokviz.ui.controls import view_switch
from tokviz.ui.heading import heading
from tokviz.ui.panels.exercises import show_making, show_marking, show_practice
from tokviz.wording import _

with heading():
    view = view_switch(
        "exercises_view", {"practice": _("Practise"), "make": _("Make homework"), "mark": _("Mark a class")}
    )
{"practice": show_practice, "make": show_making, "mark": show_marking}[view]()
