"""The server beside a terminal or another server, with damaged games, and with many."""

import json
import sys
import threading
from pathlib import Path

import pytest

import rulewright
from rulewright.table import Table
from rulewright_cli import kept
from rulewright_cli.browser import limits, routes, server
from table.rulesets import FILL, correct, moves_in

WHOLE_GAME = "a1 b1 c1 a2 b2 c2 a3 b3"


def test_a_click_that_a_terminal_has_overtaken_is_refused(serve, ruleset, run):
    seat = serve(ruleset).start("~own")
    shown = seat.play("a1")
    run("resume", piped="b1 c1")
    assert seat.send("b2", shown).status_code == 409
    assert moves_in(seat.play("b2")["file"]) == ["a1", "b1", "c1", "b2"]


def test_a_waiting_page_hears_of_a_terminals_move(serve, ruleset):
    seat = serve(ruleset).start("~own")
    shown = seat.look()
    threading.Timer(0.2, Table.open(shown["file"]).play, ["a1"]).start()
    seat.site.http.timeout = 15  # less than the server waits before it looks of its own accord
    assert seat.get("/news", after=shown["revision"]).json()["revision"] != shown["revision"]
    assert seat.look()["plies"] == 1


def test_two_servers_share_a_game(serve, ruleset):
    one = serve(ruleset).start("~own")
    other = serve(ruleset).seat(one.token)
    for seat, move in zip([one, other] * 2, ["a1", "b1", "c1", "a2"], strict=True):
        seat.play(move)
    assert moves_in(one.look()["file"]) == ["a1", "b1", "c1", "a2"]


def test_a_link_follows_its_game_when_the_file_is_given_to_another(serve, ruleset):
    seat = serve(ruleset).start("~own")
    file = seat.play("a1")["file"]
    Table(rulewright.load("othello")).save(file, overwrite=True)
    seat.play("b1")
    seat.site.stop()
    assert serve(ruleset).seat(seat.token).look()["plies"] == 2
    assert Table.open(file).game.name == "othello"


@pytest.mark.slow
def test_a_seat_that_a_terminal_set_cannot_think_without_end(serve, ruleset):
    seat = serve(ruleset).start("~own")
    table = Table.open(seat.look()["file"], {"south": "computer:999999999"})
    table.play("a1")
    assert seat.until(lambda frame: frame["plies"] == 2)["seats"][1]["agent"] == "computer"


def test_a_record_that_the_release_wrote_still_leads_to_its_game(serve):
    folder = kept.prepared(kept.browser_folder())
    Table(rulewright.load("othello")).save(folder / "othello-0a1b2c3d.game")
    links = {"token": {"players": ["black"], "host": True}}
    choice = {"options": {}, "players": None, "example": None}
    record = {"links": links, "origin": None, "choice": choice}
    (folder / "othello-0a1b2c3d.json").write_text(json.dumps(record))
    assert serve().seat("token").look()["moves"]


def test_an_upload_opens_no_file_that_it_names(site, ruleset):
    text, opened = Table(rulewright.load(ruleset)).text(), []
    watching = [str(ruleset.parent)]
    sys.addaudithook(
        lambda event, about: event == "open" and watching and opened.append(str(about[0]))
    )
    try:
        assert site.http.post("/api/saved", content=text).status_code == 201
        hollow = text.replace(f"ruleset: {ruleset}", "ruleset: other.yaml")
        assert site.http.post("/api/saved", content=hollow).status_code == 422
    finally:
        folder = watching.pop()
    assert opened and not [name for name in opened if folder in name]


# Damage


@pytest.mark.slow
def test_damage_shows_nobody_a_secret_and_only_the_host_recovers_it(serve):
    host = serve().start("kuhn-poker", "invited")
    first = host.guest(host.look()["seats"][0]["name"])
    frame = first.until(lambda frame: frame["moves"])
    first.send(frame["moves"][0]["text"], frame).raise_for_status()
    file, onlooker = Path(host.look()["file"]), host.guest(None)
    host.site.stop()
    secret = moves_in(file)[1]
    damaged = file.read_text("utf-8").replace("\n2. chance", "\n2. nobody")
    file.write_text(damaged, "utf-8")

    site = serve()
    host, onlooker = site.seat(host.token), site.seat(onlooker.token)
    for seat in (host, onlooker):
        for answer in (seat.get(), seat.get("/news"), seat.get("/saved"), seat.post("hints")):
            assert answer.status_code == 422
            assert secret not in answer.text and str(file.parent) not in answer.text
    assert "recoverable" not in onlooker.get().json() and host.get().json()["recoverable"] == 1
    assert onlooker.post("recover").status_code == 403
    assert [host.post("recover").status_code for _ in range(2)] == [200, 200]
    assert onlooker.until(lambda frame: frame["plies"] == 2)
    assert [each.read_text("utf-8") for each in file.parent.glob("*.damaged*")] == [damaged]


