"""Holds a file against the JSON Schema, and says what is wrong in an author's terms.

It also gives back the file as it was probably meant, so that the checker can go on to names and
types: a misspelt key is mended, and a value of the wrong shape becomes a `Faulty`.
"""

import re
from functools import cache
from typing import Any, TypeAlias

from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import Report, listing, nearest, shown
from rulewright.source import bundled
from rulewright.source.tree import Faulty, Map, Seq, Text, Tree

Schema: TypeAlias = dict[str, Any]

_SHAPES = {"string": "a single value", "array": "a list", "object": "`name: value` lines"}
_ALSO_CALLED = {
    "name": "title game",
    "about": "description summary",
    "text": "description desc about rule comment",
    "format": "version",
    "extends": "base inherits import include",
    "state": "variables vars",
    "define": "definitions functions constants macros",
    "examples": "tests",
    "options": "settings parameters",
    "grid": "size dimensions",
    "start": "initial init default value",
    "choices": "values options",
    "look": "symbol glyph icon",
    "when": "if condition",
    "require": "legal only",
    "do": "effect effects action actions then steps",
    "move": "action",
    "after": "on trigger",
    "expect": "assert check",
    "play": "moves",
}
_ENTRY = {
    "rules": "rule", "replace": "rule", "options": "option", "state": "variable", "piles": "pile",
    "examples": "example",
}  # fmt: skip
_schema = cache(bundled.schema)


def check_shape(tree: Tree, report: Report) -> Tree:
    return _Walk(report).value(tree, _schema(), (), {})


def _resolved(schema: Any) -> Schema:
    if not isinstance(schema, dict):
        return {}
    found: Schema = (
        _schema()["$defs"][schema["$ref"].split("/")[-1]] if "$ref" in schema else schema
    )
    return found


def _shapes(schema: Schema) -> list[str]:
    given = schema.get("type", ["string"] if "enum" in schema else list(_SHAPES))
    allowed = [given] if isinstance(given, str) else given
    only_blank = schema.get("maxLength") == 0
    return [each for each in _SHAPES if each in allowed and not (only_blank and each == "string")]


def _subject(keys: tuple[Text, ...]) -> str:
    if not keys:
        return "a ruleset"
    section, name = keys[0].value, shown(keys[-1].value)
    is_entry = len(keys) == (3 if section == "rules" else 2) and section in _ENTRY
    return f"the {_ENTRY[section]} {name}" if is_entry else name


def _opening(words: str) -> str:
    return words[0].upper() + words[1:]


def _moved(key: Text, indent: int) -> str | None:
    """The key's line at another indent, if the key begins it."""
    span = key.span
    alone = not span.source[: span.column - 1].strip()
    return " " * indent + span.source.lstrip() if alone else None


