"""Rules that `adjust` a formula. They are written into each of its instances, in file order.

A number's range is followed through them. Where a rule may act many times, the range is found by
widening: an end that moves goes to zero, and if it moves again, as far as numbers go.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import converted, expect, natural
from rulewright.compiler.check.language.triggers import Trigger
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed.nodes import (
    Action,
    Block,
    Definition,
    Keyed,
    Local,
    Return,
    Set,
    Step,
    Use,
    Value,
    effect,
    when,
)
from rulewright.core.nodes import HIGHEST, LOWEST
from rulewright.diagnostics.errors import error


def adjusted(
    cx: Context, definition: Definition, value: Value, rules: Sequence[Trigger]
) -> tuple[t.Type, Block]:
    """The type and body of an instance, given its value before any rule has acted."""
    name, span, at = definition.name, definition.span, rules[0].word.span
    if cx.needs.acts or isinstance(value, Action):
        message = f"`{name}` has steps, and only a formula can be adjusted. Use `ahead` or `after`."
        raise error(at, "misplaced", message)
    plain = None if isinstance(value, Keyed) else natural(cx, value, span)
    if plain is None or plain.type == t.NOTHING:
        message = f"`{name}` must give one number, truth, thing, set or bundle, to be adjusted."
        raise error(at, "type", message)
    if isinstance(plain.type, t.Many) and plain.type.alike:
        plain = converted(cx, plain, t.One(plain.type.domain), span)
    kind = plain.type if isinstance(plain.type, t.Int) else t.widened(plain.type)
    so_far = Use(span, kind, Local(name, t.widened(kind), mutable=True))
    asking = replace(cx, may_act=False, may_look_back=False, may_return=False)
    steps: list[Step] = [Set(span, so_far.local, plain)]
    for rule in rules:
        with cx.symbols.report.attempt(rule.standing.name):
            block, kind = _once(asking, rule, so_far)
            while not rule.standing.always and kind != so_far.type:
                so_far = replace(so_far, type=_wider(so_far.type, kind))
                block, kind = _once(asking, rule, so_far)
            so_far = replace(so_far, type=kind)
            steps.append(effect(span, "within rule", rule.standing.rule, Action(span, block)))
    return so_far.type, (*steps, Return(span, so_far))


def _wider(old: t.Type, new: t.Type) -> t.Int:
    assert isinstance(old, t.Int) and isinstance(new, t.Int)
    low = old.low if new.low == old.low else 0 if new.low >= 0 else LOWEST
    return t.Int(low, old.high if new.high == old.high else 0 if new.high <= 0 else HIGHEST)


def _once(cx: Context, rule: Trigger, so_far: Use) -> tuple[Block, t.Type]:
    """The rule's steps, and the type of the value after them."""
    assert rule.to
    node, name, span, kind = parser.formula(rule.to), so_far.local.name, rule.to.span, so_far.type
    for call in ast.nodes_in(node):
        if isinstance(call, ast.Call) and call.function.name == name:
            message = f"Here `{name}` stands for its value so far, and takes no brackets."
            raise error(call.span, "cycle", message, call.span.replaced(name))

    def adjusting(inner: Context) -> Block:
        nonlocal kind
        steps, test = list[Step](), rule.gate(inner)
        new = cx.keep(expect(inner, node, so_far.local.type), steps)
        if isinstance(kind, t.Int) and isinstance(new.type, t.Int):
            kind = t.hull(kind, new.type)
        # It has taken effect only if it makes a difference.
        change = effect(
            span, "as rule", rule.standing.rule, Action(span, (Set(span, so_far.local, new),))
        )
        return when(test, (*steps, *when(cx.test(span, "ne", new, so_far), (change,))))

    steps = rule.standing.each(cx.binding({name: so_far}), adjusting)
    return steps, kind
