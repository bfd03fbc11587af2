"""Advice for a fault that comes of how the columns of tables were read."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.core.operations import members_of
from rulewright.diagnostics.report import listing

_MOST_WORDS = 12


def plural(heading: str) -> str:
    word = heading.lower()
    ends = re.sub("(?<=[^aeiou])y$", "ie", word), re.sub("(x|ch|sh|ss)$", r"\1e", word)
    return next((end for end in ends if end != word), word.removesuffix("s")) + "s"


def to_list(heading: str, words: Iterable[str]) -> str:
    words = list(dict.fromkeys(words))
    listed = ", ".join(words[:_MOST_WORDS] + ["..."] * (len(words) > _MOST_WORDS))
    return f"list all their words under `tables`, as `{plural(heading)}: [{listed}]`."


def read_apart(symbols: Symbols, one: t.Type | None, other: t.Type | None) -> str:
    """Where one column `colour` names cards, such as `red`, and another has made a new kind."""
    kinds = {t.domain_of(one), t.domain_of(other)}
    for made in (each for each in symbols.domains if each in kinds & symbols.guessed):
        named = (domain.columns.get(made.name) for domain in symbols.domains)
        columns = [each for each in named if each and t.domain_of(each.type) in kinds]
        if len({t.domain_of(each.type) for each in columns}) > 1:
            words = (word for column in columns for word in _words(column))
            return (
                f" The columns called `{made.name}` were read as different kinds. To make them "
                f"one, {to_list(made.name, words)}"
            )
    return ""


def _words(column: t.Column) -> list[str]:
    kind = column.type
    assert isinstance(kind, t.One | t.Many)
    sets = (members_of(each) if isinstance(kind, t.Many) else [each] for each in column.values)
    return [kind.domain.members[each] for found in sets for each in found if each >= 0]


def which_column(word: str, kind: t.Type | None, rows: t.Type | None, among: str = "") -> str:
    """A word stands for the rows that have it, but not if several columns hold such words."""
    source, table = t.domain_of(kind), t.domain_of(rows)
    if not (source and table) or source is table:
        return ""
    names = [name for name, each in table.columns.items() if t.domain_of(each.type) is source]
    if len(names) < 2:
        return ""
    row, several = table.name, isinstance(table.columns[names[0]].type, t.Many)
    entry, word = f"{row}.{names[0]}", _bracketed(word)
    if isinstance(kind, t.One):
        test = f"{word} in {entry}" if several else f"{entry} == {word}"
    else:
        test = f"any({entry} & {word})" if several else f"{entry} in {word}"
    return (
        f" The columns {listing(f'`{name}`' for name in names)} each hold {plural(source.name)}, "
        f"so say which you mean, as in `[{row} for {row} in {among or plural(row)} if {test}]`."
    )


def _bracketed(formula: str) -> str:
    return f"({formula})" if " " in formula and '"' not in formula else formula
