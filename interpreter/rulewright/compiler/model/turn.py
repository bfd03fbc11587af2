"""The variables of the turn cycle, which rules steer through built-ins."""

from collections.abc import Sequence

from rulewright.compiler.model.follow_ups import FollowUps
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import Mode, Status
from rulewright.diagnostics import limits

PASS, KEEP = -1, -2
"""What `Turn.next` holds when it names no player."""


class Turn:
    def __init__(self, players: int, requests: Sequence[int] = ()) -> None:
        last = players - 1
        self.status = Status(
            mode=n.Var("mode", low=0, high=int(Mode.OVER)),
            actor=n.Var("actor", low=0, high=last),
            waiting=n.Var("waiting", width=players),
            winners=n.Var("winners", width=players),
            payoffs=n.Var("payoffs", size=players),
            ending=n.Var("ending", low=-1, high=(1 << 31) - 1, initial=-1),
            turn_ended=n.Var("turn ended", low=0, high=1),
        )
        self.holder = n.Var("turn", low=0, high=last)
        self.mover = n.Var("mover", low=0, high=last)
        self.next = n.Var("next", low=KEEP, high=last, initial=KEEP)
        self.under_way = n.Var("under way", low=0, high=1)
        """0 between turns: in the set-up, and while follow-ups to a turn's end are made."""
        self.commits = n.Var("commits", size=players, low=-1, high=limits.MOVE_IDS, initial=-1)
        self.staged = n.Var("staged", low=0, high=1)
        """1 if the game began from a diagram that does not say how often each move was made."""
        self.depth = n.Var("effects under way", low=0, high=limits.EFFECTS)
        """Stored only if some rule has a routine."""
        self.follow_ups = FollowUps(requests)
        self.moving = b.load(self.mover)
        """One shared node, so that tables read at `mover` fold together."""
        own = self.holder, self.mover, self.next, self.under_way, self.commits, self.staged
        self.vars = (*vars(self.status).values(), *own, *self.follow_ups.vars)
        self.scratch = self.status.turn_ended, self.mover, self.staged, self.follow_ups.fresh

    def handed_to(self, player: n.Expr) -> n.Block:
        return (
            b.store(self.holder, player),
            b.store(self.mover, player),
            b.store(self.status.actor, player),
        )
