"""A ruleset's layout, read from its indentation alone, so that half-typed files have one too."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from rulewright.compiler.pipeline import schema

Schema = dict[str, Any]
PROSE = ("text", "about", "name")
_WORDED = ("notation", "told", "prompt", "refusal")
_KEY = re.compile(r"""\s*("[^"]*"|'[^']*'|[^\s#"'\[{|-][^:#]*):(?:\s+(.*)|$)""")


@dataclass
class Entry:
    """A key that begins a line. Lines count from 0."""

    key: str
    line: int
    indent: int
    value: str
    last: int
    children: list[Entry] = field(default_factory=list)

    def child(self, key: str) -> Entry | None:
        return next((each for each in self.children if each.key == key), None)


def depth_of(line: str) -> int:
    """An item of a list may stand as far left as its key."""
    return len(line) - len(line.lstrip()) + line.lstrip().startswith("-")


def outline(lines: list[str]) -> Entry:
    """Whatever is indented under a key that has a value belongs to that value."""
    above = [Entry("", -1, -1, "", len(lines))]
    for number, line in enumerate(lines):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        indent, found = depth_of(line), _KEY.match(line.rstrip())
        while above[-1].indent >= indent:
            above.pop()
        for entry in above[1:]:
            entry.last = number
        if found and not above[-1].value:
            value = re.sub(r"^#\s.*", "", found[2] or "")
            above[-1].children.append(Entry(found[1].strip("\"'"), number, indent, value, number))
            above.append(above[-1].children[-1])
    return above[0]


def enclosing(root: Entry, line: int, indent: int) -> list[Entry]:
    """The entries that a line with this indentation would stand in, the outermost first."""
    earlier = [each for each in root.children if each.line <= line]
    if not earlier or (earlier[-1].line < line and earlier[-1].indent >= indent):
        return []
    return [earlier[-1], *enclosing(earlier[-1], line, indent)]


def is_worded(keys: tuple[str, ...]) -> bool:
    """Whether the value under these keys is words for people, with any formulas in braces."""
    return len(keys) > 2 and keys[-1] in _WORDED


def is_ruleset(text: str) -> bool:
    """Other YAML files may have a `format` too, so most of its keys must be sections."""
    keys = re.findall(r"(?m)^\ufeff?(\w+):", text)
    return "format" in keys and 2 * sum(key in _schema()["properties"] for key in keys) > len(keys)


@cache
def _schema() -> Schema:
    return schema()


def _choices(part: Any) -> list[Schema]:
    if not isinstance(part, dict):
        return []
    if "$ref" in part:
        return [part, *_choices(_schema()["$defs"][part["$ref"].split("/")[-1]])]
    return [part, *(x for each in part.get("anyOf", ()) for x in _choices(each))]


def shape_at(keys: tuple[str, ...]) -> Schema:
    """What the schema says of the value under these keys; empty if it says nothing."""
    found = _schema()
    for key in keys:
        part = found.get("properties", {}).get(key, found.get("additionalProperties"))
        found = {k: v for each in reversed(_choices(part)) for k, v in each.items()}
    return found
