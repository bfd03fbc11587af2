"""Which rules have been seen to do their work."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rulewright.compiler.model import Model
from rulewright.core import nodes as n
from rulewright.core.walk import walk_deep
from rulewright.diagnostics.errors import Diagnostic, Span
from rulewright.game import Game, Move, internal
from rulewright.game.internal import compiled
from rulewright.runtime.reference.machine import Fired
from rulewright.validation import examples, replay
from rulewright.validation.proof import Proof
from rulewright.validation.report import counted
from rulewright.validation.search import Search

_NEVER = {
    "move": ("never-made", "This move was never made", "it is"),
    "restriction": ("never-forbade", "This never forbade a move", "it does"),
    "consequence": ("never-fired", "This rule never took effect", "it does"),
    "lasting": ("never-fired", "This rule never took effect", "it does"),
    "ending": ("never-ended", "This ending never came", "it does"),
}
_LIMITING = ("restriction", "lasting")
_ACTING = ("skip", "stage", "ahead", "adjust", "effect")


def _made_by(moves: Mapping[Move, int]) -> Counter[int]:
    """By rule. An answer to a pause is not the move of the rule that asked."""
    made = Counter[int]()
    for move, times in moves.items():
        if not (source := internal.move_rule(move)).answer:
            made[source.rule] += times
    return made


def _duties(model: Model) -> Iterator[tuple[str, int, str]]:
    """What each rule is there to do, and the clause that says so."""
    for index, rule in enumerate(model.rules):
        clauses = model.written[rule.name].keys
        for duty, keys in (
            ("move", ("move", "chance")),
            ("lasting" if "until" in clauses else "restriction", ("require", "prefer")),
            ("consequence", (*["after"] * ("do" in clauses), *_ACTING)),
            ("ending", ("end",)),
        ):
            for key in [key for key in keys if key in clauses][:1]:
                yield duty, index, key


def _unnoted(game: Game) -> set[int]:
    """The rules that can matter without being counted: in a formula, or in a move only imagined."""
    model, program = compiled(game).model, compiled(game).program
    secrets = [x.seen_by for x in model.secrets.values()] + [x.seen_by for x in model.moves]
    funcs = program.setup, program.apply, program.plain_moves, program.inspect, *secrets
    nodes = list(walk_deep(*(step for func in funcs if func for step in func.body)))
    imagined = walk_deep(*(node for node in nodes if isinstance(node, n.Speculate)))
    scopes = (node for node in imagined if isinstance(node, n.Scope | n.RuleScope))
    return replay.adjusting(model) | {node.rule for node in scopes}


class Coverage:
    def __init__(self) -> None:
        self.wanted: dict[tuple[str, str], Span] = {}
        """By duty and rule, in the settings that were played."""
        self.cards = set[str]()
        """The rules that are cards."""
        self._done = set[tuple[str, str]]()
        self._games, self._examples = Counter[str](), Counter[str]()
        """By rule, how many were played with it in force."""
        self._settings, self._proofs = Counter[str](), Counter[tuple[str, str]]()
        """The settings played with a rule in force; those in which it certainly does nothing."""
        self._positions = Counter[str]()

    def add_search(self, search: Search) -> None:
        game, model = search.game, compiled(search.game).model
        made = _made_by({game.move(move): times for move, times in search.made.items()})
        for duty, rule, key in _duties(model):
            name = game.rules[rule].name
            self.wanted[duty, name] = model.written[name].keys[key]
            carried = {"effect", "carried_by"} & model.written[name].keys.keys()
            if carried and model.cards and name in model.cards.named:
                self.cards.add(name)
        self._settings.update(rule.name for rule in game.rules)
        self._games.update({rule.name: search.games for rule in game.rules})
        # Games are counted from their first move, and a turn or a stage has begun before it.
        notes = (each for each in internal.trace(game.start()) if isinstance(each, Fired))
        setup = {each.rule for each in model.setup}
        self._add(game, Counter(), Counter(x.rule for x in notes if x.rule not in setup))
        # A rule is counted both when its move is made and when it forbids one.
        self._add(game, made, search.fired - made + Counter(search.endings.keys()))

    def add_proof(self, game: Game, proof: Proof) -> None:
        made = _made_by({game.move(move): times for move, times in proof.made.items()})
        self._add(game, made, proof.fired - made)
        if not proof.positions:
            return
        if any(duty in _LIMITING for duty, _ in self.missing):
            proof.count_refusals()
            self._add(game, made, proof.fired - made)
        unnoted = _unnoted(game) if self.missing else set()
        for duty, rule, _ in _duties(compiled(game).model):
            name = game.rules[rule].name
            if proof.positions and (duty, name) not in self._done and rule not in unnoted:
                self._proofs[duty, name] += 1
        self._positions.update({rule.name: proof.positions for rule in game.rules})

    def _is_dead(self, duty: str, rule: str) -> bool:
        return self._proofs[duty, rule] == self._settings[rule]

    @property
    def only_staged(self) -> list[str]:
        """The rules that are dead, but for an example with a position of its own."""
        dead = (each for each in self.wanted if self._is_dead(*each) and each in self._done)
        return list(dict.fromkeys(rule for _, rule in dead))

    def add_example(self, run: examples.Run) -> None:
        if run.state is None:
            return
        game, fired, trail = run.state.game, Counter[int](), list(internal.trail(run.state))
        self._examples.update(rule.name for rule in game.rules)
        model = compiled(game).model
        made = _made_by(Counter(state.last[1] for state in trail if state.last))
        not_news, adjusting = {each.rule for each in model.setup}, replay.adjusting(model)
        for state in trail:
            notes = (each for each in internal.trace(state) if isinstance(each, Fired))
            fired.update(each.rule for each in notes if not (each.ends or each.rule in not_news))
            if adjusting and not state.over:
                fired.update(adjusting.intersection(replay.listing(state)))
        fired -= made
        for expectation in model.examples[run.name].expectations if adjusting else ():
            fired.update(replay.asking(run.state, expectation.holds))
        if not run.state.over:
            fired.update(replay.listing(run.state))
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
            if span.file == file and not (duty in _LIMITING and ("move", rule) in missing):
                code, opening, closing = _NEVER[duty]
                if rule in self.cards and code == "never-fired":
                    opening = f"The card `{rule}` never took effect"
                tried = counted(self._games[rule], "game")
                tried += f" and {counted(k, 'example')}" if (k := self._examples[rule]) else ""
                advice = f"If the rule is right, add an example in which {closing}."
                message = f"{opening}, in {tried}. {advice}"
                if self._is_dead(duty, rule):
                    whole = f"{self._positions[rule]:,} positions that play can reach"
                    message = (
                        f"{opening}, in any of the {whole}. Under the settings that were played, "
                        "it is dead for certain. Mend it, or take it out."
                    )
                yield Diagnostic.at(span, code, message, severity="warning", rule=rule)
