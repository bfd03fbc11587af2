"""Arithmetic on `#rrggbb`, for shades of the few colours that a ruleset names."""

__all__ = ["brightness", "distance", "mix"]

DARK = "#23262d"
LIGHT = "#fbfaf6"
MUTED = "#7d828c"  # readable on a white page and on a dark one
GLOW = "#ffd23f"
HOT = "#e4381c"


def _channels(colour: str) -> list[int]:
    return [int(colour[start : start + 2], 16) for start in (1, 3, 5)]


def mix(colour: str, other: str, share: float) -> str:
    """`colour`, moved that share of the way to `other`."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def darker(colour: str, share: float) -> str:
    return mix(colour, "#000000", share)


def lighter(colour: str, share: float) -> str:
    return mix(colour, "#ffffff", share)


def distance(colour: str, other: str) -> int:
    """The largest difference in red, green or blue, from 0 to 255."""
    return max(abs(a - b) for a, b in zip(_channels(colour), _channels(other), strict=True))


def brightness(colour: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = _channels(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def ink(ground: str) -> str:
    """A colour for writing on `ground`."""
    return DARK if brightness(ground) > 0.55 else LIGHT


def ruling(ground: str, strength: float = 0.45) -> str:
    """A colour for lines ruled on `ground`."""
    return (
        darker(ground, strength) if brightness(ground) > 0.25 else lighter(ground, strength * 0.7)
    )
