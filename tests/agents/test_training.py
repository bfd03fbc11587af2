"""The computer learns small games whose best play is known, and keeps that safely."""

import json
import logging
from functools import cache
from pathlib import Path

import pytest

import rulewright
from loading import game as bundled
from playing import contest
from rulewright import analysis
from rulewright.agents import agent, hints, methods, observe, patterns
from rulewright.agents.computer import Computer, Strength
from rulewright.agents.learning import store
from rulewright.agents.learning.policy_gradient import new_self_play, self_play
from rulewright.agents.learning.practice import Budget, learn_policy, learn_values
from rulewright.agents.preparing import first_position, ready, style_for
from rulewright.table import Table
from rulewright_cli.app import main

# The best is three spades and then three harvests, for 9; each other move is a waste.
FARM = """
format: 1
players: [solo]
options: {days: {text: How long it lasts., range: 6..7, default: 6}}
state: {spades: 0..9, crop: 0..20, day: 0..9, spare: {seen_by: nobody}}
payoffs: {range: 0..20}
rules:
  constitutive:
    working:
      text: Buy a spade, harvest with those you have, or waste the day.
      move: work(job in 0..39)
      do: |
        day += 1
        if job == 17: spades += 1
        if job == 23: crop += spades
    ending: {text: You keep the crop., end: day == days, payoff: crop}
"""
# Whoever leaves a multiple of four wins.
NIM = """
format: 1
players: [ann, bob]
state: {heap: {type: 0..30, start: 30}}
rules:
  constitutive:
    taking: {text: Take up to three., move: take(some in 1..min(heap, 3)), do: heap -= some}
    ending: {text: The last wins., end: heap == 0, winner: mover}
"""


@cache
def loaded(text=FARM, engine="native", **options):
    return rulewright.load("farm.yaml", options, engine=engine, sources={"farm.yaml": text})


@cache
def habits():
    *_, last = learn_policy(loaded(), Budget(None, 8000), 0)
    return methods.Skill(methods.HABITS, last.weights)


def crop(spec, game=None):
    return contest(game or loaded(), {"solo": agent(spec)}, 0).payoffs["solo"]


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(store, "_warned", set())
    return tmp_path / "cache" / "rulewright" / "trained"


@pytest.fixture
def kept():
    return store.keep(loaded(), habits())


@pytest.mark.slow
def test_only_timed_seats_and_those_that_ask_use_what_was_learnt(kept):
    assert crop("computer:1s") == crop("computer:5:trained") == 9
    assert crop("computer:5") == 0
    seats = ("computer", "computer:5:trained", "computer:5", "computer:easy", "random")
    assert [Table(loaded(), {"solo": seat}).trained for seat in seats] == [("solo",)] * 2 + [()] * 3
    assert str(hints(observe(loaded().start(), "solo"), "50:trained")[0][0]) == "work 17"


def test_a_file_is_unpacked_once_for_as_long_as_it_is_unchanged(kept):
    game = loaded()
    assert store.read(game) is store.read(game)
    store.keep(game, methods.Skill(methods.TREE))
    assert store.read(game).method == methods.TREE
    kept.unlink()
    assert store.read(game) is None


def test_a_policy_can_be_barred_from_a_move():
    def mean_crop(barred):
        job = new_self_play(loaded(), style_for(loaded()), habits().policy, 0)
        job.most_games, job.rollout.policy.barred[barred] = 50, 1
        runner = ready(loaded(), [self_play])
        runner.run(self_play, [(runner.context(first_position(loaded()), 2), job)])
        return 20 * job.totals[0] / job.games

    assert mean_crop(0) > 8
    assert mean_crop(17) == 0


@pytest.mark.parametrize("method", [methods.DEEPENING_WITH_VALUE, methods.TREE_WITH_VALUE])
@pytest.mark.slow
def test_a_learnt_evaluation_finds_the_rule_of_nim(method):
    *_, last = learn_values(nim := loaded(NIM), Budget(None, 10_000), 0)
    state = nim.start()
    for heap in range(30, 0, -1):
        computer = Computer(Strength(None, 1), 0, 0, 1, methods.Skill(method, None, last.weights))
        if heap % 4:
            assert str(computer.choose(observe(state, state.to_move[0]))) == f"take {heap % 4}"
        state = state.play("take 1")


@pytest.mark.slow
def test_learnt_patterns_beat_playouts_at_connect_four():
    *_, last = learn_values(four := bundled("connect-four", "native"), Budget(None, 60_000), 0)
    skill, won = methods.Skill(methods.TREE_WITH_VALUE, None, last.weights), 0
    for seed in range(12):
        seats = {player: agent("computer:200", seed) for player in four.players}
        seats[own := four.players[seed % 2]] = Computer(Strength(None, 200), seed, 0, 1, skill)
        won += contest(four, seats, seed).payoffs[own] > 0
    assert won >= 9


