"""Goes outwards from a region, nearest sites first.

Where every step costs 1, this is a breadth-first search that moves a whole ring at a time.
Otherwise it is Dijkstra's, which settles at once all the sites that share the lowest cost.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rulewright.compiler.check.language.searches.stepping import Stepper
from rulewright.compiler.check.language.searches.writer import Marks, Writer
from rulewright.compiler.model import types as t
from rulewright.compiler.typed.nodes import Scalar, Use

UNREACHABLE = 1_000_000


class Going(NamedTuple):
    step: Stepper
    through: Scalar
    cost: Callable[[Scalar, Scalar], Scalar] | None
    """Of the step from one site to another. It is never negative."""
    allows: Callable[[Scalar, Scalar], Scalar] | None


@contextmanager
def rings(w: Writer, start: Scalar, going: Going, limit: Scalar) -> Iterator[tuple[Use, Use]]:
    """A loop over each cost up to the limit, with the sites that can be reached for no less."""
    most = min(limit.type.high if isinstance(limit.type, t.Int) else UNREACHABLE, UNREACHABLE - 1)
    limit, waiting = w.keep(w.op("min", limit, most)), w.variable(start)
    left = w.variable(going.through)
    if going.cost is None:
        spent = w.variable(0)
        with w.loop(w.op("some", waiting)):
            yield spent, waiting
            w.leave_if(w.op("le", limit, spent))
            w.change(left, "minus", waiting)
            w.change(spent, "add", 1)
            if going.allows is None:
                w.set(waiting, w.op("and", going.step(waiting), left))
                return
            ring = w.keep(waiting)
            w.set(waiting, w.nowhere)
            with _steps(w, ring, going, w.op("minus", left, waiting)) as (_, there):
                w.change(waiting, "or", w.only(there))
        return
    marks = Marks(w, max(most, 0))
    with w.loop(w.op("some", waiting)):
        spent, nearest = marks.least(waiting)
        yield spent, nearest
        w.change(waiting, "minus", nearest)
        w.change(left, "minus", nearest)
        with _steps(w, nearest, going, left) as (here, there):
            total = w.keep(w.op("add", spent, w.op("min", going.cost(here, there), UNREACHABLE)))
            new = w.op("not", w.op("has", waiting, there))
            better = w.op("any", new, w.op("lt", total, marks.read(there)))
            with w.when(w.op("all", w.op("le", total, limit), better)):
                marks.write(there, total)
                w.change(waiting, "or", w.only(there))


@contextmanager
def _steps(w: Writer, ring: Scalar, going: Going, onto: Scalar) -> Iterator[tuple[Scalar, Scalar]]:
    with (
        w.each(ring) as here,
        w.each(w.op("and", going.step(w.only(here)), onto)) as there,
        w.when(going.allows(here, there) if going.allows else w.scalar(True)),
    ):
        yield here, there
