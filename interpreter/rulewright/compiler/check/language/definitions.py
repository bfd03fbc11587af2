"""Calls of definitions, by monomorphisation.

An author writes no types, so a definition is checked once for each mix of its inputs' types and
constants. Each such check gives an `Instance`, whose parameters are the inputs not yet known.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from rulewright.compiler.check.language import likening, measuring, triggers
from rulewright.compiler.check.language.adjusting import adjusted, circular
from rulewright.compiler.check.language.alternatives import common_type
from rulewright.compiler.check.language.context import Binding, Context, Needs
from rulewright.compiler.check.language.conversions import labelled, loaded, single
from rulewright.compiler.check.language.mappings import keyed
from rulewright.compiler.check.symbols import FAULTY, LIBRARY, Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.source.tree import Map
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed.index import Symbol
from rulewright.compiler.typed.nodes import (
    Action,
    Block,
    Call,
    Definition,
    Groups,
    Instance,
    Items,
    Literal,
    Local,
    Measure,
    Numbers,
    Perform,
    Phrase,
    Place,
    Range,
    Return,
    Scalar,
    Set,
    Value,
    constant_of,
    effect,
    free_locals,
    is_pile,
    use,
)
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError, Span, error
from rulewright.diagnostics.report import Reported, unknown

_OVERHEAD = 60  # nodes charged for each instance, which takes as long to make as so many
_IN_PROGRESS = object()


class _Checked(NamedTuple):
    instance: Instance
    result: Value | None
    """A shape, or an `Action`; None where a call gives a scalar."""
    needs: Needs


def match_arguments(node: ast.Call, parameters: Sequence[ast.Parameter]) -> dict[str, ast.Expr]:
    """Pairs what a call gives with the parameters' names. Those with defaults may be missing."""
    names, name = [parameter.name.name for parameter in parameters], node.function.name
    form = f"It is used as `{name}({', '.join(names)})`."
    given: dict[str, ast.Expr] = {}
    for position, (keyword, argument) in enumerate(node.arguments):
        if keyword and keyword.name not in names:
            raise unknown(keyword.span, "arguments", f"input to `{name}`", keyword.name, names)
        if not keyword and position >= len(names):
            raise error(argument.span, "arguments", f"This is one too many for `{name}`. {form}")
        slot = keyword.name if keyword else names[position]
        if given.setdefault(slot, argument) is not argument:
            raise error(argument.span, "arguments", f"`{slot}` is given twice. {form}")
    for parameter in parameters:
        if parameter.default is None and parameter.name.name not in given:
            raise error(node.span, "arguments", f"`{parameter.name.name}` is missing. {form}")
    return given


def given_to(cx: Context, node: ast.Call, built_in: Sequence[ast.Parameter]) -> dict[str, ast.Expr]:
    """A built-in's input whose default is `none` is left out if it is given that, even by way of
    a definition's own input."""
    given, known = match_arguments(node, built_in), ("none", *cx.locals, *cx.symbols.declared)
    for name in (
        each.name.name for each in built_in if getattr(each.default, "name", "") == "none"
    ):
        word = given.get(name)
        if not (isinstance(word, ast.Name) and word.name in known):
            continue
        if isinstance(value := cx.value(word), Literal) and value.type == t.NOTHING:
            del given[name]
            if (node.function.name, name) in (("flood", "along"), ("can", "move")):
                cx.symbols.notes.correct(word.span, f"`{name}=none` was read as an empty set")
    return given


def call(cx: Context, definition: Definition, node: ast.Call) -> Value:
    given = match_arguments(node, definition.parameters)
    if measured := measuring.inputs(cx, definition, given):
        return apply(cx, definition, measured, node.span)
    home = replace(cx, locals={}, in_library=definition.library)
    keywords = {keyword.name: keyword.span for keyword, _ in node.arguments if keyword}
    arguments = []
    for parameter in definition.parameters:
        name = parameter.name.name
        if name in keywords:
            cx.symbols.mention(keywords[name], Symbol(name, "local", parameter.name.span))
        # A parameter named for a kind, such as `cell`, settles what a bare name or number means.
        domain = cx.symbols.domain(name)
        if name in given:
            value = cx.value(given[name], t.One(domain) if domain else None)
            arguments.append(_as_row(cx, definition, name, value, given[name].span))
        elif parameter.default:
            arguments.append(home.value(parameter.default))
    return apply(cx, definition, arguments, node.span)


