"""Two histories that differ only in what a player cannot see show that player the same.

The pairs are built from each game's real rules, never from what the engine says is hidden.
"""

import random
from itertools import islice, pairwise, product

import pytest

import rulewright
from loading import BUNDLED, game
from pauses import tiny
from pauses.hidden_answers import ISLE, SECRETS, twins
from playing import random_states
from rulewright import IllegalMove
from rulewright.agents import agent, hints, observe
from rulewright.game import internal
from rulewright.table import Table
from thorough import some


def other_cards(states, player, dice):
    """Swaps two cards that the player has neither held nor seen played."""
    seen, hidden = set(), set()
    for before, state in pairwise(states):
        by, move = state.last
        secret = move.name in ("deal", "pass") and move.cards
        mine = secret and before.game.players[internal.seat(before, by)] == player
        (hidden if secret and not mine else seen).update(move.cards)
        if secret and move.name == "pass" and receiver(state, by) == player:
            seen.update(move.cards)
    deck = {card for move in dealing(states) for card in move.cards}
    if not hidden - seen or len(deck - seen) < 2:
        return None
    one = dice.choice(sorted(hidden - seen))
    other = dice.choice(sorted(deck - seen - {one}))
    swap = {one: other, other: one}
    return [" ".join(swap.get(w, w) for w in move.split()) for move in written(states)]


def dealing(states):
    return next(s.moves() for s in states if s.moves()[0].name == "deal")


def receiver(state, giver):
    players, way = state.game.players, state.history[0][1].arguments["way"]
    return players[(players.index(giver) + ["hold", "left", "across", "right"].index(way)) % 4]


def other_dice(states, player, dice):
    moves, theirs = written(states), 5 * (player == "north")
    moves[theirs : theirs + 5] = [f"throw {dice.randint(1, 6)}" for _ in range(5)]
    return moves if len(states) > 10 else None


def other_berth(states, player, dice):
    """Moves one of the opponent's ships that has not been hit to where no shot has fallen."""
    moves, ship = written(states), dice.randrange(5)
    shots = {str(move) for by, move in states[-1].history[10:] if by == player}
    place = ship + 5 * (player == "red")
    if place >= len(moves):
        return None
    berths = moves[place], str(dice.choice(states[place].moves()))
    for berth in berths:
        cell, way = berth.split()
        steps = ((n, 0) if way == "right" else (0, n) for n in range([5, 4, 3, 3, 2][ship]))
        if shots & {f"{chr(ord(cell[0]) + x)}{int(cell[1:]) + y}" for x, y in steps}:
            return None
    moves[place] = berths[1]
    return moves


def other_commit(states, player, dice):
    if len(states) < 2 or len(states[-2].to_move) < 2:
        return None
    return [*written(states)[:-1], str(dice.choice(states[-2].moves()))]


def other_march(states, player, dice):
    """A unit stays still instead of marching along a back row, while the bands are far apart."""
    moves, rows = written(states), {"red": "12", "blue": "89"}
    made = [(state.last[0], str(state.last[1])) for state in states[1:]]
    far = {"red": "123", "blue": "789"}
    if any(move != "wait" and move[-1] not in far[who] for who, move in made):
        return None
    ply = max((at for at, (who, _) in enumerate(made) if who != player), default=None)
    if ply is None or moves[ply][-1] not in rows[made[ply][0]] or moves[ply][1] != moves[ply][-1]:
        return None
    moves[ply] = "wait"
    return moves


def written(states):
    return [str(move) for _, move in states[-1].history]


TWINS = {
    "battleship": other_berth,
    "congkak": other_commit,
    "crazy-eights": other_cards,
    "goofspiel": other_commit,
    "hearts": other_cards,
    "kuhn-poker": other_cards,
    "leduc-poker": other_cards,
    "liars-dice": other_dice,
    "skirmish": other_march,
}
# Their only secret is a deck that nobody sees, so no two games differ in secret.
OPEN = ["hamlet", "shire"]


def pairs(name, count):
    """States in which a player is to move, each with a twin."""
    dice = random.Random(name)
    for seed in range(200):
        states = random_states(game(name, "native"), seed, 110)
        choices = [s for s in states if s.to_move not in ((), ("chance",))]
        for state in dice.sample(choices, len(choices)):
            player, trail = state.to_move[0], states[: state.ply + 1]
            moves = TWINS[name](trail, player, dice)
            if moves and moves != written(trail) and (twin := replayed(states[0], moves)):
                yield state, twin, player
                count -= 1
                break
        if not count:
            return
    raise AssertionError("too few pairs")


def replayed(state, moves):
    try:
        for move in moves:
            state = state.play(move)
    except IllegalMove:
        return None
    return state


