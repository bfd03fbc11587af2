"""Plays a ruleset under each chosen setting, and gathers what shows up."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from rulewright.core.program import OUT_OF_FUEL
from rulewright.diagnostics.errors import RulesetError
from rulewright.diagnostics.report import listing
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.validation import (
    deals,
    endless,
    examples,
    notation,
    proof,
    replay,
    spellings,
    stakes,
    trials,
)
from rulewright.validation.budget import Budget, is_native
from rulewright.validation.coverage import Coverage
from rulewright.validation.leaks import Leaks
from rulewright.validation.report import Finding, Report, add, counted, has_code, knows
from rulewright.validation.search import Search
from rulewright.validation.settings import Setting, Settings, on_engine
from rulewright.validation.showing import Showing
from rulewright.validation.shrinking import shrunk
from rulewright.validation.strategies import Tryout, left_out

_LITTLE = 100  # finished games
_FEW_DRAWN = 8  # examples, of a game that has no time to spare


class Playtest:
    def __init__(self, settings: Settings, report: Report, runs: list[examples.Run]) -> None:
        self._settings, self._report, self._runs = settings, report, runs
        self._coverage, self._showing = Coverage(), Showing()
        self._moves = self._broken_off = 0
        self._remarks = list[str]()
        self._leaks, self._played = Leaks(), list[Setting]()
        self._proved, self._explored = dict[Setting, int](), 0
        self._frugal = False
        """Whether compiling the rules takes all the time that there is."""

    def run(self, effort: float, seed: int, engine: str, progress: Callable[[float], None]) -> None:
        report = self._report
        chosen, drawn = trials.draw(self._settings, seed, effort)
        self._frugal = effort <= 1 and Budget.is_large(self._settings.games[self._settings.usual])
        styles, share = cycle(drawn), effort / len(chosen)
        for place, setting in enumerate(chosen):
            if has_code(report, OUT_OF_FUEL.code):  # it could take seconds to fail in the same way
                break

            def advance(done: float, place: int = place) -> None:
                progress((place + done) / len(chosen))

            game = self._settings.games[setting]
            try:
                search = self._search(game, share, seed, self._engine_for(game, engine))
                search.run(styles, self._openings(game), advance)
                self._played.append(setting)
                explored = self._explore(search, setting, share, effort, seed)
                for finding in self._findings(search, explored, game):
                    self._add(finding, setting)
                if game.has_secrets and not search.failures:
                    for finding in deals.findings(search, game):
                        self._add(finding, setting)
                    for finding in self._twins(search, setting, engine, share, effort):
                        self._add(finding, setting)
                if setting == self._settings.usual and not search.failures:
                    tryout = Tryout(search, game, effort, seed)
                    ends = [x.state for x in self._runs if x.state and x.state.game is game]
                    for finding in tryout.findings(ends):
                        self._add(finding, setting)
                    self._remarks += tryout.summary
            except RulesetError as fault:  # in the first position, in writing a move, or a sample
                self._add(replay.at_the_start(fault.diagnostics[0], game), setting)
        for run in self._runs[:: 1 + len(self._runs) // _FEW_DRAWN * self._frugal]:
            if run.state and (shown := self._showing.position(run.state)):
                add(report, shown)
        self._conclude(seed)

    def _engine_for(self, game: Game, engine: str) -> str:
        """Large rules are compiled again only for a setting that brings a rule in."""
        played = {rule.name for each in self._played for rule in self._settings.games[each].rules}
        nothing_new = all(rule.name in played for rule in game.rules)
        return "reference" if engine == "auto" and self._frugal and nothing_new else engine

    def _search(self, game: Game, effort: float, seed: int, engine: str) -> Search:
        fast = game if engine == self._settings.engine else on_engine(game, "native", effort < 0.15)
        return Search(fast, Budget.of(game, is_native(fast), effort), seed)

    def _explore(
        self, search: Search, setting: Setting, share: float, effort: float, seed: int
    ) -> proof.Proof | None:
        usual, explored = setting == self._settings.usual, None
        self._coverage.add_search(search)
        if not self._frugal and all(fault != OUT_OF_FUEL for fault, _ in search.failures):
            allowed = proof.allowance(search.budget, share, effort, usual)
            explored = proof.Proof(search, allowed, seed)
            self._explored += explored.moves
            self._coverage.add_proof(search.game, explored)
            if explored.positions:
                self._proved[setting] = explored.positions
        return explored

    def _twins(
        self, search: Search, setting: Setting, engine: str, share: float, effort: float
    ) -> Iterator[Finding]:
        settings, game = self._settings, self._settings.games[setting]
        # The sampler has code of its own, and with pauses that is slow to compile for each setting.
        if not compiled(game).model.machine or effort > 1:
            yield from self._leaks.findings(search, game, engine, share)
        elif setting == settings.usual:
            yield from self._leaks.findings(search, game, engine, effort / 2)

    def _openings(self, game: Game) -> list[Sequence[int]]:
        """The examples that are real games."""
        states = (run.state for run in self._runs if not run.staged)
        return [[move.id for _, move in s.history] for s in states if s and s.game is game]

    def _findings(
        self, search: Search, explored: proof.Proof | None, game: Game
    ) -> Iterator[Finding]:
        self._report.games += search.games
        self._moves += search.moves
        self._broken_off += search.broken_off
        yield from explored.namesakes(game) if explored else ()
        yield from notation.findings(search, game)
        for failure, moves in search.failures.values():
            if not knows(self._report, replay.explained(game, failure, moves).diagnostic):
                yield replay.explained(game, *shrunk(search, failure, moves))
        if not (has_code(self._report, "endless") or search.exhausted):
            yield from endless.findings(search, game, bool(explored and explored.always_can_end))
        if explored and not has_code(self._report, "endless"):
            yield from explored.traps(game)
        if not search.failures:
            if isinstance(remark := stakes.remark(search, game), str):
                self._remarks += [remark] * (game is self._settings.games[self._settings.usual])
            elif remark:
                yield Finding(remark)
            yield from self._showing.games(search, game)
            yield from spellings.findings(search, game)

    def _add(self, finding: Finding, setting: Setting) -> None:
        found = self._settings.placed(finding.diagnostic, setting)
        add(self._report, replace(finding, diagnostic=found))

    def _conclude(self, seed: int) -> None:
        settings, report, coverage = self._settings, self._report, self._coverage
        where = listing(map(settings.named, self._played), most=6)
        sound = report.ok and not settings.faults
        games, moves = counted(report.games, "game"), counted(self._moves, "move")
        unfinished = f"; left {self._broken_off:,} unfinished" * bool(self._broken_off)
        told = [
            f"Played {games} ({moves}, seed {seed}) with {where}{unfinished}.",
            *self._scope(sound),
            f"Drew and narrated {counted(self._showing.positions, 'position')}.",
            *self._remarks,
        ]
        if self._leaks.pairs:
            pairs = counted(len(self._leaks.pairs), "pair")
            told.append(f"Looked for leaks in {pairs} of states that a player cannot tell apart.")
        elif sound and settings.games[settings.usual].has_secrets:
            told.append(
                "Found no two states that differ only in what the player to move cannot see, so "
                "compared none for leaks."
            )
        report.checked += told if report.games else ["No whole game could be played."]
        # Faults stop games early, so much would be missed that is not wrong.
        if not sound:
            report.checked.append("Mend the errors to see which rules never come into play.")
            return
        for run in self._runs:
            coverage.add_example(run)
        idle = () if settings.narrowed else left_out(settings.games.values())
        for warning in (*coverage.warnings(settings.document.file), *idle):
            add(report, Finding(warning))
        rules = {rule for _, rule in coverage.wanted}
        for noun, names in ("active rule", rules - coverage.cards), ("active card", coverage.cards):
            missed = dict.fromkeys(f"`{rule}`" for _, rule in coverage.missing if rule in names)
            seen = f"{len(names) - len(missed)} of {counted(len(names), noun)} came into play"
            if names or noun == "active rule":
                report.checked.append(seen + f"; not {listing(missed, 'or')}" * bool(missed) + ".")
        if staged := listing(f"`{rule}`" for rule in coverage.only_staged):
            report.checked.append(f"No game can reach what the examples show of {staged}.")

    def _scope(self, sound: bool) -> Iterator[str]:
        """Says how far the exploring went, and gives the report the gist."""
        settings, report, proved = self._settings, self._report, self._proved if sound else {}
        for setting, positions in proved.items():
            whole = f"all {positions:,} positions with {settings.named(setting)}"
            yield f"Made every move from {whole}."
            if setting == settings.usual:
                report.positions, report.scope = positions, f"proved for {whole}"
        if sound and self._frugal:
            yield "With rules this large, only an `--effort` above 1 looks for unusual positions."
        elif self._explored and len(proved) < len(self._played):
            yield f"Made {counted(self._explored, 'more move')} in search of unusual positions."
        if not report.proved and (whole_games := report.games - self._broken_off) < _LITTLE:
            report.scope = f"it tried little, only {counted(whole_games, 'whole game')}"
