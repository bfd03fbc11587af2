"""The fields of a pause, as learners need them: ids are spread out, and numbers have bounds."""

from bisect import bisect_right
from collections.abc import Iterator

from rulewright.compiler.model import Model
from rulewright.compiler.model import types as t

_RULE, _ANSWERS = "pause.rule", "pause.answers"


class Pauses:
    def __init__(self, model: Model) -> None:
        asked = {
            at: m.answer for at, m in enumerate(model.moves) if m.answer and not m.answer.stops
        }
        self._answers, self._places = list(asked.values()), {at: n for n, at in enumerate(asked)}
        self._firsts = [answer.first for answer in self._answers]
        pauses = [answer.pause for answer in self._answers]
        ranges = [pause.values for pause in pauses if isinstance(pause.values, range)]
        listed = [len(pause.values) for pause in pauses if not isinstance(pause.values, range)]
        self._stop, count = max(listed, default=0), max(len(pauses), 1)
        ends = [0, 1, *(each[end] for each in ranges for end in (0, -1))]
        self.parts = {
            _RULE: [(_RULE, count, 0, 1)],
            _ANSWERS: [
                (_ANSWERS, self._stop + 1, 0, 1),
                (f"{_ANSWERS}.rule", count, 0, 1),
                (f"{_ANSWERS}.number", 1, min(ends), max(ends)),
            ],
        }
        """By field, the name, width and bounds of each part that stands for it."""
        numbers = t.Int(0, max(map(len, ranges), default=0))
        picks = t.Int(0, max((pause.pool.size for pause in pauses if pause.pool), default=0))
        self.bounds = {
            **{"pause.start": numbers, "pause.end": numbers, "pause.stop": t.Int(0, 1)},
            **{"pause.least": picks, "pause.most": picks},
        }
        if model.machine:
            q = model.machine.questions
            names = {field.source: field.name for field in q.fields()}
            for pause in pauses:
                for kind, var in zip(pause.prompt.kinds, q.prompt_vars(pause.prompt), strict=True):
                    if isinstance(kind, t.Int):
                        was = self.bounds.get(names[var], kind)
                        wider = t.Int(min(was.low, kind.low), max(was.high, kind.high))
                        self.bounds[names[var]] = wider

    def marks(self, field: str, value: int) -> Iterator[tuple[str, int, int]]:
        """The numbers that are not 0, each with its part and its place there."""
        if value >= 0 and field == _RULE:
            yield _RULE, self._places[value], 1
        elif value >= 0:
            place = bisect_right(self._firsts, value) - 1
            things, digit = self._answers[place].pause.values, value - self._firsts[place]
            yield f"{_ANSWERS}.rule", place, 1
            if digit == len(things):
                yield _ANSWERS, self._stop, 1
            elif isinstance(things, range):
                yield f"{_ANSWERS}.number", 0, things[digit]
            else:
                yield _ANSWERS, digit, 1
