"""Small rulesets around the steps under test, and ways to see what they do."""

from functools import cache
from textwrap import dedent, indent

import pytest

import rulewright
from rulewright.adapters.arrays import Layout

on_each_engine = pytest.mark.parametrize(
    "engine", ["plain", *(pytest.param(e, marks=pytest.mark.slow) for e in ("reference", "native"))]
)
layout = cache(Layout)
GEMS = "tables: {gems: [jet, opal, ruby, topaz]}\n"


def text_of(do="", head="state: {pot: number}", rules="", players="ann, bo, cy"):
    """`do` is the steps of the move `go`, whose rule is `going`."""
    text = f"format: 1\nplayers: [{players}]\n{dedent(head).strip()}\nrules:\n  constitutive:\n"
    if do:
        text += "    going:\n      text: Go.\n      move: go\n      do: |\n"
        text += indent(dedent(do).strip(), " " * 8) + "\n"
    return text + indent(dedent(rules).strip(), "    ") + "\n"


def load(text, engine="reference", **settings):
    return rulewright.load("tiny.yaml", engine=engine, sources={"tiny.yaml": text}, **settings)


def start(do="", engine="reference", **parts):
    return load(text_of(do, **parts), engine).start()


def offered(state, player=None):
    return [str(move) for move in state.moves(player)]


def asked(state):
    """Who is to move, and what they may say."""
    return ", ".join(state.to_move), offered(state)


def told(state, player):
    return " ".join(event.text for event in state.story(player))


def refusal(state, move, player=None):
    with pytest.raises(rulewright.IllegalMove) as refused:
        state.play(move, player)
    return refused.value


def shown(state, player):
    """All that a player is given about a state and the move that led to it."""
    return {
        "to move": state.to_move,
        "view": state.view(player),
        "information": state.information(player),
        "scene": state.scene(player),
        "story": state.story(player),
        "seen": state.seen(player),
        "prompt": player and state.prompt(player),
        "moves": player and state.moves(player),
        "array": player and layout(state.game).observe(state, player).tolist(),
    }
