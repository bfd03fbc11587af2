"""Checks formulas and steps, and gives their typed nodes."""
