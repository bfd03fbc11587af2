"""A file as an editor sees it: each key, and each line of each value, with the keys above it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rulewright.compiler.source.reader import read
from rulewright.compiler.source.table import SUFFIXES, read_table
from rulewright.compiler.source.tree import File, Map, Seq, Text, Tree
from rulewright.diagnostics.errors import RulesetError, Span
from rulewright.diagnostics.notes import Notes
from rulewright.diagnostics.report import Reporter

_TABLED = ("cards", "tiles", "units", "tables", "board")
_FOR_PEOPLE = ("text", "note", "face", "picture")


class Stretch(NamedTuple):
    span: Span
    keys: tuple[str, ...]
    is_key: bool = False


def stretches(name: str, text: str) -> list[Stretch]:
    """Empty if the file cannot be read. A spreadsheet stands under `tables`."""
    if name.lower().endswith(SUFFIXES):
        file = File(name, text.removeprefix("\ufeff").replace("\r\n", "\n"))
        return list(_within(Text(file.text, file, 0, len(file.text)), ("tables", name)))
    report = Reporter()
    with report.attempt():
        return list(_within(read(name, text, report, Notes()), ()))
    return []


def _within(tree: Tree, keys: tuple[str, ...]) -> Iterator[Stretch]:
    if isinstance(tree, Map):
        for key, value in tree:
            yield Stretch(key.span, keys, True)
            yield from _within(value, (*keys, key.value))
    elif isinstance(tree, Seq):
        for item in tree.items:
            yield from _within(item, keys)
    elif type(tree) is Text:
        for part in _without_prose(tree) if keys and keys[0] in _TABLED else [tree]:
            for line in re.compile(r"\S.*").finditer(tree.file.text, part.start, part.end):
                yield Stretch(tree.file.span(*line.span()), keys)


def _without_prose(text: Text) -> list[Text]:
    """The headings and other cells of a table that has a column for people; or else the whole."""
    with suppress(RulesetError):
        table = read_table(text, "name")
        kept = [at for at, each in enumerate(table.headings) if each.key not in _FOR_PEOPLE]
        if len(kept) < len(table.headings):
            cells = [row[at] for row in table.rows for at in kept]
            return [*(each.typed for each in table.headings), *cells]
    return [text]
