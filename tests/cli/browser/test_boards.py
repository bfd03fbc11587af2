"""Tiles, shapes, walls, reserves and maps, played by clicking."""

import pytest

import rulewright
from rulewright.table import Table
from rulewright_cli.browser import clicks
from table.clicking import click, ply, reach

slow = pytest.mark.slow
DROPPING = """
format: 1
players: [a, b]
board: {grid: 2x2}
pieces:
  disc: {a: ●, b: ○}
display: DISPLAY
rules:
  constitutive:
    dropping: {text: Drop., move: drop(cell in REGION), do: "put(mover.disc, cell)"}
    ending: {text: Stop., end: any(disc)}
"""
BUYING = """
format: 1
players: [a, b]
cards: |
  card  | copies
  croft | 4
piles:
  supply: {}
  hand: {per: player, seen_by: owner}
rules:
  constitutive:
    opening: {text: Start with one., setup: "put(croft, hand[a])"}
    buying: {text: Buy., move: buy(card in supply), do: "put(card, hand[mover])"}
    ending: {text: End., end: not any(supply)}
"""


@pytest.mark.parametrize(
    ("display", "region", "meant"),
    [
        ("{click: columns}", "row(1)", {"a2": "a1", "b2": "b1"}),
        ("{click: rows}", "column(1)", {"b1": "a1", "b2": "a2"}),
        ("{click: columns}", "cells - a2", {"a2": "a1"}),
        ("{style: holes}", "row(2)", {"a1": "a2", "b1": "b2"}),
        ("{style: holes, click: cells}", "row(2)", {}),
        ("{}", "row(2)", {}),
    ],
)
def test_a_ruleset_says_whether_a_click_means_its_column(display, region, meant):
    sources = {"a.yaml": DROPPING.replace("DISPLAY", display).replace("REGION", region)}
    table = Table(rulewright.load("a.yaml", sources=sources, engine="plain"))
    aliases = clicks.aliases(table, "a", table.scene("a"))
    assert {at[5:]: to[5:] for at, to in aliases.items() if at != to} == meant


def test_only_the_copy_in_the_supply_is_clicked_to_buy_one(own):
    frame = own(BUYING).look(seat="a")
    piles = {t["row"]: t["pile"] for t in frame["things"] if "croft" in t["picture"]}
    assert piles.keys() == {"shared", "mine"}
    assert [move["clicks"] for move in frame["moves"]] == [[f"card@{piles['shared']}:croft"]]


def test_a_preview_is_only_of_a_legal_move_of_ones_own_seat(own):
    host = own(DROPPING.replace("DISPLAY", "{}").replace("REGION", "row(1)"))
    assert 'data-at="b1"' in host.post("foresee", seat="a", move="drop b1").json()["picture"]
    assert host.post("foresee", seat="a", move="drop b2").status_code == 422
    assert host.post("foresee", seat="b", move="drop b1").status_code == 422
    assert host.guest("b").post("foresee", seat="a", move="drop b1").status_code == 403
    assert host.look()["ply"] == 0


def previewed(page, other_than=""):
    page.wait_for_selector(f"#board[data-preview]:not([data-preview='{other_than}'])")
    return page.get_attribute("#board", "data-preview")


def art(page):
    return page.locator("#board .art").inner_html()


def covered(page):
    return {each.get_attribute("data-at") for each in page.locator("#board .piece").all()}


@slow
def test_a_tile_is_seen_turned_and_placed_and_a_follower_put_on_a_segment(site, visit):
    seat = site.against_chance("shire")
    cells = [move["clicks"][0][5:] for move in seat.until(lambda f: f["moves"])["moves"]]
    page, cell = visit(seat.address), max(cells, key=cells.count)
    before, bare = ply(page), art(page)
    page.hover(f"[data-site='{cell}']")
    first, one_way = previewed(page), art(page)
    assert page.locator("#board .tile").count() == 2
    click(page, cell)
    page.click("#turn")
    second = previewed(page, first)
    assert art(page) != one_way and ply(page) == before
    page.click("text=Cancel")
    assert art(page) == bare
    click(page, cell)
    with page.expect_request("**/move") as sent:
        page.click("#place")
    assert sent.value.post_data_json["move"] == second
    reach(page, before + 1)
    segment = page.locator(".segment.target").first
    name = segment.get_attribute("data-segment")
    segment.click()
    page.locator("#told li", has_text=f"chooses {name}").wait_for()


@slow
def test_a_wall_is_held_by_its_middle_and_a_pawn_steps_in_one_click(site, visit):
    page = visit(site.start("quoridor").address)
    click(page, "vd4")
    first = previewed(page)
    page.keyboard.press("r")
    assert {first, previewed(page, first)} == {"c3h", "c3v"}
    seen = covered(page)
    page.keyboard.press("Enter")
    reach(page, 1)
    assert covered(page) == seen > {"e1", "e9", "vd4"}
    click(page, "e8")
    reach(page, 2)


@slow
def test_a_shape_is_picked_up_turned_and_laid_where_it_was_seen(site, visit):
    page = visit(site.start("pentominoes").address)
    page.click("[data-card=L]")
    click(page, "d5")
    first, one_way = previewed(page), covered(page)
    click(page, "d5")
    previewed(page, first)
    seen = covered(page)
    page.click("#place")
    reach(page, 1)
    assert covered(page) == seen != one_way and len(seen) == 5


@slow
def test_a_piece_is_taken_from_a_reserve_and_a_button_shows_its_move(site, visit):
    page = visit(site.start("tak").address)
    for number, cell in enumerate(["a1", "e5"], 1):
        click(page, cell)
        reach(page, number)
    page.click("[data-spare='white:capstone']")
    click(page, "c3")
    reach(page, 3)
    assert "Cc3" in page.inner_text("#told")
    click(page, "a1")
    page.hover("[data-move='1a1+1']")
    previewed(page)
    assert covered(page) == {"a2", "c3", "e5"}
