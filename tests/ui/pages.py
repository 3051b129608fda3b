"""Driving the pages without a browser."""

from html import unescape
from pathlib import Path
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest

from tokviz.ui.state import runs


def new_visitor(monkeypatch, query="sample=english-small"):
    monkeypatch.setattr(runs, "PATIENCE", 60)
    app = AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=120)
    app.query_params = dict(parse_qsl(query))
    app.session_state["more settings"] = True
    return app.run()


def state_of(app):
    assert not app.exception
    return app.session_state["visit"]


def run_of(app):
    return state_of(app).results["runs: sidebar"][1][0]


def text_of(app):
    assert not app.exception
    return unescape(" ".join(element.proto.body for element in app.get("html")))


def choose_source(app, source):
    app.segmented_control(key="source").set_value(source).run()


def paste(app, text):
    choose_source(app, "paste")
    app.text_area(key="pasted").set_value(text).run()


def upload(app, name, file, content):
    uploader = next(each for each in app.file_uploader if each.key.startswith(name))
    uploader.upload(file, content.encode() if isinstance(content, str) else content).run()


def click(app, label):
    next(button for button in app.button if button.label == label).click().run()


def visit(app, page):
    app.switch_page(f"../../pages/{page}.py").run()
