"""`define` and `history`, and the standard library, which is a set of definitions too."""

from dataclasses import replace
from functools import cache

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context, Needs
from rulewright.compiler.check.language.conversions import loaded, single
from rulewright.compiler.check.language.definitions import LIBRARY, apply
from rulewright.compiler.check.language.spelling import proofread
from rulewright.compiler.check.values import Definition, History, Place
from rulewright.compiler.source import bundled
from rulewright.compiler.source.reader import read
from rulewright.compiler.source.tree import Map, Seq, Text, Tree
from rulewright.compiler.syntax import ast, parser
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.notes import Notes
from rulewright.diagnostics.report import Reporter, unknown

_LONG_FORM = ("is", "wherever", "text")


def _definition(key: Text, source: Tree, library: bool = False) -> Definition:
    head = parser.signature(key)
    parameters, seen = head.parameters or (), set()
    for parameter in parameters:
        if parameter.domain:
            message = "Only a move says what its inputs are chosen from. Leave out `in ...`."
            raise error(parameter.domain.span, "misplaced", message)
        if parameter.name.name in seen:
            raise error(parameter.span, "duplicate-name", f"`{parameter.name.name}` stands twice.")
        seen.add(parameter.name.name)
    found = Definition(head.name.name, head.name.span, parameters, source, library)
    if isinstance(source, Map) and "is" in source:
        for name, _ in source:
            if name.value not in _LONG_FORM:
                raise unknown(name.span, "unknown-key", "key", name.value, _LONG_FORM)
        found.source, found.text = source["is"], source.word("text")
        if "wherever" in source:
            found.set_form = replace(found, parameters=parameters[1:], source=source["wherever"])
    return found


@cache
def library() -> dict[str, list[tuple[str, Definition]]]:
    """By topic, each definition with its heading as written."""
    topics = {}
    for path in sorted((bundled.folder("rulesets") / "lib").glob("*.yaml")):
        tree = read(f"{LIBRARY}{path.name}", path.read_text("utf-8"), Reporter(), Notes())
        assert isinstance(tree, Map)
        entries = tree.section("define")
        topics[tree.word("name")] = [(k.value, _definition(k, v, True)) for k, v in entries]
    return topics


def declare(cx: Context, sections: Map) -> None:
    world = cx.world
    world.library = {each.name: each for topic in library().values() for _, each in topic}
    regions = sections.section("board").section("regions")
    for key, source in (*regions, *sections.section("define")):
        name = key.part(0, len(key.value.partition("(")[0]))
        with world.declaring(name):
            if "(" not in key.value:
                world.check_free(name)
            found = _definition(key, source)
            found.region = key.value in regions
            if not isinstance(found.source, Map):
                _ = found.body  # parsed now, since one that is never called is never checked
            world.declare(name, found)


def check_unused(cx: Context) -> None:
    """One with inputs has types only where it is used, but its names can be checked."""
    world, used = cx.world, set(cx.world.used)
    anywhere = replace(cx, may_act=True, may_look_back=True, needs=Needs())
    for name, value in world.declared.items():
        if isinstance(value, Definition) and not value.parameters and name not in used:
            with world.report.attempt():
                apply(anywhere, value, [], value.span)
        if isinstance(value, Definition) and not isinstance(value.source, Map):
            with world.report.attempt():
                proofread(cx, value.body, (each.name.name for each in value.parameters))


def declare_histories(cx: Context, sections: Map) -> None:
    world = cx.world
    for name, _ in sections.section("history"):
        with world.declaring(name):
            history = History(len(world.histories))
            world.declare(name, history)
            world.histories.append(history)
            world.extra_vars.append(history.latest)


def read_histories(cx: Context, sections: Map) -> None:
    """A key is a list of formulas. `board` stands for every piece, heap and token."""
    key = n.Local("key")

    def hashed(code: n.Expr) -> n.Block:
        return (n.Set(key, b.op("mix", key, code)),)

    def whole(place: Place) -> n.Block:
        if not place.is_list:
            return hashed(places.read(place).code)
        position, length = n.Local("position"), places.length_of(place)
        items = hashed(places.item_at(place, position).code)
        return (*hashed(length), n.Count(position, b.ZERO, b.op("sub", length, b.ONE), items))

    def part(node: ast.Expr) -> n.Block:
        if isinstance(node, ast.Name) and node.name == "board" and "board" not in world.declared:
            regions = world.placed.vars if world.placed else []
            loose = [Place(v, b.ZERO) for v in world.variables if v.role in ("heap", "token")]
            blocks = [hashed(b.load(var, n.Const(i))) for var in regions for i in range(var.size)]
            return sum([*blocks, *(places.each_within(place, whole) for place in loose)], ())
        value = loaded(cx.value(node))
        if isinstance(value, Place):
            return places.each_within(value, whole)
        return hashed(single(cx, value, node.span).code)

    world = cx.world
    for name, source in sections.section("history"):
        history, steps = world.declared.get(name.value), list[n.Stmt]()
        for item in source.items if isinstance(source, Seq) else [source]:
            with world.report.attempt():
                steps += part(parser.formula(item))
        if isinstance(history, History):
            history.key.body = (n.Set(key, b.ZERO), *steps, n.Return(key))
