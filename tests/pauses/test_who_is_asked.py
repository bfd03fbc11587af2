"""Everyone sees who is asked, so that must not rest on who the traitors are."""

import pytest

import rulewright
from pauses.tiny import load, text_of

HEAD = """
cards: {ranks: [keeper, wrecker], copies: 3}
piles:
  box: {seen_by: nobody}
  identity: {per: player, seen_by: SEEN}
  hat: {seen_by: nobody}
state: {pot: {seen_by: nobody}}
define:
  wreckers: [p for p in players if wrecker in identity[p]]
"""
TEAM = "wreckers if owner in wreckers else owner"
DEALING = 'dealing: {text: Deal., setup: "deal(1, from=box, to=identity)"}\n'
PLOT = "plotting: {text: Plot., move: plot}\n"
MAY = 'if may("Plot?"): pot += 1'
NIGHT = f"for player in together(WHO):\n  {MAY}"


def leaks(steps="", rules="", seen=TEAM, flow=""):
    game = load(text_of(steps, HEAD.replace("SEEN", seen) + flow, DEALING + rules))
    return [found.message for found in game.warnings if found.code == "leak"]


@pytest.mark.parametrize(
    "steps",
    [
        NIGHT,
        f"reveal(hat)\n{NIGHT}",
        f'say("You are {{wreckers}}.", to=wreckers)\n{NIGHT}',
        f"for player in players:\n  reveal(identity[player], to=wreckers)\n{NIGHT}",
        f"for player in together(players):\n  if player in WHO:\n    {MAY}",
        'for player in WHO:\n  if may("Plot?", by=player): pot += 1',
        f"for player in WHO:\n  {MAY}",
        'if may("Plot?", by=first(WHO)): pot += 1',
        'menu("Which?", by=first(WHO)):\n  "More": pot += 1\n  "Less": pot -= 1',
        "ask(plot, of=WHO)",
        "ask(plot, of=clockwise(WHO))",
        "for player in players:\n  if player in WHO: ask(plot, of=player)",
        "turn_to(first(WHO))",
    ],
)
def test_asking_only_the_traitors(steps):
    [warning] = leaks(steps.replace("WHO", "wreckers"), PLOT)
    assert "`identity`" in warning
    assert leaks(steps.replace("WHO", "others"), PLOT) == []


def test_a_turn_in_the_flow():
    [warning] = leaks(rules=PLOT, seen="owner", flow="flow: take_turn(first(wreckers))")
    assert "Ask everyone" in warning


@pytest.mark.parametrize(
    "steps",
    [
        'for player in together(players):\n  if may("Plot?", when=player in wreckers): pot += 1',
        f"for p in together(players):\n  if p in wreckers:\n    {MAY}\n  else:\n    {MAY}",
        'say("They are {wreckers}.")\n' + NIGHT.replace("WHO", "wreckers"),
        "if mover in wreckers: pot += 1\nturn_to(bo)",
    ],
)
def test_what_exposes_nobody(steps):
    assert leaks(steps) == []


def test_a_secret_that_may_have_come_out_is_left_alone():
    assert leaks(NIGHT.replace("WHO", "wreckers"), seen="players if pot > 0 else owner") == []


def test_the_holder_of_a_card_may_lead_it():
    lead = "turn_to(first(wreckers))"
    assert leaks(lead, 'playing: {text: Play., move: "play(card in identity[mover])"}') == []


def moves(*clauses):
    rule = "r{0}:\n  text: Act.\n  move: act{0}(n in 0..1)\n  together: true\n  {1}\n"
    return "".join(rule.format(*each) for each in enumerate(clauses))


@pytest.mark.parametrize(
    ("clauses", "count"),
    [
        (["when: mover in wreckers"], 1),
        (["require: n >= 0 and mover in wreckers"], 1),
        (["when: mover in wreckers", "when: times(act0) > 0"], 1),
        (["require: n == 0 or mover in wreckers"], 0),
        (["when: mover in wreckers", "when: mover not in wreckers"], 0),
        (["do: if mover in wreckers: pot += n"], 0),
    ],
)
def test_a_move_made_together(clauses, count):
    assert len(leaks(rules=moves(*clauses))) == count


def test_a_rule_that_fires_only_for_a_traitor():
    rule = f"night:\n  text: Plot.\n  after: plot\n  when: mover in wreckers\n  do: |\n    {MAY}\n"
    assert len(leaks(rules=PLOT + rule)) == 1


@pytest.mark.parametrize(
    ("steps", "count"),
    [
        (f"let row = peek(1, at=box)\nif wrecker in row:\n  {MAY}", 1),
        (f"if first(peek(1, at=box)) == wrecker:\n  {MAY}", 1),
        (f"for card in peek(2, at=box):\n  if card == wrecker:\n    {MAY}", 1),
        (f"let row = peek(1, at=box, by=players)\nif wrecker in row:\n  {MAY}", 0),
        (f"let row = peek(1, at=box)\nreveal(row)\nif wrecker in row:\n  {MAY}", 0),
        (f"let row = peek(1, at=box)\nif any(row):\n  {MAY}", 0),
        (f"for card in peek(2, at=box):\n  {MAY}", 0),
        ('let row = peek(1, at=box)\nif may("Plot?", when=wrecker in row): pot += 1', 0),
    ],
)
def test_what_one_player_peeked_at(steps, count):
    assert len(leaks(steps)) == count


def test_a_dealt_team_is_no_winner_and_the_error_says_who_is():
    ending = "ending: {text: End., end: pot > 0, winner: wrecker}"
    with pytest.raises(rulewright.RulesetError, match=r"if wrecker in identity\[p\]"):
        leaks("pot = 1", ending)


def test_yes_and_no_are_mended_together():
    with pytest.raises(rulewright.RulesetError) as raised:
        leaks(rules="voting:\n  text: Vote.\n  move: vote(answer in [yes, no])")
    assert "answer in [true, false])" in raised.value.diagnostics[0].mended
