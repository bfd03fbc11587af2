"""The plain sentences that open a report. Each claim allows for how many could have been made."""

from collections.abc import Iterator
from itertools import groupby

from rulewright.analysis.catalogue import identifier
from rulewright.analysis.figures import agents, counted, figure, stated
from rulewright.analysis.labels import is_named, label, question
from rulewright.analysis.records import ReportData, Results, game_of, is_cooperative
from rulewright.analysis.statistics import Estimate, among, side
from rulewright.diagnostics.report import listing
from rulewright.game.internal import compiled

_SLIGHT = 0.03  # of a share
_RARE_COMEBACKS = 0.2
_COMMON_DRAWS = 0.25


def of_report(report: ReportData, ladder_skipped: bool) -> list[str]:
    # What a move causes has been measured, so the company that it keeps would only mislead.
    parts = (fairness, _skill, _course, *[_choices] * (not report.trials))
    skipped = (
        "Skill was not measured, as the computer is too slow at this game for a quick report. "
        "To wait for it, ask for a ladder: `--ladder 16 --ladder-games 40`."
    )
    return [sentence for part in parts for sentence in part(report)] + [skipped] * ladder_skipped


def favoured(report: ReportData, results: Results) -> list[str]:
    """Where the margin matters and payoffs have a fixed sum, they are what counts."""
    if is_cooperative(report):
        return []
    measures, even = _standing(report, results)
    tests = len(measures) if len(measures) > 2 else 1  # of two, one's gain is the other's loss
    tests *= 2 if report.strong_play else 1
    return [player for player, each in measures.items() if side(each, even, tests) > 0]


def _standing(report: ReportData, results: Results) -> tuple[dict[str, Estimate], float]:
    total, seats = game_of(report).payoff_sum, len(report.players)
    if results.payoffs and total is not None:
        return results.payoffs, total / seats
    return results.shares, 1 / seats


def completeness(report: ReportData) -> Iterator[str]:
    if report.interrupted:
        yield f"Stopped early: this covers the first {counted(report.games, 'game')}."
    if report.cut_short:
        yield (
            f"{report.cut_short:,} of {counted(report.games, 'game')} were cut short at "
            f"{game_of(report).ply_limit:,} moves, and are left out of the results."
        )


def fairness(report: ReportData) -> Iterator[str]:
    for results in filter(None, (report, report.strong_play)):
        if results.games == results.cut_short:
            continue
        lead, (measures, even) = f"With {agents(results)}", _standing(report, results)
        if is_cooperative(report):
            won = stated(results.wins[report.players[0]])
            yield f"{lead}, the game is won {won} of the time."
            continue
        ahead, percent = favoured(report, results), measures is results.shares
        best = max(ahead or measures, key=lambda player: measures[player].value or 0)
        amount = stated(measures[best], percent)
        takes = f"takes {amount} of the wins" if percent else f"averages a payoff of {amount}"
        fair = f"where {even:.0%} would be even" if percent else f"where {even:g} would be even"
        if not ahead:
            games = counted(results.games - results.cut_short, "game")
            yield f"{lead}, no seat is ahead beyond noise in {games}: {best} {takes}, {fair}."
        elif len(set(results.agents.values())) > 1:
            yield f"{lead}, {best} {takes}, {fair}."
        else:
            slight = percent and (measures[best].high or 0) < even + _SLIGHT
            verb = "slightly favours" if slight else "favours"
            who = best if len(ahead) > 1 else "that seat"
            yield f"{lead}, the game {verb} {listing(ahead)}: {who} {takes}, {fair}."


def _skill(report: ReportData) -> Iterator[str]:
    rungs = [rung for rung in report.skill if rung.share.count]
    if report.widest == 1:
        yield "It is all luck: no player ever had a choice."
        return
    if not rungs:
        return
    shown = [rung for rung in rungs if rung.stronger]
    rung = next(
        (r for r in reversed(shown or rungs) if r.against == "random"), (shown or rungs)[-1]
    )
    rival = "random play" if rung.against == "random" else rung.against
    if rung.edge:
        result = f"{rung.agent} gains {stated(rung.edge, False)} a game in payoff on {rival}"
    elif is_cooperative(report):
        result = f"{rung.agent} wins {stated(rung.share)} of its games"
    else:
        result = f"against {rival}, {rung.agent} takes {stated(rung.share)} of the wins"
        result += f", where luck alone would give {1 / len(report.players):.0%}"
    if not shown:
        games = counted(rung.games, "game")
        yield (
            f"No skill shows beyond noise in {games}: {result}. "
            "More games, or a stronger computer, may yet find some."
        )
        return
    deeper = [each for each in shown if each.against != "random"]
    more = f" More thought pays: {deeper[-1].agent} beats {deeper[-1].against}." if deeper else ""
    yield f"Skill matters: {result}.{more}"


def _course(report: ReportData) -> Iterator[str]:
    if side(report.draws, _COMMON_DRAWS) > 0 and not is_cooperative(report):
        yield f"Draws are common: {stated(report.draws)} of games."
    if report.comebacks and side(report.comebacks, _RARE_COMEBACKS) < 0:
        yield f"Comebacks are rare: the half-way leader loses {stated(report.comebacks)} of games."
    ranked = {identifier(each.name) for each in report.components or ()}  # and so told of already
    fired = report.endings | report.rules
    idle = [x for x, each in fired.items() if each.value == 0 and identifier(x) not in ranked]
    if idle:
        names = listing(f"`{name}`" for name in idle)
        yield f"In {counted(report.games, 'game')}, {names} never fired."


def _choices(report: ReportData) -> Iterator[str]:
    """The widest gap among one player's openings, and among the ways to make each named move."""
    game = game_of(report)
    for player, group in groupby(report.openings, key=lambda name: name.partition(": ")[0]):
        openings = {name.partition(": ")[2]: report.openings[name] for name in group}
        if gap := _gap(report, openings, len(report.openings)):
            yield f"The opening matters: {player} takes {gap}."
    opened = {name.partition(": ")[2] for name in report.openings}
    rivals: dict[object, list[str]] = {}
    for move in compiled(game).model.moves:
        if move.kind != "chance" and is_named(game, move):
            names = rivals.setdefault(question(game, move) or move, [])
            names += (label(game, number) for number in range(move.base, move.base + move.count))
    for names in rivals.values():
        ways = {name: report.choices[name] for name in names if name in report.choices}
        if not opened.issuperset(ways) and (gap := _gap(report, ways, len(report.choices))):
            yield f"Players take {gap}."


def _gap(report: ReportData, options: dict[str, Estimate], tests: int) -> str | None:
    if not (pair := apart(options, tests)):
        return None
    high, low = (figure(options[name], not report.payoffs) for name in pair)
    amount = f"a mean payoff of {high}" if report.payoffs else f"{high} of the wins"
    return f"{amount} after `{pair[0]}`, and {low} after `{pair[1]}`"


def apart(options: dict[str, Estimate], tests: int) -> tuple[str, str] | None:
    """The surest best and worst, if more than noise, and enough to matter, lies between them."""
    spans = {name: span for name, each in options.items() if (span := among(each, tests))}
    if not spans:
        return None
    best, worst = max(spans, key=lambda n: spans[n][0]), min(spans, key=lambda n: spans[n][1])
    gap = (options[best].value or 0) - (options[worst].value or 0)
    return (best, worst) if spans[best][0] > spans[worst][1] and gap >= _SLIGHT else None
