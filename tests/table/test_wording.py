"""The author's own words, and the default ones."""

import re
from pathlib import Path

import pytest

import rulewright
from loading import game, played
from pauses import tiny
from rulewright.table import Table

PAGE = (Path(__file__).parents[2] / "docs/wording.md").read_text("utf-8")
ORCHARD, TRANSCRIPT, VOTING = re.findall(r"(?ms)^```\w*\n(.*?)^```", PAGE)


def lines(state, viewer=None):
    return [line.text for line in Table.at(state).narration(viewer)]


def one_move(move, text="Do it.", players="ann, bo", more=""):
    rules = f"doing:\n  text: {text}\n  move: {move}\n{more}"
    return tiny.start(head="board: {grid: 2x2}\npieces: {stone: {}}", rules=rules, players=players)


def test_the_manuals_example_reads_as_printed():
    start = tiny.load(ORCHARD).start()
    late = played(start, "pick 3, pick 2")
    told = [f"{x.text} [{x.rule}]" for x in Table.at(late.play("pick 1")).narration(None)]
    refused = str(tiny.refusal(late, "pick 2"))
    assert [start.scene(None).status, *told[:3], refused, *told[3:]] == TRANSCRIPT.splitlines()
    assert late.prompt("james") == "Pick from the 1 apple on the tree."
    assert late.play("pick 1").scene(None).status == "James wins, 4 to 2. The tree is bare."


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("james", "Do it.", "James marks a1."),
        ("thomas", "Do it.", "Thomas marks a1."),
        ("hounds", "Do it.", "Hounds mark a1."),
        ("geese", "Do it.", "Geese mark a1."),
        ("red_boss", "Do it.", "Red boss marks a1."),
        ("ramses", "Ramses begins.", "Ramses marks a1."),
        ("sheep", "The sheep begin.", "Sheep mark a1."),
    ],
)
def test_a_verb_agrees_with_any_name(name, text, line):
    assert lines(one_move("mark(cell in empty)", text, f"{name}, bo").play("mark a1")) == [line]


@pytest.mark.parametrize(
    ("move", "text", "typed", "prompt", "line"),
    [
        ("end", "Do it.", "end", "Finish", "Ann finishes."),
        ("place(cell in empty)", "Do it.", "place a1", "Place a stone", "Ann places on a1."),
        (
            "quarry(cell in empty)",
            "Quarry.",
            "quarry a1",
            "Choose where to quarry",
            "Ann quarries a1.",
        ),
        (
            "bonus(n in 1..2)",
            "A bonus is due.",
            "bonus 1",
            "Make a “bonus” move",
            "Ann chooses bonus 1.",
        ),
        (
            "march(from in cells, to in cells)",
            "Go.",
            "march a1 b2",
            "Choose how to march",
            "Ann marches from a1 to b2.",
        ),
    ],
)
def test_a_move_is_asked_for_and_told_by_its_name(move, text, typed, prompt, line):
    start = one_move(move, text)
    assert (start.scene(None).status, lines(start.play(typed))) == (
        f"Ann to move: {prompt}.",
        [line],
    )


SECRET = "state: {code: {per: player, type: 0..9, start: 7, seen_by: owner}}"
WORDED = """
going:
  text: Go.
  move: go(far in 1..2)
  told: "{mover} goes {far}, with {code[mover]}"
  prompt: Go, with {code[mover]}
  require: far == 1
  refusal: "{far} is too far for {code[opponent]}"
"""


def test_words_that_rest_on_a_secret_are_only_for_those_who_know_it():
    start = tiny.start(head=SECRET, rules=WORDED, players="ann, bo")
    assert [start.scene(p).status for p in ("ann", "bo")] == [
        "Ann to move: Go, with 7.",
        "Ann to move.",
    ]
    assert [lines(start.play("go 1"), p) for p in ("ann", "bo")] == [
        ["Ann goes 1, with 7."],
        ["Ann goes 1."],
    ]
    assert str(tiny.refusal(start, "go 2")).startswith("go 2 is not allowed.")


def test_a_variant_that_changes_a_rule_loses_its_words():
    changed = "bare-tree: {text: It ends early., end: apples < 7, winner: mover}"
    sources = {"a.yaml": ORCHARD, "b.yaml": f"format: 1\nextends: a.yaml\nreplace:\n  {changed}"}
    state = rulewright.load("b.yaml", sources=sources, engine="reference").start().play("pick 1")
    assert lines(state) == ["1 apple for James.", "It ends early. James wins."]


@pytest.mark.parametrize(
    ("steps", "answer", "told"),
    [
        ('choose(gems, "Choose a gem for the crown")', "jet", "Ann chooses jet for the crown."),
        ('let x = choose(gems, "Which?")\nsay("{mover} wears {x}.")', "jet", "Ann wears jet."),
        ('choose(gems, "Which?")\nsay("{mover} smiles.")', "jet", "Ann chooses jet. Ann smiles."),
        ('choose(gems, "Want one?", optional=true)', "done", "Ann says no to “Want one?”"),
        (
            'choose(gems, "Which?")\nreveal(rich)',
            "jet",
            "Ann chooses jet. Ann shows the answer to “rich”: no.",
        ),
    ],
)
def test_an_answer_is_told_by_its_prompt_or_by_the_say_that_names_it(steps, answer, told):
    steps = steps.replace("choose", "let _ = choose", steps.startswith("choose"))
    start = tiny.start(steps, head=tiny.GEMS + "state: {rich: flag}")
    assert lines(played(start, ["go", answer]))[1:] == [told]


def test_a_long_run_of_luck_is_one_short_line():
    state = tiny.start("for _ in 1..20:\n  pot += roll(1..2)").play("go")
    assert lines(played(state, ["1"] * 20))[1:] == ["Luck picks 20 times. Go."]


def test_congkak_names_each_relay_the_last_hole_and_the_capture():
    position = "\n      40  0 0 3 0 0 0 0  50\n          0 0 0 0 1 2 2"
    text = "format: 1\nextends: congkak\nexamples:\n  short:\n    options: {opening: in_turn}\n"
    sources = {"a.yaml": f"{text}    position: |{position}\n"}
    short = rulewright.load("a.yaml", sources=sources, engine="reference", example="short").start()
    assert lines(short.play("1")) == [
        "South sows 2 seeds from S1.",
        "South relays 2 seeds from S3.",
        "The last seed lands alone in S5.",
        "South captures 3 seeds from N3.",
        "North has nothing to sow, and is skipped.",
    ]


def test_congkak_says_why_the_opening_gives_the_turn():
    start = game("congkak").start()
    assert lines(played(start, "1, 1"))[-1].startswith("They stopped on the same beat")
    assert lines(played(start, "1, 2"))[-1].startswith("Only South stopped in a store")


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        ("career, job chef, spin, spun 3", "Red cannot afford the insurance, at 20,000."),
        ("college, spin, spun 5", "Red has no insurance, and pays 10,000."),
    ],
)
def test_a_square_of_life_says_what_it_did_even_if_nothing(moves, line):
    assert lines(played(game("life").start(), moves))[-1] == line


def test_pac_man_is_said_to_be_caught():
    state = game("pacman", example="a catch ends the turn").start()
    assert lines(state)[-1] == "Pac-Man is caught on i10! He loses a life, and has 3 left."
