"""The nodes of formulas and steps.

Only a `Scalar` exists in play. Any other `Value` is a shape that the checker takes apart: a loop
over `Items` becomes passes, and a `Keyed` at a key becomes a choice. Nodes are compared by
identity, and may be shared.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias, TypeGuard

from rulewright.compiler.model.components import History, Variable
from rulewright.compiler.model.types import TRUTH, Domain, Int, Key, Many, One, Type
from rulewright.compiler.source.tree import Tree
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.syntax.records import record
from rulewright.diagnostics.errors import Span


@record
class Node:
    span: Span


@record
class Local:
    """A `let`, a loop's element or an input, whether the author named it or the checker did."""

    name: str
    type: Type
    mutable: bool = False


# Values that exist in play


@record
class Scalar(Node):
    type: Type


@record
class Literal(Scalar):
    value: int
    """A number, a member's index, or a set's bits."""


@record
class Use(Scalar):
    local: Local


@record
class Operation(Scalar):
    """An operator, conversion or built-in. `translate` has a rule for each `name`."""

    name: str
    operands: tuple[object, ...]
    """Values, blocks, and whatever else the rule needs, such as the board or a table."""


@record
class Call(Scalar):
    instance: Instance
    arguments: tuple[Scalar, ...]


@record
class Reduce(Scalar):
    """Joins all that the body yields, as `sum`, `any` or `set` does."""

    name: str
    body: Block


@record
class Error(Scalar):
    """Stands for a formula or step whose fault has been reported."""


# Shapes


@record
class Place(Node):
    """A variable with its first keys given. Each has been checked to be in range."""

    variable: Variable
    given: tuple[Scalar, ...] = ()

    @property
    def keys(self) -> tuple[Key, ...]:
        """Those that are still to be given."""
        return self.variable.keys[len(self.given) :]

    @property
    def is_list(self) -> bool:
        return not self.keys and self.variable.length is not None

    @property
    def is_own_list(self) -> bool:
        """A list under `state`, as against an ordered pile."""
        return self.is_list and self.variable.role != "pile"


@record
class Items(Node):
    items: tuple[Value, ...]
    counted: bool = False
    """It is so many copies of some cards, as in `7 penny`, and so never stands for them all."""


@record
class Range(Node):
    low: Scalar
    high: Scalar

    @property
    def bounds(self) -> Int:
        assert isinstance(self.low.type, Int) and isinstance(self.high.type, Int)
        return Int(self.low.type.low, max(self.low.type.low, self.high.type.high))


@record
class Keyed(Node):
    """A value for each member of a domain, as in `{white: up, black: down}`."""

    domain: Domain
    values: tuple[Value, ...]
    missing: Value | None = None
    """What it gives for a key that was left out."""


@record
class Numbers(Node):
    """A set of numbers, as in `[n for n in 1..5 if held[n]]`. Bit 0 is the lowest possible."""

    bounds: Int
    bits: Scalar


@record
class Groups(Node):
    """The connected parts of a region."""

    region: Scalar
    walls: Scalar
    ways: int | None


@record
class Measure(Node):
    """The formula of `highest(x for each in things)`, to be asked of any one of the things."""

    each: Local
    value: Scalar


@record
class Phrase(Node):
    """Text with values in it."""

    parts: tuple[str | Scalar, ...]


@record
class Action(Node):
    """A call that gives no value."""

    body: Block


@record
class Definition(Node):
    """A named formula or procedure, as written. Each way of calling it makes an `Instance`."""

    name: str
    parameters: tuple[ast.Parameter, ...]
    source: Tree
    library: bool = False
    set_form: Definition | None = None
    text: str = ""
    region: bool = False
    """It stands under the board's `regions`, where a bare number is a cell."""

    @cached_property
    def body(self) -> ast.Block:
        return parser.definition(self.source)


@record
class Instance:
    """A definition, checked for certain types of input. Constant inputs are written into it."""

    definition: Definition
    params: tuple[Local, ...]
    result: Type
    body: Block
    acts: bool
    set_form: Scalar | None = None
    """Its `wherever`, in terms of every parameter but the first."""


