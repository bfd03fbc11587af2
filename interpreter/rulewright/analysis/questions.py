"""`analyse`, `compare`, `sweep`, `tournament` and `tune`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TextIO, TypedDict, Unpack

from rulewright.analysis import spreadsheet
from rulewright.analysis.catalogue import identifier
from rulewright.analysis.comparison import Comparison, compared
from rulewright.analysis.entrants import Entrant
from rulewright.analysis.figures import setting
from rulewright.analysis.goals import goal
from rulewright.analysis.jobs import MOST_GAMES
from rulewright.analysis.plan import Request
from rulewright.analysis.report import Report
from rulewright.analysis.study import Progress, seat_names, studying
from rulewright.analysis.tournaments import Tournament, entered, held
from rulewright.analysis.tuning import Tuner, Tuning
from rulewright.analysis.variants import reloaded
from rulewright.compiler.model.declarations import OptionValue, choice_of
from rulewright.diagnostics.errors import usage
from rulewright.diagnostics.report import listing
from rulewright.game import Game
from rulewright.game.internal import compiled

_MOST_VALUES = 10_000
_MOST_IN_FOCUS, _FEW_LEARNERS = 8, 6


class Settings(TypedDict, total=False):
    """The keywords of `analyse`, `compare` and `sweep`. Counts default to what the game affords."""

    games: int | None
    """In the main match, of each side."""
    agents: Entrant | Mapping[str, Entrant] | None
    """For all, or by player with the rest random. By default random, unless that says nothing."""
    components: bool
    """Whether to measure what each card, row, unit and kind of move is worth."""
    charts: Sequence[str]
    """Formulas to follow from turn to turn."""
    ladder: Sequence[int] | None
    """The computer's strengths, in playouts a move. An empty ladder is not climbed."""
    ladder_games: int | None
    trained: bool
    """Whether the computer uses what `train` has learnt."""
    seed: int
    workers: int | None
    """Processes: by default, one a core. With 1, the games are played in this one."""
    scheduler: str | None
    """The address of a Dask scheduler, to play on its workers instead."""
    csv: TextIO | None
    """Receives a row for each game of the main match; or the `components` and `charts`."""
    progress: Progress | None
    """Is called with the part done, from 0 to 1."""


def analyse(game: Game, **settings: Unpack[Settings]) -> Report:
    """Plays the game many times, and reports on its balance.

    A seed gives the same report wherever the games are played. On Ctrl-C, it covers those so far.
    """
    return _study({"": game}, frozenset(), **settings)[0]


def compare(first: Game, second: Game, **settings: Unpack[Settings]) -> Comparison:
    """Analyses both games, with independent luck, and tests every difference."""
    games = [first, second]
    for game in games:
        _check_is_game(game)
    for naming in (_settings_that_differ, _titles, _files):
        if len(set(names := naming(games))) > 1:
            return _compare(dict(zip(names, games, strict=True)), settings)
    return _compare({f"{first.title} (1)": first, f"{first.title} (2)": second}, settings)


def sweep(
    game: Game, option: str, values: Iterable[object] | None = None, **settings: Unpack[Settings]
) -> Comparison:
    """Compares the game under each value of an option, or of `players`, with the first value.

    By default the values are all that the option has, starting with the one in force.
    """
    seats = option == "players" and option not in game.options
    if seats:
        counts = (
            dict.fromkeys([len(game.players), *game.player_counts]) if values is None else values
        )
        chosen: Sequence[object] = list(islice(counts, MOST_GAMES + 1))
    else:
        option, chosen = _axis(game, option, values, MOST_GAMES, "sweep", ["players"])
    if values is None and not seats:
        chosen = list(dict.fromkeys([game.options[option], *chosen]))
    if len(chosen) > MOST_GAMES:
        message = f"A sweep takes at most {MOST_GAMES} values. Say which ones `{option}` takes."
        raise usage(game.file, "sweep", message)
    sides = {}
    for value in chosen:
        if seats and not str(value).strip().isdecimal():
            raise usage(game.file, "sweep", f"`{value}` is not a number of players.")
        side = reloaded(game, {}, int(str(value))) if seats else reloaded(game, {option: value})
        sides[f"{len(side.players)} players" if seats else setting(side, option)] = side
    if len(sides) < 2:
        raise usage(game.file, "sweep", f"A sweep needs at least two values of `{option}`.")
    return _compare(sides, settings)


def tournament(
    game: Game,
    agents: Sequence[Entrant] | Mapping[str, Entrant] | None = None,
    *,
    games: int | None = None,
    charts: Sequence[str] = (),
    trained: bool = False,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    csv: TextIO | None = None,
    progress: Progress | None = None,
) -> Tournament:
    """Plays each agent against each other, in every seat: by default, the ruleset's strategies.

    An agent is a name, or an object that can `choose`. A mapping gives such objects their names.
    `games` is for each pairing.
    """
    _check_is_game(game)
    request = Request(games, seed=seed, trained=trained, charts=_formulas(charts))
    names = entered(game, agents, request)
    with studying(workers, scheduler, progress) as study:
        return held(study, study.sides([game], request)[0], names, csv)


