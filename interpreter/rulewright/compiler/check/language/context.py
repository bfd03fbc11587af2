"""Where a formula stands: its local names, and what it may do there."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from rulewright.compiler.check.types import Type
from rulewright.compiler.check.values import Scalar, Value
from rulewright.compiler.check.world import World
from rulewright.compiler.syntax import ast
from rulewright.core import nodes as n
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error


@dataclass(eq=False)
class Binding:
    value: Value | None
    """None if its formula was faulty."""
    mutable: ast.Let | None = None
    """The `let` that made it, if it is ever set again."""


@dataclass(eq=False)
class Needs:
    """What a definition turned out to do, which each caller must then be allowed."""

    acts: bool = False
    looks_back: bool = False
    depth: int = 0
    """Of definitions within definitions."""
    height: int = 0
    """The deepest level reached, with definitions written out."""
    returns: list[Scalar] = field(default_factory=list)
    result: Type | None = None


@dataclass(frozen=True)
class Context:
    world: World
    check_formula: Callable[[Context, ast.Expr, Type | None], Value]
    check_block: Callable[[Context, ast.Block], n.Block]
    locals: dict[str, Binding] = field(default_factory=dict)
    needs: Needs = field(default_factory=Needs)
    may_act: bool = False
    may_look_back: bool = False
    may_return: bool = False
    in_library: bool = False
    in_loop: bool = False
    reassigned: frozenset[str] = frozenset()
    unrolled: int = 1
    trial: n.Block | None = None
    """In a `require` or `prefer`: the steps that make the move in question."""

    def value(self, node: ast.Expr, expected: Type | None = None) -> Value:
        """Checks a formula. `expected` only settles what an ambiguous name means."""
        return self.check_formula(self, node, expected)

    def block(self, block: ast.Block) -> n.Block:
        return self.check_block(self, block)

    def binding(self, **values: Value) -> Context:
        added = {name: Binding(value) for name, value in values.items()}
        return replace(self, locals=self.locals | added)

    @contextmanager
    def deeper(self, span: Span) -> Iterator[None]:
        self.world.level += 1
        try:
            self.reach(self.world.level, span)
            yield
        except RecursionError:  # some levels take more of Python's stack than others
            raise limits.too_deep(span, "levels, with definitions written out") from None
        finally:
            self.world.level -= 1

    def reach(self, level: int, span: Span) -> None:
        self.needs.height = max(self.needs.height, level)
        if level > limits.DEPTH:
            what = "levels, with definitions written out"
            raise limits.exceeded(span, "nesting", what, limits.DEPTH)

    def act(self, span: Span) -> None:
        if not self.may_act:
            message = (
                "This changes the game, so it belongs under `do` or `setup`, not in a question."
            )
            raise error(span, "change-in-question", message)
        self.needs.acts = True

    def look_back(self, span: Span) -> None:
        if not self.may_look_back:
            raise error(span, "misplaced", "Only an `invariant` can ask about `before(...)`.")
        self.needs.looks_back = True


def quoted(span: Span) -> str:
    text = span.source[span.column - 1 : span.column - 1 + span.length]
    return f"`{text if len(text) <= 40 else text[:39] + '…'}`"
