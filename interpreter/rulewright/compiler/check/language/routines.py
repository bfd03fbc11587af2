"""Calls of steps that may start themselves: cards' effects, and definitions that have triggers.

Such steps are checked once for each mix of their inputs' types, with no regard to constants, and
only after the clause that first calls them. So checking ends, however they call each other.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import loaded, single
from rulewright.compiler.model import types as t
from rulewright.compiler.typed.nodes import (
    Block,
    Definition,
    Local,
    Operation,
    Place,
    Routine,
    Scalar,
    Value,
    is_pile,
    use,
)
from rulewright.diagnostics.errors import Span

Body = Callable[[Context, Sequence[Value]], Block]


def widened(
    cx: Context, arguments: Sequence[Value], span: Span
) -> tuple[object, list[Value], dict[Local, Scalar]]:
    """What a routine depends on, what stands for each argument in it, and what is passed."""
    passed, keys, inputs = dict[Local, Scalar](), list[object](), list[Value]()

    def passing(value: Scalar, kind: t.Type) -> Scalar:
        passed[local := Local("input", kind)] = value
        return use(value.span, local)

    for argument in arguments:
        value = argument if is_pile(argument) else loaded(argument)
        if isinstance(value, Place):
            given = zip(value.given, map(t.key_type, value.variable.keys), strict=False)
            keys.append((value.variable, len(value.given)))
            inputs.append(replace(value, given=tuple(passing(*each) for each in given)))
        elif isinstance(value, Definition):
            keys.append(value)
            inputs.append(value)
        else:
            value = single(cx, value, span)
            alike = t.is_name(value.type)
            kind = value.type if alike else t.widened(value.type)
            keys.append((kind, alike))
            inputs.append(passing(value, kind))
    return tuple(keys), inputs, passed


def invoke(
    cx: Context,
    owner: object,
    name: str,
    arguments: Sequence[Value],
    span: Span,
    body: Body,
    result: t.Type = t.INT,
) -> Scalar:
    """`owner` tells one routine from another. `body` is given a context with no locals."""
    cx.act(span)
    symbols = cx.symbols
    keys, inputs, passed = widened(cx, arguments, span)
    if (routine := symbols.routines.get((owner, keys))) is None:
        symbols.spend(span, 60)
        made = routine = symbols.routines[owner, keys] = Routine(name, tuple(passed), result)

        def check() -> None:
            made.body = body(
                Context(symbols, cx.check_formula, cx.check_block, may_act=True), inputs
            )

        symbols.unchecked.append(check)
    return Operation(span, routine.result, "invoke", (routine, *passed.values()))


def check_bodies(cx: Context) -> None:
    while cx.symbols.unchecked:
        with cx.symbols.report.attempt():
            cx.symbols.unchecked.pop(0)()
