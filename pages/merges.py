"""One merge at a time."""

from tokviz.ui.guide import show_welcome
from tokviz.ui.heading import heading
from tokviz.ui.parts.code import code_button
from tokviz.ui.parts.downloads import download_button
from tokviz.ui.parts.examples import textbooks_button
from tokviz.ui.parts.player import show_player
from tokviz.ui.parts.run_notes import describe, show_notes, show_textbook
from tokviz.ui.state.runs import chosen_run

run = chosen_run()
with heading(*describe(run)):
    textbooks_button()
    code_button()
    download_button(run)
show_player(run, notes=show_welcome() + show_textbook(run) + show_notes(run))
