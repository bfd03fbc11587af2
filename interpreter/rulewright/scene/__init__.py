"""What one player sees, as plain data, and the renderer that draws it as SVG."""

from rulewright.scene.model import (
    Board,
    Card,
    Dice,
    Label,
    Line,
    Piece,
    Pile,
    Question,
    Scene,
    Seat,
    Segment,
    Site,
    Tile,
)

__all__ = [
    "Board",
    "Card",
    "Dice",
    "Label",
    "Line",
    "Piece",
    "Pile",
    "Question",
    "Scene",
    "Seat",
    "Segment",
    "Site",
    "Tile",
]
