"""The rules that hold a `move` or a `chance`."""

from dataclasses import replace

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.clauses import constant, question, shown, steps
from rulewright.compiler.check.language.context import Context, quoted
from rulewright.compiler.check.language.conversions import loaded, mismatch, natural, single_set
from rulewright.compiler.check.language.folding import is_pure
from rulewright.compiler.check.language.loops import Body, finite, iterate, numbers_from
from rulewright.compiler.check.model import MoveRule, Parameter, Ruleset
from rulewright.compiler.check.values import Place, Range, Scalar, Value
from rulewright.compiler.check.world import MoveHead
from rulewright.compiler.source.document import Document, RuleSource
from rulewright.compiler.source.tree import Faulty, Map, Text
from rulewright.compiler.syntax import ast, parser
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.walk import locals_in
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import Reported

_WEIGHTS = t.Int(0, (1 << 31) - 1)


def heading(clauses: Map) -> Text | None:
    return next((clauses.text(key) for key in ("move", "chance") if key in clauses), None)


def name_in(text: Text) -> Text:
    return text.part(0, len(text.value.partition("(")[0]))


def declare(cx: Context, document: Document, in_force: list[RuleSource]) -> None:
    """Names every move, even those that the options leave out, so that any rule may mention it."""
    world, heads, live = cx.world, dict[str, MoveHead](), set(map(id, in_force))
    for rule in document.rules:
        if isinstance(text := heading(rule.clauses), Faulty):
            raise Reported  # any name might be this move's
        if text:
            name = name_in(text)
            head = heads.setdefault(name.value, MoveHead.named(name.value))
            if id(rule) in live:
                if head.in_force:
                    message = f"Another rule already has a move called `{name.value}`."
                    world.report.add(error(name.span, "duplicate-name", message), rule.name.value)
                head.in_force = True
    for text in filter(None, (heading(rule.clauses) for rule in document.dropped)):
        heads.setdefault(name_in(text).value, MoveHead.named(name_in(text).value, dropped=True))
    world.moves, world.heads = t.Domain("move", list(heads)), list(heads.values())
    world.domains.append(world.moves)


def gate(cx: Context, clauses: Map) -> n.Expr:
    """A rule's `phase` and `when`."""
    tests = []
    if "phase" in clauses and cx.world.phase:
        chosen = n.Const(phases(cx, clauses), cx.world.phase.var.high + 1)
        tests.append(b.op("has", chosen, b.load(cx.world.phase.var)))
    elif "phase" in clauses:
        message = "This needs a list of `phases`, and the game has none."
        raise error(clauses.key("phase").span, "missing-section", message)
    if "when" in clauses:
        tests.append(question(cx, clauses["when"], t.TRUTH).code)
    return b.all_of(tests)


def phases(cx: Context, clauses: Map) -> int:
    phase = cx.world.phase
    if "phase" not in clauses or not phase or not isinstance(phase.type, t.One):
        return -1
    kind = t.Many(phase.type.domain)
    return sum({constant(cx, word, kind) for word in clauses.words("phase")})


def within(cx: Context, move: MoveRule) -> Context:
    """Where the move's parameters are names."""
    return cx.binding(**{each.name: Scalar(each.type, each.local) for each in move.parameters})


def judging(cx: Context, move: MoveRule) -> Context:
    """Where `afterwards` may be asked as well."""
    return replace(within(cx, move), trial=(n.Eval(b.call(move.head.perform, *move.locals)),))


def read(cx: Context, rule: int, clauses: Map) -> MoveRule:
    world, text = cx.world, heading(clauses)
    assert text
    head = parser.signature(text)
    index = world.moves.named[head.name.name].bit_length() - 1
    move = MoveRule(head.name.name, rule, index, world.heads[index], "player")
    if "chance" in clauses or clauses.flag("together"):
        move.kind = "chance" if "chance" in clauses else "together"
    for parameter in head.parameters or ():
        if any(other.name == parameter.name.name for other in move.parameters):
            raise error(parameter.span, "duplicate-name", f"`{parameter.name.name}` stands twice.")
        if len(move.parameters) == limits.INPUTS:
            raise limits.exceeded(parameter.span, "inputs", "inputs to a move", limits.INPUTS)
        move.parameters.append(_parameter(within(cx, move), parameter))
        if move.count > limits.MOVE_IDS:
            raise limits.exceeded(parameter.span, "moves", "different moves", limits.MOVE_IDS)
    inner = within(cx, move)
    with world.report.attempt():
        move.gate, move.phases = gate(cx, clauses), phases(cx, clauses)
    with world.report.attempt():
        _read_notation(inner, move, clauses)
    if "do" in clauses:
        with world.report.attempt():
            move.body = steps(inner, clauses["do"])
    if "weight" in clauses:
        with world.report.attempt():
            weight, at = question(inner, clauses["weight"], t.INT), clauses["weight"].span
            move.weight = places.bounded(weight, _WEIGHTS, "out-of-range", "A weight", at)
    if "seen_by" in clauses:
        with world.report.attempt():
            audience, mover = (
                question(inner, clauses["seen_by"], t.Many(world.players)),
                n.Local("mover"),
            )
            body = (b.store(world.turn.mover, mover), n.Return(audience.code))
            move.seen_by = n.Func("seen by", (mover, *move.locals), world.players.size, body)
    move.unasked = clauses.flag("unasked")
    return move


