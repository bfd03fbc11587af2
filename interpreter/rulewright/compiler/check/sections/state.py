"""`state` and `phases`, and what every variable has: a first value and an audience."""

from dataclasses import replace
from typing import TypeAlias

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language import access, places
from rulewright.compiler.check.language.alternatives import select
from rulewright.compiler.check.language.clauses import constant, constant_range, formula, question
from rulewright.compiler.check.language.context import Context, Needs
from rulewright.compiler.check.language.mappings import keyed
from rulewright.compiler.check.language.names import is_declared
from rulewright.compiler.check.model import Ruleset
from rulewright.compiler.check.sections.setting import distinct
from rulewright.compiler.check.values import Items, Keyed, Place, Scalar, Value, Variable, member
from rulewright.compiler.source.tree import Map, Text, Tree, as_names, as_text
from rulewright.compiler.syntax import ast
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import Reported, unknown

Declared: TypeAlias = tuple[Variable, Map]
_HABITS = {"int": "number", "integer": "number", "bool": "flag", "boolean": "flag", "str": "text"}


def declare_phases(cx: Context, sections: Map) -> None:
    if "phases" in sections:
        world, source = cx.world, sections["phases"]
        domain = t.Domain("phase", distinct(as_names(source), "phase", source))
        world.domains.append(domain)
        world.phase = world.add_variable("phase", source.span, t.One(domain))
        world.phase.var.initial = 0


def key_named(cx: Context, word: Text, also: tuple[str, ...] = ()) -> t.Key:
    """A range of numbers, or a kind of thing by its own name or its table's."""
    world, name = cx.world, word.value.strip()
    if ".." in name:
        return constant_range(cx, word)
    table = world.declared.get(name)
    if domain := world.domain(name) or world.domain(name.removesuffix("s")):
        world.used.update((name, f"{name}s"))
        return domain
    if isinstance(table, Scalar) and isinstance(table.type, t.Many):
        world.used.add(name)
        return table.type.domain
    if name in world.broken:
        raise Reported
    if name.islower() and (domain := world.domain_in_any_case(name)):
        return domain
    if also and (meant := _HABITS.get(name.lower())):
        raise error(
            word.span, "unknown-name", f"This is called `{meant}`.", word.span.replaced(meant)
        )
    known = [*also, *(domain.name for domain in world.domains)]
    raise unknown(word.span, "unknown-name", "kind of thing", name, known)


def keys_of(cx: Context, entry: Map) -> tuple[t.Key, ...]:
    return tuple(key_named(cx, word) for word in entry.words("per"))


def _type(cx: Context, word: Text) -> t.Type:
    name = word.value.strip()
    if name in t.PLAIN:
        return t.PLAIN[name]
    if name == "region":
        return cx.world.region_type(word.span)
    if name.lstrip("-").isdigit() or name.lower() in ("true", "false"):
        kind = "number" if name[-1].isdigit() else "flag"
        message = "Say what the variable holds; its first value goes under `start`."
        raise error(
            word.span,
            "wrong-value",
            message,
            word.span.replaced(f"{{type: {kind}, start: {name}}}"),
        )
    several = name.startswith("set of ")
    key = key_named(cx, word.part(7, len(word.value)) if several else word, (*t.PLAIN, "region"))
    if isinstance(key, t.Domain):
        return t.Many(key) if several else t.One(key)
    if several:
        raise error(word.span, "type", "Numbers are kept in a `list`, not in a set.")
    return key


def add(
    cx: Context, name: Text, kind: t.Type, keys: tuple[t.Key, ...], capacity: int = 0
) -> Variable:
    variable = cx.world.add_variable(name.value, name.span, kind, keys, capacity)
    cx.world.declare(name, Place(variable, b.ZERO))
    return variable


def declare(cx: Context, sections: Map) -> list[Declared]:
    declared = []
    for name, source in sections.section("state"):
        with cx.world.declaring(name):
            entry = source if isinstance(source, Map) else Map(name.span, {"type": (name, source)})
            entry = entry.whole()
            kind = _type(cx, as_text(entry["type"])) if "type" in entry else t.INT
            capacity = constant(cx, entry["list"], t.INT) if "list" in entry else 0
            if "list" in entry and capacity < 1:
                raise error(entry["list"].span, "wrong-value", "A list holds at least one item.")
            variable = add(cx, name, kind, keys_of(cx, entry), capacity)
            variable.lasts = entry.word("lasts", "game")
            declared.append((variable, entry))
    return declared


