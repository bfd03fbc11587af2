"""Checks the steps under `do`, `setup` and in definitions. A faulty step becomes an error node."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rulewright.compiler.check.language import (
    access,
    amounts,
    bundles,
    lists,
    menus,
    odds,
    ordering,
    places,
)
from rulewright.compiler.check.language.context import Binding, Context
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
from rulewright.compiler.check.language.repeats import note_repeats
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.index import Symbol
from rulewright.compiler.typed.nodes import (
    Action,
    Block,
    Error,
    Jump,
    Literal,
    Local,
    Numbers,
    Perform,
    Place,
    Range,
    Return,
    Scalar,
    Set,
    Step,
    Use,
    Value,
    While,
    effect,
    truth,
    use,
    when,
)
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import Reported, nearest, quoted

_STAY = "A `together` block cannot be left early. Put the rest of its steps under an `if`."
_STAYED_NONE = "a local that began as `none` was read as `none` in every pass of a loop"
_BUILT_IN = ("turn_order", "eliminated", "sitting_out")  # the built-ins that are variables


@dataclass
class Widen(Exception):
    """A local is given more than its `let` foretold, so its block is checked again from there."""

    let: ast.Let
    kind: t.Type


def check_block(cx: Context, block: ast.Block) -> Block:
    targets = [s.target for s in ast.statements_in(block) if isinstance(s, ast.Assign)]
    assigned = frozenset(target.name for target in targets if isinstance(target, ast.Name))
    cx = replace(cx, locals=dict(cx.locals), reassigned=assigned)
    checked: list[Block] = []
    scopes: dict[ast.Stmt, tuple[dict[str, Binding], int]] = {}
    kinds: dict[ast.Stmt, t.Type] = {}
    while len(checked) < len(block):
        statement = block[len(checked)]
        steps: Block = (Perform(statement.span, Error(statement.span, t.NOTHING)),)
        if isinstance(statement, ast.Let) and statement.name.name in assigned:
            scopes[statement] = dict(cx.locals), len(cx.needs.returns)
        try:
            with cx.symbols.report.attempt(), cx.deeper(statement.span):
                if choice := menus.choice_of_pile(cx, block[len(checked) :]):
                    statement, block = choice, (*block[: len(checked)], choice)
                lets, rest = ordering.hoisted(cx, statement)
                first = tuple(step for let in lets for step in _let(cx, let, None))
                steps = first + _statement(cx, rest, kinds.get(statement))
            checked.append(steps)
        except Widen as found:
            if found.let not in scopes:
                raise
            kinds[found.let], (names, returns) = found.kind, scopes[found.let]
            cx = replace(cx, locals=names)
            del cx.needs.returns[returns:], checked[block.index(found.let) :]
    return tuple(step for steps in checked for step in steps)


def _statement(cx: Context, node: ast.Stmt, wider: t.Type | None) -> Block:
    if isinstance(node, ast.Let | ast.For) and not cx.in_library:
        hidden = cx.symbols.declared.get(node.name.name)
        if isinstance(hidden, Place) and hidden.variable.role == "state" and not hidden.keys:
            cx.symbols.hiding[node.name.span] = node
    match node:
        case ast.Let():
            return _let(cx, node, wider)
        case ast.Assign():
            return _assign(cx, node)
        case ast.Perform():
            if any(menus.is_built_in(cx, node.action, name) for name in ("may", "choose", "roll")):
                use_it = "`if may(...):`" if quoted(node.span).startswith("`may") else "`let`"
                message = f"This throws its answer away. Use the answer, as with {use_it}."
                raise error(node.span, "idle-step", message)
            return _perform(cx, node.action)
        case ast.If():
            then, otherwise = cx.block(node.then), cx.block(node.otherwise)
            return when(_test(cx, node.test), then, otherwise)
        case ast.For(source=source) if menus.is_built_in(cx, source, "together"):
            return menus.together(cx, node)
        case ast.For():

            def body(inner: Context, element: Value) -> Block:
                inner = inner.naming(node.name.name, node.name.span, element)
                return replace(inner, in_loop=True).block(node.body)

            jumps = any(isinstance(s, ast.Jump) for s in ast.statements_in(node.body))
            loop = iterate(cx, cx.value(node.source), node.source.span, body, jumps)
            note_repeats(cx, loop)
            return loop
        case ast.While():
            steps = replace(cx, in_loop=True).block(node.body)
            test = _test(cx, node.test) if node.test else truth(node.span, True)
            return (While(node.span, test, steps),)
        case ast.Menu():
            return menus.menu(cx, node)
        case ast.Jump():
            if cx.together and not cx.in_loop:
                raise error(node.span, "misplaced", _STAY)
            if not cx.in_loop:
                raise error(node.span, "misplaced", f"`{node.word}` belongs inside a loop.")
            return (Jump(node.span, node.word),)
        case ast.Return():
            return (Return(node.span, _returned(cx, node)),)


def _test(cx: Context, node: ast.Expr) -> Scalar:
    """A faulty one does not take the steps under it out of the tree."""
    with cx.symbols.report.attempt():
        return expect(cx, node, t.TRUTH)
    return Error(node.span, t.TRUTH)


def _perform(cx: Context, node: ast.Expr) -> Block:
    acted, cx.needs.acts = cx.needs.acts, False
    value = loaded(cx.value(node))
    acts, cx.needs.acts = cx.needs.acts, cx.needs.acts or acted
    if isinstance(value, Action):
        return value.body
    if acts and isinstance(value, Scalar):
        return (Perform(node.span, value),)
    message, mended = f"{quoted(node.span)} changes nothing, so it is not a step.", None
    if isinstance(node, ast.Binary) and node.operator == "==":
        message += " To set a value, use a single `=`."
        mended = node.span.replaced(quoted(node.span)[1:-1].replace("==", "=", 1))
    raise error(node.span, "idle-step", message, mended)


def _returned(cx: Context, node: ast.Return) -> Scalar | None:
    if cx.together:
        raise error(node.span, "misplaced", _STAY)
    if not cx.may_return:
        raise error(node.span, "misplaced", "`return` belongs in a definition, under `define`.")
    if node.value is None:
        if cx.needs.returns or cx.needs.result:
            message = "This `return` needs a value, like the others."
            raise error(node.span, "missing-return", message)
        return None
    if cx.needs.result:
        return expect(cx, node.value, cx.needs.result)
    cx.needs.returns.append(single(cx, cx.value(node.value), node.value.span))
    return cx.needs.returns[-1]


def _let(cx: Context, node: ast.Let, wider: t.Type | None) -> Block:
    name, at, steps = node.name.name, node.name.span, list[Step]()
    try:
        value = cx.value(node.value)
    finally:
        cx.locals[name] = Binding(None, at)
    mutable = name in cx.reassigned
    several = isinstance(value, Place) and (
        node.alias or value.keys or not natural(cx, value, node.value.span)
    )
    if isinstance(value, Place) and several and not mutable:
        cx.locals[name] = Binding(places.pinned(cx, value, steps), at)
        return tuple(steps)
    if isinstance(value, Range | Numbers) and not mutable:
        parts = {k: cx.keep(v, steps) for k, v in vars(value).items() if isinstance(v, Scalar)}
        cx.locals[name] = Binding(replace(value, **parts), at)  # type: ignore[arg-type]
        return tuple(steps)
    scalar = single(cx, value, node.value.span)
    if isinstance(scalar, Literal) and not mutable:
        cx.locals[name] = Binding(scalar, at)
        return ()
    if wider:
        scalar = converted(cx, scalar, wider, node.value.span)
    local = Local(name, wider or (t.widened(scalar.type) if mutable else scalar.type), mutable)
    cx.locals[name] = Binding(use(at, local), at, node if mutable else None)
    return (Set(node.span, local, scalar),)


def _new_value(cx: Context, node: ast.Assign, old: Scalar, let: ast.Let | None = None) -> Scalar:
    hint, at = old.type if old.type != t.NOTHING else None, node.value.span
    value = cx.value(node.value, hint)
    if node.operator:
        value = operate(cx, node.operator, (old, node.target.span), (value, at), node.span)
    odds.note_stored(cx.symbols, value, old, at)
    if let and (isinstance(old.type, t.One | t.Nothing) or t.is_card(old.type)):
        new = natural(cx, value, at)
        if new and isinstance(new.type, t.Many) and convert(cx, old, new.type, at):
            if isinstance(old.type, t.Many):
                fits = new.type.alike
            else:
                fits = not new.type.alike and bool(hint and convert(cx, value, hint, at))
            if not fits:
                raise Widen(let, new.type)
    return converted(cx, value, hint, at) if hint else single(cx, value, node.span)


def _assign(cx: Context, node: ast.Assign) -> Block:
    target, symbols = node.target, cx.symbols
    if isinstance(target, ast.Name) and not isinstance(
        getattr(cx.locals.get(target.name), "value", None), Place
    ):
        if target.name in cx.locals:
            return _assign_local(cx, node, target.name)
        if target.name == "phase" and symbols.phase and not node.operator:
            mended = node.span.replaced(f"begin({quoted(node.value.span)[1:-1]})")
            raise error(target.span, "not-assignable", "The phase is changed by `begin`.", mended)
        if not any(target.name in each for each in (symbols.declared, symbols.broken, _BUILT_IN)):
            state = [k for k, v in symbols.declared.items() if isinstance(v, Place)]
            guess = nearest(target.name, [*state, *cx.locals])
            advice = (
                f"Did you mean `{guess}`?" if guess else "Declare it under `state`, or use `let`."
            )
            mended = target.span.replaced(guess or f"let {target.name}")
            message = f"There is no variable called `{target.name}`. {advice}"
            raise error(target.span, "unknown-name", message, mended)
    cx.act(node.span)
    if isinstance(target, ast.Index) and isinstance(subject := cx.value(target.subject), Place):
        is_list = subject.is_own_list
        if subject.keys or is_list:
            return _assign_within(cx, node, subject, target.index)
        if key := t.bundled(subject.variable.type):
            return _assign_count(cx, node, subject, target.index, key)
    place = cx.value(target)
    if not isinstance(place, Place):
        message = f"{quoted(target.span)} is not a variable, so it cannot be set."
        if symbols.units and isinstance(target, ast.Attribute) and target.name.name == "owner":
            message += " A unit's owner can be, if `units` has `change_sides: true`."
        raise error(target.span, "not-assignable", message)
    return _write(cx, node, place)


def _write(cx: Context, node: ast.Assign, whole: Place) -> Block:
    """Sets every single value under a place."""
    variable, at = whole.variable, node.target.span
    if whole.is_own_list and not node.operator:
        return lists.assigned(cx, whole, node.value)
    if variable.role == "pile" or variable.length:
        verb = "`put(cards, pile)`" if variable.role == "pile" else "`push`, `pop` or `clear`"
        raise error(at, "not-assignable", f"Change {quoted(at)} with {verb}.")

    def write(place: Place) -> Block:
        steps: list[Step] = []
        place = places.pinned(cx, place, steps)
        value = places.storable(cx, place, _new_value(cx, node, places.read(place)), node.span)
        return (*steps, effect(node.span, "write", place, value))

    return places.each_within(cx, whole, write)


def _assign_within(cx: Context, node: ast.Assign, subject: Place, index: ast.Expr) -> Block:
    steps, at = list[Step](), index.span
    subject = places.pinned(cx, subject, steps)
    if subject.is_list:
        position = access.list_position(cx, subject, expect(cx, index, t.INT), steps, at)
        new = _new_value(cx, node, places.item_at(subject, position))
        new = places.storable(cx, subject, new, at)
        return (*steps, effect(node.span, "write item", subject, position, new))
    key = t.key_type(subject.keys[0])
    which = cx.value(index, key)
    access.note_key(cx, subject, which, at)

    def write_at(inner: Context, each: Value) -> Block:
        return _write(cx, node, places.at_key(cx, subject, converted(cx, each, key, at), at))

    if convert(cx, which, key, at):
        return (*steps, *write_at(cx, which))
    if isinstance(key, t.One):
        which = convert(cx, which, t.Many(key.domain), at) or converted(cx, which, key, at)
    return (*steps, *iterate(cx, which, at, write_at))


def _assign_count(
    cx: Context, node: ast.Assign, place: Place, index: ast.Expr, key: t.Key
) -> Block:
    """`stock[timber] = 3`"""
    steps, at = list[Step](), index.span
    place, which = places.pinned(cx, place, steps), expect(cx, index, t.key_type(key))
    which = cx.keep(places.sure(cx, which, at) if isinstance(key, t.Domain) else which, steps)
    whole = places.read(place)
    those = amounts.those(cx, whole, which, at)
    count = cx.keep(_new_value(cx, node, cx.op(at, t.INT, "count", those)), steps)
    if not (new := bundles.amount(cx, which, count, key, node.span)):
        raise error(at, "bad-index", f"`{place.variable.name}` can never hold {quoted(at)}.")
    value = cx.op(at, whole.type, "or", cx.op(at, whole.type, "minus", whole, those), new)
    return (*steps, effect(node.span, "write", place, value))


def _assign_local(cx: Context, node: ast.Assign, name: str) -> Block:
    binding = cx.locals[name]
    if (old := binding.value) is None:
        raise Reported
    cx.symbols.mention(node.target.span, Symbol(name, "local", binding.span), old)
    if not (binding.mutable and isinstance(old, Use)):
        message = f"{quoted(node.target.span)} cannot change. Copy it first, with `let`."
        if cx.together and isinstance(old, Use) and old.local.mutable:
            message = f"A `together` block cannot change the outer local `{name}`. Use `state`."
        raise error(node.target.span, "not-assignable", message)
    new = _new_value(cx, node, old, binding.mutable)
    if old.type == t.NOTHING:
        if not isinstance(new.type, t.One | t.Nothing):
            advice = "a single thing (start a region from `nowhere`, a number from 0)"
            raise mismatch(new, advice, node.value.span)
        if cx.in_loop and binding.read and new.type != t.NOTHING:  # the next pass reads it again
            cx.symbols.notes.correct(node.span, _STAYED_NONE)
            raise Widen(binding.mutable, t.widened(new.type))
        binding.value = replace(old, type=t.widened(new.type))
    return (Set(node.span, old.local, new),)
