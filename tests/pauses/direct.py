"""What each pause means, said directly with Python's generators.

A pause yields an `Asked`, and is sent the notation of the answer. Nothing here is compiled, and no
local is saved: Python keeps its own place.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations, permutations

PLAYERS = ("ann", "bo", "cy")
GEMS = ("jet", "opal", "ruby", "topaz")


@dataclass
class Asked:
    who: str
    prompt: str | None
    weights: dict


@dataclass
class World:
    mover: str = PLAYERS[0]
    log: int = 0
    pot: int = 0
    charges: int = 0
    turns: int = 0
    chest: frozenset = frozenset(GEMS[:2])
    coins: Counter = field(default_factory=Counter)

    def note(self, number):
        self.log = (self.log * 31 + number) % 1_000_003

    def scores(self):
        gems = sum(2 ** GEMS.index(gem) for gem in self.chest)
        shared = (self.log * 100 + self.pot) * 100 + gems
        return {player: shared * 100 + self.coins[player] for player in PLAYERS}


class Break(Exception):
    pass


class Continue(Exception):
    pass


class Return(Exception):
    pass


def clockwise(first):
    at = PLAYERS.index(first)
    return PLAYERS[at:] + PLAYERS[:at]


def pick(who, prompt, things, optional=False):
    if not things:
        return None
    named = {str(thing): thing for thing in things} | ({"done": None} if optional else {})
    return named[(yield Asked(who, prompt, dict.fromkeys(named, 1)))]


def may(who, prompt, when):
    return when and (yield from pick(who, prompt, ["yes", "no"])) == "yes"


def select(who, prompt, things, low, high, ordered=False, optional=False, test=None):
    """`things` are in their declared order, in which the picks of a selection are taken."""
    sizes = range(min(low, len(things)), min(high, len(things)) + 1)
    ways = permutations if ordered else combinations
    wholes = {w for size in sizes for w in ways(things, size) if not test or test(w)}
    wholes |= {()} if optional else set()
    picks, named = (), {str(thing): thing for thing in things}
    while True:
        left = [whole[len(picks) :] for whole in wholes if whole[: len(picks)] == picks]
        if not any(left):
            return picks
        answer = yield Asked(who, prompt, Counter(str(w[0]) if w else "done" for w in left))
        if answer == "done":
            return picks
        picks += (named[answer],)
