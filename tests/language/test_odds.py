"""A die's repeated faces count, or else the author is told what to write."""

from fractions import Fraction

import pytest

from language.rulesets import fault, load, shown

FACES = "tables:\n  faces: [miss, hit]\n"
CLUB = "  weapons: |\n    weapon | {}\n    club   | {}\n    axe    | {}\n"
COPIES = "tables:\n  faces: |\n    face | copies\n    miss | 2\n    hit  | 1\n"
STATE = "state:\n  got: {type: face}\n  spare: {type: face, start: miss}\n  n: number\n"
DIE = "[miss, miss, hit]"


def game(steps, head=FACES, state=""):
    steps = "".join(f"    {line}\n" for line in steps.split("; "))
    return load(f"throwing:\n  move: throw\n  do: |\n{steps}", head + STATE + state)


def odds(loaded):
    return sorted(loaded.start().play("throw").odds().values())


@pytest.mark.parametrize(
    "steps, head, state",
    [
        (f"got = roll({DIE} if n == 0 else [miss, hit])", FACES, ""),
        (f"got = roll({DIE} if n == 0 else 2 hit + 1 miss)", FACES, ""),
        (f"let die = {DIE}; got = roll(die)", FACES, ""),
        ("let die = [spare, miss, hit]; got = roll(die)", FACES, ""),
        (f"got = roll([{DIE}, [hit]][n + 1])", FACES, ""),
        ("got = roll(die[mover])", FACES + f"define:\n  die: {{a: {DIE}, b: [hit]}}\n", ""),
        ("got = roll(die)", FACES + "define:\n  die: {1: miss, 2: miss, 3: hit}\n", ""),
        (
            "got = roll(die(n))",
            FACES + f"define:\n  die(k): |\n    if k > 0: return [hit]\n    return {DIE}\n",
            "",
        ),
        ("got = roll(club.sides)", FACES + CLUB.format("sides", "miss, miss, hit", "hit"), ""),
        (
            "got = roll(club.sides)",
            FACES + f"  weapons:\n    rows:\n      club: {{sides: {DIE}}}\n",
            "",
        ),
        ("got = roll(club.die())", FACES + CLUB.format("die()", DIE, "[hit]"), ""),
        ("n = roll(club.sides)", FACES + CLUB.format("sides (bundle of 0..1)", "0, 0, 1", "1"), ""),
        ("n = roll(bundle([0, 0, 1]) if n == 0 else bundle([1, 2]))", FACES, ""),
        ("got = roll(die)", FACES, f"  die: {{type: face, list: 3, start: {DIE}}}\n"),
        ("got = roll(die)", FACES, f"  die: {{type: bundle of face, start: {DIE}}}\n"),
        # What the warnings below advise.
        ("got = roll(bundle(face for face in faces for n in 1..face.copies))", COPIES, ""),
        ("got = roll(bundle(bag))", FACES, "  bag: {per: face, start: {miss: 2, hit: 1}}\n"),
        (
            "got = roll(bundle(each for each in side))",
            FACES,
            f"  side: {{per: 1..3, type: face, start: {DIE}}}\n",
        ),
        ("got = roll(bundle([miss, faces]))", FACES, ""),
        ("got = roll(1 miss + miss + hit)", FACES, ""),
        (f"got = roll([f for f in bundle({DIE}) if n == 0])", FACES, ""),
        ("let who = roll(bundle([a, a, b]) if n == 0 else [b]); n = who.number", FACES, ""),
    ],
)
def test_a_repeated_face_counts_twice(steps, head, state):
    loaded = game(steps, head, state)
    assert odds(loaded) == [Fraction(1, 3), Fraction(2, 3)]
    assert not [each for each in loaded.warnings if each.code == "odds"]


@pytest.mark.parametrize(
    "steps, head, state, advice",
    [
        ("got = roll(faces)", COPIES, "", "for n in 1..face.copies"),
        (
            "got = roll(die)",
            FACES,
            f"  die: {{type: set of face, start: {DIE}}}\n",
            "bundle of face",
        ),
        (
            "got = roll(die[mover])",
            FACES,
            f"  die: {{per: player, type: set of face, start: {{a: {DIE}}}}}\n",
            "bundle of face",
        ),
        ("die = 2 miss + 1 hit; got = roll(die)", FACES, "  die: set of face\n", "bundle of face"),
        (f"let die = [miss, hit]; die = {DIE}; got = roll(die)", FACES, "", "of the `let`"),
        ("got = roll(bag)", FACES, "  bag: {per: face, start: 2}\n", "`bundle(bag)`"),
        ("got = roll(side)", FACES, "  side: {per: 1..3, type: face}\n", "each for each in side"),
        ("got = roll([miss, faces])", FACES, "", "`bundle([miss, faces])`"),
        ("got = roll(miss + miss + hit)", FACES, "", "`1 miss`"),
        (f"got = roll({DIE} - spare)", FACES, "", f"`bundle({DIE})`"),
        (f"got = roll([f for f in {DIE} if n == 0])", FACES, "", f"`bundle({DIE})`"),
        ("n = roll([k for k in [0, 0, 1] if n == 0])", FACES, "", "`bundle([0, 0, 1])`"),
        ("n = roll([k // 2 for k in 1..3])", FACES, "", "`bundle(... for ...)`"),
        ("let who = roll([a, a, b] if n == 0 else [b]); n = who.number", FACES, "", "bundle([a, a"),
    ],
)
def test_repeats_that_are_lost_are_warned_of(steps, head, state, advice):
    [warning] = [each for each in game(steps, head, state).warnings if each.code == "odds"]
    assert advice in warning.message


@pytest.mark.parametrize(
    "steps, head, state",
    [
        ("got = roll(bundle(faces))", COPIES, ""),
        ("got = roll([side])", FACES, f"  side: {{per: 1..3, type: face, start: {DIE}}}\n"),
        (f"let die = {DIE}; n = count(die); got = roll(faces)", FACES, ""),
    ],
)
def test_even_odds_may_be_meant(steps, head, state):
    loaded = game(steps, head, state)
    assert odds(loaded) == [Fraction(1, 2)] * 2
    assert not [each for each in loaded.warnings if each.code == "odds"]


@pytest.mark.parametrize(
    "steps, head, advice",
    [
        ("n = roll([0, 0, 1] if n == 0 else [1])", FACES, "`bundle([0, 0, 1])`"),
        ("n = roll(club.sides)", FACES + CLUB.format("sides", "0, 0, 1", "0, 1"), "(bundle of 0.."),
        ("n = 1", FACES + CLUB.format("sides (bundle of 0..1)", "0, 2", "1"), "from 0 to 1"),
        ("got = roll(faces)", f"tables:\n  faces: {DIE}\n", f"`roll({DIE})`"),
    ],
)
def test_a_die_that_cannot_be_read_is_refused_with_the_remedy(steps, head, advice):
    assert advice in fault(game, steps, head).message


def test_a_game_that_rolls_no_such_thing_keeps_its_sets():
    head = FACES + CLUB.format("sides", "miss, miss, hit", "hit")
    assert shown("count(die) + count(club.sides)", head, f"let die = {DIE}") == "4"
