"""Chooses between the two engines, and gives both one face."""

from rulewright.runtime.engine import NAMES, Engine, select

__all__ = ["NAMES", "Engine", "select"]
