"""Our games under OpenSpiel's own tests and algorithms."""

import pickle
import subprocess
import sys

import pytest

import rulewright
from loading import SMALL
from thorough import some

pytestmark = pytest.mark.slow


def wrapped(name, *args, **settings):
    from rulewright.adapters import openspiel

    return openspiel.wrap(rulewright.load(name, *args, **settings))


def variant(tmp_path, text):
    path = tmp_path / "my game (v2), final=.yaml"
    path.write_text(f"format: 1\n{text}", encoding="utf-8")
    return path


# A random game of a large one takes up to a minute. The test for PettingZoo covers their arrays.
@pytest.mark.parametrize("name", some([*SMALL, "harbour", "skirmish", "fireworks"]))
def test_a_game_passes_the_random_simulation_test(name):
    import pyspiel

    game = wrapped(name, engine="reference")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(
    ("name", "options", "chance", "information", "utility"),
    [
        ("chess", {}, "DETERMINISTIC", "PERFECT", "ZERO_SUM"),
        ("backgammon", {}, "EXPLICIT_STOCHASTIC", "PERFECT", "ZERO_SUM"),
        ("congkak", {"opening": "in_turn"}, "DETERMINISTIC", "PERFECT", "ZERO_SUM"),
        ("congkak", {}, "EXPLICIT_STOCHASTIC", "IMPERFECT", "ZERO_SUM"),
        ("hearts", {}, "EXPLICIT_STOCHASTIC", "IMPERFECT", "GENERAL_SUM"),
    ],
)
def test_the_flags_are_true(name, options, chance, information, utility):
    kind = wrapped(name, options).get_type()
    assert kind.chance_mode.name == chance
    assert kind.information.name == f"{information}_INFORMATION"
    assert kind.utility.name == utility


def test_cfr_finds_the_value_of_kuhn_poker():
    import pyspiel

    game = wrapped("kuhn-poker")
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(150):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    values = pyspiel.expected_returns(game.new_initial_state(), policy, -1, False)
    assert values[0] == pytest.approx(-1 / 18, abs=1e-3)
    assert pyspiel.exploitability(game, policy) < 0.005


def test_openspiels_tree_search_beats_random_play_at_congkak():
    import numpy as np
    from open_spiel.python.algorithms import mcts

    game, random = wrapped("congkak", {"opening": "in_turn"}), np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 15, mcts.RandomRolloutEvaluator(1, random), random_state=random)
    state = game.new_initial_state()
    while not state.is_terminal():
        searches = state.current_player() == 0
        state.apply_action(bot.step(state) if searches else random.choice(state.legal_actions()))
    assert state.returns() == [1, -1]


def test_a_commit_is_hidden_from_the_next_player():
    state = wrapped("goofspiel", {"size": 3}).new_initial_state()
    state = state.child(state.legal_actions()[0])
    one, other = (state.child(action) for action in state.legal_actions()[:2])
    assert (state.current_player(), one.current_player()) == (0, 1)
    for shown in ("information_state_string", "observation_string", "observation_tensor"):
        assert getattr(one, shown)(1) == getattr(other, shown)(1)
        assert getattr(one, shown)(0) != getattr(other, shown)(0)
    assert str(one) != str(other)


def test_resampling_keeps_the_information_state():
    import pyspiel

    state = wrapped("leduc-poker").new_initial_state()
    for _ in range(3):
        state.apply_action(state.legal_actions()[0])
    random = pyspiel.UniformProbabilitySampler(1, 0, 1)
    samples = [state.resample_from_infostate(1, random) for _ in range(10)]
    assert {s.information_state_string(1) for s in samples} == {state.information_state_string(1)}
    assert len({tuple(s.history()) for s in samples}) > 1


def test_a_game_cut_short_stays_within_its_utilities(tmp_path):
    import pyspiel

    game = wrapped(variant(tmp_path, "extends: tic-tac-toe\nply_limit: 3"))
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def test_games_and_states_reach_another_process(tmp_path):
    import pyspiel

    game = wrapped(variant(tmp_path, "extends: hex"), {"size": 5})
    state = game.new_initial_state().child(3)
    code = (
        "import pickle, sys, pyspiel, rulewright.adapters.openspiel\n"
        "state, saved = pickle.load(sys.stdin.buffer)\n"
        "for each in state, pyspiel.deserialize_game_and_state(saved)[1]:\n"
        "    print(each.history(), each.get_game().rulewright.options['size'])"
    )
    sent = pickle.dumps((state, pyspiel.serialize_game_and_state(game, state)))
    done = subprocess.run([sys.executable, "-c", code], input=sent, capture_output=True)
    assert done.stdout.decode().splitlines() == ["[3] 5"] * 2, done.stderr.decode()
    assert done.returncode == 0


