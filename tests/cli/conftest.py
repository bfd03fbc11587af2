import io
from typing import NamedTuple

import pytest

from rulewright_cli.app import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _own_folder_of_kept_games(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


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
