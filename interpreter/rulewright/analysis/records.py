"""What an analysis finds, as data alone, for the modules that put it into words and pictures.

`Report`, `Comparison` and `Solution` add the methods that call on those modules.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from fractions import Fraction
from typing import Any

from rulewright.analysis.statistics import Estimate
from rulewright.compiler.model.declarations import OptionValue
from rulewright.game import Game

_IF_ASKED = {"if asked": True}


class Data:
    """A dataclass that is also one JSON document."""

    def as_dict(self) -> dict[str, Any]:
        """The same fields as plain data, as `--json` prints them."""
        found: dict[str, Any] = _plain(self)
        return found


@dataclass(frozen=True)
class Results:
    """Who won a run of games. Those cut short are counted, and then left out of every result."""

    agents: dict[str, str]
    games: int
    cut_short: int
    cut_short_rate: Estimate
    wins: dict[str, Estimate]
    """How often each player was among the winners."""
    draws: Estimate
    shares: dict[str, Estimate]
    """Each game's one win is split among its winners, or among everyone in a draw."""
    payoffs: dict[str, Estimate]
    """Empty unless the margin matters."""
    scores: dict[str, Estimate]
    """Empty unless the game keeps a score."""


@dataclass(frozen=True)
class Rung:
    """`agent` took each seat in turn, with `against` in all the others.

    Where there are no rivals, `agent` took every seat, and `against` did in games of its own.
    """

    agent: str
    against: str
    games: int
    cut_short: int
    share: Estimate
    edge: Estimate | None
    """Its payoff less the table's average, where the margin matters; with no rivals, less that
    of `against`."""
    stronger: bool
    """Whether it did better beyond noise, allowing for the number of rungs."""


@dataclass(frozen=True)
class Appraisal:
    """What one component is worth.

    A report's intervals on `worth` all hold together, as do those on `wins` and on `missed`.
    """

    name: str
    kind: str
    """`card`, `unit`, `row` or `move`."""
    worth: Estimate
    """How much better a player does who has it than one who is barred from it."""
    wins: Estimate
    """The same, as a share of the wins."""
    missed: Estimate
    """How much better a player does who may take it or leave it than one who is barred."""
    verdict: str | None
    """`too strong`, `staple`, `combination`, `dominated`, `never worth taking` or `no effect`."""
    dominated_by: str | None
    partner: str | None
    """In a `combination`, the other component. The worth is then that of having both."""
    way: str
    """`chosen`, `dealt` at the start by luck, or `deployed` on the board at the start."""
    taken_by: str | None
    """The move, or the question, by which it is chosen."""
    taken: Estimate | None
    """How many players take it, or are dealt it, at least once in a game."""
    times_taken: Estimate | None
    chances: Estimate | None
    times_used: Estimate | None
    """These three are for one player in one game."""
    first_taken: Estimate | None
    """The round."""


@dataclass(frozen=True)
class Trials:
    """How the components were measured."""

    unit: str
    """Of their worth: `points`, `payoff` or `wins`."""
    games: int
    """For each component, with it and again without it."""
    learners: int
    unmeasured: list[str]


@dataclass(frozen=True)
class Chart:
    formula: str
    series: dict[str, list[Estimate]]
    """By player or agent, its mean as each of their turns begins. A game that is over keeps its
    last value."""
    playing: list[float]
    """For each turn, the part of the games that still went on."""


@dataclass(frozen=True, repr=False)
class ReportData(Results, Data):
    game: str
    title: str
    options: dict[str, OptionValue]
    players: list[str]
    seed: int
    interrupted: bool
    findings: list[str]
    """What stands out, in plain sentences."""
    favoured: list[str]
    """The players who do better than an even share beyond noise, in the main match."""
    length: Estimate
    """In moves, luck's included."""
    lengths: dict[int, int]
    """How many games had each length."""
    branching: Estimate
    """The legal moves, when a player is to move."""
    widest: int
    endings: dict[str, Estimate]
    rules: dict[str, Estimate]
    """For each rule that offers a move or follows from one, how many times a game it fires."""
    lead_changes: Estimate | None
    comebacks: Estimate | None
    """Of games won, in which someone had led by half-way, how often that player lost."""
    skill: list[Rung]
    strong_play: Results | None
    """The computer against itself, where the main match was played at random."""
    openings: dict[str, Estimate]
    """By `player: move`, the share of the player who opened so; or, if there are `payoffs`, the
    mean payoff."""
    choices: dict[str, Estimate]
    """Likewise by move, for the players who made it at least once in a game."""
    sites: dict[str, Estimate]
    """Likewise, by the last site that a move names."""
    arrivals: dict[str, float]
    """By site, how many times a game a piece arrived there, in the first few games."""
    _game: Game = field(compare=False)
    _cooperative: bool = field(compare=False)
    _lowest_leads: bool = field(compare=False)
    components: list[Appraisal] | None = field(default=None, metadata=_IF_ASKED)
    """Best first. A kind of move such as `buy` is not ranked among the cards that it buys."""
    moves: list[Appraisal] | None = field(default=None, metadata=_IF_ASKED)
    """Every kind of move, best first."""
    trials: Trials | None = field(default=None, metadata=_IF_ASKED)
    charts: list[Chart] | None = field(default=None, metadata=_IF_ASKED)


