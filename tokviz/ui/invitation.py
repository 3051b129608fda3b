"""The address of a shared app and its QR code, for the projector."""

import io
import os

import segno
import streamlit as st

from tokviz.ui.room import ADDRESS


def invite_button() -> None:
    if (address := os.environ.get(ADDRESS)) and st.button(
        "Invite the room", icon=":material/qr_code:", type="tertiary"
    ):
        _invitation(address)


@st.dialog("Open tokviz")
def _invitation(address: str) -> None:
    segno.make_qr(address).save(picture := io.BytesIO(), kind="png", scale=16, border=2)
    st.image(picture.getvalue(), width="stretch")
    st.header(f"`{address}`", anchor=False, text_alignment="center")
