"""Makes sense of a typed line: a command, or one move and perhaps more."""

from __future__ import annotations

import re
from collections.abc import Collection
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from rulewright import IllegalMove
from rulewright.table import Table
from rulewright_cli.terminal.drafts import folded, selection_of

LONGEST_LINE = (1 << 20) + 1  # so that too long a record is refused, and not cut short
_NUMBERED = re.compile(r"(?<!\S)[0-9]+\.")
LONGEST_MOVE = 8  # in words, where several moves share a line


class Typed(NamedTuple):
    command: str | None
    """None for a move."""
    text: str
    """The move, or what follows the command."""
    rest: str = ""


def read_line(line: str, table: Table, player: str, commands: Collection[str]) -> Typed:
    """A legal move comes before a command of the same name; a leading colon forces the command."""
    line = line.strip()
    word, argument = [*line.removeprefix(":").split(maxsplit=1), "", ""][:2]
    asked = selection_of(table, player)
    spellings = [*map(str, table.moves(player)), *(asked.options if asked else ())]
    legal = set(map(folded, spellings))
    if line.startswith(":"):
        return Typed(word.lower(), argument)
    if asked and _is_move(f"{line} + done", table, player):
        return Typed(None, line)
    opening = re.split("[,;]", line)[0]
    if word.lower() in commands and not legal & {folded(line), folded(opening)}:
        return Typed(word.lower(), argument)
    if _NUMBERED.search(line):  # a record, which has the other players' moves too
        return Typed(None, line)
    ends = [gap.start() for gap in islice(re.finditer(r"[\s,;]+", line), LONGEST_MOVE)]
    for end in (len(line), *reversed(ends)) if ends else ():
        if folded(line[:end]) in legal or _is_move(line[:end], table, player):
            return Typed(None, line[:end], re.sub(r"^[\s,;]+", "", line[end:]))
    return Typed(None, line)


def nearest(text: str, choices: Collection[str], most: int = 4) -> list[str]:
    """The choices that `text` begins, or else those most like it."""
    typed = folded(text)[:80]
    begun = [choice for choice in choices if typed and folded(choice).startswith(typed)]
    likeness = {c: SequenceMatcher(None, typed, folded(c)).ratio() for c in choices}
    enough = max(0.5, max(likeness.values(), default=0) - 0.1)
    alike = sorted((c for c in choices if likeness[c] >= enough), key=lambda c: -likeness[c])
    return (begun or alike)[:most]


def is_akin(text: str, choice: str, understood: bool) -> bool:
    """Whether they share a word or a number. Letters in common are a clue only to a misspelling,
    so not if the text was `understood` as some move, or has more words than the choice."""
    own, other = (set(re.findall(r"[^\W\d]+|\d+", each.casefold())) for each in (text, choice))
    return bool(own & other) or not (understood or len(text.split()) > len(choice.split()))


def _is_move(text: str, table: Table, player: str) -> bool:
    """Legal or not."""
    try:
        table.state.moves_for(text, player)
    except IllegalMove as refusal:
        return refusal.rule is not None
    return True
