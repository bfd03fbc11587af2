"""Games in which the links of a map, or the roads between vertices, are owned and measured."""

from random import Random

import pytest

from language.plain_boards import FAR, places
from language.rulesets import fault, load, shown, start
from rulewright.scene.svg import svg

MAP = """
board:
  places: |
    place | x | y | toll
    Ash   | 0 | 0 | 1
    Bray  | 4 | 0 | 5
    Cole  | 8 | 0 | 2
  links: |
    from | to   | colour | length | one way
    Ash  | Bray | red    | 2      |
    Ash  | Bray | blue   | 4      |
    Bray | Cole | blue   | 3      |
    Cole | Ash  | grey   | 1      | yes
pieces:
  barge: {a: A, b: B}
  town: {a: T, b: U}
"""
GRID = "board: {grid: 2x2, edges: %s, vertices: true}\npieces: {barge: {a: A, b: B}}\n"


def warnings(test, sites="links", head=MAP):
    rules = f"claiming:\n  move: claim(site in {sites} & empty)\n  do: put(mover.barge, site)\n"
    return [w.message for w in load(f"{rules}ending:\n  end: {test}", head).warnings]


@pytest.mark.parametrize(
    ("test", "instead"),
    [
        ("connects(mine, Ash, Cole)", "`distance(Ash, Cole, walls=links - mine) < unreachable`"),
        ("Cole in flood(Ash, mover.barge)", "`reach(Ash, walls=links - mover.barge)`"),
        ("Cole in reach(Ash, through=mine)", "`walls=links - mine` in place of `through`"),
        ("distance(Ash, Cole, through=mine | empty) > 1", "`(mine | empty) & places`"),
        ("any(cut_off(mine, Ash))", "`mine - reach(Ash, walls=links - mine).edges`"),
        ("connects(links & blue, Ash, Cole)", "walls=links - (links & blue))"),
        ("any(connects(mine, link.from, link.to) for link in theirs)", "distance(link.from, "),
    ],
)
def test_a_search_from_a_place_is_not_given_links_in_silence(test, instead):
    (message,) = warnings(test)
    assert instead in message


def test_the_links_are_traced_through_variables_and_definitions():
    head = MAP + "state: {built: region}\ndefine:\n  joins(ways, to): connects(ways, Ash, to)"
    rules = "building:\n  move: build\n  do: built += choose(links - built)\n"
    (warning,) = load(rules + "ending:\n  end: joins(built, Cole)", head).warnings
    assert "`distance(Ash, to, walls=links - ways) < unreachable`" in warning.message


@pytest.mark.parametrize(
    ("test", "sites"),
    [
        ("connects(mine, Ash, Cole) or Cole in reach(Ash, through=empty)", "places"),
        ("connects(mine & places, Ash, Cole) or Cole in flood(Ash, mover.town)", "links"),
        ("connects(mine, Ash.edges, Cole.edges)", "links"),
        ("distance(Ash, Cole, through=empty, walls=links - mine) > 1", "links"),
    ],
)
def test_a_search_that_means_what_it_says_is_left_alone(test, sites):
    assert warnings(test, sites) == []


def test_roads_between_vertices_are_as_links():
    (message,) = warnings("connects(mine, va1, vc3)", "edges", GRID % "joined")
    assert "`distance(va1, vc3, walls=edges - mine) < unreachable`" in message
    setup = 'put(a.barge, ["a1-b1", "b1-b2"])'
    assert shown("reach(va1, walls=edges - mine)", GRID % "true", setup) == "va1, vb1, vb2"


def test_a_flood_along_edges_that_have_no_neighbours_is_warned_of():
    test = "connects(mine, va1.edges, vc3.edges)"
    assert "`edges: joined`" in warnings(test, "edges", GRID % "true")[0]
    assert warnings(test, "edges", GRID % "joined") == []


def test_a_flood_of_vertices_that_release_1_could_load_stays_clean():
    assert warnings("connects(mine, va1, vc3)", "(edges | vertices)", GRID % "true") == []
    routed = GRID % "true, routes: {rim: [va1, a1-b1, b1-c1]}"
    assert warnings("any(flood(va1, mine, along=rim))", "edges", routed) == []


