"""The checks have half an hour, so the longest tests try a fixed sample of their cases."""

import os


def some(cases, every=2):
    """One case in so many, or all of them if `THOROUGH` is set in the environment."""
    return cases if os.environ.get("THOROUGH") else cases[::every]
