"""Whether the app is open to other people."""

import os
from ipaddress import ip_address

import streamlit as st

SHARED = "TOKVIZ_SHARED"


def is_shared() -> bool:
    """By `tokviz app --share`, or by any other way of listening beyond this computer."""
    address = st.get_option("server.address")
    try:
        is_local = address == "localhost" or ip_address(address).is_loopback
    except ValueError:
        is_local = False
    return bool(os.environ.get(SHARED)) or not is_local
