import pytest

from rulewright import validation
from rulewright.compiler.pipeline import open_document, slips
from rulewright.validation import mutant, mutation
from validation.planted import text_of
from validation.small import RACE, rule, validated

DICE = """\
format: 1
players: [ann, bob]
payoffs: {range: -9..9}
state:
  total: 0..20
rules:
  constitutive:
    rolling:
      text: A two is the likelier.
      chance: rolled(n in [1, 2])
      weight: n + 1
      do: total += n
    ending:
      text: At three, Ann is paid the total.
      end: total >= 3
      payoff: total if player == ann else 0
"""


def mutants(text, **more):
    return validated(text, mutate=True, **{"engine": "reference", "effort": 0.5} | more).mutants


@pytest.mark.parametrize(
    "text", [pytest.param(RACE, marks=pytest.mark.slow), DICE], ids=["race", "dice"]
)
def test_pasting_what_is_offered_leaves_nothing_unnoticed(text):
    before = mutants(text)
    assert {"`>` for `>=`"} < {slip.change for slip in before.missed}
    offered = "\n".join(dict.fromkeys(slip.example for slip in before.missed))
    after = mutants(f"{text}examples:\n{offered}\n")
    assert after.missed == () and after.caught >= before.tried


@pytest.mark.slow
def test_a_slip_that_an_invariant_notices_or_that_changes_nothing_is_not_listed():
    text = DICE.replace("do: total += n", "do: total += min(n, 7)")
    found = mutants(text + rule("rising", invariant="total > before(total)"))
    changes = {slip.change for slip in found.missed}
    assert found.harmless == 1 and "`8` for `7`" not in changes
    assert found.caught >= 2 and not any("left out" in change for change in changes)


@pytest.mark.slow
def test_a_rerun_loads_only_what_is_unsettled_and_forgets_what_an_edit_undoes(monkeypatch):
    text = DICE.replace("A two", "A 2") + "examples:\n  one:\n    odds: {rolled 1: 2/5}\n"
    loads, real = [], mutant.compile_document
    monkeypatch.setattr(mutant, "compile_document", lambda *call: loads.append(1) or real(*call))
    first, cold = mutants(text, effort=0.1), len(loads)
    assert mutants(text, effort=0.1) == first and len(loads) - cold < cold
    weaker = mutants(text.replace("odds: {rolled 1: 2/5}", "allow: rolled 1"), effort=0.1)
    assert "`2` for `1`" in {slip.change for slip in weaker.missed if "weight" in slip.source}


def test_a_sample_is_spread_over_the_file_and_says_how_large_it_is(monkeypatch):
    monkeypatch.setattr(mutation, "_NODES", 60_000)
    report = validated(DICE, mutate=True, engine="reference", effort=0.1)
    found = report.mutants
    assert found.untried and len({slip.line for slip in found.missed}) > 1
    sample = found.tried + found.harmless + found.faulty
    assert f"a sample of {sample} of the {sample + found.untried} " in "".join(report.checked)


def test_no_slip_is_made_in_a_definition_that_only_the_display_uses():
    text = DICE.replace("total >= 3", "full") + "display: {panel: {to go: lacking}}\n"
    text += "define:\n  goal: 3\n  full: total >= goal\n  lacking: goal - total\n"
    made = slips(open_document("game.yaml", {"game.yaml": text}), {}, 2, ("ann", "bob"))
    named = {slip.span.source.partition(":")[0].strip() for slip in made}
    assert {"goal", "full"} <= named and "lacking" not in named


PEEK = """\
format: 1
players: [ann, bob]
cards: {ranks: [J, Q]}
piles:
  deck: {seen_by: nobody}
rules:
  constitutive:
    looking:
      text: Look at the deck.
      move: look
      do: reveal(deck, to=mover)
    ending:
      text: That is all.
      end: times(look) > 0
"""


@pytest.mark.parametrize(
    ("claim", "wrong"),
    [
        ("{ann: [Q, J], bob: none}", None),
        ("{ann: J}", "They are shown `J` and `Q`"),
        ("{bob: J}", "They are shown `none`"),
        ("{bib: J}", "no player called `bib`"),
    ],
)
def test_an_example_may_state_what_is_shown(claim, wrong):
    report = validated(f"{PEEK}examples:\n  one:\n    play: look\n    shown: {claim}\n", effort=0)
    assert [wrong in found.message for found in report.diagnostics] == [True] * bool(wrong)


def test_an_example_is_offered_for_cards_that_are_not_shown():
    (slip,) = (x for x in mutants(PEEK, effort=0.1).missed if "the step" in x.change)
    assert 'shown: {ann: "J, Q"}' in slip.example


def test_a_slip_that_only_rewords_the_line_of_a_loop_is_not_searched(monkeypatch):
    """`kept` is worked out when the file is loaded, and is 1 with or without a slip."""
    steps = "do: |\n        while total < kept(9): total += 1\n        total += n"
    text = DICE.replace("do: total += n", steps) + "define:\n  kept(x): 1\n"
    searched = []
    monkeypatch.setattr(
        mutation.Mutation, "_searched", lambda *call: searched.append(call[1].change) or False
    )
    mutants(text, effort=0.1)
    assert "`<=` for `<`" in searched and "`10` for `9`" not in searched


def test_errors_come_first():
    assert mutants(DICE + rule("low", invariant="total < 2")) is None


@pytest.mark.parametrize(
    ("claim", "wrong"),
    [
        ("odds: {rolled 1: 2/5, rolled 2: 6/10}", None),
        ("odds: {rolled 1: 1/2}", "It has a chance of 2/5"),
        ("odds: {rolled 1: 0.4}", "A chance is a fraction"),
        ("play: rolled 2, rolled 2\n    payoff: {ann: 4, bob: 0}", None),
        ("play: rolled 2, rolled 1\n    payoff: {ann: 4}", "The payoffs are ann 3 and bob 0"),
        ("payoff: {bob: 0}", "The game is not over"),
        ("payoff: {bib: 0}", "no player called `bib`"),
    ],
)
def test_an_example_may_state_odds_and_payoffs(claim, wrong):
    report = validated(f"{DICE}examples:\n  one:\n    {claim}\n", effort=0)
    assert [wrong in found.message for found in report.diagnostics] == [True] * bool(wrong)


def test_congkak_notices_the_lower_score_winning():
    text = text_of("congkak").replace("winner: highest(score)", "winner: lowest(score)")
    assert not validated(text, effort=0).ok


@pytest.mark.slow
def test_othello_misses_no_slip():
    found = validation.validate("othello", mutate=True, effort=0.1).mutants
    assert found.tried >= 20 and found.missed == () and found.untried == 0
