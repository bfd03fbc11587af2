"""`define` and `history`, and the standard library, which is a set of definitions too."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context, Needs
from rulewright.compiler.check.language.conversions import single
from rulewright.compiler.check.language.definitions import apply, body_of
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.check.language.spelling import proofread
from rulewright.compiler.check.symbols import LIBRARY, Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import History
from rulewright.compiler.source import bundled
from rulewright.compiler.source.reader import read
from rulewright.compiler.source.tree import Map, Seq, Text, Tree
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed.nodes import (
    Block,
    Definition,
    Place,
    Reduce,
    Scalar,
    Step,
    Value,
    Yield,
)
from rulewright.core import build as b
from rulewright.core.nodes import Var
from rulewright.diagnostics.errors import Diagnostic, Span, error
from rulewright.diagnostics.notes import Notes
from rulewright.diagnostics.report import Reporter, unknown

_LONG_FORM = ("is", "wherever", "text")


def headed(key: Text, source: Tree, library: bool = False, region: bool = False) -> Definition:
    head = parser.signature(key)
    parameters, seen = head.parameters or (), set()
    for parameter in parameters:
        if parameter.domain:
            message = "Only a move says what its inputs are chosen from. Leave out `in ...`."
            raise error(parameter.domain.span, "misplaced", message)
        if parameter.name.name in seen:
            raise error(parameter.span, "duplicate-name", f"`{parameter.name.name}` stands twice.")
        seen.add(parameter.name.name)
    found = Definition(head.name.span, head.name.name, parameters, source, library, region=region)
    if isinstance(source, Map) and "is" in source:
        for name, _ in source:
            if name.value not in _LONG_FORM:
                raise unknown(name.span, "unknown-key", "key", name.value, _LONG_FORM)
        found = replace(found, source=source["is"], text=source.word("text"))
        if "wherever" in source:
            form = replace(
                found, parameters=parameters[1:], source=source["wherever"], region=False
            )
            return replace(found, set_form=form)
    return found


@cache
def library() -> dict[str, list[tuple[str, Definition]]]:
    """By topic, each definition with its heading as written."""
    topics = {}
    for path in sorted((bundled.folder("rulesets") / "lib").glob("*.yaml")):
        tree = read(f"{LIBRARY}{path.name}", path.read_text("utf-8"), Reporter(), Notes())
        assert isinstance(tree, Map)
        entries = tree.section("define")
        topics[tree.word("name")] = [(k.value, headed(k, v, True)) for k, v in entries]
    return topics


def declare(cx: Context, sections: Map) -> None:
    symbols = cx.symbols
    symbols.library = {each.name: each for topic in library().values() for _, each in topic}
    regions = sections.section("board").section("regions")
    for key, source in (*regions, *sections.section("define")):
        name = key.part(0, len(key.value.partition("(")[0]))
        with symbols.declaring(name):
            if "(" not in key.value:
                symbols.check_free(name)
            found = headed(key, source, region=key.value in regions)
            if not isinstance(found.source, Map):
                _ = found.body  # parsed now, since one that is never called is never checked
            symbols.declare(name, found)


def check_unused(cx: Context) -> None:
    """One with inputs has types only where it is used, but its names can be checked."""
    symbols, used = cx.symbols, cx.symbols.used()
    anywhere = replace(cx, may_act=True, may_look_back=True, needs=Needs())
    for name, value in symbols.declared.items():
        if isinstance(value, Definition) and not value.parameters and name not in used:
            with symbols.report.attempt():
                apply(anywhere, value, [], value.span)
        if isinstance(value, Definition) and not isinstance(value.source, Map):
            with symbols.report.attempt():
                proofread(
                    cx, body_of(symbols, value), (each.name.name for each in value.parameters)
                )


def unused(symbols: Symbols) -> Iterator[Diagnostic]:
    """A variant need not use all that it inherits."""
    document, used = symbols.document, symbols.used()
    used.update(re.findall(r"\.(\w+)", "\n".join(document.sources.values())))
    used.update(word.value for rule in document.rules for word in rule.clauses.words("see"))
    counted = re.findall(r"bundle of (\w+)", "\n".join(document.sources.values()))
    for name, span in symbols.places.items():
        value = symbols.declared[name]
        if span.file != document.file or name in used:
            continue
        if name in document.sections.section("tables"):  # it is in use if a column or a row is
            assert isinstance(value, Scalar) and isinstance(value.type, t.Many)
            if value.type.domain.name in counted or not used.isdisjoint(
                (*value.type.domain.columns, *value.type.domain.members)
            ):
                continue
        if isinstance(value, Place) and name == _box(document.sections.section("piles")):
            continue
        unchecked = isinstance(value, Definition) and value.parameters
        message = f"`{name}` is never used{', so it is not checked either' * bool(unchecked)}."
        message += " Use it, or delete it."
        yield Diagnostic.at(span, "unused-name", message, severity="warning")


def _box(piles: Map) -> str | None:
    """The pile that holds the cards at first, which a game needs even if it never names it."""
    own = [name for name in piles.entries if "start" in piles.section(name)]
    return next(iter(own or (n for n in piles.entries if "per" not in piles.section(n))), None)


def declare_histories(cx: Context, sections: Map) -> None:
    symbols = cx.symbols
    for name, _ in sections.section("history"):
        with symbols.declaring(name):
            latest, forgotten = Var("latest key", initial=-1), Var("forgotten", low=0, high=1)
            history = History(len(symbols.histories), latest, forgotten)
            symbols.declare(name, history)
            symbols.histories.append(history)


def read_histories(cx: Context, sections: Map) -> dict[History, Scalar]:
    """A key is a hash of a list of formulas. `board` stands for every piece, heap and token."""
    symbols, keys = cx.symbols, dict[History, Scalar]()

    def hashed(cx: Context, value: Value, span: Span) -> Block:
        if isinstance(value, Place) and value.keys:
            var = value.variable.var
            if not (value.given or value.variable.length or var.width or var.size > b.MOST_PACKED):
                words = range(len(b.packed(var)))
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
