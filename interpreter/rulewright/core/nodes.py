"""The nodes of the core language.

There are two types. Width 0 is a signed 64-bit integer; it also stands for truth (0 or 1) and for
a member of a finite kind (its index, or -1 for none). Width n is a set of the numbers below n.
Operands are evaluated left to right. Nodes are compared by identity, and may be shared.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from rulewright.core.operations import members_of
from rulewright.diagnostics.errors import Span

LOWEST = -(1 << 63)
HIGHEST = (1 << 63) - 1
NONE = -1
HEAVIEST = (1 << 31) - 1  # of the weights of moves


@dataclass(frozen=True)
class Fault:
    """A way to fail at run time. `{}` in the message stands for the offending value."""

    code: str
    message: str
    span: Span | None = None


@dataclass(eq=False)
class Var:
    """An array of `size` slots of the state. Integers stay within `low..high`."""

    name: str
    width: int = 0
    size: int = 1
    low: int = LOWEST
    high: int = HIGHEST
    initial: int = 0

    @property
    def slot_bytes(self) -> int:
        if self.width:
            return (self.width + 63) // 64 * 8
        bits = max(self.high, ~self.low, 0).bit_length() + 1
        return next(size for size in (1, 2, 4, 8) if size * 8 >= bits)


@dataclass(eq=False)
class Link:
    """A relation among the members of a set: `targets[i]` is the set that member i leads to."""

    targets: tuple[int, ...]

    @cached_property
    def groups(self) -> tuple[tuple[int, int], ...]:
        """The same relation as (mask, distance) pairs: the members in mask lead that far up."""
        masks: dict[int, int] = {}
        for source, targets in enumerate(self.targets):
            while targets:
                target = targets.bit_length() - 1
                targets ^= 1 << target
                masks[target - source] = masks.get(target - source, 0) | 1 << source
        return tuple((mask, distance) for distance, mask in sorted(masks.items()))

    @cached_property
    def backwards(self) -> Link:
        sources = [0] * len(self.targets)
        for source, targets in enumerate(self.targets):
            for target in members_of(targets):
                sources[target] |= 1 << source
        return Link(tuple(sources))

    @cached_property
    def rays(self) -> tuple[int, ...] | None:
        """If it runs in straight lines: all that lies beyond each member, and last, beyond none."""
        if len(self.groups) != 1 or not (distance := self.groups[0][1]):
            return None
        rays = [*self.targets, 0]
        for source in range(len(self.targets))[:: -1 if distance > 0 else 1]:
            rays[source] |= rays[rays[source].bit_length() - 1]
        return tuple(rays)

    def step(self, start: int) -> int:
        """All that the members of `start` lead to."""
        reached, groups = 0, self.groups
        if len(groups) > 1 and start.bit_count() < len(groups):
            for member in members_of(start):
                reached |= self.targets[member]
            return reached
        for mask, distance in groups:
            reached |= (start & mask) << distance if distance >= 0 else (start & mask) >> -distance
        return reached


@dataclass(eq=False)
class Func:
    """A function. One that ends without `Return` gives 0. Few recurse, and each that does
    passes through a loop, which pays the fuel."""

    name: str
    params: tuple[Local, ...] = ()
    width: int = 0
    body: Block = field(default=(), repr=False)
    set_form: Func | None = None
    """Given the other arguments, the set of first arguments for which this gives non-zero."""
    reenters: bool = False
    """It may be called again, through others, before it has returned."""


@dataclass(eq=False, slots=True)
class Const:
    value: int
    width: int = 0


@dataclass(eq=False, slots=True)
class Local:
    """A variable of whichever function mentions it. Every way to a reading passes a setting."""

    name: str
    width: int = 0


@dataclass(eq=False, slots=True)
class Load:
    """Reads a slot. As with `Store` and `Lookup`, an index not proved good is a `BoundsCheck`."""

    var: Var
    index: Expr
    width: int


@dataclass(eq=False, slots=True)
class Lookup:
    """`table[index - base]`, from a constant table."""

    table: tuple[int, ...]
    index: Expr
    base: int
    width: int


@dataclass(eq=False, slots=True)
class BoundsCheck:
    """Gives `value`, or fails unless it is in `low..high`."""

    value: Expr
    low: int
    high: int
    fault: Fault
    width: int = 0


@dataclass(eq=False, slots=True)
class Op:
    """A primitive of `operations.OPERATIONS`. Arithmetic with no `fault` cannot overflow."""

    name: str
    args: tuple[Expr, ...]
    width: int = 0
    fault: Fault | None = None


@dataclass(eq=False, slots=True)
class Cond:
    """Evaluates only the branch that `test` chooses."""

    test: Expr
    then: Expr
    otherwise: Expr
    width: int


@dataclass(eq=False, slots=True)
class Shift:
    """All that `links[which]` leads to from `start`, in one step."""

    links: tuple[Link, ...]
    which: Expr
    start: Expr
    width: int


@dataclass(eq=False, slots=True)
class Fill:
    """All that is reached from `start` by one or more steps, each landing in `through`."""

    links: tuple[Link, ...]
    which: Expr
    start: Expr
    through: Expr
    width: int


@dataclass(eq=False, slots=True)
class Call:
    func: Func
    args: tuple[Expr, ...]
    width: int


@dataclass(eq=False, slots=True)
class Do:
    """Runs `body`, then gives `value`. No `Break`, `Continue` or `Return` leaves the body, and
    a local that is first set in it means nothing outside it."""

    body: Block
    value: Expr
    width: int


@dataclass(eq=False, slots=True)
class Speculate:
    """A `Do` whose changes to the state are discarded, and whose `Note` and `Say` go unheard.

    Histories are never written inside one.
    """

    body: Block
    value: Expr
    width: int


@dataclass(eq=False, slots=True)
class Before:
    """Evaluates `value` on a copy of the state before the move. Reached only from `audit`."""

    value: Expr
    width: int


@dataclass(eq=False, slots=True)
class RuleScope:
    """Gives `value`. A failure belongs to the innermost `RuleScope` or `Scope`, across calls."""

    rule: int
    value: Expr
    width: int


@dataclass(eq=False, slots=True)
class HistoryCount:
    """How many times `key` stands in a history."""

    history: int
    key: Expr
    width: int = 0


@dataclass(eq=False, slots=True)
class Set:
    local: Local
    value: Expr


@dataclass(eq=False, slots=True)
class Store:
    var: Var
    index: Expr
    value: Expr


@dataclass(eq=False, slots=True)
class If:
    test: Expr
    then: Block
    otherwise: Block = ()


@dataclass(eq=False, slots=True)
class Loop:
    """Repeats until `Break`. Every kind of loop pays `fuel.cost` before each pass."""

    body: Block
    span: Span | None = None
    """Where an author wrote it."""


@dataclass(eq=False, slots=True)
class Each:
    """One pass for each member of a set, evaluated once, lowest first."""

    local: Local
    members: Expr
    body: Block


@dataclass(eq=False, slots=True)
class Count:
    """One pass for each integer in `low..high`, both evaluated once and both included."""

    local: Local
    low: Expr
    high: Expr
    body: Block


@dataclass(eq=False, slots=True)
class Break:
    pass


@dataclass(eq=False, slots=True)
class Continue:
    pass


@dataclass(eq=False, slots=True)
class Return:
    value: Expr


@dataclass(eq=False, slots=True)
class Eval:
    value: Expr


@dataclass(eq=False, slots=True)
class Scope:
    """The statement form of `RuleScope`."""

    rule: int
    body: Block


@dataclass(eq=False, slots=True)
class Note:
    """A rule fires. Counted or narrated when somebody listens; otherwise nothing."""

    rule: int
    ends: bool = False
    """It has finished instead, and the rule that it interrupted goes on. That is never counted."""


@dataclass(eq=False, slots=True)
class Say:
    """Tells a set of players a message. Always evaluates its operands, listened to or not."""

    message: int
    audience: Expr
    args: tuple[Expr, ...]


@dataclass(eq=False, slots=True)
class Fail:
    fault: Fault


@dataclass(eq=False, slots=True)
class Offer:
    """Lists a move. Ids are offered in rising order; a weight is in `1..HEAVIEST`."""

    id: Expr
    weight: Expr


@dataclass(eq=False, slots=True)
class OfferAll:
    """Lists the move `base + i`, with weight 1, for each member i of a set."""

    base: Expr
    members: Expr


@dataclass(eq=False, slots=True)
class Retract:
    """Withdraws all moves listed so far."""


@dataclass(eq=False, slots=True)
class Remember:
    """Adds a key to a history: at most once in `setup` and once in each `apply`."""

    history: int
    key: Expr


@dataclass(eq=False, slots=True)
class Forget:
    history: int


Expr: TypeAlias = (
    Const | Local | Load | Lookup | BoundsCheck | Op | Cond | Shift | Fill | Call | Do | Speculate
    | Before | RuleScope | HistoryCount
)  # fmt: skip
Stmt: TypeAlias = (
    Set | Store | If | Loop | Each | Count | Break | Continue | Return | Eval | Scope | Note | Say
    | Fail | Offer | OfferAll | Retract | Remember | Forget
)  # fmt: skip
Block: TypeAlias = tuple[Stmt, ...]
Node: TypeAlias = Expr | Stmt
