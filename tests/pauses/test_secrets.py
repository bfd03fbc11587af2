"""What each player learns from a pause: whether it is put, what is picked, and how."""

from fractions import Fraction

import pytest

from loading import played
from pauses.tiny import asked, offered, on_each_engine, refusal, shown, start, text_of, told
from rulewright.validation import validate

HEAD = """
cards: {ranks: [axe, bow, cap, shield]}
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  stack: {ordered: true, seen_by: nobody}
  table: {}
state:
  pot: number
  bid: {per: player, type: 0..4, seen_by: owner}
score: pot
define:
  guards(player): hand[player] & shield
"""
DEALING = "dealing: {text: Bo is dealt two cards., setup: 'deal(2, from=deck, to=hand[bo])'}\n"


def dealt(do, engine="reference"):
    """Just after `go`: with Bo holding the shield, and without it."""
    first = start(do, engine, head=HEAD, rules=DEALING)
    return played(first, "axe, shield, go"), played(first, "axe, bow, go")


@on_each_engine
@pytest.mark.parametrize(
    ("do", "with_it", "without"),
    [
        ('if may("Q", by=bo, when=shield in hand[bo]): pot = 1', ["yes", "no"], ["no"]),
        ('if may("Q", by=bo, when=any(guards(bo))): pot = 1', ["yes", "no"], ["no"]),
        ('let it = any(guards(bo))\nif may("Q", by=bo, when=it): pot = 1', ["yes", "no"], ["no"]),
        ('put(choose(guards(bo), "Q", by=bo, optional=true), table)', ["shield", "done"], ["done"]),
        ('put(choose(guards(bo), "Q", by=bo), table)', ["shield"], ["done"]),
        ('put(choose(guards(bo), "Q", by=bo, count=0..2), table)', ["shield", "done"], ["done"]),
        ('pot = count(choose(players, "Q", by=bo, count=count(guards(bo))))', None, ["done"]),
        ('pot = choose(1..count(guards(bo)), "Q", by=bo)', ["1"], ["done"]),
        ('menu("Q", by=bo):\n  "block" if any(guards(bo)): pot = 1', ["block"], ["done"]),
        (
            'menu("Q", by=others):\n  "up" if any(guards(chooser)): pot = 1',
            ["up", "done"],
            ["done"],
        ),
        (
            'let n = 0\nif any(guards(bo)): n = 1\nif may("Q", by=bo, when=n == 1): pot = 1',
            ["yes", "no"],
            ["no"],
        ),
        (
            'put(choose(hand[bo], "Q", by=bo, count=1, where=shield in selection), table)',
            ["shield"],
            ["done"],
        ),
    ],
)
def test_a_pause_that_rests_on_a_secret_is_always_put(do, with_it, without, engine):
    one, other = dealt(do, engine)
    assert asked(one) == ("bo", with_it or ["ann", "bo", "cy"]) and asked(other) == ("bo", without)
    assert shown(one, "ann") == shown(other, "ann")
    if with_it and without[0] in with_it:
        assert shown(one.play(without[0]), "ann") == shown(other.play(without[0]), "ann")


@on_each_engine
@pytest.mark.slow
def test_a_secret_selection_ends_in_done_unless_it_reaches_a_public_maximum(engine):
    do = 'put(choose(hand[bo] - shield, "Q", by=bo, count=COUNT), deck)'
    one, two = dealt(do.replace("COUNT", "2"), engine)
    assert asked(one.play("axe")) == ("bo", ["done"])
    assert shown(one.play("axe"), "ann") == shown(two.play("axe"), "ann")
    assert offered(played(two, "axe, bow")) == ["go"]
    _, two = dealt(do.replace("COUNT", "count(hand[bo] - shield)"), engine)
    assert asked(played(two, "axe, bow")) == ("bo", ["done"])
    assert offered(two.play("bow + axe")) == ["go"]


def witnesses(state, word):
    """Who has the word in the notation of the last move. Nobody else may have it in the story."""
    viewers = [*state.game.players, None]
    seeing = [viewer for viewer in viewers if word in state.seen(viewer)]
    assert all(word not in told(state, viewer) for viewer in viewers if viewer not in seeing)
    return seeing


EVERYONE = ["ann", "bo", "cy", None]


