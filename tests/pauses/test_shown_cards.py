"""A question that rests on a card is a leak only if some player has not seen that card."""

import pytest

from loading import played
from pauses.tiny import asked, load, start, text_of

HEAD = """
cards: {ranks: [calm, wave], copies: 3}
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  stack: {ordered: true, seen_by: nobody, others_see: top}
  table: {}
state: {pot: number}
define:
  turned(): deal(1, from=deck, to=table)
  drawn(): deal(1, from=deck, to=hand[mover])
  laid(pile): |
    let card = choose(hand[mover], "Lay")
    put(card, pile)
    return card
"""
ASK = 'pot = choose(1..2, "Swim to")'
DRAW = "let card = deal(1, from=deck, to=hand[mover])"
PICK = 'let card = choose(hand[mover], "Pick")'
ROW = 'let card = choose(row, "Pick")'


def leaks(steps, **parts):
    if "ASK" not in steps:
        steps += "\nif card == wave: ASK"
    game = load(text_of(steps.replace("ASK", ASK), HEAD, **parts))
    return [found.code for found in game.warnings if found.code != "unused-name"]


@pytest.mark.parametrize(
    ("seen", "unseen"),
    [
        ("let card = deal(1, from=deck, to=table)", DRAW),
        ("let card = deal(1, from=deck, to=stack, refill=table)", DRAW[:-1] + ", refill=table)"),
        (DRAW[:-1] + ", seen_by=players)", DRAW[:-1] + ", seen_by=bo)"),
        (DRAW + "\nreveal(card)", DRAW + "\nreveal(card, to=bo)"),
        (PICK + "\nreveal(card, to=others)", PICK + "\nreveal(card, to=bo)"),
        (PICK + "\nreveal(card, from=hand[mover])", PICK + "\nreveal(wave, from=hand[mover])"),
        tuple(f"{DRAW}\nreveal(card)\ncard = {how}()" for how in ("turned", "drawn")),
        ("let card = turned()", "let card = drawn()"),
        ("let card = laid(table)", "let card = laid(deck)"),
        *(
            (form.replace("PILE", "table"), form.replace("PILE", "hand[mover]"))
            for form in (
                "if deal(1, from=deck, to=PILE) == wave: ASK",
                "for card in deal(2, from=deck, to=PILE):\n  if card == wave: ASK",
                f"let row = deal(2, from=deck, to=PILE, seen_by=players)\n{ROW}",
                f"let row = deal(2, from=deck, to=table)\nput(row, PILE)\n{ROW}",
                "let one = deal(1, from=deck, to=table)\nlet card = deal(1, from=deck, to=PILE)",
            )
        ),
        *(
            (form.replace("WHO", "players"), form.replace("WHO", "bo"))
            for form in (
                f"let row = peek(2, at=deck, by=WHO)\n{ROW}",
                f"let row = deal(2, from=deck, to=hand[mover])\nreveal(row, to=WHO)\n{ROW}",
                f"reveal(hand[mover], to=WHO)\n{PICK}",
                PICK + "\nlet wet = card == wave\nreveal(card, to=WHO)\nif wet: ASK",
            )
        ),
        (
            PICK + "\nlet wet = card == wave\nput(card, table)\nif wet: ASK",
            PICK + "\nlet wet = card == wave\nif wet: ASK\nput(card, table)",
        ),
        (
            f"let row = deal(2, from=deck, to=hand[mover])\n{ROW}\nreveal(card)",
            f"let row = deal(2, from=deck, to=hand[mover])\n{ROW}\nreveal(card)\n"
            "if wave in row: ASK",
        ),
        (f"reveal(hand[mover])\n{PICK}", f"reveal(hand[bo])\n{PICK}"),
        tuple(f'reveal(hand[{x}])\nlet card = choose(hand[bo], "Pick")' for x in ("bo", "cy")),
    ],
)
def test_a_card_that_everyone_has_seen_is_no_secret(seen, unseen):
    assert (leaks(seen), leaks(unseen)) == ([], ["leak"])


def test_between_two_players_a_card_shown_to_the_other_is_no_secret():
    assert leaks(DRAW + "\nreveal(card, to=opponent)", players="ann, bo") == []
    assert leaks(DRAW + "\nreveal(card, to=mover)", players="ann, bo") == ["leak"]


def test_a_question_about_a_card_that_was_dealt_face_up_is_still_always_put():
    do = 'let card = deal(1, from=deck, to=table)\nif may("Swim?", when=card == wave): pot = 1'
    assert asked(played(start(do, "plain", head=HEAD), "go, calm")) == ("ann", ["no"])
