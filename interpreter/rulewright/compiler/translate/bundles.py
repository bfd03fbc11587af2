"""Bundles, and lists of values."""