def tune(
    game: Game,
    vary: Mapping[str, Iterable[object] | None],
    goals: Sequence[str],
    *,
    tries: int = 30,
    games: int | None = None,
    agents: Entrant | Mapping[str, Entrant] | None = None,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    csv: TextIO | None = None,
    progress: Progress | None = None,
) -> Tuning:
    """Searches the values of options and table cells for a setting that meets the goals.

    `None` stands for all of an option's values. `games` is for each of at most `tries` settings.
    """
    _check_is_game(game)
    aims = [goal(game, text) for text in ([goals] if isinstance(goals, str) else goals)]
    if not (vary and aims):
        raise usage(game.file, "tune", "Give at least one thing to vary, and one goal.")
    if not (isinstance(tries, int) and tries > 0):
        raise usage(
            game.file, "wrong-count", f"The number of tries must be 1 or more, not {tries!r}."
        )
    axes = dict(_axis(game, name, values, _MOST_VALUES, "tune") for name, values in vary.items())
    for name, values in axes.items():
        if not 0 < len(values) <= _MOST_VALUES:
            message = f"Give `{name}` from 1 to {_MOST_VALUES:,} values to try."
            raise usage(game.file, "tune", message)
    request = Request(games, agents, seed=seed)
    request.check(game)
    with studying(workers, scheduler, progress) as study:
        found = Tuner(study, game, axes, aims, request).run(tries)
    if csv:
        csv.write(spreadsheet.attempts(found))
    return found


def _axis(
    game: Game, name: str, values: Iterable[object] | None, most: int, code: str,
    others: Sequence[str] = (),
) -> tuple[str, list[OptionValue]]:  # fmt: skip
    """An option or a table's cell as the game spells it, and its values: one too many at most."""
    offered = {each.name: each.choices for each in game.settings if "." not in each.name}
    given = list(islice(offered.get(name, ()) if values is None else values, most + 1))
    if "." in name:
        if not given:
            raise usage(game.file, code, f"Say which values the cell takes, as in `{name}=3,4`.")
        cells = [_cell(value) for value in given]
        if ends := re.fullmatch("([0-9]+) ?[-–] ?([0-9]+)", str(cells[0])):
            raise usage(game.file, code, f"Write a range with dots: `{name}={ends[1]}..{ends[2]}`.")
        return reloaded(game, {name: cells[0]}).settings[-1].name, list(dict.fromkeys(cells))
    if name not in offered:
        known_names = (f"`{each}`" for each in (*offered, *others))
        names = listing([*known_names, "a table's cell, as in `axe.cost`"], "or")
        message = f"This game has no option `{name}`. What can vary is {names}."
        raise usage(game.file, "no-such-option", message)
    if len(given) > most:
        return name, [_cell(value) for value in given]
    known = [choice_of(offered[name], value) for value in given]
    if None in known:
        reloaded(game, {name: given[known.index(None)]})  # it says what is wrong
    return name, list(dict.fromkeys(value for value in known if value is not None))


def _cell(value: object) -> OptionValue:
    if isinstance(value, bool):
        return "yes" if value else "no"
    words = " ".join(str(value).split())
    return int(words) if re.fullmatch("[-+]?[0-9]{1,18}", words) else words


def _compare(sides: dict[str, Game], settings: Settings) -> Comparison:
    games = list(sides.values())
    focus = _rows_that_differ(games)
    return compared(list(sides), _study(sides, focus, **settings), seat_names(games), focus)


def _study(
    sides: dict[str, Game],
    focus: frozenset[str],
    games: int | None = None,
    agents: Entrant | Mapping[str, Entrant] | None = None,
    components: bool = False,
    charts: Sequence[str] = (),
    ladder: Sequence[int] | None = None,
    ladder_games: int | None = None,
    trained: bool = False,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    csv: TextIO | None = None,
    progress: Progress | None = None,
) -> list[Report]:
    for game in sides.values():
        _check_is_game(game)
    tables = bool(components or charts)
    request = Request(
        games, agents, ladder, ladder_games, seed, csv is not None and not tables, trained,
        components, focus, _formulas(charts),
    )  # fmt: skip
    if focus and not components:
        request = replace(request, learners=_FEW_LEARNERS)
    for game in sides.values():
        request.check(game)
    with studying(workers, scheduler, progress) as study:
        reports = study.reports(sides, request, csv)
    if csv and tables:
        csv.write(spreadsheet.findings(dict(zip(sides, reports, strict=True))))
    return reports


def _check_is_game(game: object) -> None:
    if not isinstance(game, Game):
        raise TypeError(f"{game!r} is not a game. Use `rulewright.load` to get one.")


def _formulas(charts: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([charts] if isinstance(charts, str) else charts))


def _rows_that_differ(games: Sequence[Game]) -> frozenset[str]:
    """Those that all the games have, but not alike. Games with many such are not variants."""

    def rows(game: Game) -> dict[str, list[object]]:
        found: dict[str, list[object]] = {}
        for table in compiled(game).model.tables:
            for name, *cells in table.rows:
                written = dict(zip(map(identifier, table.headings[1:]), cells, strict=True))
                written.pop("copies", None)  # which an option may change
                found.setdefault(identifier(name), []).append(written)
        return found

    first, *others = map(rows, games)
    changed = {x for x in first if any(each.get(x, first[x]) != first[x] for each in others)}
    cells = {name for game in games for name in game.options if "." in name}
    cells = {name for name in cells if len({game.options.get(name) for game in games}) > 1}
    changed |= {identifier(name.split(".")[-2]) for name in cells}
    return frozenset(changed if len(changed) <= _MOST_IN_FOCUS else ())


def _settings_that_differ(games: Sequence[Game]) -> list[str]:
    first, second = games
    if first.sources != second.sources:
        return []
    both = first.options | second.options
    options = [name for name in both if first.options.get(name) != second.options.get(name)]
    seats = first.players != second.players
    return [
        ", ".join([*(setting(g, o) for o in options), *[f"{len(g.players)} players"] * seats])
        for g in games
    ]


def _titles(games: Sequence[Game]) -> list[str]:
    return [game.title for game in games]


def _files(games: Sequence[Game]) -> list[str]:
    return [game.file.removeprefix("<bundled>/") for game in games]
