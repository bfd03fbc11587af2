"""What each primitive of the core means, on Python integers."""

import operator
from collections.abc import Callable, Iterator

_WORD = (1 << 64) - 1
SPREAD = 0x2545F4914F6CDD1D
"""An odd factor that carries each bit of a word into many."""


def scramble(word: int) -> int:
    """The SplitMix64 finaliser."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
    return word ^ word >> 31


def hash_combine(key: int, word: int) -> int:
    """Folds one 64-bit word into a key."""
    return scramble((key + 0x9E3779B97F4A7C15 & _WORD) ^ word & _WORD)


def mix(key: int, value: int, width: int) -> int:
    """The `mix` primitive: folds each word of a value into a key, low word first; 63 bits.

    A word is scrambled apart from the key, so that a processor can work on several at once.
    """
    for offset in range(0, max(width, 1), 64):
        key = key * SPREAD & _WORD
        key = key ^ key >> 32 ^ hash_combine(0, value >> offset)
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