def _as_row(cx: Context, definition: Definition, name: str, value: Value, at: Span) -> Value:
    """Text has no columns. So if the definition reads one of an input, text is a row's name."""
    symbols = cx.symbols
    if not (isinstance(value, Literal) and value.type == t.WORDS):
        return value
    if definition.library or isinstance(definition.source, Map):
        return value
    read = set[str]()
    for node in ast.nodes_in(body_of(symbols, definition)):
        if isinstance(node, ast.Let | ast.For | ast.Clause) and node.name.name == name:
            return value
        match node:
            case ast.Attribute(_, subject, part) | ast.Method(_, subject, ast.Call(function=part)):
                read.update([part.name.casefold()] * (getattr(subject, "name", "") == name))

    def has_them(domain: t.Domain) -> bool:
        code = (part for kind, part in (*symbols.code, *symbols.parts) if kind is domain)
        return not read.isdisjoint(map(str.casefold, (*domain.columns, *code)))

    words, kinds = symbols.texts[value.value], list(filter(has_them, symbols.domains))
    for domain in (*kinds, *symbols.domains) if read else ():
        if row := labelled(at, domain, words):
            return row
    if kinds:
        raise unknown(at, "unknown-name", kinds[0].name, words, kinds[0].named, '"{}"'.format)
    return value


def apply(cx: Context, definition: Definition, arguments: Sequence[Value], span: Span) -> Value:
    return triggers.called(cx, definition, arguments, span, _apply)


def _apply(cx: Context, definition: Definition, arguments: Sequence[Value], span: Span) -> Value:
    passed: dict[Local, Scalar] = {}

    def scalar(value: Scalar) -> tuple[object, Scalar]:
        key = value.type, t.is_name(value.type), constant_of(value)
        if isinstance(value, Literal):
            return key, value
        passed[local := Local("input", value.type)] = value
        return key, use(value.span, local)

    def abstract(value: Value) -> tuple[object, Value]:
        """What an instance depends on, and what stands for the argument inside it."""
        if not is_pile(value):
            value = loaded(value)
        match value:
            case Scalar():
                return scalar(value)
            case Place(variable=variable, given=given):
                keys, inner = _unzipped(map(scalar, given))
                return (variable, keys), replace(value, given=inner)
            case Numbers(bounds=bounds, bits=bits):
                key, bits = scalar(bits)
                return (Numbers, bounds, key), replace(value, bits=bits)
            case Range(low=low, high=high):
                keys, ends = _unzipped(map(scalar, (low, high)))
                return (Range, keys), Range(value.span, *ends)
            case Groups(region=region, walls=walls, ways=ways):
                keys, (region, walls) = _unzipped(map(scalar, (region, walls)))
                return (Groups, keys, ways), Groups(value.span, region, walls, ways)
            case Items(items=()):
                return scalar(single(cx, value, span))
            case Items(items=items):
                keys, items = _unzipped(map(abstract, items))
                return (Items, keys, value.counted), replace(value, items=items)
            case Phrase() | Action() | Measure():  # worked out within, from the caller's own locals
                passed.update((local, use(span, local)) for local in free_locals(value))
        return value, value

    keys, inputs = _unzipped(map(abstract, arguments))
    instance, result, needs = _instance(cx, definition, keys, inputs, tuple(passed), span)
    cx.needs.depth = max(cx.needs.depth, needs.depth + 1)
    if cx.needs.depth > limits.NESTING:
        raise limits.exceeded(span, "nesting", "definitions within each other", limits.NESTING)
    cx.reach(cx.symbols.level + needs.height, span)
    if needs.pauses:
        cx.pause(span, needs.pauses)
    if needs.acts:
        cx.act(span)
    if needs.looks_back:
        cx.look_back(span)
    made = Call(span, instance.result, instance, tuple(passed.values()))
    if isinstance(result, Action):
        return Action(span, (Perform(span, made),))
    if isinstance(result, Numbers):
        return Numbers(span, result.bounds, made)
    if isinstance(result, Phrase) and passed:  # each of its values is worked out by itself
        given = [Set(span, *pair) for pair in zip(instance.params, passed.values(), strict=True)]
        return Phrase(
            span, tuple(p if isinstance(p, str) else cx.after(given, p) for p in result.parts)
        )
    return result or cx.symbols.folder.narrowed(cx.symbols.folder.fold(made))