def test_both_engines_learn_the_same_patterns():
    games = (bundled("tic-tac-toe", engine) for engine in ("reference", "native"))
    slow, fast = ([*learn_values(game, Budget(None, 2), 3)][-1].weights for game in games)
    assert slow == fast and any(fast[-patterns.ENTRIES :])


@pytest.mark.parametrize("learn", [learn_policy, learn_values])
def test_both_engines_learn_the_same_weights(learn):
    *_, slow = learn(loaded(NIM, "reference"), Budget(None, 8), 3)
    *_, fast = learn(loaded(NIM), Budget(None, 8), 3)
    assert slow.weights == fast.weights and any(fast.weights)


@pytest.mark.parametrize("other", [{"text": FARM.replace("17", "18")}, {"days": 7}])
def test_other_rules_or_options_are_not_played_by_it(kept, other, caplog):
    table = Table(loaded(**other), {"solo": "computer"})
    assert table.trained == () and list(table.warnings) == caplog.messages
    assert "was trained on other rules, options or players" in caplog.text
    with pytest.raises(rulewright.UsageError, match="rulewright train"):
        analysis.analyse(loaded(**other), agents="computer:5", trained=True)


def edited(text, **changes):
    return json.dumps(json.loads(text) | changes)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[: len(text) // 2],
        lambda text: "[]",
        lambda text: "[" * 100_000,
        lambda text: text[:400] + text[400:].swapcase()[:8] + text[408:],
        lambda text: edited(text, method=methods.DEEPENING.name),
        lambda text: edited(text, policy=7),
    ],
)
def test_a_damaged_file_is_named_and_not_used(kept, damage, caplog):
    kept.write_text(damage(kept.read_text()))
    assert Table(loaded(), {"solo": "computer"}).trained == ()
    [warning] = caplog.records
    assert warning.levelno == logging.WARNING and str(kept) in warning.getMessage()


def test_the_file_of_other_rules_is_not_used_under_this_name(kept):
    kept.rename(store.file_for(other := loaded(FARM.replace("17", "18"))))
    assert store.read(other) is None


@pytest.mark.parametrize(
    "given", [{"seconds": 0}, {"seconds": float("nan")}, {"games": 0}, {"games": 1, "seconds": 1}]
)
def test_a_wrong_budget_is_refused(given):
    with pytest.raises(rulewright.UsageError):
        analysis.train(loaded(), **given)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("farm.yaml").write_text(FARM)
    return lambda line: (main(line.split()), *capsys.readouterr())


@pytest.mark.slow
def test_train_keeps_what_wins_and_the_other_commands_use_it(run, cache_folder):
    status, out, _ = run("train farm.yaml --games 20000 --json")
    found = json.loads(out)
    assert status == 0 and found["result"] > 8 > found["untrained_result"]
    assert found["gain"]["low"] > 0 and found["wins"] > found["gain"]["count"] / 2 == 12
    [file] = cache_folder.iterdir()
    assert str(file) == found["file"] and json.loads(file.read_text())["method"] == found["method"]

    study = "analyse farm.yaml --agent computer:5 --games 4 --ladder none --workers 1 --trained"
    status, out, _ = run(study)
    assert status == 0 and "computer:5:trained" in out
    status, out, _ = run("play farm.yaml --seat solo=computer:20 --trained")
    assert status == 0 and "computer:20, trained" in out

    first = file.read_bytes()
    assert "has forgotten" in run("train farm.yaml --forget")[1] and not file.exists()
    assert run(study)[0] == 2
    assert "clearly stronger" in run("train farm.yaml --games 20000")[1]
    assert file.read_bytes() == first


@pytest.mark.slow
def test_nothing_is_kept_where_nothing_is_gained(cache_folder):
    found = analysis.train(loaded(NIM.replace("30", "5")), games=20)
    assert (found.file, found.gain.value) == (None, 0) and not any(cache_folder.iterdir())
    assert "nothing new was kept" in found.text()


def pressing(*times):
    """A progress function that is interrupted the first time that it is told more than each."""
    left = list(times)

    def progress(done):
        if left and done > left[0]:
            left.pop(0)
            raise KeyboardInterrupt

    return progress


@pytest.mark.slow
def test_ctrl_c_goes_on_to_the_match_and_a_second_loses_nothing():
    found = analysis.train(loaded(), games=40_000, progress=pressing(0.2))
    assert found.interrupted and 0 < found.practised < 40_000 and found.wins > 2
    before = Path(found.file).read_bytes()
    again = analysis.train(loaded(), games=40, progress=pressing(-1, -1))
    assert (again.file, again.gain.count) == (None, 0) and "No game" in again.text()
    assert Path(found.file).read_bytes() == before


def test_train_says_at_once_if_it_cannot_be_of_use(run, monkeypatch):
    status, _, err = run("train snakes-and-ladders")
    assert status == 2 and "nothing to learn" in err
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("farm.yaml").resolve()))
    status, _, err = run("train farm.yaml")
    assert status == 2 and "XDG_CACHE_HOME" in err
