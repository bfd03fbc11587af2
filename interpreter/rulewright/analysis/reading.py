"""Reads a report out of the matches' tallies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from rulewright.analysis import findings, verdicts
from rulewright.analysis.charts import Track, charts
from rulewright.analysis.labels import label
from rulewright.analysis.matches import Match
from rulewright.analysis.plan import Plan, Request
from rulewright.analysis.records import measured
from rulewright.analysis.report import Report, Results, Rung
from rulewright.analysis.statistics import Estimate, Sums, difference, mean, rate, share, side
from rulewright.analysis.tally import Tally, has_margins, whole_win
from rulewright.analysis.worth import appraised
from rulewright.game import Game
from rulewright.game.internal import compiled


def report(
    plan: Plan, tallies: Sequence[Tally], request: Request, interrupted: bool, casting: str
) -> Report:
    """`casting` says why these agents played, if the caller did not name them."""
    game, main = plan.game, tallies[0]
    played = [(m, t) for m, t in zip(plan.matches, tallies, strict=True) if t.games]
    ladder = [(match, tally) for match, tally in played if match in plan.ladder]
    strong = (_results(game, match, tally) for match, tally in played if match in plan.strong)
    board, seats = compiled(game).model.board, len(game.players)
    sites, watched = board.cells.members if board else [], min(plan.main.watched, main.games)
    leads = ("lead changes", 0) in main.sums
    openings = sorted(main.numbers("openings"), key=lambda key: (key % seats, key))
    found = Report(
        **vars(_results(game, plan.main, main)),
        game=game.name,
        title=game.title,
        options=dict(game.options),
        players=list(game.players),
        seed=request.seed,
        interrupted=interrupted,
        findings=[],
        favoured=[],
        length=mean(main.get("length")),
        lengths=dict(sorted(main.lengths.items())),
        branching=mean(main.get("branching")),
        widest=main.widest,
        endings={game.rules[r].name: rate(main.get("endings", r)) for r in main.numbers("endings")},
        rules={game.rules[r].name: mean(main.get("rules", r)) for r in main.numbers("rules")},
        lead_changes=mean(main.get("lead changes")) if leads else None,
        comebacks=rate(main.get("comebacks")) if leads else None,
        skill=list((_alone if plan.profile.cooperative else _challenges)(game, ladder)),
        strong_play=next(strong, None),
        openings={
            f"{game.players[k % seats]}: {label(game, k // seats)}": _fared(
                game, main.get("openings", k)
            )
            for k in openings
        },
        choices=_choices(game, main),
        sites={sites[s]: _fared(game, main.get("sites", s)) for s in main.numbers("sites")},
        arrivals={sites[site]: count / watched for site, count in sorted(main.arrivals.items())},
        _game=game,
        _cooperative=plan.profile.cooperative,
        _lowest_leads=plan.profile.lowest_leads,
        charts=charts(plan.main.charts, _by_player(game, plan.main, main)) or None,
    )
    found = replace(found, favoured=findings.favoured(found, found))
    first = [*findings.completeness(found)]
    if plan.trials and (listed := plan.trials[0].catalogue):
        trials = [tally for match, tally in played if match.catalogue]
        whole = request.components
        components, moves, how = appraised(game, listed, trials, plan.profile.cooperative, whole)
        found = replace(found, components=components, moves=moves, trials=how)
        first += verdicts.sentences(measured(found), how, interrupted) if whole else ()
    told = findings.of_report(found, plan.skipped)
    return replace(found, findings=[*first, *told, *[casting] * bool(casting and main.widest > 1)])


def _by_player(game: Game, match: Match, tally: Tally) -> dict[str, list[Track]]:
    mixed, seats = len(set(match.agents)) > 1, zip(game.players, match.agents, strict=True)
    return {
        f"{player} ({agent})" if mixed else player: [Track(tally.sums, seat)]
        for seat, (player, agent) in enumerate(seats)
    }


def _fared(game: Game, sums: Sums) -> Estimate:
    return mean(sums, signed=True) if has_margins(game) else share(sums, whole_win(game))


def _results(game: Game, match: Match, tally: Tally) -> Results:
    seats, unit = list(enumerate(game.players)), whole_win(game)

    def means(topic: str, wanted: bool) -> dict[str, Estimate]:
        return {name: mean(tally.get(topic, seat), signed=True) for seat, name in seats if wanted}

    return Results(
        dict(zip(game.players, match.agents, strict=True)),
        tally.games,
        tally.get("cut short").x,
        rate(tally.get("cut short")),
        {name: rate(tally.get("wins", seat)) for seat, name in seats},
        rate(tally.get("draws")),
        {name: share(tally.get("shares", seat), unit) for seat, name in seats},
        means("payoffs", has_margins(game)),
        means("scores", game.has_score),
    )


def _choices(game: Game, tally: Tally) -> dict[str, Estimate]:
    found: dict[str, Estimate] = {}
    for number in tally.numbers("choices"):
        name = label(game, number)
        name = f"{name} ({game.move(number).rule})" if name in found else name
        found[name] = _fared(game, tally.get("choices", number))
    return found


def _challenges(game: Game, ladder: Sequence[tuple[Match, Tally]]) -> Iterator[Rung]:
    """As the challenger sits in every seat, luck alone would give it exactly an even share."""
    seats = len(game.players)
    for match, tally in ladder:
        taken = share(tally.get("challenger"), whole_win(game))
        edge = mean(tally.get("edge"), seats, signed=True) if has_margins(game) else None
        verdict = side(edge, 0, len(ladder)) if edge else side(taken, 1 / seats, len(ladder))
        agents, cut = (str(match.challenger), match.agents[0]), tally.get("cut short").x
        yield Rung(*agents, tally.games, cut, taken, edge, verdict > 0)


def _alone(game: Game, ladder: Sequence[tuple[Match, Tally]]) -> Iterator[Rung]:
    pairs = list(pairwise(ladder)) + ([(ladder[0], ladder[-1])] if len(ladder) > 2 else [])
    for (weak, before), (strong, after) in pairs:
        payoffs = (mean(tally.get("payoffs"), signed=True) for tally in (before, after))
        shares = [share(tally.get("shares"), whole_win(game)) for tally in (before, after)]
        measures = list(payoffs) if has_margins(game) else shares
        gain = difference(measures[0], measures[1], len(pairs))
        edge = difference(measures[0], measures[1], 1) if has_margins(game) else None
        agents, cut = (strong.agents[0], weak.agents[0]), after.get("cut short").x
        yield Rung(*agents, after.games, cut, shares[1], edge, side(gain, 0) > 0)
