"""`board`: its cells and directions as kinds of thing, and its routes and regions as names."""

from rulewright.compiler.board.build import build_board
from rulewright.compiler.check import types as t
from rulewright.compiler.check.language.clauses import constant
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.mappings import key_domain
from rulewright.compiler.check.values import Keyed, member, members
from rulewright.compiler.check.world import Board, World
from rulewright.compiler.source.tree import Map, as_text


def read(cx: Context, sections: Map) -> None:
    if "board" not in sections:
        return
    world, source = cx.world, sections.section("board")
    geometry = build_board(source, world.players.members, lambda text: constant(cx, text, t.INT))
    sites = geometry.sites
    cells = t.Domain("cell", [site.name for site in sites])
    for name in ("column", "row"):
        cells.columns[name] = t.Column(t.INT, tuple(getattr(site, name) for site in sites))
    if "per" in source:
        cells.columns["side"] = t.Column(t.One(world.players), tuple(site.side for site in sites))
        cells.columns["spot"] = t.Column(t.WORDS, tuple(world.text(site.spot) for site in sites))
    names = list(geometry.compass)
    reached = [geometry.reach(*step) for step in geometry.compass.values()]
    steps = [tuple(each[0] if each else -1 for each in way) for way in reached]
    reaches = [tuple(sum(1 << site for site in each) for each in way) for way in reached]
    for name, courses in geometry.routes.items():
        names += [name if key is None else f"{name} {key}" for key in courses]
        steps += courses.values()
        reaches += [tuple(1 << step + 1 >> 1 for step in way) for way in courses.values()]
    world.board = Board(geometry, cells, t.Domain("direction", names), steps, reaches)
    world.domains += [cells, world.board.directions]
    legend = {as_text(name).value: as_text(name) for _, name in source.section("legend")}
    for name, region in geometry.regions.items():
        with world.declaring(legend[name]):
            world.declare(legend[name], members(cells, region))


def declare_routes(cx: Context, sections: Map) -> None:
    """A route with several courses is keyed by players or by rows, so it waits for the tables."""
    world = cx.world
    for name, courses in sections.section("board").section("routes"):
        assert world.board
        ways = world.board.directions
        with world.declaring(name):
            if not isinstance(courses, Map):
                world.declare(name, member(ways, ways.named[name.value].bit_length() - 1))
                continue
            domain = key_domain(cx, courses)
            found = (ways.named.get(f"{name.value} {key}", 0) for key in domain.members)
            chosen = tuple(member(ways, bits.bit_length() - 1) for bits in found)
            world.declare(name, Keyed(domain, chosen))


def note_large_cells(world: World, sections: Map) -> None:
    if world.board and any(len(site.squares) > 1 for site in world.board.geometry.sites):
        geometry = world.board.geometry
        stepping = {"directions", "orthogonal", "diagonal", "axes", "offset"}
        stepping |= set() if geometry.paths else {"adjacent", "flood"}
        if world.built_ins_used & stepping or world.used & geometry.compass.keys():
            message = "a cell that covers several squares had the neighbours of only one"
            world.notes.correct(sections.section("board").key("layout").span, message)
