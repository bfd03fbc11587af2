"""The data that ships with the product: rulesets, the standard library and the schema."""

import json
from pathlib import Path
from typing import Any


def folder(name: str) -> Path:
    """The packaged folder if it is there, else the repository's."""
    package = Path(__file__).resolve().parents[2]
    return package / name if (package / name).is_dir() else package.parents[1] / name


def rulesets() -> dict[str, Path]:
    paths = folder("rulesets").glob("*.yaml")
    return dict(sorted((path.stem, path) for path in paths))


def schema() -> dict[str, Any]:
    """The JSON Schema of a ruleset."""
    loaded: dict[str, Any] = json.loads((folder("schema") / "ruleset.json").read_text("utf-8"))
    return loaded
