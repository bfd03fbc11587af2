"""Calls of definitions. Each is checked once for every mix of argument types and constants."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language.alternatives import common_type
from rulewright.compiler.check.language.context import Binding, Context, Needs
from rulewright.compiler.check.language.conversions import loaded, natural, single
from rulewright.compiler.check.language.folding import is_pure, tabulated
from rulewright.compiler.check.language.mappings import keyed
from rulewright.compiler.check.values import (
    Action,
    Definition,
    Items,
    Numbers,
    Place,
    Range,
    Scalar,
    Value,
    typed,
)
from rulewright.compiler.check.world import FAULTY
from rulewright.compiler.source.tree import Map
from rulewright.compiler.syntax import ast
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.walk import walk
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError, Span, error
from rulewright.diagnostics.report import Reported, Reporter, unknown

LIBRARY = "<library>/"
_OVERHEAD = 60  # nodes charged for each instance, which takes as long to make as so many
_IN_PROGRESS = object()


@dataclass
class _Instance:
    func: n.Func
    result: Value
    needs: Needs


def match_arguments(node: ast.Call, parameters: Sequence[ast.Parameter]) -> dict[str, ast.Expr]:
    """Pairs what a call gives with the parameters' names. Those with defaults may be missing."""
    names, name = [parameter.name.name for parameter in parameters], node.function.name
    usage = f"It is used as `{name}({', '.join(names)})`."
    given: dict[str, ast.Expr] = {}
    for position, (keyword, argument) in enumerate(node.arguments):
        if keyword and keyword.name not in names:
            raise unknown(keyword.span, "arguments", f"input to `{name}`", keyword.name, names)
        if not keyword and position >= len(names):
            raise error(argument.span, "arguments", f"This is one too many for `{name}`. {usage}")
        slot = keyword.name if keyword else names[position]
        if given.setdefault(slot, argument) is not argument:
            raise error(argument.span, "arguments", f"`{slot}` is given twice. {usage}")
    for parameter in parameters:
        if parameter.default is None and parameter.name.name not in given:
            raise error(node.span, "arguments", f"`{parameter.name.name}` is missing. {usage}")
    return given


def call(cx: Context, definition: Definition, node: ast.Call) -> Value:
    given = match_arguments(node, definition.parameters)
    home = replace(cx, locals={}, in_library=definition.library)
    arguments = []
    for parameter in definition.parameters:
        name = parameter.name.name
        # A parameter named for a kind, such as `cell`, settles what a bare name or number means.
        domain = cx.world.domain(name)
        if name in given:
            arguments.append(cx.value(given[name], t.One(domain) if domain else None))
        elif parameter.default:
            arguments.append(home.value(parameter.default))
    return apply(cx, definition, arguments, node.span)


def apply(cx: Context, definition: Definition, arguments: Sequence[Value], span: Span) -> Value:
    passed: list[n.Expr] = []
    params: list[n.Local] = []
    kinds: list[t.Type] = []

    def abstract(value: Value) -> tuple[object, Value]:
        """What an instance depends on, and what stands for the argument inside it."""
        if not (isinstance(value, Place) and value.variable.role == "pile"):
            value = loaded(value)
        match value:
            case Scalar(kind, n.Const(constant)):
                return (kind, t.is_card(kind), constant), value
            case Scalar(kind, code):
                passed.append(code)
                params.append(n.Local("argument", code.width))
                kinds.append(kind)
                return (kind, t.is_card(kind)), Scalar(kind, params[-1])
            case Place(variable, index, depth):
                key, inner = abstract(Scalar(t.Int(0, variable.count - 1), index))
                assert isinstance(inner, Scalar)
                return (variable, depth, key), Place(variable, inner.code, depth)
            case Numbers(bounds, code):
                passed.append(code)
                params.append(n.Local("argument", code.width))
                kinds.append(t.NOTHING)
                return (Numbers, bounds), Numbers(bounds, params[-1])
            case Range(low, high):
                (one, low_), (other, high_) = abstract(low), abstract(high)
                assert isinstance(low_, Scalar) and isinstance(high_, Scalar)
                return (Range, one, other), Range(low_, high_)
            case Items(items):
                if not items and (found := natural(cx, value, span)):
                    return abstract(found)
                pairs = [abstract(item) for item in items]
                return (Items, *(key for key, _ in pairs)), Items(tuple(item for _, item in pairs))
        return value, value

    pairs = [abstract(argument) for argument in arguments]
    key = (definition, *(key for key, _ in pairs))
    instance = _instance(cx, definition, key, [value for _, value in pairs], params, kinds, span)
    cx.needs.depth = max(cx.needs.depth, instance.needs.depth + 1)
    if cx.needs.depth > limits.NESTING:
        raise limits.exceeded(span, "nesting", "definitions within each other", limits.NESTING)
    cx.reach(cx.world.level + instance.needs.height, span)
    if instance.needs.acts:
        cx.act(span)
    if instance.needs.looks_back:
        cx.look_back(span)
    return _use(cx, instance, passed, span)