class _Walk:
    def __init__(self, report: Report) -> None:
        self._report = report

    def _fault(self, span: Span, code: str, message: str, mended: str | None = None) -> None:
        self._report.add(error(span, code, _opening(message), mended))

    def value(self, tree: Tree, schema: Schema, keys: tuple[Text, ...], outer: Schema) -> Tree:
        """`keys` lead to the value, and `outer` is the schema of what holds it."""
        shapes = _shapes(schema)
        if isinstance(tree, Text) and "string" in shapes:
            return self._choice(tree, schema["enum"], keys) if "enum" in schema else tree
        if isinstance(tree, Seq) and "array" in shapes:
            if "items" not in schema:
                return tree
            items = [self._item(item, schema["items"], keys) for item in tree.items]
            return Seq(items, tree.span)
        if isinstance(tree, Text) and not tree.value and "object" in shapes:
            tree = Map(keys[-1].span)
        if isinstance(tree, Map) and "object" in shapes:
            return self._mapping(tree, schema, keys, outer)
        self._name_shape(tree, schema, keys, outer)
        return Faulty(tree.span) if "string" in shapes else Map(tree.span, partial=True)

    def _item(self, item: Tree, schema: Schema, keys: tuple[Text, ...]) -> Tree:
        if isinstance(item, Text) or _shapes(schema) != ["string"]:
            return self.value(item, schema, keys, {})
        message = f"Each item of {_subject(keys)} should be a single value."
        self._fault(item.span, "wrong-shape", message)
        return Faulty(item.span)

    def _choice(self, word: Text, choices: list[str], keys: tuple[Text, ...]) -> Tree:
        if word.value in choices:
            return word
        guess = nearest(word.value, choices)
        message = f"{_subject(keys)} cannot be {shown(word.value)}. "
        if guess is None:
            message += f"It can be {listing(map(shown, choices), 'or')}."
            self._fault(word.span, "wrong-value", message)
            return Faulty(word.span)
        message += f"Did you mean `{guess}`?"
        self._fault(word.span, "wrong-value", message, word.span.replaced(guess))
        return Text(guess, word.file, word.start, word.end)

    def _name_shape(
        self, tree: Tree, schema: Schema, keys: tuple[Text, ...], outer: Schema
    ) -> None:
        shapes, known = _shapes(schema), schema.get("properties", {})
        message = f"{_subject(keys)} should be {listing((_SHAPES[s] for s in shapes), 'or')}"
        span, mended = tree.span, None
        if not keys:
            message += ", beginning with `format: 1`."
        elif keys[-1].value in known and "properties" not in outer:
            # A clause that slipped to the left reads as an entry of its own.
            span, mended = keys[-1].span, _moved(keys[-1], keys[-1].span.column + 1)
            message = (
                f"{shown(keys[-1].value)} belongs inside the entry above it. Indent it further."
            )
        elif isinstance(tree, Seq) and "object" in shapes:
            message += ", not a list. Give each entry a name and a colon, with no `-` or `[`."
        elif isinstance(tree, Map):
            message += ", not `name: value` lines. Check their indent."
        elif isinstance(tree, Seq):
            message += ", not a list."
        else:
            first = next(iter(schema.get("required", known)), None)
            message += f", such as `{first}: ...`." if first else "."
            if re.fullmatch(r"\w+: .*", tree.value):
                mended = span.replaced(f"{{{tree.value}}}")
            elif first in ("text", "grid", "per_move") and "\n" not in tree.value:
                mended = span.replaced(f"{{{first}: {tree.value}}}")
        self._fault(span, "wrong-shape", message, mended)

    def _mapping(self, tree: Map, schema: Schema, keys: tuple[Text, ...], outer: Schema) -> Map:
        known, others = schema.get("properties", {}), schema.get("additionalProperties", True)
        found = Map(tree.span, partial=tree.partial)
        for key, value in tree:
            if key.value not in known and others is False:
                meant = self._stray(key, value, tree, schema, keys, outer)
                if meant is None:
                    found.partial = True
                    continue
                key = Text(meant, key.file, key.start, key.end)
            inner = _resolved(known.get(key.value, others))
            found.entries[key.value] = key, self.value(value, inner, (*keys, key), schema)
        for name in schema.get("required", ()):
            if name not in found:
                at = keys[-1].span if keys else tree.span
                if not (found.partial and name in self._slipped(tree)):
                    about = known[name]["description"].partition(". ")[0].rstrip(".")
                    message = f"{_subject(keys)} needs `{name}`: {about[0].lower()}{about[1:]}."
                    self._fault(at, "missing-key", message)
                blank = Text("", keys[-1].file, keys[-1].start, keys[-1].start)
                found.entries[name] = keys[-1], blank if name == "text" else Faulty(at)
        return found

    @staticmethod
    def _slipped(tree: Map) -> set[str]:
        return {key for _, value in tree if isinstance(value, Map) for key in value.entries}

    def _stray(
        self,
        key: Text,
        value: Tree,
        tree: Map,
        schema: Schema,
        keys: tuple[Text, ...],
        outer: Schema,
    ) -> str | None:
        """Reports a key that has no place here, and gives the one that was meant."""
        known, word, span = schema["properties"], key.value, key.span
        free = [name for name in known if name not in tree]
        message, mended = f"{_subject(keys)} has no key {shown(word)}.", None
        meant = next((k for k in free if word.lower() in _ALSO_CALLED.get(k, "").split()), None)
        is_rule = isinstance(value, Map) and "text" in value
        owners = [k for k in known if word in _resolved(known[k]).get("properties", ())]
        if is_rule and "constitutive" in known:
            message = (
                f"The rule {shown(word)} needs a group. Put it under `constitutive` (what the game "
                "is), `operational` (what players may do) or `implicit` (what always holds)."
            )
        elif meant := (meant or nearest(word, free)) if not (is_rule and "text" in known) else None:
            message, mended = f"{message} Did you mean `{meant}`?", span.replaced(meant)
        elif keys and (is_rule or word in outer.get("properties", ())):
            message += f" It should line up with {shown(keys[-1].value)}."
            mended = _moved(key, keys[-1].span.column - 1)
        elif owners:
            message += f" It belongs under {listing(map(shown, owners), 'or')}."
        elif keys and word in _schema()["properties"]:
            message, mended = f"{message} It is a section, so it has no indent.", _moved(key, 0)
        elif twin := nearest(word, known):
            message += f" Did you mean `{twin}`? That is given already."
        else:
            message += f" Its keys are {listing(map(shown, known), most=40)}."
        self._fault(span, "unknown-key", message, mended)
        return meant
