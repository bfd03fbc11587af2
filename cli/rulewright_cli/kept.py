"""Where games that were given no file of their own are kept."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from rulewright_cli.common import WrongCall

MOST = 50
SUFFIX = ".game"


def folder() -> Path:
    if chosen := os.environ.get("XDG_STATE_HOME"):
        return Path(chosen, "rulewright")
    home = Path(os.path.expanduser("~"))
    usual = {
        "win32": Path(os.environ.get("LOCALAPPDATA", home)),
        "darwin": home / "Library" / "Application Support",
    }
    return usual.get(sys.platform, home / ".local" / "state") / "rulewright"


def new_file(game: str) -> Path:
    """A path that no game has. The oldest kept games make way."""
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    for old in _newest_first()[MOST - 1 :]:
        with suppress(OSError):
            old.unlink()
    name = re.sub(r"[^\w-]", "-", game)[:40]
    return folder() / f"{name}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}{SUFFIX}"


def latest() -> Path:
    for file in _newest_first():
        return file
    raise WrongCall(
        "No game has been kept yet. Name a saved game's file, or start one with `play`."
    )


def _newest_first() -> list[Path]:
    dated = []
    for file in folder().glob(f"*-{'[0-9]' * 6}-????{SUFFIX}"):
        with suppress(OSError):  # another table may be clearing the folder too
            dated.append((file.stat().st_mtime_ns, file))
    return [file for _, file in sorted(dated, reverse=True)]
