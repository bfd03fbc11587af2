"""The frozen model of a game: what every stage after the compiler reads."""

from rulewright.compiler.model.rules import Model

__all__ = ["Model"]