def test_a_game_loads_by_name():
    import pyspiel

    import rulewright.adapters.openspiel  # noqa: F401

    game = pyspiel.load_game("rulewright(game=liars-dice,options=dice:2;sixes_wild:off)")
    assert game.rulewright.options == {"dice": 2, "sixes_wild": False}


def test_a_playthrough_does_without_the_observers_that_there_are_not():
    import pyspiel
    from open_spiel.python.algorithms.generate_playthrough import playthrough
    from open_spiel.python.observation import make_observation

    public = pyspiel.IIGObservationType(True, False, pyspiel.PrivateInfoType.NONE)
    assert make_observation(wrapped("kuhn-poker"), public) is None
    for name, tensor in ("kuhn-poker", True), ("liars-dice", False):
        text = playthrough(f"rulewright(game={name})", None, seed=1)
        assert "IsTerminal() = True" in text
        assert ("InformationStateTensor(0)" in text) == tensor


def every_state(state):
    yield state
    for action in state.legal_actions():
        yield from every_state(state.child(action))


def information_states(game, idle_too=True):
    """How many a player can act in, having checked that tensors and strings agree."""
    pairs, acting = set(), set()
    for state in every_state(game.new_initial_state()):
        for player in range(game.num_players()):
            if not (idle_too or player == state.current_player()):
                continue
            tensor = tuple(state.information_state_tensor(player))
            assert len(tensor) == game.information_state_tensor_size()
            pairs.add((tensor, state.information_state_string(player)))
            acting |= {tensor} if player == state.current_player() else set()
    assert len(pairs) == len(dict(pairs)) == len({text for _, text in pairs})
    return len(acting)


@pytest.mark.parametrize(("name", "count"), [("kuhn-poker", 12), ("leduc-poker", 936)])
def test_tensors_tell_apart_the_published_number_of_information_states(name, count):
    assert information_states(wrapped(name), idle_too=count < 100) == count


def test_tensors_recall_the_order_of_moves(tmp_path):
    short = wrapped(variant(tmp_path, "extends: tic-tac-toe\nply_limit: 4"))
    assert information_states(short) == 1 + 9 + 9 * 8 + 9 * 8 * 7


def test_tensors_hide_a_commit_until_all_are_made():
    # Three prizes and three bids each, then two of each; the last round plays itself.
    turns = 3 + 3 * 9 * 2
    assert information_states(wrapped("goofspiel", {"size": 3})) == 2 * turns


WHISPER = """players: [ann, bob]
state: {coin: {type: 0..2, seen_by: nobody}}
rules:
  constitutive:
    start: {text: Toss., setup: ask(toss)}
    toss: {text: Unseen., chance: toss(side in 0..2), seen_by: nobody, do: coin = side}
    guess:
      text: Each hears whether the guess is right.
      move: guess(side in 0..2)
      do: say("{side == coin}")
    over: {text: The coin decides., end: times(guess) == 2, winner: ann if coin == 1 else bob}
"""


def test_tensors_hold_what_was_said_and_who_won(tmp_path):
    assert information_states(wrapped(variant(tmp_path, WHISPER))) == 1 + 3 * 2


@pytest.mark.parametrize(
    ("text", "plies"),
    [
        ("extends: tic-tac-toe", 9),
        ("extends: kuhn-poker", 2 + 3),
        ("extends: leduc-poker", 3 + 2 * 4),
        ("extends: connect-four\nply_limit: 42", 42),
        ("extends: pig\nply_limit: 300", 300),
    ],
)
def test_a_tensor_has_a_row_for_each_move_of_the_longest_game(text, plies, tmp_path):
    from open_spiel.python import observation, rl_environment

    game = wrapped(variant(tmp_path, text))
    observer = observation.make_observation(game, observation.INFO_STATE_OBS_TYPE)
    assert len(observer.dict["moves"]) == plies
    env = rl_environment.Environment(game)
    assert env.observation_spec()["info_state"] == (observer.tensor.size,)
    assert len(env.reset().observations["info_state"][0]) == observer.tensor.size


@pytest.mark.parametrize(
    ("text", "why"),
    [("extends: pig", "no bound"), ("extends: chess\nply_limit: 900", "900 moves would take")],
)
def test_a_game_too_long_for_a_tensor_says_so(text, why, tmp_path):
    import pyspiel

    game = wrapped(variant(tmp_path, text))
    state = game.new_initial_state()
    assert not game.get_type().provides_information_state_tensor
    assert state.information_state_string(0).endswith(": ")
    for ask in (
        state.information_state_tensor,
        game.information_state_tensor_size,
        game.information_state_tensor_shape,
    ):
        with pytest.raises(pyspiel.SpielError, match=f"{why}.*`ply_limit`"):
            ask()
