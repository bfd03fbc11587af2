"""`define`, and the standard library, which is a set of definitions too."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.symbols import LIBRARY
from rulewright.compiler.source import bundled
from rulewright.compiler.source.reader import read
from rulewright.compiler.source.tree import Map, Text, Tree
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed.nodes import Definition
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.notes import Notes
from rulewright.diagnostics.report import Reporter, unknown

_LONG_FORM = ("is", "wherever", "text")


def inputs_of(head: ast.Signature) -> tuple[ast.Parameter, ...]:
    seen = set()
    for parameter in head.parameters or ():
        if parameter.domain:
            message = "Only a move says what its inputs are chosen from. Leave out `in ...`."
            raise error(parameter.domain.span, "misplaced", message)
        if parameter.name.name in seen:
            raise error(parameter.span, "duplicate-name", f"`{parameter.name.name}` stands twice.")
        seen.add(parameter.name.name)
    return head.parameters or ()


def headed(key: Text, source: Tree, library: bool = False, region: bool = False) -> Definition:
    parameters = inputs_of(head := parser.signature(key))
    found = Definition(head.name.span, head.name.name, parameters, source, library, region=region)
    if isinstance(source, Map) and "is" in source:
        for name, _ in source:
            if name.value not in _LONG_FORM:
                raise unknown(name.span, "unknown-key", "key", name.value, _LONG_FORM)
        found = replace(found, source=source["is"], text=source.word("text"))
        if "wherever" in source:
            form = replace(
                found, parameters=parameters[1:], source=source["wherever"], region=False
            )
            return replace(found, set_form=form)
    return found


@cache
def library() -> dict[str, list[tuple[str, Definition]]]:
    """By topic, each definition with its heading as written."""
    topics = {}
    for path in sorted((bundled.folder("rulesets") / "lib").glob("*.yaml")):
        tree = read(f"{LIBRARY}{path.name}", path.read_text("utf-8"), Reporter(), Notes())
        assert isinstance(tree, Map)
        entries = tree.section("define")
        topics[tree.word("name")] = [(k.value, headed(k, v, True)) for k, v in entries]
    return topics


def declare(cx: Context, sections: Map) -> None:
    symbols = cx.symbols
    symbols.library = {each.name: each for topic in library().values() for _, each in topic}
    regions = sections.section("board").section("regions")
    for key, source in (*regions, *sections.section("define")):
        name = key.part(0, len(key.value.partition("(")[0]))
        with symbols.declaring(name):
            if "(" not in key.value:
                symbols.check_free(name)
            found = headed(key, source, region=key.value in regions)
            if not isinstance(found.source, Map):
                _ = found.body  # parsed now, since one that is never called is never checked
            symbols.declare(name, found)
