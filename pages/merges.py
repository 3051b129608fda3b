"""One merge at a time."""

import streamlit as st

from tokviz.ui.notices import heading
from tokviz.ui.player import show_player
from tokviz.ui.training import chosen_run, describe, show_notes

run = chosen_run()
heading("Merges", describe(run))
notes = show_notes(run)
st.html(f"<style>.st-key-player {{ --tv-notes: {notes}; }}</style>")
show_player(run)
