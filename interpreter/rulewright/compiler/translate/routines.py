"""Effects that start effects, and rules that act in the middle of another's steps."""

from __future__ import annotations

from rulewright.compiler.model import types as t
from rulewright.compiler.translate.translator import Translator, rule
from rulewright.compiler.typed.nodes import Effect, Operation, Routine
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics import limits

_TOO_DEEP = (
    f"Effects start each other without end here: more than {limits.EFFECTS} are under way at once, "
    "which is the effects limit."
)


@rule("invoke", acts=True)
def _invoke(tr: Translator, node: Operation, routine: Routine, *arguments: n.Expr) -> n.Expr:
    if routine not in tr.routines:
        depth, width = tr.turn.depth, t.width_of(routine.result)
        params, result = tuple(map(tr.local, routine.params)), n.Local("result", width)
        steps = n.Func(routine.name, params, width, (b.store(depth, b.load(depth)),))
        fault = n.Fault("limit-effects", _TOO_DEEP)
        deeper = b.op("add", b.checked(b.load(depth), 0, limits.EFFECTS - 1, fault), b.ONE)
        once = n.Loop((n.Set(result, b.call(steps, *params)), n.Break()))  # so that it pays fuel
        body = (
            *(n.Set(result, n.Const(0, width)), b.store(depth, deeper), once),
            *(b.store(depth, b.op("sub", b.load(depth), b.ONE)), n.Return(result)),
        )
        tr.routines[routine] = n.Func(routine.name, params, width, body, reenters=True)
        steps.body = tr.block(routine.body)
    return b.call(tr.routines[routine], *arguments)


@rule("within rule")
def _within_rule(tr: Translator, node: Effect, number: int, body: n.Block) -> n.Block:
    """A fault in the body is that rule's, though it has not fired."""
    return (n.Scope(number, body),)


@rule("as rule")
def _as_rule(tr: Translator, node: Effect, number: int, body: n.Block) -> n.Block:
    """The body must not jump out of it."""
    return (n.Scope(number, (n.Note(number), *body, n.Note(number, ends=True))),)
