"""Finds states that a player cannot tell from the true one, from their information alone."""

from rulewright.agents.sampling.sampler import sample

__all__ = ["sample"]
