"""Figures in a page."""

import plotly.graph_objects as go
import streamlit as st


def chart_row(figures: dict[str, go.Figure]) -> None:
    for column, (title, figure) in zip(st.columns(len(figures)), figures.items(), strict=True):
        with column.container(border=True, gap="xxsmall"):
            st.markdown(f"**{title}**")
            st.plotly_chart(figure, config={"displayModeBar": False}, key=title)
