"""Fireworks in lockstep with OpenSpiel's `hanabi`, and what its players are shown."""

import random
import re
from collections import Counter

import pytest

from loading import game, legal, played
from thorough import some

HUES = {"R": "red", "Y": "yellow", "G": "green", "W": "white", "B": "blue"}
DEAL = "R1, R2, R1, G1, R1, B1, B2, B3, B4, B5"


def hand(scene, owner):
    return next(pile for pile in scene.piles if (pile.name, pile.owner) == ("hand", owner))


def faces(pile):
    return [card.name for card in pile.cards]


@pytest.mark.parametrize("engine", ["plain", "reference", "native"])
@pytest.mark.slow
def test_you_pick_by_position_among_cards_that_only_others_see(engine):
    state = played(game("fireworks", engine, 2).start(), f"{DEAL}, play")
    assert legal(state) == list("12345")
    state = played(state, "3, Y1")
    assert faces(hand(state.scene("bo"), "ann")) == ["R1", "R2", "G1", "R1", "Y1"]
    own = hand(state.scene("ann"), "ann")
    assert (faces(own), own.hidden) == ([], 5)


def test_your_own_cards_make_no_difference_to_what_you_know():
    start, rest = game("fireworks", players=2).start(), "tell bo 1, tell ann red, discard"
    one = played(start, f"{DEAL}, {rest}")
    other = played(start, f"R5, R4, R3, W2, R3, B1, B2, B3, B4, B5, {rest}")
    assert one.information("ann") == other.information("ann")
    assert one.scene("ann") == other.scene("ann")
    assert one.information("bo") != other.information("bo")


class Peer:
    """The position as OpenSpiel prints it."""

    def __init__(self, peer):
        text = str(peer)
        self.fuses, self.hints, self.deck = (
            int(re.search(rf"{heading}: (\d+)", text)[1])
            for heading in ("Life tokens", "Info tokens", "Deck size")
        )
        self.heights = {h: int(n) for h, n in re.findall(r"(\w)(\d)", text.splitlines()[2])}
        self.hands = [re.findall(r"(\w\w) \|\| ..\|(\w+)", part) for part in text.split("-----")]
        self.discards = text.split("Discards:")[1].split()

    def fits(self, card):
        return self.heights[card[0]] == int(card[1]) - 1

    def use_of(self, card):
        """How much it would hurt to lose a card."""
        if self.heights[card[0]] >= int(card[1]):
            return 0
        held = sum(each == card for cards in self.hands for each, _ in cards)
        if held > 1:
            return 1
        last = self.discards.count(card) == (2, 1, 1, 1, 0)[int(card[1]) - 1]
        return 20 * last + 10 - int(card[1])


def their_moves(peer, players):
    """Each of the peer's actions, as the one or two moves that make it here."""
    moves = {}
    for action in peer.legal_actions():
        words = peer.action_to_string(action).strip("()").split()
        if words[0] == "Reveal":
            target = players[(peer.current_player() + int(words[2])) % len(players)]
            moves[f"tell {target} {HUES.get(words[-1], words[-1])}",] = action
        else:
            moves[words[0].lower(), str(int(words[1]) + 1)] = action
    return moves


def our_moves(state):
    moves = set()
    for move in legal(state):
        if move.startswith("tell"):
            moves.add((move,))
        else:
            moves |= {(move, place) for place in legal(state.play(move))}
    return moves


def cheat(moves, table, seat, dice):
    """Looks at its own cards, so that the fireworks get finished."""
    cards = {str(place): card for place, (card, _) in enumerate(table.hands[seat], 1)}
    if good := [place for place in cards if table.fits(cards[place])]:
        return "play", min(good, key=lambda place: cards[place][1])
    spare = min(cards, key=lambda place: table.use_of(cards[place]))
    hints = sorted(move for move in moves if len(move) == 1)
    if hints and (table.hints == 8 or table.use_of(cards[spare]) or dice.random() < 0.5):
        return dice.choice(hints)
    return "discard", spare


def knowledge(possible, words):
    left = [word for letter, word in words.items() if letter in possible]
    ruled_out = ", ".join(word for word in words.values() if word not in left)
    return left[0] if len(left) == 1 else f"not {ruled_out}" if ruled_out else "?"


def compare_tables(state, table, viewer):
    scene = state.scene(viewer)
    facts = dict(scene.facts)
    assert (facts["hints"], facts["fuses"]) == (str(table.hints), str(table.fuses))
    assert scene.sheets[0].rows == tuple((HUES[h], str(n)) for h, n in table.heights.items())
    discards = next(pile for pile in scene.piles if pile.name == "discards")
    assert sorted(faces(discards)) == sorted(table.discards)
    for seat, cards in zip(scene.seats, table.hands, strict=True):
        seen = [] if seat.name == viewer else [card for card, _ in cards]
        assert faces(hand(scene, seat.name)) == seen
        for heading, words in ("colours", HUES), ("numbers", {n: n for n in "12345"}):
            told = re.findall(r"\[(.*?)\]", dict(seat.facts)[heading])
            assert told == [knowledge(possible, words) for _, possible in cards]


@pytest.mark.slow
@pytest.mark.parametrize("count", some([2, 3, 4, 5], 3))
def test_lockstep_with_openspiel(count):
    import pyspiel

    ours, theirs = game("fireworks", "native", count), pyspiel.load_game(f"hanabi(players={count})")
    dice, reached = random.Random(count), Counter()
    for number in range(40):
        state, peer = ours.start(), theirs.new_initial_state()
        blunders = (0, 0, 0.1, 0.3, 1)[number % 5]
        while not peer.is_terminal():
            if peer.is_chance_node():
                deals = {peer.action_to_string(a)[6:8]: (a, p) for a, p in peer.chance_outcomes()}
                assert state.odds() == pytest.approx({card: p for card, (_, p) in deals.items()})
                (card,) = dice.choices(list(deals), [p for _, p in deals.values()])
                state = state.play(card)
                peer.apply_action(deals[card][0])
                continue
            seat, table, moves = peer.current_player(), Peer(peer), their_moves(peer, ours.players)
            assert state.to_move == (ours.players[seat],)
            assert our_moves(state) == set(moves), state.history
            compare_tables(state, table, ours.players[seat])
            blunder = dice.random() < blunders
            move = dice.choice(sorted(moves)) if blunder else cheat(moves, table, seat, dice)
            if move[0] == "play":
                card = table.hands[seat][int(move[1]) - 1][0]
                if card[1] == "5" and table.fits(card):
                    reached["a token back" if table.hints < 8 else "no token to win"] += 1
            reached["no token to spend"] += table.hints == 0
            state = played(state, move)
            peer.apply_action(moves[move])
        assert state.over and list(state.payoffs.values()) == peer.returns(), state.history
        table = Peer(peer)
        perfect = "perfect in the last round" if table.deck == 0 else "perfect"
        reached[{0: "explosion", 25: perfect}.get(peer.returns()[0], "out of turns")] += 1
    assert len(+reached) == 7, reached
