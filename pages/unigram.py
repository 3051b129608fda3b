"""Unigram, one round of pruning at a time."""

from tokviz.ui.heading import heading
from tokviz.ui.notices import note_row
from tokviz.ui.parts.code import code_button
from tokviz.ui.parts.downloads import download_button
from tokviz.ui.parts.examples import textbooks_button
from tokviz.ui.parts.player import show_player
from tokviz.ui.parts.run_notes import describe, show_textbook
from tokviz.ui.state.runs import chosen_pruning

run = chosen_pruning()
with heading(*describe(run)):
    textbooks_button()
    code_button()
    download_button(run)
for note in run.surprises:
    note_row(note.text)
show_player(run, notes=show_textbook(run) + len(run.surprises))
