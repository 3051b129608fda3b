"""Practice, homework and its marking."""

from tokviz.ui.notices import heading, view_switch
from tokviz.ui.panels.exercises import show_making, show_marking, show_practice

VIEWS = {"Practise": show_practice, "Make homework": show_making, "Mark a class": show_marking}

with heading("Exercises", "Train a tokenizer by hand"):
    view = view_switch("exercises_view", *VIEWS)
VIEWS[view]()
