"""Checks formulas and steps, giving each a type and its core code."""
