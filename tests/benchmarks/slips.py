"""How many slips in each bundled game its examples and invariants miss.

    python tests/benchmarks/slips.py [--sample N] [--seed N] [--quick] [GAME]...

It does what `validate GAME --mutate` does once the game has been validated, but tries every slip,
or a sample of that size. Those that are missed go to standard error. The time is processor time,
and a rerun takes less, since verdicts are kept in the cache.

`--quick` searches no games. It counts as missed every slip that changes the compiled rules and that
no example notices, though it may change no game or break an invariant. That gives an upper bound.
"""

import argparse
import gc
import sys
import time

import rulewright
from rulewright.compiler.pipeline import open_document
from rulewright.validation import Missed
from rulewright.validation.mutation import Mutation
from rulewright.validation.settings import Settings

EFFORT = 4  # enough for every slip


class Quick(Mutation):
    def _searched(self, slip, mutant, setting):
        span = slip.span
        return Missed(span.file, span.line, span.column, slip.change, span.source, (), "", "", None)


def main(names, sample, seed, quick):
    gc.set_threshold(100_000)  # as the command does
    print("| Game | Slips made | That change it | Missed | Time |\n|---|--:|--:|--:|--:|")
    for name in names:
        began, settings = time.process_time(), Settings(open_document(name), {}, None, "auto")
        settings.load_all()
        mutation = (Quick if quick else Mutation)(settings, EFFORT, seed, "auto")
        possible, mutation.slips = len(mutation.slips), mutation.slips[:sample]
        found = mutation.run(lambda done: None)
        made, took = len(mutation.slips) - found.untried, time.process_time() - began
        share = f"all {made}" if made == possible else f"{made} of {possible}"
        missed = "at most " * (quick and bool(found.missed)) + str(len(found.missed))
        print(f"| {name} | {share} | {found.tried} | {missed} | {took:.0f} s |")
        sys.stdout.flush()
        for slip in found.missed:
            print(f"{slip.file}:{slip.line}:{slip.column}: {slip.change}", file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", default=[game.name for game in rulewright.bundled()])
    parser.add_argument("--sample", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--quick", action="store_true")
    main(**vars(parser.parse_args()))
