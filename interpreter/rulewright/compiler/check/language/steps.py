"""Checks the steps under `do`, `setup` and in definitions."""

from dataclasses import dataclass, replace

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language import access, places
from rulewright.compiler.check.language.context import Binding, Context, quoted
from rulewright.compiler.check.language.conversions import (
    convert,
    converted,
    expect,
    loaded,
    mismatch,
    natural,
    single,
)
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.check.language.operators import operate
from rulewright.compiler.check.values import Action, Place, Scalar, Value
from rulewright.compiler.syntax import ast
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import Reported, nearest


def check_block(cx: Context, block: ast.Block) -> n.Block:
    targets = [s.target for s in ast.statements_in(block) if isinstance(s, ast.Assign)]
    assigned = frozenset(target.name for target in targets if isinstance(target, ast.Name))
    cx = replace(cx, locals=dict(cx.locals), reassigned=assigned)
    checked: list[n.Block] = []
    scopes: list[tuple[dict[str, Binding], int]] = []
    sets: dict[ast.Stmt, t.Many] = {}
    while len(checked) < len(block):
        statement, steps = block[len(checked)], tuple[n.Stmt, ...]()
        scopes.append((dict(cx.locals), len(cx.needs.returns)))
        try:
            with cx.world.report.attempt(), cx.deeper(statement.span):
                steps = _statement(cx, statement, sets.get(statement))
            checked.append(steps)
        except _Widen as wider:
            if wider.let not in block:
                raise
            sets[wider.let], place = wider.kind, block.index(wider.let)
            cx = replace(cx, locals=scopes[place][0])
            del cx.needs.returns[scopes[place][1] :], scopes[place:], checked[place:]
    return tuple(step for steps in checked for step in steps)


@dataclass
class _Widen(Exception):
    """A local that began as one thing is given a set, so its block is checked again from there."""

    let: ast.Let
    kind: t.Many


def _statement(cx: Context, node: ast.Stmt, as_set: t.Many | None) -> n.Block:
    match node:
        case ast.Let():
            return _let(cx, node, as_set)
        case ast.Assign():
            return _assign(cx, node)
        case ast.Perform():
            return _perform(cx, node.action)
        case ast.If():
            then, otherwise = cx.block(node.then), cx.block(node.otherwise)
            return b.when(expect(cx, node.test, t.TRUTH).code, then, otherwise)
        case ast.For():

            def body(inner: Context, element: Value) -> n.Block:
                return replace(inner.binding(**{node.name.name: element}), in_loop=True).block(
                    node.body
                )

            jumps = any(isinstance(s, ast.Jump) for s in ast.statements_in(node.body))
            return iterate(cx, cx.value(node.source), node.source.span, body, jumps=jumps)
        case ast.While():
            steps = replace(cx, in_loop=True).block(node.body)
            test = expect(cx, node.test, t.TRUTH).code if node.test else b.TRUE
            return (n.Loop((*b.when(test, (), (n.Break(),)), *steps)),)
        case ast.Jump():
            if not cx.in_loop:
                raise error(node.span, "misplaced", f"`{node.word}` belongs inside a loop.")
            return (n.Break() if node.word == "break" else n.Continue(),)
        case ast.Return():
            return _return(cx, node)


def _perform(cx: Context, node: ast.Expr) -> n.Block:
    acted, cx.needs.acts = cx.needs.acts, False
    value = loaded(cx.value(node))
    acts, cx.needs.acts = cx.needs.acts, cx.needs.acts or acted
    if isinstance(value, Action):
        return value.body
    if acts and isinstance(value, Scalar):
        return (n.Eval(value.code),)
    message, mended = f"{quoted(node.span)} changes nothing, so it is not a step.", None
    if isinstance(node, ast.Binary) and node.operator == "==":
        message += " To set a value, use a single `=`."
        mended = node.span.replaced(quoted(node.span)[1:-1].replace("==", "=", 1))
    raise error(node.span, "idle-step", message, mended)


def _return(cx: Context, node: ast.Return) -> n.Block:
    if not cx.may_return:
        raise error(node.span, "misplaced", "`return` belongs in a definition, under `define`.")
    if node.value is None:
        if cx.needs.returns or cx.needs.result:
            raise error(
                node.span, "missing-return", "This `return` needs a value, like the others."
            )
        return (n.Return(b.ZERO),)
    if cx.needs.result:
        return (n.Return(expect(cx, node.value, cx.needs.result).code),)
    cx.needs.returns.append(single(cx, cx.value(node.value), node.value.span))
    return (n.Return(cx.needs.returns[-1].code),)


def _let(cx: Context, node: ast.Let, as_set: t.Many | None) -> n.Block:
    name, steps = node.name.name, list[n.Stmt]()
    try:
        value = cx.value(node.value)
    finally:
        cx.locals[name] = Binding(None)
    mutable = name in cx.reassigned
    several = isinstance(value, Place) and (value.keys or not natural(cx, value, node.value.span))
    if isinstance(value, Place) and several and not mutable:
        cx.locals[name] = Binding(places.pinned(value, steps))
        return tuple(steps)
    scalar = single(cx, value, node.value.span)
    if as_set:
        scalar = Scalar(as_set, converted(cx, scalar, as_set, node.value.span).code)
    if isinstance(scalar.code, n.Const) and not mutable:
        cx.locals[name] = Binding(scalar)
        return ()
    local = n.Local(name, scalar.code.width)
    cx.locals[name] = Binding(
        Scalar(t.widened(scalar.type) if mutable else scalar.type, local), node if mutable else None
    )
    return (n.Set(local, scalar.code),)


