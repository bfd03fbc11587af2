"""`board`: its cells and directions as kinds of thing, and its routes and regions as names."""

from __future__ import annotations

from rulewright.compiler.check.board.build import build_board
from rulewright.compiler.check.board.maps import build_map
from rulewright.compiler.check.language.clauses import constant
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.mappings import key_domain
from rulewright.compiler.check.sections.setting import distinct
from rulewright.compiler.check.sections.sheets import Sheets
from rulewright.compiler.check.symbols import LIBRARY, Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.model.board import Layout, Topology
from rulewright.compiler.model.components import Board
from rulewright.compiler.source.table import NAMING
from rulewright.compiler.source.tree import Map, as_text
from rulewright.compiler.typed.nodes import Keyed, member, members
from rulewright.core.operations import members_of
from rulewright.diagnostics.errors import error

_ON_A_LATTICE = (
    *("directions", "orthogonal", "diagonal", "axes", "offset", "rotate", "opposite"),
    *("leaps", "between", "line_through"),
)


def read(cx: Context, sections: Map, sheets: Sheets) -> None:
    if "board" not in sections:
        return
    symbols, source = cx.symbols, sections.section("board")
    players = symbols.players.members
    if "places" in source:
        topology, layout, cells = _read_map(symbols, source, sheets)
    else:
        topology, layout = build_board(source, players, lambda text: constant(cx, text, t.INT))
        cells = symbols.add_domain("cell", (site.name for site in topology.sites))
    sites = topology.sites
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


def lend_legend_to_tiles(symbols: Symbols, sheets: Sheets) -> None:
    """A tile that the legend names stays a tile, and stands for its cells by way of a column."""
    board, deck = symbols.board, symbols.cards
    if not (board and deck and sheets.tiles):
        return
    marked = [0] * board.cells.size
    for _, entry in symbols.document.sections.section("board").section("legend"):
        name = as_text(entry)
        tile = name.value if name.value in deck.named else deck.aliases.get(name.value)
        if tile and symbols.places.get(name.value) == name.span:
            del symbols.declared[name.value], symbols.places[name.value]
            symbols.mention_member(name, deck, tile)
            for cell in members_of(board.topology.regions[name.value]):
                marked[cell] = deck.named[tile]
    if any(marked):
        symbols.add_column(board.cells, "legend", t.Column(t.Many(deck, alike=True), tuple(marked)))


def _read_map(symbols: Symbols, source: Map, sheets: Sheets) -> tuple[Topology, Layout, t.Domain]:
    """The other columns of its two tables are added later, as those of any table of cells are."""
    sheets.read(later=("cell", "direction", "kind"))
    places, links = sheets.tables["places"], sheets.tables.get("links")
    rows = [*places.rows, *(links.rows if links else ())]
    names = distinct([row[0] for row in rows], "site", source)
    also = {"place", "link", places.headings[0].key} - {*NAMING}
    topology, layout = build_map(source, places, links)
    cells = symbols.add_domain("cell", names, loose=True, also=tuple(sorted(also)))
    exits, entrances = [0] * cells.size, [0] * cells.size
    for site, row in enumerate(rows[len(places.rows) :], len(places.rows)):
        assert links
        ends = [topology.index[row[links.column(key) or 0].value] for key in ("from", "to")]
        for start, end in (ends,) if layout.one_way >> site & 1 else (ends, ends[::-1]):
            exits[start] |= 1 << site
            entrances[end] |= 1 << site
    symbols.add_column(cells, "exits", t.Column(t.Many(cells), tuple(exits)))
    symbols.add_column(cells, "entrances", t.Column(t.Many(cells), tuple(entrances)))
    return topology, layout, cells


def refuse_compass_on_a_map(symbols: Symbols, sections: Map) -> None:
    """It would lead nowhere, and say nothing of that."""
    if symbols.board and "places" in sections.section("board"):
        compass, needy = symbols.board.topology.compass, {*_ON_A_LATTICE}
        if symbols.used(built_in=True) & needy:  # unless they are told to go along a route
            needy |= {"has_line", "flanked"}
        for span, mentions in symbols.mentions.items():
            for symbol in () if span.file.startswith(LIBRARY) else mentions:
                pointing = symbol.sort == "direction" and symbol.name in compass
                if pointing or (symbol.sort == "built-in" and symbol.name in needy):
                    message = (
                        f"`{symbol.name}` needs rows and columns, and a board of `places` has "
                        "none. Use `adjacent`, or a route."
                    )
                    symbols.report.add(error(span, "board", message))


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
