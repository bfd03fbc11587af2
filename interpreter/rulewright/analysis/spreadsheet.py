"""One row of CSV a game."""

import csv
import io
import re
from collections.abc import Iterable

from rulewright.analysis.matches import Match
from rulewright.game import Game
from rulewright.simulation import Batch

_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_MISREAD = re.compile(rf"true|false|{_MONTH}[-/ .]*[0-9].*", re.IGNORECASE)


def heading(players: Iterable[str], sides: bool) -> str:
    each = [f"{column}_{player}" for player in players for column in ("agent", "payoff", "score")]
    common = ["game", "moves", "cut_short", "ending", "winners", "opening", "lead_changes"]
    return _written([["side"] * sides + common + each])


def rows(game: Game, match: Match, batch: Batch) -> str:
    """What a game does not have, such as the payoffs of one cut short, is left blank."""
    lines = []
    for index, played in enumerate(batch):
        made = zip(played.moves, played.movers, strict=True)
        opening = next((str(game.move(move)) for move, mover in made if mover >= 0), "")
        line: list[object] = [
            played.number + 1,
            len(played.moves),
            int(played.cut_short),
            "" if played.ending is None else _text(game.rules[played.ending].name),
            _text(", ".join(game.players[seat] for seat in played.winners)),
            _text(opening),
            batch.lead_changes[index] if game.has_score else "",
        ]
        for agent, payoff, score in zip(match.agents, played.payoffs, played.scores, strict=True):
            line += [agent, "" if played.cut_short else payoff, score if game.has_score else ""]
        lines.append(line)
    return _written(lines)


def beside(side: str, lines: str, blanks: int) -> str:
    """The rows of one of several games, which may have fewer seats than another."""
    label = _written([[_text(side)]]).rstrip()
    return "".join(f"{label},{line}{',,,' * blanks}\r\n" for line in lines.split("\r\n")[:-1])


def _text(words: str) -> str:
    """An apostrophe keeps a spreadsheet from taking it for a formula, a date or a number."""
    words = " ".join(words.split())
    safe = (words[:1].isalpha() and not _MISREAD.fullmatch(words)) or _PLAIN_NUMBER.fullmatch(words)
    return words if safe or not words else f"'{words}"


def _written(lines: Iterable[Iterable[object]]) -> str:
    stream = io.StringIO()
    csv.writer(stream).writerows(lines)
    return stream.getvalue()
