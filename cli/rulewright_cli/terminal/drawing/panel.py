"""The words beside the board: the title, whose turn it is, and how each player stands."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from rulewright_cli.terminal.drawing.canvas import (
    BOLD,
    DIM,
    PLAIN,
    Canvas,
    Ink,
    Run,
    flow,
    paragraph,
    stack,
    width_of,
)
from rulewright_cli.terminal.drawing.colours import legible
from rulewright_cli.terminal.drawing.marks import Marks

if TYPE_CHECKING:
    from rulewright.scene import Scene, Seat

NARROW = 46  # below this, a player's facts start a line of their own


def panel(scene: Scene, marks: Marks, width: int, agents: Mapping[str, str], airy: bool) -> Canvas:
    title, status = (scene.title, BOLD), (scene.status, PLAIN)
    heading = [[title], [status]] if airy else [[title, ("·", DIM), status]]
    seats = [_seat(scene, seat, marks, width, agents.get(seat.name, "")) for seat in scene.seats]
    parts = [stack(paragraph(runs, width) for runs in heading), stack(seats)]
    return stack([*parts, flow(_facts(scene.facts), width, gap=2)], gap=int(airy))


def _seat(scene: Scene, seat: Seat, marks: Marks, width: int, agent: str) -> Canvas:
    runs: list[Run] = [("★ " if seat.winner else "▶ " if seat.to_move else "  ", BOLD)]
    if widest := max(width_of(marks.seat_look(other)) for other in scene.seats):
        look = marks.seat_look(seat)
        margin = " " * marks.colour
        chip = margin + look + " " * (widest - width_of(look)) + margin
        runs += [(chip, Ink(legible(seat.colour, marks.base), marks.base, True)), (" ", PLAIN)]
    names = max(width_of(other.name) for other in scene.seats)
    runs.append((seat.name + " " * (names - width_of(seat.name)), BOLD if seat.to_move else PLAIN))
    scores = {s.name: "" if s.score is None else f"{s.score:,}" for s in scene.seats}
    if digits := max(map(len, scores.values())):
        runs.append((f"  {scores[seat.name]:>{digits}}", BOLD))
    facts = _facts([*seat.facts, *_whereabouts(scene, seat)])
    who = [[(agent, DIM)]] if agent else []
    line = flow([runs, *facts], width * 9, gap=2)
    if width >= NARROW:
        spare = width - line.width - 2 >= width_of(agent)
        return flow([runs, *facts, *(who if spare else [])], width, gap=2, indent=4)
    first = flow([runs, *who], width, gap=2)
    canvas = first if first.height == 1 else flow([runs], width)
    canvas.paste(flow(facts, width - 4, gap=2), 4, 1)
    return canvas


def _whereabouts(scene: Scene, seat: Seat) -> list[tuple[str, str]]:
    """The whole name of the square under a player's only piece: the board may have cut it short."""
    sites = scene.board.sites if scene.board and scene.board.style == "track" else ()
    under = [site for site in sites for piece in site.pieces if piece.owner == seat.name]
    return [("on", under[0].label)] if len(under) == 1 and under[0].label else []


def _facts(facts: Iterable[tuple[str, str]]) -> list[list[Run]]:
    return [[(f"{name} " if name else "", DIM), (value, PLAIN)] for name, value in facts]
