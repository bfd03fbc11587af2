"""The rules that hold a `move` or a `chance`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.clauses import constant, question, steps, text_of
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import (
    convert,
    describe_value,
    loaded,
    mismatch,
    natural,
    single_set,
    type_of,
)
from rulewright.compiler.check.language.loops import Body, finite, iterate, numbers_from
from rulewright.compiler.check.language.standing import Standing
from rulewright.compiler.check.symbols import MoveHead, Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.source.document import RuleSource
from rulewright.compiler.source.tree import Faulty, Map, Text
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import (
    Action,
    Block,
    Items,
    Local,
    Place,
    Range,
    Reduce,
    Scalar,
    Value,
    Yield,
    children,
    constant_of,
    effect,
    members,
    truth,
    use,
    when,
)
from rulewright.core.nodes import HEAVIEST
from rulewright.core.operations import members_of
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError, Span, error
from rulewright.diagnostics.report import Reported, quoted, unknown

_WEIGHTS = t.Int(0, HEAVIEST)


def heading(clauses: Map) -> Text | None:
    return next((clauses.text(key) for key in ("move", "chance") if key in clauses), None)


def name_in(text: Text) -> Text:
    return text.part(0, len(text.value.partition("(")[0]))


def declare(cx: Context, in_force: list[RuleSource]) -> None:
    """Names every move, even those that the options leave out, so that any rule may mention it."""
    symbols, live = cx.symbols, set(map(id, in_force))
    heads: dict[str, tuple[Text, MoveHead]] = {}
    for rule in symbols.document.rules:
        if isinstance(text := heading(rule.clauses), Faulty):
            raise Reported  # any name might be this move's
        if text:
            name = name_in(text)
            _, head = heads.setdefault(name.value, (name, MoveHead()))
            if id(rule) in live:
                if head.in_force:
                    message = f"Another rule already has a move called `{name.value}`."
                    symbols.report.add(error(name.span, "duplicate-name", message), rule.name.value)
                head.in_force = True
    for text in filter(None, (heading(rule.clauses) for rule in symbols.document.dropped)):
        heads.setdefault(name_in(text).value, (name_in(text), MoveHead(dropped=True)))
    symbols.moves = symbols.add_domain("move", (name for name, _ in heads.values()))
    symbols.heads = [head for _, head in heads.values()]


def named(
    symbols: Symbols, by_name: dict[str, typed.Move], words: list[Text], also: tuple[str, ...] = ()
) -> list[typed.Move]:
    """Those in force of the moves named. `moves` is every move that players make."""
    names = list[str]()
    for word in words:
        if word.value in symbols.moves.named:
            symbols.mention_member(word, symbols.moves)
            names += [word.value] * (word.value in by_name)
        elif word.value == "moves":
            names += [name for name, move in by_name.items() if move.kind != "chance"]
        elif word.value not in also and not symbols.document.partial:
            raise _no_such_move(symbols, word, also)
    return [by_name[name] for name in dict.fromkeys(names)]


def _no_such_move(symbols: Symbols, word: Text, also: tuple[str, ...]) -> RulesetError:
    for source in symbols.document.rules:
        if source.name.value == word.value and (text := heading(source.clauses)):
            name = name_in(text).value
            message = f"`{word.value}` is a rule; its move is called `{name}`."
            return error(word.span, "unknown-move", message, word.span.replaced(name))
    return unknown(word.span, "unknown-move", "move", word.value, [*symbols.moves.named, *also])


def gate(cx: Context, clauses: Map) -> Scalar:
    """A rule's `phase` and `when`."""
    tests = []
    if "phase" in clauses:
        at = clauses.key("phase").span
        phase, domain = cx.symbols.need_phases(at)
        chosen = members(at, domain, phases(cx, clauses))
        tests.append(cx.test(at, "has", chosen, places.read(phase)))
    if "when" in clauses:
        tests.append(question(cx, clauses["when"], t.TRUTH))
    return cx.test(clauses.span, "all", *tests)


def phases(cx: Context, clauses: Map) -> int:
    phase = cx.symbols.phase
    if "phase" not in clauses or not phase or not isinstance(phase.type, t.One):
        return -1
    kind = t.Many(phase.type.domain)
    return sum({constant(cx, word, kind) for word in clauses.words("phase")})


def within(cx: Context, parameters: Iterable[typed.Parameter]) -> Context:
    """Where a move's parameters are names."""
    for each in parameters:
        cx = cx.naming(each.local.name, each.span, use(each.span, each.local))
    return cx


