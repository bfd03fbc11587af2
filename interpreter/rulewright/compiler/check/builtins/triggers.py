"""Built-ins for triggers and rules that last a while."""

from __future__ import annotations

from rulewright.compiler.check.language import places, triggers
from rulewright.compiler.check.language.builtin import Arguments, topic
from rulewright.compiler.check.language.conversions import converted, loaded, mismatch
from rulewright.compiler.check.language.standing import Standing
from rulewright.compiler.model import types as t
from rulewright.compiler.source.document import RuleSource
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.index import Symbol
from rulewright.compiler.typed.nodes import (
    Action,
    Block,
    For,
    Local,
    Scalar,
    Set,
    Step,
    Use,
    Value,
    constant_of,
    effect,
    members,
    number,
    truth,
    use,
    when,
)
from rulewright.core.nodes import Fault
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import Reported, nearest, quoted

builtin = topic("Triggers and lasting rules")


@builtin("cancel()")
def _cancel(a: Arguments) -> Value:
    """In a rule with `ahead`: keeps the definition from running, and with it the later `ahead`
    rules and all its `after` rules. The rest of this rule's steps still run."""
    goes = getattr(a.cx.locals.get(triggers.GOES_AHEAD), "value", None)
    if not isinstance(goes, Use):
        message = "`cancel()` must stand directly under the `do` of a rule with `ahead`."
        raise error(a.span, "misplaced", message)
    a.cx.act(a.span)
    return Action(a.span, (Set(a.span, goes.local, truth(a.span, False)),))


@builtin("enact(rule, for_player=mover, on=none)")
def _enact(a: Arguments) -> Value:
    """Brings a rule with `until` into force once more, with that player as its `controller`. A
    carried rule is enacted `on` a thing, or on each of a set. Given a card or a row, it enacts the
    rule of that name, on that card unless `on` names another."""
    cx, node, steps = a.cx, a.given["rule"], list[Step]()
    cx.act(a.span)
    player = cx.keep(a.player("for_player"), steps)
    if isinstance(node, ast.Name) and node.name not in cx.locals:
        steps += _named(a, node.name, player)
    elif isinstance(node, ast.String) and all(isinstance(part, str) for part in node.parts):
        steps += _named(a, "".join(map(str, node.parts)), player)
    else:
        steps += _own(a, player)
    return Action(a.span, tuple(steps))


def _lasting(a: Arguments) -> dict[str, RuleSource]:
    document = a.cx.symbols.document
    return {r.name.value: r for r in (*document.dropped, *document.rules) if "until" in r.clauses}


def _named(a: Arguments, name: str, player: Scalar) -> Block:
    symbols, at, lasting = a.cx.symbols, a.at("rule"), _lasting(a)
    if name in lasting:
        symbols.mention(at, Symbol(name, "rule", lasting[name].name.span))
        return _enacted(a, name, player, None)
    if symbols.document.partial:
        raise Reported
    if any(rule.name.value == name for rule in symbols.document.rules):
        message = f"The rule `{name}` has no `until`, so it is always in force."
        raise error(at, "unknown-rule", message)
    if name in symbols.declared:
        return _own(a, player)
    guess = nearest(name, lasting)
    message = f"There is no rule with `until` called `{name}`."
    if not guess:
        raise error(at, "unknown-rule", message)
    mended = at.replaced(guess if guess.isidentifier() else f'"{guess}"')
    raise error(at, "unknown-rule", f"{message} Did you mean `{guess}`?", mended)


def _own(a: Arguments, player: Scalar) -> Block:
    """The rule that has the name of a card or row."""
    cx, at, lasting, steps = a.cx, a.at("rule"), _lasting(a), list[Step]()
    if (written := quoted(at)[1:-1]) in lasting and not isinstance(a.given["rule"], ast.Name):
        message = f"`{written}` reads as a sum. As a rule's name, it goes between quotes."
        raise error(at, "type", message, at.replaced(f'"{written}"'))
    thing = loaded(a.value("rule"))
    if not (isinstance(thing, Scalar) and (isinstance(thing.type, t.One) or t.is_card(thing.type))):
        raise mismatch(thing, "the name of a rule, or a card or row that has one,", at)
    assert isinstance(thing.type, t.One | t.Many)
    domain, thing = thing.type.domain, cx.keep(thing, steps)
    one = places.sure(cx, converted(cx, thing, t.One(domain), at), at)
    names = [name for name in domain.named if name in lasting]
    if (known := constant_of(one)) is not None:
        names = [name for name in names if name == domain.members[known]]
    if "on" in a.given:  # of several that it might be, only these could be meant
        names = [name for name in names if "carried_by" in lasting[name].clauses] or names
    message = f"No rule with `until` has the name of the {domain.name} that {quoted(at)} is here."
    if not names:
        raise error(at, "unknown-rule", message)
    found: Block = (effect(at, "fail", Fault("unknown-rule", message, at)),)
    for name in names:
        is_it = cx.test(at, "has", members(at, domain, domain.named[name]), one)
        found = when(is_it, _enacted(a, name, player, thing), found)
    return (*steps, *found)


def _enacted(a: Arguments, name: str, player: Scalar, thing: Scalar | None) -> Block:
    """A rule that the options leave out is enacted to no effect."""
    cx, standing = a.cx, triggers.of(a.cx.symbols).standings.get(name)
    if standing is None or standing.enacted is None:
        return ()
    if not standing.carriers:
        if "on" in a.given:
            message = f"`on` is for a rule with `carried_by`, and `{name}` has none."
            raise error(a.at("on"), "arguments", message)
        return _once_more(a, standing, player, None)
    kind, at = t.Many(standing.domain), a.at("on" if "on" in a.given else "rule")
    given = loaded(a.value("on", kind)) if "on" in a.given else thing
    if given is None:
        message = f"`{name}` is carried, so say what it is enacted on, as in `on=card`."
        raise error(a.span, "arguments", message)
    if t.is_name(getattr(given, "type", None)):
        message = f"{quoted(at)} could be any copy. Say which, as with `first` of those in a pile."
        raise error(at, "type", message)
    this, steps = use(at, Local("this", t.One(standing.domain, True))), list[Step]()
    things = cx.keep(converted(cx, given, kind, at), steps)
    if isinstance(getattr(given, "type", None), t.One):
        fault = Fault("out-of-range", f"{quoted(at)} does not carry the rule `{name}` here.", at)
        others = cx.op(at, kind, "minus", things, standing.carriers)
        steps += when(cx.test(at, "some", others), (effect(at, "fail", fault),))
    things = cx.op(at, kind, "and", things, standing.carriers)
    return (*steps, For(at, this.local, things, _once_more(a, standing, player, this)))


def _once_more(a: Arguments, standing: Standing, player: Scalar, this: Scalar | None) -> Block:
    count = standing.count(player, this)
    more = a.op(t.INT, "add", places.read(count), number(a.span, 1))
    return (effect(a.span, "write", count, places.storable(a.cx, count, more, a.span)),)