V = TypeVar("V")


def _unzipped(pairs: Iterable[tuple[object, V]]) -> tuple[tuple[object, ...], tuple[V, ...]]:
    both = list(pairs)
    return tuple(key for key, _ in both), tuple(value for _, value in both)


def _instance(
    cx: Context,
    definition: Definition,
    keys: object,
    inputs: Sequence[Value],
    params: tuple[Local, ...],
    span: Span,
) -> _Checked:
    symbols, instances, key = cx.symbols, cx.symbols.instances, (definition, keys)
    if key not in instances:
        if instances.get(definition) is _IN_PROGRESS:
            begun = [each for each, state in instances.items() if state is _IN_PROGRESS]
            for each in triggers.of(symbols).adjusting:
                if each in begun[begun.index(definition) :]:
                    raise circular(each, span)
            message = f"`{definition.name}` is defined in terms of itself. Use a loop instead."
            if definition in _stages(symbols):
                message += " For a chain reaction, call it again from a rule that comes `after` it."
            raise error(span, "cycle", message)
        symbols.spend(span, _OVERHEAD)
        instances[definition] = _IN_PROGRESS
        try:
            stage = _stages(symbols).get(definition)
            rule = next((name for name, number in symbols.rules.items() if number == stage), None)
            with symbols.apart() as faults, faults.attempt(rule):
                checked = _checked(cx, definition, inputs, params)
            faults.stop_if_faulty()
            # If it was interrupted, some step was left out, for a fault reported before.
            instances[key] = FAULTY if faults.interrupted else checked
        except RulesetError as fault:
            first = fault.diagnostics[0]
            if not first.file.startswith(LIBRARY):
                instances[key] = FAULTY
                raise
            prefix = "" if cx.in_library else f"`{definition.name}` cannot be used like this: "
            raise error(span, first.code, prefix + first.message) from None
        finally:
            del instances[definition]
    if not isinstance(found := instances[key], _Checked):
        raise Reported
    return found


def _checked(
    cx: Context, definition: Definition, inputs: Sequence[Value], params: tuple[Local, ...]
) -> _Checked:
    names = [parameter.name for parameter in definition.parameters]
    inner = Context(
        cx.symbols,
        cx.check_formula,
        cx.check_block,
        {name.name: Binding(value, name.span) for name, value in zip(names, inputs, strict=True)},
        may_act=True,
        may_look_back=True,
        may_return=True,
        in_library=definition.library,
    )
    result, body = _result(inner, definition, bool(params))
    likening.note_cell(inner, definition, body)
    adjusting = triggers.around(cx.symbols, definition).adjust
    if adjusting:
        if isinstance(result, Scalar):
            result = _calling(Instance(definition, params, result.type, body, inner.needs.acts))
        adjusted_kind, body = adjusted(inner, definition, result, adjusting)
        result = use(definition.span, Local("result", adjusted_kind))
    inner.needs.height -= cx.symbols.level
    value = result.bits if isinstance(result, Numbers) else result
    kind = value.type if isinstance(value, Scalar) else t.INT
    instance = Instance(definition, params, kind, body, inner.needs.acts)
    if (rule := _stages(cx.symbols).get(definition)) is not None:
        instance = _as_rule(instance, rule)
    if not isinstance(result, Scalar):
        return _Checked(instance, result, inner.needs)
    if adjusting:
        return _Checked(instance, None, inner.needs)
    if definition.set_form and params and getattr(inputs[0], "local", None) is params[0]:
        whole = _set_form(inner, definition.set_form, params[0].type, inputs[1:])
        instance = replace(instance, set_form=whole)
    if not (cx.symbols.report or cx.symbols.report.interrupted):
        instance = cx.symbols.folder.tabulated(instance)
    return _Checked(instance, None, inner.needs)