def judging(cx: Context, move: typed.Move, step: str = "make move") -> Context:
    """Where `afterwards` may be asked as well."""
    at = cx.symbols.moves.places[move.name]
    made = effect(at, step, move.index, *(use(at, local) for local in move.locals))
    return replace(within(cx, move.parameters), trial=Action(at, (made,)))


def controlled(cx: Context, standing: Standing) -> Context:
    """Within a carried or lasting rule's own move."""
    return cx if standing.always else cx.binding({"controller": cx.mover(standing.span)})


def _this(cx: Context, standing: Standing, clauses: Map) -> typed.Parameter:
    """The first input of a carried move: the mover's things for which its `when` holds."""
    assert standing.carriers
    span, kind, domain = standing.span, standing.carriers.type, standing.domain

    def offered(inner: Context) -> Block:
        this = cx.op(span, kind, "bit", inner.locals["this"].value)
        return when(gate(inner, clauses), (Yield(span, this),))

    things = Reduce(span, kind, "or", standing.each(cx, offered, cx.mover(span)))
    choices = [domain.originals[each] for each in members_of(standing.carriers.value)] or [0]
    low, local = min(choices), Local("this", t.One(domain, True))
    return typed.Parameter(local, low, max(choices) - low + 1, things, standing.carriers.span)


def read(cx: Context, standing: Standing, clauses: Map) -> typed.Move:
    symbols, text, rule = cx.symbols, heading(clauses), standing.rule
    assert text
    head, report = parser.signature(text), symbols.report
    name = head.name.name
    move = typed.Move(name, rule, symbols.moves.members.index(name), truth(text.span, True))
    if "chance" in clauses or clauses.flag("together"):
        move = replace(move, kind="chance" if "chance" in clauses else "together")
    cx = controlled(cx, standing)
    if standing.carriers:
        move = replace(move, parameters=(_this(cx, standing, clauses),))
    unwritten = [each for each in move.parameters if each.size == 1]
    for parameter in head.parameters or ():
        if any(other.name == parameter.name.name for other in move.locals):
            raise error(parameter.span, "duplicate-name", f"`{parameter.name.name}` stands twice.")
        if len(move.parameters) == limits.INPUTS:
            raise limits.exceeded(parameter.span, "inputs", "inputs to a move", limits.INPUTS)
        found = _parameter(within(cx, move.parameters), parameter)
        _note_lone_card(cx, move, parameter)
        move = replace(move, parameters=(*move.parameters, found))
        if move.count > limits.MOVE_IDS:
            sizes = " × ".join(f"{each.size:,}" for each in move.parameters)
            why = (
                f"There is one for each combination of inputs, and here that is {sizes}. Ask for "
                "some of them with `choose`, under `do`."
            )
            raise limits.exceeded(parameter.span, "moves", "different moves", limits.MOVE_IDS, why)
    inner = within(cx, move.parameters)
    with report.attempt():
        open_ = standing.joined(cx, "any", lambda each: gate(each, clauses), cx.mover(text.span))
        move = replace(move, gate=open_, phases=phases(cx, clauses))
    with report.attempt():
        move = replace(move, notation=tuple(_notation(inner, move, clauses, len(unwritten))))
    if "do" in clauses:
        with report.attempt():
            move = replace(move, body=steps(inner, clauses["do"]))
    if "weight" in clauses:
        weight, at = question(inner, clauses["weight"], t.INT), clauses["weight"].span
        move = replace(
            move, weight=places.bounded(cx, weight, _WEIGHTS, "out-of-range", "A weight", at)
        )
    if "seen_by" in clauses:
        move = replace(move, seen_by=question(inner, clauses["seen_by"], t.Many(symbols.players)))
    return replace(move, unasked=clauses.flag("unasked"))


def _parameter(cx: Context, node: ast.Parameter) -> typed.Parameter:
    name, named = node.name.name, node.name.span
    if node.domain is None or node.default:
        message = f"Say what `{name}` is chosen from, as in `{name} in cells` or `{name} in 1..6`."
        raise error(node.span, "arguments", message)
    hint, at = cx.symbols.domain(name), node.domain.span
    value = loaded(cx.value(node.domain, t.Many(hint) if hint else None))
    if isinstance(value, Range):
        bounds = finite(value.bounds, "moves", limits.MOVE_IDS, at)
        return typed.Parameter(Local(name, bounds), bounds.low, bounds.size, value, named)
    numbers = isinstance(value, Place) and value.is_list and isinstance(value.variable.type, t.Int)
    found = None if numbers else natural(cx, value, at)
    if found is None:
        _refuse_mixed(cx, value, at)
        return _numbers(cx, node.name, value, at)
    if not isinstance(found.type, t.One | t.Many):
        raise mismatch(value, "something to choose from, such as a region or `1..6`,", at)
    found = single_set(cx, found, at)
    assert isinstance(found.type, t.Many)
    domain = found.type.domain
    bits = constant_of(found) or (1 << domain.size) - 1
    low = 0 if domain.has_copies else (bits & -bits).bit_length() - 1
    return typed.Parameter(
        Local(name, t.One(domain, True)), low, bits.bit_length() - low, found, named
    )


