"""The table, in games whose steps stop to ask."""

from collections import Counter

import pytest

import rulewright
from rulewright import IllegalMove
from rulewright.table import Refused, Table
from table.pausing import ASK_OTHER, DISCARD, TOGETHER, game, ruleset

PEOPLE = {"ann": "human", "bo": "human"}
CLOCK = (
    "  operational:\n    haste:\n      text: Be quick.\n      clock: {per_move: 10s, late: warn}\n"
)


def at(steps, *moves, timer=None, **settings):
    table = Table(game(steps, **settings), PEOPLE, seed=1, **({"timer": timer} if timer else {}))
    for move in ("trade", *moves):
        table.play(move)
        table.run()
    return table


def cards(table, name, owner=None):
    (pile,) = (p for p in table.scene(owner).piles if (p.name, p.owner) == (name, owner))
    return sorted(card.name for card in pile.cards)


def told(table, viewer):
    return [line.text for line in table.narration(viewer, 2)]


def test_a_question_names_its_rule_and_only_its_player_has_the_options():
    table = at(DISCARD, secret=True)
    own, other = table.question("ann"), table.question("bo")
    assert (own.prompt, own.rule, own.least, own.most) == ("Discard up to three", "trading", 0, 3)
    assert own.options == ("copper", "copper", "silver", "manor")
    assert (other.player, other.prompt, other.options) == ("ann", own.prompt, ())
    assert at(TOGETHER, "copper manor", "1").question("ann") is None


@pytest.mark.parametrize(
    "text", ["manor copper copper", "2 copper + manor", "Copper,manor, copper"]
)
def test_a_selection_is_one_step_in_any_order(text, tmp_path):
    table = at(DISCARD)
    table.save(tmp_path / "a.game")
    table.play(text)
    assert cards(Table.open(tmp_path / "a.game"), "spent") == ["copper", "copper", "manor"]
    table.undo()
    assert table.ply == 1 and table.question("ann").picked == ()


def test_a_refused_selection_leaves_no_pick_behind():
    table = at(DISCARD)
    with pytest.raises(IllegalMove, match="Choose 0 to 3, not 4"):
        table.play("all")
    assert table.ply == 1


@pytest.mark.parametrize(("text", "total"), [("1 2", 3), ("2, 1", 3), ("12 + done", 12)])
def test_two_numbers_are_not_read_as_one(text, total):
    table = at('coins[mover] = sum(choose([1, 2, 12], "Take", count=1..2))', text)
    assert dict(table.scene(None).seats[0].facts)["coins"] == str(total)


def test_a_save_in_mid_selection_goes_on_or_begins_again():
    table = Table.from_text(at(DISCARD, "silver").text())
    assert table.question("ann").picked == ("silver",)
    other = Table.from_text(table.text())
    table.play("manor + done")
    assert cards(table, "spent") == ["manor", "silver"] and table.to_move == ("bo",)
    other.undo()
    other.play("silver copper")
    assert cards(other, "spent") == ["copper", "silver"]


@pytest.mark.slow
def test_a_save_made_at_any_point_of_a_together_block_resumes():
    table = Table(game(TOGETHER, secret=True), dict.fromkeys(PEOPLE, "random"), seed=1)
    saves = []
    while table.ply < 12:
        table.accept(table.thinker()())
        saves.append(table.text())
    table.run()
    for text in saves:
        resumed = Table.from_text(text)
        resumed.run()
        assert resumed.text() == table.text()


def test_undo_passes_over_an_answer_that_was_no_choice():
    table = at(
        'coins[mover] += choose(1..2, "Take")\ncoins[mover] += choose([3], "More")', "2", "3"
    )
    table.undo()
    assert table.question("ann").prompt == "Take"


