"""What a player sees and does: moves that play out, components, dragging and a shared screen."""

import json

import pytest

from table import pausing, rulesets
from table.clicking import play, ply, reach

slow = pytest.mark.slow
MOVING = {"reduced_motion": "no-preference"}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True}
DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>'
TRICK = """
format: 1
players: [a, b]
cards: |
  card | copies | picture
  sun  | 2      | dot.svg
  moon | 2      | dot.svg
piles:
  deck: {}
  hand: {per: player}
  trick: {}
  taken: {per: player}
rules:
  constitutive:
    dealing:
      text: Each has a sun and a moon.
      setup: |
        for player in players:
          for card in [sun, moon]: put(card, hand[player], from=deck)
    playing:
      text: Play a card.
      move: play(card in hand[mover])
      do: put(card, trick, from=hand[mover])
    taking: {text: Take two., after: play, when: count(trick) == 2, do: "put(trick, taken[mover])"}
    ending: {text: Stop., end: count(taken[b]) == 4}
"""
WALKING = """
format: 1
players: [a, b]
board: {grid: 4x4}
pieces:
  walker: {token: true, look: ●}
rules:
  constitutive:
    starting: {text: Start., setup: walker = a1}
    walking:
      text: Take three steps.
      move: step(way in orthogonal)
      notation: "{way}"
      require: next(walker, way) != none
      do: |
        walker = next(walker, way)
        if times(step) % 3 != 0: again()
    ending: {text: Stop., end: times(step) == 9}
"""
SWAPPING = """
format: 1
players: [a, b]
tables:
  goods: [timber, clay, wool, grain, ore]
state:
  stock: {per: player, type: bundle of good, start: 3 * goods}
rules:
  constitutive:
    swapping:
      text: Swap one good for another.
      move: swap(given in goods, taken in goods - given)
      notation: swap {given} for {taken}
    paying:
      text: Pay three goods.
      move: pay
      do: stock[mover] -= choose(stock[mover], "Pay three", count=3)
    ending: {text: Stop., end: times(pay) == 3}
"""


def watch(page, expression):
    """Keeps each value that an expression takes as the page changes."""
    page.wait_for_selector("#table[data-ply]")
    page.evaluate(f"""() => {{
        const note = () => {{
            const now = JSON.stringify({expression});
            if (now !== seen.at(-1)) seen.push(now);
        }};
        window.seen = [];
        note();
        new MutationObserver(note).observe(document.body, {{subtree: true, childList: true}});
    }}""")
    return lambda: [json.loads(each) for each in page.evaluate("seen")]


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*middle(page, start))
    page.mouse.down()
    page.mouse.move(*middle(page, end), steps=3)
    page.mouse.up()


def tables(batch):
    felts = (step["felt"] for step in batch["steps"] if step["felt"])
    return [json.loads("<g".join(batch["parts"][at] for at in felt)) for felt in felts]


def test_steps_can_be_taken_up_anywhere_and_end_at_the_frame(site):
    seat = site.start("kalah")
    frame = seat.play(seat.look()["moves"][0]["text"])
    whole = seat.get("/steps", ply=1).json()
    assert tables(whole)[-1]["board"] == frame["board"] and whole["steps"][-1]["last"]
    rest = seat.get("/steps", ply=1, done=whole["steps"][1]["done"]).json()
    assert tables(rest) == tables(whole)[1:]
    assert seat.get("/steps", ply="one").status_code == 400


def test_steps_show_only_what_their_seat_sees(own):
    host = own(pausing.ruleset("coins[mover] += 1", secret=True))
    host.send("trade", host.look(seat="ann"))
    guest = host.guest("bo")
    assert guest.get("/steps", seat="ann", ply=1).status_code == 403
    for query, open_hands in [({"seat": "bo"}, {"bo"}), ({}, set())]:
        felt = tables(guest.get("/steps", ply=1, **query).json())[-1]
        faces = (felt["groups"][each["group"]] for each in felt["things"] if "copies" in each)
        assert {group["owner"] for group in faces if group["name"] == "hand"} == open_hands


def test_no_clock_runs_while_moves_play_out(own):
    seat = own(rulesets.with_clock("forfeit"))
    behind = seat.look(behind="true")
    assert behind["clock_waits"] and behind["seats"][0]["clock"] is None
    assert seat.look()["seats"][0]["clock"] > 0


