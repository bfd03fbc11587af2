"""What the log says of answers, and of what came of them."""

import textwrap

import pytest

import rulewright
from rulewright import IllegalMove
from rulewright.table import Table
from rulewright_cli.terminal.replies import refused
from table.test_wording import VOTING

GAME = """
format: 1
players: [ann, bo]
board: {grid: 2x2}
pieces: {cubes: {heap: 9, per: player}}
cards: {rows: {sun: {}, moon: {}}}
piles: {hat: {}}
state:
  score: {per: player}
  vote: {per: player, type: flag}
  busy: {per: player, type: flag, lasts: turn}
  row: {per: player, list: 4}
  plan: {per: player, list: 4, seen_by: owner}
rules:
  constitutive:
    resting: {text: Rest., move: rest}
    crossing:
      text: Cross a number off.
      move: red(n in 2..12)
      require: n + score[mover] == NUMBER
    noting:
      text: Note it.
      stage: noting
      do: say("Noted.")
    going:
      text: Go.
      move: go
      do: |
"""


def start(steps, number=9):
    text = GAME.replace("NUMBER", str(number)) + textwrap.indent(steps, " " * 8)
    return rulewright.load("a.yaml", sources={"a.yaml": text}, engine="plain").start()


def told(steps, *answers, viewer="bo"):
    state = start(steps).play("go")
    for answer in answers:
        state = state.play(answer, state.to_move[0])
    return " ".join(line.text for line in Table.at(state).narration(viewer)[1:])


def at_once(*steps):
    return "\n  ".join(["for player in together(players):", *steps])


@pytest.mark.parametrize(
    ("viewer", "own"), [("bo", "Bo takes 3."), (None, "Bo chooses in secret.")]
)
def test_what_all_did_at_once_is_not_put_down_to_the_last(viewer, own):
    steps = at_once('push(choose(1..9, "Take one"), row[player])', "score[player] += 1")
    assert told(steps, "9", "3", viewer=viewer) == (
        f"Ann chooses in secret. {own} Ann's “row” now includes 9; Bo's “row” now includes 3; "
        "Ann scores 1; Bo scores 1."
    )


def test_a_secret_list_is_not_told():
    steps = at_once('push(choose(1..9, "Take one"), plan[player])')
    assert told(steps, "9", "3") == told(steps, "8", "3")


def test_the_manuals_votes_are_told_once_all_are_in():
    steps = textwrap.dedent(VOTING.removeprefix("do: |\n"))
    assert told(steps, "yes") == "Ann chooses in secret."
    assert told(steps, "yes", "no").endswith(" Ann votes yes. Bo votes no.")


def test_the_mover_is_named_after_another_has_scored():
    state = start("score += 1").play("rest").play("go")
    assert state.story(None)[0].text.endswith(": Ann scores 1; Bo scores 1.")


def test_what_only_lasts_a_turn_is_not_told_after_a_stage_has_spoken():
    assert told("busy[mover] = true\nnoting") == "Noted."


@pytest.mark.parametrize(
    ("question", "answer", "line"),
    [
        ('cells, "Move a cube from"', "a1", "Ann moves a cube from a1."),
        ('cells, "Put your cube on:"', "a1", "Ann puts their cube on a1."),
        ('cells, "Move a cube from", optional=true', "done", "Ann moves nothing."),
        ('cells, "Move a cube from", seen_by=mover', "a1", "Ann chooses in secret."),
        ('cells, "Choose a cell to move from"', "a1", "Ann chooses a1 to move from."),
        ('cells, "Move a cube"', "a1", "Ann chooses a1 for “Move a cube”."),
        ('cells, "Move cubes from", count=0..3', "a1 + b1 + done", "Ann chooses a1, b1."),
        ('1..9, "Raise to"', "4", "Ann raises to 4."),
        ('hat, "Trade a card in"', "sun", "Ann trades sun."),
    ],
)
def test_an_answer_reads_as_a_sentence(question, answer, line):
    assert told(f"let it = choose({question})", answer) == line


def test_an_answer_says_how_many_went_on_a_heap():
    steps = 'let site = choose(cells, "Choose where to recruit")\ncubes[mover][site] += 2'
    assert told(steps, "a1") == "Ann chooses a1: 2 cubes go on a1."


@pytest.mark.parametrize(
    ("number", "typed", "hint"),
    [
        (9, "red 2", "Did you mean `red 9`?"),
        (13, "red 2", "Legal moves: rest, go."),
        (13, "red 1", "Legal moves: rest, go."),
        (13, "rset", "Did you mean `rest`"),
    ],
)
def test_a_suggestion_is_akin_to_what_was_typed(number, typed, hint):
    table = Table.at(start("score += 1", number))
    with pytest.raises(IllegalMove) as refusal:
        table.state.play(typed)
    ((_, (found, _)),) = refused(table, "ann", typed, refusal.value)
    assert hint in found
