import pytest

import rulewright
from rulewright.table import Refused, Table
from table.rulesets import FILL, with_clock


def load(text=FILL):
    return rulewright.load("fill.yaml", engine="reference", sources={"fill.yaml": text})


def among_people(game, **more):
    return Table(game, dict.fromkeys(game.players, "human"), **more)


def played(table, moves):
    for move in moves.split():
        table.play(move)
    return table


def finished(name, seat, seed):
    game = rulewright.load(name, engine="reference")
    table = Table(game, dict.fromkeys(game.players, seat), seed)
    table.run()
    return table.history(None)


class Watch:
    now = 0.0

    def __call__(self):
        return self.now


def test_the_first_seat_is_human_and_the_rest_computers():
    table = Table(rulewright.load("life", players=3), {"GREEN": " Random "})
    assert table.seats == {"red": "human", "blue": "computer", "green": "random"}


@pytest.mark.parametrize("seats", [{"east": "human"}, {"north": "robot"}, {"north": "computer:x"}])
def test_a_wrong_seat_is_a_wrong_call(seats):
    with pytest.raises(rulewright.UsageError):
        Table(load(), seats)


@pytest.mark.parametrize(("name", "seat"), [("life", "random"), ("tic-tac-toe", "computer:20")])
@pytest.mark.slow
def test_the_same_seed_gives_the_same_game(name, seat):
    assert finished(name, seat, 7) == finished(name, seat, 7)
    assert any(finished(name, seat, seed) != finished(name, seat, 7) for seed in (8, 9))


def test_nobody_may_choose_lucks_move():
    with pytest.raises(Refused):
        Table(rulewright.load("pacman")).play("roll 6 6")


def test_an_agent_of_ones_own_takes_a_seat():
    class Last:
        def choose(self, observation):
            return observation.moves[-1]

    table = Table(load(), {"north": Last(), "south": Last()})
    table.run()
    assert table.history(None)[:2] == [("north", "b3"), ("south", "a3")]
    assert table.winners == ("south",)


def test_a_decision_is_dropped_if_the_game_has_moved_on():
    table = played(Table(load(), {"south": "random"}), "a1")
    decision = table.thinker()()
    table.undo()
    assert not table.accept(decision)
    assert table.ply == 0


def test_undo_takes_back_the_computers_reply_too():
    table = Table(load(), {"south": "random"})
    with pytest.raises(Refused):
        table.undo()
    table.play("a1")
    table.run()
    table.undo()
    assert table.state == table.game.start() and not table.narration("north")


def test_undo_names_the_people_whose_moves_it_would_take_back():
    table = played(among_people(load()), "a1 b1")
    affected = [table.undo_affects(player) for player in ("north", "south", None)]
    assert affected == [("north", "south"), ("south",), ("south",)] and table.ply == 2
    table = played(Table(load(), {"south": "random"}), "a1")
    table.run()
    assert table.undo_affects() == ("north",)


def test_undo_is_refused_by_the_rule_that_forbids_it():
    table = played(among_people(rulewright.load("othello")), "d3")
    with pytest.raises(Refused, match="A move once made stands") as refusal:
        table.undo()
    assert (refusal.value.rule, table.ply, table.can_undo()) == ("no-takebacks", 1, False)


def test_undo_does_not_change_a_roll():
    table = among_people(rulewright.load("life"), seed=5)
    table.play("college")
    spins = []
    for _ in range(5):
        played(table, "spin").run()
        spins.append(table.history(None)[2])
        table.undo()
    assert len(set(spins)) == 1


def test_a_move_that_may_have_shown_a_secret_stands():
    table = among_people(rulewright.load("kuhn-poker"), seed=1)
    table.run()
    table.play(table.moves(table.to_move[0])[0])
    assert not table.can_undo()


def test_why_tells_what_a_move_would_do_and_changes_nothing():
    table = Table(rulewright.load("othello"))
    assert [told.rule for told in table.why("d3")] == ["placing", "placing", "capture"]
    with pytest.raises(rulewright.IllegalMove) as refusal:
        table.why("a1")
    assert refusal.value.rule == "must-capture"
    assert table.ply == 0


def late_for_the_second_move(rule, override=None):
    watch = Watch()
    table = among_people(load(with_clock(rule)), late=override, timer=watch)
    watch.now = 100  # no clock runs until the player has been shown the board
    table.start_clock("north")
    watch.now = 109
    table.play("a1")
    table.start_clock("south")
    watch.now = 120
    table.check_clock()
    table.check_clock()
    return table


@pytest.mark.parametrize("late", [("warn", None), ("forfeit", "warn")])
def test_a_late_player_is_warned_once_and_plays_on(late):
    table = late_for_the_second_move(*late)
    assert table.time_left("south") == -1
    table.play("a2")
    assert [(t.ply, t.rule) for t in table.narration(None) if t.kind == "notice"] == [(1, "haste")]


@pytest.mark.parametrize("late", [("forfeit", None), ("warn", "forfeit")])
def test_a_forfeit_ends_the_game_and_is_saved_as_no_move(late):
    table = late_for_the_second_move(*late)
    for refused in (lambda: table.play("a2"), table.undo):
        with pytest.raises(Refused):
            refused()
    assert table.text().splitlines()[-3:-1] == ["1. north: a1", "forfeit: south"]
    for each in (table, Table.from_text(table.text())):
        assert (each.over, each.winners, each.ply) == (True, ("north",), 1)
        assert each.narration(None)[-1].rule == "haste"


def test_a_clock_can_be_turned_off():
    table = late_for_the_second_move("forfeit", "off")
    assert not table.over and table.time_left("south") is None


def test_a_game_is_replayed_under_new_rules_as_far_as_it_is_legal():
    table = played(among_people(load()), "a1 b1 c1")
    assert table.replayed(load(FILL.replace("!= c3", "!= a3"))).ply == 3
    cut = table.replayed(load(FILL.replace("!= c3", "!= b1")))
    assert (cut.ply, cut.narration(None)[-1].rule, table.ply) == (1, "barred", 3)
