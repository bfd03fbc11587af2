"""What each clause of one rule adds to the ruleset."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.clauses import question, sides_of, steps
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.pitfalls import note_single_puts
from rulewright.compiler.check.language.standing import Standing
from rulewright.compiler.check.sections import carrying, moves, results, triggers
from rulewright.compiler.check.sections.triggers import MOMENTS
from rulewright.compiler.model import types as t
from rulewright.compiler.source.document import RuleSource
from rulewright.compiler.source.tree import Text
from rulewright.compiler.syntax import parser
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import Block, Error, Scalar, number, truth, when
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error

MAIN = ("move", "chance", "restrict", "after", "ahead", "adjust", "end", "skip", "stage")
_PREFERENCES = t.Int(-limits.PREFERENCE, limits.PREFERENCE)


@dataclass
class Found:
    moves: dict[str, typed.Move] = field(default_factory=dict)
    clauses: list[typed.Clause] = field(default_factory=list)
    rankings: list[typed.Ranking] = field(default_factory=list)
    endings: list[typed.Ending] = field(default_factory=list)
    invariants: list[typed.Invariant] = field(default_factory=list)
    opening: list[typed.Clause] = field(default_factory=list)
    closing: list[typed.Clause] = field(default_factory=list)
    """These come first and last at their moments, where lasting rules fall due and lapse."""

    def add_move(self, move: typed.Move) -> None:
        self.moves[move.name] = move


class Reader:
    """Reads the clauses of one rule, apart from its move."""

    def __init__(self, cx: Context, found: Found, standing: Standing, source: RuleSource) -> None:
        self.cx, self.found, self.rule, self.clauses = cx, found, standing.rule, source.clauses
        self.standing = standing
        self.always = truth(source.name.span, True)
        self.parts = (
            self.setup,
            self.limits,
            self.after,
            self.close,
            self.invariant,
            self.until,
            lambda: triggers.check_names(cx, source.clauses),
        )

    def _add(self, moment: str, test: Scalar, body: Block = (), move: str | None = None) -> None:
        self.found.clauses.append(typed.Clause(self.rule, moment, test, body, move))

    def _implied(self, gate: Scalar, test: Scalar) -> Scalar:
        return self.cx.test(test.span, "any", self.cx.test(gate.span, "not", gate), test)

    def _named(self, words: list[Text], also: tuple[str, ...] = ()) -> list[typed.Move]:
        return moves.named(self.cx.symbols, self.found.moves, words, also)

    def setup(self) -> None:
        if "setup" in self.clauses:
            self._add("setup", self.always, steps(self.cx, self.clauses["setup"]))
            note_single_puts(self.cx, parser.script(self.clauses["setup"]))

    def limits(self) -> None:
        clauses, own = self.clauses, moves.heading(self.clauses)
        if own:
            targets = list(filter(None, [self.found.moves.get(moves.name_in(own).value)]))
        else:
            targets = self._named(clauses.words("restrict"))
        values, most = {}, 0
        for move in targets:
            cx = moves.judging(self.cx, move)
            if "require" in clauses:
                self._add("require", self._judged(cx, "all", self._required), move=move.name)
            if "prefer" in clauses:
                value, at = self._judged(cx, "sum", self._preferred), clauses["prefer"].span
                assert isinstance(value.type, t.Int)
                most = max(most, min(value.type.high, _PREFERENCES.high))
                values[move.name] = places.bounded(
                    cx, value, _PREFERENCES, "out-of-range", "`prefer`", at
                )
        if values:
            self.found.rankings.append(typed.Ranking(self.rule, values, most, self._depth()))

    def _judged(
        self, cx: Context, how: str, verdict: Callable[[Context, Scalar], Scalar]
    ) -> Scalar:
        """`verdict` is told whether the rule applies. Its own move has passed that test already."""
        if moves.heading(self.clauses):
            return verdict(moves.controlled(cx, self.standing), self.always)
        return self.standing.joined(cx, how, lambda each: verdict(each, self._gate(each)))

    def _gate(self, cx: Context) -> Scalar:
        return moves.gate(replace(cx, may_act=False), self.clauses)

    def _required(self, cx: Context, applies: Scalar) -> Scalar:
        return self._implied(applies, question(cx, self.clauses["require"], t.TRUTH))

    def _preferred(self, cx: Context, applies: Scalar) -> Scalar:
        value, at = question(cx, self.clauses["prefer"], t.INT), self.clauses["prefer"].span
        return cx.choice(at, t.or_blank(value.type), applies, value, number(at, 0))

    def _depth(self) -> Scalar | None:
        clauses = self.clauses
        if len(self.found.rankings) == limits.RANKINGS:
            at = clauses.key("prefer").span
            raise limits.exceeded(at, "rankings", "`prefer` rules", limits.RANKINGS)
        if "depth" not in clauses:
            return None
        depth, at = question(self.cx, clauses["depth"], t.INT), clauses["depth"].span
        if isinstance(depth.type, t.Int) and depth.type.low > limits.LOOK_AHEAD:
            raise limits.exceeded(at, "look-ahead", "moves of look-ahead", limits.LOOK_AHEAD)
        return places.bounded(
            self.cx, depth, t.Int(0, limits.LOOK_AHEAD), "out-of-range", "`depth`", at
        )

    def after(self) -> None:
        clauses = self.clauses
        if "after" not in clauses or "do" not in clauses:
            return

        def firing(cx: Context) -> Block:
            body = steps(cx, clauses["do"])
            return body if self.standing.always else when(self._gate(cx), body)

        for moment, move in self._moments("after"):
            cx = self._following(move)
            body = self.standing.each(replace(cx, may_act=True), firing)
            test = self.standing.joined(cx, "any", self._gate)
            self._add(moment, test, body, move.name if move else None)

    def _moments(self, key: str) -> list[tuple[str, typed.Move | None]]:
        """The moves and the moments of the turn that are named."""
        symbols = self.cx.symbols
        words = [w for w in self.clauses.words(key) if not triggers.is_trigger(symbols, w, key)]
        names = {word.value for word in words} - symbols.moves.named.keys()
        after = (("after", move) for move in self._named(words, MOMENTS))
        return [*after, *((moment, None) for moment in MOMENTS if moment in names)]

    def until(self) -> None:
        cx, standing = self.cx, self.standing
        for moment, move in self._moments("until") if standing.enacted else ():
            only = cx.mover(standing.span) if moment == "turn_start" else None
            first, last = standing.falling_due(cx, only), standing.lapsing(cx, only)
            name = move.name if move else None
            if move and move.kind == "together":  # a rule follows commits only once
                if any(each and each.kind == move.kind for _, each in self._moments("after")):
                    message = "One rule cannot both follow moves made `together` and lapse at them."
                    raise error(self.clauses["until"].span, "misplaced", message)
                last = first + last
            else:
                self.found.opening.append(carrying.unheard(cx, standing, moment, first, name))
            self.found.closing.append(carrying.unheard(cx, standing, moment, last, name))

    def _following(self, move: typed.Move | None) -> Context:
        """Commits are followed once, when all are in, so no one player's choices are at hand."""
        return (
            moves.within(self.cx, move.parameters) if move and move.kind != "together" else self.cx
        )

    def close(self) -> None:
        """`end` and `skip`."""
        cx, clauses = self.cx, self.clauses
        key = next((key for key in ("end", "skip") if key in clauses), None)
        if key is None:
            return

        def holds(each: Context) -> Scalar:
            with cx.symbols.report.attempt():
                return cx.test(at, "all", self._gate(each), question(each, clauses[key], t.TRUTH))
            return Error(at, t.TRUTH)

        at = clauses[key].span
        test, cx = self.standing.first(cx, holds)
        if key == "end":
            self.found.endings.append(results.read_ending(cx, self.rule, clauses, test))
        else:
            self._add("skip", test, steps(cx, clauses["do"]) if "do" in clauses else ())

    def invariant(self) -> None:
        clauses = self.clauses
        if "invariant" not in clauses:
            return
        only = "do" not in clauses and "after" in clauses
        gated = only or not any(key in clauses for key in MAIN)

        def holds(cx: Context) -> Scalar:
            test = question(cx, clauses["invariant"], t.TRUTH)
            return self._implied(self._gate(cx), test) if gated else test

        for move in self._named(clauses.words("after")) if only else [None]:
            cx, at = replace(self._following(move), may_look_back=True), clauses["invariant"].span
            test, name = self.standing.joined(cx, "all", holds), move.name if move else None
            sides = () if move else sides_of(self.cx, clauses["invariant"])
            self.found.invariants.append(typed.Invariant(self.rule, test, at, name, sides))
