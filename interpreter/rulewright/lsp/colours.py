"""Colour inside clauses, which a YAML grammar takes for plain text."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import groupby

from rulewright.compiler.pipeline import KEYWORDS, Symbol
from rulewright.lsp.outline import PROSE, is_worded
from rulewright.lsp.study import Study

_WORDS = re.compile(
    rf'(?P<string>"[^"]*")|(?P<comment>(?<!\S)# .*)|(?P<keyword>\b(?:{"|".join(KEYWORDS)})\b)'
    r"|(?P<number>\b\d[\d_]*\b)"
)
_SORTS = {
    **{"local": "parameter", "column": "property", "move": "event", "rule": "event"},
    **{"declared": "variable", "built-in": "function"},
}
KINDS = (*_WORDS.groupindex, *dict.fromkeys(_SORTS.values()), "enumMember")


def tokens(study: Study, file: str) -> Iterator[tuple[int, int, int, str]]:
    """Each with its line, its first column and the one after its last, from 0, and its kind."""
    paint: dict[int, dict[int, str]] = {}
    every = [(x.span, x) for x in study.symbols if x.span and x.sort == "local"]
    every += ((each.span, each.symbol) for each in study.index.mentions)
    named = [
        (span, symbol)
        for span, symbol in every
        if os.path.normpath(span.file) == file and span.length <= len(symbol.name) + 2
    ]
    lines = {span.line for span, _ in named}
    own = [x for x in study.stretches if os.path.normpath(x.span.file) == file and not x.is_key]
    clauses = {keys for span, keys, _ in own if span.line in lines}
    for span, keys, _ in own:
        is_clause = keys in clauses and keys[-1] not in PROSE and keys[0] != "tables"
        is_clause &= not is_worded(keys)
        for word in _WORDS.finditer(span.text) if is_clause else ():
            columns = (span.column + at for at in range(*word.span()))
            paint.setdefault(span.line, {}).update(dict.fromkeys(columns, str(word.lastgroup)))
    functions: set[Symbol] = {x.symbol for x in study.terms if x.meaning == "a definition"}
    for span, symbol in named:
        kind = "function" if symbol in functions else _SORTS.get(symbol.sort, "enumMember")
        columns = (span.column + at for at in range(span.length))
        paint.setdefault(span.line, {}).update(dict.fromkeys(columns, kind))
    for line, painted in sorted(paint.items()):
        numbered = enumerate(sorted(painted.items()))
        for (_, kind), run in groupby(numbered, lambda each: (each[1][0] - each[0], each[1][1])):
            first, *_, last = [column for _, (column, _) in run] * 2
            yield line - 1, first - 1, last, kind
