"""What counts as a small column: a number for each member of a set, few and small enough for SIMD.

The optimiser gives a test of one a loop of its own, since the native engine runs that in lanes.
"""

from rulewright.core import nodes as n

MOST_LANES = 64


def small_column(loop: n.Each, node: n.Expr) -> n.Var | None:
    """The variable, if `node` reads such a number for the loop's member."""
    match node:
        case n.Load(var, loop.local, 0) if var.slot_bytes <= 2 and loop.members.width <= MOST_LANES:
            return var
    return None
