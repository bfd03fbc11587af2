"""The one table of built-ins, read by the checker and by the language reference."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import cleandoc

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context, not_grown
from rulewright.compiler.check.language.conversions import expect, mismatch
from rulewright.compiler.model import types as t
from rulewright.compiler.source.tree import File, Text
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed.nodes import (
    Action,
    Place,
    Scalar,
    Value,
    constant_of,
    effect,
    members,
    number,
)
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import quoted


@dataclass(frozen=True)
class Arguments:
    """One use of a built-in. Each argument is checked when the built-in asks for it."""

    cx: Context
    span: Span
    given: dict[str, ast.Expr]
    expected: t.Type | None

    def at(self, name: str) -> Span:
        return self.given[name].span

    def value(self, name: str, hint: t.Type | None = None) -> Value:
        return self.cx.value(self.given[name], hint)

    def typed(self, name: str, kind: t.Type) -> Scalar:
        return expect(self.cx, self.given[name], kind)

    def number(self, name: str, default: int = 0) -> Scalar:
        return self.typed(name, t.INT) if name in self.given else number(self.span, default)

    def region(self, name: str) -> Scalar:
        return self.typed(name, self.cx.symbols.region_type(self.span))

    def real(self, name: str, domain: t.Domain) -> Scalar:
        """A member that must not be none."""
        return places.sure(self.cx, self.typed(name, t.One(domain)), self.at(name))

    def player(self, name: str) -> Scalar:
        """By default, the mover."""
        given = name in self.given
        return self.real(name, self.cx.symbols.players) if given else self.cx.mover(self.span)

    def players(self, name: str) -> Scalar:
        """By default, all of them."""
        everyone = members(self.span, self.cx.symbols.players)
        return self.typed(name, everyone.type) if name in self.given else everyone

    def cell(self, name: str = "cell") -> Scalar:
        return self.real(name, self.cx.symbols.need_board(self.span).cells)

    def changed_list(self) -> Place:
        self.cx.act(self.span)
        value = self.value("list")
        if not (isinstance(value, Place) and value.is_own_list):
            raise mismatch(value, "a list declared under `state`", self.at("list"))
        return value

    def constant(self, name: str, kind: t.Type) -> int:
        found = constant_of(self.typed(name, kind))
        if found is None:
            message = f"{quoted(self.at(name))} must be written out here, not worked out in play."
            raise error(self.at(name), "not-constant", message)
        return found

    def op(self, kind: t.Type, name: str, *operands: object) -> Scalar:
        return self.cx.op(self.span, kind, name, *operands)

    def action(self, name: str, *operands: object) -> Action:
        return Action(self.span, (effect(self.span, name, *operands),))


@dataclass(frozen=True)
class Builtin:
    signature: str
    topic: str
    text: str
    make: Callable[[Arguments], Value]

    @cached_property
    def parameters(self) -> tuple[ast.Parameter, ...]:
        source = Text(self.signature, File("<built-in>", self.signature), 0, len(self.signature))
        return parser.signature(source).parameters or ()

    def use(self, a: Arguments) -> Value:
        name = self.signature.partition("(")[0]
        if a.cx.symbols.shapes and name in SHAPED:
            return SHAPED[name](a)
        if a.cx.symbols.growth and name in GROWN:
            return (GROWN[name] or self.make)(a)
        if a.cx.symbols.growth and self.topic == "The board":
            raise not_grown(a.span)
        return self.make(a)


BUILTINS: dict[str, Builtin] = {}
FOR_THE_LIBRARY: dict[str, Builtin] = {}
"""What only the standard library may call, since a ruleset would have no use for it."""
GROWN: dict[str, Callable[[Arguments], Value] | None] = {}
"""Those that serve on a board that grows, each with what it does there if that differs."""
SHAPED: dict[str, Callable[[Arguments], Value]] = {}
"""What the built-ins for tiles do where the tiles cover several cells."""


def called(cx: Context, span: Span, name: str, **values: Value) -> Value:
    """A built-in's value for inputs that the author did not write."""
    given: dict[str, ast.Expr] = {key: ast.Name(span, key) for key in values}
    with cx.symbols.unwritten(span):
        return BUILTINS[name].use(Arguments(cx.binding(values), span, given, None))


def topic(
    name: str, table: dict[str, Builtin] = BUILTINS
) -> Callable[[str], Callable[[Callable[[Arguments], Value]], None]]:
    """A decorator that adds built-ins under one heading; each docstring is the reference entry."""

    def builtin(signature: str) -> Callable[[Callable[[Arguments], Value]], None]:
        def add(make: Callable[[Arguments], Value]) -> None:
            text = " ".join(cleandoc(make.__doc__ or "").split())
            table[signature.partition("(")[0]] = Builtin(signature, name, text, make)

        return add

    return builtin
