"""A value for each player, row or number, as in `{white: up, black: down}`."""

from __future__ import annotations

import re

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import natural
from rulewright.compiler.check.language.loops import finite
from rulewright.compiler.model import types as t
from rulewright.compiler.source.tree import Map
from rulewright.compiler.syntax import parser
from rulewright.compiler.typed.nodes import Items, Keyed, Literal, Scalar, Value
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import unknown


def key_domain(cx: Context, source: Map) -> t.Domain:
    """The first kind of thing that has a member by each of these names."""
    symbols = cx.symbols
    for domain in symbols.domains:
        names = symbols.seats if domain is symbols.players else domain.named
        if all(key in names for key in source.entries):
            for key, _ in source:
                symbols.mention_member(key, domain)
            return domain
    numbers = [int(key) for key in source.entries if re.fullmatch("0|-?[1-9][0-9]{0,17}", key)]
    if len(numbers) == len(source.entries):
        run = finite(t.Int(min(numbers), max(numbers)), "members", limits.MEMBERS, source.span)
        return t.Domain("number", t.numbers_in(run).members)
    known = [*symbols.absent, *(name for domain in symbols.domains for name in domain.named)]
    for key, _ in source:
        if key.value not in known:
            raise unknown(key.span, "unknown-name", "player, piece or row", key.value, known)
    message = "These names should all be of one kind: all players, say, or all pieces."
    raise error(source.span, "unknown-name", message)


def keyed(cx: Context, source: Map, hint: t.Type | None = None) -> Keyed:
    domain, span = key_domain(cx, source), source.span
    values: dict[str, Value] = {}
    for key, tree in source:
        values[key.value] = (
            keyed(cx, tree, hint) if isinstance(tree, Map) else cx.value(parser.formula(tree), hint)
        )
    sample = natural(cx, next(iter(values.values()), Items(span, ())), span)
    missing: Scalar = Literal(span, t.NOTHING, -1)
    if sample and isinstance(sample.type, t.Int | t.Truth | t.Words):
        missing = cx.symbols.folder.narrowed(Literal(span, sample.type, 0))
    return Keyed(span, domain, tuple(values.get(name, missing) for name in domain.members), missing)
