"""Arithmetic on `#rrggbb`."""

BLACK = "#000000"
WHITE = "#ffffff"
LAST_MOVE = "#ffd84a"
ON_YELLOW = "#f0502a"
TARGET = "#35d0e6"


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def blend(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def brightness(colour: str) -> float:
    red, green, blue = _channels(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def against(ground: str, strength: float = 0.9) -> str:
    """A colour for words and lines on `ground`."""
    return blend(ground, BLACK if brightness(ground) > 0.5 else WHITE, strength)


def distance(colour: str, other: str) -> int:
    return max(abs(a - b) for a, b in zip(_channels(colour), _channels(other), strict=True))


def legible(colour: str, ground: str) -> str:
    """`colour`, pushed away from `ground` if it would be lost on it."""
    return colour if distance(colour, ground) > 60 else against(ground, 0.55)
