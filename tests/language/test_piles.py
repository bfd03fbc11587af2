"""Dealing, stacking and passing piles, by hand and against piles kept as plain lists of layers."""

import random
from collections import Counter
from fractions import Fraction
from textwrap import dedent, indent

import pytest

import rulewright
from language.rulesets import fault, load

ENGINES = ["plain", "reference", "native"]
HEAD = """
    players: [red, blue, green]
    cards: {ranks: [ant, bee, cat, dog], copies: %d}
    piles:
      deck: {}
      out: {}
      row: {ordered: true}
      line: {ordered: true}
      hand: {per: player}
    """


def game(*scripts, copies=1, engine="reference"):
    """Its moves are `go1`, `go2` and so on."""
    rules = (
        f"rule{at}:\n  move: go{at}\n  do: |\n{indent(dedent(steps).strip(), '    ')}"
        for at, steps in enumerate(scripts, 1)
    )
    return load("\n".join(rules), HEAD % copies, engine=engine)


def piles(state):
    found = state.scene("red").piles
    return {pile.owner or pile.name: [card.name for card in pile.cards] for pile in found}


def settled(state, odds=Fraction(1)):
    """Every way in which luck can finish, with its probability."""
    if state.to_move != ("chance",):
        yield state, odds
        return
    for move, chance in state.odds().items():
        yield from settled(state.play(move), odds * chance)


def outcomes(steps, *names, **more):
    found = Counter()
    for state, odds in settled(game(steps, **more).start().play("go1")):
        found[" / ".join(" ".join(piles(state)[name]) for name in names)] += odds
    return found


def evenly(*texts):
    return dict.fromkeys(texts, Fraction(1, len(texts)))


@pytest.mark.parametrize("engine", ENGINES)
def test_a_deal_goes_down_through_the_layers(engine):
    steps = """
        put_on_top(dog, deck)
        put_beneath(ant, deck)
        deal(9, from=deck, to=row)
        """
    assert outcomes(steps, "row", engine=engine) == evenly("dog bee cat ant", "dog cat bee ant")


@pytest.mark.parametrize(
    ("steps", "rows"),
    [
        ("put_on_top([cat, ant, dog], deck)", ["cat ant"]),
        ("put_beneath([cat, ant, dog], deck)", ["bee cat"]),
        ("put_on_top(cat | dog, deck)", ["cat dog", "dog cat"]),
        ("put(cat, line)\nput(ant, line)\nput_on_top(line, deck)", ["ant cat"]),
        ("put(ant | bee, out)\nput_on_top(cat, deck)\nshuffle(deck)", ["cat dog", "dog cat"]),
        ("put(ant | bee, out)\nput_on_top(cat, deck)\nput(dog, deck)", ["cat dog", "dog cat"]),
        ("put(ant | bee, out)\nput_on_top(cat, deck)\nput(none, deck)", ["cat dog"]),
        ("put_on_top([dog, bee], out)\nswap(deck, out)", ["dog bee"]),
    ],
)
def test_the_next_two_cards(steps, rows):
    assert outcomes(f"{steps}\ndeal(2, from=deck, to=row)", "row") == evenly(*rows)


def test_copies_weigh_the_odds():
    found = outcomes("put(ant, out)\ndeal(1, from=deck, to=row)", "row", copies=2)
    assert found == {"ant": Fraction(1, 7), **dict.fromkeys(["bee", "cat", "dog"], Fraction(2, 7))}


def test_a_certain_card_is_still_a_move():
    state = game("put_on_top(cat, deck)\ndeal(1, from=deck, to=row)").start().play("go1")
    assert state.to_move == ("chance",)
    assert len(state.moves()) == 1


@pytest.mark.parametrize("source", ["deck", "line"])
def test_a_pile_is_refilled_only_when_a_card_is_wanted(source):
    steps = f"put(cards, out)\nput(dog, {source})\ndeal(%d, from={source}, to=row, refill=out)"
    assert outcomes(steps % 1, "row", "out") == {"dog / ant bee cat": 1}
    assert outcomes(steps % 2, "row", "out") == evenly("dog ant / ", "dog bee / ", "dog cat / ")


