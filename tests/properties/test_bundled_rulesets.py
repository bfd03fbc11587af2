"""What must hold of every bundled ruleset, under any options and any number of players."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright
from loading import BUNDLED, SMALL, game
from rulewright.table import Table
from thorough import some

PLIES = 40


def settings_of(name):
    usual = game(name)
    options = {option.name: st.sampled_from(option.choices[:12]) for option in usual.settings}
    return st.tuples(st.sampled_from(usual.player_counts), st.fixed_dictionaries(options))


def walk(data, name, engine="reference"):
    """The states of the beginning of a game. `play` tests the invariants at each."""
    players, options = data.draw(settings_of(name))
    dice = data.draw(st.randoms(use_true_random=True))
    state = game(name, engine, players, **options).start()
    while not state.over and state.ply < PLIES:
        yield state, dice
        player = dice.choice(state.to_move)
        state = state.play(dice.choices(state.moves(player))[0], player)
    yield state, dice


@pytest.mark.parametrize("name", some(BUNDLED))
@settings(max_examples=3)
@given(data=st.data())
@pytest.mark.slow
def test_listed_moves_play_and_no_others_do(name, data):
    for state, dice in walk(data, name):
        loaded = state.game
        for player in state.to_move:
            moves = state.moves(player)
            ids = [move.id for move in moves]
            assert ids and ids == sorted(set(ids)) and len(set(map(str, moves))) == len(ids)
            for move in dice.sample(moves, min(len(moves), 3)):
                assert loaded.move(move.id) == move and str(loaded.move(move.id)) == str(move)
                assert state.find(f" {str(move).swapcase()} ", player) == move
                assert state.play(move, player).last == (player, move)
            for number in set(dice.choices(range(loaded.action_count), k=4)) - set(ids):
                with pytest.raises(rulewright.IllegalMove) as refused:
                    state.play(loaded.move(number), player)
                assert loaded.rule(refused.value.rule).text in str(refused.value)
        for player in set(loaded.players) - set(state.to_move):
            assert state.moves(player) == []
        odds = state.odds()
        assert sum(odds.values()) == (state.to_move == ("chance",)) and all(odds.values())


@pytest.mark.slow
@pytest.mark.parametrize("name", [*SMALL, "court"])
@settings(max_examples=2)
@given(data=st.data())
def test_states_never_change(name, data):
    def facts(state):
        return hash(state), state.digest(), state.to_move, state.scores, state.moves()

    noted = [(state, facts(state)) for state, _ in walk(data, name)]
    again = noted[0][0]
    for state, before in noted:
        again = again.play(state.last[1], state.last[0]) if state.last else again
        assert facts(state) == before == facts(again) and again == state


@pytest.mark.parametrize("name", some(BUNDLED[::-1]))
@settings(max_examples=2)
@given(data=st.data())
@pytest.mark.slow
def test_a_saved_or_pickled_game_resumes_at_the_same_state(name, data):
    *_, (state, _) = walk(data, name)
    resumed = Table.from_text(Table.at(state, seed=1).text(), engine="reference").state
    for copy in (resumed, pickle.loads(pickle.dumps(state))):
        assert copy.game.options == state.game.options and copy.digest() == state.digest()
        assert copy == state
        assert [(by, str(move)) for by, move in copy.history] == [
            (by, str(move)) for by, move in state.history
        ]


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.slow
def test_it_reads_as_a_rulebook(name):
    loaded = game(name)
    assert loaded.title and loaded.about and loaded.examples
    assert all(rule.text.endswith(".") for rule in loaded.rules)
    assert any("invariant:" in text for text in loaded.sources.values())
    assert loaded.action_count <= 32768
