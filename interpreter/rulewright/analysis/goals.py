"""The goals of `tune`: each is a measure, and a range in which it should lie."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from rulewright.analysis.catalogue import identifier
from rulewright.analysis.records import Appraisal, ReportData, TournamentData
from rulewright.analysis.statistics import Estimate, difference
from rulewright.analysis.verdicts import STRONG
from rulewright.diagnostics.errors import UsageError, usage
from rulewright.game import Game

_KINDS = {
    **dict.fromkeys(("even", "evenseats", "seats", "fair"), "even"),
    **dict.fromkeys(("draws", "fewdraws"), "draws"),
    **dict.fromkeys(("level", "levelstrategies", "strategies"), "level"),
    "length": "length",
    "worth": "worth",
}
_SLACK = 0.05  # of the wins, either side of even; and of the games, for draws
_ABOUT = 0.1
_NUMBER = r"([-+]?[0-9]{1,12}(?:\.[0-9]{1,12})?) *(%?)"
_FORMS = (
    "Try `even`, `length=40..60`, `draws<5%`, `level`, `level:STRATEGY,STRATEGY`, `worth:CARD`, "
    "`worth:CARD=1..3` or `worth:CARD=OTHER`."
)
_UNKNOWN = 100.0


@dataclass(frozen=True)
class Goal:
    text: str
    seats: int
    kind: str
    names: tuple[str, ...]
    """Of strategies, or of components."""
    low: float
    high: float
    percent: bool

    @property
    def measure(self) -> str:
        if self.kind == "worth":
            return " less ".join(f"the worth of `{name}`" for name in self.names)
        return {
            "even": f"the {'least even' if self.seats > 2 else 'first'} seat's share of the wins",
            "length": "the number of moves a game",
            "draws": "the rate of draws",
            "level": "the share of the wins in the least even pairing",
        }[self.kind]

    def read(self, report: ReportData | None, table: TournamentData | None) -> Estimate | None:
        middle = (self.low + self.high) / 2

        def farthest(some: Sequence[Estimate]) -> Estimate | None:
            known = (each for each in some if each.value is not None)
            return max(known, key=lambda each: abs((each.value or 0) - middle), default=None)

        if table and self.kind == "level":
            # One of each pair, in a fixed order, so that a miss has a steady sign.
            pairs = (p for p in table.pairings if p.agent < p.against or len(table.players) > 2)
            return farthest([each.result for each in pairs])
        assert report
        if self.kind == "even":
            shares = list(report.shares.values())
            return farthest(shares if shares[2:] else shares[:1])
        if self.kind != "worth":
            return report.length if self.kind == "length" else report.draws
        known = {identifier(each.name): each for each in report.components or ()}
        worths = [self._worth(known.get(identifier(name))) for name in self.names]
        if worths[1:]:
            return worths[0] and worths[1] and difference(worths[1], worths[0], 1)
        return worths[0]

    def _worth(self, component: Appraisal | None) -> Estimate | None:
        if component is None:
            return None
        return component.wins if self.percent else component.worth

    def offset(self, found: Estimate | None) -> float:
        """From the middle of the range, in half its width: from -1 to 1 within it."""
        if not found or found.value is None:
            return -_UNKNOWN
        if inf in (-self.low, self.high):
            bound = self.low if self.high == inf else self.high
            past = (found.value - bound) / (_SLACK if self.percent else max(abs(bound) * _ABOUT, 1))
            return min(past - 1, 0) if self.high == inf else max(past + 1, 0)
        half = (self.high - self.low) / 2
        return (found.value - self.low - half) / max(half, 1e-9)


def goal(game: Game, text: str) -> Goal:
    def wrong(why: str = "") -> UsageError:
        return usage(game.file, "goal", f"`{text}` is not a goal. {why or _FORMS}")

    form = re.fullmatch(r"([^:=<>]+)(?::([^=<>]*))?(?:(=|<=?|>=?)(.*))?", text.strip())
    if not form or not (kind := _KINDS.get(identifier(form[1]))):
        raise wrong()
    names = tuple(filter(None, map(str.strip, (form[2] or "").split(","))))
    sign, rest = (form[3] or "")[:1], (form[4] or "").strip()
    numbers = re.fullmatch(rf"{_NUMBER}(?: *\.\. *{_NUMBER})?", rest)
    if sign == "=" and rest and not numbers and kind in ("worth", "level"):
        names, sign = (*names, *map(str.strip, rest.split(","))), ""
    allowed = {"worth": (1, 2), "level": (0, *range(2, 33))}.get(kind, (0,))
    if len(names) not in allowed or (sign and not numbers) or (kind == "length" and not sign):
        raise wrong()
    even = 1 / len(game.players) if kind in ("even", "level") else 0.0
    if not (sign and numbers):
        low, high = {"draws": (-inf, _SLACK)}.get(kind, (even - _SLACK, even + _SLACK))
        if kind == "worth" and len(names) == 1:  # worth having, but not too strong
            low, high = 0, STRONG / max(len(game.players), 2)
        return Goal(text, len(game.players), kind, names, low, high, True)
    marked = bool(numbers[2] or numbers[4])
    percent = kind not in ("length", "worth") or (marked and kind == "worth")
    ends = [float(each) / (100 if marked else 1) for each in (numbers[1], numbers[3]) if each]
    if (percent and max(map(abs, ends)) > 1) or (marked and not percent):
        raise wrong("A share is written as `5%`, and a length as a number of moves.")
    if ends[1:]:
        if sign != "=" or ends[0] >= ends[1]:
            raise wrong("Write a range from its lower end to its higher, as in `=40..60`.")
        return Goal(text, len(game.players), kind, names, ends[0], ends[1], percent)
    mark = ends[0]
    if even:
        if sign == ">" or not 0 < mark < even:
            raise wrong(f"Say how far from even it may be, as in `{kind}<3%`.")
        low, high = even - mark, even + mark
    elif sign == "=":
        slack = _SLACK / 2 if percent else max(abs(mark) * _ABOUT, 0.5)
        low, high = mark - slack, mark + slack
    else:
        low, high = (-inf, mark) if sign == "<" else (mark, inf)
    return Goal(text, len(game.players), kind, names, low, high, percent)
