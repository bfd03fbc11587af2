"""Steps that pause: what each pause asks, and the part of the state that keeps the question.

A pause's answers are numbered from 0 as its *digits*, and one more stops or declines. Whatever
listing needs is worked out before the steps stop, and stored here, so one piece of code lists and
judges the answers to every pause.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.compiler.model import types as t
from rulewright.compiler.model.declarations import Message
from rulewright.compiler.model.fields import Field
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span

RUNNING, UNWINDING, REWINDING = range(3)
"""What `Questions.motion` holds."""
UNBEGUN, FLOWING, IN_A_TURN, ENDED, STOPPED = range(5)
"""What `Questions.flow` holds."""
REHEARSING, REPLAYING = 1, 2
"""What `Questions.taping` holds, within a `together` block."""
LOOP_PLACES = MEMBERS_LEFT, NEXT_NUMBER = "members left", "next number"
"""The names of the locals that keep a paused loop's place."""
_RECALLED = 8  # earlier answers that a view holds


@dataclass(frozen=True)
class Pause:
    """One place at which steps wait."""

    name: str
    span: Span
    luck: bool
    type: t.Type
    values: Sequence[int]
    """The thing that each digit stands for."""
    prompt: Message
    stop: str = ""
    """How declining is written, if it ever may be."""
    pool: t.Domain | None = None
    """For a selection of several, the domain of the set from which they come."""
    ordered: bool = False
    required: bool = False
    weighted: bool = False
    seen: str = "told"
    """Who sees an answer: those in `Questions.audience`, if that was `told`; the same, but all see
    it declined, if it was `inferred`; or whoever sees the card `where it lies`."""
    secret_prompt: bool = False
    reads: frozenset[n.Var] = field(default=frozenset(), compare=False)
    """What the things on offer were read from."""
    blind: bool = False
    """Its answers are positions."""
    recalled: bool = True
    """Views keep its answer. A dealt card is left out, since the piles show it."""
    drawn: bool = False
    """It deals a card to one of the mover's piles."""


class Answer(NamedTuple):
    """Says of a `MoveRule` that its moves answer a pause."""

    pause: Pause
    stops: bool
    first: int
    """The pause's first id in this rule. Its picks come first, and then the one that stops."""

    @property
    def ids(self) -> range:
        return range(self.first, self.first + len(self.pause.values) + bool(self.pause.stop))


class Stack:
    """The frames of the functions that have paused: one array for each width of value."""

    def __init__(self, room: Mapping[int, int], frames: Mapping[int, Sequence[n.Local]]) -> None:
        self.frames = frames
        """By the number of a call, the locals that are kept. That number lies on top of them."""
        self.slots = {width: n.Var("frames", width, size) for width, size in sorted(room.items())}
        self.tops = {w: n.Var("frame top", low=0, high=var.size) for w, var in self.slots.items()}
        self.vars = (*self.slots.values(), *self.tops.values())

    def _by_width(self, values: Sequence[n.Expr]) -> Iterator[tuple[n.Var, n.Var, list[n.Expr]]]:
        for width, var in self.slots.items():
            if alike := [each for each in values if each.width == width]:
                yield var, self.tops[width], alike

    def read(self, slot: Callable[[n.Var, int], int]) -> Iterator[list[tuple[n.Local, int]]]:
        """Each frame's locals with their values, from the outermost in."""
        tops = {width: slot(var, 0) for width, var in self.tops.items()}

        def pop(width: int) -> int:
            tops[width] -= 1
            return slot(self.slots[width], tops[width])

        while tops[0]:
            yield [(local, pop(local.width)) for local in reversed(self.frames[pop(0)])]

    def pushed(self, values: Sequence[n.Expr], fault: n.Fault) -> n.Block:
        steps: list[n.Stmt] = []
        for var, top, alike in self._by_width(values):
            start = b.keep(b.checked(b.load(top), 0, var.size - len(alike), fault), steps)
            steps += (b.store(var, x, b.op("add", start, n.Const(i))) for i, x in enumerate(alike))
            steps.append(b.store(top, b.op("add", start, n.Const(len(alike)))))
        return tuple(steps)

    def popped(self, locals_: Sequence[n.Local], fault: n.Fault) -> n.Block:
        """Spare slots are blank, so that equal stacks are equal states."""
        steps: list[n.Stmt] = []
        for var, top, alike in self._by_width(locals_):
            end = b.checked(b.load(top), len(alike), var.size, fault)
            start = b.keep(b.op("sub", end, n.Const(len(alike))), steps)
            for offset, local in enumerate(alike):
                assert isinstance(local, n.Local)
                slot = b.op("add", start, n.Const(offset))
                steps += n.Set(local, b.load(var, slot)), b.store(var, n.Const(0, var.width), slot)
            steps.append(b.store(top, start))
        return tuple(steps)


