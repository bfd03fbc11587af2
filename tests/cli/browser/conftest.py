"""A real server on a loopback port of its own, and a client that sits at its tables."""

import shutil
import threading
import time
from contextlib import ExitStack

import httpx
import pytest

from rulewright_cli import kept
from rulewright_cli.browser.catalogue import Catalogue
from rulewright_cli.browser.lobby import Lobby
from rulewright_cli.browser.server import Server, listen
from table.rulesets import written

PATIENCE = 30


class Site:
    def __init__(self, folder, game=None, port=0, engine="reference", public=None):
        self.folder = folder
        catalogue = Catalogue(game and str(game), engine=engine)
        self.lobby = Lobby(catalogue, folder, seed=1, pace=0)
        listener = listen("127.0.0.1", port)
        self.port = listener.getsockname()[1]
        self._server = Server(self.lobby, listener, public=public)
        self.url, self.host_key = self._server.url, self._server.host_key
        self.http = httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=PATIENCE)
        self._thread = threading.Thread(target=self._server.run_until_stopped, daemon=True)
        self._thread.start()

    def close(self):
        """Its games stop at once. The rest takes a moment, which need not be waited for."""
        self._server.should_exit = True
        self.lobby.close()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self.http.close()

    def start(self, game, seats=None, **choice):
        """A new game, with everyone at one screen unless `seats` says otherwise."""
        if not isinstance(seats, dict):
            preview = self.http.post(f"/api/games/{game}/preview", json=choice).json()
            seats = {seat["name"]: seats or "human" for seat in preview["seats"]}
        answer = self.http.post(f"/api/games/{game}/start", json={**choice, "seats": seats})
        assert answer.status_code == 201, answer.text
        return self.seat(answer.json()["token"])

    def against_chance(self, game):
        """A new game, with a person in the first seat and random moves in the rest."""
        first, *others = self.http.post(f"/api/games/{game}/preview").json()["seats"]
        seats = {first["name"]: "human"} | {seat["name"]: "random" for seat in others}
        return self.start(game, seats)

    def seat(self, token):
        return Seat(self, token)


class Seat:
    def __init__(self, site, token):
        self.site, self.token = site, token
        self.address = f"{site.url}/table/{token}"

    def get(self, action="", **query):
        return self.site.http.get(f"/api/tables/{self.token}{action}", params=query)

    def post(self, action, **fields):
        return self.site.http.post(f"/api/tables/{self.token}/{action}", json=fields)

    def look(self, **query):
        return self.get(**query).raise_for_status().json()

    def until(self, test):
        """Waits for news, as the page does, until a frame passes the test."""
        deadline = time.monotonic() + PATIENCE
        while not test(frame := self.look()):
            assert time.monotonic() < deadline, frame["status"]
            self.get("/news", after=frame["revision"])
        return frame

    def send(self, move, frame=None):
        frame = frame or self.until(lambda frame: frame["moves"])
        return self.post("move", seat=frame["viewer"], turn=frame["turn"], move=move)

    def play(self, moves):
        for move in moves.split():
            self.send(move).raise_for_status()
        return self.look()

    def guest(self, player):
        links = {link["player"]: link["token"] for link in self.look()["invitations"]}
        return self.site.seat(links[player])


@pytest.fixture(scope="module")
def _until_the_module_ends():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(_until_the_module_ends):
    with ExitStack() as stack:

        def started(*arguments, **more):
            site = Site(kept.browser_folder(), *arguments, **more)
            stack.callback(site.close)
            _until_the_module_ends.callback(site.stop)
            return site

        yield started


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("kept"))
    yield site
    site.stop()


@pytest.fixture
def ruleset(tmp_path):
    """An author's own file, free to be edited."""
    return written(tmp_path / "rules")


@pytest.fixture
def own(serve, tmp_path):
    """Starts a game of a ruleset's text."""
    return lambda text: serve(written(tmp_path, text)).start("~own")


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    # The headless shell is the same engine with no windows, and takes far less time.
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "These tests need Chromium on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(chromium):
    """Opens an address in a browser of its own. Any script error, or outside request, fails."""
    contexts, errors = [], []

    def opened(address, **settings):
        contexts.append(chromium.new_context(**{"reduced_motion": "reduce", **settings}))
        page, home = contexts[-1].new_page(), "/".join(address.split("/")[:3])
        page.on("pageerror", errors.append)
        page.on(
            "console", lambda said: "Content Security" in said.text and errors.append(said.text)
        )
        page.on("request", lambda asked: asked.url.startswith(home) or errors.append(asked.url))
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not errors
