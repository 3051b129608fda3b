"""Driving the pages without a browser."""

import json
from html import unescape
from pathlib import Path
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest

from tokviz.ui.state import runs


def new_visitor(monkeypatch, query="sample=english-small", page="merges"):
    monkeypatch.setattr(runs, "PATIENCE", 60)
    app = AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=120)
    app.query_params = dict(parse_qsl(query, keep_blank_values=True))
    app.session_state["more settings"] = True
    if page != "merges":
        app.switch_page(f"../../pages/{page}.py")
    return app.run()


def state_of(app):
    assert not app.exception
    return app.session_state["visit"]


def run_of(app):
    return state_of(app).results["runs: sidebar"][1][0]


def text_of(app):
    assert not app.exception
    return unescape(" ".join(element.proto.body for element in app.get("html")))


def screen_of(app):
    """Its reports, its charts, and what its player or explorer is given."""
    assert not app.exception
    html = [each.proto.body for each in app.main.get("html")]
    shown = [
        body for body in html if body.startswith(('<div class="tv ', '<div class="tv-prose', "<div><style"))
    ]
    for component in app.main.get("bidi_component"):
        [data] = json.loads(component.proto.json or "[{}]") or [{}]
        shown += [data["html"]] if "html" in data else []
        shown += [data["text"], *(side["encoder"] for side in data["sides"])] if "sides" in data else []
        shown += [run["packed"] for run in data.get("runs", ())]
        shown += [sentence["text"] for sentence in data.get("sentences", ())]
    return shown, len(app.get("plotly_chart"))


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
