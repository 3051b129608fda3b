"""Servers on a free port of this computer."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

# As a user starts it. TOKVIZ_COMMAND names another installation, such as a wheel's.
COMMAND = os.environ.get("TOKVIZ_COMMAND", Path(sys.executable).with_name("tokviz"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def listening(process, port):
    with process:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def serving(command, folder, **environment):
    port = free_port()
    return listening(
        subprocess.Popen([*command, f"--port={port}"], cwd=folder, env=os.environ | environment), port
    )


def serving_the_app(folder):
    return serving([COMMAND, "app"], folder, STREAMLIT_SERVER_HEADLESS="true")
