"""Lines that join up. The ways in which a line leaves a character are bits."""

from typing import TypeAlias

Spot: TypeAlias = tuple[int, int]
"""A column and a row."""

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
JOINTS = " │││─┘┐┤─└┌├─┴┬┼"
STEPS = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}
ARROWS = {UP: "↑", DOWN: "↓", LEFT: "←", RIGHT: "→"}
_WAYS = {step: way for way, step in STEPS.items()}


def way(start: Spot, end: Spot) -> int:
    """From a character to its neighbour."""
    return _WAYS[end[0] - start[0], end[1] - start[1]]