def shown(state, player):
    game = state.game
    table = Table.at(state, dict.fromkeys(game.players, "human"), seed=0)
    tried = map(game.move, range(0, game.action_count, game.action_count // 100 + 1))
    return {
        "view": state.view(player),
        "information": state.information(player),
        "an onlooker's": (state.information(None), state.scene(None), table.narration(None)),
        "moves": state.moves(player),
        "scenes": [table.scene(player, ply) for ply in range(state.ply, -1, -7)],
        "history": table.history(player),
        "narration": table.narration(player),
        "events": [
            [(event, event.scene) for event in table.events(player, ply)]
            for ply in range(state.ply, max(state.ply - 4, -1), -1)
        ],
        "refusals": [answer(table.why, str(move), player) for move in tried],
        "hints": hints(observe(state, player), "40", most=1000),
        "choice": agent("computer:40", seed=1).choose(observe(state, player)),
        "sample": observe(state, player).sample(2).history,
        "undo": (answer(table.undo, player), table.scene(player), table.narration(player)),
    }


def answer(question, *args):
    try:
        return question(*args)
    except IllegalMove as refusal:
        return str(refusal), refusal.rule


@pytest.mark.slow
def test_every_game_with_secrets_has_twins():
    assert {name for name in BUNDLED if game(name).has_secrets} <= {*TWINS, *SECRETS, *OPEN, "isle"}


@pytest.mark.parametrize("name", TWINS)
@pytest.mark.slow
def test_twins_show_the_player_the_same(name):
    for state, twin, player in pairs(name, 2):
        assert state.history != twin.history
        assert shown(state, player) == shown(twin, player), written([state])


def look_alike(runs, last=None):
    """Compares the last so many pairs of each run, and gives them with who was compared."""
    compared = []
    for blind, run in runs:
        assert run[0][0].history != run[0][1].history
        for (state, twin), player in product(run[-(last or len(run)) :], blind):
            assert tiny.shown(state, player) == tiny.shown(twin, player), written([twin])
            compared.append((state, twin, player))
    assert compared
    return compared


@pytest.mark.parametrize("name", SECRETS)
@pytest.mark.slow
def test_changing_a_hidden_answer_changes_nothing_that_is_shown(name):
    look_alike(islice(twins(game(name), SECRETS[name], 0, 32), 2), last=2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in SECRETS),
        ("banquet", {"players": 2}),
        ("court", {"players": 4}),
        ("fireworks", {"players": 5}),
        ("gin-rummy", {"laying": "by_hand", "oklahoma": True}),
        ("harbour", {"market": "storm", "players": 3}),
    ],
)
def test_nor_does_it_later_in_a_game(name, options):
    runs = twins(game(name, "native", **options), SECRETS[name], 1, 200)
    look_alike(islice(runs, len(some(range(16)))), last=4)


@pytest.mark.slow
@pytest.mark.parametrize("name", SECRETS)
def test_nor_does_it_change_what_the_table_and_the_computer_say(name):
    state, twin, player = next(
        (state, twin, player)
        for seed in range(20)
        for blind, run in twins(game(name, "native"), SECRETS[name], seed, 32)
        for (state, twin), player in product(run, blind)
        if player in state.to_move
    )
    assert shown(state, player) == shown(twin, player), written([twin])


@pytest.mark.slow
def test_nor_does_a_card_that_is_bought_in_isle():
    runs = (run for seed in range(5) for run in twins(game("isle", "native"), ISLE, seed, 400))
    look_alike(islice(runs, 3), last=4)


def reactions(ours, secrets, rule):
    """Runs in which a player who is to answer in that rule has other answers in the twin."""

    def differ(state, twin):
        return state.moves() != twin.moves() and rule in {
            m.rule for m in state.moves() + twin.moves()
        }

    runs = (each for seed in range(20) for each in twins(ours, secrets, seed, 200))
    for blind, run in runs:
        if ends := [end for end, pair in enumerate(run, 1) if differ(*pair)]:
            yield blind, run[: ends[0] + 1]


REACTIONS = {"duel": "answering", "harbour": "defending"}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "rule"), REACTIONS.items())
def test_a_player_is_asked_alike_whether_or_not_they_can_react(name, rule):
    look_alike(islice(reactions(game(name, "native"), SECRETS[name], rule), 5), last=3)


@pytest.mark.slow
def test_twins_catch_a_reaction_that_is_offered_only_to_those_who_hold_it():
    careless = """format: 1
extends: harbour
replace:
  defending:
    text: A player with a sea wall is asked whether to show it.
    stage: defends(player)
    do: return sea_wall in hand[player] and may("Show it?", by=player)
"""
    ours = rulewright.load("careless.yaml", engine="native", sources={"careless.yaml": careless})
    runs = list(islice(reactions(ours, SECRETS["harbour"], "defending"), 1))
    with pytest.raises(AssertionError, match="to move"):
        look_alike(runs, last=3)


@pytest.mark.parametrize("name", OPEN)
def test_in_a_game_with_only_a_hidden_deck_everyone_sees_every_move(name):
    for state in random_states(game(name), 0, 30)[1:]:
        assert state.seen(None) == str(state.last[1])
