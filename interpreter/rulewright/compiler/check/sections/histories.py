"""`history`: records of the positions that a game has passed through."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import single
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import History
from rulewright.compiler.source.tree import Map, Seq
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed.nodes import Block, Place, Reduce, Scalar, Step, Value, Yield
from rulewright.core import build as b
from rulewright.core.nodes import Var
from rulewright.diagnostics.errors import Span


def declare(cx: Context, sections: Map) -> None:
    symbols = cx.symbols
    for name, _ in sections.section("history"):
        with symbols.declaring(name):
            latest, forgotten = Var("latest key", initial=-1), Var("forgotten", low=0, high=1)
            history = History(len(symbols.histories), latest, forgotten)
            symbols.declare(name, history)
            symbols.histories.append(history)


def read(cx: Context, sections: Map) -> dict[History, Scalar]:
    """A key is a hash of a list of formulas. `board` stands for every piece, heap and token."""
    symbols, keys = cx.symbols, dict[History, Scalar]()

    def hashed(cx: Context, value: Value, span: Span) -> Block:
        if isinstance(value, Place) and value.keys:
            var = value.variable.var
            if not (value.given or value.variable.length) and (words := range(len(b.packed(var)))):
                return tuple(Yield(span, cx.op(span, t.INT, "packed", var, i)) for i in words)
            return places.each_within(cx, value, lambda each: hashed(cx, each, span))
        if isinstance(value, Place) and value.is_list:
            items = iterate(cx, value, span, lambda inner, item: hashed(inner, item, span))
            return Yield(span, places.length_of(value)), *items
        return (Yield(span, single(cx, value, span)),)

    def parts(node: ast.Expr) -> Iterator[Value]:
        if not (isinstance(node, ast.Name) and node.name == "board") or "board" in symbols.declared:
            yield cx.value(node)
            return
        for var in symbols.placed.vars if symbols.placed else ():
            region = symbols.region_type(node.span)
            yield from (cx.op(node.span, region, "load", var, i) for i in range(var.size))
        yield from (
            Place(node.span, v)
            for v in symbols.variables
            if v.role in ("heap", "token", "stock", "unit", "board", "follower")
        )

    for name, source in sections.section("history"):
        steps: list[Step] = []
        for item in source.items if isinstance(source, Seq) else [source]:
            with symbols.report.attempt():
                node = parser.formula(item)
                steps += (step for part in parts(node) for step in hashed(cx, part, node.span))
        if isinstance(history := symbols.declared.get(name.value), History):
            keys[history] = Reduce(name.span, t.INT, "mix", tuple(steps))
    return keys
