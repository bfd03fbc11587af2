"""Where the pickles of release 1.0 look for a game's rules, settings and conduct."""

from rulewright.compiler.model.declarations import Clock, Conduct, Option, Rule

__all__ = ["Clock", "Conduct", "Option", "Rule"]
