"""Rules that `adjust` a formula. They are written into each of its instances, in file order.

A number's range is followed through them. Where a rule may act many times, the range is found by
widening: an end that moves goes to zero, and if it moves again, as far as numbers go.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from rulewright.compiler.check.language import likening, triggers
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
from rulewright.diagnostics.errors import RulesetError, Span, error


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
        with cx.symbols.report.attempt(rule.standing.name), _under_way(cx, definition):
            for written in filter(None, (rule.when, rule.to)):
                _check_own_name(cx, definition, parser.formula(written))
            block, kind = _once(asking, rule, so_far)
            while not rule.standing.always and kind != so_far.type:
                so_far = replace(so_far, type=_wider(so_far.type, kind))
                block, kind = _once(asking, rule, so_far)
            likening.note_inputs(cx, block)
            so_far = replace(so_far, type=kind)
            steps.append(effect(span, "within rule", rule.standing.rule, Action(span, block)))
    return so_far.type, (*steps, Return(span, so_far))


@contextmanager
def _under_way(cx: Context, definition: Definition) -> Iterator[None]:
    adjusting = triggers.of(cx.symbols).adjusting
    adjusting.append(definition)
    try:
        yield
    finally:
        adjusting.pop()


def circular(definition: Definition, span: Span) -> RulesetError:
    name = definition.name
    message = (
        f"A rule that adjusts `{name}` cannot ask for the `{name}` of anything else, or use a "
        "definition that does, since each answer might rest on the other. Use a printed number, "
        "or a second definition that this rule does not adjust."
    )
    return error(span, "cycle", message)


def _check_own_name(cx: Context, definition: Definition, formula: ast.Expr) -> None:
    """The bare name is the value so far, and so it serves only for the inputs being adjusted."""
    name, nodes = definition.name, list(ast.nodes_in(formula))
    looped = {each.name.name for each in nodes if isinstance(each, ast.Clause)}
    inputs = [each.name.name for each in definition.parameters]
    for node in nodes:
        if isinstance(node, ast.Call) and node.function.name == name:
            pairs = zip(inputs, node.arguments, strict=False)
            given = [(key.name if key else each, value) for each, (key, value) in pairs]
            if any(not isinstance(x, ast.Name) or x.name != k or k in looped for k, x in given):
                raise circular(definition, node.span)
            message = f"Here `{name}` stands for its value so far, and takes no brackets."
            raise error(node.span, "cycle", message, node.span.replaced(name))
        each = node.element if isinstance(node, ast.Generator) else None
        if inputs and isinstance(each, ast.Name) and each.name == name and name not in looped:
            message = (
                f"`{name}` is the value so far of what is being adjusted, so it is the same each "
                "time round this loop. For each thing's own, use a printed number, or a second "
                "definition that this rule does not adjust."
            )
            cx.symbols.notes.warn(each.span, "cycle", message)


def _wider(old: t.Type, new: t.Type) -> t.Int:
    assert isinstance(old, t.Int) and isinstance(new, t.Int)
    low = old.low if new.low == old.low else 0 if new.low >= 0 else LOWEST
    return t.Int(low, old.high if new.high == old.high else 0 if new.high <= 0 else HIGHEST)


def _once(cx: Context, rule: Trigger, so_far: Use) -> tuple[Block, t.Type]:
    """The rule's steps, and the type of the value after them."""
    assert rule.to
    node, name, span, kind = parser.formula(rule.to), so_far.local.name, rule.to.span, so_far.type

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
