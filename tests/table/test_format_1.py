"""What format 1 promised. The fixtures are never edited; the figures were added up by hand."""

from pathlib import Path

import pytest

import rulewright
from rulewright.table import Table

FOLDER = Path(__file__).parents[1] / "fixtures" / "format-1"


def test_the_ruleset_loads_and_means_what_it_did():
    game = rulewright.load(FOLDER / "caravan.yaml", example="the highest bidder pays and leads")
    state = game.start()
    assert (state.to_move, state.scores) == (("blue",), {"red": 3, "blue": 1})
    assert set(map(str, state.moves())) == {f"{n}S {to}" for n in "123" for to in ("a2", "b1")}
    assert list(map(str, state.play("3S a2").odds().values())) == ["3/4", "1/4"]


@pytest.mark.parametrize("engine", ["reference", "native"])
def test_the_saved_game_opens_and_its_luck_goes_on_as_it_would_have(engine):
    saved = (FOLDER / "caravan.game").read_bytes()
    table = Table.from_text(saved, engine=engine)
    assert (table.ply, table.state.scores) == (24, {"red": 7, "blue": 7, "green": 6})
    table.run()
    later = [move for _, move in table.history(None)[24:]]
    assert later == ["6S b1", "weather calm", "4S d1", "weather calm"]
