"""Fits a scene into a screen: the largest board that leaves room for the panel."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import TYPE_CHECKING

from rulewright_cli.terminal.drawing.boards import drawings
from rulewright_cli.terminal.drawing.canvas import DIM, Canvas, Palette, flow, shelves, stack
from rulewright_cli.terminal.drawing.cards import Spread
from rulewright_cli.terminal.drawing.faces import Faces
from rulewright_cli.terminal.drawing.marks import Marks
from rulewright_cli.terminal.drawing.panel import facts, heading, panel
from rulewright_cli.terminal.drawing.stock import ledger, reserve
from rulewright_cli.terminal.drawing.tally import tally
from rulewright_cli.terminal.drawing.tiles import Tiles
from rulewright_cli.terminal.drawing.window import Window, in_strips

if TYPE_CHECKING:
    from rulewright.scene import Scene

PANEL = 19  # the narrowest side panel
BROAD_PANEL = 24  # beside a window, where it has room for a tile in four turns
GUTTER = 2
# The detail of the piles, whether to leave gaps, and whether to make a table of the players.
_BESIDE = (2, True, False), (1, False, False), (0, False, False), (0, False, True)


def draw(
    scene: Scene,
    palette: Palette,
    width: int,
    height: int,
    targets: Mapping[str, str] | None = None,
    playable: Collection[tuple[int | None, str]] = (),
    agents: Mapping[str, str] | None = None,
    window: Window | None = None,
) -> Canvas:
    """`targets` names sites, and `playable` cards, each after the place of its pile. If nothing
    fits, the board is seen through `window`, or else the result is too tall."""
    marks = Marks(scene, palette, targets or {})
    tiles = Tiles(scene, marks)
    spread = Spread(scene, playable, Faces(scene, tiles))
    extras = {
        s.name: (
            (agents or {}).get(s.name, ""),
            spread.face_down(s.name) + reserve(s.reserve, marks),
        )
        for s in scene.seats
    }
    boards: list[Canvas] = []

    def words(room: int, airy: bool) -> Canvas:
        parts = heading(scene, room, airy), panel(scene, marks, room, extras, airy)
        return stack(parts, gap=int(airy))

    def aside(drawn: Canvas, room: int, detail: int, airy: bool, tallied: bool = False) -> Canvas:
        """All but the board."""
        remarks = [[("Stacks rise from the left.", DIM)]] * marks.stacking + drawn.remarks
        if tallied:
            standing = [heading(scene, room, False), tally(scene, marks, room), facts(scene, room)]
        else:
            standing = [words(room, airy)]
        parts = [
            *standing,
            stack([ledger(scene, marks, room, detail > 0), flow(remarks, room, gap=2)]),
            shelves(tiles.close_ups(marks.offered), room),
            spread.draw(room, detail),
        ]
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
        beneath = aside(Canvas(), width, 0, False).height + 1
        rooms = [(width - GUTTER - PANEL - 3, height), (width, height - beneath), (width, height)]
        for drawn in drawings(scene.board, marks, tiles, rooms):
            boards.append(drawn)
            if window and drawn.places and (drawn.width > width or drawn.height > height):
                continue
            room = width - drawn.width - GUTTER
            for manner in _BESIDE[: None if drawn.places else -1] if room >= PANEL else ():
                yield _beside(drawn, aside(drawn, room, *manner))
            yield from inside(drawn)
            for detail in 1, 0, -1:
                yield stack([drawn, aside(drawn, width, detail, False)])

    misfits: list[tuple[int, int, int, Canvas]] = []
    for canvas in arrangements():
        _, _, columns, rows = canvas.box
        if columns <= width and rows <= height:
            return canvas
        misfits.append((max(columns, width), rows, len(misfits), canvas))
    if window and scene.board and boards[-1].places:
        room = max(width - GUTTER - BROAD_PANEL, width // 2)
        drawn = max(boards, key=lambda b: min(1, room / b.width) * min(1, height / b.height))
        lately = (site.name for site in scene.board.sites if site.changed)
        seen = window.onto(drawn, room, height, [*lately, *marks.offered])
        sides = [aside(drawn, width - seen.width - GUTTER, *each) for each in _BESIDE]
        side = min(sides, key=lambda side: max(side.height, height))
        return _beside(seen, side).strips(width)
    if boards and boards[-1].places and boards[-1].width > width:
        return stack([in_strips(boards[-1], width), aside(boards[-1], width, 0, False)])
    return min(misfits)[-1].strips(width)


def _beside(drawn: Canvas, words: Canvas) -> Canvas:
    both = stack([drawn])
    both.paste(words, drawn.width + GUTTER, 0)
    return both