def test_a_record_moves_for_no_one_who_sits_elsewhere(site):
    host = site.start("othello", {"black": "human", "white": "invited"})
    assert host.send("f5 d6 c3").status_code == 422
    assert host.guest("white").until(lambda frame: frame["moves"])["ply"] == 1


@slow
def test_seeds_drop_one_by_one_at_a_speed_that_is_kept_and_can_be_skipped(site, visit):
    page = visit(site.start("kalah").address, **MOVING)
    sites = "[...document.querySelectorAll('.site')]"
    seen = watch(page, f"{sites}.map(site => +site.ariaLabel.match(/, (\\d+) seed|$/)[1] || 0)")
    page.select_option("#speed", label="Fast")
    page.locator(".site.target").first.click()
    reach(page, 1)
    totals = [sum(pits) for pits in seen()]
    assert len(totals) > 4 and totals[1:] == list(range(totals[1], totals[0] + 1))
    page.select_option("#speed", label="Slow")
    page.reload()
    assert page.input_value("#speed") == "2"
    page.locator(".site.target").first.click()
    page.click("#skip")
    assert ply(page) == 2 and page.locator(".site.target").count()


@slow
def test_the_last_card_of_a_trick_is_seen_with_its_authors_picture(own, visit, tmp_path):
    (tmp_path / "dot.svg").write_text(DOT, "utf-8")
    page = visit(own(TRICK).address, **MOVING)
    page.wait_for_selector("#hand image[href^='data:image/svg']")
    seen = watch(page, "[...shared.querySelectorAll('.card')].map(card => card.dataset.card)")
    drag(page, "#hand [data-card=sun]", "#theirs")
    reach(page, 1)
    page.click("#hand [data-card=moon]")
    reach(page, 2)
    assert seen() == [[], ["sun"], ["sun", "moon"], []]


@slow
def test_a_choice_shows_its_row_a_square_is_read_and_the_wheel_spins(site, visit):
    page = visit(site.start("life", players=2).address, **MOVING, **PHONE)
    page.tap("[data-move=career]")
    assert "salary" in page.inner_text("[data-move='job chef']")
    page.tap("[data-move='job chef']")
    reach(page, 2)
    page.tap("[data-site=B2]")
    assert "Essay prize" in page.inner_text("#reader") and page.is_hidden("#message")
    page.tap("[data-move=spin]")
    page.wait_for_function("() => document.querySelector('.wheel').getAnimations().length")


@slow
def test_quick_presses_wait_their_turn_but_never_move_for_another(own, visit):
    seat = own(WALKING)
    page = visit(seat.address, **MOVING)
    reach(page, 0)
    page.evaluate("""() => {
        for (const key of ["ArrowRight", "ArrowUp", "ArrowLeft", "ArrowUp", "ArrowUp"]) {
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
        }
    }""")
    reach(page, 3)
    page.keyboard.press("ArrowRight")
    reach(page, 4)
    assert page.get_attribute("#board .piece", "data-at") == "b2"
    assert seat.look()["ply"] == 4


@slow
def test_a_board_faces_its_player_who_drags_by_mouse_or_finger(site, visit):
    host = site.start("chess", {"white": "human", "black": "invited"})
    white, black = visit(host.address), visit(host.guest("black").address, **PHONE)
    white.click("dialog .close")

    def nearest(page):
        return max("18", key=lambda rank: middle(page, f"[data-site=a{rank}]")[1])

    assert (nearest(white), nearest(black)) == ("1", "8")
    drag(white, "[data-site=g1]", "[data-site=g4]")
    white.wait_for_selector("#message.refused")
    assert not white.locator(".ghost, .carried").count()
    drag(white, "[data-site=g1]", "[data-site=f3]")
    reach(black, 1)
    assert "Nf3" in black.inner_text("#told") and "Nf3" in black.inner_text("#lately")
    finger = black.context.new_cdp_session(black)
    for kind, cells in [("Start", ["e7"]), ("Move", ["e6"]), ("Move", ["e5"]), ("End", [])]:
        places = (middle(black, f"[data-site={cell}]") for cell in cells)
        touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y} for x, y in places]}
        finger.send("Input.dispatchTouchEvent", touch)
    reach(white, 2)
    with white.expect_response("**/*flipped=true*"):
        white.keyboard.press("f")
    play(white, "f3-e5")
    assert nearest(white) == "8"


