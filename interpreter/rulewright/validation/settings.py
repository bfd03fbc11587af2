"""The options and numbers of players under which a ruleset is tried."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import TypeAlias

from rulewright.compiler.model.declarations import OptionValue, choice_of
from rulewright.compiler.pipeline import Document, compile_document
from rulewright.diagnostics.errors import Diagnostic, RulesetError, UsageError
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.validation.probes import probed

Setting: TypeAlias = tuple[OptionValue, ...]
"""A value for each option, and then the number of players."""

_FEW = 8  # values of one option, all of which are tried
_MOST_CHANGES = 100  # of one part of the usual setting
_MOST_MIXES = 32  # settings tried in search of one that brings a rule in


def on_engine(game: Game, engine: str, hasty: bool) -> Game:
    """The two share what has been optimised. `hasty` compiling suits a game that is run little."""
    other = Game(compiled(game).model, compiled(game).program, engine, None)
    compiled(other).engine.hasty = hasty
    return other


class Settings:
    """Loads each setting once, and keeps the faults of those that do not load."""

    def __init__(
        self, document: Document, options: Mapping[str, object], players: int | None, engine: str
    ) -> None:
        self.document = document
        self.engine = "plain" if engine == "plain" else "reference"
        first = self._compiled(options, players)
        self._model = compiled(first).model
        self.usual: Setting = (*first.options.values(), len(first.players))
        self.games = {self.usual: first}
        """On the reference engine."""
        self.faults: list[Diagnostic] = []
        self._broken: set[Setting] = set()
        self._options = first.settings
        self._defaults = (*(o.default for o in first.settings), compiled(first).model.default_count)
        fixed = {str(name).casefold() for name in options}
        self.narrowed = bool(options) or players is not None
        self.values: list[Sequence[OptionValue]] = [
            [value] if option.name.casefold() in fixed else self._worth(option.choices, value)
            for option, value in zip(first.settings, self.usual, strict=False)
        ]
        """For each part of a setting, the values worth trying, the usual one first."""
        count = len(first.players)
        self.values.append([count] if players else self._worth(first.player_counts, count))

    def _worth(self, choices: Sequence[OptionValue], usual: OptionValue) -> list[OptionValue]:
        """Of a long range: its ends, and the numbers at which a `with` may change its mind."""
        if len(choices) > _FEW and isinstance(choices, range):
            named = [number for rule in self._model.written.values() for number in rule.numbers]
            near = [number + step for step in (0, 1, -1) for number in named]
            choices = [choices[0], choices[-1], *(n for n in near if n in choices)][:_FEW]
        return list(dict.fromkeys([usual, *choices]))

    def load(self, setting: Setting) -> Game | None:
        if setting not in self.games and setting not in self._broken:
            try:
                self.games[setting] = self._compiled(*self.arguments(setting))
            except UsageError:  # one option's range may depend on another
                self._broken.add(setting)
            except RulesetError as fault:
                self._broken.add(setting)
                self.faults += [self.placed(found, setting) for found in fault.diagnostics]
        return self.games.get(setting)

    def arguments(self, setting: Setting) -> tuple[dict[str, OptionValue], int]:
        options = {o.name: value for o, value in zip(self._options, setting, strict=False)}
        return options, int(setting[-1])

    def _compiled(self, options: Mapping[str, object], players: int | None) -> Game:
        model, program = compile_document(self.document, options, players)
        return Game(model, probed(model, program), self.engine, None)

    def load_all(self) -> None:
        """Each value in turn, each example's setting, and mixes for rules still left out."""
        changes = [
            (rank, place) for place, v in enumerate(self.values) for rank in range(1, len(v))
        ]
        for rank, place in sorted(changes)[:_MOST_CHANGES]:
            self.load((*self.usual[:place], self.values[place][rank], *self.usual[place + 1 :]))
        for name in self.games[self.usual].examples:
            if setting := self.of_example(name):
                self.load(setting)
        for rule in self.left_out()[:_MOST_CHANGES]:
            for setting in islice(self._mixes(rule), _MOST_MIXES):
                if rule not in self.left_out():
                    break
                self.load(setting)

    def left_out(self) -> list[str]:
        """The rules that no setting loaded so far brings in."""
        seen = {rule.name for game in self.games.values() for rule in game.rules}
        return [name for name in self._model.written if name not in seen]

    def _mixes(self, rule: str) -> Iterator[Setting]:
        names, matter = (
            [*(o.name for o in self._options), "players"],
            self._model.written[rule].options,
        )
        pairs = zip(names, self.values, strict=True)
        return product(*(values if name in matter else values[:1] for name, values in pairs))

    def of_example(self, name: str) -> Setting | None:
        """None if the call rules that setting out."""
        options, players = (script := self._model.scripts[name]).options, script.players
        chosen = [choice_of(o.choices, options.get(o.name, o.default)) for o in self._options]
        setting = (*(v for v in chosen if v is not None), players or self._defaults[-1])
        parts = zip(setting, self.values, strict=True)
        return None if any(len(v) == 1 and part != v[0] for part, v in parts) else setting

    def flags(self, setting: Setting) -> str:
        """As it would be typed, leaving out the defaults."""
        starts = [*(f"--set {option.name}=" for option in self._options), "--players "]
        return " ".join(
            start + (("off", "on")[value] if isinstance(value, bool) else str(value))
            for start, value, default in zip(starts, setting, self._defaults, strict=True)
            if value != default
        )

    def named(self, setting: Setting) -> str:
        return f"`{flags}`" if (flags := self.flags(setting)) else "the defaults"

    def placed(self, found: Diagnostic, setting: Setting) -> Diagnostic:
        """With the setting in which it was found, unless that is the default."""
        flags = self.flags(setting)
        return replace(found, message=f"{found.message} Found with `{flags}`.") if flags else found
