"""Players that are not people. Each is told only what its seat has observed."""

from rulewright.agents.observation import Observation, observe
from rulewright.agents.seats import Agent, agent, hints

__all__ = ["Agent", "Observation", "agent", "hints", "observe"]
