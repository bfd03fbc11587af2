"""`board`: its cells and directions as kinds of thing, and its routes and regions as names."""

from __future__ import annotations

from rulewright.compiler.check.board.build import build_board
from rulewright.compiler.check.language.clauses import constant
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.mappings import key_domain
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Board
from rulewright.compiler.source.tree import Map, as_text
from rulewright.compiler.typed.nodes import Keyed, member, members


def read(cx: Context, sections: Map) -> None:
    if "board" not in sections:
        return
    symbols, source = cx.symbols, sections.section("board")
    players = symbols.players.members
    topology, layout = build_board(source, players, lambda text: constant(cx, text, t.INT))
    sites = topology.sites
    cells = symbols.add_domain("cell", (site.name for site in sites))
    for name in ("column", "row"):
        symbols.add_column(cells, name, t.Column(t.INT, tuple(getattr(s, name) for s in sites)))
    if "per" in source:
        sides, spots = tuple(s.side for s in sites), tuple(symbols.text(s.spot) for s in sites)
        symbols.add_column(cells, "side", t.Column(t.One(symbols.players), sides))
        symbols.add_column(cells, "spot", t.Column(t.WORDS, spots))
    directions = symbols.add_domain("direction", (way.name for way in topology.directions))
    symbols.board = Board(topology, layout, cells, directions)
    legend = {as_text(name).value: as_text(name) for _, name in source.section("legend")}
    for name, region in topology.regions.items():
        with symbols.declaring(legend[name]):
            symbols.declare(legend[name], members(legend[name].span, cells, region))


def declare_routes(cx: Context, sections: Map) -> None:
    """A route with several courses is keyed by players or by rows, so it waits for the tables."""
    symbols = cx.symbols
    for name, courses in sections.section("board").section("routes"):
        assert symbols.board
        ways = symbols.board.directions
        with symbols.declaring(name):
            if not isinstance(courses, Map):
                symbols.declare(
                    name, member(name.span, ways, ways.named[name.value].bit_length() - 1)
                )
                continue
            domain = key_domain(cx, courses)
            found = (ways.named.get(f"{name.value} {key}", 0) for key in domain.members)
            chosen = tuple(member(name.span, ways, bits.bit_length() - 1) for bits in found)
            symbols.declare(name, Keyed(name.span, domain, chosen))


def note_large_cells(symbols: Symbols, sections: Map) -> None:
    if symbols.board and any(len(each) > 1 for each in symbols.board.topology.lattice.points):
        topology = symbols.board.topology
        stepping = {"directions", "orthogonal", "diagonal", "axes", "offset"}
        stepping |= set() if topology.links else {"adjacent", "flood"}
        if symbols.used(built_in=True) & stepping or symbols.used() & topology.compass.keys():
            message = "a cell that covers several squares had the neighbours of only one"
            symbols.notes.correct(sections.section("board").key("layout").span, message)