def others_see(entry: Map, choices: tuple[str, ...]) -> str:
    word = entry.word("others_see", choices[0])
    if word not in choices:
        raise unknown(entry["others_see"].span, "wrong-value", "choice here", word, choices)
    if "others_see" in entry and "seen_by" not in entry:
        raise error(entry.key("others_see").span, "misplaced", "`others_see` goes with `seen_by`.")
    return word


def finish(cx: Context, ruleset: Ruleset, declared: list[Declared]) -> None:
    for variable, entry in declared:
        keys = [Scalar(places.key_type(key), n.Local("key")) for key in variable.keys]
        names: dict[str, Value] = {}
        for key, value in zip(variable.keys, keys, strict=True):
            names.setdefault(key.name if isinstance(key, t.Domain) else "number", value)
        if "player" in names:
            names["owner"] = names["player"]
        inner = cx.binding(**names)
        if "start" in entry:
            with cx.world.report.attempt():
                ruleset.starts[variable] = _start(inner, variable, keys, entry["start"])
        with cx.world.report.attempt():
            several = variable.role == "pile" or variable.length
            choices = ("size", "nothing") if several else ("nothing",)
            variable.others_see = others_see(
                entry, (*choices, "top") if variable.length else choices
            )
            if "seen_by" in entry:
                inner = inner.binding(**_token_names(inner, ruleset, variable, keys))
                audience = question(inner, entry["seen_by"], t.Many(cx.world.players)).code
                params = tuple(key.code for key in keys if isinstance(key.code, n.Local))
                variable.seen_by = n.Func("seen by", params, audience.width, (n.Return(audience),))


def _token_names(
    cx: Context, ruleset: Ruleset, variable: Variable, keys: list[Scalar]
) -> dict[str, Value]:
    """As for any piece, `cell` is where a token stands and `owner` is whose it is."""
    if variable.role != "token":
        return {}
    place = Place(variable, b.ZERO)
    for key in keys:
        place = places.narrowed(place, key, variable.span)
    owner = next(look.owner for look in ruleset.display.loose if look.variable is variable)
    names: dict[str, Value] = {"cell": places.read(place), "owner": member(cx.world.players, owner)}
    return {name: value for name, value in names.items() if not is_declared(cx, name)}


def _item_for(cx: Context, listed: Items, key: Scalar, at: Span) -> Value:
    """A list gives one item to each key, in order."""
    keys = key.type.domain if isinstance(key.type, t.One) else key.type
    assert isinstance(keys, t.Domain | t.Int)
    wanted = len(cx.world.seats) if keys is cx.world.players else keys.size
    if len(listed.items) != wanted:
        message = f"This list needs {wanted} items, one for each, and it has {len(listed.items)}."
        raise error(at, "wrong-value", message)
    index = b.op("sub", key.code, n.Const(keys.low if isinstance(keys, t.Int) else 0))
    return select(cx, listed.items[: keys.size], index, at)


def _start(cx: Context, variable: Variable, keys: list[Scalar], source: Tree) -> n.Block:
    """Written as the step that an author would write, so that it is checked as one."""
    at, place = source.span, Place(variable, b.ZERO)
    if isinstance(source, Map):
        value: Value = keyed(cx, source, variable.type)
    else:
        value = cx.value(formula(source), variable.type)
    for key in keys:
        place = places.narrowed(place, key, at)
        if isinstance(value, Keyed) and (
            key.type == t.One(value.domain, True)
            or (isinstance(key.type, t.Int) and value.domain.numbers)
        ):
            value = access.keyed_value(cx, value, key, at)
        elif isinstance(value, Items) and not (variable.length or t.width_of(variable.type)):
            value = _item_for(cx, value, key, at)
    target, given = ast.Name(at, "target"), ast.Name(at, "value")
    step: ast.Stmt = ast.Assign(at, target, "", given)
    if variable.role == "pile" or variable.length:
        verb = ast.Name(at, "put" if variable.role == "pile" else "push")
        step = ast.Perform(at, ast.Call(at, verb, ((None, given), (None, target))))
    inner = replace(cx, locals={}, needs=Needs(), may_act=True, in_library=True)
    body = inner.binding(target=place, value=value).block((step,))
    for kind, key in reversed(list(zip(variable.keys, keys, strict=True))):
        assert isinstance(key.code, n.Local)
        low = kind.low if isinstance(kind, t.Int) else 0
        body = (n.Count(key.code, n.Const(low), n.Const(low + kind.size - 1), body),)
    return body