def _parameter(cx: Context, node: ast.Parameter) -> Parameter:
    name = node.name.name
    if node.domain is None or node.default:
        message = f"Say what `{name}` is chosen from, as in `{name} in cells` or `{name} in 1..6`."
        raise error(node.span, "arguments", message)
    hint, at, local = cx.world.domain(name), node.domain.span, n.Local(name)
    value = loaded(cx.value(node.domain, t.Many(hint) if hint else None))
    if isinstance(value, Range):
        bounds = finite(value.bounds, "moves", limits.MOVE_IDS, at)
        return Parameter(
            name, bounds, local, bounds.low, bounds.size, between=(value.low.code, value.high.code)
        )
    numbers = isinstance(value, Place) and value.is_list and isinstance(value.variable.type, t.Int)
    found = None if numbers else natural(cx, value, at)
    if found is None:
        return _numbers(cx, name, value, at)
    if not isinstance(found.type, t.One | t.Many):
        raise mismatch(value, "something to choose from, such as a region or `1..6`,", at)
    found = single_set(cx, found, at)
    assert isinstance(found.type, t.Many)
    domain, code = found.type.domain, found.code
    bits = code.value if isinstance(code, n.Const) and code.value else (1 << domain.size) - 1
    low = 0 if domain.has_copies else (bits & -bits).bit_length() - 1
    return Parameter(name, t.One(domain, True), local, low, bits.bit_length() - low, code)


def _numbers(cx: Context, name: str, value: Value, at: Span) -> Parameter:
    """A choice among listed numbers or truths, each offered once however often it is listed."""
    kinds: set[t.Type | None] = set()

    def through(body: Body) -> n.Block:
        def noting(inner: Context, each: Value) -> n.Block:
            kinds.add(getattr(loaded(each), "type", None))
            return body(inner, each)

        return iterate(cx, value, at, noting)

    found = numbers_from(through, at)
    kind, low = t.TRUTH if kinds == {t.TRUTH} else found.bounds, found.bounds.low
    return Parameter(name, kind, n.Local(name), low, found.bounds.size, found.code, low)


def _read_notation(cx: Context, move: MoveRule, clauses: Map) -> None:
    at, source = clauses.span, clauses.get("notation")
    parts: list[str | ast.Expr] = [move.name.replace("_", " ")]
    for parameter in move.parameters:
        parts += [" ", ast.Name(at, parameter.name)]
    if source:
        parts = list(parser.template(clauses.text("notation")).parts)
        if not clauses.word("notation"):
            raise error(source.span, "wrong-value", "A move needs some notation to be typed by.")
    for part in parts:
        if isinstance(part, str):
            move.notation.append(part)
            continue
        text = shown(cx, part, move.locals)
        values = [arg for step in text.func.body if isinstance(step, n.Say) for arg in step.args]
        if not is_pure(cx.world, *values):
            message = f"Notation may use only the move's own choices, not {quoted(part.span)}."
            raise error(part.span, "not-constant", message)
        used = locals_in(*values)
        move.notation.append((text, tuple(i for i, each in enumerate(move.locals) if each in used)))


def number(ruleset: Ruleset) -> None:
    """Gives each move its ids, and settles when it is on offer and what a secret one gives away."""
    base, requests = 0, ruleset.world.turn.requests
    for move in ruleset.moves:
        move.base, base = base, base + move.count
        if base > limits.MOVE_IDS:
            raise limits.exceeded(
                ruleset.spans[move.rule], "moves", "different moves", limits.MOVE_IDS
            )
        move.unasked |= not any(request >> move.index & 1 for request in requests)
    offers = [*requests, sum(1 << move.index for move in ruleset.moves if move.unasked)]
    secret = [move for move in ruleset.moves if move.seen_by]
    for move in secret:
        rivals = (
            m for m in secret if m is not move and m.kind == move.kind and m.phases & move.phases
        )
        pairs = (1 << move.index | 1 << rival.index for rival in rivals)
        move.nameless = any(offer & pair == pair for pair in pairs for offer in offers)
