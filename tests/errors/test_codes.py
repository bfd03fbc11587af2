"""docs/diagnostics.md lists exactly the codes that the source can give."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Each function that takes a code, and where it takes it.
TAKERS = {
    "error": 1, "usage": 1, "unknown": 1, "at": 1, "fault": 2, "bounded": 2, "Fault": 0,
    "Diagnostic": 0, "exceeded": 1, "finite": 1,
}  # fmt: skip


def source_nodes():
    for folder in ("interpreter", "cli"):
        for path in (ROOT / folder).rglob("*.py"):
            yield from ast.walk(ast.parse(path.read_text("utf-8")))


def test_the_table_and_the_source_agree():
    page = (ROOT / "docs" / "diagnostics.md").read_text("utf-8")
    listed = re.findall(r"`([\w-]+)`", "".join(re.findall(r"(?m)^\|[^|]*", page)))
    given, mentioned = set(), set()
    for node in source_nodes():
        if isinstance(node, ast.Constant):
            mentioned.add(node.value)
        elif isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            code = node.args[TAKERS.get(name, len(node.args)) :][:1]
            if re.fullmatch("[a-z-]+", word := str(getattr(code and code[0], "value", ""))):
                given.add(f"limit-{word}" if name in ("exceeded", "finite") else word)
    assert len(listed) == len(set(listed))
    assert given - set(listed) == set()
    assert set(listed) - given - mentioned == set()
