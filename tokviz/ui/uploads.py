"""Taking files from an uploader."""

from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def release(files: list[UploadedFile]) -> None:
    """Streamlit keeps its own copy of each upload until the visitor leaves, however many follow it."""
    if context := get_script_run_ctx():
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
