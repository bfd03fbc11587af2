"""Which rules have been seen to do their work."""

from collections import Counter
from collections.abc import Iterator

from rulewright.compiler.model import Model
from rulewright.diagnostics.errors import Diagnostic, Span
from rulewright.game import Game, internal
from rulewright.game.internal import compiled
from rulewright.runtime.reference.machine import Fired
from rulewright.validation import examples, replay
from rulewright.validation.report import counted
from rulewright.validation.search import Search

_NEVER = {
    "move": ("never-made", "This move was never made", "it is"),
    "restriction": ("never-forbade", "This never forbade a move", "it does"),
    "consequence": ("never-fired", "This rule never took effect", "it does"),
    "ending": ("never-ended", "This ending never came", "it does"),
}


def _duties(model: Model) -> Iterator[tuple[str, int, str]]:
    """What each rule is there to do, and the clause that says so."""
    for index, rule in enumerate(model.rules):
        clauses = model.written[rule.name].keys
        for duty, keys in (
            ("move", ("move", "chance")),
            ("restriction", ("require", "prefer")),
            ("consequence", ("after", "skip") if "do" in clauses else ("skip",)),
            ("ending", ("end",)),
        ):
            for key in [key for key in keys if key in clauses][:1]:
                yield duty, index, key


class Coverage:
    def __init__(self) -> None:
        self.wanted: dict[tuple[str, str], Span] = {}
        """By duty and rule, in the settings that were played."""
        self._done = set[tuple[str, str]]()
        self._games, self._examples = Counter[str](), Counter[str]()
        """By rule, how many were played with it in force."""

    def add_search(self, search: Search) -> None:
        game, made = search.game, Counter[int]()
        model = compiled(game).model
        for move, times in search.made.items():
            made[internal.move_rule(game.move(move)).rule] += times
        for duty, rule, key in _duties(model):
            name = game.rules[rule].name
            self.wanted[duty, name] = model.written[name].keys[key]
        self._games.update({rule.name: search.games for rule in game.rules})
        # A rule is counted both when its move is made and when it forbids one.
        self._add(game, made, search.fired - made + Counter(search.endings.keys()))

    def add_example(self, run: examples.Run) -> None:
        if run.state is None:
            return
        game, made, fired = run.state.game, Counter[int](), Counter[int]()
        self._examples.update(rule.name for rule in game.rules)
        model = compiled(game).model
        not_news = {move.rule for move in model.moves} | {each.rule for each in model.setup}
        for state in internal.trail(run.state):
            made.update([internal.move_rule(state.last[1]).rule] if state.last else [])
            rules = [each.rule for each in internal.trace(state) if isinstance(each, Fired)]
            fired.update(rule for rule in rules if rule not in not_news)
        if not run.state.over:
            fired.update(replay.forbidding(run.state))
        self._add(game, made, fired)

    def _add(self, game: Game, made: Counter[int], fired: Counter[int]) -> None:
        for duty, rule, _ in _duties(compiled(game).model):
            if (made if duty == "move" else fired)[rule]:
                self._done.add((duty, game.rules[rule].name))

    @property
    def missing(self) -> list[tuple[str, str]]:
        return [each for each in self.wanted if each not in self._done]

    def warnings(self, file: str) -> Iterator[Diagnostic]:
        """Not for rules that a variant inherits, since it does not inherit their examples."""
        missing = self.missing
        for duty, rule in missing:
            span = self.wanted[duty, rule]
            if span.file == file and not (duty == "restriction" and ("move", rule) in missing):
                code, opening, closing = _NEVER[duty]
                tried = counted(self._games[rule], "game")
                tried += f" and {counted(n, 'example')}" if (n := self._examples[rule]) else ""
                advice = f"If the rule is right, add an example in which {closing}."
                message = f"{opening}, in {tried}. {advice}"
                yield Diagnostic.at(span, code, message, severity="warning", rule=rule)
