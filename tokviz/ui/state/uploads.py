"""A visitor's uploads: taking them from an uploader, and finding them again."""

import uuid

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from tokviz import limits
from tokviz.corpus.corpus import too_large
from tokviz.errors import TokvizError
from tokviz.serving.shelf import COOKIE, Shelf, Upload
from tokviz.ui.state.sharing import allowance, check_spare_memory

SHELF = Shelf()


def take(files: list[UploadedFile]) -> Upload:
    upload = Upload(tuple((file.name, file.getvalue()) for file in files))
    # Streamlit would keep its own copy of each upload until the visitor leaves, however many follow it.
    if context := get_script_run_ctx():
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    return keep(upload)


def keep(upload: Upload) -> Upload:
    check_spare_memory()
    if upload.size > allowance().file_bytes:
        raise too_large("The upload", allowance().file_bytes)
    SHELF.put(_browser(), upload, 3 * allowance().file_bytes)
    return upload


def find(id: str) -> Upload:
    if upload := SHELF.get(_browser(), id):
        return upload
    raise TokvizError(
        f"Your upload is no longer here. tokviz keeps it for {limits.KEPT_UPLOAD_SECONDS // 3600} hours while it has "
        "room, and only for the browser that sent it. Upload it again."
    )


def _browser() -> str:
    """Without cookies, uploads last only as long as the session."""
    cookie = st.context.cookies.get(COOKIE)
    return (
        cookie if isinstance(cookie, str) else str(st.session_state.setdefault("browser", uuid.uuid4().hex))
    )