@pytest.mark.parametrize(
    ("pause", "answer", "seeing"),
    [
        ('choose(hand[bo], "Q", by=bo)', "axe", ["bo"]),
        ('choose(hand[bo] - cap, "Q", by=bo, count=1)', "axe", ["bo"]),
        ('choose(hand[bo], "Q", by=bo, seen_by=[bo, cy])', "axe", ["bo", "cy"]),
        ('choose(hand[bo], "Q", by=bo, seen_by=players)', "axe", EVERYONE),
        ('choose(cards, "Q", by=bo)', "cap", EVERYONE),
        ('choose(cards, "Q", by=bo, seen_by=bo)', "cap", ["bo"]),
        ('may("Q", by=bo)', "yes", EVERYONE),
        ('may("Q", by=bo, seen_by=bo)', "yes", ["bo"]),
        ("roll(7..8)", "7", EVERYONE),
        ("roll(7..8, seen_by=cy)", "7", ["cy"]),
        ("roll(7..8, seen_by=nobody)", "7", []),
        ("deal(1, from=deck, to=hand[cy])", "cap", ["cy"]),
        ("deal(1, from=hand[bo], to=hand[cy])", "axe", ["bo", "cy"]),
        ("deal(1, from=hand[bo], to=deck)", "axe", ["bo"]),
        ("deal(1, from=deck, to=table)", "cap", EVERYONE),
        ("deal(1, from=deck, to=hand[cy], seen_by=players)", "cap", EVERYONE),
    ],
)
def test_who_sees_an_answer(pause, answer, seeing):
    state, _ = dealt(f"let it = {pause}")
    assert witnesses(state.play(answer), answer) == seeing


def test_a_menu_may_be_answered_in_secret():
    do = 'menu("Q", seen_by=mover):\n  "high": bid[mover] = 4\n  "low": bid[mover] = 1'
    state, _ = dealt(do)
    assert witnesses(state.play("high"), "high") == ["ann"]
    assert shown(state.play("high"), "bo") == shown(state.play("low"), "bo")


def test_a_later_put_shows_what_it_shows():
    do = 'let card = choose(hand[bo], "Q", by=bo)\n'
    do += 'if may("Show?", by=bo): put(card, table)\nelse: put(card, deck)'
    state, _ = dealt(do)
    for answer, alike in (("no", True), ("yes", False)):
        one, other = (played(state, [card, answer]) for card in ("axe", "shield"))
        assert (shown(one, "ann") == shown(other, "ann")) == alike


@on_each_engine
def test_a_chooser_who_cannot_see_the_things_picks_by_position(engine):
    one, other = dealt('put(choose(hand[bo], "Steal"), hand[mover])', engine)
    assert asked(one) == ("ann", ["1", "2"]) and shown(one, "ann") == shown(other, "ann")
    assert str(refusal(one, "shield")) == str(refusal(other, "shield"))
    assert one.play("2").odds() == {"axe": Fraction(1, 2), "shield": Fraction(1, 2)}
    stolen = played(one, "2, shield")
    assert ["shield" in told(stolen, viewer) for viewer in EVERYONE] == [True, True, False, False]


@on_each_engine
def test_in_an_ordered_pile_a_position_is_the_card_in_that_place(engine):
    do = 'deal(2, from=deck, to=stack)\npot = choose(stack, "Q").number'
    state, _ = dealt(do, engine)
    for deals, numbers in (("bow, cap", [2, 3]), ("cap, bow", [3, 2])):
        assert [played(state, f"{deals}, {place}").scores["ann"] for place in "12"] == numbers


@on_each_engine
def test_several_picks_by_position_are_a_fair_sample(engine):
    one, other = dealt('put(choose(hand[bo], "Steal", count=2), table)\npot = count(table)', engine)
    while one.to_move == ("ann",):
        assert shown(one, "ann") == shown(other, "ann")
        one, other = one.play(offered(one)[0]), other.play(offered(other)[0])
    while one.scores["ann"] == 0:
        assert len(set(one.weights())) == 1
        one = one.play(one.moves()[0])
    assert one.scores["ann"] == 2


@pytest.mark.parametrize(
    "things", ["hand[bo] - cap", "[card for card in hand[bo] if card != cap]", "hand[bo] | table"]
)
def test_no_formula_lets_a_chooser_read_a_hidden_pile(things):
    for do in (f'let it = choose({things}, "Q")', f'let all = {things}\nlet it = choose(all, "Q")'):
        one, other = dealt(do)
        assert shown(one, "ann") == shown(other, "ann")


@on_each_engine
def test_revealed_cards_are_picked_by_name(engine):
    one, other = dealt('reveal(hand[bo], to=mover)\nput(choose(hand[bo], "Q"), deck)', engine)
    assert asked(one) == ("ann", ["axe", "shield"])
    assert "shield" in told(one, "ann") and shown(one, "cy") == shown(other, "cy")
    assert shown(one.play("shield"), "cy") == shown(other.play("axe"), "cy")


def test_a_prompt_does_not_tell_the_others_a_secret():
    one, other = dealt('if may("Keep {last(hand[bo])}?", by=bo): pot = 1')
    assert "shield" in one.prompt("bo")
    assert shown(one, "ann") == shown(other, "ann")
    assert shown(one.play("no"), "ann") == shown(other.play("no"), "ann")


def views_differ(do, moves, others):
    """The players whose views tell two ways of answering apart."""
    state, _ = dealt(do)
    one, other = played(state, moves), played(state, others)
    return [viewer for viewer in EVERYONE if one.view(viewer) != other.view(viewer)]


