"""Any ruleset in the form that learning tools take: `openspiel`, `pettingzoo` and `arrays`.

Each needs the `rl` extra, so none is imported until it is asked for.
"""
