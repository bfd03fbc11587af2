"""What one player sees, as plain data. Front ends draw this and know nothing else of a game.

Places are measured in cells from the top left. Colours are `#rrggbb`, and an image is a `data:`
URI. Every other string is an author's text, and must be escaped for wherever it goes.
"""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, TypeAlias

from rulewright.scene.board import Board, Label, Line, Piece, Segment, Shape, Site, Style, Tile

# The pickles of release 1.0 look for the board's classes here.
__all__ = [
    "Board",
    "Card",
    "Component",
    "Dice",
    "Label",
    "Line",
    "Part",
    "Piece",
    "Pile",
    "Place",
    "Question",
    "Scene",
    "Seat",
    "Segment",
    "Shape",
    "Sheet",
    "Site",
    "Spinner",
    "Style",
    "Tile",
]  # fmt: skip

Place: TypeAlias = Literal[
    "market",  # laid out in the middle, to be chosen from
    "centre",  # in the middle, as a deck or a trick is
    "area",  # in front of its owner
    "hand",  # held by its owner
    "aside",  # seldom looked at: a closed stack, by its owner if it has one, that can be opened
]


@dataclass(frozen=True)
class Part:
    """One thing that a template puts on a card."""

    kind: Literal["text", "badge", "picture", "box"]
    box: tuple[float, float, float, float]
    """Left, top, width and height, in millimetres on a card of 63 by 88."""
    value: str = ""
    """Its words, or its image."""
    colour: str = ""
    size: float = 0
    """Of its letters, in millimetres, unless they must be smaller to fit."""
    align: str = "centre"
    bold: bool = False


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
    type: str = ""
    cost: str = ""
    """A number, which is among its `numbers` too, or a bundle such as `3 timber, 1 clay`."""
    text: str = ""
    """Its sentence alone."""
    details: tuple[tuple[str, str], ...] = ()
    """What else is printed on it, by heading."""
    changed: tuple[str, ...] = ()
    """The headings of the `numbers` that are not as printed just now."""
    image: str = ""
    parts: tuple[Part, ...] = ()
    """If there are any, its face is these and nothing else."""
    copy: int = 0
    """If its copies are told apart, the number with which its name ends."""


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
    place: Place = "centre"
    back: str = ""
    """The colour or the image of the backs of its cards, if the ruleset chooses one."""
    sold_out: tuple[Card, ...] = ()
    """In a market, the stacks that it had and has no more."""
    tiles: bool = False
    """All of the game's cards are tiles, so its backs are square."""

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
    labels: tuple[tuple[str, str, int], ...] = ()
    """If they are kept `per` something: for each, its name, its colour if it has one, and how many
    of the faces are its own."""

    def labelled(self) -> list[tuple[str, str, str]]:
        """Each die's label, colour and face, which is `?` if unseen and empty if not thrown."""
        faces = ("?" if face is None else str(face) for face in self.faces)
        return [
            (label, colour, face)
            for label, colour, count in self.labels or [("", "", len(self.faces))]
            for face in [*islice(faces, count)] or [""] * bool(label)
        ]


@dataclass(frozen=True)
class Spinner:
    name: str
    sectors: tuple[str, ...]
    at: int | None = None
    """The sector that it points to; None until the viewer has seen it spun."""
    spun: bool = False
    """The last move spun it."""


@dataclass(frozen=True)
class Sheet:
    """A score sheet, or a set of tracks."""

    name: str
    columns: tuple[str, ...]
    """The players; or one column with no heading, if it is about the whole game."""
    rows: tuple[tuple[str, ...], ...]
    """Each is its heading, and then an entry for each column: empty if it is not filled in, and
    `?` if the viewer cannot see it."""
    facts: tuple[str, ...] = ()
    """The headings of the facts, of the scene or of its seats, that say the same."""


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
    sheets: tuple[Sheet, ...] = ()
    spinners: tuple[Spinner, ...] = ()
    scored: str | None = None
    """The heading of the seats' fact that is also their score, if one is."""

    def without_repeats(self) -> "Scene":
        """Less the facts that its sheets show, and the scores that its facts show."""
        shown = {heading for sheet in self.sheets for heading in sheet.facts}

        def rest(facts: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
            return tuple(fact for fact in facts if fact[0] not in shown)

        seats = tuple(replace(seat, facts=rest(seat.facts)) for seat in self.seats)
        seats = tuple(replace(s, score=None) if self.scored in dict(s.facts) else s for s in seats)
        return replace(self, seats=seats, facts=rest(self.facts))


@dataclass(frozen=True)
class Component:
    """One thing in the game's box."""

    kind: Literal["board", "card", "tile", "piece", "die", "spinner"]
    name: str
    thing: Board | Card | Piece | Dice | Spinner
    copies: int | None = 1
    """None if the rules set no number; 0 for a piece that is a side of another."""
    back: str = ""
    """As a pile's."""
