"""Gin rummy in lockstep with OpenSpiel's `gin_rummy`.

The peer knocks and then discards, where that is one move here; it lays a meld as one action, where
this picks its cards; and it asks for a pass even when there is nothing else to do.
"""

import random
import re
from collections import Counter

import pytest

from loading import game, legal, played
from thorough import some

CARDS = [rank + suit for suit in "SCDH" for rank in ["A", *map(str, range(2, 11)), *"JQK"]]
TAKE, DRAW, PASS, KNOCK, MELDS = range(52, 57)
NORTH = "AC, 2C, 3C, 7D, 7H, 7S, 9S, 10S, JS, 5H"
SOUTH = "4C, 5C, 7C, QS, 2D, 2H, 2S, 9D, KH, 3H"


def pile(state, name, owner, viewer=None):
    piles = (each for each in state.scene(viewer).piles if (each.name, each.owner) == (name, owner))
    return {card.name for each in piles for card in each.cards}


@pytest.mark.parametrize("engine", ["plain", "reference", "native"])
@pytest.mark.slow
def test_a_knock_lays_both_hands_out(engine):
    state = played(game("gin-rummy", engine).start(), f"{NORTH}, {SOUTH}, KD, take, knock KD")
    assert pile(state, "sets", "north") == {"7C", "7D", "7H", "7S"}
    assert pile(state, "deadwood", "south") == {"9D", "KH", "3H"}
    assert state.payoffs == {"north": 17, "south": -17}


def test_the_knocker_melds_before_seeing_the_other_hand():
    start = game("gin-rummy", laying="by_hand").start()
    one, other = (
        played(start, f"{NORTH}, {south}, KD, take, knock KD, AC + 2C + 3C")
        for south in (SOUTH, SOUTH.replace("4C", "QD"))
    )
    assert one.to_move == ("north",) and one.information("north") == other.information("north")


