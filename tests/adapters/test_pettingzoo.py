"""Our games under PettingZoo's own tests."""

import pickle
from xml.etree import ElementTree

import pytest

import rulewright
from loading import LARGE, SMALL
from thorough import some

# Its tests also warn of matters of taste, such as agents that are not called `player_0`.
pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::UserWarning")]


def environment(game, render_mode=None, **settings):
    from rulewright.adapters import pettingzoo

    game = rulewright.load(game, **settings) if isinstance(game, str) else game
    return pettingzoo.env(game, render_mode)


def episode(env, seed=None):
    """Always makes the first legal move. Gives how the game ended for each agent."""
    env.reset(seed=seed)
    ends = {}
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            ends[agent] = reward, terminated, truncated
        env.step(None if agent in ends else seen["action_mask"].argmax())
    return ends


@pytest.mark.parametrize("name", [*some(SMALL[::-1]), *LARGE])
def test_a_game_passes_the_api_and_seed_tests(name):
    from pettingzoo.test import api_test, seed_test

    game = rulewright.load(name, engine="reference")
    api_test(environment(game), num_cycles=100)
    seed_test(lambda: environment(game), num_cycles=30)
    env = environment(game, "ansi")
    env.reset(seed=0)
    assert env.render().endswith(".")


def test_rewards_are_the_payoffs():
    assert episode(environment("tic-tac-toe")) == {"x": (1, True, False), "o": (-1, True, False)}


def test_a_game_of_pure_luck_takes_one_step():
    ends = episode(environment("snakes-and-ladders"), seed=0)
    assert [reward for reward, _, _ in ends.values()].count(1) == 1


def test_a_game_cut_short_is_a_truncation():
    sources = {"short.yaml": "format: 1\nextends: tic-tac-toe\nply_limit: 3"}
    sources |= rulewright.load("tic-tac-toe").sources
    ends = episode(environment("short.yaml", sources=sources))
    assert set(ends.values()) == {(0, False, True)}


@pytest.mark.parametrize("name", ["size", "players"])
def test_a_reset_warns_that_it_cannot_change_the_game(name):
    env = environment("hex", options={"size": 5})
    with pytest.warns(UserWarning, match=f"cannot change `{name}`") as warned:
        env.reset(options={name: 9})
    assert warned[0].filename == __file__
    assert env.last()[0]["action_mask"].sum() == 25


@pytest.mark.filterwarnings("error")
def test_options_that_change_nothing_are_harmless():
    env = environment("hex", options={"size": 5})
    env.reset(options={"size": 5, "players": 2, "options": 1})
    assert env.last()[0]["action_mask"].sum() == 25


@pytest.mark.parametrize(("resets", "games"), [([], 3), ([None], 3), ([7], 1), ([7, None], 1)])
def test_copies_deal_alike_only_after_a_seed(resets, games):
    env = environment("hearts")
    for seed in resets:
        env.reset(seed=seed)
    copies = [pickle.loads(pickle.dumps(env)) for _ in range(3)]
    for each in copies:
        each.reset()
    assert len({tuple(each.unwrapped.rulewright.history) for each in copies}) == games


def test_a_seed_fixes_a_series_of_different_games():
    def deals(seed):
        env = environment("hearts")
        for each in (seed, None, None):
            env.reset(seed=each)
            yield tuple(env.unwrapped.rulewright.history)

    assert list(deals(1)) == list(deals(1))
    assert len({*deals(1), *deals(2)}) == 6


def test_an_illegal_action_cites_its_rule_and_changes_nothing():
    env = environment("othello")
    env.reset()
    with pytest.raises(rulewright.IllegalMove) as refusal:
        env.step(0)
    assert refusal.value.rule == "must-capture"
    assert env.unwrapped.rulewright.ply == 0


def test_rendering(capsys):
    env = environment("tic-tac-toe", "human")
    env.reset()
    env.step(env.unwrapped.rulewright.find("b2").id)
    assert capsys.readouterr().out.startswith(" . . .\n . X .\n . . .\n")
    env = environment("tic-tac-toe", "svg")
    env.reset()
    assert ElementTree.fromstring(env.render()).tag.endswith("svg")
    with pytest.raises(ValueError, match="ansi, human, svg"):
        environment("tic-tac-toe", "film")


def test_an_environment_pickles_in_mid_game():
    env = environment("leduc-poker")
    env.reset(seed=3)
    twin = pickle.loads(pickle.dumps(env))
    assert (twin.last()[0]["observation"] == env.last()[0]["observation"]).all()
    assert episode(twin) == episode(env)
