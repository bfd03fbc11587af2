"""The statements that pause: a menu, a choice among piles, and a `together` block."""

from __future__ import annotations

from dataclasses import replace

from rulewright.compiler.check.language import pauses, places
from rulewright.compiler.check.language.builtin import BUILTINS, Arguments
from rulewright.compiler.check.language.context import Binding, Context
from rulewright.compiler.check.language.conversions import convert, converted, expect, loaded
from rulewright.compiler.check.language.definitions import given_to, match_arguments
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.check.language.wording import parts_of
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import (
    Action,
    Ask,
    Block,
    Items,
    Jump,
    Literal,
    Local,
    Scalar,
    Set,
    Step,
    Value,
    constant_of,
    effect,
    is_pile,
    member,
    members,
    number,
    truth,
    use,
    when,
)
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import quoted

_PILES = "To choose a pile, name it with `let`, as in `let pile = choose([stock, discards])`."


def with_terms(a: Arguments, ask: Ask) -> Ask:
    """With the inputs that all pauses share."""
    cx, players, parts = a.cx, a.cx.symbols.players, list[str | Scalar]()
    for part in parts_of(cx, a.value("prompt"), a.at("prompt")) if "prompt" in a.given else ():
        known = isinstance(part, Literal) and part.type == t.WORDS
        parts.append(cx.symbols.texts[part.value] if isinstance(part, Literal) and known else part)
    ask = replace(ask, prompt=tuple(parts) or (ask.name.capitalize(),))
    if "by" in a.given:
        ask = replace(ask, by=_asked(a))
    if "optional" in a.given:
        ask = replace(ask, optional=a.typed("optional", t.TRUTH))
    if "seen_by" in a.given:
        ask = replace(ask, audience=a.typed("seen_by", t.Many(players)))
    required = "required" in a.given and bool(a.constant("required", t.TRUTH))
    if required and constant_of(ask.optional):
        message = "A pause that may be declined can always be answered, so `required` does nothing."
        raise error(a.at("required"), "arguments", message)
    return replace(ask, required=required)


def _asked(a: Arguments) -> Scalar:
    players, at = a.cx.symbols.players, a.at("by")
    who = loaded(a.value("by", t.One(players)))
    if isinstance(getattr(who, "type", None), t.Many | t.Series) and not convert(
        a.cx, who, t.One(players), at
    ):
        message = f"{quoted(at)} is several players. To ask each, use a `for` loop or `together`."
        raise error(at, "type", message)
    if a.cx.together and isinstance(who, Literal) and players.size > 1:
        message = "In a `together` block, only the player whose steps they are can be asked."
        raise error(at, "misplaced", message)
    return a.real("by", players)


def is_built_in(cx: Context, node: ast.Expr, name: str) -> bool:
    """Whether it is a call of that built-in, and not of a ruleset's own name."""
    own = name in cx.locals or (name in cx.symbols.declared and not cx.in_library)
    return isinstance(node, ast.Call) and node.function.name == name and not own


def _arguments(cx: Context, call: ast.Call, name: str) -> Arguments:
    return Arguments(cx, call.span, given_to(cx, call, BUILTINS[name].parameters), None)


