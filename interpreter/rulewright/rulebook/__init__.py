"""A game's rulebook, made from the same file that plays it."""

from rulewright.rulebook.formats import html, markdown, text

__all__ = ["html", "markdown", "text"]
