"""`state` and `phases`, and what every variable has: a first value and an audience."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from rulewright.compiler.check.language import access, bundles, places
from rulewright.compiler.check.language.alternatives import select
from rulewright.compiler.check.language.clauses import constant, constant_range, formula, question
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import convert
from rulewright.compiler.check.language.mappings import keyed
from rulewright.compiler.check.language.names import is_declared
from rulewright.compiler.check.language.piles import stock_of
from rulewright.compiler.check.language.pitfalls import note_one_copy
from rulewright.compiler.check.sections.setting import distinct
from rulewright.compiler.check.sections.sheets import singulars
from rulewright.compiler.check.sections.starts import Shares, first_step, keyed_by
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.declarations import Look
from rulewright.compiler.source.tree import Map, Text, Tree, as_names, as_text
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import (
    Block,
    For,
    Items,
    Local,
    Place,
    Scalar,
    Value,
    constant_of,
    member,
    number,
    use,
)
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import Reported, unknown

Declared: TypeAlias = tuple[Variable, Map]
_HABITS = {"int": "number", "integer": "number", "bool": "flag", "boolean": "flag", "str": "text"}


def declare_phases(cx: Context, sections: Map) -> None:
    if "phases" in sections:
        symbols, source = cx.symbols, sections["phases"]
        domain = symbols.add_domain("phase", distinct(as_names(source), "phase", source))
        symbols.phase = symbols.add_variable("phase", source.span, t.One(domain), initial=0)


def key_named(cx: Context, word: Text, also: tuple[str, ...] = ()) -> t.Key:
    """A range of numbers, or a kind of thing by its own name or its table's."""
    symbols, name = cx.symbols, word.value.strip()
    if ".." in name:
        return constant_range(cx, word)
    table = symbols.declared.get(name)
    if domain := symbols.domain(name) or symbols.domain(name.removesuffix("s")):
        for each in (each for each in symbols.declared if name in (each, *singulars(each))):
            symbols.mention(word.span, symbols.named(each), uses=True)
        return domain
    if isinstance(table, Scalar) and isinstance(table.type, t.Many):
        symbols.mention(word.span, symbols.named(name), uses=True)
        return table.type.domain
    if name in symbols.broken:
        raise Reported
    if name.islower() and (domain := symbols.domain_in_any_case(name)):
        return domain
    if also and (meant := _HABITS.get(name.lower())):
        raise error(
            word.span, "unknown-name", f"This is called `{meant}`.", word.span.replaced(meant)
        )
    known = [*also, *(domain.name for domain in symbols.domains)]
    raise unknown(word.span, "unknown-name", "kind of thing", name, known)


def keys_of(cx: Context, entry: Map) -> tuple[t.Key, ...]:
    return tuple(key_named(cx, word) for word in entry.words("per"))


def _type(cx: Context, word: Text) -> t.Type:
    name = word.value.strip()
    if name in t.PLAIN:
        return t.PLAIN[name]
    if name == "region":
        return cx.symbols.region_type(word.span)
    if name.lstrip("-").isdigit() or name.lower() in ("true", "false"):
        kind = "number" if name[-1].isdigit() else "flag"
        message = "Say what the variable holds; its first value goes under `start`."
        raise error(
            word.span,
            "wrong-value",
            message,
            word.span.replaced(f"{{type: {kind}, start: {name}}}"),
        )
    if name.startswith("bundle of "):
        return bundles.type_for(key_named(cx, word.part(10, len(word.value))), word.span)
    several = name.startswith("set of ")
    key = key_named(cx, word.part(7, len(word.value)) if several else word, (*t.PLAIN, "region"))
    if isinstance(key, t.Domain):
        return t.Many(key) if several else t.One(key)
    if several:
        message = "Numbers are kept in a bundle, which serves as a set too, or in a `list`."
        raise error(word.span, "type", message, word.span.replaced(f"bundle{name[3:]}"))
    return key


def add(
    cx: Context, name: Text, kind: t.Type, keys: tuple[t.Key, ...], capacity: int = 0, **more: Any
) -> Variable:
    variable = cx.symbols.add_variable(name.value, name.span, kind, keys, capacity, **more)
    cx.symbols.declare(name, Place(name.span, variable))
    return variable


def declare(cx: Context, sections: Map) -> list[Declared]:
    declared = []
    for name, source in sections.section("state"):
        with cx.symbols.declaring(name):
            entry = source if isinstance(source, Map) else Map(name.span, {"type": (name, source)})
            entry = entry.whole()
            kind = _type(cx, as_text(entry["type"])) if "type" in entry else t.INT
            capacity = constant(cx, entry["list"], t.INT) if "list" in entry else 0
            if "list" in entry and capacity < 1:
                raise error(entry["list"].span, "wrong-value", "A list holds at least one item.")
            variable = add(
                cx, name, kind, keys_of(cx, entry), capacity, lasts=entry.word("lasts", "game")
            )
            declared.append((variable, entry))
    return declared