def menu(cx: Context, node: ast.Menu) -> Block:
    if node.head.function.name != "menu":
        message = "Only a `menu` has alternatives beneath it."
        raise error(node.span, "syntax", message, node.span.replaced("menu"))
    span, players, labels = node.span, cx.symbols.players, list[str]()
    for each in node.alternatives:
        label = " ".join("".join(map(str, each.label.parts)).split())
        if not label or not all(isinstance(part, str) for part in each.label.parts):
            message = "A label is what a player types, so it is some plain words, with no formula."
            raise error(each.label.span, "not-constant", message)
        if label.casefold() in ("done", *map(str.casefold, labels)):
            raise error(each.label.span, "duplicate-name", f"`{label}` is already an answer here.")
        labels.append(label)
    cx.pause(span)
    a, domain = _arguments(cx, node.head, "menu"), t.Domain("alternative", tuple(labels))
    who = loaded(a.value("by", t.One(players))) if "by" in a.given else cx.mover(span)
    a.given.pop("by", None)
    picked, chooser = Local("picked", t.One(domain), True), Local("chooser", t.One(players), True)

    def put(inner: Context, player: Value, round_: bool) -> Block:
        steps: list[Step] = []
        asked = inner.keep(
            places.sure(inner, converted(inner, player, chooser.type, span), span), steps
        )
        inner = inner.binding({"chooser": asked})
        kind, nothing = t.Many(domain), members(span, domain, 0)
        offered = (
            inner.choice(
                span, kind, _condition(inner, each), members(span, domain, 1 << at), nothing
            )
            for at, each in enumerate(node.alternatives)
        )
        pool = pauses.pool_of(inner.op(span, kind, "union", *offered))
        ask = replace(
            with_terms(replace(a, cx=inner), pauses.asking(inner, span, "menu", pool)), by=asked
        )
        ask = replace(ask, optional=truth(span, True)) if round_ else ask
        steps += (
            Set(span, picked, pauses.paused(inner, ask, picked.type)),
            Set(span, chooser, asked),
        )
        accepted = inner.test(span, "le", number(span, 0), use(span, picked))
        return (*steps, *(when(accepted, (Jump(span, "break"),)) if round_ else ()))

    steps: Block = (
        Set(span, picked, member(span, domain, -1)),
        Set(span, chooser, member(span, players, 0)),
    )
    if isinstance(who, Scalar) and convert(cx, who, t.One(players), span):
        steps += put(cx, who, False)
    else:
        steps += iterate(cx, who, span, lambda inner, each: put(inner, each, True), jumps=True)
    inner, rest = (
        cx.binding({"chooser": cx.op(span, t.One(players, True), "as", use(span, chooser))}),
        cx.block(node.otherwise),
    )
    for at, each in reversed(list(enumerate(node.alternatives))):
        chosen = cx.test(span, "eq", use(span, picked), member(span, domain, at))
        rest = when(chosen, inner.block(each.body), rest)
    return (*steps, *rest)


def _condition(cx: Context, alternative: ast.Alternative) -> Scalar:
    if alternative.condition is None:
        return truth(alternative.span, True)
    return expect(replace(cx, may_act=False), alternative.condition, t.TRUTH)


def _are_piles(things: Value) -> bool:
    items = things.items if isinstance(things, Items) else ()
    piles = [x for x in items if is_pile(x) and not x.keys]
    return len(piles) == len(items) > 1


def refuse_piles(things: Value, span: Span) -> None:
    if _are_piles(things):
        raise error(span, "type", f"{_PILES} To choose a card of any of them, join them with `|`.")


def choice_of_pile(cx: Context, block: ast.Block) -> ast.Menu | None:
    """`let pile = choose([stock, discards])` and the steps after it, as a menu: a pile is no value,
    so those steps are checked once for each."""
    let = block[0]
    if not (isinstance(let, ast.Let) and is_built_in(cx, let.value, "choose")):
        return None
    assert isinstance(let.value, ast.Call)
    given = match_arguments(let.value, BUILTINS["choose"].parameters)
    if not (isinstance(listed := given.pop("things"), ast.Items) and _are_piles(cx.value(listed))):
        return None
    if odd := next((key for key in given if key not in ("prompt", "by", "seen_by")), None):
        raise error(given[odd].span, "arguments", f"A choice of pile takes no `{odd}`.")
    given.setdefault("prompt", ast.String(let.span, ("Choose a pile",)))
    inputs = tuple((ast.Name(value.span, key), value) for key, value in given.items())
    names = [quoted(item.span)[1:-1] for item in listed.items]
    short = [name.partition("[")[0].replace("_", " ") for name in names]
    alternatives = tuple(
        ast.Alternative(
            item.span,
            ast.String(item.span, (label,)),
            None,
            (replace(let, value=item, alias=True), *block[1:]),
        )
        for label, item in zip(
            short if len(set(short)) == len(short) else names, listed.items, strict=True
        )
    )
    at = let.value.span
    return ast.Menu(at, ast.Call(at, ast.Name(at, "menu"), inputs), alternatives, ())


def together(cx: Context, node: ast.For) -> Block:
    assert isinstance(node.source, ast.Call)
    cx.pause(node.source.span)
    cx.symbols.together = True
    players = _arguments(cx, node.source, "together").typed("players", t.Many(cx.symbols.players))
    local = Local(node.name.name, t.One(cx.symbols.players, True))
    # The steps are run several times over, so they must leave the locals around them alone.
    fixed = {name: Binding(each.value, each.span) for name, each in cx.locals.items()}
    inner = replace(cx, locals=fixed, in_loop=False, may_return=False, together=local)
    body = inner.naming(node.name.name, node.name.span, use(node.name.span, local)).block(node.body)
    return (effect(node.source.span, "together", local, players, Action(node.span, body)),)