def test_a_view_holds_the_pause():
    do = 'if may("Q", by=bo): pot = choose(1..2, "A", by=cy)\nelse: pot = choose(1..2, "B", by=cy)'
    assert "cy" in views_differ(do, "yes", "no")


def test_a_view_holds_the_options():
    do = 'let n = roll(2..3, seen_by=nobody)\npot = choose(1..n, "Q", by=cy)'
    assert views_differ(do, "2", "3") == ["cy"]


def test_a_view_holds_the_picks_so_far():
    do = 'put(choose(hand[bo], "Q", by=bo, count=2, ordered=true), deck)'
    assert views_differ(do, "axe", "shield") == ["bo"]
    assert "cy" in views_differ('pot = sum(choose(1..4, "Q", by=cy, count=2))', "1", "2")


@pytest.mark.parametrize(("seen_by", "knows"), [("players", True), ("cy", True), ("bo", False)])
def test_a_view_holds_the_earlier_answers_that_the_player_saw(seen_by, knows):
    do = f'let n = roll(1..2, seen_by={seen_by})\npot = n + choose(1..2, "Q", by=cy)'
    differing = views_differ(do, "1", "2")
    assert ("cy" in differing) == knows
    assert seen_by == "players" or set(differing) <= {seen_by}


def leaks(do):
    ending = "ending: {text: Stop., end: times(go) == 3, winner: highest(score)}"
    sources = {"tiny.yaml": text_of(do, HEAD, DEALING + ending)}
    report = validate("tiny.yaml", static=True, engine="reference", sources=sources)
    assert report.ok
    return [found.severity for found in report.diagnostics if found.code == "leak"]


ASK = 'may("Q", by=bo)'


@pytest.mark.parametrize(
    ("leaking", "harmless"),
    [
        (
            f"if shield in hand[bo] and {ASK}: pot = 1",
            'if may("Q", by=bo, when=shield in hand[bo]): pot = 1',
        ),
        (
            f"for n in 1..9:\n  if shield in hand[bo]: pot = 2\n  else: break\n  if {ASK}: pot = 1",
            f"for n in 1..9:\n  if shield in hand[bo]: break\nif {ASK}: pot = 1",
        ),
        (
            f"repeat:\n  if pot < 5:\n    if shield in hand[bo]: break\n  if {ASK}: break",
            f"repeat:\n  if pot < 5:\n    if any(table): break\n  if {ASK}: break",
        ),
        (f"if any(guards(bo)):\n  if {ASK}: pot = 1", f"if any(table):\n  if {ASK}: pot = 1"),
        (f"if bid[bo] > 0 or {ASK}: pot = 1", f"if {ASK} or bid[bo] > 0: pot = 1"),
        (f"while bid[bo] > 0 and {ASK}: pot = 1", f"while pot < 1 and {ASK}: pot = 1"),
        (
            f"for card in guards(bo):\n  if {ASK}: pot = 1",
            f"for card in table:\n  if {ASK}: pot = 1",
        ),
        (
            f"if bid[bo] > 0: pot = 2\nelif {ASK}: pot = 1",
            f"if bid[bo] > 0: pot = 2\nif {ASK}: pot = 1",
        ),
        (
            f"for n in 1..2:\n  if bid[bo] > 0: break\n  if {ASK}: pot = 1",
            f"for n in 1..2:\n  if pot > 0: break\n  if {ASK}: pot = 1",
        ),
        (
            f"let it = bid[bo] > 0\nif it and {ASK}: pot = 1",
            f"let it = pot > 0\nif it and {ASK}: pot = 1",
        ),
        (
            f'if may("Q", seen_by=mover) and {ASK}: pot = 1',
            f'if may("Q") and {ASK}: pot = 1',
        ),
        (
            f"if count(guards(bo)) > 0 and {ASK}: pot = 1",
            f"if count(hand[bo]) > 0 and {ASK}: pot = 1",
        ),
        ('bid[mover] = choose(0..4, "Q")', 'bid[mover] = choose(0..4, "Q", seen_by=mover)'),
        (
            'pot = choose(1..2, "Q", by=bo if bid[bo] > 0 else cy)',
            'pot = choose(1..2, "Q", by=bo if pot > 0 else cy)',
        ),
        ("bid[mover] = roll(0..4)", "bid[mover] = roll(0..4, seen_by=mover)"),
        ('let n = choose(0..4, "Q")\nbid[mover] = n', 'let n = choose(0..4, "Q")\npot = n'),
        ('bid[mover] = choose(0..4, "Q")', 'bid[mover] = choose(0..4, "Q", seen_by=players)'),
    ],
)
def test_each_leak_is_a_warning_and_its_harmless_twin_is_not(leaking, harmless):
    assert leaks(leaking) == ["warning"]
    assert leaks(harmless) == []
