"""Chooses the groups of cells whose contents a value function looks up (an n-tuple network).

Each group has a table with a weight for every way of filling it, so it can learn a threat or a
shape that no sum over single cells could. The groups depend on the board alone.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import log
from weakref import WeakKeyDictionary

from rulewright.compiler.model.board import Topology
from rulewright.core.operations import members_of
from rulewright.core.program import Program
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.runtime.kernels.arrays import ROW, Floats, floats
from rulewright.simulation.playouts import RandomGenerator

GROUPS = 2 * ROW
ENTRIES = 1 << 14
"""In each group's table."""
HALF = 26
"""Bits. A float holds the places in two tables, one above the other."""
_MOST_WAYS = 7000  # of filling one group
_STRAIGHT = 3  # steps, on average
_SIZES = range(3, 11)

_codes: WeakKeyDictionary[Program, Floats | None] = WeakKeyDictionary()


def codes(game: Game) -> Floats | None:
    """A row for each input: what it adds to the place in each table. None, with no pieces."""
    program = compiled(game).program
    if program not in _codes:
        _codes[program] = _made(game)
    return _codes[program]


def _made(game: Game) -> Floats | None:
    board, features = compiled(game).model.board, compiled(game).program.features()
    if not (board and features.pieces):
        return None
    rng, rows = RandomGenerator(0), floats(features.inputs * ROW)
    base = len(features.pieces) + 1 | 1  # odd, so that its powers never come to nothing
    size = max(int(log(_MOST_WAYS, len(features.pieces) + 1)), _SIZES[0])
    groups = chain(_named(board.topology), _walks(board.topology, size, rng))
    for number, group in enumerate(islice(groups, GROUPS)):
        for place, site in enumerate(group):
            digits = [(first, d * base**place) for d, first in enumerate(features.pieces, 1)]
            for first, code in (*digits, *((x, rng.below(ENTRIES)) for x in features.marks)):
                rows[(first + site) * ROW + number // 2] += code % ENTRIES << number % 2 * HALF
    return rows


def _named(board: Topology) -> Sequence[Sequence[int]]:
    """The groups that the board itself sets apart, such as a block, if they leave room for more."""
    blocks = board.of_kind("block")
    inner = board.incident("cell") if blocks else ()
    sets = blocks, *(inner[block] | 1 << block for block in members_of(blocks))
    groups = [*(tuple(members_of(each)) for each in sets), *board.links]
    groups = [each for each in groups if len(each) in _SIZES]
    return groups if 2 * len(groups) <= GROUPS else ()


def _walks(board: Topology, size: int, rng: RandomGenerator) -> Iterator[list[int]]:
    """Random walks that tend to go straight on, each from a site that is in the fewest so far."""
    sites, ways = range(len(board.sites)), [each.leads for each in board.directions]
    uses = [0] * len(sites)
    while True:
        site = min(sites, key=lambda each: (uses[each], rng.below(ENTRIES)))
        group, way = [site], rng.below(len(ways) + 1)
        for _ in range(8 * size):
            onward = ways[way][site] if way < len(ways) else [*members_of(board.adjacent[site])]
            if onward and len(group) < size:
                site = onward[rng.below(len(onward))]
                group += [site] * (site not in group)
            if not (onward and rng.below(_STRAIGHT)):
                way = rng.below(len(ways) + 1)
        for site in group:
            uses[site] += 1
        yield group