@record
class Ask(Node):
    """What a `pause` operation asks. Its value is one of the things or, with a count, several."""

    name: str
    things: Scalar | Range
    kind: Type
    meaning: tuple[int, ...]
    """The thing of that type that each member of the set stands for."""
    by: Scalar
    optional: Scalar
    prompt: tuple[str | Scalar, ...] = ()
    luck: bool = False
    count: tuple[Scalar, ...] = ()
    """Just how many; or the fewest and the most."""
    ordered: bool = False
    where: tuple[Local, Scalar] | None = None
    required: bool = False
    audience: Scalar | None = None
    source: Place | None = None
    drawn: bool = False
    piles: list[Place] = field(default_factory=list)
    """If several may hold copies of a card that it offers: those, in the order of taking."""


class Secrecy(NamedTuple):
    """How a pause rests on secrets."""

    secret: bool = False
    """What it offers does, so it is put even when that is nothing."""
    secret_count: bool = False
    secret_prompt: bool = False
    hidden: bool = False
    """The things themselves come from a secret."""
    unseen: bool = False
    """The player who picks may not see them."""


@dataclass(eq=False)
class Routine:
    """Steps that may start themselves, such as a card's effect. An `invoke` operation calls one,
    and may be made before its body has been checked."""

    name: str
    params: tuple[Local, ...]
    result: Type
    body: Block = ()


Value: TypeAlias = (
    Scalar | Place | Items | Range | Keyed | Numbers | Groups | Measure | Phrase | Action
    | History | Definition
)  # fmt: skip


# Steps


@record
class Set(Node):
    local: Local
    value: Scalar


@record
class Effect(Node):
    """Changes the game or tells of it. As for an `Operation`, `translate` has a rule for it."""

    name: str
    operands: tuple[object, ...]


@record
class Perform(Node):
    value: Scalar


@record
class If(Node):
    test: Scalar
    then: Block
    otherwise: Block = ()


@record
class For(Node):
    local: Local
    source: Range | Scalar
    """A range, or a set."""
    body: Block


@record
class Passes(Node):
    """A loop written out in full, since each pass was checked with its own element."""

    bodies: tuple[Block, ...]
    jumps: bool


@record
class While(Node):
    test: Scalar
    body: Block


@record
class Jump(Node):
    word: str


@record
class Return(Node):
    value: Scalar | None


@record
class Yield(Node):
    """Hands a value to the `Reduce` that it stands in."""

    value: Scalar


Step: TypeAlias = Set | Effect | Perform | If | For | Passes | While | Jump | Return | Yield
Block: TypeAlias = tuple[Step, ...]


def children(node: Node) -> Iterator[Node]:
    """The nodes directly under one. A call's instance is not among them."""
    waiting = list(vars(node).values())
    for part in waiting:
        if isinstance(part, Node):
            yield part
        elif type(part) is tuple:
            waiting += part


def free_locals(root: Node) -> list[Local]:
    """Those that it reads, and that are not its own."""
    waiting, read, own = list[object]([root]), dict[Local, None](), set[Local]()
    for part in waiting:
        if isinstance(part, Use):
            read[part.local] = None
        elif isinstance(part, Local):
            own.add(part)
        elif isinstance(part, Node):
            waiting += vars(part).values()
        elif type(part) is tuple:
            waiting += part
    return [local for local in read if local not in own]


def is_pile(value: Value) -> TypeGuard[Place]:
    return isinstance(value, Place) and value.variable.role == "pile"


def constant_of(value: Value) -> int | None:
    return value.value if isinstance(value, Literal) else None


def number(span: Span, value: int) -> Literal:
    return Literal(span, Int(value, value), value)


def truth(span: Span, value: bool) -> Literal:
    return Literal(span, TRUTH, int(value))


def member(span: Span, domain: Domain, index: int) -> Literal:
    return Literal(span, One(domain, index >= 0), index)


def members(span: Span, domain: Domain, bits: int | None = None) -> Literal:
    """By default, the whole domain."""
    return Literal(span, Many(domain), (1 << domain.size) - 1 if bits is None else bits)


def member_named(span: Span, domain: Domain, name: str) -> Literal | None:
    bits = domain.named.get(name)
    if bits is None:
        return None
    if bits.bit_count() == 1:
        return member(span, domain, bits.bit_length() - 1)
    return Literal(span, Many(domain, alike=True), bits)


def use(span: Span, local: Local) -> Use:
    return Use(span, local.type, local)


def effect(span: Span, name: str, *operands: object) -> Effect:
    return Effect(span, name, operands)


def when(test: Scalar, then: Block, otherwise: Block = ()) -> Block:
    if isinstance(test, Literal):
        return then if test.value else otherwise
    return (If(test.span, test, then, otherwise),)