def _refuse_mixed(cx: Context, choices: Value, at: Span) -> None:
    """`[1..5, floor]`, where `floor` is no number."""
    items = choices.items if isinstance(choices, Items) else ()
    odd = [x for x in items if not (isinstance(x, Range) or convert(cx, x, t.INT, at))]
    if 0 < len(odd) < len(items):
        message = (
            f"These choices are numbers, but for one that is {describe_value(odd[0])}. "
            "Give it a move of its own. Or list them all under `tables`, as in "
            "`lines: [1, 2, 3, floor]`, and write `line in lines`."
        )
        raise error(at, "type", message)


def _note_lone_card(cx: Context, move: typed.Move, node: ast.Parameter) -> None:
    """In `take(pile in [stock, discards], card in pile)`, `pile` is a card of either."""
    earlier = (each for each in move.locals if each.name == getattr(node.domain, "name", None))
    for local in earlier:
        if cx.symbols.cards and t.widened(local.type) == t.One(cx.symbols.cards):
            message = (
                f"`{local.name}` is one card, so there is nothing else for `{node.name.name}` to "
                "be. An input cannot be a pile. Number the piles with `per`, and choose a number, "
                "as in `take(n in 1..5, card in tray[n])`; or give each pile a move of its own."
            )
            cx.symbols.notes.warn(node.span, "arguments", message)


def _numbers(cx: Context, name: ast.Name, value: Value, at: Span) -> typed.Parameter:
    """A choice among listed numbers or truths, each offered once however often it is listed."""
    kinds: set[t.Type | None] = set()

    def through(body: Body) -> Block:
        def noting(inner: Context, each: Value) -> Block:
            kinds.add(type_of(each))
            return body(inner, each)

        return iterate(cx, value, at, noting)

    found = numbers_from(cx, through, at)
    local = Local(name.name, t.TRUTH if kinds == {t.TRUTH} else found.bounds)
    return typed.Parameter(local, found.bounds.low, found.bounds.size, found, name.span)


def _notation(
    cx: Context, move: typed.Move, clauses: Map, unwritten: int
) -> Iterator[str | typed.Text]:
    """By default it has all but the first `unwritten` inputs."""
    source = clauses.get("notation")
    parts: list[str | ast.Expr] = [move.name.replace("_", " ")]
    for parameter in move.parameters[unwritten:]:
        parts += [" ", ast.Name(parameter.span, parameter.local.name)]
    if source:
        parts = list(parser.template(clauses.text("notation")).parts)
        if not clauses.word("notation"):
            raise error(source.span, "wrong-value", "A move needs some notation to be typed by.")
    for part in parts:
        if isinstance(part, str):
            yield part
            continue
        text = text_of(cx, part, move.locals)
        if not cx.symbols.folder.is_pure(*children(text.say)):
            message = f"Notation may use only the move's own choices, not {quoted(part.span)}."
            raise error(part.span, "not-constant", message)
        yield text


def numbered_moves(
    symbols: Symbols, moves: Sequence[typed.Move], rules: Sequence[RuleSource]
) -> Iterator[typed.Move]:
    """Gives each move its ids, and settles when it is on offer and what a secret one gives away."""
    base, asked = 0, reduce(or_, symbols.requests, 0)
    unasked = sum(1 << m.index for m in moves if m.unasked or not asked >> m.index & 1)
    secret = [move for move in moves if move.seen_by]
    for move in moves:
        if base + move.count > limits.MOVE_IDS:
            at = rules[move.rule].name.span
            counts = Counter({f"`{rules[each.rule].name.value}`": each.count for each in moves})
            why = limits.largest(counts, "of them")
            raise limits.exceeded(at, "moves", "different moves", limits.MOVE_IDS, why)
        rivals = (
            m for m in secret if m is not move and m.kind == move.kind and m.phases & move.phases
        )
        pairs = (1 << move.index | 1 << rival.index for rival in rivals if move.seen_by)
        nameless = any(
            offer & pair == pair for pair in pairs for offer in (*symbols.requests, unasked)
        )
        head = symbols.heads[move.index]
        yield replace(
            move,
            base=base,
            unasked=bool(unasked >> move.index & 1),
            nameless=nameless,
            times=head.times,
            played=head.played,
        )
        base += move.count
