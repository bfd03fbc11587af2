"""Rules that a thing carries, and rules that last a while."""

import pytest

from language.rulesets import fault, refusal, start

HEAD = """
players: [a, b, c]
cards: |
  card | copies
  mill | 3
  wall | 2
  idol | 1
piles:
  deck:
  village: {per: player}
  grave:
state:
  log: {type: number}
define:
  note(digit): log = log * 10 + digit
  seat(player): 1 if player == a else 2 if player == b else 3
  toll: 5
  strength(card): 1
"""
SHOWN = "display: {panel: {log: log, toll: toll}}\n"
BUILD = """
    build:
      move: build(card in deck)
      do: put(card, village[mover])
    wait:
      move: wait
      do: log = 0"""


@pytest.fixture(params=["plain", "reference", "native"])
def engine(request):
    return request.param


def played(rules, moves, engine="reference", head=HEAD):
    state = start(BUILD + rules, SHOWN + head, engine=engine)
    for move in filter(None, moves.split(", ")):
        state = state.play(move)
    return state


def fact(state, name="log"):
    return int(dict(state.scene("a").facts)[name].replace(",", ""))


def legal(state, word):
    return [move for move in map(str, state.moves()) if move.startswith(word)]


def test_each_copy_fires_in_seat_order_from_the_mover(engine):
    rules = """
    milling:
      carried_by: mill
      while_in: village
      after: wait
      do: |
        note(seat(controller))
        say("{controller} mills.")
    """
    state = played(rules, "build mill, build wall, build mill, build mill, wait", engine)
    assert fact(state) == 311
    assert [event.text for event in state.story("a")][1:] == ["C mills.", "A mills.", "A mills."]


def test_a_thing_that_has_left_does_not_fire_nor_one_that_has_just_come(engine):
    rules = """
    falling:
      carried_by: mill
      while_in: village
      after: wait
      do: |
        note(seat(controller))
        put(village[b], grave)
        put(this, village[c])
    """
    assert fact(played(rules, "build mill, build mill, build wall, wait", engine)) == 1


def test_a_carried_move_is_the_controllers_and_names_the_thing_if_it_must(engine):
    rules = """
    grind:
      carried_by: mill
      while_in: village
      move: grind(digit in 1..2)
      do: note(digit)
    sell:
      carried_by: mill | wall | idol
      while_in: village
      move: sell
      when: this != idol
      do: [note(seat(controller)), 'put(this, grave)']
    haunt:
      carried_by: wall
      while_in: grave
      move: haunt
    """
    state = played(rules, "build mill, build wall, build idol, build mill", engine)
    assert legal(state, ("grind", "sell", "haunt")) == ["sell wall"]
    state = state.play("sell wall")
    assert (fact(state), legal(state, ("grind", "sell", "haunt"))) == (2, ["haunt"])
    state = state.play("haunt")
    assert legal(state, ("grind", "sell")) == ["grind 1", "grind 2", "sell mill"]
    state = state.play("sell mill").play("wait").play("wait")
    assert legal(state, "sell") == ["sell mill"]


def test_restrictions_hold_for_all(engine):
    rules = """
    walled:
      carried_by: wall
      while_in: village
      restrict: build
      require: card != idol or mover == controller
    """
    state = played(rules, "build wall, wait", engine)
    assert refusal(state, "build idol") == "walled"
    assert "build idol" in legal(state.play("wait"), "build")
    assert refusal(state.play("build wall"), "build idol") == "walled"


def test_preferences_add_up(engine):
    rules = """
    favour:
      setup: ['put([mill, wall], village[a])', 'put(first(deck & mill), village[b])']
    rank:
      carried_by: mill | wall
      while_in: village
      restrict: build
      prefer: card == this
    """
    assert legal(played(rules, "", engine), "") == ["build mill"]


def test_each_copy_adjusts_and_comes_ahead(engine):
    rules = """
    cheaper:
      carried_by: mill
      while_in: village
      adjust: toll
      to: max(toll - 2, 0)
    pay:
      move: pay(coins in 0..toll)
      do: note(coins)
    muffled:
      carried_by: wall
      while_in: village
      ahead: note
      do: digit += 3
    """
    state = played(rules, "build mill, build mill, build wall, build wall", engine)
    assert (legal(state, "pay"), fact(state.play("pay 1"))) == (["pay 0", "pay 1"], 7)
    assert fact(state.play("build mill"), "toll") == 0


def test_an_ending_or_a_skip_takes_the_first_thing_for_which_it_holds(engine):
    rules = """
    asleep:
      carried_by: wall
      while_in: village
      skip: controller == mover
      do: put(this, grave)
    worship:
      carried_by: idol
      while_in: village
      end: any(grave)
      do: put(this, grave)
      winner: controller
    """
    state = played(rules, "build wall, wait, build idol", engine)
    assert (state.ending, state.winners) == ("worship", ("c",))


