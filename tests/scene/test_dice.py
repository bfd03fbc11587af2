"""Dice that are kept for each row of a table can be told apart."""

import re

import pytest

import rulewright
from rulewright.scene.svg import face
from rulewright.scene.text import diagram
from rulewright_cli.terminal.drawing.canvas import Palette
from rulewright_cli.terminal.drawing.layout import draw

KITES = """
format: 1
players: [ann, bo]
tables:
  kites: |
    kite  | colour
    red   |
    storm | green
    plain |
state:
  die: DIE
display:
  dice: die
rules:
  constitutive:
    throwing: {text: Throw., move: throw, do: 'STEPS'}
    ending: {text: Stop., end: times(throw) == 2}
"""


def thrown(die="{per: kite, type: 0..6}", steps="die[[storm, plain]] = 4"):
    text = KITES.replace("DIE", die).replace("STEPS", steps)
    game = rulewright.load("a.yaml", sources={"a.yaml": text}, engine="plain")
    return game.start().play("throw").scene("ann")


@pytest.mark.parametrize(
    ("die", "steps", "line"),
    [
        ("{per: kite, type: 0..6}", "die[storm] = 4", "die: red -, storm 4, plain -"),
        (
            "{per: [player, kite], type: 0..6}",
            "die[bo][red] = 2",
            "bo die: red 2, storm -, plain -",
        ),
        ("{per: 1..2, type: 0..6}", "die[2] = 5", "die: #1 -, #2 5"),
        (
            "{per: kite, type: bundle of 1..6}",
            "die[red] = [1, 2]",
            "die: red 1, red 2, storm -, plain -",
        ),
        (
            "{per: kite, type: 0..6, seen_by: nobody}",
            "die[red] = 2",
            "die: red ?, storm ?, plain ?",
        ),
        ("{type: bundle of 0..2}", "die = [0, 2]", "die: 0 2"),
    ],
)
def test_each_die_is_named_and_keeps_its_place(die, steps, line):
    assert line in diagram(thrown(die, steps)).splitlines()


def test_a_die_is_drawn_with_its_name_and_colour():
    scene = thrown()
    (dice,) = scene.dice
    red, green, none = (colour for _, colour, _ in dice.labelled())
    assert red and green and red != green and not none and dice.faces == (4, 4)
    picture = face(dice)
    assert re.findall(r">(\w+)</text>", picture) == ["red", "storm", "plain"] and green in picture
    rows = [*draw(scene, Palette(True, False), 80, 20).rows()]
    lines = ["".join(text for text, _ in row).replace("│", " ").split() for row in rows]
    assert lines.index(["red", "storm", "plain"]) == lines.index(["-", "4", "4"]) + 2
    assert [text for row in rows for text, ink in row if ink.ground == green] == [" 4 "]
