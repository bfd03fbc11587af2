"""The arrays that kernels work on: the same memory, whether Python or native code reads it."""

from __future__ import annotations

import ctypes
import mmap
from array import array
from collections.abc import Iterable
from typing import Annotated, TypeAlias

Ints: TypeAlias = Annotated["memoryview[int]", "i32"]
Longs: TypeAlias = Annotated["memoryview[int]", "i64"]
Floats: TypeAlias = Annotated["memoryview[float]", "double"]

CACHE_LINE = 64
ROW = 32
_LARGE = 1 << 16


def ints(size: int) -> Ints:
    return _zeros(4 * size).cast("i")


def longs(size: int) -> Longs:
    return _zeros(8 * size).cast("q")


def floats(size: int) -> Floats:
    return _zeros(8 * size).cast("d")


def longs_of(values: Iterable[int]) -> Longs:
    return memoryview(array("q", values) or array("q", [0]))


def add_row(target: Floats, at: int, source: Floats, start: int, factor: float) -> int:
    """Adds a multiple of `ROW` numbers to as many others. Natively, it is a few vector steps."""
    for index in range(ROW):
        target[at + index] += source[start + index] * factor
    return 0


def index_at(weights: Longs, ticket: int) -> int:
    """The index whose weight covers a point below the total of them all."""
    index = 0
    while ticket >= weights[index]:
        ticket -= weights[index]
        index += 1
    return index


def address(view: Longs | Floats) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(view))


def signed(word: int) -> int:
    """Any integer as the 64-bit one with the same low bits, which is all that luck reads."""
    return (word + (1 << 63)) % (1 << 64) - (1 << 63)


def _zeros(size: int) -> memoryview:
    # Mapped pages cost nothing until they are touched, and go back to the system when freed.
    if size >= _LARGE:
        return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))
    # Whole cache lines, so that threads never contend for one.
    view = memoryview(bytearray(size + 2 * CACHE_LINE))
    start = -address(view) % CACHE_LINE
    return view[start : start + max(size, 8)]
