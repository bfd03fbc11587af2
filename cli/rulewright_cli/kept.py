"""The games that were given no file of their own: one list, for the terminal and the browser."""

from __future__ import annotations

import json
import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright_cli.common import WrongCall, warn

if TYPE_CHECKING:
    from rulewright.table import DamagedSave, Table

MOST_FINISHED = 50  # of the terminal's; an unfinished game is never removed
SUFFIX = ".game"
_OWN_NAME = f"*-{'[0-9]' * 6}-????{SUFFIX}"
_SECONDS_FOR_ONE, _SECONDS_FOR_ALL = 3, 6  # to replay games that a listing has not met before
_LITTER_AGE = 3600


def folder() -> Path:
    """The terminal's games. Raises `OSError` if the user has no home."""
    import platformdirs

    # platformdirs, too, ignores a relative path; but on Windows it ignores the variable.
    if os.path.isabs(chosen := os.environ.get("XDG_STATE_HOME", "")):
        return Path(chosen, "rulewright")
    try:
        return platformdirs.user_state_path("rulewright", appauthor=False)
    except RuntimeError:
        raise OSError(0, "There is no home folder") from None


def browser_folder() -> Path:
    return folder() / "browser"


def prepared(place: Path) -> Path:
    """Makes a folder for games, or raises `OSError`."""
    place.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(place, os.W_OK):
        raise OSError(0, "It may only be read", str(place))
    for litter in (*place.glob(".*.tmp"), *place.glob(".*.lock")):
        with suppress(OSError):  # what a kill left, beside a game that was never saved again
            if time.time() - litter.stat().st_mtime > _LITTER_AGE:
                litter.unlink()
    return place


def trouble(failure: OSError) -> str:
    place = f"{failure.filename}: " if failure.filename else ""
    advice = "Set XDG_STATE_HOME to the full path of a folder that you can write to."
    return f"{place}{failure.strerror}. {advice}"


def keep(table: Table) -> None:
    """Gives a table a file among the terminal's games, or says why not."""
    try:
        table.file = _new_file(table.game.name)
    except OSError as failure:
        warn(f"This game will not be kept, unless you `save FILE`: {trouble(failure)}")


def is_corrected(damage: DamagedSave) -> bool:
    """Whether the file is whole, but its moves rest on a result that has since been corrected."""
    return damage.diagnostics[0].code == "corrected-save"


def _new_file(game: str) -> Path:
    """A path that no game has. The oldest finished games make way."""
    place = prepared(folder())
    with index() as known:
        finished = [file for file in newest_first(place.glob(_OWN_NAME)) if known.is_over(file)]
        for old in finished[MOST_FINISHED - 1 :]:
            with suppress(OSError):
                old.unlink()
    name = re.sub(r"[^\w-]", "-", game)[:40]
    return place / f"{name}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}{SUFFIX}"


def files(browser: Path | None = None) -> list[Path]:
    """Both front ends' games, the latest played first."""
    with suppress(OSError):
        places = folder(), browser or browser_folder()
        return newest_first(file for place in places for file in place.glob(f"*{SUFFIX}"))
    return []


def newest_first(paths: Iterable[Path]) -> list[Path]:
    dated = [(found[0], -len(file.name), file) for file in paths if (found := stamp(file))]
    return [file for *_, file in sorted(dated, reverse=True) if file.is_file()]


def latest(unfinished: bool = False) -> Path:
    """With `unfinished`, a finished game comes first only if there is no other."""
    every = files()
    if not every:
        raise WrongCall(
            "No game has been kept yet. Name a saved game's file, or start one with `play`."
        )
    with index() as known:
        return next((f for f in every if not (unfinished and known.summary(f).over)), every[0])


def games(browser: Path | None = None) -> list[tuple[Path, float, Summary]]:
    """Each with the time of its last move. Unfinished ones come first, and the latest of those."""
    deadline = time.monotonic() + _SECONDS_FOR_ALL
    with index() as known:
        found = [
            (file, now[0] / 1e9, known.summary(file, replay=time.monotonic() < deadline))
            for file in files(browser)
            if (now := stamp(file))
        ]
    return sorted(found, key=lambda game: game[2].over)


def note(table: Table) -> None:
    """Spares a later listing the replay of a kept game."""
    with suppress(OSError):
        if table.file and table.file.parent in (folder(), browser_folder()):
            found = stamp(table.file)
            if found and not (table.catch_up() or table.unsaved):
                with index() as known:
                    known.entries[str(table.file)] = (found, Summary.of(table))


def stamp(file: Path | str) -> tuple[int, ...] | None:
    with suppress(OSError, ValueError):
        found = os.stat(file)
        return found.st_mtime_ns, found.st_size, found.st_ino
    return None


def stamps(files: Iterable[Path | str]) -> dict[Path | str, tuple[int, ...] | None]:
    return {file: stamp(file) for file in files}


@dataclass(frozen=True)
class Summary:
    """What an onlooker may know of a kept game."""

    title: str
    status: str = ""
    plies: int | None = None
    over: bool = False
    begun: bool = True
    """Some player has moved."""
    seats: dict[str, str] = field(default_factory=dict)
    """Who plays each side."""

    @classmethod
    def of(cls, table: Table) -> Summary:
        begun = any(player != "chance" for player, _ in table.state.history)
        status = table.scene(None).status
        return cls(table.game.title, status, table.ply, table.over, begun, table.seats)


class _Index:
    """Only a replay shows how a saved game stands, so what it showed is remembered."""

    def __init__(self, entries: dict[str, tuple[tuple[int, ...], Summary]]) -> None:
        self.entries = entries

    def is_over(self, file: Path) -> bool:
        return self.summary(file, replay=False).over

    def summary(self, file: Path, replay: bool = True) -> Summary:
        now = stamp(file)
        then, summary = self.entries.get(str(file), (None, Summary(file.stem)))
        if now != then:
            summary = _replayed(file) if replay else Summary(file.stem)
            if now and replay:
                self.entries[str(file)] = (now, summary)
        return summary


@contextmanager
def index() -> Iterator[_Index]:
    """It is only a cache: if it is damaged, or two programs write it at once, nothing is lost."""
    entries = {}
    with suppress(OSError, ValueError, TypeError, AttributeError):
        stored = json.loads((folder() / ".index").read_bytes())
        entries = {
            name: (tuple(then), Summary(**fields))
            for name, (then, fields) in stored.items()
            if "seats" in fields
        }
    known = _Index(dict(entries))
    try:
        yield known
    finally:
        if known.entries != entries:
            live = {n: (then, asdict(s)) for n, (then, s) in known.entries.items() if stamp(n)}
            with suppress(OSError):
                (folder() / ".index").write_text(json.dumps(live))


def _replayed(file: Path) -> Summary:
    from rulewright import RulesetError, interruptible
    from rulewright.table import DamagedSave, Table

    deadline = time.monotonic() + _SECONDS_FOR_ONE

    def check() -> None:
        if time.monotonic() > deadline:
            raise TimeoutError

    try:
        with interruptible(check):
            return Summary.of(Table.open(file))
    except DamagedSave as damage:
        title = damage.table.game.title if damage.table else file.stem
        return Summary(title, "It does not open to its end.")
    except (RulesetError, OSError):
        return Summary(file.stem)
