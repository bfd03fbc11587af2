import random
from math import comb

import pytest

from rulewright.analysis.statistics import Sums, difference, mean, rate, share, side


def summed(groups):
    total = Sums()
    for x, n in groups:
        total = total.plus(Sums.group(x, n))
    return total


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def test_a_rate_has_wilsons_interval():
    # As SciPy's `binomtest(hits, tries).proportion_ci(method="wilson")` gives them.
    for hits, tries, ends in (81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)):
        found = rate(Sums.hits(hits, tries))
        assert (found.low, found.high) == pytest.approx(ends, abs=1e-4)


@pytest.mark.parametrize("tries", [20, 200])
def test_rates_cover_the_truth_95_times_in_100(tries):
    estimates = [rate(Sums.hits(hits, tries)) for hits in range(tries + 1)]
    exact = [
        sum(
            comb(tries, hits) * p**hits * (1 - p) ** (tries - hits)
            for hits, each in enumerate(estimates)
            if covers(each, p)
        )
        for p in (percent / 100 for percent in range(1, 100))
    ]
    assert sum(exact) / len(exact) == pytest.approx(0.95, abs=0.005)


@pytest.mark.parametrize("count, quantile", [(2, 12.706), (3, 4.303), (6, 2.571), (31, 2.042)])
def test_a_mean_has_students_interval(count, quantile):
    values = [10 * index for index in range(count)]
    middle = sum(values) / count
    error = (sum((x - middle) ** 2 for x in values) / (count - 1) / count) ** 0.5
    found = mean(summed((x, 1) for x in values), signed=True)
    assert (found.high - found.value) / error == pytest.approx(quantile, abs=2e-3)


def test_players_of_one_game_are_not_taken_for_independent():
    """Four partners win or lose together, so 400 results are worth only 100."""
    dice = random.Random(1)
    samples = ([(4 * dice.randrange(2), 4) for _ in range(100)] for _ in range(600))
    covered = sum(covers(share(summed(games), 1), 0.5) for games in samples)
    assert 0.92 < covered / 600 < 0.98


def test_a_short_run_proves_little():
    assert side(share(summed([(2, 1)] * 3), 2), 0.5) == 0
    assert mean(summed([(0, 1)] * 100)).high == pytest.approx(0.03, abs=0.001)
    assert mean(summed([(7, 1)])).low is None
    assert rate(Sums()).value is None


def test_many_tests_together_raise_few_false_alarms():
    dice = random.Random(2)

    def sample():
        return rate(Sums.hits(dice.getrandbits(400).bit_count(), 400))

    families = [[(sample(), sample()) for _ in range(20)] for _ in range(300)]

    def alarms(tests):
        return sum(any(side(difference(a, b, tests), 0) for a, b in each) for each in families)

    assert alarms(20) < 0.08 * 300 < 0.5 * 300 < alarms(1)
