"""Calls of a table's column of steps or formulas, as in `card.effect()`.

Each cell is a definition whose first input is `this`, so it is checked once for each mix of its
inputs' types, however many places call it. A call is a binary search over the rows. For steps that
search is a routine, so that an effect may start effects; for formulas it stands in place.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple, TypeVar

from rulewright.compiler.check.language import definitions, places, routines
from rulewright.compiler.check.language.alternatives import common_type
from rulewright.compiler.check.language.builtin import BUILTINS
from rulewright.compiler.check.language.context import Context, Needs
from rulewright.compiler.check.language.conversions import (
    convert,
    converted,
    loaded,
    single,
    type_of,
)
from rulewright.compiler.check.language.misspellings import proofread
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.index import Symbol
from rulewright.compiler.typed.nodes import (
    Action,
    Block,
    Definition,
    Literal,
    Local,
    Perform,
    Place,
    Return,
    Scalar,
    Step,
    Value,
    effect,
    member,
    number,
    use,
    when,
)
from rulewright.diagnostics.errors import RulesetError, Span, error
from rulewright.diagnostics.report import Reported, quoted, unknown

T = TypeVar("T")


class Cell(NamedTuple):
    member: str | None
    """The name of its row; None if the row is not in this game."""
    rule: str | None
    definition: Definition


@dataclass(eq=False)
class Code:
    """A column of steps or of formulas."""

    name: str
    span: Span
    domain: t.Domain
    is_steps: bool
    doubtful: bool
    """It may be that only another table's column of this name is called."""
    inputs: tuple[ast.Parameter, ...] | None = None
    """None if its heading is faulty."""
    cells: list[Cell] = field(default_factory=list)
    """Those that are not blank."""
    reached: set[Definition] = field(default_factory=set)
    sample: Sequence[Value] | None = None
    """The inputs of some call, with which the cells that no call reaches can be checked."""

    def by_row(self) -> list[Cell | None]:
        named = {cell.member: cell for cell in self.cells}
        return [named.get(name) for name in self.domain.members]


def call(cx: Context, node: ast.Method, expected: t.Type | None) -> Value:
    code, row = _column(cx, node)
    if code.inputs is None:
        raise Reported
    given, arguments = definitions.match_arguments(node.call, code.inputs), list[Value]()
    for parameter in code.inputs:
        name = parameter.name.name
        hint = t.One(domain) if (domain := cx.symbols.domain(name)) else None
        if name in given:
            arguments.append(cx.value(given[name], hint))
        elif parameter.default:
            arguments.append(replace(cx, locals={}).value(parameter.default, hint))
        if hint and getattr(arguments[-1], "type", None) == t.NOTHING:
            arguments[-1] = member(node.span, hint.domain, -1)
    if code.is_steps:
        return _run(cx, code, row, arguments, node.span)
    return _evaluate(cx, code, row, arguments, node)


def _column(cx: Context, node: ast.Method) -> tuple[Code, Scalar]:
    symbols, name, at = cx.symbols, node.call.function, node.subject.span
    codes: list[Code] = [c for (_, key), c in symbols.code.items() if key == name.name.casefold()]
    if not codes:
        raise _no_column(cx, node)
    value = cx.value(node.subject, t.One(codes[0].domain) if len(codes) == 1 else None)
    code = next((each for each in codes if convert(cx, value, t.One(each.domain), at)), codes[0])
    symbols.mention(name.span, Symbol(code.name, "column", code.span))
    row = converted(cx, value, t.One(code.domain), at)
    if t.is_name(type_of(value)):
        row = replace(row, type=t.One(code.domain, alike=True))
    return code, row


def _no_column(cx: Context, node: ast.Method) -> RulesetError:
    symbols, name = cx.symbols, node.call.function
    columns = [code.name for code in symbols.code.values()]
    columns += [each for domain in symbols.domains for each in domain.columns]
    if name.name in (*BUILTINS, *symbols.library, *symbols.declared) or not columns:
        word = name.name
        message = f"Put the thing inside the brackets: `{word}(thing)`, not `thing.{word}()`."
        bracket = replace(name.span, column=name.span.column + len(word), length=1)
        return error(bracket, "syntax", message)
    if name.name in columns:
        return error(name.span, "arguments", f"`.{name.name}` takes no brackets.")
    return unknown(name.span, "unknown-name", "column", name.name, columns)