@slow
def test_a_pasted_record_is_played_as_far_as_it_is_legal(site, visit):
    page = visit(site.start("chess").address)
    page.fill("#typed", "1. e4 e5 2. Nf3 Nc6 3. Bb6")
    page.keyboard.press("Enter")
    assert "Bb6" in page.inner_text("#message.refused") and ply(page) == 4


@slow
def test_a_long_list_is_asked_by_input_and_a_bundle_counted_out_by_keyboard(own, visit):
    page = visit(own(SWAPPING).address)
    page.wait_for_selector("#actions .step")
    assert page.locator("#actions button").count() == 6
    page.keyboard.press("Tab")
    page.focus("#actions >> text=wool…")
    page.keyboard.press("Enter")
    assert page.locator("#actions .move").all_inner_texts() == [
        f"swap wool for {good}" for good in ("timber", "clay", "grain", "ore")
    ]
    page.keyboard.press("Enter")
    reach(page, 1)
    assert page.locator("#actions :focus").count() == 1
    page.press("[data-move=pay]", "Enter")
    for button in ("One more ore", "One more clay", "One less clay", *["One more ore"] * 2):
        page.press(f"[aria-label='{button}']", "Enter")
        assert page.locator("#actions :focus").count() == 1
    assert page.is_disabled("[aria-label='One more clay']")
    page.press("#confirm", "Enter")
    page.locator("#told li", has_text="ore ×3").wait_for()


@slow
def test_a_market_has_counts_and_the_hand_stays_in_sight_on_a_phone(site, visit):
    seat = site.start("harbour", {"red": "human", "blue": "random"})
    before = seat.until(lambda frame: frame["moves"])["ply"]
    page = visit(seat.address, **PHONE)
    page.wait_for_selector(".at-market .target")
    assert page.locator(".at-market .count").count() == page.locator(".at-market .card").count()
    assert page.locator("#theirs .zone h4").all_inner_texts() == ["Blue"]
    for selector in ("#hand", "#actions"):
        box = page.locator(selector).bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] <= 761
    page.tap(".at-market [data-card=penny]")
    assert "Tap again" in page.inner_text("#reader") and seat.look()["ply"] == before
    page.tap(".at-market [data-card=penny]")
    reach(page, seat.until(lambda frame: frame["ply"] > before and frame["moves"])["ply"])
    page.tap("#lately")
    assert "Red buys" not in page.inner_text("#lately") and "Red buys" in page.inner_text("#told")
    assert "Blue draws" in page.inner_text("#lately")


@slow
def test_a_score_sheet_is_a_table_and_a_double_click_makes_one_move(site, visit):
    seat = site.start("yacht", players=1)
    page = visit(seat.address)
    page.wait_for_selector("[data-move=throw]")
    assert page.locator("#sheets tbody th").all_inner_texts()[:2] == ["Ones", "Twos"]
    page = visit(site.start("pig").address)
    page.mouse.move(*middle(page, "[data-move=roll]"))
    for count in (1, 2):  # the second lands when the first has been answered
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        reach(page, 2)
        page.hover("[data-move=roll]")
    page.fill("#typed", "nonsense")
    page.keyboard.press("Enter")
    page.wait_for_selector("#message.refused")
    assert ply(page) == 2


@slow
def test_nothing_of_one_player_is_left_for_the_next(own, visit):
    page = visit(own(pausing.ruleset("coins[mover] += 1", secret=True)).address)
    page.click("#lift")
    page.fill("#typed", "sell my manor")
    page.keyboard.press("Enter")
    page.wait_for_selector("#message.refused")
    page.dblclick("[data-move=trade]")
    page.wait_for_selector("#lift:enabled")
    page.mouse.move(*middle(page, "#lift"))
    page.mouse.down(click_count=3)
    page.mouse.up(click_count=3)
    assert page.input_value("#typed") == "" and page.is_hidden("#message")
    assert not page.locator("#hand, #legal option").count()
    page.click("#lift")
    page.wait_for_selector("#hand .card")
    assert ply(page) == 1


def test_a_screen_is_passed_for_a_commit_but_not_for_a_bag(site):
    assert site.start("shire").until(lambda frame: frame["viewer"])["curtain"] is None
    assert site.start("goofspiel").until(lambda frame: frame["curtain"])["viewer"] is None
