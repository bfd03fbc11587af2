"""Work that a request starts is bounded, ends when its client leaves, and stops with the server."""

import http.client
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import product

import httpx
import pytest

import rulewright
from rulewright.table import Table
from rulewright_cli import kept
from rulewright_cli.browser import catalogue, clicks, limits, room
from table.rulesets import slow_save


class Endless:
    """Stands in for any slow work: it plays moves for as long as it is allowed to."""

    def __init__(self):
        self.began, self.ended = threading.Event(), threading.Event()
        self._start = rulewright.load("tic-tac-toe", engine="reference").start()

    def __call__(self, *_, **__):
        self.began.set()
        try:
            while True:
                self._start.play("a1")
                time.sleep(0.005)
        finally:
            self.ended.set()


@contextmanager
def asking(site, method, path, body=b""):
    """A client that has sent its request, and hangs up at the end of the block."""
    connection = http.client.HTTPConnection("127.0.0.1", site.port)
    try:
        connection.request(method, path, body)
        yield
    finally:
        connection.close()


SEAT = b'{"seat": "x", "picks": []}'
WORK = {
    "picture": (catalogue.Catalogue, "load", "GET", "/api/games/pig/picture", b""),
    "preview": (catalogue.Catalogue, "load", "POST", "/api/games/pig/preview", b""),
    "start": (catalogue.Catalogue, "load", "POST", "/api/games/pig/start", b""),
    "upload": (Table, "from_text", "POST", "/api/saved", b""),
    "list": (kept, "games", "GET", "/api/kept", b""),
    "catching up": (Table, "catch_up", "GET", "{}/news", b""),
    "look": (Table, "narration", "GET", "{}", b""),
    "why": (clicks, "objection", "POST", "{}/why", SEAT),
    "hints": (Table, "hints", "POST", "{}/hints", SEAT),
    "move": (room.Room, "play", "POST", "{}/move", b'{"seat": "", "turn": "", "move": ""}'),
}


@pytest.mark.parametrize(
    ("kind", "end"),
    [*product(WORK, ["its time is up", "its client leaves"]), ("look", "the server stops")],
)
@pytest.mark.slow
def test_work_ends_when(site, serve, monkeypatch, kind, end):
    owner, name, method, path, body = WORK[kind]
    site, work = serve() if end == "the server stops" else site, Endless()
    path = path.format(f"/api/tables/{site.start('tic-tac-toe', {}).token}")
    monkeypatch.setattr(owner, name, work)
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0)
    monkeypatch.setattr(limits, "WORK_SECONDS", 0.15 if end == "its time is up" else 600)
    if end == "its time is up":
        assert site.http.request(method, path, content=body).status_code in (413, 503)
    else:
        with asking(site, method, path, body):
            assert work.began.wait(20) and not work.ended.is_set()
            if end == "the server stops":
                site.stop()
                assert work.ended.wait(20)
    assert not work.began.is_set() or work.ended.wait(20)


@pytest.mark.slow
def test_slow_uploads_are_refused_at_the_limit_and_hold_up_no_new_game(serve, monkeypatch):
    site = serve()
    monkeypatch.setattr(limits, "WORK_SECONDS", 1)
    refused = site.http.post("/api/saved", content=slow_save())
    assert refused.status_code == 413 and "1 seconds" in refused.json()["message"]
    assert not list(site.folder.iterdir())

    monkeypatch.setattr(limits, "WORK_SECONDS", 600)
    monkeypatch.setattr(Table, "from_text", work := Endless())
    with ThreadPoolExecutor(8) as pool:
        uploads = [pool.submit(site.http.post, "/api/saved") for _ in range(8)]
        assert work.began.wait(20)
        assert site.start("othello").play("d3")["plies"] == 1
        assert not any(upload.done() for upload in uploads)
        site.stop()


def test_a_kept_game_that_is_slow_to_replay_opens_for_a_page_that_keeps_asking(serve, monkeypatch):
    seat = serve().start("tic-tac-toe")
    seat.play("a1")
    seat.site.stop()
    replays, open_table, let_through = [], Table.open, threading.Event()

    def held_up(file, **how):
        replays.append(file)
        assert let_through.wait(20)
        return open_table(file, **how)

    monkeypatch.setattr(Table, "open", held_up)
    monkeypatch.setattr(limits, "WORK_SECONDS", 0.05)
    monkeypatch.setattr(limits, "GRACE_SECONDS", 600)
    seat = serve().seat(seat.token)
    assert [seat.get().status_code for _ in range(3)] == [503] * 3
    monkeypatch.setattr(limits, "WORK_SECONDS", 600)
    let_through.set()
    assert seat.look()["plies"] == 1 and len(replays) == 1


@pytest.mark.parametrize("end", ["its page leaves", "the server stops"])
def test_a_computer_stops_thinking_when(serve, monkeypatch, end):
    site, work = serve(), Endless()
    monkeypatch.setattr(Table, "thinker", lambda table: work)
    seat = site.start("othello", {"black": "computer"})
    revision = seat.look()["revision"]
    monkeypatch.setattr(limits, "WORK_SECONDS", 600)
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.2)
    with asking(site, "GET", f"/api/tables/{seat.token}/news?after={revision}"):
        assert work.began.wait(20) and not work.ended.wait(0.5)
        if end == "the server stops":
            site.stop()
    assert work.ended.wait(20)


@pytest.mark.slow
def test_ctrl_c_stops_a_server_that_is_replaying_thinking_and_compiling():
    # A lock that is never released stands in for a compilation of several minutes.
    program = (
        "import sys; from rulewright.runtime.native import jit; jit._compiling.acquire(); "
        "from rulewright_cli.app import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", program, "serve", "--no-open", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as server, ThreadPoolExecutor() as pool:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            client = httpx.Client(base_url=address, trust_env=False, timeout=60)
            seats = {"seats": {"black": "computer:10s"}}
            token = client.post("/api/games/othello/start", json=seats).json()["token"]
            client.get(f"/api/tables/{token}")
            slower = slow_save().replace("1..50", "1..2000")
            uploads = [pool.submit(client.post, "/api/saved", content=slower) for _ in range(4)]
            time.sleep(2)
            server.send_signal(signal.SIGINT)
            assert server.communicate(timeout=30)[1] == "" and server.returncode == 130
            assert {upload.result().status_code for upload in uploads} == {503}
        finally:
            server.kill()