def test_a_deal_goes_round_the_table_and_gives_its_cards():
    steps = """
        put_on_top([dog, cat, bee, ant], deck)
        if count(deal(2, from=deck, to=hand)) != 4:
          put(cards, out)
        """
    assert outcomes(steps, "red", "blue", "green") == {"ant dog / cat / bee": 1}


def test_each_player_draws_from_their_own_pile():
    steps = "put(ant, hand[red])\nput(bee | cat, hand[green])\ndeal(1, from=hand, to=hand)"
    assert outcomes(steps, "red", "blue", "green") == {"ant /  / bee cat": 1}


@pytest.mark.parametrize("engine", ENGINES)
def test_an_ordered_pile_is_really_shuffled(engine):
    steps = "put(cards - dog, row)\nshuffle(row)\nput_beneath(dog, row)"
    found = outcomes(steps, "row", engine=engine)
    assert set(found.values()) == {Fraction(1, 6)}
    assert all(row.startswith("dog") for row in found)


def test_a_peek_fixes_the_top_cards():
    steps = """
        put(dog, out)
        let top = peek(2, at=deck)
        deal(1, from=deck, to=row)
        deal(1, from=deck, to=row)
        put(row, out)
        put(top, line)
        """
    ends = list(settled(game(steps).start().play("go1")))
    assert [odds for _, odds in ends] == [Fraction(1, 6)] * 6
    for state, _ in ends:
        cards = [str(move).split()[-1] for _, move in state.history[1:]]
        assert cards == piles(state)["line"] * 2


def test_equal_piles_are_equal_states():
    ways = game(
        "put_on_top([ant, bee, cat], deck)\nput(bee, out)",
        "put(bee, out)\nput_beneath([cat, dog], deck)",
        "put(bee, out)\nput_on_top([cat, ant], deck)",
    )
    one, same, other = (ways.start().play(f"go{at}") for at in (1, 2, 3))
    assert (one, one.digest()) == (same, same.digest())
    assert one != other
    assert one.digest() != other.digest()
    assert one.view("red") == other.view("red")


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("put(ant, out, from=row)", "ant / ant bee / "),
        ("put(cat, out, from=row)", " / ant bee ant / "),
        ("put(bee | cat, out, from=row)", "bee / ant ant / "),
        ("put([ant, ant, ant], out, from=row)", "ant ant / bee / "),
        ("put_beneath(bee, row, from=row)", " / bee ant ant / "),
        ("put_on_top([bee, ant, ant], line, from=row)", " /  / ant ant bee"),
        ("put(last(deck & bee), out, from=row)", "bee / ant ant / "),
    ],
)
def test_a_move_says_which_pile_it_takes_from(step, expected):
    steps = f"put([ant, bee, ant], row)\n{step}"
    assert outcomes(steps, "out", "row", "line", copies=3) == {expected: 1}


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        ("", "cat / ant / bee"),
        (", seats=-1", "bee / cat / ant"),
        (", seats=5", "bee / cat / ant"),
        (", among=[red, green]", "cat / bee / ant"),
        (", among=nobody", "ant / bee / cat"),
    ],
)
def test_passing_round(how, expected):
    steps = (
        f"put(ant, hand[red])\nput(bee, hand[blue])\nput(cat, hand[green])\npass_round(hand{how})"
    )
    assert outcomes(steps, "red", "blue", "green") == {expected: 1}


def test_ordered_piles_swap():
    steps = "put_on_top([ant, cat, bee], row)\nput(dog, line)\nswap(row, line)"
    assert outcomes(steps, "row", "line") == {"dog / bee cat ant": 1}


def test_a_card_cannot_be_dealt_without_a_deck():
    assert fault(load, "only:\n  move: go\n  do: shuffle(3)").code == "missing-section"


