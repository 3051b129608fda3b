"""The one place for a visitor's own files and texts. A scene holds only their ids."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from tokviz import limits
from tokviz.corpus.corpus import too_large
from tokviz.errors import TokvizError
from tokviz.serving.shelf import COOKIE, Shelf, Upload
from tokviz.ui.state.sharing import allowance, check_spare_memory
from tokviz.ui.state.visit import visit
from tokviz.wording import _

SHELF = Shelf()


def take(files: list[UploadedFile]) -> Upload:
    upload = Upload(tuple((file.name, file.getvalue()) for file in files))
    # Streamlit would keep its own copy of each upload until the visitor leaves, however many follow it.
    if context := get_script_run_ctx():
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    check_spare_memory()
    return _keep(upload)


def keep_text(text: str) -> str:
    return _keep(Upload((("", text.encode(errors="replace")),))).id


def text_of(id: str | None) -> str:
    return find(id).text if id else ""


def find(id: str) -> Upload:
    if upload := SHELF.get(_browser(), id):
        return upload
    raise TokvizError(
        "Your upload is no longer here. tokviz keeps it for {hours} hours while it has room, and only for the "
        "browser that sent it. Upload it again.",
        hours=limits.KEPT_UPLOAD_SECONDS // 3600,
    )


def _keep(upload: Upload) -> Upload:
    if upload.size > allowance().file_bytes:
        raise too_large(_("The upload"), allowance().file_bytes)
    SHELF.put(_browser(), upload, 3 * allowance().file_bytes)
    return upload


def _browser() -> str:
    """Without cookies, uploads last only as long as the visit."""
    cookie = st.context.cookies.get(COOKIE)
    return cookie if isinstance(cookie, str) else visit().id
