"""A value that is one of several, chosen in play."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from rulewright.compiler.check.language import bundles
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import convert, converted, single
from rulewright.compiler.model import types as t
from rulewright.compiler.typed.nodes import Local, Scalar, Value, use
from rulewright.diagnostics.errors import Span, error


def common_type(cx: Context, values: Sequence[Scalar], span: Span) -> t.Type:
    """The type that several alternatives can all take."""

    def join(kind: t.Type, value: Scalar) -> t.Type:
        other = value.type
        if isinstance(kind, t.Int) and isinstance(other, t.Int):
            return t.hull(kind, other)
        if isinstance(kind, t.One) and isinstance(other, t.One) and kind.domain is other.domain:
            if kind.domain.separate and kind.alike != other.alike:
                return t.Many(kind.domain)  # only a set tells a name from its first copy
            return kind if other.sure else other
        if kind == other:
            return kind
        if t.NOTHING in (kind, other):
            real = other if kind == t.NOTHING else kind
            if isinstance(real, t.One | t.Many | t.Series):
                return t.widened(real)
        sample = use(span, Local("sample", kind))
        sets = [t.Many(k.domain) for k in (kind, other) if isinstance(k, t.One | t.Many | t.Series)]
        if keys := [key for each in sets if (key := t.bundled(each))]:
            sets = [bundles.type_for(bundles.common_key(keys), span)]
        candidates: list[t.Type] = [t.INT, *sets]
        for candidate in candidates:
            if all(convert(cx, each, candidate, span) for each in (sample, value)):
                return candidate
        message = f"This is sometimes {t.describe(kind)} and sometimes {t.describe(other)}."
        raise error(span, "type", message)

    kind = reduce(join, values[1:], values[0].type)
    if not isinstance(kind, t.Many) or kind.domain.of:
        return kind
    real = [value.type for value in values if value.type != t.NOTHING]
    return t.Many(kind.domain, alike=all(map(t.is_card, real)))


def select(cx: Context, values: Sequence[Value], index: Scalar, span: Span) -> Scalar:
    """One of several values, chosen by an index that counts from 0 and is in range."""
    scalars = [single(cx, value, span) for value in values]
    kind = common_type(cx, scalars, span)
    return cx.op(span, kind, "select", index, *(converted(cx, s, kind, span) for s in scalars))
