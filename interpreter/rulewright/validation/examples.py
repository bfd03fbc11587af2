"""Runs the author's examples. A failure shows what was expected beside what happened."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rulewright.compiler.model.declarations import Word
from rulewright.compiler.model.rules import Expectation
from rulewright.diagnostics.errors import Diagnostic, IllegalMove, RulesetError, Span
from rulewright.diagnostics.report import listing
from rulewright.game import Game, Move, State, internal, selections
from rulewright.game.internal import compiled
from rulewright.game.state import first_state
from rulewright.game.status import brief
from rulewright.validation.entries import shown_to
from rulewright.validation.replay import notations

_MOST_LISTED = 30


class Run:
    """One example. `state` is as far as it got, or None if its position cannot be set up."""

    def __init__(self, game: Game, name: str) -> None:
        self.name, self.failures = name, list[Diagnostic]()
        self.state: State | None = None
        model = compiled(game).model
        self._example, self._script = model.examples[name], model.scripts[name]
        try:
            self.state = first_state(game, compiled(game).program.examples.get(name))
            if self._play():
                self._judge(self.state)
        except RulesetError as fault:
            self.failures += [
                replace(found, message=f"{found.message} This is in the example `{name}`.")
                for found in fault.diagnostics
            ]

    @property
    def staged(self) -> bool:
        """Whether it begins from a position of its own, which play might never reach."""
        return self._example.staging is not None

    def _play(self) -> bool:
        assert self.state
        words, used = self._script.play, 0
        try:
            for reached in selections.played(self.state, [word.value for word in words]):
                used, self.state = reached
        except IllegalMove as refusal:
            word, actual = words[used], f"{refusal} {_on_offer(self.state)}"
            self._fail(word.span, f"`{word.value}` can be played", actual, refusal.rule)
            return False
        return True

    def _judge(self, state: State) -> None:
        script = self._script
        if script.legal_at:
            self._exactly(state, script.legal, script.legal_at)
        for word in script.allow:
            self._allowed(state, word)
        for move, rule in script.refuse:
            self._refused(state, move, rule)
        for move, chance in script.odds:
            self._as_likely(state, move, chance)
        for player, paid in script.payoffs:
            if not state.ending or state.payoffs.get(player.value) != paid:
                given = listing(f"{name} {each}" for name, each in state.payoffs.items())
                was = f"The payoffs are {given}." if state.ending else "The game is not over."
                self._fail(player.span, f"a payoff of {paid} for {player.value}", was, state.ending)
        for player, cards in script.shown:
            self._as_shown(state, player, [word.value for word in cards])
        for expectation in self._example.expectations:
            self._holds(state, expectation)
        actual = f"{brief(state)} The ending is `{state.ending}`." if state.ending else None
        actual = actual or f"The game is not over: {brief(state)}"
        if (endings := script.endings) and state.ending not in [w.value for w in endings]:
            self._fail(endings[0].span, f"the ending `{endings[0].value}`", actual, state.ending)
        elif winners := script.winners:
            names = [word.value for word in winners]
            if names == ["players"] and "players" not in state.game.players:
                names = list(state.game.players)
            if not state.ending or set(names) - {"nobody"} != set(state.winners):
                expected = (
                    "an end with no winner"
                    if names == ["nobody"]
                    else f"a win for {listing(names)}"
                )
                self._fail(winners[0].span, expected, actual, state.ending)

    def _allowed(self, state: State, word: Word) -> Move | None:
        try:
            return state.moves_for(word.value)[0]
        except IllegalMove as refusal:
            self._fail(word.span, f"`{word.value}` is legal", str(refusal), refusal.rule)
            return None

    def _as_likely(self, state: State, word: Word, chance: Word) -> None:
        if move := self._allowed(state, word):
            actual = state.odds().get(str(move))
            if actual != Fraction(chance.value.replace(" ", "")):
                told = f"It has a chance of {actual}." if actual else "It is a player's choice."
                expected = f"`{word.value}` has a chance of {chance.value}"
                self._fail(chance.span, expected, told, move.rule)

    def _as_shown(self, state: State, player: Word, cards: list[str]) -> None:
        actual = shown_to(state, player.value)
        if sorted(map(str.casefold, cards)) != sorted(map(str.casefold, actual)):
            expected = f"{player.value} is shown {_quoted(iter(cards))}"
            self._fail(player.span, expected, f"They are shown {_quoted(iter(actual))}.")

    def _exactly(self, state: State, words: tuple[Word, ...], span: Span) -> None:
        named = {self._allowed(state, word) for word in words}
        if extra := [move for move in state.moves() if move not in named]:
            expected = _quoted(word.value for word in words) or "no move"
            actual = f"{_quoted(map(str, extra))} can be played too."
            self._fail(span, f"{expected}, and nothing else", actual, extra[0].rule)

    def _refused(self, state: State, move: Word, rule: Word) -> None:
        expected = f"`{move.value}` is refused by `{rule.value}`"
        try:
            state.moves_for(move.value)
        except IllegalMove as refusal:
            if refusal.rule is None:
                self._fail(move.span, expected, str(refusal), rule.value)
            elif refusal.rule != rule.value:
                self._fail(rule.span, expected, f"It is refused by `{refusal.rule}`.", rule.value)
        else:
            self._fail(move.span, expected, "It is legal.", rule.value)

    def _holds(self, state: State, expectation: Expectation) -> None:
        with internal.faults(state):
            if internal.value(state, expectation.holds):
                return
        told = compiled(state.game).values(expectation.sides, internal.position(state))
        actual = told or "It does not hold"
        self._fail(expectation.span, f"`{expectation.span.text}`", f"{actual}.")

    def _fail(self, span: Span, expected: str, actual: str, rule: str | None = None) -> None:
        assert self.state
        message = f"The example `{self.name}` fails.\n  Expected: {expected}.\n  Actual:   {actual}"
        moves = notations(self.state)
        self.failures.append(Diagnostic.at(span, "example-failed", message, rule=rule, moves=moves))


def _quoted(words: Iterator[str]) -> str:
    return listing((f"`{word}`" for word in words), most=_MOST_LISTED)


def _on_offer(state: State) -> str:
    if state.over:
        return brief(state)
    return f"For {state.to_move[0]}, the legal moves are {_quoted(map(str, state.moves()))}."