def others_see(entry: Map, choices: tuple[str, ...]) -> str:
    word = entry.word("others_see", choices[0])
    if word not in choices:
        raise unknown(entry["others_see"].span, "wrong-value", "choice here", word, choices)
    if "others_see" in entry and "seen_by" not in entry:
        raise error(entry.key("others_see").span, "misplaced", "`others_see` goes with `seen_by`.")
    return word


def _keyed(cx: Context, variable: Variable) -> tuple[Context, tuple[Local, ...], Place]:
    """Where a variable's keys are names, with those keys and the place that they lead to."""
    keys = tuple(Local("key", t.key_type(key)) for key in variable.keys)
    place = Place(variable.span, variable, tuple(use(variable.span, key) for key in keys))
    names: dict[str, Value] = {}
    for key, value in zip(variable.keys, place.given, strict=True):
        names.setdefault(key.name if isinstance(key, t.Domain) else "number", value)
    if "player" in names:
        names["owner"] = names["player"]
    return cx.binding(names), keys, place


def read(
    cx: Context, declared: list[Declared], looks: Sequence[Look]
) -> tuple[dict[Variable, Block], dict[Variable, typed.Secret]]:
    """What gives each variable its first value, and who sees it."""
    starts, secrets, owners = {}, {}, {look.variable: look.owner for look in looks}
    shares = Shares()
    for variable, entry in declared:
        inner, keys, place = _keyed(cx, variable)
        if "start" in entry:
            with cx.symbols.report.attempt():
                starts[variable] = _start(inner, keys, place, entry["start"], shares)
        with cx.symbols.report.attempt():
            choices = (
                ("size", "nothing") if variable.role == "pile" or variable.length else ("nothing",)
            )
            if t.bundled(variable.type) and not variable.length:
                choices = ("nothing", "size")
            others = others_see(entry, (*choices, "top") if variable.length else choices)
            if "seen_by" in entry:
                if variable.role == "token":
                    inner = _at_token(inner, place, owners[variable])
                audience = question(inner, entry["seen_by"], t.Many(cx.symbols.players))
                secrets[variable] = typed.Secret(typed.Formula(keys, audience), others)
    return starts, secrets


def read_knowers(cx: Context, declared: list[Declared]) -> dict[Variable, typed.Formula]:
    """`known_to`: who knows what some piles hold in all."""
    found = {}
    for pile, entry in (each for each in declared if "known_to" in each[1]):
        inner, keys, _ = _keyed(cx, pile)
        players = question(inner, entry["known_to"], t.Many(cx.symbols.players))
        found[pile] = typed.Formula(keys, players)
    return found


def _at_token(cx: Context, token: Place, owner: int) -> Context:
    """As for any piece, `cell` is where a token stands and `owner` is whose it is."""
    names = {"cell": places.read(token), "owner": member(token.span, cx.symbols.players, owner)}
    return cx.binding({name: value for name, value in names.items() if not is_declared(cx, name)})


def _item_for(cx: Context, listed: Items, key: Scalar, at: Span) -> Value:
    """A list gives one item to each key, in order."""
    keys = key.type.domain if isinstance(key.type, t.One) else key.type
    assert isinstance(keys, t.Domain | t.Int)
    wanted = len(cx.symbols.seats) if keys is cx.symbols.players else keys.size
    if len(listed.items) != wanted:
        message = f"This list needs {wanted} items, one for each, and it has {len(listed.items)}."
        raise error(at, "wrong-value", message)
    index = cx.op(at, t.INT, "sub", key, number(at, t.lowest(keys)))
    return select(cx, listed.items[: keys.size], index, at)


def _start(
    cx: Context, keys: tuple[Local, ...], place: Place, source: Tree, shares: Shares
) -> Block:
    at, variable = source.span, place.variable
    if isinstance(source, Map):
        value: Value = keyed(cx, source, variable.type)
    else:
        value = cx.value(formula(source), variable.type)
    if variable.role == "pile" and (deck := cx.symbols.cards):
        cards = convert(cx, value, t.Many(deck), at)
        known = constant_of(cx.symbols.folder.evaluated(cards)) if cards else None
        stock_of(cx).started |= (1 << deck.size) - 1 if known is None else known
        if not (keys or isinstance(source, Map)):
            note_one_copy(cx, formula(source))
    if variable.role == "pile":
        body = shares.start(cx, keys, place, value, at)
    else:
        for key in place.given:
            if keyed_by(value, key):
                value = access.keyed_value(cx, value, key, at)
            elif isinstance(value, Items) and not (variable.length or t.width_of(variable.type)):
                value = _item_for(cx, value, key, at)
        body = first_step(cx, place, value, at)
    for kind, local in reversed(list(zip(variable.keys, keys, strict=True))):
        body = (For(at, local, places.all_keys(kind, at), body),)
    return body
