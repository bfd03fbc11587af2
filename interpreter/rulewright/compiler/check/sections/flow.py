"""`flow`: the whole game as steps, and how an example starts at one of its stages."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from rulewright.compiler.check.language.clauses import steps
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.source.document import RuleSource
from rulewright.compiler.source.tree import File, Map, Text, Tree
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed import nodes as tree
from rulewright.compiler.typed.nodes import Block, Effect, Scalar, Step, effect, number, when
from rulewright.compiler.typed.ruleset import Rules
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import listing, nearest


def _steps(symbols: Symbols) -> Tree:
    source = symbols.document.sections["flow"]
    return source.whole()["do"] if isinstance(source, Map) else source


def stage_of(rule: RuleSource) -> str:
    return re.split(r"\W", rule.clauses.word("stage"))[0]


def as_rule(symbols: Symbols) -> list[RuleSource]:
    """The flow is a rule like any other, whose sentence lists its stages unless it has its own."""
    document = symbols.document
    if "flow" not in document.sections:
        return []
    (key, whole), source = document.sections.entries["flow"], _steps(symbols)
    if other := next((rule for rule in document.rules if rule.name.value == "flow"), None):
        raise error(other.name.span, "duplicate-name", "The `flow` is already a rule by this name.")
    known = {*map(stage_of, document.rules), "take_turn"}
    nodes = [x for x in ast.nodes_in(parser.script(source)) if isinstance(x, ast.Name)]
    nodes.sort(key=lambda node: (node.span.line, node.span.column))
    names = dict.fromkeys(node.name for node in nodes if node.name in known)
    parts = ["the players' turns" if x == "take_turn" else x.replace("_", " ") for x in names]
    words = f"The game goes in this order: {listing(parts, most=40)}."
    words = words if parts else "The game goes in a fixed order."
    own = whole.get("text") if isinstance(whole, Map) else None
    text = own or Text(words, File("<built-in>", words), 0, len(words))
    return [
        RuleSource(key, "constitutive", Map(key.span, {"text": (key, text), "flow": (key, source)}))
    ]


def read(cx: Context) -> Block | None:
    """Its steps. They can be run up to a stage with no effect, by setting `skipping`."""
    symbols = cx.symbols
    if "flow" not in symbols.document.sections:
        return None
    body: Block = ()
    with symbols.report.attempt("flow"):
        body = steps(cx, _steps(symbols))
    named = (
        x.name for x in ast.nodes_in(parser.script(_steps(symbols))) if isinstance(x, ast.Name)
    )
    symbols.stages = symbols.triggers.stages.keys() & named
    examples = symbols.document.sections.section("examples")
    wanted = any("stage" in examples.section(name) for name in examples.entries)
    return _Skipping(cx).block(body) if wanted else body


def open_stages(
    symbols: Symbols, flow: Block, others: Iterable[Block], is_open: Callable[[Block], bool]
) -> set[str]:
    """Those of a flow that no secret steers, and those that only such stages call."""
    reached: set[tuple[tree.Instance | tree.Routine, bool]] = set()
    names: dict[bool, set[str]] = {True: set(), False: set()}

    def visit(node: tree.Node, openly: bool) -> None:
        if called := _called(node):
            names[openly].update(_stage_called(symbols, node))
            if (called, openly) not in reached:
                reached.add((called, openly))
                # Which card's routine runs may be a secret, as may the test of an `and`.
                inner = openly and isinstance(called, tree.Instance) and is_open(called.body)
                for step in called.body:
                    visit(step, inner)
        for child in tree.children(node):
            visit(child, openly and getattr(node, "name", "") not in ("choice", "all", "any"))

    if not (flow and is_open(flow)):
        return set()
    for block in (flow, *others):
        for step in block:
            visit(step, block is flow)
    return symbols.stages | (names[True] - names[False])


def open_rules(in_force: list[RuleSource], rules: Rules, stages: set[str]) -> Iterator[int]:
    """Those stages, and what comes without fail at every turn, or after a move known to all."""
    yield from (at for at, rule in enumerate(in_force) if stage_of(rule) in stages)
    known = {"turn_start", "turn_end", *(move.name for move in rules.moves if not move.nameless)}
    for each in rules.clauses:
        clauses = in_force[each.rule].clauses
        always = tree.constant_of(each.test) and "carried_by" not in clauses
        moments = {word.value for word in clauses.words("after")}
        if always and each.when in ("turn_start", "turn_end", "after") and moments <= known:
            yield each.rule


def start_at(cx: Context, word: Text) -> Effect:
    symbols = cx.symbols
    if "flow" not in symbols.document.sections:
        raise error(word.span, "missing-section", "This needs a `flow`, and the game has none.")
    if word.value not in symbols.stages:
        guess, names = nearest(word.value, symbols.stages), sorted(symbols.stages)
        message = f"The `flow` itself never calls a stage `{word.value}`."
        message += f" It calls {listing(f'`{name}`' for name in names)}." if names else ""
        raise error(word.span, "unknown-name", message, guess and word.span.replaced(guess))
    symbols.mention(word.span, symbols.named(word.value))
    return effect(word.span, "skip to", _number(symbols, word.value))


def _number(symbols: Symbols, stage: str) -> int:
    return list(symbols.triggers.stages).index(stage) + 1


def _called(node: tree.Node) -> tree.Instance | tree.Routine | None:
    match node:
        case tree.Call(instance=instance):
            return instance
        case tree.Operation(name="invoke", operands=[tree.Routine() as routine, *_]):
            return routine
    return None


def _stage_called(symbols: Symbols, node: tree.Node) -> Iterator[str]:
    stages, called = symbols.triggers.stages, _called(node)
    if isinstance(called, tree.Instance) and called.definition in stages.values():
        yield called.definition.name
    elif isinstance(called, tree.Routine) and called.name in stages:
        yield called.name


def _stages_in(symbols: Symbols, node: tree.Node) -> Iterator[str]:
    yield from _stage_called(symbols, node)
    for child in tree.children(node):
        yield from _stages_in(symbols, child)


class _Skipping:
    """Guards each step. On the way to a stage, only the `let`s that change nothing are run, and
    the branches and loops that hold the stage are entered."""

    def __init__(self, cx: Context) -> None:
        self._cx = cx

    def block(self, block: Block) -> Block:
        return tuple(new for step in block for new in self._step(step))

    def _step(self, step: Step) -> Block:
        cx, at = self._cx, step.span
        skipping = cx.op(at, t.INT, "skipping")
        running = cx.test(at, "not", skipping)

        def holds(*nodes: tree.Node) -> Scalar:
            names = sorted({name for node in nodes for name in _stages_in(cx.symbols, node)})
            tests = (cx.test(at, "eq", skipping, number(at, _number(cx.symbols, x))) for x in names)
            return cx.test(at, "any", *tests)

        def either(test: Scalar, otherwise: Scalar) -> Scalar:
            return cx.choice(at, test.type, running, test, otherwise)

        inner: Block
        match step:
            case tree.If(_, test, then, otherwise):
                arrive = when(holds(test), (effect(at, "skip to", 0),))
                inner = (
                    *arrive,
                    tree.If(
                        at, either(test, holds(*then)), self.block(then), self.block(otherwise)
                    ),
                )
            case tree.While(_, test, body):
                inner = (
                    replace(step, test=either(test, tree.truth(at, True)), body=self.block(body)),
                )
            case tree.For(body=body):
                inner = (replace(step, body=self.block(body)),)
            case tree.Passes(bodies=bodies):
                inner = (replace(step, bodies=tuple(map(self.block, bodies))),)
            case tree.Set(_, local, value):
                arrive = when(holds(step), (effect(at, "skip to", 0),))
                blank = tree.Literal(at, local.type, _blank(local.type))
                return (
                    *arrive,
                    replace(step, value=either(value, blank)) if _acts(value) else step,
                )
            case _:
                inner = (effect(at, "skip to", 0), step)
        return when(cx.test(at, "any", running, holds(step)), inner)


def _blank(kind: t.Type) -> int:
    if isinstance(kind, t.Int):
        return min(max(0, kind.low), kind.high)
    return 0 if getattr(kind, "sure", False) else t.blank(kind)


def _acts(node: tree.Node) -> bool:
    own = isinstance(node, tree.Call) and node.instance.acts
    own = own or isinstance(node, Effect) or getattr(node, "name", "") in ("pause", "invoke", "pop")
    return own or any(map(_acts, tree.children(node)))
