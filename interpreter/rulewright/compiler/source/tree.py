"""YAML as the later stages see it: text, lists and mappings, each with its place.

Every scalar stays text. What it means is decided by where it stands.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NoReturn, TypeAlias

from rulewright.compiler.source.numerals import note_thousands
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.notes import Notes
from rulewright.diagnostics.report import Reported

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[-+]?(\d{1,3}(,\d{3}){1,6}|\d[\d_]{0,24})")
_MARKS = {
    "": re.compile(r"\S"),
    "'": re.compile(r"''|\S"),
    '"': re.compile(r"(?P<blank>\\[\snrtvfN_LP])|\\(?:x..|u....|U........|.)|\S"),
}


def number_in(word: str) -> int | None:
    return int(re.sub("[,_]", "", word)) if _NUMBER.fullmatch(word) else None


@dataclass(eq=False)
class File:
    name: str
    text: str
    notes: Notes = field(default_factory=Notes)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def offset(self, line: int, column: int) -> int:
        """Of a line and column that count from 0."""
        return self._starts[line] + column if line < len(self._starts) else len(self.text)

    def span(self, start: int, end: int) -> Span:
        line = bisect_right(self._starts, start) - 1
        column, source = start - self._starts[line], self._lines[line]
        length = max(1, min(end - start, len(source) - column))
        return Span(self.name, line + 1, column + 1, length, source)


@dataclass(eq=False)
class Text:
    value: str
    file: File
    start: int
    end: int
    """Where the value's own characters lie in the file, after any quote or block header."""
    quote: str = ""
    unfolded: Text | None = None
    """Its lines as typed, if they were joined only for want of a `|` before them."""
    places: Sequence[int] | None = None
    """Where each character stands in the file, and then where the last one ends, if known."""

    @cached_property
    def spread(self) -> Sequence[int]:
        """Its `places`, worked out if need be."""
        if self.places:
            return self.places
        if self.file.text.startswith(self.value, self.start) and not self.quote:
            return range(self.start, self.start + len(self.value) + 1)
        # Folding and indenting change only white space, so the other characters stand in the
        # file in the same order, each as itself or as an escape.
        marks = _MARKS[self.quote].finditer(self.file.text, self.start, self.end)
        visible = (mark for mark in marks if mark.lastgroup != "blank")
        places, cursor = [], self.start
        for char in self.value:
            mark = None if char.isspace() else next(visible, None)
            places.append(mark.start() if mark else cursor)
            cursor = mark.end() if mark else cursor
        return [*places, cursor]

    def part(self, start: int, end: int) -> Text:
        """A stretch of the value, without the white space around it."""
        value = self.value[start:end]
        start = min(start + len(value) - len(value.lstrip()), len(self.value))
        return self.stretch(start, start + len(value.strip()))

    def stretch(self, start: int, end: int) -> Text:
        places = self.spread[start : end + 1]
        return Text(self.value[start:end], self.file, places[0], places[-1], places=places)

    def saying(self, words: str) -> Text:
        """Other words, any fault in which is laid at this place."""
        last = self.spread[max(len(self.value), 1) - 1]
        places = [*[self.spread[0]] * (len(words) - 1), last, last]
        return Text(words, self.file, self.start, self.end, places=places)

    def without(self, pattern: str) -> Text:
        """Less the first group of each match."""
        lost = {at for found in re.finditer(pattern, self.value) for at in range(*found.span(1))}
        if not lost:
            return self
        value = "".join(char for at, char in enumerate(self.value) if at not in lost)
        places = [place for at, place in enumerate(self.spread) if at not in lost]
        return Text(value, self.file, self.start, self.end, places=places)

    def as_typed(self) -> Text:
        """Several lines as they stand in the file, with their margin and their tabs."""
        if self.quote or self.places:
            return self
        start = self.file.text.rfind("\n", 0, self.start) + 1
        start = self.start if self.file.text[start : self.start].strip() else start
        return Text(self.file.text[start : self.end], self.file, start, self.end)

    def span_of(self, start: int, end: int) -> Span:
        start = min(start, len(self.value))
        end = min(max(end, start + 1), len(self.value) + 1)
        return self.file.span(self.spread[start], self.spread[end - 1] + 1)

    @cached_property
    def span(self) -> Span:
        return self.span_of(0, len(self.value.rstrip()))

    def find_all(self, pattern: str) -> list[Text]:
        return [self.part(*match.span()) for match in re.finditer(pattern, self.value)]

    def truth(self) -> bool:
        if self.value.lower() not in TRUTHS:
            raise error(self.span, "wrong-value", "This should be `true` or `false`.")
        return TRUTHS[self.value.lower()]

    def number(self) -> int:
        number = number_in(self.value)
        if number is None or abs(number) >= 1 << 63:
            raise error(self.span, "wrong-value", "This should be a whole number.")
        return number