def test_an_invariant_holds_for_every_thing():
    rules = """
    lonely:
      carried_by: mill
      while_in: village
      invariant: count(village[controller]) == 1
    """
    state = played(rules, "build wall, build mill, wait, build wall")
    assert fault(state.play, "build mill").code == "broken-invariant"


def test_a_card_fires_for_its_own_passage(engine):
    rules = """
    raze:
      move: raze
      do: put(village, grave)
    dying:
      carried_by: mill
      after: entering grave
      do: note(seat(controller))
    built:
      carried_by: idol
      after: entering village
      do: note(9)
    """
    assert fact(played(rules, "build wall, build mill, build idol, raze", engine)) == 92


@pytest.mark.parametrize(
    ("kept", "step"),
    [
        ("{type: job, list: 4, per: player}", "push(smith, held[mover])"),
        ("{type: 0..4, per: [player, job]}", "held[mover][smith] += 1"),
        ("{type: job, per: [1..2, player]}", "held[1 + (held[1][mover] != none)][mover] = smith"),
    ],
)
def test_a_row_carries_a_rule_in_any_variable_that_holds_it(kept, step):
    head = HEAD.replace("state:", f"tables: {{jobs: [cook, smith]}}\nstate:\n  held: {kept}")
    rules = f"""
    hire:
      move: hire
      do: {step}
    forging:
      carried_by: smith
      while_in: held
      after: wait
      do: note(seat(controller))
    """
    assert fact(played(rules, "hire, wait, hire, hire, wait", head=head)) == 311


LASTING = """
    cast:
      move: cast
      do: |
        enact("cheap-day", for_player=seat_after(mover, 0))
        again()
    cheap-day:
      until: UNTIL
      adjust: toll
      to: toll - seat(controller)
"""


@pytest.mark.parametrize(
    ("until", "moves", "tolls"),
    [
        ("turn_end", "cast, cast, wait", [4, 3, 5]),
        ("turn_start", "cast, wait, cast, wait, wait, wait", [4, 4, 2, 2, 3, 5]),
        ("build, note", "cast, wait, build mill", [4, 4, 5]),
    ],
)
def test_a_rule_lasts_from_each_enacting_until_its_moment(engine, until, moves, tolls):
    first = state = played(LASTING.replace("UNTIL", until), "", engine)
    found = [fact(state := state.play(move), "toll") for move in moves.split(", ")]
    assert found == tolls
    assert "cheap-day" not in state.story("a")[0].fired
    assert first.play("cast").digest() != first.digest()


def test_a_lasting_rule_acts_at_the_moment_at_which_it_lapses(engine):
    rules = """
    guard:
      move: guard
      do: [enact(shield), enact(dawn)]
    poke:
      move: poke
      do: note(4)
    shield:
      until: note
      ahead: note
      do: cancel()
    dawn:
      until: turn_start
      after: turn_start
      when: mover == controller
      do: [note(7), enact(dawn)]
    """
    moves = "guard, poke, poke, poke, poke, poke"
    assert fact(played(rules, moves, engine)) == 474447


def test_a_rule_is_enacted_on_a_thing(engine):
    rules = """
    cheer:
      move: cheer(card in village)
      do: [again(), 'enact(heart, on=card)']
    count:
      move: tally
      do: |
        for card in village[mover]: note(strength(card))
    heart:
      carried_by: mill | wall
      until: turn_end
      adjust: strength
      when: card == this
      to: strength + 2
    """
    moves = "build mill, wait, build idol, build wall, wait, wait, cheer wall, cheer wall, tally"
    state = played(rules, moves, engine)
    assert fact(state) == 15
    assert fact(state.play("wait").play("wait").play("tally")) == 11
    assert fault(state.play, "cheer idol").code == "out-of-range"


def test_a_cards_row_carries_its_rule_and_enacts_it(engine):
    head = HEAD.replace(HEAD[HEAD.index("cards:") : HEAD.index("piles:")], "") + (
        """
cards:
  rows:
    bridge:
      text: Tolls are 1 less this turn.
      copies: 2
      effect: enact(this)
      until: turn_end
      adjust: toll
      to: toll - 1
    mill:
      text: Note it when anyone waits.
      while_in: village
      after: wait
      do: note(seat(controller))
"""
    )
    rules = """
    use:
      move: use(card in deck)
      do: [card.effect(), again()]
    """
    state = played(rules, "use bridge, use bridge", engine, head)
    assert fact(state, "toll") == 3
    state = state.play("build mill").play("wait")
    assert (fact(state, "toll"), fact(state)) == (5, 1)


def test_the_table_shows_what_is_in_force():
    rules = LASTING.replace("UNTIL", "turn_end")
    shown = [played(rules, moves).scene("b").seats[0].facts for moves in ("", "cast", "cast, cast")]
    assert shown == [(), (("cheap day", "in force"),), (("cheap day", "in force 2 times"),)]