def _stages(symbols: Symbols) -> Mapping[Definition, int | None]:
    return triggers.of(symbols).rule_of


def body_of(symbols: Symbols, definition: Definition) -> ast.Block:
    """A stage's list is of steps, and any other definition's is a formula."""
    return parser.script(definition.source) if definition in _stages(symbols) else definition.body


def _calling(plain: Instance) -> Call:
    """From another instance of the same definition, with the same inputs."""
    span, inner = plain.definition.span, replace(plain, definition=replace(plain.definition))
    return Call(span, plain.result, inner, tuple(use(span, each) for each in plain.params))


def _as_rule(steps: Instance, rule: int) -> Instance:
    """The steps are a function of their own, so that a `return` does not jump out of the rule."""
    span, result = steps.definition.span, Local("result", steps.result, mutable=True)
    body = (
        Set(span, result, Literal(span, steps.result, 0)),
        effect(span, "as rule", rule, Action(span, (Set(span, result, _calling(steps)),))),
        Return(span, use(span, result)),
    )
    return replace(steps, body=body)


def _result(cx: Context, definition: Definition, has_params: bool) -> tuple[Value, Block]:
    """What a call amounts to, and the steps that give it."""
    board, span = cx.symbols.board, definition.span
    hint = t.Many(board.cells) if board and definition.region else None
    if definition in _stages(cx.symbols):
        cx.act(span)
        return _steps(cx, definition)
    if isinstance(definition.source, Map):
        value: Value = (mapping := keyed(cx, definition.source, hint))
        if not has_params or cx.symbols.folder.is_closed(mapping):
            return value, ()
    elif len(definition.body) == 1 and isinstance(only := definition.body[0], ast.Perform):
        value, span = loaded(cx.value(only.action, hint)), only.span
    else:
        return _steps(cx, definition)
    if isinstance(value, Action):
        return value, value.body
    if isinstance(value, Numbers):
        return value, (Return(span, value.bits),)
    if cx.needs.acts or (has_params and not isinstance(value, Phrase)):
        value = single(cx, value, span)
    return value, (Return(span, value),) if isinstance(value, Scalar) else ()


def _steps(cx: Context, definition: Definition) -> tuple[Value, Block]:
    body = cx.block(written := body_of(cx.symbols, definition))
    if not cx.needs.returns:
        return Action(definition.span, body), body
    kind = common_type(cx, cx.needs.returns, definition.span)
    if any(t.widened(each.type) != t.widened(kind) for each in cx.needs.returns):
        cx.needs.result = kind
        body = cx.block(written)
    for each in ast.statements_in(written):
        if isinstance(each, ast.Return) and each.value is None:
            one, notes = isinstance(kind, t.One), cx.symbols.notes
            gives = "the first of the kind" if one else "0, `false` or nothing"
            message = f"Other `return`s give a value, so this gives {gives}. Say what it gives."
            (notes.warn if one else notes.doubt)(each.span, "missing-return", message)
    if not _always_returns(written):
        message = f"`{definition.name}` can reach its end without a `return`."
        raise error(definition.span, "missing-return", message)
    return use(definition.span, Local("result", kind)), body


def _always_returns(block: ast.Block) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return _always_returns(last.then) and _always_returns(last.otherwise)
    if isinstance(last, ast.Menu):
        return all(map(_always_returns, (last.otherwise, *(x.body for x in last.alternatives))))
    if isinstance(last, ast.While) and last.test is None:
        return not any(
            isinstance(s, ast.Jump) and s.word == "break" for s in ast.statements_in(last.body)
        )
    return isinstance(last, ast.Return)


def _set_form(cx: Context, form: Definition, first: t.Type, rest: Sequence[Value]) -> Scalar | None:
    if not isinstance(first, t.One):
        return None
    whole = single(cx, apply(cx, form, rest, form.span), form.span)
    if whole.type != t.Many(first.domain):
        message = f"`wherever` must give {t.describe(t.Many(first.domain))}."
        raise error(form.source.span, "type", message)
    return whole
