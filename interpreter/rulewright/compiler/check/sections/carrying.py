"""`carried_by`, `while_in` and `until`: for what a rule is in force, and for how long."""

from __future__ import annotations

from dataclasses import replace

from rulewright.compiler.check.language import places, triggers
from rulewright.compiler.check.language.clauses import formula, known, telling
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import converted, mismatch, natural
from rulewright.compiler.check.language.standing import Standing, holds
from rulewright.compiler.check.language.wording import gated
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.source.document import RuleSource
from rulewright.compiler.source.tree import Text, Tree
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import (
    Block,
    Literal,
    Local,
    Phrase,
    Place,
    Reduce,
    Scalar,
    Yield,
    members,
    number,
    truth,
    use,
)
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import Reported, unknown

_ENACTINGS = t.Int(0, 1000)


def read(cx: Context, rule: int, source: RuleSource) -> Standing:
    symbols, clauses, name = cx.symbols, source.clauses, source.name.value
    found = Standing(rule, name, source.name.span)
    if "carried_by" in clauses:
        found = replace(found, carriers=_carriers(cx, clauses["carried_by"]))
        homes = {_home(cx, word, found.domain): word for word in clauses.words("while_in")}
        if len({symbols.players in home.keys for home in homes}) > 1:
            message = "These must all be per player, or all be nobody's. Make two rules."
            raise error(clauses["while_in"].span, "wrong-value", message)
        found = replace(found, homes=tuple(homes))
    if "until" in clauses:
        keys: tuple[t.Key, ...] = (symbols.players,)
        if found.carriers:  # only so many as could carry it
            bits = found.carriers.value or 1
            keys += (t.Int((bits & -bits).bit_length() - 1, bits.bit_length() - 1),)
        at = clauses.key("until").span
        found = replace(
            found,
            enacted=symbols.add_variable(f"{name} in force", at, _ENACTINGS, keys),
            due=symbols.add_variable(f"{name} lapsing", at, _ENACTINGS, keys, role="record"),
        )
    return found


def _carriers(cx: Context, source: Tree) -> Literal:
    symbols, node, at = cx.symbols, formula(source), source.span
    value = cx.value(node, t.Many(symbols.cards) if symbols.cards else None)
    found = natural(cx, value, at)
    domain = t.domain_of(found.type) if found else None
    columns = symbols.cards.columns.values() if symbols.cards else ()
    if domain and any(t.domain_of(each.type) is domain for each in columns):
        domain = symbols.cards  # a type or suit stands for its cards
    if domain is None or domain in (symbols.players, symbols.moves) or symbols.is_cells(domain):
        raise mismatch(value, "a set of cards, or of a table's rows,", at)
    return members(at, domain, known(cx, converted(cx, value, t.Many(domain), at), at))


def _home(cx: Context, word: Text, domain: t.Domain) -> Variable:
    symbols, name = cx.symbols, word.value.strip()
    place = symbols.declared.get(name)
    if name in symbols.broken:
        raise Reported
    if not isinstance(place, Place):
        names = [name for name, each in symbols.declared.items() if isinstance(each, Place)]
        raise unknown(word.span, "unknown-name", "pile or variable", name, names)
    symbols.mention(word.span, symbols.named(name), uses=True)
    if not holds(place.variable, domain):
        message = f"This rule is carried by {t.article(domain.name)}, and `{name}` cannot hold one."
        raise error(word.span, "type", message)
    return place.variable


def unheard(
    cx: Context, standing: Standing, when: str, steps: Block, move: str | None
) -> typed.Clause:
    """Steps that run at a moment though the rule does not fire: they are in a test that fails."""
    return typed.Clause(standing.rule, when, cx.after(steps, truth(standing.span, False)), (), move)


def shown(cx: Context, display: typed.Display) -> typed.Display:
    """Each lasting rule is a fact about its controller, while it is in force."""
    lasting = [each for each in triggers.of(cx.symbols).standings.values() if each.enacted]
    # A game with no panel of its own would show their counts, as it does any variable.
    counts = tuple(f"{each.name} in force".replace("_", " ") for each in lasting)
    facts = [fact for fact in display.each_player if not fact[0].startswith(counts)]
    for standing in lasting:
        span, player = standing.span, Local("player", t.One(cx.symbols.players, True))
        text = Phrase(span, _in_force(cx, standing, use(span, player)))
        name = standing.name.replace("_", " ").replace("-", " ")
        facts.append((name, telling(cx, text, span, (player,))))
    return replace(display, each_player=tuple(facts))


def _in_force(cx: Context, standing: Standing, player: Scalar) -> tuple[str | Scalar, ...]:
    span = standing.span
    if not standing.carriers:
        count = places.read(standing.count(player, None))
        often = gated(cx, cx.test(span, "lt", number(span, 1), count), (" ", count, " times"))
        return gated(cx, cx.test(span, "lt", number(span, 0), count), ("in force", *often))
    kind = standing.carriers.type

    def thing(inner: Context) -> Block:
        return (Yield(span, cx.op(span, kind, "bit", inner.locals["this"].value)),)

    # Where a thing lies may be a secret, and what was enacted is not.
    things = Reduce(span, kind, "or", replace(standing, homes=()).each(cx, thing, player))
    return gated(cx, cx.test(span, "some", things), ("on ", things))
