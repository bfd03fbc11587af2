"""The computer's choices, in positions whose answers are known."""

import gc
import weakref
from functools import cache

import pytest

import rulewright
from loading import BUNDLED, game, played
from playing import contest, random_states
from rulewright.agents import agent, hints, observe, thinking
from rulewright.game.internal import compiled
from rulewright.table import Table


def chosen(state, strength, seed=0):
    return str(agent(f"computer:{strength}", seed).choose(observe(state, state.to_move[0])))


def valued(state, strength):
    found = hints(observe(state, state.to_move[0]), strength, most=100)
    return {str(move): value for move, value in found}


def written(text, engine="reference"):
    return rulewright.load("own.yaml", engine=engine, sources={"own.yaml": f"format: 1\n{text}"})


def test_it_takes_a_win_and_blocks_a_loss(engine):
    start = game("tic-tac-toe", engine).start()
    assert chosen(played(start, "a1, b1, a2, b2"), 100) == "a3"
    assert chosen(played(start, "a1, b2, a2"), 300) == "a3"


def test_it_never_loses_tic_tac_toe_whatever_the_replies():
    @cache
    def worst(state, ours):
        if state.over:
            return state.payoffs[ours]
        moves = [chosen(state, 5000)] if state.to_move == (ours,) else state.moves()
        return min(worst(state.play(move), ours) for move in moves)

    assert [worst(game("tic-tac-toe", "native").start(), ours) for ours in "xo"] == [0, 0]


def test_proved_values_are_exact():
    values = valued(played(game("tic-tac-toe", "native").start(), "a1"), "1000000")
    assert values.pop("b2") == 0.5
    assert set(values.values()) == {0}


GAMBLE = """
players: [solo]
state: {prize: 0..10, done: flag}
payoffs: {range: 0..10}
rules:
  constitutive:
    safe: {text: Take four., move: safe, do: "prize = 4\\ndone = true"}
    risk: {text: Or spin., move: risk, do: ask(spin)}
    spin:
      text: The wheel pays ten one time in four, and otherwise one.
      chance: spin(lucky in 0..1)
      weight: 1 if lucky == 1 else 3
      do: "prize = 1 + 9 * lucky\\ndone = true"
    end: {text: That is all., end: done, payoff: prize}
"""


def test_luck_is_weighed_by_its_odds(engine):
    assert valued(written(GAMBLE, engine).start(), "200") == {
        "safe": 0.4,
        "risk": pytest.approx(0.325),
    }


def test_a_fault_that_may_never_arise_does_not_stop_it():
    faulty = written(GAMBLE.replace("1 + 9 * lucky", "1 // lucky"))
    assert chosen(faulty.start(), 50) in ("safe", "risk")


PENNIES = """
players: [even, odd]
state: {coin: {per: player, type: 0..1}}
rules:
  constitutive:
    show:
      text: Both show a coin.
      move: show(side in 0..1)
      together: true
      do: coin[mover] = side
    end:
      text: Even wins if they match.
      end: times(show) == 2
      winner: even if coin[even] == coin[odd] else odd
"""


def test_it_mixes_its_commits_and_cannot_see_the_other_sides():
    start = written(PENNIES).start()
    replies = [
        [chosen(after, 100, n) for n in range(12)] for after in map(start.play, start.moves())
    ]
    assert replies[0] == replies[1]
    assert set(replies[0]) == {"show 0", "show 1"}


def test_nothing_in_an_observation_leads_to_a_secret():
    for state in (
        played(game("kuhn-poker").start(), "deal J, deal K, bet"),
        played(game("goofspiel").start(), "prize 3, 7"),
    ):
        held = vars(observe(state, "south")).values()
        states = [each for each in held if isinstance(each, rulewright.State)]
        assert all(
            each.history == state.history[:1] and not each.game.has_secrets for each in states
        )


@pytest.mark.parametrize(("card", "reply"), [("J", "fold"), ("K", "call")])
@pytest.mark.slow
def test_it_answers_a_bet_by_its_own_card(card, reply, engine):
    state = played(game("kuhn-poker", engine).start(), f"deal Q, deal {card}, bet")
    assert chosen(state, 60) == reply


@pytest.mark.slow
def test_it_shoots_beside_a_hit():
    fleets = "a1 right, a2 right, a3 right, a4 right, a5 right, "
    fleets += "e4 down, a1 down, b1 down, c1 down, j1 down"
    state = played(game("battleship", "native").start(), f"{fleets}, e5, j10, e6, j9")
    assert chosen(state, 3000) in ("e4", "e7")


