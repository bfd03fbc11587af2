"""Poker written as a flow is the very game that the bundled rulesets make of moves."""

from pathlib import Path

import pytest

import rulewright
from loading import game


def side_by_side(ours, theirs):
    """Every pair of states at which a player acts, having checked that the trees are alike."""
    assert (ours.to_move, ours.payoffs) == (theirs.to_move, theirs.payoffs)
    moves = [
        {
            str(move).split()[-1]: (move, weight)
            for move, weight in zip(s.moves(), s.weights(), strict=True)
        }
        for s in (ours, theirs)
    ]
    assert moves[0].keys() == moves[1].keys()
    if ours.to_move not in ((), ("chance",)):
        yield ours, theirs
    for name, (move, weight) in moves[0].items():
        assert weight == moves[1][name][1]
        yield from side_by_side(ours.play(move), theirs.play(moves[1][name][0]))


def flow(name, engine):
    return rulewright.load(Path(__file__).with_name(f"{name}.yaml"), engine=engine)


@pytest.mark.parametrize(
    ("name", "engine", "count"),
    [
        *(("kuhn", engine, 12) for engine in ("plain", "reference", "native")),
        *(pytest.param("leduc", e, 936, marks=pytest.mark.slow) for e in ("plain", "native")),
    ],
)
def test_the_tree_its_payoffs_and_its_information_states_are_the_same(name, engine, count):
    pairs = side_by_side(flow(name, engine).start(), game(f"{name}-poker").start())
    known = {tuple(state.information(state.to_move[0]) for state in pair) for pair in pairs}
    assert len(known) == len({ours for ours, _ in known}) == count
    assert len({theirs for _, theirs in known}) == count


@pytest.mark.slow
def test_a_solver_finds_the_published_value_of_kuhn_poker():
    import pyspiel

    from rulewright.adapters import openspiel

    wrapped = openspiel.wrap(flow("kuhn", "native"))
    solver = pyspiel.CFRPlusSolver(wrapped)
    for _ in range(60):
        solver.evaluate_and_update_policy()
    found = pyspiel.expected_returns(
        wrapped.new_initial_state(), solver.average_policy(), -1, False
    )
    assert found[0] == pytest.approx(-1 / 18, abs=0.005)
