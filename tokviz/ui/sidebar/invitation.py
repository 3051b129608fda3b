"""The address of a shared app and its QR code, for the projector."""

import io
import os
from html import escape

import segno
import streamlit as st

from tokviz.serving.quotas import ADDRESS


def invite_button() -> None:
    if (address := os.environ.get(ADDRESS)) and st.button(
        "Invite the room", icon=":material/qr_code:", type="tertiary"
    ):
        _invitation(address)


@st.dialog("Open tokviz", width="medium")
def _invitation(address: str) -> None:
    segno.make_qr(address).save(picture := io.BytesIO(), kind="png", scale=16, border=2)
    st.html(f'<p class="tv-address">{escape(address.removeprefix("http://"))}</p>')
    st.container(horizontal_alignment="center").image(picture.getvalue(), width=400)
