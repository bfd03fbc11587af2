"""Random formulas that pause. Each piece is made twice: as text, and as a Python generator."""

import operator
import random
from itertools import count
from textwrap import indent
from types import GeneratorType
from typing import NamedTuple

from pauses import direct
from pauses.direct import GEMS, PLAYERS, Break, Continue, Return, clockwise

SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
TESTS = {"<": operator.lt, "==": operator.eq, "!=": operator.ne, ">=": operator.ge}


class Piece(NamedTuple):
    text: str
    meaning: object

    def __str__(self):
        return self.text

    def __call__(self, world, names):
        value = self.meaning(world, names)
        return (yield from value) if isinstance(value, GeneratorType) else value


def joined(form, meaning, *parts):
    """Works out its parts from left to right."""

    def run(w, names):
        values = []
        for part in parts:
            values.append((yield from part(w, names)))
        return (yield from Piece("", lambda w, _: meaning(w, *values))(w, names))

    return Piece(form.format(*parts), run)


def under(head, body):
    return f"{head}:\n{indent(body.text, '  ')}"


def called(body, w, **inputs):
    try:
        yield from body(w, inputs)
    except Return as returned:
        return returned.args[0]


def passes(body, w, names):
    """One pass of a loop, and whether to go on."""
    try:
        yield from body(w, names)
    except Break:
        return False
    except Continue:
        pass
    return True


class Scope(NamedTuple):
    """`names` holds each local's name, its sort, and whether it may be set."""

    names: tuple = ()
    looping: bool = False
    returns: str | None = None

    def having(self, name, sort, settable=False):
        return self._replace(names=(*self.names, (name, sort, settable)))