def test_undo_does_not_let_a_selection_meet_other_luck():
    steps = f'{DISCARD}\nif may("Roll?"):\n  coins[mover] += roll(1..6)'
    table = at(steps, "copper, silver", "yes")
    rolled = table.state
    table.undo()
    with pytest.raises(Refused, match="Luck has moved"):
        table.undo()
    table.play("yes")
    table.run()
    assert table.state == rolled


def test_with_secrets_only_what_has_shown_nothing_is_undone():
    assert at(DISCARD, "copper", secret=True).can_undo()
    assert not at(DISCARD, "copper + done", secret=True).can_undo()
    assert not at(TOGETHER, "copper manor", secret=True).can_undo()  # it brought a roll
    table = at(TOGETHER, "copper manor", "1", secret=True)
    table.undo("ann")
    assert table.question("ann").prompt == "Take some coins"


def test_the_clock_runs_through_a_selection_and_through_anothers_luck():
    now = [0.0]
    table = at(TOGETHER, timer=lambda: now[0], more=CLOCK)
    for player in PEOPLE:
        table.start_clock(player)
    now[0] = 4.0
    table.play("copper", "ann")
    assert table.time_left("ann") == 6
    table.play("manor + done", "ann")
    table.run()
    assert (table.time_left("ann"), table.time_left("bo")) == (None, 6)


def test_a_random_seat_favours_no_selection():
    loaded = game('coins[mover] = sum(choose([1, 2, 4], "Take", count=0..3))')
    totals = Counter()
    for seed in range(400):
        table = Table(loaded, {"ann": "random", "bo": "human"}, seed)
        table.run()
        totals[dict(table.scene(None).seats[0].facts).get("coins", "0")] += 1
    assert len(totals) == 8 and all(30 < count < 70 for count in totals.values())


def test_a_selection_survives_an_edit_that_reorders_the_cards():
    table = at(DISCARD, "copper, silver", "trade", "silver")
    again = table.replayed(game(DISCARD, ranks="gold, silver, manor, copper"))
    assert cards(again, "spent") == ["copper", "silver"]
    assert again.question("bo").picked == ("silver",)


@pytest.mark.parametrize(
    ("things", "pile"),
    [
        ("hand[mover]", ("hand", "ann")),
        ("hand[opponent]", ("hand", "bo")),
        ("[card for card in supply if card.cost == 6]", ("supply", None)),
    ],
)
def test_a_card_is_taken_from_the_pile_that_was_named(things, pile):
    table = at(f'put(manor, spent, from=hand[opponent])\nput(choose({things}, "Pick"), spent)')
    found = table.scene("ann").piles[table.sources("ann")["copper"][0]]
    assert (found.name, found.owner) == pile


def test_picks_and_deals_are_told_in_a_line_each():
    table = at(f"{DISCARD}\ndeal(3, from=spent, to=hand)", "copper copper manor", secret=True)
    own, other = told(table, "ann"), told(table, "bo")
    assert own[0] == "Ann discards copper ×2, manor."
    assert other[0].startswith("Ann discards 3 cards")
    assert [line.split()[:2] for line in own[1:]] == [["Ann", "draws"], ["Bo", "draws"]]
    assert told(at(DISCARD, "done"), "bo") == ["Ann discards nothing."]
    assert told(at(ASK_OTHER, "no"), "ann") == ["Bo says no to “Take a coin?”"]


def test_answers_given_together_are_not_told_to_the_others():
    assert told(at(TOGETHER, "copper manor", "2", secret=True), "bo") == told(
        at(TOGETHER, "copper silver", "1", secret=True), "bo"
    )


def test_a_move_is_not_told_twice_when_its_answer_has_its_verb():
    text = ruleset(DISCARD).replace("move: trade", "move: discard").replace("turns += 1", "")
    state = rulewright.load("a.yaml", sources={"a.yaml": text}).start().play("discard")
    lines = Table.at(state.play("manor silver")).narration("bo", 1)
    assert [line.text for line in lines] == ["Ann discards silver, manor."]
