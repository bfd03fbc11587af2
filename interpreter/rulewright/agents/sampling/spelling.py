"""How the ids of moves are made of the things that they name, laid out for the kernels."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import accumulate
from weakref import WeakKeyDictionary

from rulewright.core.program import Program
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.runtime.kernels.arrays import Longs, longs_of

NOTHING = -1


@dataclass(frozen=True)
class Spelling:
    """An id has a digit for each input. Inputs of one `kind` name the same things."""

    rules: int
    bases: Longs
    """By rule, its first id; and last, the number of ids."""
    inputs: Longs
    """By rule, where its inputs begin in the arrays below."""
    card_input: Longs
    """By rule, its first input that is a card, or NOTHING."""
    stride: Longs
    size: Longs
    kind: Longs
    things_at: Longs
    digits_at: Longs
    """Where `tables` turn an input's digits into things, and back. NOTHING if they are equal."""
    tables: Longs

    def rule(self, move: int) -> int:
        low, high = 0, self.rules - 1
        while low < high:
            middle = (low + high + 1) // 2
            if self.bases[middle] <= move:
                low = middle
            else:
                high = middle - 1
        return low

    def thing(self, move: int, rule: int, place: int) -> int:
        digit, table = self._digit(move, rule, place), self.things_at[place]
        return digit if table == NOTHING else self.tables[table + digit]

    def naming(self, move: int, rule: int, place: int, thing: int) -> int:
        """The move with that thing for an input; or as it is, if the input cannot name it."""
        table = self.digits_at[place]
        digit = thing if table == NOTHING else self.tables[table + thing]
        if digit == NOTHING:
            return move
        return move + (digit - self._digit(move, rule, place)) * self.stride[place]

    def card(self, move: int) -> int:
        rule = self.rule(move)
        place = self.card_input[rule]
        return NOTHING if place == NOTHING else self.thing(move, rule, place)

    def with_card(self, move: int, card: int) -> int:
        """Given a move that names one."""
        rule = self.rule(move)
        return self.naming(move, rule, self.card_input[rule], card)

    def exchanged(self, move: int, old: int, new: int) -> int:
        """The move with each thing by which `new` differs from `old` put in the other's place."""
        rule, model = self.rule(move), self.rule(old)
        if self.rule(new) != model:
            return move
        for place in range(self.inputs[rule], self.inputs[rule + 1]):
            thing = self.thing(move, rule, place)
            for other in range(self.inputs[model], self.inputs[model + 1]):
                was, now = self.thing(old, model, other), self.thing(new, model, other)
                if self.kind[other] == self.kind[place] and (thing == was) != (thing == now):
                    move = self.naming(move, rule, place, was + now - thing)
                    break
        return move

    def _digit(self, move: int, rule: int, place: int) -> int:
        return (move - self.bases[rule]) // self.stride[place] % self.size[place]


_spellings: WeakKeyDictionary[Program, Spelling] = WeakKeyDictionary()


def spelling(game: Game) -> Spelling:
    program = compiled(game).program
    if program not in _spellings:
        _spellings[program] = _spelt(game)
    return _spellings[program]


def _spelt(game: Game) -> Spelling:
    model, kinds = compiled(game).model, dict[Hashable, int]()
    columns: list[list[int]] = [[] for _ in range(5)]
    tables, placed, cards = list[int](), dict[tuple[int, ...], int](), list[int]()

    def table(entries: tuple[int, ...]) -> int:
        if entries not in placed:
            placed[entries] = len(tables)
            tables.extend(entries)
        return placed[entries]

    for rule in model.moves:
        stride, card = rule.count, NOTHING
        for parameter in rule.parameters:
            stride //= parameter.size
            domain, values, ways = parameter.domain, parameter.values, (NOTHING, NOTHING)
            if domain and model.machine and not values:  # it may offer only a run of its kind
                values = tuple(range(parameter.low, parameter.low + parameter.size))
            if domain and values and min(values) < 0:  # `none` is among its answers
                domain = None
            if domain and values:
                digits = {thing: digit for digit, thing in enumerate(values)}
                back = tuple(digits.get(thing, NOTHING) for thing in range(domain.size))
                ways = table(values), table(back)
            if domain and domain is model.cards and card == NOTHING:
                card = len(columns[0])
            sort = domain or (parameter.low, parameter.size, values)
            row = stride, parameter.size, kinds.setdefault(sort, len(kinds)), *ways
            for column, entry in zip(columns, row, strict=True):
                column.append(entry)
        cards.append(card)
    bases = [*(rule.base for rule in model.moves), game.action_count]
    inputs = accumulate((len(rule.parameters) for rule in model.moves), initial=0)
    return Spelling(len(model.moves), *map(longs_of, (bases, inputs, cards, *columns, tables)))
