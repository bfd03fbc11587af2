"""Laid tiles and what stands on their segments, and the part of a growing board that is in use."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright.compiler.model.components import Variable
from rulewright.core.operations import members_of
from rulewright.core.program import Position
from rulewright.scene.model import Board, Piece, Tile
from rulewright.views.lens import Lens


def _values(lens: Lens, variable: Variable, position: Position, viewer: int) -> list[int]:
    """An entry that is not seen is taken for 0."""
    entries = lens.sight.entries(variable, position, viewer).values()
    return [entry if isinstance(entry, int) else 0 for entry in entries]


def followers(lens: Lens, position: Position, viewer: int) -> Iterator[tuple[int, Piece]]:
    """Each with the segment that it stands on."""
    for look in (look for look in lens.model.looks.loose if look.variable.role == "follower"):
        for index, segments in enumerate(_values(lens, look.variable, position, viewer)):
            piece = look.pieces[index if look.variable.keys else look.owner]
            yield from ((segment, piece) for segment in members_of(segments))


def laid(lens: Lens, position: Position, viewer: int) -> dict[int, Tile]:
    """By cell, each as it lies."""
    if not (tiling := lens.model.tiling):
        return {}
    standing, found = dict[int, tuple[Piece, ...]](), {}
    for segment, piece in followers(lens, position, viewer):
        standing[segment] = (*standing.get(segment, ()), piece)
    cells, turns = (_values(lens, each, position, viewer) for each in (tiling.cell, tiling.turn))
    for print_, (cell, turn) in enumerate(zip(cells, turns, strict=True)):
        if cell >= 0 and (tile := lens.model.looks.cards[print_].tile):
            pairs = zip(tile.segments, tiling.parts[print_], strict=True)
            segments = (
                replace(
                    drawn,
                    name=tiling.segments.members[number],
                    ports=tuple(sorted(tiling.turned(part, turn).ports)),
                    pieces=standing.get(number, ()),
                )
                for number, (drawn, part) in enumerate(pairs, tiling.starts[print_])
            )
            found[cell] = replace(tile, segments=tuple(segments))
    return found


def with_tiles(
    lens: Lens, board: Board, position: Position, before: Position | None, viewer: int
) -> Board:
    if not (lens.model.tiling or lens.model.growth):
        return board
    now = laid(lens, position, viewer)
    then = laid(lens, before, viewer) if before else now
    sites = [
        replace(site, tile=now.get(at), changed=site.changed or now.get(at) != then.get(at))
        for at, site in enumerate(board.sites)
    ]
    if not (growth := lens.model.growth):
        return replace(board, sites=tuple(sites))
    (cells,), across, down = (
        _values(lens, each, position, viewer) for each in (growth.cells, growth.across, growth.down)
    )
    assert lens.model.board
    step = lens.model.board.topology.compass["right"][0]
    left, top = (min(places[at] for at in members_of(cells)) for places in (across, down))
    sites = [
        replace(sites[at], x=(across[at] - left) / step, y=down[at] - top)
        for at in members_of(cells)
    ]
    width, height = max(site.x for site in sites) + 1, max(site.y for site in sites) + 1
    return replace(board, sites=tuple(sites), width=width, height=height)