def test_a_game_that_is_mended_by_hand_opens_again(serve, ruleset):
    seat = serve(ruleset).start("~own")
    file = Path(seat.play("a1")["file"])
    seat.site.stop()
    whole = file.read_bytes()
    file.write_bytes(whole.replace(b"seed: ", b"seed: x"))
    seat = serve(ruleset).seat(seat.token)
    assert seat.post("recover").json()["recoverable"] is None
    file.write_bytes(whole)
    assert seat.look()["plies"] == 1


def test_a_guest_is_not_told_where_the_ruleset_lies(serve, ruleset):
    host = serve(ruleset).start("~own")
    ruleset.write_text(FILL.replace("cell != c3", "cel != c3"), "utf-8")
    assert host.until(lambda frame: frame["faults"])["faults"][0]["file"] == str(ruleset)
    assert host.guest(None).look()["faults"][0]["file"] == ruleset.name


def test_a_corrected_save_goes_on_in_a_new_file(serve, ruleset, monkeypatch):
    seat = serve(ruleset).start("~own")
    file = Path(seat.play("a1 b1 c1")["file"])
    seat.site.stop()
    before = file.read_bytes()
    correct(monkeypatch, "b1")
    site = serve(ruleset)
    uploaded = site.http.post("/api/saved", content=before).json()["token"]
    for each in (site.seat(seat.token), site.seat(uploaded)):
        assert "Stones now fall otherwise." in each.look()["notice"]
        assert moves_in(each.play("b2")["file"]) == ["a1", "b2"]
    site.stop()
    assert serve(ruleset).seat(seat.token).look()["plies"] == 2
    assert file.read_bytes() == before and not list(file.parent.glob("*.damaged"))


# The list


def test_the_gallery_lists_both_front_ends_games_and_carries_one_on_in_its_file(
    serve, ruleset, run
):
    run("play --seat south=human", ruleset, piped="b2")
    site = serve(ruleset)
    finished = site.start("~own")
    finished.play(WHOLE_GAME)
    terminals, browsers = site.http.get("/api/kept").json()["games"]
    assert (terminals["plies"], terminals["over"], terminals["token"]) == (1, False, None)
    assert (browsers["plies"], browsers["over"], browsers["token"]) == (8, True, finished.token)
    token, again = (site.http.post(f"/api/kept/{terminals['name']}").json() for _ in range(2))
    site.seat(token["token"]).play("a1")
    assert token == again and moves_in(kept.folder() / terminals["name"]) == ["b2", "a1"]
    site.stop()
    assert serve().seat(token["token"]).look()["plies"] == 2


@pytest.mark.parametrize("reached", ["shared", "through a proxy"])
def test_a_server_that_others_can_reach_lists_nothing(serve, monkeypatch, reached):
    def shared(lobby, names, _, *more):
        return routes.application(lobby, names, "http://localhost", *more)

    if reached == "shared":
        monkeypatch.setattr(server, "application", shared)
    site = serve()
    name = Path(site.start("othello").look()["file"]).name
    headers = {} if reached == "shared" else {"X-Forwarded-For": "127.0.0.1"}
    assert site.http.get("/api/kept", headers=headers).status_code == 403
    assert site.http.post(f"/api/kept/{name}", headers=headers).status_code == 403


def test_an_unfinished_game_never_makes_way(serve, ruleset, monkeypatch):
    for name, value in {"KEPT_GAMES": 2, "IDLE_SECONDS": 0}.items():
        monkeypatch.setattr(limits, name, value)
    site = serve(ruleset)
    first = site.start("~own")
    first.play("a1")
    for _ in range(2):
        site.start("~own").play(WHOLE_GAME)
    site.start("~own").play("a1")
    refused = site.http.post("/api/games/othello/start")
    assert refused.status_code == 507 and "unfinished" in refused.json()["message"]
    assert first.look()["plies"] == 1
