"""Fits a scene into a screen: the largest board that leaves room for the panel."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING

from rulewright_cli.terminal.drawing.boards import drawings
from rulewright_cli.terminal.drawing.canvas import Canvas, Palette, stack
from rulewright_cli.terminal.drawing.cards import Spread
from rulewright_cli.terminal.drawing.marks import Marks
from rulewright_cli.terminal.drawing.panel import heading, panel

if TYPE_CHECKING:
    from rulewright.scene import Scene

PANEL = 19  # the narrowest side panel
GUTTER = 2


def draw(
    scene: Scene,
    palette: Palette,
    width: int,
    height: int,
    targets: Mapping[str, str] | None = None,
    playable: Collection[tuple[int | None, str]] = (),
    agents: Mapping[str, str] | None = None,
) -> Canvas:
    """`targets` names sites, and `playable` cards, each after the place of its pile. If nothing
    fits, the result is too tall."""
    marks, spread = Marks(scene, palette, targets or {}), Spread(scene, playable)
    extras = {
        s.name: ((agents or {}).get(s.name, ""), spread.face_down(s.name)) for s in scene.seats
    }

    def words(room: int, airy: bool) -> Canvas:
        parts = heading(scene, room, airy), panel(scene, marks, room, extras, airy)
        return stack(parts, gap=int(airy))

    def inside(drawn: Canvas) -> Iterator[Canvas]:
        x, y, columns, rows = drawn.hollow
        for airy in (True, False) if columns - 2 >= PANEL else ():
            parts = (
                panel(scene, marks, columns - 2, extras, airy),
                spread.draw(columns - 2, airy),
            )
            if (middle := stack(parts, gap=int(airy))).height <= rows:
                framed = Canvas()
                framed.paste(drawn, *drawn.box[:2])
                framed.paint(x, y, columns, rows, None)
                framed.paste(middle, x + 1, y + (rows - middle.height) // 2)
                yield stack([heading(scene, width, False), framed])

    def arrangements() -> Iterator[Canvas]:
        if scene.board is None:
            for detail, airy in (2, True), (2, False), (1, False), (0, False), (-1, False):
                yield stack([words(width, False), spread.draw(width, detail)], gap=int(airy))
            return
        for drawn in drawings(scene.board, marks, width, height):
            left = drawn.width + GUTTER
            for detail, airy in (2, True), (1, False), (0, False):
                if width - left >= PANEL:
                    side = [words(width - left, airy), spread.draw(width - left, detail)]
                    beside = stack([drawn])
                    beside.paste(stack(side, gap=int(airy)), left, 0)
                    yield beside
            yield from inside(drawn)
            for detail in 1, 0, -1:
                yield stack([drawn, words(width, False), spread.draw(width, detail)])

    misfits: list[tuple[int, int, int, Canvas]] = []
    for canvas in arrangements():
        _, _, columns, rows = canvas.box
        if columns <= width and rows <= height:
            return canvas
        misfits.append((max(columns, width), rows, len(misfits), canvas))
    return min(misfits)[-1].strips(width)
