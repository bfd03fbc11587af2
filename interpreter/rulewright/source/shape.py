"""Checks a file against the JSON Schema, and says what is wrong in an author's terms."""

from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from rulewright.diagnostics.errors import RulesetError, error
from rulewright.diagnostics.report import Report, listing, unknown
from rulewright.source import bundled
from rulewright.source.tree import Map, Seq, Text, Tree

_SHAPES = {"object": "`name: value` lines", "array": "a list", "string": "a single value"}


@cache
def _validator() -> Draft202012Validator:
    return Draft202012Validator(bundled.schema())


def check_shape(tree: Tree, report: Report) -> None:
    for fault in _validator().iter_errors(_plain(tree)):
        key, node = None, tree
        for step in fault.absolute_path:
            if isinstance(node, Map):
                key, node = node.entries[str(step)]
            elif isinstance(node, Seq):
                node = node.items[int(step)]
        for found in _explain(fault, key, node):
            report.add(found)


def _plain(tree: Tree) -> Any:
    if isinstance(tree, Text):
        return tree.value
    if isinstance(tree, Seq):
        return [_plain(item) for item in tree.items]
    return {key.value: _plain(value) for key, value in tree}


def _explain(fault: ValidationError, key: Text | None, node: Tree) -> list[RulesetError]:
    schema: Any = fault.schema
    subject = f"`{key.value}`" if key else "A ruleset"
    if fault.validator == "additionalProperties" and isinstance(node, Map):
        known = schema["properties"]
        strays = [name for name, _ in node if name.value not in known]
        return [unknown(name.span, "unknown-key", "key", name.value, known) for name in strays]
    if fault.validator == "required" and isinstance(node, Map):
        missing = listing(f"`{name}`" for name in schema["required"] if name not in node)
        return [error((key or node).span, "missing-key", f"{subject} needs {missing}.")]
    if fault.validator == "enum" and isinstance(node, Text):
        choices = [choice for choice in schema["enum"] if isinstance(choice, str)]
        return [unknown(node.span, "wrong-value", "choice", node.value, choices)]
    kinds = schema.get("type", [])
    shapes = [_SHAPES[kind] for kind in _SHAPES if kind in kinds]
    message = f"{subject} should be {listing(shapes, 'or') or 'something else'}."
    return [error(node.span, "wrong-shape", message)]
