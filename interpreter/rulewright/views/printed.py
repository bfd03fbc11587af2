"""What is printed on each card, and on each row of another table that has a sentence."""

import re
from dataclasses import replace
from functools import lru_cache

from rulewright.compiler.model import Model
from rulewright.scene.model import Card

_LOOKS = ("face", "note", "text", "colour", "color", "copies", "separate")
_BLANKS = ("", "-", "–", "—", "−", "no", "false")
_MOST_NUMBERS = 3


@lru_cache(maxsize=8)
def faces(model: Model) -> tuple[Card, ...]:
    """The cards, each with its numbers: from the first columns in which most cards have one."""
    cards, columns = model.looks.cards, list[tuple[str, dict[str, str]]]()
    names = {card.name for card in cards}
    for table in model.tables:
        for at, heading in enumerate(map(str.lower, table.headings[1:]), 1):
            cells = {row[0]: row[at] for row in table.rows if row[0] in names}
            found = {name: cell for name, cell in cells.items() if re.fullmatch(r"-?\d+", cell)}
            if heading not in _LOOKS and 2 * len(found) >= len(names):
                columns.append((heading.replace("_", " "), found))
    numbers = {
        name: tuple((heading, found.get(name, "")) for heading, found in columns[:_MOST_NUMBERS])
        for name in names
    }
    return tuple(replace(card, numbers=numbers[card.name]) for card in cards)


def texts(model: Model) -> dict[str, str]:
    found = {card.name: card.note for card in model.looks.cards}
    for table in model.tables:
        for name, *cells in table.rows:
            row = dict(zip(map(str.lower, table.headings[1:]), cells, strict=True))
            if name in found or row.get("text"):
                facts = [
                    heading if cell in ("yes", "true") else f"{heading} {cell}"
                    for heading, cell in row.items()
                    if heading not in _LOOKS and cell not in _BLANKS
                ]
                words = row["text"] if row.get("text", "") not in _BLANKS else found.get(name, "")
                numbers = f"({'; '.join(facts).replace('_', ' ')})" if facts else ""
                found[name] = " ".join(f"{words} {numbers}".split())
    if model.cards:
        copies = zip(model.cards.labels, model.looks.cards, strict=True)
        found |= {label: found[card.name] for label, card in copies}
    return found