@dataclass(frozen=True)
class Measure:
    """Each list has an entry for each side, which is None where there is nothing to say."""

    topic: str
    name: str
    values: list[Estimate | None]
    differences: list[Estimate | None]
    """That side less the first. All of a comparison's intervals hold together, 95 times in 100."""
    beyond_noise: list[bool]


@dataclass(frozen=True, repr=False)
class ComparisonData(Data):
    sides: list[str]
    findings: list[str]
    tests: int
    """How many differences were tested, and so allowed for."""
    measures: list[Measure]
    reports: Sequence[ReportData]


@dataclass(frozen=True)
class Pairing:
    """`agent` took each seat in turn, with `against` in all the others."""

    agent: str
    against: str
    games: int
    cut_short: int
    result: Estimate


@dataclass(frozen=True, repr=False)
class TournamentData(Data):
    game: str
    title: str
    options: dict[str, OptionValue]
    players: list[str]
    seed: int
    interrupted: bool
    findings: list[str]
    agents: list[str]
    """Best first."""
    measure: str
    """`share` of the wins, `payoff` above the table's average, or `score`."""
    games: int
    standings: dict[str, Estimate]
    """Over all of an agent's pairings; or in its own games, where there are no rivals."""
    pairings: list[Pairing]
    beats: dict[str, list[str]]
    """Whom each beats beyond noise, allowing for the number of pairs."""
    dominant: str | None
    circle: list[str]
    """Each beats the next, and the last beats the first."""
    _game: Game = field(compare=False)
    charts: list[Chart] | None = field(default=None, metadata=_IF_ASKED)


@dataclass(frozen=True)
class Aim:
    """A goal of `tune`, with what the game gave before and after, both in fresh games."""

    goal: str
    measure: str
    low: float | None
    high: float | None
    percent: bool
    before: Estimate | None
    after: Estimate | None
    reached: bool


@dataclass(frozen=True)
class Attempt:
    settings: dict[str, OptionValue]
    values: list[Estimate | None]
    """For each goal."""
    miss: float
    """How far from the goals it fell, in all; 0 if it met them."""


@dataclass(frozen=True, repr=False)
class TuningData(Data):
    game: str
    title: str
    agents: dict[str, str]
    seed: int
    interrupted: bool
    findings: list[str]
    reached: bool
    settings: dict[str, OptionValue]
    """The pick."""
    goals: list[Aim]
    tried: list[Attempt]
    """Best first."""
    possible: int
    """How many settings there were to try."""
    variant: str
    """A ruleset with the pick, to save beside the one that it extends."""
    _game: Game = field(compare=False)
    """As picked."""


@dataclass(frozen=True)
class Bounds:
    """What is proved of the first player's expected payoff. It is exact if they are equal."""

    low: Fraction
    high: Fraction


@dataclass(frozen=True, repr=False)
class SolutionData(Data):
    game: str
    title: str
    player: str
    """The first player, whose payoffs all the values are."""
    to_move: str | None
    solved: bool
    value: Fraction | None
    """With best play by both; None unless solved."""
    exact: str | None
    """The value as a fraction in text, since JSON would round it."""
    bounds: Bounds
    winner: str | None
    """Who can force a win, in a game of plain wins and losses."""
    best_moves: list[str]
    """The moves that are proved to keep the value."""
    moves: dict[str, Bounds]
    positions: int
    all_positions: bool
    """Whether `positions` counts all that can be reached, or only those that were examined."""
    stopped: str | None
    """What left some of this unproved: `time`, `memory`, `interrupted` or `cycles`."""
    _game: Game = field(compare=False)


def measured(report: ReportData) -> list[Appraisal]:
    """The components, and then the kinds of move that are not among them."""
    components = report.components or []
    return [*components, *(each for each in report.moves or () if each not in components)]


# Reports and solutions are public, and pickled by field, so these three alone read what is private.


def game_of(found: ReportData | SolutionData | TournamentData | TuningData) -> Game:
    return found._game  # noqa: SLF001


def is_cooperative(report: ReportData) -> bool:
    return report._cooperative  # noqa: SLF001


def lowest_leads(report: ReportData) -> bool:
    return report._lowest_leads  # noqa: SLF001


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        public = ((f, getattr(value, f.name)) for f in fields(value) if not f.name.startswith("_"))
        return {f.name: _plain(held) for f, held in public if not (f.metadata and held is None)}
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value
