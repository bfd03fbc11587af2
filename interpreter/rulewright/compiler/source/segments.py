"""The shape of a tile, as it is typed in a table's column `sides` or `segments`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rulewright.compiler.source.table import Table
from rulewright.compiler.source.tree import Text
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import listing, shown

_SIDES = {4: ("N", "E", "S", "W"), 6: ("NE", "E", "SE", "SW", "W", "NW")}
_FORM = "A segment is its type, the sides that it touches, and any marks: `town N E (shield)`."


class Written(NamedTuple):
    type: Text
    ports: set[int]
    """Each side has three, clockwise: its first half, its middle and its second half."""
    marks: list[Text]


def with_tiles(cards: Table | None, tiles: Table) -> Table:
    """The deck's table: any cards and then the tiles, under the columns of both."""
    tables = [cards, tiles] if cards else [tiles]
    headings = {each.key: each for table in tables for each in table.headings[1:]}
    for key in headings.keys() & {"sides", "segments"}:
        headings[key] = replace(headings[key], stated=headings[key].name.saying("text"))
    deck = next((table for table in tables if table.is_spreadsheet), tiles)
    deck = Table([tables[0].headings[0], *headings.values()], [], deck.form)
    for table in tables:
        places = [table.column(key) for key in headings]
        deck.rows += [
            [row[0], *(row[at] if at else row[0].part(0, 0) for at in places)] for row in table.rows
        ]
        deck.carried |= table.carried
    return deck


def read_sides(cell: Text, sides: int) -> list[Written]:
    """One word for each side, which is a segment by itself."""
    words = cell.find_all(r"[^\s,;]+")
    if len(words) != sides:
        message = (
            f"A tile has {sides} sides, and this gives {len(words)}. Give one word for each, in "
            f"the order {', '.join(_SIDES[sides])}, with `-` for a blank side."
        )
        raise error(cell.span, "wrong-value", message)
    typed = ((side, word) for side, word in enumerate(words) if word.value not in "-–—")
    return [Written(_word(word), {*range(3 * side, 3 * side + 3)}, []) for side, word in typed]


def read_segments(cell: Text, sides: int) -> list[Written]:
    """A whole side gives way to the halves that other segments name, and keeps its middle."""
    found, named = list[Written](), set[int]()
    for phrase in cell.find_all(r"(?:\([^()]*\)|[^,;\n])+"):
        if phrase.value:
            found.append(_segment(phrase, sides, named))
    for first in range(0, 3 * sides, 3):
        spare = {first, first + 1, first + 2} - named
        for each in found:
            if first + 1 in each.ports or {first, first + 2} <= each.ports:
                each.ports.update(spare)
    return found


def _segment(phrase: Text, sides: int, named: set[int]) -> Written:
    if not (match := re.fullmatch(r"([^\s()]+)([^()]*)(?:\(([^()]*)\))?", phrase.value)):
        raise error(phrase.span, "wrong-value", _FORM)
    kind, ports = _word(phrase.part(*match.span(1))), set[int]()
    if re.fullmatch(f"({'|'.join(_SIDES[sides])})[12]?", kind.value):
        raise error(kind.span, "wrong-value", f"`{kind.value}` is a side. {_FORM}")
    for word in phrase.part(*match.span(2)).find_all(r"[^\s.]+\s*\.\.\s*[^\s.]+|\S+"):
        for port in _ports(word, sides):
            if port in named:
                name = _SIDES[sides][port // 3] + ("1", "", "2")[port % 3]
                raise error(word.span, "wrong-value", f"`{name}` is given twice on this tile.")
            named.add(port)
            ports.add(port)
    marks = phrase.part(*match.span(3)).find_all(r"[^\s,;]+") if match[3] else []
    for place, mark in enumerate(marks):
        if _word(mark).value in (other.value for other in marks[:place]):
            message = f"A segment has a mark or does not, so `{mark.value}` cannot stand twice."
            raise error(mark.span, "wrong-value", message)
    return Written(kind, ports, marks)


def _ports(word: Text, sides: int) -> Iterator[int]:
    """A side is its middle. A run is all the halves from one place clockwise to another."""
    if (dots := word.value.find("..")) < 0:
        yield _port(word, sides)
        return
    first, last = (_port(word.part(*ends), sides) for ends in ((0, dots), (dots + 2, 1 << 20)))
    first, last = first - (first % 3 == 1), last + (last % 3 == 1)
    run = (port % (3 * sides) for port in range(first, first + (last - first) % (3 * sides) + 1))
    yield from (port for port in run if port % 3 != 1)


def _port(word: Text, sides: int) -> int:
    names, match = _SIDES[sides], re.fullmatch("([A-Z]+)([12]?)", word.value.upper())
    if not match or match[1] not in names:
        message = (
            f"{shown(word.value)} is no side. The sides are {listing(names)}, and the halves of "
            f"`E` are `E1` and `E2`. A mark goes in brackets, and `;` goes between segments."
        )
        raise error(word.span, "wrong-value", message)
    return 3 * names.index(match[1]) + ("1", "", "2").index(match[2])


def _word(word: Text) -> Text:
    if not re.fullmatch(r"\w+", word.value):
        raise error(word.span, "bad-name", "A type or a mark is one word, or a number.")
    return word
