"""Starts the app: `streamlit run app.py`."""

import streamlit as st

from tokviz.ui.shell import main
from tokviz.ui.startup import middleware, warmed_up

# As a plain script, this file would be skipped when a fresh server gets a link to one of `pages/`.
app = st.App(main, lifespan=warmed_up, middleware=middleware())
