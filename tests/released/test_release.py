"""The two promises, held against what `record.py` took from the release. Never edit its files."""

import json
import pickle
import zipfile

import pytest

import rulewright
from released import evidence, surface
from rulewright import agents
from rulewright.table import Table

INTERFACE = json.loads((evidence.FOLDER / "interface.json").read_text("utf-8"))
TRACES = {
    trace["game"]: trace
    for trace in map(json.loads, (evidence.FOLDER / "traces.jsonl").read_text("utf-8").splitlines())
}


def kept(name):
    with zipfile.ZipFile(evidence.FOLDER / "files.zip") as files:
        return files.read(name)


VALUES = json.loads(kept("values.json"))


def last_ply(name):
    return " ".join(TRACES[name]["plies"][-1].split()[-3:])


def takes_every_call(now, then):
    """New arguments must be optional, and must not push an old one out of its place."""
    by_place = [each for each in then if each[0] != "*"]
    added = [each for each in now if each not in then]
    optional = all("=" in each or each.startswith("**") for each in added)
    return now[: len(by_place)] == by_place and set(then) <= set(now) and optional


def broken(then, now):
    gone = [name for name in then if name not in now]
    signed = [name for name in then if name in now and then[name] is not None]
    return gone + [name for name in signed if not takes_every_call(now[name] or [], then[name])]


def within(then, now):
    """A value may have gained fields, and must have kept the rest."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(k in now and within(then[k], now[k]) for k in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(then) == len(now) and all(map(within, then, now))
    return then == now


@pytest.mark.parametrize("engine", ["reference", pytest.param("native", marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", TRACES)
def test_a_bundled_game_has_the_same_rules_moves_ids_and_digests(name, engine):
    now = json.loads(json.dumps(evidence.trace(rulewright.load(name, engine=engine))))
    assert now == TRACES[name]


@pytest.mark.parametrize("name", TRACES)
def test_a_saved_game_and_a_pickle_open_whole(name):
    table = Table.from_text(kept(f"{name}.game"), engine="reference")
    for state in (table.state, pickle.loads(kept(f"{name}.pickle"))):
        assert (state.ply + 1, evidence.ply(state)) == (len(TRACES[name]["plies"]), last_ply(name))


@pytest.mark.parametrize("name", VALUES)
def test_any_other_pickle_opens_whole(name):
    now = json.loads(json.dumps(evidence.described(pickle.loads(kept(f"values/{name}.pickle")))))
    assert within(VALUES[name], now), now


def test_what_a_player_knew_is_equal_to_what_they_know_now():
    game = rulewright.load("kuhn-poker")
    state, player = evidence.seeded_game(game)[2], game.players[0]
    assert pickle.loads(kept("values/view.pickle")) == state.view(player)
    assert pickle.loads(kept("values/information.pickle")) == state.information(player)
    observation = pickle.loads(kept("values/observation.pickle"))
    assert observation.information == agents.observe(state, player).information
    # A pickle carries the text of its game, and a move belongs to just that text.
    then = evidence.seeded_game(pickle.loads(kept("kuhn-poker.pickle")).game)[2]
    for agent in pickle.loads(kept("values/agents.pickle")):
        move = agent.choose(observation)
        assert move in then.moves() and state.find(str(move)).id == move.id


def test_every_public_name_takes_the_arguments_that_it_did():
    assert broken(INTERFACE["names"], surface.names(surface.MODULES)) == []


def test_every_command_takes_the_flags_that_it_did():
    now = surface.flags()
    for command, then in INTERFACE["flags"].items():
        places = [[word for word in words if word[0] != "-"] for words in (then, now[command])]
        assert set(then) <= set(now[command]), command
        assert places[1][: len(places[0])] == places[0], command


def test_every_route_is_still_served():
    assert set(INTERFACE["routes"]["all"]) <= set(surface.served())


@pytest.mark.slow
def test_the_adapters_keep_their_names_and_their_pickles():
    assert broken(INTERFACE["adapters"], surface.names(surface.ADAPTERS)) == []
    layout, state, env = (
        pickle.loads(kept(f"adapters/{name}.pickle"))
        for name in ("layout", "openspiel", "pettingzoo")
    )
    assert state.rulewright.ply == 1 and len(state.legal_actions()) == 2
    seen = env.observe(env.agent_selection)
    assert seen["observation"].shape == (layout.size,)
    env.step(int(seen["action_mask"].argmax()))
    env.reset()
    assert env.unwrapped.rulewright.ply == 2


@pytest.mark.slow
@pytest.mark.parametrize("name", TRACES)
def test_observation_arrays_are_the_same(name):
    assert evidence.arrays(rulewright.load(name)) == INTERFACE["arrays"][name]
