"""The saved-game text, format 1, which docs/saved-games.md describes.

The ruleset stands before the moves and the digest comes last, so a file that was cut short is
known to be, and still holds everything that its remaining moves need.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulewright.compiler.pipeline import decode
from rulewright.diagnostics.errors import Diagnostic, RulesetError, Span

FORMAT = 1
MOST_BYTES = 32 << 20
MOST_READ = 4 * MOST_BYTES + 8  # enough to pass that in any encoding
CORRECTED = "corrected-save"  # the code of a save that is whole, but rests on a corrected result
LATE = ("warn", "forfeit", "off")

_HEADING = re.compile(r"rulewright saved game, format (\d{1,9})", re.IGNORECASE)
_MOVE = re.compile(r"(\d{1,9})\.\s*(.+?)\s*:\s*(.+)")
_BREAK = re.compile(r"\r\n?|\n")


class DamagedSave(RulesetError):
    """A saved game cannot be read to its end. `table` is a `Table` of the moves before the damage,
    tied to no file; or None, if no game can be made of what is left."""

    def __init__(
        self, span: Span, message: str, table: Any = None, code: str = "damaged-save"
    ) -> None:
        super().__init__([Diagnostic.at(span, code, message)])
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
    corrected: bool = False
    """Release 1.0 read the ruleset otherwise; these moves were made on the corrected reading."""


def write_setting(setting: Setting) -> str:
    lines = [f"Rulewright saved game, format {FORMAT}", f"game: {setting.file}"]
    lines += [f"option: {name} = {value}" for name, value in setting.options.items()]
    lines += [f"example: {setting.example}"] if setting.example else []
    lines += [f"seat: {player} = {agent}" for player, agent in setting.seats.items()]
    lines += [f"seed: {setting.seed}"]
    lines += [f"late: {setting.late}"] if setting.late else []
    lines += ["reading: corrected"] * setting.corrected
    for name, text in setting.sources.items():
        lines += ["", f"ruleset: {name}"]
        lines += [f"| {line}" if line else "|" for line in _BREAK.split(text.rstrip("\r\n"))]
    return "\n".join([*lines, "", "moves:", ""])


def write_move(number: int, player: str, notation: str) -> str:
    return f"{number}. {player}: {' '.join(notation.split())}\n"


def write_closing(forfeited: str | None, digest: str) -> str:
    return f"forfeit: {forfeited}\n" * bool(forfeited) + f"digest: {digest}\n"


class Reader:
    """Reads `setting()`, then `entries()`, and raises `DamagedSave` where the text goes wrong."""

    def __init__(self, saved: str | bytes, file: str) -> None:
        text = saved if isinstance(saved, str) else decode(saved)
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
            line = _composed(span.source.strip())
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
        value = value if key == "game" else _composed(value)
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
        elif (key, value) == ("reading", "corrected"):
            setting.corrected = True
        elif key == "late" and value in LATE:
            setting.late = value
        else:
            raise DamagedSave(span, "A saved game has no line like this one.")
        self.places.setdefault(key, span)

    def _end(self) -> Span:
        last = max((n for n, line in enumerate(self._lines) if line.strip()), default=0)
        return Span(self._file, last + 1, 1, len(self._lines[last]), self._lines[last])


def _composed(line: str) -> str:
    """Accents as the ruleset's names have them. A long run of accents would take quadratic time."""
    return unicodedata.normalize("NFC", line) if len(line) < 4096 else line