@pytest.mark.parametrize(
    ("formula", "answer"),
    [
        ("distance(Ash, Cole, cost=length)", "5"),
        ("distance(Cole, Ash, cost=length)", "1"),
        ("distance(Ash, Cole, cost=length, walls=mine)", "7"),
        ("distance(Ash, Cole, cost=toll)", "7"),
        ('distance(mine, "Bray-Cole", cost=length)', "3"),
        ("reach(Ash, 4, cost=length)", "Ash, Bray"),
        ("longest_trail(links, cost=length)", "10"),
    ],
)
def test_a_column_is_a_cost(formula, answer):
    assert shown(formula, MAP, 'put(a.barge, "Ash-Bray")') == answer


def test_a_column_is_a_cost_within_a_definition():
    head = MAP + "define:\n  longest(ways): longest_trail(ways, cost=length)"
    assert shown("longest(links & blue)", head) == "7"


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("distance(Ash, Cole, cost=fare)", "the place that a step enters, and not its link"),
        ("longest_trail(links, cost=climb)", "a definition of one edge"),
        ("longest_trail(links, cost=colour)", "must hold numbers"),
    ],
)
def test_a_cost_that_would_be_misread_is_refused(formula, words):
    head = MAP + "define:\n  fare(link): link.length\n  climb(from, to): to.toll"
    assert words in fault(shown, formula, head).message


@pytest.mark.parametrize("engine", ["reference", pytest.param("native", marks=pytest.mark.slow)])
def test_the_longest_trail_by_cost_agrees_with_trying_every_way(engine):
    luck = Random(1)
    board = places(luck)
    links = sorted({link for link, *_ in board.trails})
    costs = {link: luck.choice([0, 1, 2, 5, 9]) for link in links} | {"k0": FAR}
    cases = [(set(luck.sample(links, 9)), set(luck.sample(board.cells, 1))) for _ in range(8)]
    head = f"{board.head}\nstate: {{road: region, stop: region}}\ndefine:\n"
    head += f"  costs: {costs}\n  price(link): costs[link]\nscore: longest_trail(road, stop, price)"
    lines = ["choosing:", f"  move: use(n in 1..{len(cases)})", "  do: |"]
    for n, (road, stop) in enumerate(cases, 1):
        lines += [f"    if n == {n}:", f"      road = {' | '.join(sorted(road))}"]
        lines += [f"      stop = {min(stop)}"]
    first = start("\n".join(lines), head, engine=engine)
    for n, (road, stop) in enumerate(cases, 1):
        found = first.play(f"use {n}").scene("a").seats[0].score
        assert found == board.longest_trail(road - {"k0"}, stop, costs.get)


def sites(display, head=MAP):
    board = start("only:\n  move: wait", f"{head}display: {{{display}}}").scene("a").board
    return {site.name: site for site in board.sites}


def test_a_link_shows_its_colour_whatever_else_is_displayed():
    red, blue = (sites("tints: {green: Ash}")[name] for name in ("Ash-Bray", "Bray-Cole"))
    assert (red.label, blue.label) == ("red", "blue")
    assert len({red.colour, blue.colour} - {None}) == 2
    assert sites("tints: {blue: links}")["Ash-Bray"].colour == blue.colour
    assert "red" in sites("label: cell.length")["Ash-Bray"].text


def test_a_claimed_link_bears_its_owner_in_place_of_its_colour():
    rules = 'only:\n  move: wait\n  setup: put(b.barge, "Ash-Bray")'
    picture = svg(start(rules, MAP + "display: {note: cell.length}").scene("a"))
    assert ">b 2<" in picture and ">blue 4<" in picture and ">red 2<" not in picture


@pytest.mark.parametrize(
    ("note", "on_place", "on_link"),
    [
        ("cell.length", "", "2"),
        ("cell.toll", "1", ""),
        ('"toll {cell.toll}"', "toll 1", ""),
        ("3 if cell in links else 0", "", "3"),
        ("3 if cell in links else cell.toll", "1", "3"),
        ("0 if cell in links else none", "", "0"),
    ],
)
def test_a_note_is_shown_on_the_sites_that_it_is_about(note, on_place, on_link):
    found = sites(f"note: {note}")
    assert (found["Ash"].note, found["Ash-Bray"].note) == (on_place, on_link)
