"""Laid tiles and what stands on their segments, and the part of a growing board that is in use."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from rulewright.compiler.model.components import Variable
from rulewright.core.operations import members_of
from rulewright.core.program import Position
from rulewright.diagnostics.report import listing
from rulewright.scene.model import Board, Piece, Tile
from rulewright.views import printed, shapes
from rulewright.views.english import noun, whose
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
        if cell >= 0 and (tile := printed.faces(lens.model)[print_].tile):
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
            found[cell] = replace(tile, segments=tuple(segments), turn=turn)
    return found


@dataclass(frozen=True)
class Laid:
    """The tiles and their pieces, in the words of narration."""

    tiles: dict[str, tuple[str, int]] = field(default_factory=dict)
    """By cell, the tile's name and its turn."""
    pieces: tuple[tuple[str | None, str, str], ...] = ()
    """Each one's owner, name and segment."""

    @classmethod
    def of(cls, lens: Lens, position: Position, viewer: int) -> "Laid":
        if lens.model.shapes and lens.model.board:
            sites, lying = lens.model.board.cells.members, shapes.laid(lens, position, viewer)
            return cls({sites[shapes.first(lens, at)]: (c.name, 0) for at, c in lying.items()})
        if not ((tiling := lens.model.tiling) and lens.model.board and lens.model.cards):
            return cls()
        cells, turns = (_values(lens, x, position, viewer) for x in (tiling.cell, tiling.turn))
        each = zip(cells, lens.model.cards.members, turns, strict=True)
        names, types = lens.model.board.cells.members, tiling.segments.columns["type"].values
        pieces = (
            (p.owner, p.name, f"{tiling.terrains.members[types[at]]} {tiling.segments.members[at]}")
            for at, p in followers(lens, position, viewer)
        )
        return cls({names[at]: (name, turn) for at, name, turn in each if at >= 0}, tuple(pieces))

    def since(self, then: "Laid", named: Collection[str], mover: str | None) -> Iterator[str]:
        for cell, (name, _) in then.tiles.items():
            if cell not in self.tiles:
                yield f"the {name} on {cell} is taken up"
        new = dict[str, list[str]]()
        for cell, (name, turn) in self.tiles.items():
            was, old_turn = then.tiles.get(cell, ("", 0))
            if was == name and turn != old_turn:
                yield f"the {name} on {cell} is turned"
            elif was != name and not (cell in named and name in named):
                new.setdefault(name.replace("_", " "), []).append(cell)
        for name, cells in new.items():
            which = f"{noun(name, 2)} are" if cells[1:] else f"the {name} is"
            yield f"{which} laid on {listing(cells, most=6)}"
        for these, others, verb in ((then, self, "leaves"), (self, then, "goes on")):
            for owner, name, segment in (x for x in these.pieces if x not in others.pieces):
                which = whose(owner) if owner and owner != mover else "a"
                yield f"{which} {name.replace('_', ' ')} {verb} the {segment}"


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
