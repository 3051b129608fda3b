"""The address of a shared app and its QR code, for the projector."""

import io
import os
from html import escape

import streamlit as st

from tokviz.serving.door import ADDRESS
from tokviz.wording import _


def invite_button() -> None:
    address = os.environ.get(ADDRESS)
    if address and st.button(_("Invite the class"), icon=":material/qr_code:", type="tertiary"):
        st.dialog(_("Open tokviz"), width="medium")(_invitation)(address)


def _invitation(address: str) -> None:
    import segno  # slow to import

    segno.make_qr(address).save(picture := io.BytesIO(), kind="png", scale=16, border=2)
    st.html(f'<p class="tv-address">{escape(address.rpartition("//")[2])}</p>')
    st.container(horizontal_alignment="center").image(picture.getvalue(), width=400)