def _new_value(cx: Context, node: ast.Assign, old: Scalar, let: ast.Let | None = None) -> Scalar:
    hint = old.type if old.type != t.NOTHING else None
    value = cx.value(node.value, hint)
    if node.operator:
        sides = (old, node.target.span), (value, node.value.span)
        value = operate(cx, node.operator, *sides, node.span)
    if let and (isinstance(old.type, t.One | t.Nothing) or t.is_card(old.type)):
        new, at = natural(cx, value, node.value.span), node.value.span
        if new and isinstance(new.type, t.Many) and convert(cx, old, new.type, at):
            if isinstance(old.type, t.Many):
                fits = new.type.alike
            else:
                fits = not new.type.alike and bool(hint and convert(cx, value, hint, at))
            if not fits:
                raise _Widen(let, new.type)
    return converted(cx, value, hint, node.value.span) if hint else single(cx, value, node.span)


def _assign(cx: Context, node: ast.Assign) -> n.Block:
    target, steps = node.target, list[n.Stmt]()
    if isinstance(target, ast.Name) and not isinstance(
        getattr(cx.locals.get(target.name), "value", None), Place
    ):
        if target.name in cx.locals:
            return _assign_local(cx, node, cx.locals[target.name])
        if target.name == "phase" and cx.world.phase and not node.operator:
            mended = node.span.replaced(f"begin({quoted(node.value.span)[1:-1]})")
            raise error(target.span, "not-assignable", "The phase is changed by `begin`.", mended)
        if target.name not in cx.world.declared and target.name not in cx.world.broken:
            state = [k for k, v in cx.world.declared.items() if isinstance(v, Place)]
            guess = nearest(target.name, [*state, *cx.locals])
            advice = (
                f"Did you mean `{guess}`?" if guess else "Declare it under `state`, or use `let`."
            )
            mended = target.span.replaced(guess or f"let {target.name}")
            message = f"There is no variable called `{target.name}`. {advice}"
            raise error(target.span, "unknown-name", message, mended)
    cx.act(node.span)

    def write(place: Place) -> n.Block:
        if place.variable.role == "pile" or place.is_list:
            verb = (
                "`put(cards, pile)`"
                if place.variable.role == "pile"
                else "`push`, `pop` or `clear`"
            )
            raise error(target.span, "not-assignable", f"Change {quoted(target.span)} with {verb}.")
        inner: list[n.Stmt] = []
        place = places.pinned(place, inner)
        code = places.storable(place, _new_value(cx, node, places.read(place)), node.span)
        return (*inner, b.store(place.variable.var, code, place.index))

    if isinstance(target, ast.Index) and isinstance(subject := cx.value(target.subject), Place):
        subject, at = places.pinned(subject, steps), target.index.span
        if subject.is_list and subject.variable.role != "pile":
            position = access.list_position(subject, expect(cx, target.index, t.INT), steps, at)
            new = _new_value(cx, node, places.item_at(subject, position))
            slot = places.item_slot(subject, position)
            return (*steps, b.store(subject.variable.var, places.storable(subject, new, at), slot))
        if subject.keys:
            key = places.key_type(subject.keys[0])
            which = cx.value(target.index, key)

            def write_at(inner: Context, each: Value) -> n.Block:
                place = places.narrowed(subject, converted(cx, each, key, at), at)
                return places.each_within(place, write)

            if convert(cx, which, key, at):
                return (*steps, *write_at(cx, which))
            if isinstance(key, t.One):
                which = convert(cx, which, t.Many(key.domain), at) or converted(cx, which, key, at)
            return (*steps, *iterate(cx, which, at, write_at))
    place = cx.value(target)
    if not isinstance(place, Place):
        raise error(
            target.span,
            "not-assignable",
            f"{quoted(target.span)} is not a variable, so it cannot be set.",
        )
    return places.each_within(place, write)


def _assign_local(cx: Context, node: ast.Assign, binding: Binding) -> n.Block:
    old = binding.value
    if old is None:
        raise Reported
    if not (binding.mutable and isinstance(old, Scalar) and isinstance(old.code, n.Local)):
        message = f"{quoted(node.target.span)} cannot change. Copy it first, with `let`."
        raise error(node.target.span, "not-assignable", message)
    new = _new_value(cx, node, old, binding.mutable)
    if old.type == t.NOTHING:
        if not isinstance(new.type, t.One | t.Nothing):
            advice = "a single thing (start a region from `nowhere`, a number from 0)"
            raise mismatch(new, advice, node.value.span)
        binding.value = Scalar(t.widened(new.type), old.code)
    return (n.Set(old.code, new.code),)
