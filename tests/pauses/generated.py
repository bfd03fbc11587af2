"""Random rulesets whose steps pause, each with a Python generator that plays the same game."""

from textwrap import indent

from pauses import direct
from pauses.direct import GEMS, PLAYERS, Asked, Break, Continue, Return, clockwise
from pauses.formulas import Formulas, Piece, Scope, called, joined, passes, under

SPELLS = ("blaze", "frost")
HEAD = """\
format: 1
players: [ann, bo, cy]
state:
  log: number
  pot: number
  charges: number
  turns: number
  chest: {type: set of gem, start: [jet, opal]}
  coins: {per: player}
score: >
  ((log * 100 + pot) * 100 + sum(worth[gem] for gem in chest)) * 100 + coins[player]
define:
  worth: {jet: 1, opal: 2, ruby: 4, topaz: 8}
  note(n): |
    log = (log * 31 + n) % 1_000_003
"""


def raising(signal):
    def run(w, value=None):
        raise signal(value)

    return run


def setting(name):
    return lambda w, value: setattr(w, name, value)


def sequence(pieces):
    return joined("\n".join(["{}"] * len(pieces)), lambda w, *_: None, *pieces)


def noted(number):
    return joined("note({})", lambda w, n: w.note(n), number)


class Ruleset(Formulas):
    def __init__(self, seed):
        super().__init__(seed)
        r = self.random
        self.casting = self.flowing = False
        self.effects, inputs = {}, Scope().having("n", "number")
        for name in ("first_way", "second_way")[: r.randrange(3)]:
            scope = inputs.having("who", "player")._replace(returns="number")
            self.definitions[name] = sequence([self.block(scope, 1), self.leaving(scope)])
        self.casting = r.random() < 0.5
        for spell in SPELLS if self.casting else ():
            scope = inputs._replace(returns="nothing")
            self.effects[spell] = self.block(scope, 1, self.cast)
        self.do = self.block(Scope(), 2, self.cast if self.casting else None)
        moments = ("setup", "go", "turn_start", "turn_end")
        self.rules = [(at, self.block(Scope(), 1)) for at in r.choices(moments, k=r.randrange(3))]
        self.flowing = r.random() < 0.35
        self.flow = self.block(Scope(), 2, self.take_turn) if self.flowing else None

    def block(self, scope, depth, including=None):
        """Ends by noting its locals, so that they must outlive the pauses."""
        r, pieces, outer = self.random, [], len(scope.names)
        for _ in range(r.randint(1, 2 + (depth > 1))):
            if r.random() < 0.4:
                sort, name = r.choice(["number", "number", "gems", "player"]), self.fresh("v")
                pieces.append(self.assign("let ", name, getattr(self, sort)(scope, 2)))
                scope = scope.having(name, sort, settable=True)
            pieces.append(self.step(scope, depth))
        if including:
            pieces.append(including(scope))
        for name, sort, _ in scope.names[outer:] + scope.names[:outer][-1:]:
            local = Piece(name, lambda w, names, name=name: names[name])
            if sort == "gems":
                local = joined("count({})", lambda w, gems: len(gems), local)
            elif sort == "player":
                local = joined("{}.number", lambda w, who: PLAYERS.index(who) + 1, local)
            pieces.append(noted(local))
        return sequence(pieces)

    def assign(self, word, name, value):
        def run(w, names):
            names[name] = yield from value(w, names)

        return Piece(f"{word}{name} = {value}", run)

    def leaving(self, scope):
        if scope.returns == "number":
            return joined("return {}", raising(Return), self.number(scope, 2))
        return joined("return", raising(Return))

    def take_turn(self, scope):
        return joined("take_turn({})", self.turn, self.player(scope, 1))

    def cast(self, scope):
        name, q, number = self.fresh("s"), self.fresh("Q"), self.number(scope, 1)

        def run(w, names):
            if w.charges > 0:
                w.charges -= 1
                spell = yield from direct.pick(w.mover, q, SPELLS)
                yield from called(self.effects[spell], w, n=(yield from number(w, names)))

        steps = f'charges -= 1\nlet {name} = choose(spells, "{q}")\n{name}.effect({number})'
        return Piece(under("if charges > 0", Piece(steps, None)), run)

    def step(self, scope, depth):
        r = self.random
        if depth > 0 and r.random() < 0.6:
            return r.choice([self.branch, self.each, self.loop, self.menu])(scope, depth - 1)
        exits = [joined(each.__name__.lower(), raising(each)) for each in (Break, Continue)]
        exits = exits * scope.looping + ([self.leaving(scope)] if scope.returns else [])
        settable = [(name, sort) for name, sort, free in scope.names if free]
        match r.randrange(10):
            case 0 | 1 | 2 if exits:
                return self.branch(scope, 0, r.choice(exits))
            case 3 | 4 if settable:
                name, sort = r.choice(settable)
                return self.assign("", name, getattr(self, sort)(scope, 2))
            case 5:
                return joined("chest = {}", setting("chest"), self.gems(scope, 2))
            case 6:
                parts = self.player(scope), self.number(scope, 2)
                form = "coins[{}] = {} % 50"
                return joined(form, lambda w, who, n: w.coins.__setitem__(who, n % 50), *parts)
            case 7 if self.flowing:
                return self.take_turn(scope)
            case 7 if self.casting:
                return self.cast(scope)
            case 8 | 9:
                value = joined("{} % 7", lambda w, n: n % 7, self.number(scope, 2))
                return joined("pot = {}", setting("pot"), value)
        return noted(self.number(scope, 2))

    def branch(self, scope, depth, only=None):
        words = ["if"] if only else ["if", "elif"][: self.random.randint(1, 2)]
        arms = [(word, self.truth(scope, 2), only or self.block(scope, depth)) for word in words]
        if not only and self.random.random() < 0.5:
            arms.append(("else", Piece("", lambda w, _: True), self.block(scope, depth)))

        def run(w, names):
            for _, test, body in arms:
                if (yield from test(w, names)):
                    return (yield from body(w, names))

        return Piece("\n".join(under(f"{a} {b}".strip(), body) for a, b, body in arms), run)

    def each(self, scope, depth):
        name, inner = self.fresh("e"), scope._replace(looping=True)
        match self.random.randrange(4):
            case 0:
                high, inner = self.number(scope, 1), inner.having(name, "number")
                things = joined("1..({} % 4)", lambda w, n: range(1, n % 4 + 1), high)
            case 1:
                first, inner = self.player(scope, 1), inner.having(name, "player")
                things = joined("clockwise(from={})", lambda w, who: clockwise(who), first)
            case 2:
                things = joined("{}", lambda w, gems: sorted(gems), self.gems(scope, 1))
            case _:
                things = self.selection(scope, 1)
        body = self.block(inner, depth)
        if inner.names == scope.names:
            gem = Piece(f"{name}.number", lambda w, names: GEMS.index(names[name]) + 1)
            body = sequence([noted(gem), body])

        def run(w, names):
            for thing in (yield from things(w, names)):
                names[name] = thing
                if not (yield from passes(body, w, names)):
                    break

        return Piece(under(f"for {name} in {things}", body), run)

    def loop(self, scope, depth):
        name, test = self.fresh("k"), self.truth(scope, 1)
        body = self.block(scope.having(name, "number")._replace(looping=True), depth)

        def run(w, names):
            names[name] = 0
            while names[name] < 3 and (yield from test(w, names)):
                names[name] += 1
                if not (yield from passes(body, w, names)):
                    break

        steps = Piece(f"{name} += 1\n{body}", None)
        return Piece(f"let {name} = 0\n" + under(f"while {name} < 3 and {test}", steps), run)

    def menu(self, scope, depth):
        r, q, who = self.random, self.fresh("Q"), self.player(scope)
        round_the_table, arms = r.random() < 0.5, {}
        for label in ("up", "down")[: r.randint(1, 2)]:
            limit = r.randint(1, 7)
            arms[label] = limit, self.block(scope, depth)
        otherwise = self.block(scope, 0) if r.random() < 0.5 else None

        def run(w, names):
            first = yield from who(w, names)
            for chooser in clockwise(first) if round_the_table else [first]:
                seat = PLAYERS.index(chooser) + 1
                labels = [each for each in arms if (w.log + seat) % 7 < arms[each][0]]
                if label := (yield from direct.pick(chooser, q, labels, round_the_table)):
                    w.note(seat)
                    return (yield from arms[label][1](w, names))
            if otherwise:
                yield from otherwise(w, names)

        lines = [
            under(
                f'"{label}" if (log + chooser.number) % 7 < {limit}',
                Piece(f"note(chooser.number)\n{body}", None),
            )
            for label, (limit, body) in arms.items()
        ]
        lines += [under("else", otherwise)] if otherwise else []
        by = f"clockwise(from={who})" if round_the_table else who
        return Piece(under(f'menu("{q}", by={by})', Piece("\n".join(lines), None)), run)

    # The whole game

    def fire(self, w, moment):
        for at, body in self.rules:
            if at == moment:
                yield from body(w, {})

    def turn(self, w, player, last=False):
        w.mover = player
        yield from self.fire(w, "turn_start")
        if not last:
            yield Asked(player, "Go.", {"go": 1})
            w.turns, w.charges = w.turns + 1, 3
            yield from self.do(w, {})
            yield from self.fire(w, "go")
            yield from self.fire(w, "turn_end")

    def play(self, w):
        yield from self.fire(w, "setup")
        if self.flow:
            yield from self.flow(w, {})
        for turn in () if self.flow else range(5):
            # The endings are tested only once the next turn has started.
            yield from self.turn(w, PLAYERS[turn % 3], last=turn == 4)

    def text(self):
        def steps(key, body, depth):
            return indent(f"{key}: |\n{indent(str(body), '  ')}\n", "  " * depth)

        text = HEAD + "".join(steps(f"{n}(n, who)", b, 1) for n, b in self.definitions.items())
        text += "tables:\n  gems: [jet, opal, ruby, topaz]\n"
        text += "  spells:\n    rows:\n" * self.casting
        for spell, body in self.effects.items():
            text += f"      {spell}:\n        text: Cast it.\n" + steps("effect(n)", body, 4)
        text += steps("flow", self.flow, 0) if self.flow else ""
        text += "rules:\n  constitutive:\n    going:\n      text: Go.\n      move: go\n"
        text += steps("do", f"turns += 1\ncharges = 3\n{self.do}", 3)
        for number, (at, body) in enumerate(self.rules):
            text += f"    rule-{number}:\n      text: Then this.\n"
            text += "" if at == "setup" else f"      after: {at}\n"
            text += steps("setup" if at == "setup" else "do", body, 3)
        end = "flow_ended" if self.flow else "turns == 4"
        return text + f"    ending:\n      text: Stop.\n      end: {end}\n"
