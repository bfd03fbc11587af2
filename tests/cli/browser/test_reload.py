import pytest

ALLOWED, BANNED = "cell != c3", "cell != b1"


def save(file, old, new):
    """As most editors do: a new file, renamed over the old."""
    text = file.read_text("utf-8")
    assert old in text
    draft = file.with_suffix(".tmp")
    draft.write_text(text.replace(old, new), "utf-8")
    draft.replace(file)


@pytest.fixture
def seat(serve, ruleset):
    seat = serve(ruleset).start("~own")
    seat.play("a1 b1 c1")
    return seat


def test_a_save_replays_the_game_under_the_new_rules(seat, ruleset):
    save(ruleset, "cell != c3", "cell != a3")
    frame = seat.until(lambda frame: frame["notice"])
    assert frame["plies"] == 3
    assert {move["text"] for move in frame["moves"]} == {"a2", "b2", "c2", "b3", "c3"}


def test_moves_that_an_edit_cuts_off_come_back_with_the_next(seat, ruleset):
    save(ruleset, ALLOWED, BANNED)
    assert "Move 2" in seat.until(lambda frame: frame["plies"] == 1)["notice"]
    save(ruleset, BANNED, ALLOWED)
    assert seat.until(lambda frame: frame["plies"] != 1)["plies"] == 3


def test_but_not_once_someone_has_played_on(seat, ruleset):
    save(ruleset, ALLOWED, BANNED)
    seat.until(lambda frame: frame["plies"] == 1)
    seat.play("b2")
    save(ruleset, BANNED, ALLOWED)
    assert seat.until(lambda frame: frame["notice"])["plies"] == 2


def test_a_faulty_save_shows_its_fault_and_loses_nothing(seat, ruleset):
    save(ruleset, ALLOWED, "cel != c3")
    (fault,) = seat.until(lambda frame: frame["faults"])["faults"]
    assert "cel != c3" in ruleset.read_text("utf-8").splitlines()[fault["line"] - 1]
    assert seat.play("a2")["plies"] == 4
    save(ruleset, "cel != c3", ALLOWED)
    assert seat.until(lambda frame: not frame["faults"])["plies"] == 4


def test_a_deleted_ruleset_loses_nothing(seat, ruleset):
    ruleset.unlink()
    assert seat.until(lambda frame: frame["faults"])["plies"] == 3


def test_an_option_that_an_edit_removes_is_let_go(serve, ruleset):
    seat = serve(ruleset).start("~own", options={"goal": "5"})
    seat.play("a1")
    save(ruleset, "goal", "target")
    frame = seat.until(lambda frame: frame["notice"] or frame["faults"])
    assert (frame["faults"], frame["plies"]) == ([], 1)


def test_a_file_that_the_game_extends_is_watched_too(serve, ruleset):
    variant = ruleset.parent.parent / "variant.yaml"
    variant.write_text("format: 1\nname: Variant\nextends: rules/fill.yaml\n")
    seat = serve(variant).start("~own")
    seat.play("a1 b1")
    save(ruleset, ALLOWED, BANNED)
    assert seat.until(lambda frame: frame["notice"])["plies"] == 1


def test_an_edit_made_while_the_server_was_down_is_taken_up(seat, serve, ruleset):
    seat.site.stop()
    save(ruleset, ALLOWED, BANNED)
    assert serve(ruleset).seat(seat.token).look()["plies"] == 1
