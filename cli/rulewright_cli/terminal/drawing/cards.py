"""Piles of cards in their places, and dice."""

from __future__ import annotations

from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from rulewright_cli.terminal.drawing import fronts
from rulewright_cli.terminal.drawing.canvas import (
    DIM,
    PLAIN,
    Canvas,
    Ink,
    Run,
    clip,
    flow,
    paragraph,
    shelves,
    stack,
    width_of,
)
from rulewright_cli.terminal.drawing.colours import against
from rulewright_cli.terminal.drawing.faces import Faces, has_shape
from rulewright_cli.terminal.drawing.fronts import BACK, PAPER, Shown

if TYPE_CHECKING:
    from rulewright.scene import Dice, Pile, Scene

MOST_BACKS = 13
_PIPS = Ink("#111111", PAPER, bold=True)


class Detail(IntEnum):
    """How much room a pile may take."""

    COUNTED = 0
    """A long pile of another player's is only counted."""
    LISTED = 1
    SMALL = 2
    WHOLE = 3
    """Its cards show all that is printed on them."""


class Spread:
    """Lays out what a viewer sees of the piles and dice. `marks` gives the cards that may be played
    or have been picked, each by the place of its pile in the scene and its name."""

    def __init__(
        self, scene: Scene, marks: Mapping[tuple[int | None, str], str], faces: Faces
    ) -> None:
        self._scene, self._faces = scene, faces
        self.pile = cache(self._pile)  # a layout tries each in many arrangements
        self._marks = {
            (scene.piles[at], name): m for (at, name), m in marks.items() if at is not None
        }
        self._offering = {pile for pile, _ in self._marks}
        # One title says what the numbers on the cards are: the hand's, if it shows any.
        numbered = [p for p in scene.piles if p.cards and Shown(p.cards[-1]).numbers]
        self._explaining = max(
            numbered, key=lambda pile: (self._is_hand(pile), pile.place == "market"), default=None
        )
        numbers = numbered[0].cards[-1].numbers if numbered else ()
        self._legend = f" [{'/'.join(heading for heading, _ in numbers)}]"

    def face_down(self, player: str) -> list[list[Run]]:
        """What the player has of which nothing shows, to stand on their line of the panel."""
        chunks = [
            [(f"{pile.name} ", DIM), *_backs(pile)]
            for pile in self._scene.piles
            if pile.owner == player and pile.hidden and not pile.cards
        ]
        for dice in self._scene.dice:
            if dice.owner == player and dice.faces and not _shows(dice):
                chunks.append([(f"{dice.name} ", DIM), *_small_dice(dice)])
        return chunks

    def draw(self, width: int, hand: Detail, rest: Detail) -> Canvas:
        """From the far side of the table to the near: the other players' areas, the middle, the
        viewer's area, and last their hand, which is so the last thing to leave the screen."""
        scene, bands = self._scene, [list[Canvas]() for _ in range(4)]
        shown = [pile for pile in scene.piles if _is_drawn(pile, rest)]
        if not any(pile.cards for pile in shown if pile.place == "centre" and not pile.owner):
            backs = min(rest, Detail.LISTED)  # with no open pile beside it, a deck needs no box
        else:
            backs = rest
        for pile in shown:
            middle = pile.place in ("market", "centre") or not pile.owner
            band = 1 if middle else 2 * (pile.owner == scene.viewer) + self._is_hand(pile)
            detail = self._detail(pile, hand, rest) if pile.cards or pile.owner else backs
            bands[band].append(self.pile(pile, width, detail))
        for dice in scene.dice:
            band = 1 if not dice.owner else 3 * (dice.owner == scene.viewer)
            if hand > Detail.LISTED and _shows(dice):
                bands[band].append(self._dice(dice, width))
            elif _shows(dice) or (dice.faces and not dice.owner):
                title = (self._title(dice), DIM)
                bands[band].append(flow([[title], *([die] for die in _small_dice(dice))], width))
        # Lines and boxes have shelves of their own, and so does each band if there is room.
        parts = [
            ((at * (rest == Detail.WHOLE), _is_tall(part)), part)
            for at, band in enumerate(bands[:3])
            for part in sorted(band, key=_is_tall)
        ]
        alike = (group for _, group in groupby(parts, key=lambda pair: pair[0]))
        rows = [shelves((part for _, part in group), width) for group in alike]
        return stack([*rows, shelves(bands[3], width)])

    def _pile(self, pile: Pile, width: int, detail: Detail, opened: bool = False) -> Canvas:
        """If `opened`, a stack shows all its cards that the viewer may see."""
        shown, title = self._shown(pile, opened), self._title(pile)
        total = len(pile.cards) + (pile.hidden or 0)
        mine = pile in self._offering or self._is_hand(pile)
        if any(map(has_shape, pile.cards)) and (mine or total == 1 or detail > Detail.COUNTED):
            turning = len(pile.cards) == 1 or (mine and detail == Detail.WHOLE)
            return self._faces.pile(title, [(s.card, s.copies) for s in shown], width, turning)
        listing = pile.place == "market" and (len(shown) > 1 and detail < Detail.WHOLE)
        if detail <= Detail.LISTED and not (listing and detail == Detail.LISTED):
            return self._line(pile, shown, width, detail)
        counted = pile.hidden is not None and total > sum(each.copies for each in shown)
        unread = detail < Detail.WHOLE and any(each.card.text for each in shown)
        tip = f" – `read {pile.name}` for the text" * (unread and (listing or self._is_hand(pile)))
        title += f" ({total})" * counted
        head = paragraph([(title + tip * (width_of(title + tip) <= width), DIM)], width)
        back = pile.hidden != 0 and not (pile.stacked and shown)
        if detail == Detail.WHOLE and any(fronts.has_print(each.card) for each in shown):
            cards = shelves(
                [fronts.fan([], width, back), fronts.whole(tuple(shown), width)], width, 0
            )
        else:
            cards = fronts.fan(shown, width, back)
            if listing and (cards.height > 3 or detail == Detail.LISTED):
                cards = fronts.columns(shown, width)
        if not cards.height:
            cards.frame(0, 0, 5, 3, DIM, "╭╮╰╯  ")
        return stack([head, cards])

    def _detail(self, pile: Pile, hand: Detail, rest: Detail) -> Detail:
        if self._is_hand(pile):
            return hand
        if pile.place == "aside" and pile not in self._offering:
            return min(rest, Detail.LISTED)
        return rest

    def _is_hand(self, pile: Pile) -> bool:
        return pile.place == "hand" and pile.owner == self._scene.viewer

    def _title(self, thing: Pile | Dice) -> str:
        title = f"{thing.owner}: {thing.name}" if thing.owner else thing.name
        return title + self._legend * (thing is self._explaining)

    def _shown(self, pile: Pile, opened: bool) -> list[Shown]:
        closed = pile.stacked and not opened and pile not in self._offering
        counted = [(card, 1) for card in pile.cards[-1:]] if closed else pile.counted()
        owned = bool(pile.owner) and pile.place != "hand"
        marks = [self._marks.get((pile, card.name), "") for card, _ in counted]
        shown = [
            Shown(card, copies, mark, pile in self._offering and not mark, owned)
            for (card, copies), mark in zip(counted, marks, strict=True)
        ]
        return shown + [Shown(card, 0, idle=True) for card in pile.sold_out]

    def _line(self, pile: Pile, shown: list[Shown], width: int, detail: Detail) -> Canvas:
        title: list[Run] = [(self._title(pile), DIM)]
        beneath = len(pile.cards) - sum(each.copies for each in shown)
        lead = [
            title,
            *[_backs(pile)] * bool(pile.hidden),
            *[[(f"{beneath} under", DIM)]] * bool(beneath),
        ]
        line = fronts.line(lead, shown, width)
        spare = pile.place == "aside" or (detail == Detail.COUNTED and pile.place == "area")
        if spare and pile not in self._offering and line.width > width // 2:
            total = len(pile.cards) + (pile.hidden or 0)
            if line.height > 1 or detail == Detail.COUNTED:
                name = f"{pile.owner or ''} {pile.name}".strip()
                return flow(
                    [title, [(f"{total} cards", PLAIN)], [(f"(`read {name}`)", DIM)]], width
                )
        return line

    def _dice(self, dice: Dice, width: int) -> Canvas:
        faces = []
        for label, colour, face in dice.labelled():
            (text, ink), die = _pips(face, colour), Canvas()
            die.frame(0, 0, len(text) + 4, 3, PLAIN if face else DIM)
            die.write(1, 1, f" {text} ", ink)
            die.centre(2, 3, [(clip(label, width), PLAIN)])
            faces.append(die)
        title = paragraph([(self._title(dice), DIM)], width)
        return stack([title, shelves(faces, width, int(bool(dice.labels)))])


def _is_drawn(pile: Pile, detail: Detail) -> bool:
    """A player's place in the middle, as in a trick, is kept for them while it is empty."""
    if pile.owner and not pile.cards:
        return pile.place == "centre" and pile.hidden == 0 and detail > Detail.LISTED
    return bool(pile.cards or pile.sold_out) or pile.hidden != 0


def _is_tall(part: Canvas) -> bool:
    return part.height > 1


def _backs(pile: Pile) -> list[Run]:
    drawn = 1 if pile.stacked else min(pile.hidden or 0, MOST_BACKS)
    return [("▒" * drawn, BACK), (f" {pile.hidden}", PLAIN)]


def _shows(dice: Dice) -> bool:
    return any(face is not None for face in dice.faces)


def _small_dice(dice: Dice) -> list[Run]:
    each = ((label, *_pips(face, colour)) for label, colour, face in dice.labelled())
    return [(f"[{f'{label} {text}'.strip()}]", ink) for label, text, ink in each]


def _pips(face: str, colour: str) -> Run:
    ink = Ink(against(colour, 1), colour, bold=True) if colour else _PIPS
    return (face, ink) if face else ("-", DIM)
