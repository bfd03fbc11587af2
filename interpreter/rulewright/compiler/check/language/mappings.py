"""A value for each player, row or number, as in `{white: up, black: down}`."""

import re

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import natural
from rulewright.compiler.check.language.loops import finite
from rulewright.compiler.check.values import (
    Items,
    Keyed,
    Scalar,
    Value,
    typed,
)
from rulewright.compiler.source.tree import Map
from rulewright.compiler.syntax import parser
from rulewright.core import build as b
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import unknown


def key_domain(cx: Context, source: Map) -> t.Domain:
    """The first kind of thing that has a member by each of these names."""
    world = cx.world
    if all(key in world.seats for key in source.entries):
        return world.players
    for domain in world.domains:
        if all(key in domain.named for key in source.entries):
            return domain
    numbers = [int(key) for key in source.entries if re.fullmatch("0|-?[1-9][0-9]{0,17}", key)]
    if len(numbers) == len(source.entries):
        run = finite(t.Int(min(numbers), max(numbers)), "members", limits.MEMBERS, source.span)
        return t.Domain("number", list(map(str, range(run.low, run.high + 1))))
    known = [*world.absent, *(name for domain in world.domains for name in domain.named)]
    for key, _ in source:
        if key.value not in known:
            raise unknown(key.span, "unknown-name", "player, piece or row", key.value, known)
    message = "These names should all be of one kind: all players, say, or all pieces."
    raise error(source.span, "unknown-name", message)


def keyed(cx: Context, source: Map, hint: t.Type | None = None) -> Keyed:
    domain = key_domain(cx, source)
    values: dict[str, Value] = {}
    for key, tree in source:
        values[key.value] = (
            keyed(cx, tree, hint) if isinstance(tree, Map) else cx.value(parser.formula(tree), hint)
        )
    sample = natural(cx, next(iter(values.values()), Items(())), source.span)
    numeric = sample and isinstance(sample.type, t.Int | t.Truth | t.Words)
    missing = typed(sample.type, b.ZERO) if sample and numeric else Scalar(t.NOTHING, b.NONE)
    return Keyed(domain, tuple(values.get(name, missing) for name in domain.members), missing)
