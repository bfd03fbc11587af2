"""`engine="plain"` does without the optimiser wherever a game is used, and plays the same games.

`tests/native/test_lockstep.py` holds the other engines to it, step by step, on every bundled game.
"""

import json
import pickle

import pytest

import rulewright
from rulewright import agents, analysis, simulation, validation
from rulewright.compiler.optimiser import Optimiser
from rulewright.table import Table
from rulewright_cli.app import main


@pytest.fixture
def forbid_optimiser(monkeypatch):
    def forbidden(self, func):
        raise AssertionError("the optimiser ran")

    return lambda: monkeypatch.setattr(Optimiser, "__call__", forbidden)


def uses(name, engine):
    game = rulewright.load(name, engine=engine)
    table = Table(game, dict.fromkeys(game.players, "computer:20"), seed=3)
    table.run()
    return (
        table.text(),
        Table.from_text(table.text(), engine=engine).state.digest(),
        pickle.loads(pickle.dumps(table.state)).digest(),
        simulation.perft(game.start(), 3),
        list(simulation.random_games(game.start(), 1, 0, 5, checked=True)),
        analysis.analyse(game, games=20, ladder=[], workers=1).length,
        validation.validate(name, engine=engine, effort=0.02).ok,
    )


@pytest.mark.parametrize("name", ["tic-tac-toe", "kuhn-poker"])
@pytest.mark.slow
def test_it_gives_the_same_results_without_the_optimiser(name, forbid_optimiser):
    expected = uses(name, "reference")
    forbid_optimiser()
    assert uses(name, "plain") == expected
    with pytest.raises(AssertionError, match="the optimiser ran"):
        rulewright.load(name, engine="reference").start()


def test_the_computer_draws_the_same_playouts_where_moves_are_screened():
    def hints(engine):
        state = rulewright.load("go", {"size": 5}, engine=engine).start()
        return agents.hints(agents.observe(state, state.to_move[0]), "10")

    assert hints("plain") == hints("reference")


def test_it_is_chosen_at_the_command_line(capsys, forbid_optimiser):
    forbid_optimiser()
    assert main(["bench", "pig", "--engine", "plain", "--seconds", "0.01", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["engine"] == "plain"
