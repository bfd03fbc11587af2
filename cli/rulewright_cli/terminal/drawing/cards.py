"""Piles of cards, and dice."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright_cli.terminal.drawing.canvas import (
    BOLD,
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
from rulewright_cli.terminal.drawing.colours import legible
from rulewright_cli.terminal.drawing.faces import Faces

if TYPE_CHECKING:
    from rulewright.scene import Card, Dice, Pile, Scene

PAPER = "#f6f3ea"
UNPLAYABLE = "#a9a7a1"
BACK = Ink("#7f9bd8", "#27408b")
LONGEST_FACE = 14
MOST_BACKS = 13


class Spread:
    """Lays out what a viewer sees of the piles and dice. `playable` gives cards by name, each
    after the place of its pile in the scene."""

    def __init__(
        self, scene: Scene, playable: Collection[tuple[int | None, str]], faces: Faces
    ) -> None:
        self._scene, self._faces = scene, faces
        self._playable = {(scene.piles[at], name) for at, name in playable if at is not None}
        self._offering = {pile for pile, _ in self._playable}
        # One title says what the numbers on the cards are: the hand's, if it shows any.
        numbered = [pile for pile in scene.piles if pile.cards and pile.cards[0].numbers]
        self._explaining = max(numbered, key=self._is_hand, default=None)
        numbers = numbered[0].cards[0].numbers if numbered else ()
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

    def draw(self, width: int, detail: int) -> Canvas:
        """With `detail` 2, any card that shows is drawn; with 1, all but others' hands; 0, none.
        At -1, a long list that offers no move is only counted. The viewer's hand comes last, so
        that it is the last thing to leave the screen."""
        scene = self._scene
        lines: list[Canvas] = []
        shared: list[Canvas] = []
        own: list[Canvas] = []
        for pile in sorted(scene.piles, key=self._is_hand):
            if not pile.cards and (pile.owner or pile.hidden == 0):
                continue
            mine = pile in self._offering or self._is_hand(pile)
            alone = len(pile.cards) == 1
            if any(card.tile or card.cells for card in pile.cards) and (
                mine or alone or detail >= 0
            ):
                shown, title = _shown(pile), self._title(pile)
                pictured = self._faces.pile(
                    title, shown, width, turning=alone or (mine and detail == 2)
                )
                (own if mine else shared).append(pictured)
            elif _is_wordy(pile):
                lines.append(
                    self._list(pile, width) if detail > 0 else self._line(pile, width, False)
                )
            elif detail > 0 and (mine or detail == 2 or not pile.held):
                (own if mine else shared).append(self._pile(pile, width))
            else:
                lines.append(self._line(pile, width, brief=detail < 0 and not mine))
        for dice in scene.dice:
            if detail > 0 and _shows(dice):
                (own if dice.owner == scene.viewer else shared).append(self._dice(dice))
            elif _shows(dice) or (dice.faces and not dice.owner):
                lines.append(flow([[(f"{self._title(dice)} ", DIM), *_small_dice(dice)]], width))
        in_hand = {
            card.name: card for pile in scene.piles if self._is_hand(pile) for card in pile.cards
        }
        notes = (
            paragraph([(f"{card.name}:", PLAIN), (card.note, DIM)], width, indent=2)
            for card in in_hand.values()
            if detail == 2 and " " in card.note
        )
        listed = shelves(lines, width) if detail < 0 else stack(lines)
        return stack([listed, shelves(shared, width), shelves(own, width), *notes])

    def _is_hand(self, pile: Pile) -> bool:
        return pile.held and pile.owner == self._scene.viewer

    def _title(self, thing: Pile | Dice) -> str:
        title = f"{thing.owner}: {thing.name}" if thing.owner else thing.name
        return title + self._legend * (thing is self._explaining)

    def _ink(self, card: Card, pile: Pile) -> Ink:
        idle = pile in self._offering and (pile, card.name) not in self._playable
        ground = UNPLAYABLE if idle else PAPER
        return Ink(legible(card.colour, ground), ground, bold=not idle)

    def _line(self, pile: Pile, width: int, brief: bool) -> Canvas:
        chunks = [[(self._title(pile), DIM)], *([_backs(pile)] if pile.hidden else [])]
        faces = [
            (_face(card) + _extras(card, n), self._ink(card, pile)) for card, n in _shown(pile)
        ]
        comma = "," * any(" " in face for face, _ in faces)
        chunks += [[face, (comma * (face is not faces[-1]), PLAIN)] for face in faces]
        line = flow(chunks, width, indent=2)
        if brief and line.height > 1 and not pile.held and pile.owner:
            return flow(
                [chunks[0], [(f"{len(pile.cards) + (pile.hidden or 0)} cards", PLAIN)]], width
            )
        return line

    def _list(self, pile: Pile, width: int) -> Canvas:
        """A line for each card."""
        title = [[(self._title(pile), DIM)], *([_backs(pile)] if pile.hidden else [])]
        lines = [flow(title, width)]
        for card, copies in _shown(pile):
            face = _face(card) + _extras(replace(card, state=""), copies)
            lead = "▲ " if (pile, card.name) in self._playable else "  "
            words = ([(word, DIM)] for word in card.state.split())
            lines.append(
                flow([[(lead, BOLD), (face, self._ink(card, pile))], *words], width, indent=4)
            )
        return stack(lines)

    def _pile(self, pile: Pile, width: int) -> Canvas:
        shown = _shown(pile)
        total = len(pile.cards) + (pile.hidden or 0)
        counted = pile.hidden is not None and total > len(shown)
        canvas = Canvas()
        canvas.write(0, 0, clip(self._title(pile) + (f" ({total})" if counted else ""), width), DIM)
        faces = [("▒▒▒", BACK, False)] if pile.hidden != 0 and not (pile.stacked and shown) else []
        for card, copies in shown:
            face = clip(_face(card), LONGEST_FACE) + _extras(card, copies)
            faces.append((face, self._ink(card, pile), (pile, card.name) in self._playable))
        x, y = 0, 1
        for face, ink, playable in faces:
            size = max(3, width_of(face)) + 2
            if x and x + size > width:
                x, y = 0, y + 3
            canvas.paint(x + 1, y + 1, size - 2, 1, ink.ground)
            canvas.frame(x, y, size, 3, PLAIN)
            canvas.centre(x + (size - 1) // 2, y + 1, [(face, ink)])
            if playable:
                canvas.write(x + (size - 1) // 2, y + 2, "▲", Ink(bold=True))
            x += size - 1
        return canvas

    def _dice(self, dice: Dice) -> Canvas:
        canvas, x = Canvas(), 0
        canvas.write(0, 0, self._title(dice), DIM)
        for face in dice.faces:
            text = f" {'?' if face is None else face} "
            canvas.frame(x, 1, len(text) + 2, 3, PLAIN)
            x = canvas.write(x + 1, 2, text, Ink("#111111", PAPER, bold=True)) + 1
        return canvas


def _shown(pile: Pile) -> list[tuple[Card, int]]:
    return [(card, 1) for card in pile.cards[-1:]] if pile.stacked else pile.counted()


def _is_wordy(pile: Pile) -> bool:
    return any(width_of(card.state) > LONGEST_FACE for card, _ in _shown(pile))


def _extras(card: Card, copies: int) -> str:
    numbers = (
        "/".join(value or "-" for _, value in card.numbers).removesuffix("/-").removesuffix("/-")
    )
    printed = f"[{numbers}]" * any(value for _, value in card.numbers)
    return printed + f" ({card.state})" * bool(card.state) + f" ×{copies}" * (copies > 1)


def _face(card: Card) -> str:
    """A face with no suit's sign on it is only part of the name."""
    return card.name if card.face in card.name else card.face


def _backs(pile: Pile) -> list[Run]:
    drawn = 1 if pile.stacked else min(pile.hidden or 0, MOST_BACKS)
    return [("▒" * drawn, BACK), (f" {pile.hidden}", PLAIN)]


def _shows(dice: Dice) -> bool:
    return any(face is not None for face in dice.faces)


def _small_dice(dice: Dice) -> list[Run]:
    ink = Ink("#111111", PAPER, bold=True)
    return [(f"[{'?' if face is None else face}]", ink) for face in dice.faces]
