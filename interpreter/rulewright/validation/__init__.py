"""Finds the holes in a game's rules, by reading them and by playing them."""

from rulewright.validation.report import Finding, Report
from rulewright.validation.run import validate

__all__ = ["Finding", "Report", "validate"]
