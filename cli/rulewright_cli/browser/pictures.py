"""A scene as the page lays it out: each part in a picture of its own, to fit any width."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from rulewright.scene import Board, Card, Pile, Scene, Seat
from rulewright.scene.svg import back, face, svg
from rulewright.table import Table

_MOST_BACKS = 13
_MOST_SIDE_BY_SIDE = 5  # more playing cards than this overlap
_MOST_FACES_KEPT = 2000
_IMAGE = re.compile(r' href="(data:[^"]*)"')


class Album:
    """The author's images are sent once each. A picture names one by its digest, which nobody can
    know who has not been shown it."""

    def __init__(self) -> None:
        self.images: dict[str, str] = {}
        self._drawn: dict[tuple[Card | str, bool], str] = {}

    def light(self, markup: str) -> str:
        def named(found: re.Match[str]) -> str:
            digest = hashlib.sha256(found[1].encode()).hexdigest()[:32]
            self.images[digest] = found[1]
            return f' data-image="{digest}"'

        return _IMAGE.sub(named, markup)

    def card(self, card: Card | str, tile: bool = False) -> str:
        """A face; or the back of a card or a tile, given its colour or image."""
        if len(self._drawn) > _MOST_FACES_KEPT:
            self._drawn.clear()
        if (card, tile) not in self._drawn:
            drawn = back(card, tile=tile) if isinstance(card, str) else face(card)
            self._drawn[card, tile] = self.light(drawn)
        return self._drawn[card, tile]


_albums = WeakKeyDictionary[Table, Album]()


def album(table: Table) -> Album:
    return _albums.setdefault(table, Album())


class _Group(NamedTuple):
    """A pile, some dice or a reserve, and the `things` that are drawn for it."""

    name: str
    owner: str | None
    place: str
    things: list[dict[str, Any]]
    pile: int | None = None
    total: int | str | None = None
    spread: str = "row"


@dataclass(frozen=True)
class Artist:
    album: Album
    flipped: bool
    steady: bool
    """The board faces nobody, since it would swing round at every move on a shared screen."""

    def quarters(self, board: Board) -> int:
        return ((0 if self.steady else board.facing) + 2 * self.flipped) % 4

    def board(self, scene: Scene) -> str | None:
        if not (board := scene.board):
            return None
        bare = Scene(scene.title, scene.viewer, "", (), board.turned(self.quarters(board)))
        return self.album.light(svg(replace(bare, spinners=scene.spinners * _holds_wheels(scene))))

    def felt(self, scene: Scene) -> dict[str, Any]:
        """All that changes as a move plays out."""
        groups = list(self._groups(scene))
        return {
            "board": self.board(scene),
            "groups": [_heading(group, scene.viewer) for group in groups],
            "things": [
                {"row": _row(group, scene.viewer), "pile": group.pile, "group": at, **thing}
                for at, group in enumerate(groups)
                for thing in group.things
            ],
            "spun": any(wheel.spun for wheel in scene.spinners),
            "sheets": [asdict(sheet) for sheet in scene.sheets],
            "seats": [_seat(seat) for seat in scene.without_repeats().seats],
            "facts": scene.facts,
        }

    def _groups(self, scene: Scene) -> Iterator[_Group]:
        for at, pile in enumerate(scene.piles):
            awaited = pile.owner and pile.place == "centre" and not scene.board  # as in a trick
            if pile.cards or pile.hidden != 0 or pile.sold_out or awaited:
                yield self._pile(pile)._replace(pile=at)
        for dice in (each for each in scene.dice if each.faces):
            yield _Group(dice.name, dice.owner, "dice", [{"picture": face(dice)}])
        for wheel in () if _holds_wheels(scene) else scene.spinners:
            yield _Group(wheel.name, None, "wheel", [{"picture": face(wheel)}])
        bare = Scene(scene.title, scene.viewer, "", ())
        reserves = {seat.name: replace(bare, seats=(seat,)) for seat in scene.seats if seat.reserve}
        common = [(None, replace(bare, reserve=scene.reserve))] * bool(scene.reserve)
        for owner, part in (*reserves.items(), *common):
            yield _Group("reserve", owner, "reserve", [{"picture": self.album.light(svg(part))}])

    def _pile(self, pile: Pile) -> _Group:
        drawn, hidden = self.album.card, 1 if pile.hidden is None else pile.hidden
        counted = [*pile.counted(), *((card, 0) for card in pile.sold_out)]
        faces = [{"picture": drawn(card), "copies": copies} for card, copies in counted]
        backs = [
            {"picture": drawn(pile.back, pile.tiles), "place": place}
            for place in range(1, min(hidden, 1 if pile.stacked else _MOST_BACKS) + 1)
        ]
        cornered = len(counted) > _MOST_SIDE_BY_SIDE and all(map(_reads_from_a_corner, pile.cards))
        closed = pile.stacked or pile.place == "aside"
        spread = "stack" if closed else "fan" if cornered else "row"
        total = "?" if pile.hidden is None else hidden + len(pile.cards)
        shown = total if closed or hidden else None
        return _Group(pile.name, pile.owner, pile.place, [*backs, *faces], None, shown, spread)


def _seat(seat: Seat) -> dict[str, Any]:
    return asdict(replace(seat, piece=seat.piece and replace(seat.piece, image=""), reserve=()))


def _holds_wheels(scene: Scene) -> bool:
    return bool(scene.board and min(scene.board.hollow[2:]) > 1)


def _reads_from_a_corner(card: Card) -> bool:
    more = card.note or card.cost or card.parts or card.tile or card.cells
    return len(card.face) <= 3 and not more


def _heading(group: _Group, viewer: str | None) -> dict[str, Any]:
    fields = {key: value for key, value in group._asdict().items() if key != "things"}
    return {**fields, "row": _row(group, viewer)}


def _row(group: _Group, viewer: str | None) -> str:
    if not group.owner or group.place in ("centre", "market"):
        return "shared"
    return "mine" if group.owner == viewer else "theirs"
