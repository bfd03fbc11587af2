"""What each primitive of the core means, on Python integers."""

import operator
from collections.abc import Callable, Iterator

from rulewright.core.nodes import Link

_WORD = (1 << 64) - 1
_FEW_GROUPS = 8


def scramble(word: int) -> int:
    """The SplitMix64 finaliser."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
    return word ^ word >> 31


def stir(key: int, word: int) -> int:
    """Folds one 64-bit word into a key."""
    return scramble((key + 0x9E3779B97F4A7C15 & _WORD) ^ word & _WORD)


def mix(key: int, value: int, width: int) -> int:
    """The `mix` primitive: folds each word of a value into a key, low word first; 63 bits."""
    for offset in range(0, max(width, 1), 64):
        key = stir(key, value >> offset)
    return key >> 1


# `mix(key, value)` and `bit(i)`, the set of i alone or empty if i is -1, depend on a width and
# so stand apart. The divisor of `div` and `mod` is never zero: lowering tests it first.
OPERATIONS: dict[str, Callable[..., int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "min": min,
    "max": max,
    "eq": operator.eq,  # of integers or of sets
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "not": operator.not_,
    "and": operator.and_,  # of sets, as are the rest
    "or": operator.or_,
    "xor": operator.xor,
    "minus": lambda left, right: left & ~right,
    "has": lambda members, member: member >= 0 and members >> member & 1,  # member in -1..width-1
    "count": int.bit_count,
    "first": lambda members: (members & -members).bit_length() - 1,  # -1 if empty
    "last": lambda members: members.bit_length() - 1,
}


def members_of(members: int) -> Iterator[int]:
    while members:
        lowest = members & -members
        yield lowest.bit_length() - 1
        members ^= lowest


def stepper(link: Link) -> Callable[[int], int]:
    """The function that takes a set one step along a link."""
    groups, targets = link.groups, link.targets
    if len(groups) == 1:
        mask, distance = groups[0]
        if distance >= 0:
            return lambda start: (start & mask) << distance
        return lambda start: (start & mask) >> -distance

    def step(start: int) -> int:
        reached = 0
        if len(groups) <= _FEW_GROUPS or start.bit_count() > len(groups):
            for mask, distance in groups:
                part = start & mask
                reached |= part << distance if distance >= 0 else part >> -distance
        else:
            for member in members_of(start):
                reached |= targets[member]
        return reached

    return step
