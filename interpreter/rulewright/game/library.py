"""The bundled games."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from rulewright.compiler.pipeline import rulesets


@dataclass(frozen=True)
class Listing:
    name: str
    title: str
    about: str
    path: Path


def bundled() -> list[Listing]:
    """Every bundled game, by name. None of them is loaded."""
    listings = []
    for name, path in rulesets().items():
        top = yaml.load(path.read_text("utf-8"), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        listings.append(Listing(name, top["name"], " ".join(top["about"].split()), path))
    return listings
