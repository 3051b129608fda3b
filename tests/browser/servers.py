"""Servers on a free port of this computer."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def serving(command, folder, **environment):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([*command, f"--port={port}"], cwd=folder, env=os.environ | environment) as server:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def serving_the_app(folder):
    """As a user starts it. TOKVIZ_COMMAND names another installation, such as a wheel's."""
    command = os.environ.get("TOKVIZ_COMMAND", Path(sys.executable).with_name("tokviz"))
    return serving([command, "app"], folder, STREAMLIT_SERVER_HEADLESS="true")
