"""The sidebar's controls for training Unigram."""

import streamlit as st

from tokviz import limits
from tokviz.training.unigram.words import LONGEST_WORD
from tokviz.ui.controls import Group, bound
from tokviz.ui.state.sources import VisitorsSources
from tokviz.wording import _


def unigram_settings() -> Group:
    return Group() if VisitorsSources().saved_pruning() else Group([_entries], [_pruning])


def _entries() -> None:
    st.number_input(_("Entries"), 0, limits.VOCABULARY_ENTRIES, **bound("unigram_size"))


def _pruning() -> None:
    st.number_input(_("Longest piece, in characters"), 1, LONGEST_WORD, **bound("max_piece_length"))
    usual = _("75, or one piece at a time")
    st.number_input(
        _("Percent kept in each round"), 5, 95, None, 5, placeholder=usual, **bound("percent_kept")
    )
    meaning = _(
        "An EM step counts the pieces in all splits of each word, and makes new probabilities from that."
    )
    st.number_input(_("EM steps in each round"), 0, limits.EM_STEPS, help=meaning, **bound("em_steps"))
    usual = _("The frequent substrings")
    st.text_input(
        _("Start from these pieces"),
        placeholder=usual,
        help=_("Put spaces between them."),
        **bound("first_pieces"),
    )
    st.toggle(_("Has an unknown token"), **bound("with_unknown"))
