import io
from typing import NamedTuple

import pytest

import rulewright
from rulewright_cli.app import main

_BUNDLED = {str(each) for game in rulewright.bundled() for each in (game.name, game.path)}
_LOADED = {}


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _own_folder_of_kept_games(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.fixture(autouse=True)
def _bundled_games_are_loaded_once(monkeypatch):
    load = rulewright.load

    def shared(game, options=None, players=None, engine="auto", example=None, sources=None):
        if str(game) not in _BUNDLED or sources:
            return load(game, options, players, engine, example, sources)
        if (key := repr((game, options or None, players, engine, example))) not in _LOADED:
            _LOADED[key] = load(game, options, players, engine, example)
        return _LOADED[key]

    monkeypatch.setattr(rulewright, "load", shared)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs the command in an empty folder, with `piped` as its standard input."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEWRIGHT_TRACEBACK", "1")

    def ran(line, *more, piped=""):
        data = piped if isinstance(piped, bytes) else piped.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        return Ran(main([*line.split(), *map(str, more)]), *capsys.readouterr())

    return ran