class Faulty(Text):
    """Stands for a value whose fault has been reported. Whatever reads it stops quietly."""

    def __init__(self, span: Span) -> None:
        self.span = span

    def __getattr__(self, name: str) -> NoReturn:
        raise Reported


@dataclass(eq=False)
class Seq:
    items: list[Tree]
    span: Span


@dataclass(eq=False)
class Map:
    span: Span
    entries: dict[str, tuple[Text, Tree]] = field(default_factory=dict)
    partial: bool = False
    """Some entry was faulty and is left out, so nothing should be said of what is missing."""

    def __contains__(self, key: str) -> bool:
        return key in self.entries

    def __iter__(self) -> Iterator[tuple[Text, Tree]]:
        return iter(self.entries.values())

    def __getitem__(self, key: str) -> Tree:
        return self.entries[key][1]

    def whole(self) -> Map:
        """Itself, unless it is too faulty to read."""
        if self.partial:
            raise Reported
        return self

    def key(self, key: str) -> Text:
        return self.entries[key][0]

    def get(self, key: str) -> Tree | None:
        return self.entries[key][1] if key in self.entries else None

    def text(self, key: str) -> Text:
        return as_text(self[key])

    def word(self, key: str, default: str = "") -> str:
        return self.text(key).value.strip() if key in self else default

    def flag(self, key: str, default: bool = False) -> bool:
        return self.text(key).truth() if key in self else default

    def section(self, key: str) -> Map:
        found = self.get(key)
        return found if isinstance(found, Map) else Map(self.span)

    def words(self, key: str) -> list[Text]:
        """The entry as a list, whether it was written as one or as words between commas."""
        return as_words(self[key]) if key in self else []


Tree: TypeAlias = Text | Seq | Map


def as_text(tree: Tree) -> Text:
    if not isinstance(tree, Text):
        raise error(tree.span, "wrong-shape", "This should be a single value, not several.")
    return tree


def as_words(tree: Tree) -> list[Text]:
    if isinstance(tree, Seq):
        return [as_text(item) for item in tree.items]
    return as_text(tree).find_all(r"[^,\s][^,\n]*")


def as_names(tree: Tree) -> list[Text]:
    """A list that declares names, where a separator that went unseen would make one of two."""
    names: list[Text] = []
    for word in as_words(tree):
        parts = [word] if word.quote else word.find_all(r"[^、，،\s][^、，،]*") or [word]
        if len(parts) > 1:
            word.file.notes.correct(word.span, "a wide comma was read as part of a name")
        names += parts
    for name in (name for name in names if not name.quote):
        marks = "[;；]" if names[1:] else r"[;；/／・]| (?:and|&|vs?\.?) "
        if found := re.search(rf" ?(?:{marks}) ?", name.value):
            message = (
                f"`{name.value}` is read as one name. Put a comma between two names, or quotes "
                "round one."
            )
            mended = name.span_of(*found.span()).replaced(", ")
            name.file.notes.warn(name.span, "ambiguous-name", message, mended)
    if names:
        note_thousands(names[0].file.notes, [name.span for name in names])
    return names
