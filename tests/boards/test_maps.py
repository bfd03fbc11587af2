"""Boards of places and links."""

import random

import pytest

import rulewright
from boards.test_tilings import ENGINES, WAIT, related
from language.rulesets import shown, start, text
from rulewright.rulebook import markdown

PLACES = "place,x,y,shire\nAsh,0,0,north\nNew Bray,40.5,0,north\nCole,0,20,south\n"
LINKS = "From,To,Toll,One Way\nAsh,New Bray,1,\nNew Bray,Ash,3,\nCole,Ash,0,yes\n"
FILES = "board: {places: {file: places.csv}, links: {file: links.csv}}"
ROWS = """
board:
  places:
    rows:
      Ash: {x: 0, y: 0, shire: north}
      Bray: {x: 4, y: 0}
  links:
    rows:
      causeway: {from: Bray, to: Ash, one way: yes, toll: 2}
"""
TRAVEL = """
travelling:
  move: go(link in Ash.exits)
  notation: "{link} for {link.toll}"
"""


def from_files(name="game.yaml", options=None, **more):
    sources = {"game.yaml": text(TRAVEL, FILES), "places.csv": PLACES, "links.csv": LINKS}
    sources |= {f"{key}.yaml": value for key, value in more.items()}
    return rulewright.load(name, options, sources=sources, engine="reference").start()


def moves(state):
    return [str(move) for move in state.moves()]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_flood_follows_one_way_links_forwards(engine):
    dice = random.Random(1)
    links = [(*dice.sample(range(12), 2), dice.random() < 0.7) for _ in range(16)]
    board = "board:\n  places: |\n    place | x | y\n"
    board += "".join(f"    p{n} | {n % 4} | {n // 4}\n" for n in range(12))
    board += "  links: |\n    from | to | one way\n"
    board += "".join(f"    p{a} | p{b} | {'yes' * one_way}\n" for a, b, one_way in links)
    steps = {(a, b) for a, b, _ in links} | {(b, a) for a, b, one_way in links if not one_way}
    found = related(board, "flood(site, places)", engine)
    for place in range(12):
        reached = [place]
        for here in reached:
            reached += {b for a, b in steps if a == here and b not in reached}
        assert found[f"p{place}"] == {f"p{n}" for n in reached}
    assert len({frozenset(found[f"p{place}"]) for place in range(12)}) > 2


def test_the_tables_may_be_spreadsheets():
    assert moves(from_files()) == ["Ash-New Bray for 1", "New Bray-Ash for 3"]


def test_the_tables_may_be_rows():
    assert shown("[causeway.from, Ash.entrances, places & north]", ROWS) == "Ash, Bray, causeway"
    assert shown("causeway.toll + count(Ash.exits)", ROWS) == "2"


def test_variants_and_settings_change_the_rows():
    variant = """format: 1
extends: game
drop: [Ash-New Bray]
board:
  places: {rows: {Dale: {x: 9, y: 9}}}
  links: {rows: {lane: {from: Dale, to: Ash, toll: 7}}}
"""
    assert moves(from_files("more.yaml", more=variant)) == ["New Bray-Ash for 3", "lane for 7"]
    assert moves(from_files(options={"Ash-New Bray.toll": 5}))[0] == "Ash-New Bray for 5"


def test_a_variant_may_put_a_grid_in_place_of_a_map():
    variant = "format: 1\nextends: game\nboard: {grid: 2x1}\nreplace:\n  travelling:\n"
    variant += "    text: Go.\n    move: go(cell in cells)\n"
    assert moves(from_files("more.yaml", more=variant)) == ["go a1", "go b1"]


def test_the_scene_keeps_the_shape_and_parts_parallel_links():
    board = from_files().scene(None).board
    ash, bray, cole, there, back, river = board.sites
    assert board.style == "map"
    assert [(s.label, s.x, s.y) for s in (ash, bray, cole)] == [
        ("Ash", 0, 0),
        ("New Bray", 4.05, 0),
        ("Cole", 0, 2),
    ]
    assert (river.ends, river.one_way, there.one_way) == (((0.5, 2.5), (0.5, 0.5)), True, False)
    assert there.y < 0.5 < back.y


def test_a_map_needs_no_links():
    board = "board:\n  places: |\n    town | x | y\n    Ash | 3 | 3"
    assert start(WAIT, board + "\nstate: {size: {per: town}}").scene(None).board.width == 1


def test_the_rulebook_counts_places_and_links_and_prints_their_tables():
    page = markdown(from_files().game)
    assert "3 places and 3 links" in page
    assert "| Cole-Ash | Cole | Ash | 0 | yes |" in page
