"""These fail when Streamlit changes what `tokviz.ui.internals` and `streamlit_tab.js` assume of it."""

import inspect
import re
from dataclasses import fields
from pathlib import Path

import streamlit
from streamlit.elements.widgets.file_uploader import FileUploaderSerde
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext
from streamlit.runtime.uploaded_file_manager import DeletedFile

import tokviz
from tests.ui.pages import choose_source, new_visitor, text_of, upload


def test_the_names_are_still_there():
    assert {"is_history_navigation", "uploaded_file_mgr", "session_id"} <= {
        it.name for it in fields(ScriptRunContext)
    }
    assert list(inspect.signature(MemoryUploadedFileManager.remove_file).parameters)[1:] == [
        "session_id",
        "file_id",
    ]
    scripts = (Path(streamlit.__file__).parent / "static").rglob("*.js")
    assert any(b"data-test-connection-state" in script.read_bytes() for script in scripts)


def test_an_upload_may_come_with_a_stand_in_for_the_one_that_was_just_released(monkeypatch):
    usual = FileUploaderSerde.deserialize

    def with_stand_in(serde, value):
        files = usual(serde, value)
        return files and [DeletedFile("released"), *files]

    monkeypatch.setattr(FileUploaderSerde, "deserialize", with_stand_in)
    choose_source(app := new_visitor(monkeypatch), "upload")
    upload(app, "upload", "second.txt", "low lower")
    assert "second.txt" in text_of(app)


def test_no_other_module_reaches_into_streamlit():
    reaching = re.compile(
        r"^\s*(?:from|import) streamlit\.(?!delta_generator\b|errors\b|web import cli)", re.MULTILINE
    )
    sources = Path(tokviz.__file__).parent.rglob("*.py")
    assert [file.name for file in sources if reaching.search(file.read_text("utf-8"))] == ["internals.py"]
