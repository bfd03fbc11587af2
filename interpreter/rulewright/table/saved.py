"""The saved-game text, format 1, which docs/saved-games.md describes.

The ruleset stands before the moves and the digest comes last, so a file that was cut short is
known to be, and still holds everything that its remaining moves need.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from rulewright.diagnostics.errors import Diagnostic, RulesetError, Span

if TYPE_CHECKING:
    from rulewright.table.table import Table

FORMAT = 1
MOST_BYTES = 32 << 20
LATE = ("warn", "forfeit", "off")

_HEADING = re.compile(r"rulewright saved game, format (\d{1,9})", re.IGNORECASE)
_MOVE = re.compile(r"(\d{1,9})\.\s*(.+?)\s*:\s*(.+)")
_BREAK = re.compile(r"\r\n?|\n")


class DamagedSave(RulesetError):
    """A saved game cannot be read to its end. `table` holds the moves before the damage, if any
    game can be made of what is left; it is tied to no file."""

    def __init__(self, span: Span, message: str, table: Table | None = None) -> None:
        super().__init__([Diagnostic.at(span, "damaged-save", message)])
        self.table = table


class Entry(NamedTuple):
    """A line after `moves:`. The key is the mover's name, or `forfeit` or `digest` if `closing`."""

    span: Span
    key: str
    value: str
    closing: bool


@dataclass
class Setting:
    """All that stands before the moves."""

    file: str = ""
    options: dict[str, str] = field(default_factory=dict)
    example: str | None = None
    seats: dict[str, str] = field(default_factory=dict)
    seed: int = 0
    late: str | None = None
    sources: dict[str, str] = field(default_factory=dict)


def write(table: Table, moves: Iterable[str]) -> str:
    """`moves` are lines from `write_move`."""
    game = table.game
    lines = [f"Rulewright saved game, format {FORMAT}", f"game: {game.file}"]
    for name, value in game.options.items():
        lines += [f"option: {name} = {str(value).lower() if isinstance(value, bool) else value}"]
    lines += [f"example: {game.example}"] if game.example else []
    lines += [f"seat: {player} = {agent}" for player, agent in table.seats.items()]
    lines += [f"seed: {table.seed}"]
    lines += [f"late: {table.late}"] if table.late else []
    for name, text in game.sources.items():
        lines += ["", f"ruleset: {name}"]
        lines += [f"| {line}" if line else "|" for line in _BREAK.split(text.rstrip("\r\n"))]
    lines += ["", "moves:", *moves]
    lines += [f"forfeit: {table.forfeited}"] if table.forfeited else []
    return "\n".join([*lines, f"digest: {table.state.digest()}", ""])


def write_move(number: int, player: str, notation: str) -> str:
    return f"{number}. {player}: {' '.join(notation.split())}"


class Reader:
    """Reads `setting()`, then `entries()`, and raises `DamagedSave` where the text goes wrong."""

    def __init__(self, text: str, file: str) -> None:
        self._file = file
        self._lines = _BREAK.split(text.removeprefix("\ufeff").replace("\xa0", " "))
        self._rest = (
            Span(file, number, 1, len(line), line)
            for number, line in enumerate(self._lines, 1)
            if line.strip()
        )
        self._size = len(text)
        self.places: dict[str, Span] = {}
        """Where each line of the setting stands, by `key` or `key name`."""

    def setting(self) -> Setting:
        self._heading()
        setting = Setting()
        sources: dict[str, list[str]] = {}
        ruleset = None
        for span in self._rest:
            line = span.source.lstrip()
            key, _, value = (part.strip() for part in line.partition(":"))
            if line.startswith("|") and ruleset is not None:
                ruleset.append(line[1:].removeprefix(" ") + "\n")
            elif key == "ruleset":
                self.places[f"ruleset {value}"] = span
                ruleset = sources[value] = []
            elif key == "moves" and not value:
                setting.sources = {name: "".join(lines) for name, lines in sources.items()}
                for needed in ("game", "seat", "seed", f"ruleset {setting.file}"):
                    if needed not in self.places:
                        what = needed.split()[0]
                        raise DamagedSave(span, f"The game's `{what}:` line is missing above here.")
                return setting
            else:
                self._set(setting, span, key, value)
        raise DamagedSave(self._end(), "The saved game is cut short here, before its moves.")

    def entries(self) -> Iterator[Entry]:
        number = 0
        for span in self._rest:
            line = span.source.strip()
            key, _, value = (part.strip() for part in line.partition(":"))
            if key == "digest":
                yield Entry(span, key, value, True)
                if extra := next(self._rest, None):
                    raise DamagedSave(extra, "Nothing should follow the digest.")
                return
            if span.line == len(self._lines):
                break  # with no line break after it, `a1` may be all that is left of `a12`
            if key == "forfeit":
                yield Entry(span, key, value, True)
                continue
            number += 1
            move = _MOVE.fullmatch(" ".join(line[:1000].split()))
            if not move or int(move[1]) != number:
                raise DamagedSave(span, f"This line should read `{number}. PLAYER: MOVE`.")
            yield Entry(span, move[2], move[3], False)
        raise DamagedSave(self._end(), "The saved game is cut short here: its digest is missing.")

    def relocated(self, found: Diagnostic) -> Span:
        """Where a fault in the enclosed ruleset stands in the saved game."""
        start = self.places.get(f"ruleset {found.file}", self.places["game"]).line
        below = (n for n in range(start, len(self._lines)) if self._lines[n].strip())
        index = next((n for count, n in enumerate(below, 1) if count == found.line), start - 1)
        return Span(self._file, index + 1, found.column + 2, found.length, self._lines[index])

    def _heading(self) -> None:
        span = next(self._rest, self._end())
        heading = _HEADING.fullmatch(span.source.strip())
        if not heading:
            opening = f"Rulewright saved game, format {FORMAT}"
            raise DamagedSave(span, f"This is not a saved game: one begins `{opening}`.")
        if int(heading[1]) != FORMAT:
            reads = f"this version of Rulewright reads format {FORMAT}"
            raise DamagedSave(span, f"This game was saved in format {heading[1]}; {reads}.")
        if self._size > MOST_BYTES:
            raise DamagedSave(span, f"A saved game holds at most {MOST_BYTES >> 20} MiB.")

    def _set(self, setting: Setting, span: Span, key: str, value: str) -> None:
        name, equals, given = (part.strip() for part in value.partition("="))
        if key == "game":
            setting.file = value
        elif key == "example":
            setting.example = value
        elif key == "option" and equals:
            setting.options[name] = given
        elif key == "seat" and equals:
            setting.seats[name] = given
            self.places[f"seat {name}"] = span
        elif key == "seed" and re.fullmatch(r"[0-9]{1,19}", value) and int(value) < 1 << 63:
            setting.seed = int(value)
        elif key == "late" and value in LATE:
            setting.late = value
        else:
            raise DamagedSave(span, "A saved game has no line like this one.")
        self.places.setdefault(key, span)

    def _end(self) -> Span:
        last = max((n for n, line in enumerate(self._lines) if line.strip()), default=0)
        return Span(self._file, last + 1, 1, len(self._lines[last]), self._lines[last])
