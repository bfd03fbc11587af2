"""Layers of piles, and cards that are turned over."""
