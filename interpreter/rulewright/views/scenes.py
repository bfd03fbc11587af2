"""Makes the scene that front ends draw."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, takewhile
from math import ceil
from typing import NamedTuple, cast

from rulewright.compiler.model import components
from rulewright.compiler.model.board import Layout
from rulewright.compiler.model.colours import NAMED
from rulewright.core.program import Position
from rulewright.scene.colour import lighter
from rulewright.scene.model import Board, Line, Piece, Scene, Seat, Site, Style
from rulewright.views import contents, coordinates, markings, printed, shapes, sheets, stacks, tiles
from rulewright.views.cropping import cropped
from rulewright.views.lens import Lens
from rulewright.views.wording import Asking

_FEW_HEAPS = 4
_PALE = 0.65
_BOARDS = {"maze": "navy", "holes": "blue", "track": "cream", "dots": "cream", "map": "cream"}
_LEAPS = NAMED["red"], NAMED["green"]


class Moment(NamedTuple):
    """What a scene tells that the position does not."""

    status: str
    to_move: Collection[str]
    winners: Collection[str]
    before: Position | None
    named: Collection[str]
    """The sites that the last move named, if the viewer saw it."""
    opening: Position | None = None
    """The first at which a player was to move."""


def scene(lens: Lens, title: str, position: Position, player: str | None, moment: Moment) -> Scene:
    viewer = lens.sight.everyone if player is None else 1 << lens.players.index(player)
    model, display, asking = lens.model, lens.model.display, lens.asking(position, viewer)
    seats = tuple(
        Seat(
            name,
            model.looks.colours[index],
            _piece_of(lens, index),
            asking.number(model.score, index) if model.score else None,
            name in moment.to_move,
            name in moment.winners,
            asking.facts(display.each_player, index)
            + contents.unseen_stocks(lens, position, viewer, index),
            stacks.reserve(lens, position, viewer, name),
        )
        for index, name in enumerate(lens.players)
    )
    board = None
    if lens.model.board:
        now = contents.pieces(lens, position, viewer)
        then = contents.pieces(lens, moment.before, viewer) if moment.before else now
        board = _board(lens, lens.model.board, asking, now, then, moment.named)
        board = stacks.with_stacks(lens, board, position, viewer)
        board = tiles.with_tiles(lens, board, position, moment.before, viewer)
        board = shapes.with_shapes(lens, board, position, moment.before, viewer)
        board = _marked(lens, board, position, viewer, player, asking)
        if lens.model.board.layout.cropped:
            board = cropped(board, lens.model.board.topology)
    piles, dice = contents.piles(lens, position, viewer), contents.dice(lens, position, viewer)
    facts = asking.facts(display.panel) + contents.known(lens, position, viewer)
    reserve = stacks.reserve(lens, position, viewer, None)
    piles = tuple(contents.with_sold_out(lens, piles, moment.opening or position, viewer))
    found = Scene(title, player, moment.status, seats, board, piles, dice, facts, reserve=reserve)
    tables = tuple(sheets.sheets(lens, position, viewer, asking))
    return replace(found, sheets=tables, scored=display.scored)


def _marked(
    lens: Lens, board: Board, position: Position, viewer: int, player: str | None, asking: Asking
) -> Board:
    if player is not None:
        seat = lens.players.index(player)
        board = replace(board, facing=markings.sides(lens, board.style)[seat])
        if not lens.model.growth and (fog := markings.fog(lens, position, seat)):
            sites = enumerate(board.sites)
            fogged = (
                replace(s, fogged=True) if fog >> at & 1 and not s.pieces else s for at, s in sites
            )
            board = replace(board, sites=tuple(fogged))
    winning = tuple(markings.winning(lens, board, position, viewer, asking))
    return replace(markings.with_walls(board), winning=winning)


def _piece_of(lens: Lens, player: int) -> Piece | None:
    display, placed = lens.model.looks, lens.model.placed
    found = []
    if placed:
        owned = (kind for kind in range(placed.kinds.size) if not placed.neutral >> kind & 1)
        found += [display.pieces[player * placed.kinds.size + kind] for kind in owned]
    for look in display.loose:
        if look.owner == player or lens.model.players in look.variable.keys:
            key = look.variable.name if look.variable.role == "token" else None
            found.append(replace(look.pieces[player], key=key))
    for unit in lens.model.units.looks if lens.model.units else ():
        if unit.owner == lens.players[player]:
            found.append(replace(unit, key=None, caption=""))
    return next(iter(found), None)


def _board(
    lens: Lens,
    source: components.Board,
    asking: Asking,
    now: dict[int, list[Piece]],
    then: dict[int, list[Piece]],
    named: Collection[str],
) -> Board:
    display, layout, sites = lens.model.display, source.layout, []
    lit, dotted = ((f and asking.number(f)) or 0 for f in (display.highlight, display.dotted))
    tints, halos = (
        [(colour, asking.number(where) or 0) for colour, where in reversed(each)]
        for each in (display.tints, display.halos)
    )
    if lens.model.tiling:  # or a tinted space would look like a tile of its colour
        tints = [(lighter(colour, _PALE), region) for colour, region in tints]
    changed, rows = _changed(now, then), printed.rows(lens.model, source.cells)
    every = range(len(source.topology.sites))
    notes = [(display.note and asking.text(display.note, index)) or "" for index in every]
    notes = _meant(notes, layout.ends)
    # A tint covers a link's own colour. Places have theirs only in a game with no tints.
    coloured = layout.ends if tints or not layout.ends else every
    hues = ((printed.hue(lens.model, source.cells, at), at) for at in coloured)
    tints += [(colour, 1 << at) for colour, at in hues if colour]
    for index, site in enumerate(source.topology.sites):
        named_elsewhere = (layout.labels or layout.walls) and not layout.cropped
        label = "" if named_elsewhere or index in layout.ends else site.spot
        note = notes[index]
        # The rules may ask what colour a link is, so it is told in words too.
        colour = printed.colour_word(rows.get(site.name, {})) * (index in layout.ends)
        label = label or colour * (colour not in note)
        label = (asking.text(display.label, index) or "") if display.label else label
        row = {k: cell for k, cell in rows.get(site.name, {}).items() if cell not in (label, note)}
        colour *= colour not in f"{label} {note}"
        said = (label * (label != site.spot), colour, note, printed.words(row))
        sites.append(
            Site(
                site.name, site.kind, *layout.boxes[index], label, note,
                next((colour for colour, region in tints if region >> index & 1), None),
                bool(lit >> index & 1),
                index in changed if changed else site.name in named,
                tuple(now.get(index, ())),
                ends=layout.ends.get(index, ()),
                one_way=bool(layout.one_way >> index & 1),
                played=site.name in named,
                halo=next((colour for colour, region in halos if region >> index & 1), None),
                dotted=bool(dotted >> index & 1),
                title=printed.title(lens.model, index),
                text=" · ".join(filter(None, said)),
                image=printed.image(lens.model, row),
            )
        )  # fmt: skip
    boxes = [(s.x + s.width, s.y + s.height) for s in sites] + [
        (x + 1, y + 1) for x, y in layout.walls
    ]
    width, height = (max(ends) for ends in zip(*boxes, strict=True))
    labels = coordinates.labels(lens.model)
    looks = lens.model.looks
    pits = layout.style == "track" and any(look.variable.role == "heap" for look in looks.loose)
    style = cast(Style, looks.style or ("pits" if pits else layout.style))
    colour = looks.colour or NAMED[_BOARDS.get(style, "wood")]
    lines = _lines(layout, source.cells.members, style, dict(looks.arrows))
    board = Board(style, width, height, colour, tuple(sites), layout.walls, lines, labels)
    in_use = bool(layout.cropped or lens.model.growth)
    board = replace(board, click=looks.click, cropped=in_use, image=looks.image)
    return replace(board, hollow=_hollow(board)) if style == "track" else board


def _meant(notes: list[str], links: Collection[int]) -> list[str]:
    """A note that was written for the places of a map comes out the same on all its links, as
    blank columns read; and the other way about. Those are left out."""

    def is_idle(sites: Collection[int]) -> bool:
        text, *different = {notes[at] for at in sites}
        numbers = re.findall(r"\d+", text)
        return not different and ("0" in numbers if numbers else len(sites) > 1 or not text)

    places = [at for at in range(len(notes)) if at not in links]
    idle: Collection[int] = ()
    if links and is_idle(links):
        idle = links if any(notes[at] for at in places) else ()
    elif links and is_idle(places):
        idle = places
    return ["" if at in idle else note for at, note in enumerate(notes)]


def _hollow(board: Board) -> tuple[int, int, int, int]:
    taken = {
        (int(site.x) + x, int(site.y) + y)
        for site in board.sites
        for x in range(ceil(site.width))
        for y in range(ceil(site.height))
    }
    best, depths = (0, 0, 0, 0), [0] * int(board.width)
    for row in range(int(board.height)):
        depths = [0 if (x, row) in taken else depth + 1 for x, depth in enumerate(depths)]
        for left in range(len(depths)):
            for width, depth in enumerate(takewhile(bool, accumulate(depths[left:], min)), 1):
                if width * depth > best[2] * best[3]:
                    best = left, row + 1 - depth, width, depth
    return best


def _changed(now: dict[int, list[Piece]], then: dict[int, list[Piece]]) -> set[int]:
    """Where heaps have changed all over the board, to mark them would say nothing."""
    sites = {site for site in now.keys() | then.keys() if now.get(site) != then.get(site)}
    heaps = {site for site in sites if (now.get(site) or then[site])[0].count}
    return sites - heaps if len(heaps) > _FEW_HEAPS else sites


def _lines(
    layout: Layout, names: Sequence[str], style: Style, colours: Mapping[str, str | None]
) -> tuple[Line, ...]:
    """A graph's links, the routes of a track, and any route that has been given a colour."""
    lines = [Line(names[one], names[other]) for one, other in layout.lines]
    for place, (route, steps) in enumerate(layout.arrows.items()):
        for here, there in steps if colours.get(route, style == "track") else ():
            # Any route but the first is taken for a short cut or a setback.
            colour = colours.get(route, _LEAPS[there > here] if place else None)
            lines.append(Line(names[here], names[there], route, colour))
    return tuple(dict.fromkeys(lines))
