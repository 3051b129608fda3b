"""Driving the pages without a browser."""

from html import unescape
from pathlib import Path

from streamlit.testing.v1 import AppTest

from tokviz.ui.state import runs as training


def new_visitor(monkeypatch):
    monkeypatch.setattr(training, "PATIENCE", 60)
    return AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=60).run()


def run_of(app):
    assert not app.exception
    return app.session_state["runs.sidebar"][1][0]


def text_of(app):
    assert not app.exception
    return unescape(" ".join(element.proto.body for element in app.get("html")))


def choose_source(app, source):
    app.segmented_control(key="source").set_value(source).run()


def paste(app, text):
    choose_source(app, "Paste")
    app.text_area(key="pasted").set_value(text).run()


def visit(app, page):
    app.switch_page(f"../../pages/{page}.py").run()
