"""Harbour's supply, its cards in a spreadsheet, and its agreement with the classic statistics."""

import pickle
import random
from collections import Counter

import pytest

import rulewright
from loading import game, legal, played
from playing import random_states
from rulewright.table import Table

ENGINES = ["plain", "reference", pytest.param("native", marks=pytest.mark.slow)]
BASIC = {"penny", "shilling", "crown", "cottage", "manor", "town", "wreck"}
STORM = "options: {market: storm}"


def staged(*lines, engine="reference"):
    """Where an example with these lines ends, once its expectations have been met."""
    text = "format: 1\nextends: harbour\nexamples:\n  it:\n" + "".join(f"    {x}\n" for x in lines)
    sources = {"trial.yaml": text}
    return rulewright.load("trial.yaml", engine=engine, example="it", sources=sources).start()
