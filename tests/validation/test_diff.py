import pytest

from rulewright import validation
from validation.small import LOCK, RACE, rule

CARDS = """\
format: 1
players: [ann, bob]
cards: |
  name | copies
  ace  | 2
  king | 1
  jack | 1
piles:
  deck: {start: cards, seen_by: nobody}
  hand: {per: player, seen_by: player}
state:
  spots: 0..9
rules:
  constitutive:
    drawing:
      text: Draw a card, and roll.
      move: draw
      do: |
        deal(1, from=deck, to=hand[mover])
        ask(rolled)
    rolling:
      text: A two is the likelier.
      chance: rolled(n in 1..2)
      weight: n
      do: spots = n
    ending:
      text: It ends with the deck.
      end: not any(deck)
"""
HISTORY = (
    RACE.replace("total += n", "total = (total + n) % 3").replace(
        "total >= goal", "repeats(seen) >= goal // 5"
    )
    + "history:\n  seen: total\n"
)


def compared(text, *changes, **more):
    other = text
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in other
        other = other.replace(old, new)
    sources, more = {"a.yaml": text, "b.yaml": other}, {"engine": "reference"} | more
    return validation.diff("a.yaml", "b.yaml", sources=sources, **more)


def added(**clauses):
    return "    arriving:", rule("x", **clauses) + "    arriving:"


def test_a_rewrite_is_proved_the_same(engine):
    """Its moves have other ids, and its names are its own."""
    same = compared(
        RACE, "n in 1..2", "n in 0..5", '"{n}"\n', '"{n}"\n      require: 0 < n < 3\n',
        "total", "sum_so_far", "ann, bob", "x, o", "arriving", "finish", engine=engine,
    )  # fmt: skip
    assert (same.same, same.proved, same.moves) == (True, True, None)
    assert "`total` and `sum_so_far`" in same.checked[-1]


def test_so_are_cards_in_another_order_and_odds_in_other_terms():
    same = compared(
        CARDS, "  ace  | 2\n  king | 1\n", "  king | 1\n  ace  | 2\n", "weight: n", "weight: 3 * n"
    )
    assert same.same and same.proved


@pytest.mark.parametrize(
    ("text", "old", "new", "kind", "length", "responsible"),
    [
        (RACE, ">= goal", "> goal", "result", 5, "arriving"),
        (RACE, "winner: mover", "loser: mover", "result", 5, "arriving"),
        (RACE, "total += n", "total += n + total // 7", "sight", 5, "adding"),
        (RACE, *added(restrict="add", require="total + n != 6"), "moves", 2, "x"),
        (RACE, *added(after="add", when="total == 5", do="again()"), "turn", 3, "x"),
        (RACE, *added(invariant="total != 3"), "fault", 2, "x"),
        (RACE + "score: total\n", "score: total", "score: min(total, 4)", "score", 3, "adding"),
        (RACE, "state:", "ply_limit: 9\nstate:", "result", 9, None),
        (RACE, "2..3", "3", "players", 0, None),
        (HISTORY, "seen: total", "seen: total % 2", "result", 2, "arriving"),
        (CARDS, "weight: n", "weight: 1", "odds", 2, "rolling"),
        (CARDS, "ace  | 2", "ace  | 1", "sight", 0, None),
        (CARDS, ", seen_by: player", "", "sight", 0, None),
        (CARDS, "weight: n", "weight: n\n      seen_by: mover", "sight", 3, "rolling"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 22 else "",
)  # fmt: skip
def test_the_shortest_difference_and_the_rule_behind_it(text, old, new, kind, length, responsible):
    found = compared(text, old, new)
    assert (found.difference.kind, len(found.moves), found.proved) == (kind, length, True)
    assert found.difference.sides[1].rules[:1] == ((responsible,) if responsible else ())


ROLL = "        ask(rolled)"
ORDERED = CARDS.replace("seen_by: player", "seen_by: player, ordered: true")
WORN = CARDS.replace("state:", "state:\n  wear: {per: card}")
TWINS = RACE.replace('"{n}"', '"{n * 0}"\n      require: n <= total + 1').replace(
    "total += n", "total += 1"
)


@pytest.mark.parametrize(
    ("text", "old", "new", "kind", "viewer"),
    [
        (CARDS, ROLL, "        reveal(hand[mover])\n" + ROLL, "sight", "ann"),
        (ORDERED, ROLL, "        reveal(hand[mover], to=bob)\n" + ROLL, "sight", "bob"),
        (CARDS, "seen_by: nobody", "seen_by: nobody, known_to: bob", "sight", "bob"),
        (WORN, ROLL, "        wear[first(cards & ace)] = 1\n" + ROLL, "sight", None),
        (RACE + "score: 1\n", "score: 1", "score: (total - 3) // (total - 3)", "fault", None),
        (TWINS, "n * 0", "n - 1", "moves", None),
    ],
    ids=["shown", "shown in order", "known", "one copy", "score", "namesakes"],
)
@pytest.mark.slow
def test_a_difference_that_only_one_has_the_means_to_show(text, old, new, kind, viewer):
    found = compared(text, old, new).difference
    assert (found.kind, found.viewer) == (kind, viewer)


@pytest.mark.parametrize(
    ("text", "old", "new", "names"),
    [
        (RACE, "Add one or two.", "Add.", ()),
        (RACE, "state:", "score: total\nstate:", ("score",)),
        (RACE.replace("state:", "state:\n  box: {per: 1..2}"), "1..2}", "1..3}", ("box",)),
        (CARDS, ROLL, '        say("{hand[mover]}")\n' + ROLL, ("the log",)),
    ],
    ids=["nothing", "score", "entries", "say"],
)
def test_a_proof_names_what_it_leaves_out(text, old, new, names):
    same = compared(text, old, new)
    assert (same.same, same.proved, same.uncompared) == (True, True, names)
    assert ("Tried no other options or number of players." in same.checked) == (text != CARDS)


def test_nothing_is_proved_of_a_view_that_cannot_be_worked_out():
    text = RACE.replace("total: 0..99", "total: {seen_by: players}")
    found = compared(text, "by: players", "by: players if 1 // (total - 3) < 9 else nobody")
    assert not found.proved


def test_an_option_may_go_to_the_second_alone():
    found = compared(RACE, options={"goal": 5}, other_options={"leaps": True})
    assert found.moves == [] and "cannot play `leap`" in str(found.difference)


@pytest.mark.slow
def test_a_difference_behind_twelve_exact_choices():
    found = compared(LOCK, "turns >= 30", "turns >= 30 or right == 12", engine="auto", effort=0.05)
    assert len(found.moves) == 12 and not found.proved


@pytest.mark.slow
@pytest.mark.parametrize("name", ["leduc-poker", "go"])
def test_no_game_differs_from_itself(name):
    found = validation.diff(name, name, effort=0.02)
    assert found.same and not any("fault" in line for line in found.checked)
