"""What one player sees, as plain data. Front ends draw this and know nothing else of a game.

Places are measured in cells from the top left. Colours are `#rrggbb`. Every other string is an
author's text, and must be escaped for wherever it goes.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, TypeAlias

Style: TypeAlias = Literal[
    "squares",  # plain ruled cells
    "checkered",  # light and dark squares; places with no site are drawn as light squares
    "crossings",  # pieces stand where the lines of a grid cross
    "holes",  # round holes in a solid board
    "maze",  # corridors between walls
    "hexes",  # pointed at the top; rows are one unit apart and staggered by a half
    "pits",  # bowls that hold heaps
    "track",  # labelled squares along routes
    "graph",  # points joined by lines
    "points",  # tall triangles that hold stacks, pointing at the middle of the board
    "dots",  # corners as dots, with edges to draw between them
    "map",  # named places at free coordinates, and links between them that are sites
]
Shape: TypeAlias = Literal["disc", "glyph", "block", "dot"]


@dataclass(frozen=True)
class Piece:
    name: str
    look: str
    """One or two characters."""
    letter: str
    """One ASCII character, different for each kind and owner where the ruleset allows."""
    shape: Shape
    """In a picture: a round counter, the `look` itself, the whole site filled, or a small dot."""
    colour: str
    owner: str | None = None
    count: int | None = None
    """How many, for a heap."""
    key: str | None = None
    """Stays the same while a token moves."""
    caption: str = ""
    """A short mark that tells like tokens apart, such as a number."""
    picture: tuple[str, ...] = ()
    """Rows of `#` (its colour), `o` (white), `x` (black) and `.`, drawn in place of its shape."""
    badges: tuple[tuple[str, str], ...] = ()
    """A unit's changing numbers, each with its name."""
    joined: tuple[str, ...] = ()
    """For a piece that covers several sites, the others."""


@dataclass(frozen=True)
class Segment:
    """One part of a tile, such as a road or a field."""

    name: str
    """As it is typed."""
    type: str
    colour: str
    ports: tuple[int, ...]
    """Where it meets the tile's rim, as the tile lies. Each side has three, and they are counted
    clockwise from 0 at the start of the top side (of a hexagon, the upper right). It has none if
    it lies in the middle."""
    mark: str = ""
    pieces: tuple[Piece, ...] = ()


@dataclass(frozen=True)
class Tile:
    name: str
    sides: int
    segments: tuple[Segment, ...]


@dataclass(frozen=True)
class Site:
    name: str
    kind: Literal["cell", "edge", "vertex", "block"]
    x: float
    y: float
    width: float
    height: float
    """The site's box. An edge has no width or no height; a vertex has neither."""
    label: str = ""
    """Words printed on the site. Boards without axes default to the site's name."""
    note: str = ""
    """A second, smaller line, for where there is room."""
    colour: str | None = None
    highlighted: bool = False
    changed: bool = False
    """The last move named this site or changed what stands on it."""
    pieces: tuple[Piece, ...] = ()
    stacked: bool = False
    """Its pieces lie one on another, the lowest first."""
    tile: Tile | None = None
    ends: tuple[tuple[float, float], ...] = ()
    """For an edge that is not along its box, or a link of a map: the points at its ends."""
    one_way: bool = False


@dataclass(frozen=True)
class Line:
    """Joins two sites: a link of a graph or, with `route`, one step of a named route."""

    start: str
    end: str
    route: str | None = None
    colour: str | None = None


@dataclass(frozen=True)
class Label:
    """A coordinate or heading outside the board, centred on its place."""

    text: str
    x: float
    y: float


@dataclass(frozen=True)
class Board:
    style: Style
    width: float
    height: float
    colour: str
    sites: tuple[Site, ...]
    walls: tuple[tuple[int, int], ...] = ()
    lines: tuple[Line, ...] = ()
    labels: tuple[Label, ...] = ()
    hollow: tuple[int, int, int, int] = (0, 0, 0, 0)
    """On a track, the largest box with no site in it: left, top, width and height."""
    dots: bool = True
    """Whether a maze has a dot on each empty cell."""
    click: str = ""
    """`columns` or `rows`, if a click anywhere in one means the move that names a cell of it;
    `cells` if it never does; empty if the ruleset does not say."""
    cropped: bool = False
    """It is only the part in use of a board that grows or wanders."""


@dataclass(frozen=True)
class Card:
    name: str
    face: str
    """What is printed on it, such as `Q♠`."""
    colour: str
    note: str = ""
    state: str = ""
    """What is so of this copy just now, such as `damage 2` or `on top`. Its `note` begins so."""
    numbers: tuple[tuple[str, str], ...] = ()
    """As they are printed, such as `("cost", "4")`. All cards have the same headings; a number that
    this one lacks is empty."""
    tile: Tile | None = None
    cells: tuple[tuple[int, int], ...] = ()
    """For a shape, the column and row of each cell that it covers."""


@dataclass(frozen=True)
class Pile:
    name: str
    owner: str | None
    cards: tuple[Card, ...]
    """The cards that the viewer sees; in an ordered pile the top one is last."""
    hidden: int | None
    """How many more lie face down, or None if the viewer cannot tell."""
    stacked: bool = False
    """Draw it as a stack, not as a fan."""
    held: bool = False
    """It is its owner's hand: the pile of that name, or else the first that each player has."""
    ordered: bool = False
    """The places of its cards matter."""

    def counted(self) -> list[tuple[Card, int]]:
        """The cards that show, with those that are alike as one, unless they have an order."""
        if self.ordered:
            return [(card, 1) for card in self.cards]
        return list(Counter(self.cards).items())


@dataclass(frozen=True)
class Dice:
    name: str
    owner: str | None
    faces: tuple[int | None, ...]
    """None for a die that the viewer cannot see."""


@dataclass(frozen=True)
class Seat:
    name: str
    colour: str
    piece: Piece | None
    """The first kind of piece that the player has."""
    score: int | None
    """None if the game keeps no score, or the viewer cannot know it."""
    to_move: bool
    winner: bool
    facts: tuple[tuple[str, str], ...] = ()
    reserve: tuple[Piece, ...] = ()
    """Its pieces that are off the board. Those that look alike have a `count`."""


@dataclass(frozen=True)
class Question:
    """What a rule that has paused is asking of a player."""

    player: str
    prompt: str
    rule: str
    options: tuple[str, ...] = ()
    """For a selection of `several`: all that is left to pick from, with each copy."""
    picked: tuple[str, ...] = ()
    least: int = 1
    most: int = 1
    """How many there must be in the whole selection, unless it may be declined."""
    ordered: bool = False
    several: bool = False


@dataclass(frozen=True)
class Scene:
    title: str
    viewer: str | None
    """None for an onlooker, who sees only what every player sees."""
    status: str
    """One sentence: who is to move, or how the game ended."""
    seats: tuple[Seat, ...]
    board: Board | None = None
    piles: tuple[Pile, ...] = ()
    dice: tuple[Dice, ...] = ()
    facts: tuple[tuple[str, str], ...] = ()
    question: Question | None = None
    """What is being asked of the viewer."""
    reserve: tuple[Piece, ...] = ()
    """The same as a seat's, for pieces that are nobody's."""
