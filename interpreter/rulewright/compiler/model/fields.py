"""One part of what a player sees. `observation` lists them all."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

from rulewright.compiler.model import types as t
from rulewright.core import nodes as n


@dataclass(frozen=True, eq=False)
class Field:
    """An entry for each combination of its keys: one value or, if it has a `length`, a list."""

    name: str
    type: t.Type
    source: n.Var | n.Func
    """Where the entries are stored, `capacity` slots to each; or else what works one out, given
    the viewer, the keys and, in a list, the place from 0."""
    keys: tuple[t.Key, ...] = ()
    length: n.Var | n.Func | None = None
    """Stored if the source is; or else worked out from the viewer and the keys."""
    capacity: int = 1
    seen_by: n.Func | None = None
    """(keys): the players who see an entry. None if all do."""
    others_see: str = "nothing"
    """What shows of an entry that is not seen: `nothing`, its `size`, or its `top` too."""
    mask: n.Func | None = None
    """(viewer): the members that are left out of each entry, without a trace."""
    merged: bool = False
    """Its only entry is the union of the sets that are stored."""

    @cached_property
    def key_values(self) -> list[tuple[int, ...]]:
        """Every combination of its keys, in the order of its entries."""
        each = (range(k.low, k.high + 1) if type(k) is t.Int else range(k.size) for k in self.keys)
        return list(product(*each))
