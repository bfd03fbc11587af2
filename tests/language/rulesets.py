"""Small rulesets, written in the tests that use them."""

from textwrap import dedent, indent

import pytest

import rulewright


def text(rules, head=""):
    """Each rule is given a sentence, and the game two players unless `head` names some."""
    lines = []
    for line in dedent(rules).strip("\n").splitlines():
        lines += [line] if line.startswith(" ") else [line, "  text: So it is."]
    players = "" if "players:" in head else "players: [a, b]\n"
    body = indent("\n".join(lines), "    ")
    return f"format: 1\n{players}{dedent(head)}\nrules:\n  constitutive:\n{body}\n"


def load(rules, head="", **more):
    more.setdefault("engine", "reference")
    return rulewright.load("game.yaml", sources={"game.yaml": text(rules, head)}, **more)


def start(rules, head="", **more):
    return load(rules, head, **more).start()


def fault(action, *arguments, **more):
    with pytest.raises(rulewright.RulesetError) as raised:
        action(*arguments, **more)
    return raised.value.diagnostics[0]


def refusal(state, move, player=None):
    with pytest.raises(rulewright.IllegalMove) as raised:
        state.play(move, player)
    return raised.value.rule


def shown(formula, head="", setup="none_at_all = true"):
    """A formula's value in the first position, as text."""
    head = dedent(head)
    head += "" if "state:" in head else "\nstate: {none_at_all: flag}"
    steps = indent(f'{dedent(setup)}\nlet it = {formula}\nsay("= {{it}}")', "    ")
    state = start(f"only:\n  move: wait\n  setup: |\n{steps}", head)
    return state.story("a")[0].text.removeprefix("= ")
