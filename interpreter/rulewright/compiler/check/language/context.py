"""Where a formula stands: its local names, and what it may do there."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from rulewright.compiler.check.symbols import LIBRARY, Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.syntax.records import record
from rulewright.compiler.translate import RULES
from rulewright.compiler.typed.nodes import (
    Action,
    Block,
    Literal,
    Local,
    Operation,
    Scalar,
    Set,
    Step,
    Use,
    Value,
    use,
)
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError, Span, error
from rulewright.diagnostics.report import quoted


def not_grown(span: Span) -> RulesetError:
    return error(
        span, "board", f"{quoted(span)} needs a board of a fixed shape, and this one grows."
    )


@dataclass(eq=False)
class Binding:
    value: Value | None
    """None if its formula was faulty."""
    span: Span | None = None
    """Where the author named it."""
    mutable: ast.Let | None = None
    """The `let` that made it, if it is ever set again."""
    read: bool = False


@dataclass(eq=False)
class Needs:
    """What a definition turned out to do, which each caller must then be allowed."""

    acts: bool = False
    pauses: Span | None = None
    """The first place at which it does."""
    looks_back: bool = False
    depth: int = 0
    """Of definitions within definitions."""
    height: int = 0
    """The deepest level reached, with definitions written out."""
    returns: list[Scalar] = field(default_factory=list)
    result: t.Type | None = None


@record
class Context:
    symbols: Symbols
    check_formula: Callable[[Context, ast.Expr, t.Type | None], Value]
    check_block: Callable[[Context, ast.Block], Block]
    locals: dict[str, Binding] = field(default_factory=dict)
    needs: Needs = field(default_factory=Needs)
    may_act: bool = False
    may_look_back: bool = False
    may_return: bool = False
    in_library: bool = False
    in_loop: bool = False
    together: Local | None = None
    """Directly within a `together` block: its player."""
    reassigned: frozenset[str] = frozenset()
    unrolled: int = 1
    trial: Action | None = None
    """In a `require` or `prefer`: the step that makes the move in question."""

    def value(self, node: ast.Expr, expected: t.Type | None = None) -> Value:
        """Checks a formula. `expected` only settles what an ambiguous name means."""
        return self.check_formula(self, node, expected)

    def block(self, block: ast.Block) -> Block:
        return self.check_block(self, block)

    def binding(self, values: Mapping[str, Value]) -> Context:
        """With names that the language supplies, such as `player` in a `score`."""
        added = {name: Binding(value) for name, value in values.items()}
        return replace(self, locals=self.locals | added)

    def naming(self, name: str, span: Span, value: Value) -> Context:
        return replace(self, locals=self.locals | {name: Binding(value, span)})

    # Making nodes

    def op(self, span: Span, kind: t.Type, name: str, *operands: object) -> Scalar:
        board = self.symbols.board
        if board and board.topology.grows and any(each is board for each in operands):
            if f"grown {name}" not in RULES:
                raise not_grown(span)
            name = f"grown {name}"  # the neighbours of its cells are state, and not a table
        return self.symbols.folder.fold(Operation(span, kind, name, operands))

    def narrow(self, span: Span, kind: t.Type, name: str, *operands: object) -> Scalar:
        """The same, with as narrow a type as constant operands allow."""
        return self.symbols.folder.narrowed(self.op(span, kind, name, *operands))

    def test(self, span: Span, name: str, *operands: object) -> Scalar:
        return self.op(span, t.TRUTH, name, *operands)

    def mover(self, span: Span) -> Scalar:
        return self.op(span, t.One(self.symbols.players, True), "mover")

    def after(self, steps: Sequence[Step], value: Scalar) -> Scalar:
        span = value.span
        return (
            self.op(span, value.type, "after", Action(span, (*steps,)), value) if steps else value
        )

    def choice(self, span: Span, kind: t.Type, test: Scalar, one: Scalar, other: Scalar) -> Scalar:
        if isinstance(test, Literal):
            return self.op(span, kind, "as", one if test.value else other)
        return self.op(span, kind, "choice", test, one, other)

    def keep(self, value: Scalar, steps: list[Step]) -> Scalar:
        """Works a value out once, as one of the steps, and gives what stands for it afterwards."""
        if isinstance(value, Literal) or (isinstance(value, Use) and not value.local.mutable):
            return value
        steps.append(Set(value.span, local := Local("kept", value.type), value))
        return use(value.span, local)

    # What is allowed here

    @contextmanager
    def deeper(self, span: Span) -> Iterator[None]:
        self.symbols.level += 1
        try:
            self.reach(self.symbols.level, span)
            yield
        except RecursionError:  # some levels take more of Python's stack than others
            raise limits.too_deep(span, "levels, with definitions written out") from None
        finally:
            self.symbols.level -= 1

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

    def pause(self, span: Span, within: Span | None = None) -> None:
        """`within` is the pause itself, where this only calls a definition that has one."""
        if not self.may_act:
            own = within and not within.file.startswith(LIBRARY)
            where = f" (on line {within.line})" if within and own else ""
            message = (
                f"This stops to wait for a player or for luck{where}, and only steps can do that. "
                "Do it under `do` or `setup`, and keep the result in a variable."
            )
            raise error(span, "pause-in-question", message)
        self.needs.acts, self.needs.pauses = True, self.needs.pauses or within or span

    def look_back(self, span: Span) -> None:
        if not self.may_look_back:
            raise error(span, "misplaced", "Only an `invariant` can ask about `before(...)`.")
        self.needs.looks_back = True
