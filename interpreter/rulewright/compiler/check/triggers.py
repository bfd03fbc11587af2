"""The part of the symbol table that says which rules stand in or beside a definition."""

from __future__ import annotations

from dataclasses import dataclass, field

from rulewright.compiler.typed.nodes import Definition


@dataclass
class Triggers:
    stages: dict[str, Definition] = field(default_factory=dict)
    """Those in force."""
    rule_of: dict[Definition, int | None] = field(default_factory=dict)
    """For each stage; None if its rule is not in force."""