def blanked(*variables: n.Var) -> n.Block:
    steps, slot = list[n.Stmt](), n.Local("slot")
    for var in variables:
        blank = n.Const(var.initial, var.width)
        each = n.Count(slot, b.ZERO, n.Const(var.size - 1), (b.store(var, blank, slot),))
        steps.append(each if var.size > 1 else b.store(var, blank))
    return tuple(steps)


class Questions:
    """With a `together` block, each player can have a question at once; otherwise there is one.

    `digits` is the most that any pause picks from a set, and `weighed` the most that have weights.
    """

    def __init__(self, players: t.Domain, together: bool, digits: int, weighed: int) -> None:
        self.players, self.seats = players, players.size if together else 1
        self.together, self.weighed = together, weighed
        size, most, everyone = players.size, limits.MOVE_IDS, b.full(players.size).value

        def each(name: str, width: int = 0, low: int = 0, initial: int = 0) -> n.Var:
            return n.Var(name, width, self.seats, low, n.HEAVIEST, initial)

        self.asked = each("pause", low=-1, initial=-1)
        """The place in `Model.moves` of the rule of the picks that answer it."""
        self.chooser = each("chooser", size)
        """Empty if it is luck."""
        self.audience, self.options = each("audience", size), each("options", max(digits, 1))
        self.start, self.end = each("first number"), each("end of numbers")
        """The digits on offer from a range, the end not included."""
        self.stop = each("weight of stopping")
        self.least, self.most = each("fewest picks"), each("most picks")
        self.weights = n.Var("weights", size=self.seats * max(weighed, 1), low=0, high=n.HEAVIEST)
        self.selections: dict[t.Domain, tuple[n.Var, n.Var]] = {}
        """By domain: what a selection is made from, and what has been picked."""
        self._tallies: list[n.Var] = []
        self.prompts: dict[tuple[t.Type, int], n.Var] = {}

        self.whom = n.Var("whom", low=0, high=size - 1)
        self.answer = n.Var("answer", low=0, high=most)
        self.motion = n.Var("motion", low=0, high=REWINDING)
        self.paused = n.Var("paused", low=0, high=1)
        self.halting = n.Var("halting", low=0, high=1)
        """The steps stop for good, since an ending holds."""
        self.held = n.Var("held", size=3, low=0, high=max(size, 4))
        """The mode, actor and mover that a pause has set aside."""
        self.fleeting = n.Var("fleeting")
        """A hash of what is only bookkeeping at rest, but matters while steps are paused."""
        self.flow = n.Var("flow", low=0, high=STOPPED)
        self.skipping = n.Var("skipping", low=0, high=limits.RULES)
        """While an example's flow is run up to a stage: its rule, plus 1."""
        self.trying = n.Var("trying", low=0, high=limits.LOOK_AHEAD)
        self.stuck = n.Var("stuck", low=-1, high=n.HEAVIEST, initial=-1)
        """While a move is tried: the rule of a `required` pause that could not be answered."""
        self.recalled = n.Var("answers", size=_RECALLED, low=-1, high=most, initial=-1)
        self.recalled_by = n.Var("who saw answers", size, _RECALLED, initial=everyone)
        self.began = n.Var("began", low=-1, high=most, initial=-1)

        self.gathering, self.taping = n.Var("gathering", 0, 1, 0, 1), n.Var("taping", 0, 1, 0, 2)
        self.tape = n.Var("tape", size=size * limits.TAPE, low=0, high=most)
        self.taped = n.Var("taped", size=size, low=0, high=limits.TAPE)
        self.cursor = n.Var("cursor", low=0, high=limits.TAPE)

        # These are called before their bodies can be known. Until then each must seem to act.
        acts = (b.store(self.motion, b.load(self.motion)),)
        self.rule = n.Local("rule")
        """In a function that may pause, the rule in which it was called."""
        self.suspend = n.Func("suspend", body=acts)
        self.wait = n.Func("wait", (n.Local("pause"), n.Local("player")), 0, acts)
        """Asks the question that has been stored, and gives the digit of the answer."""
        self.forget = n.Func("forget question", (n.Local("seat"),), 0, acts)
        self.ending = n.Func("any ending", body=acts)
        self.blocker = n.Func(
            "blocker", (n.Local("player"), n.Local("move")), 0, acts, reenters=True
        )
        """The rule of the `required` pause that a move would leave with no answer; or -1."""

    def seat(self, player: n.Expr) -> n.Expr:
        return player if self.together else b.ZERO

    def weight_slot(self, seat: n.Expr, digit: n.Expr) -> n.Expr:
        return b.op("add", b.op("mul", seat, n.Const(max(self.weighed, 1))), digit)

    def selection(self, domain: t.Domain) -> tuple[n.Var, n.Var]:
        pair = n.Var("pool", domain.size, self.seats), n.Var("picks", domain.size, self.seats)
        return self.selections.setdefault(domain, pair)

    def tally(self) -> n.Var:
        """Room to count selections in. It is blank whenever that is not going on."""
        self._tallies = self._tallies or [n.Var("tally", size=limits.SERIES + 1, low=0)]
        return self._tallies[0]

    def prompt_vars(self, prompt: Message) -> list[n.Var]:
        """Where the values of a prompt are kept. Pauses share them, type by type."""
        kinds = [_stored(kind) for kind in prompt.kinds]
        keys = [(kind, kinds[:place].count(kind)) for place, kind in enumerate(kinds)]
        made = (n.Var("prompt", t.width_of(k), self.seats, initial=t.blank(k)) for k in kinds)
        return [self.prompts.setdefault(key, var) for key, var in zip(keys, made, strict=True)]

    @property
    def terms(self) -> tuple[n.Var, ...]:
        """All that makes up one question, but its weights. Each has a slot for each seat."""
        pools = (var for pair in self.selections.values() for var in pair)
        own = self.asked, self.chooser, self.audience, self.options, self.start, self.end
        return (*own, self.stop, self.least, self.most, *pools, *self.prompts.values())

    @property
    def scratch(self) -> tuple[n.Var, ...]:
        return self.recalled, self.recalled_by, self.began, self.answer

    @property
    def vars(self) -> tuple[n.Var, ...]:
        control = self.whom, self.motion, self.paused, self.halting, self.held, self.fleeting
        rest = self.flow, self.skipping, self.trying, self.stuck, self.gathering, self.taping
        tapes = (self.tape, self.taped, self.cursor) if self.together else ()
        return (*self.terms, self.weights, *control, *rest, *tapes, *self._tallies, *self.scratch)

    def fields(self) -> Iterator[Field]:
        """Everyone sees which pause it is, unless players answer together. The rest of a question
        is for the player who is asked."""
        size, keys = self.players.size, (self.players,) if self.together else ()
        params, slot = tuple(n.Local("seat") for _ in keys), n.Local("slot")
        asked = b.load(self.chooser, *params)
        own = n.Func("chooser", params, size, (n.Return(asked),))
        known = b.cond(b.load(self.gathering), asked, b.full(size))
        told = n.Func("told", params, size, (n.Return(known),)) if self.together else None

        def own_field(name: str, kind: t.Type, var: n.Var) -> Field:
            return Field(f"pause.{name}", kind, var, keys, seen_by=own)

        number = t.Int(0, limits.MOVE_IDS)
        yield Field("pause.rule", t.Int(-1, limits.MOVE_IDS), self.asked, keys, seen_by=told)
        digits = t.Many(t.numbers_in(t.Int(0, self.options.width - 1)))
        yield own_field("options", digits, self.options)
        for name in ("start", "end", "least", "most", "stop"):
            yield own_field(
                name, t.Int(0, n.HEAVIEST) if name == "stop" else number, getattr(self, name)
            )
        for place, (domain, (pool, picks)) in enumerate(self.selections.items(), 1):
            yield own_field(f"pool{place}", t.Many(domain), pool)
            yield own_field(f"picks{place}", t.Many(domain), picks)
        for place, ((kind, _), var) in enumerate(self.prompts.items(), 1):
            if not isinstance(kind, t.Series):
                yield own_field(f"value{place}", kind, var)
        saw = n.Func("saw", (slot,), size, (n.Return(b.load(self.recalled_by, slot)),))
        earlier = (t.Int(0, _RECALLED - 1),)
        yield Field(
            "pause.answers", t.Int(-1, limits.MOVE_IDS), self.recalled, earlier, seen_by=saw
        )


def _stored(kind: t.Type) -> t.Type:
    return t.TRUTH if isinstance(kind, t.Gate | t.Nothing) else t.widened(kind)


@dataclass(frozen=True, eq=False)
class Machine:
    """The turn cycle of a ruleset whose steps pause, as a state machine."""

    questions: Questions
    stack: Stack
    named: Mapping[n.Local, t.Type]
    """The locals that an author made, as against the compiler."""
    advance: n.Func
    """(player, id): makes a move or gives an answer, and runs until somebody has a move to make."""
    setup: n.Func
    examples: Mapping[str, n.Func]
    earlier: Mapping[n.Var, n.Var]
    """For each variable that `before` reads, its copy from before the move that began it all."""

    @property
    def vars(self) -> tuple[n.Var, ...]:
        return (*self.questions.vars, *self.stack.vars, *self.earlier.values())
