"""The one table of built-ins, read by the checker and by the language reference."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import cleandoc

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context, quoted
from rulewright.compiler.check.language.conversions import expect
from rulewright.compiler.check.values import Scalar, Value
from rulewright.compiler.source.tree import File, Text
from rulewright.compiler.syntax import ast, parser
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import Span, error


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

    def region(self, name: str) -> n.Expr:
        return self.typed(name, self.cx.world.region_type(self.span)).code

    def real(self, name: str, domain: t.Domain) -> n.Expr:
        """A member that must not be none."""
        return places.sure(self.typed(name, t.One(domain)), self.at(name))

    def constant(self, name: str, kind: t.Type) -> int:
        code = self.typed(name, kind).code
        if not isinstance(code, n.Const):
            message = f"{quoted(self.at(name))} must be written out here, not worked out in play."
            raise error(self.at(name), "not-constant", message)
        return code.value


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


BUILTINS: dict[str, Builtin] = {}


def topic(name: str) -> Callable[[str], Callable[[Callable[[Arguments], Value]], None]]:
    """A decorator that adds built-ins under one heading; each docstring is the reference entry."""

    def builtin(signature: str) -> Callable[[Callable[[Arguments], Value]], None]:
        def add(make: Callable[[Arguments], Value]) -> None:
            text = " ".join(cleandoc(make.__doc__ or "").split())
            BUILTINS[signature.partition("(")[0]] = Builtin(signature, name, text, make)

        return add

    return builtin
