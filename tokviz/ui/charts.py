"""Figures in a page."""

from html import escape

import plotly.graph_objects as go
import streamlit as st


def chart(figure: go.Figure, key: str) -> None:
    st.plotly_chart(figure, config={"displayModeBar": False}, key=f"chart.{key}")


def chart_row(figures: dict[str, go.Figure]) -> None:
    for column, (title, figure) in zip(st.columns(len(figures)), figures.items(), strict=True):
        with column.container(border=True, gap="xxsmall"):
            st.html(f"<b>{escape(str(title))}</b>")  # it may hold the name of a saved run's score
            chart(figure, title)
