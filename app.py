"""Starts the app: `streamlit run app.py`."""

import streamlit as st

from tokviz.ui.startup import draw_page, middleware, warming_up

# As a plain script, this file would be skipped when a fresh server gets a link to one of `pages/`.
app = st.App(draw_page, lifespan=warming_up, middleware=middleware())
