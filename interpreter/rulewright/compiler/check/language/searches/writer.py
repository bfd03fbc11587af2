"""A shorthand for writing a search as typed steps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.model import types as t
from rulewright.compiler.typed import nodes as tree
from rulewright.compiler.typed.nodes import Literal, Scalar, Use
from rulewright.diagnostics.errors import Span

_TESTS = ("eq", "ne", "lt", "le", "not", "has", "some", "all", "any")
_ON_SETS = ("and", "or", "minus")


class Writer:
    """Each method that makes a step adds it to the innermost `with`. No sum here can overflow."""

    def __init__(self, cx: Context, span: Span) -> None:
        self.cx, self.span, self.board = cx, span, cx.symbols.need_board(span)
        self.region, self.site = t.Many(self.board.cells), t.One(self.board.cells, True)
        self.nowhere = Literal(span, self.region, 0)
        self.steps: list[tree.Step] = []

    def result(self, value: Scalar) -> Scalar:
        """As a reduction, which is known to rest on every secret that its steps read."""
        body = (*self.steps, tree.Yield(self.span, value))
        return tree.Reduce(self.span, value.type, "last", body) if self.steps else value

    # Formulas

    def scalar(self, value: Scalar | int) -> Scalar:
        if isinstance(value, bool):
            return tree.truth(self.span, value)
        return tree.number(self.span, value) if isinstance(value, int) else value

    def op(self, name: str, *operands: Scalar | int) -> Scalar:
        values = tuple(map(self.scalar, operands))
        if name in ("mul", "div"):
            return self.cx.op(self.span, t.INT, "arithmetic", name, frozenset(), *values)
        kind = t.TRUTH if name in _TESTS else self.region if name in _ON_SETS else t.INT
        return self.cx.op(self.span, kind, name, *values)

    def choice(self, test: Scalar, one: Scalar | int, other: Scalar | int) -> Scalar:
        one, other = self.scalar(one), self.scalar(other)
        return self.cx.choice(self.span, t.widened(one.type), test, one, other)

    def lookup(self, table: Sequence[int], index: Scalar, kind: t.Type = t.INT) -> Scalar:
        return self.cx.op(self.span, kind, "lookup", table, index)

    def only(self, site: Scalar) -> Scalar:
        return self.cx.op(self.span, self.region, "bit", site)

    def union(self, parts: Sequence[Scalar]) -> Scalar:
        return self.cx.op(self.span, self.region, "union", *parts)

    def follow(self, targets: tuple[int, ...], region: Scalar) -> Scalar:
        return self.cx.op(self.span, self.region, "follow", targets, region)

    # Steps

    def keep(self, value: Scalar) -> Scalar:
        return self.cx.keep(value, self.steps)

    def variable(self, start: Scalar | int) -> Use:
        start = self.scalar(start)
        local = tree.use(self.span, tree.Local("kept", t.widened(start.type), mutable=True))
        self.set(local, start)
        return local

    def set(self, variable: Use, value: Scalar | int) -> None:
        self.steps.append(tree.Set(self.span, variable.local, self.scalar(value)))

    def change(self, variable: Use, name: str, by: Scalar | int) -> None:
        self.set(variable, self.op(name, variable, by))

    def leave_if(self, test: Scalar) -> None:
        self.steps += tree.when(test, (tree.Jump(self.span, "break"),))

    @contextmanager
    def _apart(self) -> Iterator[list[tree.Step]]:
        outer, self.steps = self.steps, []
        yield self.steps
        self.steps = outer

    @contextmanager
    def when(self, test: Scalar) -> Iterator[None]:
        with self._apart() as body:
            yield
        self.steps += tree.when(test, tuple(body))

    @contextmanager
    def loop(self, test: Scalar) -> Iterator[None]:
        with self._apart() as body:
            yield
        self.steps.append(tree.While(self.span, test, tuple(body)))

    @contextmanager
    def each(self, region: Scalar) -> Iterator[Scalar]:
        local = tree.Local("each", self.site)
        with self._apart() as body:
            yield tree.use(self.span, local)
        self.steps.append(tree.For(self.span, local, region, tuple(body)))

    @contextmanager
    def counting(self, low: Scalar | int, high: Scalar | int) -> Iterator[Scalar]:
        local, run = (
            tree.Local("each", t.INT),
            tree.Range(self.span, *map(self.scalar, (low, high))),
        )
        with self._apart() as body:
            yield tree.use(self.span, local)
        self.steps.append(tree.For(self.span, local, run, tuple(body)))


class Marks:
    """A number for each site. A formula has no arrays, so they are bit-sliced: one region for
    each binary digit, the lowest first. Each starts at 0."""

    def __init__(self, w: Writer, most: int) -> None:
        self.w, self.digits = w, [w.variable(w.nowhere) for _ in range(most.bit_length())]

    def read(self, site: Scalar) -> Scalar:
        w, total = self.w, self.w.scalar(0)
        for place, digit in enumerate(self.digits):
            total = w.op("add", total, w.choice(w.op("has", digit, site), 1 << place, 0))
        return total

    def write(self, site: Scalar, value: Scalar) -> None:
        w = self.w
        own, value = w.keep(w.only(site)), w.keep(value)
        for place, digit in enumerate(self.digits):
            odd = w.op("eq", w.op("mod", w.op("div", value, 1 << place), 2), 1)
            w.set(digit, w.choice(odd, w.op("or", digit, own), w.op("minus", digit, own)))

    def least(self, among: Scalar) -> tuple[Use, Use]:
        """The lowest number in a region that is not empty, and the sites that have it."""
        w = self.w
        value, sites = w.variable(0), w.variable(among)
        for place, digit in reversed(list(enumerate(self.digits))):
            lower = w.keep(w.op("minus", sites, digit))
            w.change(value, "add", w.choice(w.op("some", lower), 0, 1 << place))
            w.set(sites, w.choice(w.op("some", lower), lower, sites))
        return value, sites