class Table:
    """Each pile is a list of sets, from the bottom up."""

    def __init__(self):
        self.piles = {"deck": [{"ant", "bee", "cat", "dog"}], "out": []}

    def take(self, cards):
        for name, pile in self.piles.items():
            self.piles[name] = [layer - cards for layer in pile if layer - cards]

    def do(self, verb, cards, name):
        self.take(set(cards))
        pile = self.piles[name]
        if verb == "put":
            pile[:] = [set(cards).union(*pile)]
            return
        layers = [{card} for card in reversed(cards)] if isinstance(cards, list) else [set(cards)]
        pile[:] = pile + layers if verb == "put_on_top" else layers + pile


@pytest.mark.parametrize("engine", ["plain", pytest.param("native", marks=pytest.mark.slow)])
def test_random_steps_agree_with_lists_of_layers(engine):
    dice, steps = random.Random(1), []
    for _ in range(24):
        cards = dice.sample(["ant", "bee", "cat", "dog"], dice.randint(1, 3))
        verb = dice.choice(["put", "put_on_top", "put_on_top", "put_beneath", "put_beneath"])
        steps.append((verb, dice.choice([list, tuple])(cards), dice.choice(["deck", "out"])))
    scripts = [
        f"{verb}([{', '.join(cards)}], {pile})"
        if isinstance(cards, list)
        else f"{verb}({' | '.join(cards)}, {pile})"
        for verb, cards, pile in steps
    ]
    state = game("deal(1, from=deck, to=out)", *scripts, engine=engine).start()
    table, met = Table(), {}
    for _ in range(400):
        at = dice.randrange(len(steps))
        state = state.play(f"go{at + 2}")
        table.do(*steps[at])
        if deck := table.piles["deck"]:
            assert {str(move).split()[-1] for move in state.play("go1").moves()} == deck[-1]
        shape = repr([[sorted(layer) for layer in pile] for pile in table.piles.values()])
        assert met.setdefault((shape, state.to_move), state) == state
    assert len(set(met.values())) == len(met)


def test_the_top_cards_are_put_back_in_a_chosen_order():
    steps = """
        put_on_top([ant, bee, cat], deck)
        put_on_top(choose(peek(3, deck), "Put them back", count=3, ordered=true), deck)
        deal(4, from=deck, to=row)
        """
    ((state, _),) = settled(game(steps).start().play("go1"))
    ((state, _),) = settled(state.play("cat").play("ant").play("bee"))
    assert piles(state)["row"] == ["cat", "ant", "bee", "dog"]


def test_dealt_and_passed_cards_set_off_a_rule_once_each():
    rules = """
        dealing:
          move: go
          do: |
            put_on_top([ant, bee, cat], deck)
            deal(1, from=deck, to=hand)
            pass_round(hand, seats=2)
        counting:
          after: entering hand
          do: arrivals += 1
        """
    head = f"{HEAD % 1}state: {{arrivals: number}}"
    ((state, _),) = settled(load(rules, head).start().play("go"))
    assert dict(state.scene("red").facts)["arrivals"] == "6"


@pytest.mark.parametrize("cards", ["3 A + 2 B", "[3 A, B, B]", "2 A + A + 2 B"])
def test_a_number_of_copies_is_just_so_many(cards):
    text = f"""
format: 1
players: [ann]
cards: {{ranks: [A, B], copies: 9}}
piles: {{supply: {{}}, hand: {{}}}}
rules:
  constitutive:
    taking: {{text: Take., move: take, do: "put({cards}, hand, from=supply)"}}
    ending: {{text: End., end: "{cards} in hand and count(hand) == 5"}}
"""
    start = rulewright.load("g.yaml", sources={"g.yaml": text}).start()
    assert not start.over and start.play("take").over
    with pytest.raises(rulewright.RulesetError, match="a number of cards"):
        rulewright.load(
            "g.yaml", sources={"g.yaml": text.replace("count(hand)", "count(hand & 2 A)")}
        )
