"""The commands and tables use the library as anyone else would."""

import ast
import re
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[1]
PUBLIC = set(re.findall(r"`(rulewright(?:\.[a-z]+)*)`", (ROOT / "docs/api.md").read_text("utf-8")))


def test_the_front_ends_import_only_public_names():
    private = []
    for path in (ROOT / "cli").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "rulewright":
                names = import_module(node.module).__all__ if node.module in PUBLIC else ()
                for name in (f"{node.module}.{a.name}" for a in node.names if a.name not in names):
                    private += [] if name in PUBLIC else [f"{path.name}: {name}"]
    assert private == []