def _search(
    cx: Context,
    row: Scalar,
    cells: Sequence[Cell | None],
    leaf: Callable[[Cell | None], T],
    fork: Callable[[Scalar, T, T], T],
) -> T:
    """`cells` are those of each row in turn. Copies, being neighbours, share a leaf."""
    runs, last = [], -1
    for cell, same in groupby(cells):
        last += len(list(same))
        runs.append((last, leaf(cell)))

    def among(some: Sequence[tuple[int, T]]) -> T:
        if len(some) == 1:
            return some[0][1]
        low, high = some[: len(some) // 2], some[len(some) // 2 :]
        test = cx.test(row.span, "le", row, number(row.span, low[-1][0]))
        return fork(test, among(low), among(high))

    return among(runs)


def _this(cx: Context, code: Code, cell: Cell, row: Scalar) -> Scalar:
    """The row, within its own cell. It is a constant unless it is one of several copies."""
    copies = code.domain.named[cell.member] if cell.member else 0
    if copies.bit_count() == 1:
        return member(row.span, code.domain, copies.bit_length() - 1)
    return cx.op(row.span, t.One(code.domain, True, t.is_name(row.type)), "as", row)


# Steps


def _run(cx: Context, code: Code, row: Scalar, arguments: list[Value], span: Span) -> Action:
    cells = code.by_row()
    if isinstance(row, Literal):
        cells = [cells[row.value] if row.value >= 0 else None]

    def body(inner: Context, inputs: Sequence[Value]) -> Block:
        which, code.sample = single(inner, inputs[0], span), inputs[1:]

        def leaf(cell: Cell | None) -> Block:
            return _steps(inner, code, cell, which, inputs[1:]) if cell else ()

        leaving = when(inner.test(span, "lt", which, number(span, 0)), (Return(span, None),))
        return *leaving, *_search(inner, which, cells, leaf, when)

    owner = code, None if cells[1:] else (cells[0],)
    started = routines.invoke(cx, owner, code.name, [row, *arguments], span, body)
    return Action(span, (Perform(span, started),))


def _steps(cx: Context, code: Code, cell: Cell, row: Scalar, inputs: Sequence[Value]) -> Block:
    symbols, definition, at = cx.symbols, cell.definition, cell.definition.span
    cx = replace(cx, needs=Needs())
    code.reached.add(definition)
    with symbols.report.attempt(cell.rule):
        for each in ast.statements_in(definition.body):
            if isinstance(each, ast.Return) and each.value:
                message = f"`{code.name}` is a column of steps, so it cannot `return` a value."
                raise error(each.span, "type", message)
        value = definitions.apply(cx, definition, [_this(cx, code, cell, row), *inputs], at)
        if isinstance(value, Scalar) and cx.needs.acts:
            value = Action(at, (Perform(at, value),))
        if not isinstance(value, Action):
            raise error(at, "idle-step", f"{quoted(at)} changes nothing, so it is not a step.")
        if cell.rule in symbols.rules:
            return (effect(at, "as rule", symbols.rules[cell.rule], value),)
        return value.body
    return ()


# Formulas


def _evaluate(
    cx: Context, code: Code, row: Scalar, arguments: list[Value], node: ast.Method
) -> Value:
    span, steps = node.span, list[Step]()
    row = cx.keep(places.sure(cx, row, node.subject.span), steps)
    inputs = [_kept(cx, each, steps) for each in arguments]
    code.sample, cells = inputs, code.by_row()
    own = cells[row.value] if isinstance(row, Literal) else None
    values: dict[Cell, Scalar] = {}
    wanted = [own] if own else [cell for cell in code.cells if cell.member]
    for cell in wanted:
        with cx.symbols.report.attempt():
            values[cell] = _formula(cx, code, cell, row, inputs, span)
    if len(values) < len(wanted):
        raise Reported
    if own:
        return cx.after(steps, values[own])
    kind = _common(cx, values, None in cells, span)

    def leaf(cell: Cell | None) -> Scalar:
        blank = Literal(span, kind, t.blank(kind))
        return converted(cx, values[cell], kind, span) if cell else blank

    found = _search(cx, row, cells, leaf, lambda *parts: cx.choice(span, kind, *parts))
    return cx.after(steps, found)


def _kept(cx: Context, value: Value, steps: list[Step]) -> Value:
    if isinstance(value, Place) and (value.variable.role == "pile" or loaded(value) is value):
        return places.pinned(cx, value, steps)
    return cx.keep(scalar, steps) if isinstance(scalar := loaded(value), Scalar) else value


def _formula(
    cx: Context, code: Code, cell: Cell, row: Scalar, inputs: Sequence[Value], span: Span
) -> Scalar:
    code.reached.add(cell.definition)
    value = definitions.apply(cx, cell.definition, [_this(cx, code, cell, row), *inputs], span)
    if isinstance(value, Action):
        message = f"`{code.name}` holds steps, which give no value. Call it on a line of its own."
        raise error(span, "type", message)
    return single(cx, value, cell.definition.span)


def _common(cx: Context, values: dict[Cell, Scalar], blanks: bool, span: Span) -> t.Type:
    """The type of a whole column. The first cell that does not fit those above it is blamed."""
    sofar: list[Scalar] = []
    for cell, value in values.items():
        kind = common_type(cx, [*sofar, value], cell.definition.span)
        sofar = [use(span, Local("cell", kind))]
    kind = sofar[0].type if sofar else t.Int(0, 0)
    return t.or_blank(kind) if blanks else kind


def check_unreached(cx: Context) -> None:
    """Checks the cells that no call has led to. Those of rows that are left out may name other
    such rows, so only their syntax counts."""
    symbols = cx.symbols
    cx = replace(cx, may_act=True, may_look_back=True)
    for code in symbols.code.values():
        for cell in () if code.doubtful and not code.reached else code.cells:
            with symbols.report.attempt(cell.rule):
                _check_cell(replace(cx, needs=Needs()), code, cell)
        routines.check_bodies(cx)


def _check_cell(cx: Context, code: Code, cell: Cell) -> None:
    symbols, definition = cx.symbols, cell.definition
    body, at = definition.body, definition.span
    inputs = code.sample if code.inputs else ()
    if definition not in code.reached and inputs is not None:
        row = use(at, Local("this", t.One(code.domain, True)))
        with symbols.report.attempt() if cell.member else symbols.tentatively():
            if code.is_steps:
                _steps(cx, code, cell, row, inputs)
            else:
                definitions.apply(cx, definition, [_this(cx, code, cell, row), *inputs], at)
    if cell.member:
        proofread(cx, body, (each.name.name for each in definition.parameters))
