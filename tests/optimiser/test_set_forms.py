"""Each `wherever` of the standard library gives just the cells for which its definition holds."""

import random

import pytest
import yaml

import rulewright
from errors.small_game import altered
from rulewright.compiler.source.bundled import rulesets
from rulewright.game import internal
from rulewright.game.internal import compiled

LIBRARY = next(iter(rulesets().values())).parent / "lib"
USES = {
    "flanked": [
        "any(flanked(cell, over=theirs, by=mine))",
        "any(flanked(cell, over=occupied, by=mine))",
        "any(flanked(cell, over=empty, by=theirs, along=[right, up_left]))",
    ],
}


def test_every_set_form_is_tried():
    files = [yaml.safe_load(path.read_text("utf-8"))["define"] for path in LIBRARY.glob("*.yaml")]
    assert {name.split("(")[0] for f in files for name in f if "wherever" in f[name]} == set(USES)


@pytest.mark.parametrize("board", ["{grid: 7x5}", "{grid: 5x5, tiles: hex}", "{grid: 12x12}"])
@pytest.mark.parametrize("use", [use for uses in USES.values() for use in uses])
def test_set_form_agrees_with_its_definition(use, board):
    text = altered(
        "    asking: {text: Ask., move: ask_about(cell in cells), require: '" + use + "'}",
        board=board,
    )
    game = rulewright.load("it.yaml", engine="reference", sources={"it.yaml": text})
    state, luck, program, held = game.start(), random.Random(1), compiled(game).program, 0
    while not state.over:
        if state.ply % 7 == 0:
            seat = game.players.index(state.to_move[0])
            # A refusal asks the definition about one cell; a listing asks the set form about all.
            asked = (
                compiled(game).engine.value(
                    program.refusal, internal.position(state), (seat, number)
                )
                for number in range(game.action_count)
            )
            one_by_one = [number for number, verdict in enumerate(asked) if verdict < 0]
            assert [move.id for move in state.moves()] == one_by_one
            held += sum(move.rule == "asking" for move in state.moves())
        state = state.play(luck.choice([m for m in state.moves() if m.rule == "marking"]))
    assert held > 0
