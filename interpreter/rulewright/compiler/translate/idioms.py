"""Short ways to write the core code that many rules need."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from rulewright.compiler.model.components import Variable
from rulewright.compiler.translate.translator import Translator
from rulewright.core import build as b
from rulewright.core import nodes as n

T = TypeVar("T")


def once(make: Callable[[T], n.Func]) -> Callable[..., n.Expr]:
    """A method that makes a function becomes one that calls it. The function is made only once."""

    @wraps(make)
    def call(self: T, *args: n.Expr) -> n.Expr:
        tr: Translator = vars(self)["tr"]
        return b.call(tr.shared(make, lambda: make(self)), *args)

    return call


def add(one: n.Expr, other: n.Expr | int) -> n.Expr:
    return b.op("add", one, n.Const(other) if isinstance(other, int) else other)


def is_real(member: n.Expr) -> n.Expr:
    return b.op("le", b.ZERO, member)


def gather(found: n.Local, more: n.Expr) -> n.Stmt:
    """Adds a member or a set to a local set."""
    return n.Set(found, b.op("or", found, more if more.width else b.bit(more, found.width)))


def gathered(members: n.Expr, width: int, image: Callable[[n.Expr], n.Expr]) -> n.Expr:
    """The set of all that `image` gives, be that a member or a set, for each member of a set."""
    each, found = n.Local("each"), n.Local("found", width)
    loop = n.Each(each, members, (gather(found, image(each)),))
    return b.do((n.Set(found, n.Const(0, width)), loop), found)


def change(variable: Variable, how: str, members: n.Expr) -> n.Stmt:
    """Adds to a stored set with `or`, or takes from it with `minus`."""
    var = variable.var
    members = members if members.width else b.bit(members, var.width)
    return b.store(var, b.op(how, b.load(var), members))