@pytest.mark.parametrize("name", ["othello", "hex", "pacman"])
@pytest.mark.slow
def test_it_beats_random_play_from_either_seat(name):
    played_ = game(name, "native")
    for seed, ours in enumerate(played_.players):
        seats = {p: agent("computer:300" if p == ours else "random", seed) for p in played_.players}
        assert contest(played_, seats, seed).winners == (ours,)


@pytest.mark.parametrize("name", [name for name in BUNDLED if name != "snakes-and-ladders"])
@pytest.mark.slow
def test_it_moves_in_every_game_even_with_no_time(name):
    states = random_states(game(name), 0, 56)
    state = next(s for s in states[::-1] if len(s.moves()) > 1 and s.to_move != ("chance",))
    assert state.find(chosen(state, "1ms")) in state.moves()


def test_a_count_of_playouts_depends_on_nothing_that_came_before():
    states = random_states(game("othello", "native"), 0, 12)
    old_hand = agent("computer:50", 1)
    seen = [observe(state, state.to_move[0]) for state in states]
    choices = [old_hand.choose(each) for each in seen]
    assert choices == [agent("computer:50", 1).choose(each) for each in seen]
    assert choices != [agent("computer:50", 2).choose(each) for each in seen]


def test_a_forced_move_needs_no_search(monkeypatch):
    monkeypatch.delattr(thinking.Thinking, "statistics")
    state = played(game("tic-tac-toe").start(), "a1, b2, c3, b1, b3, a3, c1, c2")
    assert chosen(state, "hard") == "a2"


def test_a_turn_of_twenty_steps_takes_under_three_thinking_times(monkeypatch):
    allowed, begin = [], thinking.Thinking.__init__

    def noting(self, observation, rng, seconds, playouts, *rest):
        allowed.append(seconds)
        begin(self, observation, rng, None, 1, *rest)

    monkeypatch.setattr(thinking.Thinking, "__init__", noting)
    contest(written(WALK), {"walker": agent("computer:1s")}, 0)
    assert (len(allowed), allowed[0]) == (20, 1)
    assert sum(allowed) < 3


WALK = """
players: [walker]
rules:
  constitutive:
    step: {text: Step on., move: step(side in 0..1), do: again()}
    end: {text: Stop after twenty., end: times(step) == 20}
"""


def test_a_timed_search_keeps_its_tree():
    """A solved tree is all that lets it answer in no time."""
    start = game("tic-tac-toe", "native").start()
    computer, first = agent("computer:20s", cores=1), start.play("a1")
    state = first.play(computer.choose(observe(first, "o"))).play("c3")
    computer._strength = computer._strength._replace(seconds=0.0)
    lines = computer.rank(observe(state, "o"))
    assert lines[0].proved == 0.5
    assert str(lines[0].move) in ("a2", "b1", "b3", "c2")


@pytest.mark.parametrize("name", ["tic-tac-toe", "leduc-poker"])
def test_it_plays_on_when_its_memory_is_full(name, monkeypatch):
    monkeypatch.setattr(thinking, "MEMORY", 3000)
    moves = {
        "tic-tac-toe": "a1, b2, a2",
        "leduc-poker": "deal QH, deal KS, check, check, turn up KH, raise",
    }
    # On the reference engine, a step outside the tree would raise.
    assert chosen(played(game(name).start(), moves[name]), 400) in ("a3", "raise")


def test_a_game_is_freed_after_the_computer_has_played_it():
    poker = rulewright.load("kuhn-poker", engine="reference")
    chosen(played(poker.start(), "deal Q, deal J"), 5)
    kept = weakref.ref(compiled(poker).program)
    del poker
    gc.collect()
    assert kept() is None


@pytest.mark.parametrize(
    "spec", ["", "clever", "random:2", "computer:", "computer:0", "computer:9h"]
)
def test_a_wrong_agent_is_refused_with_advice(spec):
    with pytest.raises(ValueError, match="Try"):
        agent(spec)


def test_a_users_own_agent_takes_a_seat():
    class Last:
        def choose(self, observation):
            assert observation.sample(0).information(observation.player) == observation.information
            return observation.moves[-1]

    table = Table(game("kuhn-poker"), {"north": Last(), "south": Last()}, seed=0)
    table.run()
    assert [move for _, move in table.history(None)[2:]] == ["bet", "fold"]
