"""A small sound ruleset for tests to alter, and ways to load the result."""

import pytest

import rulewright

SOUND = """\
format: 1
players: [x, o]
board: {grid: 3x3}
pieces:
  mark: {x: X, o: O}
rules:
  constitutive:
    marking:
      text: Mark an empty cell.
      move: place(cell in empty)
      do: put(mover.mark, cell)
    full:
      text: A full board is a draw.
      end: not any(empty)
"""


def altered(sections="", **clauses):
    """With further sections, and with new text after the colon of some keys."""
    lines = []
    for line in SOUND.splitlines():
        key = line.partition(":")[0]
        lines.append(f"{key}: {clauses.pop(key.strip())}" if key.strip() in clauses else line)
    lines[10:10] = [f"      {key}: {value}" for key, value in clauses.items()]
    return "\n".join([*lines, sections, ""])


def load(text, **settings):
    return rulewright.load("game.yaml", engine="reference", sources={"game.yaml": text}, **settings)


def faults(text, **settings):
    with pytest.raises(rulewright.RulesetError) as raised:
        load(text, **settings)
    return raised.value.diagnostics


def holds(formula, text, moves=()):
    """Whether a formula is true after these moves, as an ending sees it."""
    state = load(text.replace("end: not any(empty)", f"end: {formula}")).start()
    for move in moves:
        state = state.play(move)
    return state.over
