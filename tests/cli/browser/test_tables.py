import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import rulewright
from rulewright.table import Table
from table.rulesets import with_clock

SHORTEST_OTHELLO = "d3 c3 b3 d2 e1 d6 d7 e3 f4"


def texts(frame):
    return {move["text"] for move in frame["moves"]}


def test_the_gallery_has_every_bundled_game_and_the_authors_first(serve, ruleset):
    listing = serve(ruleset).http.get("/api/games").json()
    own, *others = listing["games"]
    assert (own["key"], own["title"], own["file"]) == (listing["featured"], "Fill", "fill.yaml")
    assert [game["key"] for game in others] == [game.name for game in rulewright.bundled()]


def test_options_and_the_player_count_reach_the_game(site):
    assert len(site.start("life", players=3).look()["seats"]) == 3
    together = site.start("congkak", options={"opening": "together"}).look()
    in_turn = site.start("congkak", options={"opening": "in_turn"}).look()
    assert [seat["to_move"] for seat in together["seats"]] == [True, True]
    assert [seat["to_move"] for seat in in_turn["seats"]] == [True, False]


def test_the_computer_replies(site):
    seat = site.start("othello", {"black": "human", "white": "computer:0.05s"})
    assert texts(seat.look()) == {"d3", "c4", "f5", "e6"}
    seat.play("d3")
    assert seat.until(lambda frame: frame["plies"] == 2)["moves"]


def test_an_illegal_move_or_click_cites_its_rule(site):
    seat = site.start("othello")
    with pytest.raises(rulewright.IllegalMove) as rule:
        rulewright.load("othello").start().play("a1")
    refused = seat.send("a1")
    assert (refused.status_code, refused.json()["rule"]) == (422, rule.value.rule)
    assert seat.post("why", seat="black", picks=["site:a1"]).json()["rule"] == rule.value.rule
    assert seat.look()["plies"] == 0


def test_of_many_clicks_on_one_turn_only_the_first_counts(site):
    seat = site.start("ultimate-tic-tac-toe")
    before = seat.look()
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda move: seat.send(move, before), ["e5"] * 4))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    seat.play("e4")
    assert seat.send("e2", before).status_code == 409
    assert "e2" in texts(seat.look())


def test_a_commit_is_secret_and_does_not_make_the_others_click_stale(site):
    def after_south_commits(index):
        host = site.start("congkak", "invited", options={"opening": "together"})
        south, north = host.guest("south"), host.guest("north")
        asked = north.look()
        south.send(south.look()["moves"][index]["text"]).raise_for_status()
        seen = north.look()
        north.send(asked["moves"][0]["text"], asked).raise_for_status()
        clocks = [{**seat, "clock": None} for seat in seen["seats"]]
        return {**seen, "revision": None, "turn": None, "seats": clocks}

    assert after_south_commits(0) == after_south_commits(3)


def test_a_link_plays_only_its_own_seat(site):
    host = site.start("othello", {"black": "human", "white": "invited"})
    turn = host.look()["turn"]
    for guest in (host.guest("white"), host.guest(None)):
        assert len(guest.token) >= 24
        seen = guest.look(seat="black")
        assert not seen["moves"] and seen["viewer"] != "black"
        assert not seen["invitations"] and not seen["file"]
        fields = {"seat": "black", "turn": turn, "move": "d3", "revision": seen["revision"]}
        for action in ("move", "undo", "why", "hints"):
            assert guest.post(action, **fields).status_code == 403
    assert not host.play("d3")["moves"]
    assert host.guest("white").play("c3")["plies"] == 2


def test_a_seat_is_never_sent_another_seats_cards(site):
    host = site.start("hearts", "invited")
    seats = [host.guest(seat["name"]) for seat in host.look()["seats"]]
    seats[0].until(lambda frame: frame["moves"])
    hands = [set(re.findall(r'data-card=\\"(.+?)\\"', seat.get().text)) for seat in seats]
    assert [len(hand) for hand in hands] == [13] * 4 and len(set().union(*hands)) == 52
    for seat, hand in [*zip(seats, hands, strict=True), (host, set()), (host.guest(None), set())]:
        frames = [seat.look(), seat.look(ply=30), seat.look(seat=seats[1].look()["viewer"])]
        sent = json.dumps([{**frame, "rules": None} for frame in frames], ensure_ascii=False)
        words = set(re.findall(r"[\w♠♥♦♣]+", sent))
        assert words & set().union(*hands) == hand


