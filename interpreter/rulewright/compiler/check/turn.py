"""The variables of the turn cycle, which rules steer through built-ins."""

from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import Mode, Status
from rulewright.diagnostics import limits

PASS, KEEP = -1, -2
"""What `Turn.next` holds when it names no player."""

REQUESTS = 1024
ONCE = REQUESTS * limits.PLAYERS
"""A follow-up is one integer: times * ONCE + player * REQUESTS + request."""


def stub(name: str, *params: n.Local) -> n.Func:
    """A function whose body lowering supplies."""
    return n.Func(name, params)


class Turn:
    def __init__(self, players: int) -> None:
        last = players - 1
        self.status = Status(
            mode=n.Var("mode", low=0, high=int(Mode.OVER)),
            actor=n.Var("actor", low=0, high=last),
            waiting=n.Var("waiting", width=players),
            winners=n.Var("winners", width=players),
            payoffs=n.Var("payoffs", size=players),
            ending=n.Var("ending", low=-1, high=(1 << 31) - 1, initial=-1),
            turn_ended=n.Var("turn ended", low=0, high=1, scratch=True),
        )
        self.holder = n.Var("turn", low=0, high=last)
        self.mover = n.Var("mover", low=0, high=last, scratch=True)
        self.next = n.Var("next", low=KEEP, high=last, initial=KEEP)
        self.under_way = n.Var("under way", low=0, high=1)
        """0 between turns: in the set-up, and while follow-ups to a turn's end are made."""
        self.commits = n.Var("commits", size=players, low=-1, high=limits.MOVE_IDS, initial=-1)
        self.staged = n.Var("staged", low=0, high=1, scratch=True)
        """1 if the game began from a diagram that does not say how often each move was made."""
        self.queue = n.Var("follow-ups", size=limits.FOLLOW_UPS, low=0, high=(1 << 31) - 1)
        self.queued = n.Var("follow-up count", low=0, high=limits.FOLLOW_UPS)
        self.fresh = n.Var("new follow-ups", low=0, high=limits.FOLLOW_UPS, scratch=True)
        self.requests: list[int] = []
        """Each distinct set of moves that some rule asks for."""
        self.moving = b.load(self.mover)
        """One shared node, so that tables read at `mover` fold together."""
        self.enqueue = stub("ask", n.Local("follow-up"))
        self.drop_follow_ups = stub("drop follow-ups")
        self.can_move = stub("can move", n.Local("player"))

    def handed_to(self, player: n.Expr) -> n.Block:
        return (
            b.store(self.holder, player),
            b.store(self.mover, player),
            b.store(self.status.actor, player),
        )

    @property
    def vars(self) -> list[n.Var]:
        always = [*vars(self.status).values(), self.holder, self.mover, self.next]
        always += [self.under_way, self.commits, self.staged]
        return [*always, self.queued, self.fresh, self.queue] if self.requests else always
