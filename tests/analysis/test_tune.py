import pytest

import rulewright
from analysis.planted import ARMY, COINS, HANDS
from analysis.toys import COIN, toy
from rulewright import UsageError, rulebook
from rulewright.analysis import solve, tune


@pytest.mark.slow
def test_a_goal_is_reached_by_bisection_and_written_as_a_variant():
    found = tune(
        toy(COIN, "reference", odds=90),
        {"odds": None},
        ["even"],
        agents="random",
        games=200,
        workers=1,
    )
    assert found.reached and abs(found.settings["odds"] - 50) <= 8 and len(found.tried) < 15
    assert found.goals[0].before.low > 0.8 and found.goals[0].after.count == 800
    variant = rulewright.load("v.yaml", sources={"v.yaml": found.variant, "toy.yaml": COIN})
    assert variant.options == found.settings
    assert "As a variant" in found.text() and "<svg" in found.html()


def test_a_goal_out_of_reach_is_owned_up_to():
    found = tune(
        toy(COIN, "reference"),
        {"odds": [80, 95]},
        ["even", "draws<1%"],
        agents="random",
        games=50,
        workers=1,
    )
    assert (found.reached, found.settings) == (False, {"odds": 80})
    assert [aim.reached for aim in found.goals] == [False, True]
    assert found.findings[0].startswith("The goals were not all reached")
    stuck = tune(
        toy(COIN, "reference"), {"odds": [40]}, ["length=9"], agents="random", games=5, workers=1
    )
    assert "no nearer than the game as it stands" in stuck.findings[-1]


def test_ctrl_c_gives_the_best_so_far_as_unconfirmed():
    def progress(done):
        raise KeyboardInterrupt

    calls = iter([lambda done: None, progress])
    found = tune(
        toy(COIN, "reference"), {"odds": None}, ["even"], agents="random", games=20, workers=1,
        progress=lambda done: next(calls)(done),
    )  # fmt: skip
    assert found.interrupted and not found.reached and "not confirmed" in found.findings[0]


@pytest.mark.parametrize(
    "vary, goal, words",
    [
        ({"odds": None}, "fun", "not a goal"),
        ({"odds": None}, "length", "not a goal"),
        ({"odds": None}, "draws<5", "written as `5%`"),
        ({"odds": None}, "length=9..3", "lower end"),
        ({"odds": None}, "worth:head", "Did you mean `heads`"),
        ({"odds": None}, "level", "fewer than two strategies"),
        ({"odds": [5, 500]}, "even", "not `500`"),
        ({"heads.cost": ["3-5"]}, "even", "with dots: `heads.cost=3..5`"),
        ({"odds": None}, "level:random,randon", "Did you mean `random`"),
        ({"ods": None}, "even", "no option `ods`"),
    ],
)
def test_a_wrong_call_is_explained(vary, goal, words):
    with pytest.raises(UsageError, match=words):
        tune(toy(COIN, "reference"), vary, [goal], workers=1)


@pytest.mark.slow
def test_it_finds_the_komi_that_the_solver_proves_fair():
    found = tune(toy(COINS), {"komi": range(12, 21)}, ["even"], games=6, workers=1)
    assert found.reached and solve(toy(COINS, **found.settings)).value == 0


def printed(game):
    return [line for line in rulebook.markdown(game).splitlines() if "bargain" in line]


@pytest.mark.slow
def test_it_mends_a_planted_cost(monkeypatch):
    monkeypatch.setattr("rulewright.analysis.plan._PRACTICE", range(200, 1501))
    found = tune(toy(ARMY), {"bargain.cost": [2, 3, 6]}, ["worth:bargain"], games=600, workers=1)
    assert found.reached and found.settings == {"bargain.cost": 3}
    variant = rulewright.load("v.yaml", sources={"v.yaml": found.variant, "toy.yaml": ARMY})
    mended = toy(ARMY.replace("bargain | 2", "bargain | 3"))
    assert printed(variant) == printed(mended) != printed(toy(ARMY))


@pytest.mark.slow
def test_it_levels_strategies():
    found = tune(toy(HANDS), {"luck": [0, 50, 98]}, ["level:rocky,papery"], games=500, workers=1)
    assert found.reached and found.settings == {"luck": 98}
