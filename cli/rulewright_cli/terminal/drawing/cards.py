"""Piles of cards, and dice."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from rulewright_cli.terminal.drawing.canvas import (
    DIM,
    PLAIN,
    Canvas,
    Ink,
    Run,
    clip,
    flow,
    stack,
    width_of,
)
from rulewright_cli.terminal.drawing.colours import legible

if TYPE_CHECKING:
    from rulewright.scene import Card, Dice, Pile, Scene

PAPER = "#f6f3ea"
UNPLAYABLE = "#a9a7a1"
BACK = Ink("#7f9bd8", "#27408b")
LONGEST_FACE = 14
MOST_BACKS = 13


class Spread:
    """Lays out what a viewer sees of the piles and dice. `playable` names cards."""

    def __init__(self, scene: Scene, playable: Collection[str]) -> None:
        self._scene, self._playable = scene, playable

    def draw(self, width: int, detail: int) -> Canvas:
        """With `detail` 2, any card that shows is drawn; with 1, only shared and own; 0, none."""
        scene = self._scene
        lines: list[Canvas] = []
        shared: list[Canvas] = []
        own: list[Canvas] = []
        for pile in scene.piles:
            mine = pile.owner is not None and pile.owner == scene.viewer
            if pile.owner and not pile.cards and not pile.hidden:
                continue
            near = pile.owner is None or (mine and (detail == 2 or self._in_play(pile)))
            if detail and (near or (detail == 2 and pile.cards)):
                (own if mine else shared).append(self._pile(pile, width))
            else:
                lines.append(self._line(pile, width))
        for dice in scene.dice:
            if detail and any(face is not None for face in dice.faces):
                (own if dice.owner == scene.viewer else shared).append(self._dice(dice))
            elif dice.faces:
                lines.append(
                    flow([[(self._title(dice), DIM)], *_small_dice(dice)], width, indent=2)
                )
        return stack([stack(lines), _shelves(shared, width), _shelves(own, width)])

    def _in_play(self, pile: Pile) -> bool:
        first = next(other for other in self._scene.piles if other.owner == pile.owner)
        return pile is first or any(card.name in self._playable for card in pile.cards)

    def _title(self, thing: Pile | Dice) -> str:
        name = thing.name.replace("_", " ")
        return f"{thing.owner}: {name}" if thing.owner else name

    def _ink(self, card: Card, pile: Pile) -> Ink:
        idle = any(c.name in self._playable for c in pile.cards) and card.name not in self._playable
        ground = UNPLAYABLE if idle else PAPER
        return Ink(legible(card.colour, ground), ground, bold=not idle)

    def _line(self, pile: Pile, width: int) -> Canvas:
        titles = [self._title(other) for other in self._scene.piles]
        title = self._title(pile)
        padding = " " * (max(map(width_of, titles)) - width_of(title))
        shown = pile.cards[-1:] if pile.stacked else pile.cards
        chunks: list[list[Run]] = [[(title + padding, DIM)]]
        if pile.hidden:
            chunks.append([("▒" * min(pile.hidden, MOST_BACKS), BACK), (f" {pile.hidden}", PLAIN)])
        chunks += [[(card.face, self._ink(card, pile))] for card in shown]
        return flow(chunks, width, indent=2)

    def _pile(self, pile: Pile, width: int) -> Canvas:
        shown = pile.cards[-1:] if pile.stacked else pile.cards
        total = len(pile.cards) + (pile.hidden or 0)
        counted = pile.hidden is not None and total > len(shown)
        canvas = Canvas()
        canvas.write(0, 0, clip(self._title(pile) + (f" ({total})" if counted else ""), width), DIM)
        if not total and pile.hidden is not None:
            canvas.frame(0, 1, 5, 3, DIM)
        faces = [("▒▒▒", BACK, False)] if pile.hidden != 0 and not (pile.stacked and shown) else []
        for card in shown:
            face = clip(card.face, LONGEST_FACE)
            faces.append((face, self._ink(card, pile), card.name in self._playable))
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


def _small_dice(dice: Dice) -> list[list[Run]]:
    ink = Ink("#111111", PAPER, bold=True)
    return [[(f"[{'?' if face is None else face}]", ink)] for face in dice.faces]


def _shelves(parts: Iterable[Canvas], width: int) -> Canvas:
    """Side by side, as many to a row as fit."""
    rows: list[Canvas] = []
    for part in parts:
        if rows and rows[-1].width + 3 + part.width <= width:
            rows[-1].paste(part, rows[-1].width + 3, 0)
        else:
            rows.append(stack([part]))
    return stack(rows)
