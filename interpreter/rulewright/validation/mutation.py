"""Mutation testing: makes small slips in the rules, and sees which go unnoticed.

Each mutant meets the cheapest tests first. What an earlier run settled is not tried again. Then the
examples are run, those first that noticed the nearest slips, and a mutant that compiles to the same
code is dropped. A survivor follows a few recorded games on the reference engine. Only if they show
nothing, or in a small game nothing soon, is it compiled and explored beside the original.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import count
from math import inf
from random import Random

from rulewright.compiler.pipeline import Slip, open_document, slips, words_of
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError
from rulewright.game import State, internal
from rulewright.game.internal import compiled
from rulewright.simulation import random_games
from rulewright.validation import replay
from rulewright.validation.budget import Budget, is_native, size_of
from rulewright.validation.contrast import Difference
from rulewright.validation.differences import Pair
from rulewright.validation.exploration import Allowance, Exploration
from rulewright.validation.mutant import Mutant
from rulewright.validation.report import Missed, Mutants
from rulewright.validation.search import Search
from rulewright.validation.settings import Setting, Settings, on_engine
from rulewright.validation.shortest import as_example
from rulewright.validation.verdicts import Verdicts, digest

_NODES = 5_000_000  # of core, loaded in all; it takes some minutes
_A_SURVIVOR = 12  # loads, for the time that it takes to search
_FUEL = 500_000  # a loop that never ends takes seconds to use up the real amount
_SHORT = 6  # moves; a game as short as this is not worth compiling for
_SHARE = 0.04  # of a validation's effort, for exploring each survivor
_LARGE_SHARE = 0.25  # at least, where the compiling takes far longer than that
_FOLLOWED = 0.16  # of it, for following recorded games, whatever the effort
_SLOWER = 200  # the reference engine, at listing moves
_NEAR = 3  # lines
_MOST_CLAIMS = 8
_GOLDEN = (5**0.5 - 1) / 2


class Mutation:
    def __init__(self, settings: Settings, effort: float, seed: int, engine: str) -> None:
        self._settings, self._effort, self._seed, self._engine = settings, effort, seed, engine
        game, document = settings.games[settings.usual], settings.document
        self.slips = _spread(slips(document, game.options, len(game.players), game.players), seed)
        """In the order in which they are tried."""
        self._size, self._large = size_of(game), Budget.is_large(game)
        self._recordings, self._verdicts = cache(self._recorded), Verdicts(game.name)
        self._examples = {name: s for name in game.examples if (s := settings.of_example(name))}
        self._scripts, self._titles = words_of(document)[1], set(game.examples)
        self._noticed = defaultdict[str, list[Slip]](list)
        """By example."""
        self._offered = defaultdict[Setting, dict[str, str]](dict)
        self._loads = 0
        self._fuel, self._original = _FUEL, Mutant(settings, document, _FUEL)
        if any(self._original.fails(*each) for each in self._examples.items()):
            self._fuel, self._original = limits.FUEL, Mutant(settings, document, limits.FUEL)

    def run(self, progress: Callable[[float], None]) -> Mutants:
        """Goes on until the effort is spent. A verdict that was kept counts as if it had been
        worked out, so that the report does not depend on the cache."""
        allowed = _NODES * self._effort / self._size
        verdicts = dict[Slip, Missed | bool | None]()
        try:
            for slip in self.slips:
                if self._loads > allowed:
                    break
                progress(max(len(verdicts) / len(self.slips), self._loads / allowed))
                verdicts[slip] = None
                with suppress(RulesetError):  # a slip that does not load needs no example
                    verdicts[slip] = self._judged(slip)
        finally:
            self._verdicts.keep()
        found, untried = list(verdicts.values()), len(self.slips) - len(verdicts)
        unnoticed = (each for each in found if isinstance(each, Missed))
        missed = tuple(sorted(unnoticed, key=lambda each: (each.file, each.line, each.column)))
        return Mutants(found.count(True), missed, found.count(False), found.count(None), untried)

    def _judged(self, slip: Slip) -> Missed | bool:
        """True if it is caught, and false if it changes nothing."""
        document, verdicts = self._settings.document, self._verdicts
        document = open_document(document.file, document.sources | {slip.span.file: slip.mutated})
        mutant = Mutant(self._settings, document, self._fuel, self._original)
        rules, settings = digest(words_of(document)[0]), list(self._settings.games)
        self._loads += 1
        if verdicts.knows(rules, settings):
            return False
        if self._is_noticed(slip, mutant, rules):
            return True
        if (setting := next(filter(mutant.changes, settings), None)) is None:
            verdicts.learn(rules, settings)
            return False
        self._loads += _A_SURVIVOR
        search = rules, setting, self._share, self._seed, self._engine
        for verdict in True, False:
            if verdicts.knows(search, verdict):
                return verdict
        try:
            found = self._searched(slip, mutant, setting)
        except RulesetError:  # it loads, so this is a fault in play
            found = True
        if isinstance(found, bool):
            verdicts.learn(search, found)
        return found

    def _is_noticed(self, slip: Slip, mutant: Mutant, rules: str) -> bool:
        def distance(name: str) -> tuple[float, bool]:
            near = (x.span.line for x in self._noticed[name] if x.span.file == slip.span.file)
            nearest = min((abs(line - slip.span.line) for line in near), default=inf)
            elsewhere = self._examples[name] != self._settings.usual  # it takes another load
            return inf if elsewhere and nearest > _NEAR else nearest, elsewhere

        def is_known(name: str) -> bool:
            return self._verdicts.knows(rules, self._scripts[name], self._examples[name])

        def fails(name: str) -> bool:
            return mutant.changes(self._examples[name]) and mutant.fails(name, self._examples[name])

        for test in is_known, fails:
            for name in filter(test, sorted(self._examples, key=distance)):
                self._verdicts.learn(rules, self._scripts[name], self._examples[name])
                self._noticed[name].append(slip)
                return True
        return False

    def _searched(self, slip: Slip, mutant: Mutant, setting: Setting) -> Missed | bool:
        (trails, budget), game = self._recordings(setting), mutant.game(setting)
        pair = Pair(self._settings.games[setting], game, strict=True)
        found = pair.first_along(trails)
        if not found or not (self._large or len(found.moves) <= _SHORT or found.kind == "fault"):
            sooner, _ = pair.explored(self._engine, _allowance(budget), self._seed, hasty=True)
            found = min(filter(None, (found, sooner)), key=lambda x: len(x.moves), default=None)
        if not found:
            return False
        if found.kind == "fault" or self._goes_wrong(found.sides[1].state, setting):
            return True
        span, (one, two) = slip.span, found.sides
        return Missed(
            span.file, span.line, span.column, slip.change, span.source, found.moves,
            one.text, two.text, self._example(found, mutant, setting),
        )  # fmt: skip

    @property
    def _share(self) -> float:
        return max(_SHARE * max(self._effort, 1), _LARGE_SHARE * self._large)

    def _recorded(self, setting: Setting) -> tuple[list[list[State]], Budget]:
        """A few games of the original, and how far to explore beside it."""
        game = self._settings.games[setting]
        fast = on_engine(game, self._engine, hasty=True)
        budget = Budget.of(game, is_native(fast), self._share)
        batch, trails = Search(fast, budget, self._seed).play(64, game.ply_limit), []
        left = int(budget.replayed * _FOLLOWED / self._share)
        left = min(left, budget.moves // (_SLOWER if is_native(fast) else 1) + _SHORT)
        for played in sorted(batch, key=lambda each: len(each.moves)):
            if left > 0 and not played.error:
                trails.append(internal.trail(replay.reached(game, played.moves[:left])))
                left -= len(played.moves)
        return trails, budget

    def _goes_wrong(self, state: State, setting: Setting) -> bool:
        """Whether an invariant notices, or the rules fail. A large game is not compiled for this,
        and is only played on from the `state` in which the slip shows."""
        trails, budget = self._recordings(setting)
        if self._large:
            plies = sum(map(len, trails)) // 4
            return bool(random_games(state, self._seed, 0, 2, True, most_plies=plies).failures)
        fast = compiled(on_engine(state.game, self._engine, hasty=True))
        start, allowed = internal.position(state.game.start()), _allowance(budget)
        return any(Exploration(fast.engine, [fast.model], start, allowed, self._seed).hits())

    def _example(self, found: Difference, mutant: Mutant, setting: Setting) -> str | None:
        """One that is seen to pass on the original, and to fail on the mutant. If one that has
        been offered already will do, there is less to paste."""
        (one, _), offered = found.sides, self._offered[setting]
        if offered:
            with suppress(RulesetError):
                earlier = mutant.with_examples("\n".join(offered.values()))
                for title in (title for title in offered if earlier.fails(title, setting)):
                    return offered[title]
        name = f"{one.rules[-1] if one.rules else 'the rule'} at work"
        titles = (name + f" {number}" * (number > 1) for number in count(1))
        title = next(each for each in titles if each not in self._titles)
        for claim in found.claims[:_MOST_CLAIMS]:
            written = as_example(title, one.state, claim)
            with suppress(RulesetError):
                slipped, right = (each.with_examples(written) for each in (mutant, self._original))
                if slipped.fails(title, setting) and not right.fails(title, setting):
                    self._titles.add(title)
                    return offered.setdefault(title, written)
        return None


def _allowance(budget: Budget) -> Allowance:
    return Allowance(budget.moves, 2 * budget.moves, 1)


def _spread(found: Sequence[Slip], seed: int) -> list[Slip]:
    """In an order of which every beginning is spread evenly over the file, and favours no slip:
    that of the golden-ratio sequence."""
    start = Random(seed).random()
    return [found[at] for at in sorted(range(len(found)), key=lambda i: (start + i * _GOLDEN) % 1)]