def test_people_at_one_screen_pass_it_before_a_secret_shows(site):
    host = site.start("kuhn-poker")
    covered = host.until(lambda frame: frame["curtain"])
    assert not covered["moves"] and "data-card" not in json.dumps(covered)
    first = host.look(seat=covered["curtain"])
    assert "data-card" in json.dumps(first)
    host.send(first["moves"][0]["text"], first).raise_for_status()
    assert host.look(seat=first["viewer"])["curtain"] not in (None, first["viewer"])


def test_the_saved_game_is_held_back_until_the_end_and_then_opens_anywhere(site):
    host = site.start("othello")
    *opening, last = SHORTEST_OTHELLO.split()
    host.play(" ".join(opening))
    for seat in (host, host.guest("white"), host.guest(None)):
        assert seat.get("/saved").status_code == 403
    assert host.play(last)["over"]
    assert Table.from_text(host.get("/saved").content).state.scores == {"black": 13, "white": 0}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_terminals_saved_game_opens(site, encoding):
    table = Table(rulewright.load("othello"), {"white": "human"})
    table.play("f5")
    saved = table.text().replace("\n", "\r\n").encode(encoding)
    token = site.http.post("/api/saved", content=saved).json()["token"]
    assert texts(site.seat(token).look()) == {"d6", "f4", "f6"}


def test_a_damaged_upload_names_its_line(site):
    answer = site.http.post("/api/saved", content="a shopping list")
    assert (answer.status_code, answer.json()["faults"][0]["line"]) == (422, 1)


def test_a_restart_keeps_the_game_and_every_link(serve):
    first = serve()
    host = first.start("othello", {"black": "human", "white": "invited"})
    before, guest = host.play("d3"), host.guest("white")
    first.stop()
    (first.folder / "damaged.json").write_text("{")
    second = serve()
    assert second.seat(host.token).look()["board"] == before["board"]
    assert second.seat(guest.token).play("c3")["plies"] == 2


def test_an_earlier_position_can_be_seen_but_not_played(site):
    seat = site.start("othello")
    first = seat.play("d3")
    seat.play("c3 b3")
    earlier = seat.look(ply=1)
    assert (earlier["board"], earlier["moves"], earlier["plies"]) == (first["board"], [], 3)
    assert seat.get(ply="-1").status_code == 400


def test_undo_takes_one_move_back_unless_a_rule_forbids_it(serve, ruleset):
    site = serve(ruleset)
    seat = site.start("~own")
    asked = {"seat": "north", "revision": seat.play("a1 b1")["revision"]}
    assert [seat.post("undo", **asked).status_code for _ in range(2)] == [200, 409]
    assert seat.look()["plies"] == 1
    strict = site.start("othello")
    refused = strict.post("undo", seat="black", revision=strict.play("d3")["revision"])
    assert refused.json()["rule"] == rulewright.load("othello").conduct.no_undo


@pytest.mark.slow
def test_hints_are_legal_moves(site):
    seat = site.start("othello")
    hints = seat.post("hints", seat="black").json()["hints"]
    assert hints and {move for move, _ in hints} <= texts(seat.look())


def test_a_clock_forfeits_with_nobody_clicking(serve, ruleset):
    ruleset.write_text(with_clock("forfeit", 1), "utf-8")
    seat = serve(ruleset).start("~own")
    assert 0 < seat.look()["seats"][0]["clock"] <= 1
    ended = seat.until(lambda frame: frame["over"])
    assert [each["winner"] for each in ended["seats"]] == [False, True]


@pytest.mark.slow
def test_a_token_or_the_site_that_it_would_reach_may_be_clicked(site):
    seat = site.start("pacman")
    frame = seat.until(lambda frame: frame["moves"])
    assert {m["text"]: m["lands"] for m in frame["moves"]} == {
        "left": "site:i10",
        "right": "site:k10",
    }
    while frame["viewer"] == "pacman":
        seat.send(frame["moves"][0]["text"], frame).raise_for_status()
        frame = seat.until(lambda frame: frame["moves"])
    lands = {move["text"]: move["lands"] for move in frame["moves"]}
    assert (lands["ghost 1"], lands["ghost 4"]) == ("site:h4", "site:l8")
