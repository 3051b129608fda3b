"""Messages that may hold the user's text. Streamlit's own would read it as Markdown."""

from html import escape

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from tokviz.views.headings import notice_html, remark_html


def problem(message: object) -> None:
    st.html(f'<p class="tv-notice tv-problem" role="alert">{escape(str(message))}</p>')


def notice(message: str, tone: str = "") -> None:
    st.html(notice_html(message, tone))


def remark(message: str) -> None:
    st.html(remark_html(message))


def facts(values: dict[str, str]) -> None:
    items = "".join(
        f"<div><dt>{escape(name)}</dt><dd>{escape(value)}</dd></div>" for name, value in values.items()
    )
    st.html(f'<dl class="tv-facts">{items}</dl>')


def note_row(text: str, tone: str = "") -> DeltaGenerator:
    """A row with the note, and room for a button."""
    with (row := st.container(horizontal=True, vertical_alignment="center", gap="xsmall")):
        notice(text, tone)
    return row