def _use(cx: Context, instance: _Instance, passed: list[n.Expr], span: Span) -> Value:
    func, result = instance.func, instance.result
    if isinstance(result, Action):
        return Action((n.Eval(b.call(func, *passed)),))
    if isinstance(result, Numbers):
        return Numbers(result.bounds, b.call(func, *passed))
    if not isinstance(result, Scalar):
        return result
    code = cx.world.inliner.call(func, passed)
    if not isinstance(code, n.Call):
        cx.world.spend(span, sum(1 for _ in walk(code)) // 4)
    return typed(result.type, code)


def _instance(
    cx: Context,
    definition: Definition,
    key: object,
    arguments: list[Value],
    params: list[n.Local],
    kinds: list[t.Type],
    span: Span,
) -> _Instance:
    world = cx.world
    found = world.memo.get(key)
    if isinstance(found, _Instance):
        return found
    if found is FAULTY:
        raise Reported
    if world.memo.get(definition) is _IN_PROGRESS:
        message = f"`{definition.name}` is defined in terms of itself. Use a loop instead."
        raise error(span, "cycle", message)
    world.spend(span, _OVERHEAD)
    world.memo[definition] = _IN_PROGRESS
    outer, world.report = world.report, Reporter()
    try:
        with world.report.attempt():
            world.memo[key] = _build(cx, definition, arguments, params, kinds)
        world.report.stop_if_faulty()
        if world.report.interrupted:  # some step was left out, for a fault reported before
            world.memo[key] = FAULTY
    except RulesetError as fault:
        world.memo.pop(key, None)
        first = fault.diagnostics[0]
        if not first.file.startswith(LIBRARY):
            world.memo[key] = FAULTY
            raise
        prefix = "" if cx.in_library else f"`{definition.name}` cannot be used like this: "
        raise error(span, first.code, prefix + first.message) from None
    finally:
        world.report = outer
        del world.memo[definition]
    found = world.memo.setdefault(key, FAULTY)
    if not isinstance(found, _Instance):
        raise Reported
    return found


def _build(
    cx: Context,
    definition: Definition,
    arguments: list[Value],
    params: list[n.Local],
    kinds: list[t.Type],
) -> _Instance:
    names = [parameter.name.name for parameter in definition.parameters]
    inner = Context(
        cx.world,
        cx.check_formula,
        cx.check_block,
        {name: Binding(value) for name, value in zip(names, arguments, strict=True)},
        may_act=True,
        may_look_back=True,
        may_return=True,
        in_library=definition.library,
    )
    func = n.Func(definition.name, tuple(params))
    result = _result(inner, definition, func)
    inner.needs.height -= cx.world.level
    instance = _Instance(func, result, inner.needs)
    if not isinstance(result, Scalar):
        return instance
    func.width = result.code.width
    if definition.set_form and params and getattr(arguments[0], "code", None) is params[0]:
        func.set_form = _set_form(inner, definition.set_form, arguments, func)
    code: n.Expr | None = None
    if len(func.body) == 1 and isinstance(func.body[0], n.Return) and not func.set_form:
        code = func.body[0].value
    if is_pure(cx.world, *func.body):
        cx.world.pure.add(func)
        if code is None or not b.is_atom(code):
            code = tabulated(cx.world, func, kinds) or code
    if code is not None and not inner.needs.acts:
        cx.world.inliner.define(func, code)
    return instance


def _result(cx: Context, definition: Definition, func: n.Func) -> Value:
    """Checks the body, fills in the function, and gives what a call of it amounts to."""
    board = cx.world.board
    hint = t.Many(board.cells) if board and definition.region else None
    if isinstance(definition.source, Map):
        return keyed(cx, definition.source, hint)
    body = definition.body
    if len(body) == 1 and isinstance(body[0], ast.Perform):
        value = cx.value(body[0].action, hint)
        if isinstance(value, Action):
            func.body = value.body
            return value
        value = loaded(value)
        if isinstance(value, Numbers):
            func.body, func.width = (n.Return(value.code),), value.code.width
        elif func.params or cx.needs.acts:
            value = single(cx, value, body[0].span)
        if isinstance(value, Scalar):
            func.body = (n.Return(value.code),)
        return value
    func.body = cx.block(body)
    if not cx.needs.returns:
        return Action(())
    kind = common_type(cx, cx.needs.returns, definition.span)
    if any(t.widened(each.type) != t.widened(kind) for each in cx.needs.returns):
        cx.needs.result = kind
        func.body = cx.block(body)
    if not _always_returns(body):
        message = f"`{definition.name}` can reach its end without a `return`."
        raise error(definition.span, "missing-return", message)
    return Scalar(kind, n.Local("result", t.width_of(kind)))


def _always_returns(block: ast.Block) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return _always_returns(last.then) and _always_returns(last.otherwise)
    if isinstance(last, ast.While) and last.test is None:
        return not any(
            isinstance(s, ast.Jump) and s.word == "break" for s in ast.statements_in(last.body)
        )
    return isinstance(last, ast.Return)


def _set_form(
    cx: Context, set_form: Definition, arguments: list[Value], func: n.Func
) -> n.Func | None:
    first = arguments[0]
    if not (isinstance(first, Scalar) and isinstance(first.type, t.One)):
        return None
    whole = single(cx, apply(cx, set_form, arguments[1:], set_form.span), set_form.span)
    if whole.type != t.Many(first.type.domain):
        message = f"`wherever` must give {t.describe(t.Many(first.type.domain))}."
        raise error(set_form.source.span, "type", message)
    return n.Func(set_form.name, func.params[1:], whole.code.width, (n.Return(whole.code),))