class Lockstep:
    """One hand, played on both sides at once. `reached` counts the branches that it takes."""

    def __init__(self, ours, theirs, utils, dice, reached):
        self.state, self.peer = ours.start(), theirs.new_initial_state()
        self.utils, self.dice, self.reached = utils, dice, reached

    def make(self, move, *actions):
        self.state = self.state.play(move)
        for action in actions:
            self.peer.apply_action_with_legality_check(action)

    def luck(self):
        odds = {CARDS[card]: chance for card, chance in self.peer.chance_outcomes()}
        assert self.state.odds() == pytest.approx(odds)
        card = self.dice.choice(sorted(odds))
        self.make(card, CARDS.index(card))

    def turn_moves(self):
        """The peer's choices by our notation, and the knocks that it wrongly withholds."""
        peer, actions = self.peer, self.peer.legal_actions()
        held, wall = peer.hands()[peer.current_player()], peer.current_phase().name == "WALL"
        names = {TAKE: "take", DRAW: "draw", PASS: "stop" if wall else "pass"}
        moves = {names.get(a) or CARDS[a]: [a] for a in actions if a != KNOCK}
        knocks = {}
        if wall and self.utils.legal_discards([*held, peer.upcard()], peer.knock_card()):
            knocks = {"take": [KNOCK]}
        elif len(held) == 11:
            spare = self.utils.legal_discards(held, peer.knock_card())
            knocks = {f"knock {CARDS[card]}": [KNOCK, card] for card in spare}
        if peer.current_phase().name == "KNOCK":
            return {f"knock {CARDS[card]}": [card] for card in actions}, {}
        assert knocks or KNOCK not in actions
        # It splits all eleven cards before it picks the discard, and so can miss a knock.
        return (moves | knocks, {}) if KNOCK in actions else (moves, knocks)

    def pick(self, moves, style):
        peer, dice, least = self.peer, self.dice, self.utils.min_deadwood
        held = peer.hands()[peer.current_player()]
        knocks = [move for move in moves if move.startswith("knock")]
        discards = [move for move in moves if move in CARDS]

        def left(move):
            return least([card for card in held if card != moves[move][-1]])

        if style == "aimless":
            return dice.choice(sorted(moves))
        if style == "grabbing":
            return "take" if "take" in moves else dice.choice(sorted(moves))
        if knocks and not discards:
            return dice.choice(knocks)
        if knocks and (style == "eager" or (style == "gin" and min(map(left, knocks)) == 0)):
            return dice.choice(knocks) if style == "eager" else min(knocks, key=left)
        if discards:
            return min(discards, key=left)
        if "take" in moves and ("stop" in moves or least([*held, peer.upcard()]) < least(held) - 4):
            return "take"
        return next(move for move in moves if move != "take")

    def play(self, styles):
        """Plays until the end, or until a knocker has discarded."""
        peer = self.peer
        while not peer.is_terminal():
            if peer.is_chance_node():
                self.luck()
                continue
            seat, (moves, withheld) = peer.current_player(), self.turn_moves()
            assert self.state.to_move == (self.state.game.players[seat],)
            assert legal(self.state) == sorted(moves | withheld), self.state.history
            move = self.pick(moves, styles[seat])
            self.reached["a knock at the wall"] += "stop" in moves and move == "take"
            self.reached["both pass"] += list(moves) == ["draw"]
            self.make(move, *moves[move])
            if move.startswith("knock"):
                return seat
        self.reached[{"take": "fifty upcards", "stop": "the wall"}.get(move, "thrown back")] += 1
        return None

    def meld_action(self, cards):
        return MELDS + self.utils.meld_to_int([CARDS.index(card) for card in cards])

    def selections(self, state, picks=()):
        """Each whole meld that can be picked, with the moves that pick it."""
        for move in legal(state):
            child, more = state.play(move), (*picks, move)
            if more == ("done",):
                continue
            if any("melds" in line.text for line in child.story(None)):
                yield frozenset(more) - {"done"}, more
            else:
                yield from self.selections(child, more)

    def lay_by_hand(self):
        peer = self.peer
        while not peer.is_terminal():
            actions, seat = peer.legal_actions(), peer.current_player()
            laying_off = peer.current_phase().name == "LAYOFF" and not peer.finished_layoffs()
            beyond = self.beyond_the_peer(actions) if laying_off else []
            if actions == [PASS] and not beyond:
                peer.apply_action(PASS)
                continue
            assert self.state.to_move == (self.state.game.players[seat],)
            assert ("done" in legal(self.state)) == (PASS in actions)
            if laying_off:
                ways = {CARDS.index(move): [move] for move in legal(self.state) if move != "done"}
                assert sorted(ways) == sorted({*actions, *beyond} - {PASS}), self.state.history
            else:
                # The peer has no meld of more than five cards, since it would make two.
                melds = self.selections(self.state)
                ways = {self.meld_action(meld): way for meld, way in melds if len(meld) <= 5}
                assert sorted(ways) == [a for a in actions if a != PASS], self.state.history
            keen = [action for action in actions if action != PASS and self.dice.random() < 0.9]
            action = self.dice.choice(keen or actions)
            self.state = played(self.state, ways.get(action, ["done"]))
            peer.apply_action(action)

    def beyond_the_peer(self, actions):
        """The peer lays off at most two cards at one end of a run. A third may go there too."""
        peer, rank = self.peer, self.utils.card_rank
        seat = peer.current_player()
        melds = [self.utils.int_to_meld[meld] for meld in peer.layed_melds()[1 - seat]]
        runs = {card for meld in melds if self.utils.is_suit_meld(meld) for card in meld}
        return [
            card
            for card in peer.hands()[seat]
            for way in (-1, 1)
            if card not in actions
            and 0 <= rank(card) + 3 * way < 13
            and {card + way, card + 2 * way} <= set(peer.layoffs())
            and card + 3 * way in runs | set(peer.layoffs())
        ]

    def follow_the_laying(self, seat):
        """The knocker's melds leave the peer's least deadwood, and no reply could do better."""
        peer, knocker = self.peer, self.state.game.players[seat].title()
        least = self.utils.min_deadwood(peer.hands()[seat])
        story = " ".join(line.text for line in self.state.story(None))
        for meld in re.findall(rf"{knocker} melds (.*?)\.", story):
            peer.apply_action_with_legality_check(self.meld_action(meld.split(", ")))
        peer.apply_action_with_legality_check(PASS)
        assert peer.deadwood()[seat] == least
        self.peer = min(endings(peer), key=lambda end: (end.returns()[seat], len(end.layoffs())))


def endings(peer):
    if peer.is_terminal():
        yield peer
    for action in peer.legal_actions():
        yield from endings(peer.child(action))


STYLES = [
    ("eager", "eager"),
    ("eager", "gin"),
    ("patient", "eager"),
    ("gin", "gin"),
    ("patient", "patient"),
    ("aimless", "aimless"),
    ("gin", "eager"),
    ("grabbing", "grabbing"),
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("laying", "oklahoma"),
    some([("automatic", False), ("automatic", True), ("by_hand", True), ("by_hand", False)]),
)
def test_lockstep_with_openspiel(laying, oklahoma):
    import pyspiel

    ours = game("gin-rummy", "native", laying=laying, oklahoma=oklahoma)
    theirs = pyspiel.load_game("gin_rummy", {"oklahoma": oklahoma})
    utils = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    dice, reached = random.Random(f"{laying} {oklahoma}"), Counter()
    for number in range(80):
        both = Lockstep(ours, theirs, utils, dice, reached)
        seat = both.play(STYLES[number % len(STYLES)])
        if seat is not None:
            both.lay_by_hand() if laying == "by_hand" else both.follow_the_laying(seat)
            gain, gin = both.peer.returns()[seat], both.peer.deadwood()[seat] == 0
            reached[
                "gin" if gin else "undercut" if gain < 0 else "a knock" if gain else "a tie"
            ] += 1
            reached["a lay-off"] += len(both.peer.layoffs()) == 1
            reached["several lay-offs"] += len(both.peer.layoffs()) > 1
        assert both.state.over, both.state.history
        assert list(both.state.payoffs.values()) == both.peer.returns(), both.state.history
    assert len(+reached) == 11, reached
