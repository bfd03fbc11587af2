"""A report as titled lists of measures: what is printed, plotted and compared."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rulewright.analysis.figures import agents, counted
from rulewright.analysis.records import ReportData, Results, is_cooperative, lowest_leads
from rulewright.analysis.statistics import Estimate

_NEARLY_ALL = 0.98
OF_COMPONENTS = "worth", "worth_in_wins", "taken"


@dataclass(frozen=True)
class Topic:
    key: str
    title: str
    note: str
    rows: dict[str, Estimate]
    percent: bool = True
    even: float | None = None
    """What every row would be, were there nothing to choose between them."""
    charted: bool = True
    ranked: bool = False
    """Its rows are alternatives, best shown in order of merit and with their counts."""


def topics(report: ReportData, seats: Sequence[str] = ()) -> list[Topic]:
    """`seats` renames the players, to match those of another game."""
    names = dict(zip(report.players, seats or report.players, strict=False))
    even = None if is_cooperative(report) else 1 / len(report.players)
    found = [*_results(report, report, names), *_course(report), *_skill(report, even)]
    if strong := report.strong_play:
        note, shares = f"{yardstick(report)} in {_played(strong)}.", not strong.payoffs
        rows = {names[p]: each for p, each in (strong.payoffs or strong.shares).items()}
        title = "Seats under stronger play"
        found.append(Topic("strong_play", title, note, rows, shares, even if shares else None))
    return [topic for topic in (*found, *_fared(report, names, even)) if topic.rows]


def compared_topics(report: ReportData, seats: Sequence[str] = ()) -> list[Topic]:
    """Those of a comparison, which begins with the components."""
    if not (report.components and report.trials):
        return topics(report, seats)
    unit, every = report.trials.unit, report.components
    note = "What a player who has it gains on one who is barred from it."
    found = [
        Topic("worth", f"Worth, in {unit}", note, {x.name: x.worth for x in every}, False, 0),
        Topic("worth_in_wins", "Worth, in wins", note, {x.name: x.wins for x in every}, even=0),
        Topic("taken", "Players who take it", "", {x.name: x.taken for x in every if x.taken}),
    ]
    return [topic for topic in found[unit == "wins" :] if topic.rows] + topics(report, seats)


def yardstick(report: ReportData) -> str:
    return "Mean payoff" if report.payoffs else "Share of the wins"


def _fared(report: ReportData, names: dict[str, str], even: float | None) -> Iterator[Topic]:
    shares = not report.payoffs
    topic = partial(Topic, percent=shares, even=even if shares else None, ranked=True)
    if len(report.openings) > 1:
        split = ((*name.partition(": "), each) for name, each in report.openings.items())
        rows = {f"{names[player]}: {move}": each for player, _, move, each in split}
        yield topic(
            "openings", "Openings", f"{yardstick(report)} for the player who began so.", rows
        )
    note = (
        f"{yardstick(report)} for players who made the move at least once. It need not be the "
        "cause: some moves are open only to those who are doing well."
    )
    # A move that nearly every player makes tells nothing.
    everyone = _NEARLY_ALL * report.draws.count * len(report.players)
    rows = {name: each for name, each in report.choices.items() if each.count < everyone}
    if not report.trials:  # which measure the cause itself
        yield topic("choices", "Choices", note, rows)


def _played(results: Results) -> str:
    cut = f", {results.cut_short:,} of them cut short" if results.cut_short else ""
    return f"{counted(results.games, 'game')} with {agents(results)}{cut}"


def _results(report: ReportData, results: Results, names: dict[str, str]) -> Iterator[Topic]:
    def renamed(measures: dict[str, Estimate]) -> dict[str, Estimate]:
        return {names[player]: each for player, each in measures.items()}

    rows = {f"{name} wins": each for name, each in renamed(results.wins).items()}
    rows |= {"nobody wins": results.draws, "cut short": results.cut_short_rate}
    note = "Games cut short count towards no other rate." if results.cut_short else ""
    yield Topic("wins", "Wins by seat", note, rows)
    if not is_cooperative(report):
        note = "A win is split among its winners, and a draw among everyone."
        even = 1 / len(names)
        yield Topic("shares", "Share of the wins", note, renamed(results.shares), even=even)
    yield Topic("payoffs", "Mean payoff", "", renamed(results.payoffs), False, charted=False)
    yield Topic("scores", "Mean final score", "", renamed(results.scores), False, charted=False)


def _course(report: ReportData) -> Iterator[Topic]:
    rows = {"moves a game": report.length, "legal moves to choose from": report.branching}
    rows |= {"lead changes a game": report.lead_changes} if report.lead_changes else {}
    note = "Luck's moves count towards the length."
    if report.lead_changes:
        note += f" The lead is the {'lowest' if lowest_leads(report) else 'highest'} score."
    elif not is_cooperative(report):
        note += " The game keeps no score, so it has no lead to follow."
    yield Topic("course", "The course of a game", note, rows, False, charted=False)
    if report.comebacks and report.comebacks.count:
        rows = {"the half-way leader loses": report.comebacks}
        yield Topic("comebacks", "Comebacks", "Of games that someone led and someone won.", rows)
    yield Topic("endings", "How games end", "", report.endings)
    yield Topic("rules", "How often rules fire", "Times a game.", report.rules, False)


def _skill(report: ReportData, even: float | None) -> Iterator[Topic]:
    if not report.skill:
        return
    rungs = {f"{rung.agent} v {rung.against}": rung for rung in report.skill}
    fewest, most = (pick(rung.games for rung in report.skill) for pick in (min, max))
    games = f"{fewest:,} to " * (fewest < most) + counted(most, "game")
    cut = sum(rung.cut_short for rung in report.skill)
    how = "playing every seat" if even is None else "taking each seat in turn"
    note = (
        f"Share of the wins for the first agent, {how}, in {games} a row"
        f"{f' ({cut:,} cut short in all)' if cut else ''}. The number is its playouts a move."
    )
    rows = {name: rung.share for name, rung in rungs.items()}
    yield Topic("skill", "Skill against luck", note, rows, even=even)
    edges = {name: rung.edge for name, rung in rungs.items() if rung.edge}
    yield Topic("edge", "Skill, in payoff", "What it gains a game.", edges, False, charted=False)