class Formulas:
    def __init__(self, seed):
        self.random, self.serial, self.definitions = random.Random(seed), count(1), {}

    def fresh(self, stem):
        return f"{stem}{next(self.serial)}"

    def leaf(self, scope, sort, *others):
        names = [name for name, its, _ in scope.names if its == sort]
        if names and self.random.random() < 0.65:
            name = self.random.choice(names)
            return Piece(name, lambda w, names: names[name])
        return Piece(*self.random.choice(others))

    def player(self, scope, depth=0):
        if depth > 0 and self.random.random() < 0.3:
            q = self.fresh("Q")
            text = f'choose(players, "{q}")'
            return Piece(text, lambda w, _: direct.pick(w.mover, q, PLAYERS))
        name = self.random.choice(PLAYERS)
        after = "seat_after(mover)", lambda w, _: clockwise(w.mover)[1]
        mover = "mover", lambda w, _: w.mover
        return self.leaf(scope, "player", mover, after, (name, lambda w, _: name))

    def number(self, scope, depth):
        r, q = self.random, self.fresh("Q")

        def part():
            return self.number(scope, depth - 1)

        match r.randrange(12) if depth > 0 else None:
            case 0 | 1:
                sign = r.choice(list(SUMS))
                form = f"(({{}} {sign} {{}}) % 17)"
                return joined(form, lambda w, a, b: SUMS[sign](a, b) % 17, part(), part())
            case 2 | 3:
                optional = r.random() < 0.3

                def choose(w, high, who):
                    return (yield from direct.pick(who, q, range(1, high % 4 + 1), optional)) or 0

                form = f'choose(1..({{}} % 4), "{q}", by={{}}{", optional=true" * optional})'
                return joined(form, choose, part(), self.player(scope, depth - 1))
            case 4:
                return Piece("roll(1..3)", lambda w, _: direct.pick("chance", None, (1, 2, 3)))
            case 5:
                test, yes, no = self.truth(scope, depth - 1), part(), part()

                def either(w, names):
                    return (yield from (yes if (yield from test(w, names)) else no)(w, names))

                return Piece(f"({yes} if {test} else {no})", either)
            case 6 | 7 if self.definitions:
                name, body = r.choice(list(self.definitions.items()))
                inputs = part(), self.player(scope, depth - 1)
                form = f"{name}({{}}, {{}})"
                return joined(form, lambda w, n, who: called(body, w, n=n, who=who), *inputs)
            case 8:
                each = self.fresh("i")
                inner = scope.having(each, "number")
                item, test = self.number(inner, depth - 1), self.truth(inner, depth - 1)

                def total(w, names):
                    found = 0
                    for names[each] in (1, 2):
                        if (yield from test(w, names)):
                            found += yield from item(w, names)
                    return found

                return Piece(f"sum({item} for {each} in 1..2 if {test})", total)
            case 9:
                return joined("count({})", lambda w, gems: len(gems), self.gems(scope, depth - 1))
            case 10:
                who = self.player(scope, depth)
                return joined("coins[{}]", lambda w, who: w.coins[who], who)
        n = r.randrange(5)
        pot, log = ("pot", lambda w, _: w.pot), ("(log % 5)", lambda w, _: w.log % 5)
        return self.leaf(scope, "number", (str(n), lambda w, _: n), pot, log)

    def truth(self, scope, depth):
        r, q = self.random, self.fresh("Q")
        match r.randrange(7) if depth > 0 else None:
            case 0 | 1:
                parts = self.player(scope, depth - 1), self.truth(scope, depth - 1)
                form = f'may("{q}", by={{}}, when={{}})'
                return joined(form, lambda w, who, when: direct.may(who, q, when), *parts)
            case 2 | 3 as kind:
                one, other, stop = self.truth(scope, depth - 1), self.truth(scope, depth), kind == 3

                def short(w, names):
                    first = yield from one(w, names)
                    return first if first == stop else (yield from other(w, names))

                return Piece(f"({one} {'or' if stop else 'and'} {other})", short)
            case 4:
                return joined("(not {})", lambda w, it: not it, self.truth(scope, depth))
            case 5:
                each, stop = self.fresh("p"), r.random() < 0.5
                test = self.truth(scope.having(each, "player"), depth - 1)

                def search(w, names):
                    for names[each] in PLAYERS:
                        if (yield from test(w, names)) == stop:
                            return stop
                    return not stop

                return Piece(f"{'any' if stop else 'all'}({test} for {each} in players)", search)
        if depth <= 0 and r.random() < 0.3:
            return Piece(f'may("{q}")', lambda w, _: direct.may(w.mover, q, True))
        sign, parts = r.choice(list(TESTS)), [self.number(scope, depth - 1) for _ in "ab"]
        return joined(f"({{}} {sign} {{}})", lambda w, a, b: TESTS[sign](a, b), *parts)

    def gems(self, scope, depth):
        r = self.random
        match r.randrange(5) if depth > 0 else None:
            case 0 | 1:
                sign, how = r.choice(
                    [("|", operator.or_), ("&", operator.and_), ("-", operator.sub)]
                )
                parts = self.gems(scope, depth - 1), self.gems(scope, depth - 1)
                return joined(f"({{}} {sign} {{}})", lambda w, a, b: how(a, b), *parts)
            case 2 | 3:
                each, source = self.fresh("g"), self.gems(scope, depth - 1)
                test = self.truth(scope, depth - 1)

                def kept(w, names):
                    found = set()
                    for gem in sorted((yield from source(w, names))):
                        found |= {gem} if (yield from test(w, names)) else set()
                    return frozenset(found)

                return Piece(f"[{each} for {each} in {source} if {test}]", kept)
        whole, chest = ("gems", lambda w, _: frozenset(GEMS)), ("chest", lambda w, _: w.chest)
        return self.leaf(scope, "gems", whole, chest)

    def selection(self, scope, depth):
        r, q = self.random, self.fresh("Q")
        low, ordered, optional, odd = r.randrange(3), *(r.random() < 0.3 for _ in "abc")
        high = low + r.randrange(3)
        more = ", ordered=true" * ordered + ", optional=true" * optional
        more += ", where=sum(gem.number for gem in selection) % 2 == 1" * odd
        test = odd and (lambda whole: sum(GEMS.index(gem) + 1 for gem in whole) % 2)

        def select(w, gems, who):
            return direct.select(who, q, sorted(gems), low, high, ordered, optional, test)

        form = f'choose({{}}, "{q}", by={{}}, count={low}..{high}{more})'
        return joined(form, select, self.gems(scope, depth), self.player(scope))
