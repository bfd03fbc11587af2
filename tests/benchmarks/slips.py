"""How many slips in each bundled game its examples and invariants miss.

    python tests/benchmarks/slips.py [--sample N] [--seed N] [GAME]...

It does what `validate GAME --mutate` does once the game has been validated, but tries every slip,
or a sample of that size. Those that are missed go to standard error. The time is processor time,
and a rerun takes less, since verdicts are kept in the cache.
"""

import argparse
import gc
import sys
import time

import rulewright
from rulewright.compiler.pipeline import open_document
from rulewright.validation.mutation import Mutation
from rulewright.validation.settings import Settings

EFFORT = 4  # enough for every slip


def main(names, sample, seed):
    gc.set_threshold(10_000)  # as the command does
    print("| Game | Slips made | That change it | Missed | Time |\n|---|--:|--:|--:|--:|")
    for name in names:
        began, settings = time.process_time(), Settings(open_document(name), {}, None, "auto")
        settings.load_all()
        mutation = Mutation(settings, EFFORT, seed, "auto")
        possible, mutation.slips = len(mutation.slips), mutation.slips[:sample]
        found = mutation.run(lambda done: None)
        made, took = len(mutation.slips) - found.untried, time.process_time() - began
        share = f"all {made}" if made == possible else f"{made} of {possible}"
        print(f"| {name} | {share} | {found.tried} | {len(found.missed)} | {took:.0f} s |")
        sys.stdout.flush()
        for slip in found.missed:
            print(f"{slip.file}:{slip.line}:{slip.column}: {slip.change}", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", default=[game.name for game in rulewright.bundled()])
    parser.add_argument("--sample", type=int)
    parser.add_argument("--seed", type=int, default=0)
    main(**vars(parser.parse_args()))
