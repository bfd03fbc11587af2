"""`tables`: constant rows, written as they would be printed."""

import re
from dataclasses import dataclass
from itertools import pairwise

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.sections.setting import distinct
from rulewright.compiler.check.values import members
from rulewright.compiler.check.world import World, check_name
from rulewright.compiler.source.tree import TRUTHS, Map, Text, as_words, number_in
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import unknown

_PLURALS = (("(?<=..)ies$", "y"), ("(x|ch|sh|ss)es$", r"\1"), ("^dice$", "die"))
_BLANKS = ("", "-")


@dataclass
class Table:
    """The first column names the rows, and its heading says what kind of thing they are."""

    headings: list[Text]
    rows: list[list[Text]]
    domain: t.Domain | None = None

    @classmethod
    def of(cls, text: Text) -> "Table":
        lines = [line for line in text.find_all(r"(?m)^.*[^-|:+\s].*$") if line.value[0] != "#"]
        if len(lines) < 2:
            message = "A table is a line of headings, then a line a row, with `|` between columns."
            raise error(text.span, "table", message + " Begin it with `|`, to keep its lines.")
        if len(lines) > limits.MEMBERS + 1:
            raise limits.exceeded(text.span, "members", "rows in a table", limits.MEMBERS)
        if lines[0].value.count("|") > limits.COLUMNS + 1 or len(_split(lines[0])) > limits.COLUMNS:
            raise limits.exceeded(lines[0].span, "columns", "columns in a table", limits.COLUMNS)
        headings, *rows = map(_split, lines)
        for row in rows:
            if len(row) > len(headings):
                message = (
                    f"This row has {len(row)} columns, and there are {len(headings)} headings."
                )
                raise error(row[len(headings)].span, "table", message)
            row += [row[-1].part(0, 0)] * (len(headings) - len(row))
        return cls(headings, rows)


def _split(line: Text) -> list[Text]:
    start, end = line.value.startswith("|"), len(line.value) - line.value.endswith("|")
    bars = [start - 1, *(i for i in range(start, end) if line.value[i] == "|"), end]
    return [line.part(left + 1, right) for left, right in pairwise(bars)]


def read(cx: Context, sections: Map, deck: Table | None) -> None:
    world, tables = cx.world, [deck] if deck else []
    for name, source in sections.section("tables"):
        table = (
            Table.of(source)
            if isinstance(source, Text) and re.search("[|\n]", source.value)
            else None
        )
        if table is None:
            singular, *others = _singulars(name.value)
            rows = distinct(as_words(source), "row", source)
            domain = t.Domain(singular, rows, also=tuple(others))
            world.domains.append(domain)
            world.declare(name, members(domain))
            continue
        if (existing := world.domain(table.headings[0].value)) is None:
            check_name(table.headings[0])
            names = distinct([row[0] for row in table.rows], "row", source)
            table.domain = t.Domain(table.headings[0].value, names)
            world.domains.append(table.domain)
        else:
            table.domain = existing
            if existing is world.players:
                table.rows = [row for row in table.rows if row[0].value not in world.absent]
        listed = 0
        for row in table.rows:
            with world.report.attempt():
                if listed & (bits := _named(table.domain, row[0])):
                    raise error(row[0].span, "duplicate-name", f"`{row[0].value}` has two rows.")
                listed |= bits
        world.declare(name, members(table.domain, listed))
        tables.append(table)
    for table in tables:
        for index in range(1, len(table.headings)):
            _add_column(world, table, index)


def _singulars(plural: str) -> list[str]:
    """The likeliest first: `boxes` are of the kind `box`, but `axes` may be of the kind `axe`."""
    likely = [re.sub(end, new, plural) for end, new in _PLURALS if re.search(end, plural)]
    return [*likely, plural.removesuffix("s")]


def _named(domain: t.Domain, word: Text) -> int:
    if word.value not in domain.named:
        raise unknown(word.span, "unknown-name", domain.name, word.value, domain.named)
    return domain.named[word.value]


def _add_column(world: World, table: Table, index: int) -> None:
    heading, domain = table.headings[index], table.domain
    assert domain
    stated = re.fullmatch(r"(.*?)\s*\((.*)\)", heading.value)
    name = heading.part(*stated.span(1)) if stated else heading
    check_name(name)
    if name.value in domain.columns:
        message = f"{t.article(domain.name).capitalize()} already has `.{name.value}`."
        raise error(name.span, "duplicate-name", message)
    given = [(row[0], row[index]) for row in table.rows if row[index].value not in _BLANKS]
    words = [word for _, word in given]
    kind = (
        _stated(world, heading.part(*stated.span(2)), words)
        if stated
        else _guessed(world, name, words)
    )
    values = [t.blank(kind)] * domain.size
    for row, word in given:
        with world.report.attempt():
            value, bits = _value(world, kind, word), _named(domain, row)
            # Copies of a card are neighbours.
            first = (bits & -bits).bit_length() - 1
            values[first : bits.bit_length()] = [value] * bits.bit_count()
    domain.columns[name.value] = t.Column(kind, tuple(values))


def _stated(world: World, name: Text, words: list[Text]) -> t.Type:
    if name.value in t.PLAIN:
        return t.PLAIN[name.value]
    if domain := world.domain(name.value):
        return _one_or_many(domain, words)
    known = [*t.PLAIN, *(domain.name for domain in world.domains)]
    raise unknown(name.span, "unknown-name", "kind of thing", name.value, known)


def _one_or_many(domain: t.Domain, words: list[Text]) -> t.Type:
    return t.Many(domain) if any("," in word.value for word in words) else t.One(domain)


def _guessed(world: World, heading: Text, words: list[Text]) -> t.Type:
    """Numbers, flags, things of a known kind, a new kind named by the heading, or else text."""
    names = [part.strip() for word in words for part in word.value.split(",")]
    domain = world.domain(heading.value)
    if domain and 2 * sum(name in domain.named for name in names) >= len(names):
        return _one_or_many(domain, words)
    # A majority decides, so that one mistyped entry is named instead of changing the column.
    if 2 * sum(number_in(word.value) is not None for word in words) > len(words) or not words:
        return t.INT
    if all(word.value.lower() in TRUTHS for word in words):
        return t.TRUTH
    for domain in world.domains:
        if all(name in domain.named or name in world.absent for name in names):
            return _one_or_many(domain, words)
    if not all(word.value.isidentifier() for word in words):
        return t.WORDS
    world.domains.append(t.Domain(heading.value, list(dict.fromkeys(names))))
    return t.One(world.domains[-1])


def _value(world: World, kind: t.Type, word: Text) -> int:
    if isinstance(kind, t.One | t.Many):
        parts = [part for part in as_words(word) if part.value not in world.absent]
        bits = sum({_named(kind.domain, part) for part in parts})
        return bits if isinstance(kind, t.Many) else (bits & -bits).bit_length() - 1
    if isinstance(kind, t.Words):
        return world.text(word.value)
    return int(word.truth()) if isinstance(kind, t.Truth) else word.number()
