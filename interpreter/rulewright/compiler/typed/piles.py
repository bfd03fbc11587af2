"""What a step that moves cards must keep up to date."""

from dataclasses import dataclass, field

from rulewright.compiler.model.components import Variable
from rulewright.diagnostics.errors import Span

WATCHING = "cards moved"
"""The name of the routine that holds all the rules which watch piles."""


@dataclass(eq=False)
class Stock:
    """The piles, and what is stored beside them. Each of those is added by the first step that
    needs it, so only once checking is over does this say what a `put` must do."""

    piles: list[Variable]
    face_down: frozenset[Variable]
    """The piles that nobody ever sees."""
    layers: Variable | None = None
    """For each card in an unordered pile, how many lie strictly beneath its layer. Otherwise 0."""
    layered: set[Variable] = field(default_factory=set)
    """The only piles in which that can be other than 0."""
    lifted: Variable | None = None
    """A list of the cards that a step is putting in order. They stay put until it is complete."""
    shown: Variable | None = None
    """For each player, the cards that are turned over for them."""
    started: int = 0
    """The set of cards that may be in some pile's `start`."""
    kept: tuple[Variable, ...] = ()
    """While a `start` is checked: the piles from which it takes a copy only if it must."""
    decks: set[Variable] = field(default_factory=set)
    """The piles that are dealt from."""
    ends: dict[Span, Variable] = field(default_factory=dict)
    """Each `first` or `last` of a pile that has no order."""
