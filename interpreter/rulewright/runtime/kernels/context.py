"""What a kernel sees of an engine.

A kernel is a loop that plays many moves: counting, random games, search. It is written once, as
a function `(ctx, job)` in the small part of Python that `native.translate` understands. On the
reference engine Python runs it; on the native engine it is compiled.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from rulewright.core.program import Failure, Position
from rulewright.runtime.kernels.arrays import Longs


class ExecutionContext(Protocol):
    """Numbered slots that each hold a position, and the list of moves last offered."""

    @property
    def fired(self) -> Longs:
        """For each rule, how often the counted steps have met it."""

    def copy(self, target: int, source: int) -> None: ...
    def mode(self, slot: int) -> int: ...
    def winners(self, slot: int) -> int: ...
    def ending(self, slot: int) -> int: ...
    def turn_ended(self, slot: int) -> int: ...
    def payoff(self, slot: int, player: int) -> int: ...

    def pack(self, slot: int, words: Longs) -> int:
        """Writes a position out, and gives its length: the variables, in a layout that is the
        engine's own, and then each history's length and keys. Python may call it too."""

    def actor(self, slot: int) -> int:
        """Who moves next: of several who are to commit, the first."""

    def waiting(self, slot: int) -> int:
        """How many are yet to commit."""

    def has(self, step: int) -> bool:
        """Whether the runner was made ready for a `Step`."""

    def call(self, step: int, slot: int, player: int, move: int) -> int:
        """Runs a `Step`. `AUDIT` and `INSPECT` compare the slot with the one below it."""

    def offer(self, step: int, slot: int, player: int) -> int:
        """Runs a listing `Step`, and gives the total weight: 0 if it fails."""

    def offered(self) -> int:
        """How many moves are in the list."""

    def listed(self, move: int) -> bool:
        """Whether a move is in the list."""

    def unpack(self, moves: Longs, weights: Longs, start: int) -> int:
        """Writes the list out from index `start`, and gives its length."""

    def take(self, ticket: int) -> int:
        """Removes from the list, and gives, the move at a point below the total weight."""

    def failed(self) -> bool:
        """Whether a step has failed. If so, its slot holds nothing of use."""

    def recover(self) -> None: ...

    def stopped(self) -> bool:
        """Whether time is up. A kernel asks at every ply."""

    # The rest is for the Python around a kernel.

    def load(self, slot: int, position: Position) -> None: ...
    def failure(self) -> Failure | None: ...


Kernel: TypeAlias = Callable[[ExecutionContext, Any], None]


@dataclass(frozen=True)
class Pruned:
    """A kernel whose jobs never lead it to call certain functions, so they are not compiled."""

    kernel: Kernel
    unused: frozenset[Callable[..., object]]

    def __call__(self, ctx: ExecutionContext, job: Any) -> None:
        self.kernel(ctx, job)


class Runner(Protocol):
    """One engine, made ready for certain kernels and steps."""

    name: str
    cores: int
    """How many jobs it can usefully run at once."""

    def context(self, position: Position, slots: int) -> ExecutionContext:
        """A context with this position in slot 0."""

    def run(
        self, kernel: Kernel, work: Sequence[tuple[Any, Any]], seconds: float | None = None
    ) -> None:
        """Runs the kernel on each (ctx, job) until it returns, as it must soon after `seconds`."""
