"""The `serve` command itself."""

import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from rulewright_cli.browser.server import listen
from table.rulesets import FILL, written


@pytest.mark.slow
def test_it_listens_on_loopback_says_where_and_stops_on_ctrl_c():
    command = [sys.executable, "-m", "rulewright", "serve", "pig", "--no-open", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            listing = httpx.get(f"{address}/api/games", trust_env=False, timeout=30).json()
            server.send_signal(signal.SIGINT)
            assert listing["featured"] == "pig"
            assert "Traceback" not in server.communicate(timeout=30)[1]
        finally:
            server.kill()


def test_a_port_that_is_taken_is_a_wrong_call(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = run("serve --no-open --port", taken.getsockname()[1])
    assert status == 2 and "Cannot listen on 127.0.0.1" in err


def test_a_rulesets_warnings_are_printed(run, tmp_path):
    ruleset = written(tmp_path, FILL.replace("out of bounds.", "marked # or *"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "warning" in run("serve --no-open --port", taken.getsockname()[1], ruleset).err


def test_a_connection_sends_each_answer_without_delay():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
