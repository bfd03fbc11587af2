"""The page, in the system's Chromium. Every move here is made with the mouse or the keyboard."""

import random
from pathlib import Path

import pytest

from loading import LARGE, SMALL
from table.clicking import click, click_some_move, play, ply, reach
from thorough import some

pytestmark = pytest.mark.slow

PHONE = {"width": 375, "height": 720}


VARIANTS = ("king-of-the-hill", "losing-othello", "misere-tic-tac-toe")  # drawn as their parents
VARIED = ("isle", "marches", "hive", "skirmish")  # each turn asks for clicks of another kind


@pytest.mark.parametrize("name", [*some([x for x in SMALL if x not in VARIANTS]), *LARGE])
def test_a_bundled_game_is_played_by_clicking_and_fits_a_phone(site, visit, name):
    page, dice = visit(site.against_chance(name).address), random.Random(1)
    assert all(click_some_move(page, dice) for _ in range(5 if name in VARIED else 1))
    page.set_viewport_size(PHONE)
    click_some_move(page, dice)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert "<svg" in site.http.get(f"/api/games/{name}/picture").json()["picture"]


def test_from_the_gallery_to_the_end_of_a_game_and_its_download(site, visit):
    page = visit(site.url)
    page.click("[data-game='othello']")
    page.select_option("[name='seat white']", "human")
    page.click("#start")
    play(page, "d3 c3 b3 d2 e1 d6 d7 e3 f4")
    assert page.locator(".seat.winner strong").all_inner_texts() == ["Black"]
    page.click("#save")
    with page.expect_download() as download:
        page.click("text=Download the game")
    page.goto(site.url)
    page.wait_for_selector("#recent .chip")
    page.set_input_files("#saved-file", download.value.path())
    reach(page, 9)


def test_rules_light_up_when_they_fire_and_when_they_forbid(serve, visit, ruleset):
    page = visit(serve(ruleset).start("~own").address)
    click(page, "c3")
    assert page.locator(".rule.cited").get_attribute("data-rule") == "barred"
    assert "out of bounds" in page.inner_text("#message")
    assert page.locator(".site.target").count() == 8
    play(page, "a1")
    assert page.locator(".rule.fired").get_attribute("data-rule") == "placing"
    assert not page.locator(".rule.cited").count()


def test_a_pieces_targets_are_lit_and_a_choice_of_promotion_is_asked(site, visit):
    seat = site.start("chess")
    seat.play("a2a4 b7b5 a4b5 a7a6 b5a6 c8b7 a6b7")
    page = visit(seat.address)
    click(page, "g8")
    lit = page.eval_on_selector_all(".target", "all => all.map(each => each.dataset.site)")
    assert sorted(lit) == ["f6", "h6"]
    play(page, "f6")
    click(page, "b7", "a8")
    assert page.locator("#actions .move").count() == 4
    page.click("[data-move='b7a8n']")
    reach(page, 9)


def test_the_keyboard_plays_and_steps_through(serve, visit, ruleset):
    seat = serve(ruleset).start("~own")
    page = visit(seat.address)
    reach(page, 0)
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    reach(page, 1)
    page.keyboard.type("/a2\n")
    reach(page, 2)
    for key, number in [("Escape", 2), ("[", 1), ("Home", 0), ("]", 1), ("End", 2)]:
        page.keyboard.press(key)
        reach(page, number)
    assert page.locator("#board .piece").count() == 2


def test_arrow_keys_walk_and_dice_show(site, visit):
    page = visit(site.start("pacman").address)
    page.wait_for_selector("#actions .move")
    assert page.locator(".die").count() == 2
    before = ply(page)
    page.keyboard.press("ArrowLeft")
    reach(page, before + 1)
    assert "left" in page.locator("#told li.move").last.inner_text()


def test_two_browsers_play_each_other_through_a_reload_and_a_restart(serve, visit):
    site = serve()
    black = visit(site.start("othello", {"black": "human", "white": "invited"}).address)
    white = visit(black.locator(".copyable input").first.input_value())
    black.keyboard.press("Escape")
    black.dblclick("[data-site='d3']")
    reach(white, 1)
    white.reload()
    play(white, "c3")
    site.stop()
    black.wait_for_selector("#trouble")
    serve(port=site.port)
    for page in (black, white):
        page.wait_for_selector("#trouble", state="hidden")
    reach(black, 2)
    play(black, "b3")
    reach(white, 3)


def test_a_save_reaches_the_page_and_its_markup_stays_text(serve, visit, ruleset):
    page = visit(serve(ruleset).start("~own").address)
    play(page, "a1")
    good, markup = ruleset.read_text("utf-8"), "<img src=x onerror=alert(1)><b>bold</b>"
    ruleset.write_text(good.replace("cell != c3", f"cell != {markup}"), "utf-8")
    assert markup in page.inner_text("#faults .fault")
    edited = good.replace("Fill", markup).replace("Put a stone", markup)
    ruleset.write_text(edited, "utf-8")
    page.wait_for_selector("#faults .fault", state="detached")
    assert page.inner_text("#title") == markup and markup in page.inner_text("#rules")
    assert ply(page) == 1 and not page.locator("b, img[src='x']").count()
    page.click(".brand")
    assert page.inner_text("[data-game='~own'] strong") == markup


def test_the_gallery_carries_on_a_terminals_game_and_the_page_follows_it(
    serve, visit, ruleset, run
):
    run("play --seat south=human", ruleset, piped="b2")
    page = visit(serve().url)
    page.click("#recent .chip")
    reach(page, 1)
    run("resume", piped="a1")
    reach(page, 2)


def test_a_browsers_own_list_keeps_an_unfinished_game(site, visit):
    page = visit(site.url)
    listed = page.evaluate("""async () => {
        const { remember, recent } = await import("/page/api.js");
        for (let n = 0; n < 20; n++) remember(`${n}`, { title: "A game", over: n > 0 });
        return recent().map((game) => game.token);
    }""")
    assert listed[:2] == ["0", "19"] and len(listed) < 20


def test_the_host_recovers_a_damaged_game_and_an_onlooker_sees_it_come_back(serve, visit, ruleset):
    seat = serve(ruleset).start("~own")
    file, onlooker = Path(seat.play("a1 b1")["file"]), seat.guest(None)
    seat.site.stop()
    file.write_bytes(file.read_bytes().replace(b"south: b1", b"south: z9"))
    site = serve(ruleset)
    host, guest = (visit(site.seat(each.token).address) for each in (seat, onlooker))
    guest.wait_for_selector("text=is damaged")
    assert not guest.locator("#recover").count()
    host.click("#recover")
    for page in (host, guest):
        reach(page, 1)
        page.wait_for_selector("#trouble", state="hidden")
