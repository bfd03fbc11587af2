"""A value function, as kernel code: a perceptron with one hidden layer, over sparse features.

On a board, the weights that its groups of cells look up are added in (an n-tuple network).
It gives each player's result, from 0 to 1. The output layer has a head for each player who may be
next to move, and another for that player's luck.
"""

from dataclasses import dataclass
from math import sqrt

from rulewright.agents.patterns import ENTRIES, GROUPS, HALF, codes
from rulewright.core.program import FEATURE_BUNCHES, Mode
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.runtime.kernels.arrays import ROW, Floats, Longs, add_row, floats, longs
from rulewright.runtime.kernels.context import ExecutionContext
from rulewright.runtime.kernels.steps import Step

_APART = ENTRIES // 4 + 3
_LARGEST = 4.0  # input, once it has been scaled


@dataclass
class Network:
    weights: Floats
    """A row for each input, and then the bias; a row for each head, whose first number is its
    bias; the scale of each input; the scale of the outputs; and a table for each group."""
    inputs: int
    players: int
    outputs: int
    """Of two rivals, only the first needs one."""
    scales: int
    """Where they begin."""
    active: Longs
    sizes: Longs
    hidden: Floats
    groups: int
    """Of cells; see `patterns`."""
    codes: Floats
    places: Floats
    """The sum of the codes of the last position."""
    count: int = 0
    head: int = 0
    """Where the rows for the last position begin."""

    def size(self, index: int) -> float:
        """Of one of the active inputs."""
        return min(self.sizes[index] * self.weights[self.scales + self.active[index]], _LARGEST)

    def spread(self) -> float:
        return self.weights[self.scales + self.inputs]

    def logit(self, output: int) -> float:
        at, even, odd = self.head + output * ROW, 0.0, 0.0
        for pair in range(ROW // 2):  # two sums, so that neither waits for the other
            even += self.weights[at + 2 * pair] * max(self.hidden[2 * pair], 0.0)
            odd += self.weights[at + 2 * pair + 1] * max(self.hidden[2 * pair + 1], 0.0)
        for pair in range(self.groups // 2):
            even += self.weights[self.entry(pair, 0, output)]
            odd += self.weights[self.entry(pair, 1, output)]
        return (even + odd) * self.spread()

    def entry(self, pair: int, half: int, output: int) -> int:
        """Where a group's weight is. Each head and output has its own part of the table, mostly."""
        place = (int(self.places[pair]) >> half * HALF) + (self.head // ROW + output) * _APART
        return self.scales + self.inputs + 1 + (2 * pair + half) * ENTRIES + (place & ENTRIES - 1)

    def result(self, player: int) -> float:
        if player < self.outputs:
            return squash(self.logit(player))
        return 1.0 - squash(self.logit(0))


def squash(logit: float) -> float:
    return 0.5 + 0.5 * logit / sqrt(1.0 + logit * logit)


def list_inputs(ctx: ExecutionContext, slot: int, network: Network) -> None:
    listed = ctx.offer(Step.FEATURES, slot, 0)
    network.count = ctx.unpack(network.active, network.sizes, 0) if listed else 0
    ctx.recover()


def feed(ctx: ExecutionContext, slot: int, network: Network) -> None:
    """The forward pass, up to the hidden layer."""
    list_inputs(ctx, slot, network)
    hidden, weights = network.hidden, network.weights
    add_row(hidden, 0, hidden, 0, -1.0)
    add_row(hidden, 0, weights, network.inputs * ROW, 1.0)
    for index in range(network.count):
        add_row(hidden, 0, weights, network.active[index] * ROW, network.size(index))
    if network.groups:
        add_row(network.places, 0, network.places, 0, -1.0)
        for index in range(network.count):
            add_row(network.places, 0, network.codes, network.active[index] * ROW, 1.0)
    hidden[0] = 1.0
    head = 2 * ctx.actor(slot) + (ctx.mode(slot) == Mode.CHANCE)
    network.head = (network.inputs + 1 + head * network.outputs) * ROW


def are_rivals(game: Game) -> bool:
    """Whether there are two players, and what one gains the other loses."""
    return len(game.players) == 2 and game.payoff_sum == sum(game.payoff_range)


def new_network(game: Game, weights: Floats | None = None) -> Network:
    """Its weights are all zero, unless they are given."""
    inputs, players = compiled(game).program.features().inputs, len(game.players)
    outputs = 1 if are_rivals(game) else players
    scales, room = (inputs + 1 + 2 * players * outputs) * ROW, min(inputs, 64 * FEATURE_BUNCHES)
    groups = GROUPS if (rows := codes(game)) else 0
    return Network(
        weights or floats(scales + inputs + 1 + groups * ENTRIES), inputs, players, outputs, scales,
        longs(room), longs(room), floats(ROW), groups, rows or floats(1), floats(ROW),
    )  # fmt: skip


def no_network() -> Network:
    return Network(floats(1), 0, 0, 0, 0, longs(1), longs(1), floats(1), 0, floats(1), floats(1))
