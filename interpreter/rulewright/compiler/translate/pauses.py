"""Pauses: each stores its question, waits, and turns the digit of the answer into a thing."""

from __future__ import annotations

from dataclasses import replace

from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.declarations import Message
from rulewright.compiler.model.pauses import Pause, Questions
from rulewright.compiler.translate import picking, piles, series, storage
from rulewright.compiler.translate.translator import Slot, Translator, rule
from rulewright.compiler.typed import nodes as tree
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import Ask, Operation
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.liveness import free_locals
from rulewright.core.walk import walk_deep
from rulewright.diagnostics import limits

_UNSEEN = "`where` cannot judge things that the player who picks them does not see."


@rule("pause", acts=True)
def _pause(tr: Translator, node: Operation, ask: Ask) -> n.Expr:
    return _Asking(tr, node, ask).code()


def seers(tr: Translator) -> n.Func:
    """(card): the players who see it, where it lies."""

    def made() -> n.Func:
        card, everyone = n.Local("card"), b.full(tr.questions.players.size)
        found, steps = n.Local("seers", everyone.width), list[n.Stmt]()
        for pile, others_see in tr.secrets.items():
            if pile.role == "pile":
                steps += _looked_for(tr, pile, others_see, card, found)
        for shown in (each for each in tr.declarations.variables if each.role == "shown"):
            for player in map(n.Const, range(everyone.width)):
                more = n.Set(found, b.op("or", found, b.bit(player, everyone.width)))
                steps += b.when(b.op("has", b.load(shown.var, player), card), (more,))
        return n.Func(
            "seers", (card,), found.width, (n.Set(found, everyone), *steps, n.Return(found))
        )

    return tr.shared("seers", made)


def _looked_for(
    tr: Translator, pile: Variable, others_see: str, card: n.Local, found: n.Local
) -> n.Block:
    assert isinstance(pile.type, t.One | t.Many)
    slot = Slot(pile, index := n.Local("pile"), len(pile.keys))
    there = b.op("has", storage.held(slot, pile.type.domain.size), card)
    if pile.length and others_see == "top":
        top = storage.item_at(slot, b.op("sub", storage.length_of(slot), b.ONE))
        there = b.all_of([there, b.op("ne", top, card)])
    seen = b.when(there, (n.Set(found, _audience(tr, slot)),))
    return (n.Count(index, b.ZERO, n.Const(pile.count - 1), seen),)


def _audience(tr: Translator, slot: Slot) -> n.Expr:
    """Who sees one entry of a secret variable."""
    keys, rest = list[n.Expr](), slot.index
    for key in reversed(slot.variable.keys):
        low = n.Const(t.lowest(key))
        keys.insert(0, b.op("add", b.op("mod", rest, n.Const(key.size)), low))
        rest = b.op("div", rest, n.Const(key.size))
    return b.call(tr.audience(slot.variable), *keys)


class _Asking:
    """The code of one `choose`, `may`, `menu` or `roll`."""

    def __init__(self, tr: Translator, node: Operation, ask: Ask) -> None:
        self.tr, self.node, self.ask, self.q = tr, node, ask, tr.questions
        self.facts = tr.secrecy[ask]
        self.steps: list[n.Stmt] = []
        self.everyone = b.full(self.q.players.size)
        things = ask.things
        ends = (things.low, things.high) if isinstance(things, tree.Range) else (things,)
        values = [part for part in ask.prompt if not isinstance(part, str)]
        inputs = [*ends, *ask.count, ask.by, ask.optional, *values, *filter(None, [ask.audience])]
        inputs.sort(key=lambda each: (each.span.line, each.span.column))  # as they are written
        code = {each: tr.expression(each) for each in inputs}
        read = walk_deep(*(code[each] for each in ends if not ask.luck))
        self.reads = frozenset(node.var for node in read if isinstance(node, n.Load))
        kept = {each: b.keep(value, self.steps) for each, value in code.items()}
        self.things, self.values = [kept[each] for each in ends], [kept[each] for each in values]
        self.count = [kept[each] for each in (*ask.count[:1], *ask.count[-1:])]
        self.by, self.optional = kept[ask.by], kept[ask.optional]
        self.told = kept[ask.audience] if ask.audience else None
        tr.whispers |= bool(ask.audience) and getattr(self.told, "value", 0) != self.everyone.value
        self.source = None
        if ask.source and ask.source.variable in tr.secrets:
            self.source = tr.slot(ask.source).pinned(self.steps)

    def code(self) -> n.Expr:
        ask, things = self.ask, self.ask.things
        if isinstance(things, tree.Range):
            return b.do(tuple(self.steps), self._number(things.bounds))
        assert isinstance(things.type, t.Many)
        domain, (pool,) = things.type.domain, self.things
        values = [ask.meaning[each] for each in picking.originals(domain)]
        site, named = self._site(ask.kind, tuple(values), domain), pool
        if ask.piles and (not ask.count or tree.constant_of(ask.count[-1]) == 1):
            named = piles.from_first_pile(self.tr, self.node, pool, *map(self.tr.slot, ask.piles))
            named = b.keep(named, self.steps)
        found = self._picked(site, domain, named, ask.ordered)
        if self.facts.unseen and not ask.luck and (self._is_cards or self.source):
            found = b.cond(self._sees(pool), found, self._blind(domain, pool))
        if not ask.count:
            found = b.lookup((t.blank(ask.kind), *ask.meaning), found, -1)
        return b.do(tuple(self.steps), found)

    @property
    def _is_cards(self) -> bool:
        return (
            self.tr.declarations.cards is not None
            and t.domain_of(self.ask.kind) is self.tr.declarations.cards
        )

    def _site(
        self, kind: t.Type, values: range | tuple[int, ...], domain: t.Domain | None = None
    ) -> Pause:
        ask, facts = self.ask, self.facts
        declines = bool(ask.count) or facts.secret or tree.constant_of(ask.optional) != 0
        return Pause(
            *(ask.name, ask.span, ask.luck, kind, values),
            Message(tuple(part if isinstance(part, str) else part.type for part in ask.prompt)),
            stop=("no" if ask.name == "may" else "done") if declines and not ask.luck else "",
            pool=domain if ask.count else None,
            ordered=ask.ordered,
            required=ask.required,
            weighted=bool(domain and (ask.count or (ask.luck and domain.has_copies))),
            seen="told"
            if self.told
            else "where it lies"
            if self._is_cards and facts.hidden
            else "inferred",
            secret_prompt=facts.secret_prompt,
            reads=self.reads,
            recalled=not ask.luck or ask.name == "roll",
            drawn=ask.drawn,
        )

    def _stored(self, pause: Pause, audience: n.Expr | None = None) -> n.Block:
        """The parts of a question that stay the same through a selection."""
        q, seat = self.q, self.q.seat(self.by)
        nobody = n.Const(0, self.everyone.width)
        if not (audience := audience or self.told):
            audience = nobody if self.facts.hidden else self.everyone
            audience = (
                _audience(self.tr, self.source) if self.source and not self._is_cards else audience
            )
        values = zip(q.prompt_vars(pause.prompt), self.values, strict=False)
        return (
            b.store(q.chooser, nobody if pause.luck else b.bit(self.by, nobody.width), seat),
            b.store(q.audience, audience, seat),
            *(b.store(var, value, seat) for var, value in values),
        )

    def _around(self, pause: Pause, asking: n.Expr, audience: n.Expr | None = None) -> n.Expr:
        result = n.Local("answer", asking.width)
        forget = n.Eval(b.call(self.q.forget, self.q.seat(self.by)))
        return b.do((*self._stored(pause, audience), n.Set(result, asking), forget), result)

    def _terms(self, pause: Pause) -> tuple[n.Expr, ...]:
        flags = self.facts.secret and not pause.luck, pause.required
        optional = b.FALSE if pause.luck else self.optional
        return self.tr.pause(pause), self.by, optional, *(n.Const(int(each)) for each in flags)

    def _number(self, bounds: t.Int) -> n.Expr:
        pause, low = self._site(bounds, range(bounds.low, bounds.high + 1)), n.Const(bounds.low)
        start, last = (
            b.op("min", b.op("max", b.op("sub", end, low), least), most)
            for end, least, most in zip(
                self.things,
                (b.ZERO, b.NONE),
                (n.Const(bounds.size), n.Const(bounds.size - 1)),
                strict=True,
            )
        )
        digit = n.Local("digit")
        asked = b.call(
            picking.number(self.tr), *self._terms(pause), start, b.op("add", last, b.ONE)
        )
        value = b.cond(b.op("lt", digit, b.ZERO), b.ZERO, b.op("add", digit, low))
        return b.do((n.Set(digit, self._around(pause, asked)),), value)

    def _picked(
        self, pause: Pause, domain: t.Domain, pool: n.Expr, ordered: bool, blind: bool = False
    ) -> n.Expr:
        """A member or -1; or, for a selection, a set or a series."""
        audience = (self.told or self.everyone) if blind else None
        if not self.count:
            func = picking.one(self.tr, domain, pause.weighted)
            return self._around(pause, b.call(func, *self._terms(pause), pool), audience)
        test, free = None, tuple[n.Local, ...]()
        if self.ask.where and not blind:
            local, formula = self.ask.where
            selection, code = self.tr.local(local), self.tr.expression(formula)
            free = tuple(each for each in free_locals(code) if each is not selection)
            test = n.Func("where", (selection, *free), 0, (n.Return(code),))
        func = picking.several(self.tr, self.node, domain, ordered, test)
        public_most = b.NONE if self.facts.secret_count else b.op("max", self.count[1], b.ZERO)
        asked = b.call(func, *self._terms(pause), pool, *self.count, public_most, *free)
        return self._around(pause, asked, audience)

    def _sees(self, pool: n.Expr) -> n.Expr:
        if self.source and not self._is_cards:
            return b.op("has", _audience(self.tr, self.source), self.by)
        card, sees = n.Local("card"), n.Local("sees")
        hidden = b.when(
            b.op("has", b.call(seers(self.tr), card), self.by), (), (n.Set(sees, b.FALSE),)
        )
        return b.do((n.Set(sees, b.TRUE), n.Each(card, pool, hidden)), sees)

    def _blind(self, domain: t.Domain, pool: n.Expr) -> n.Expr:
        """The player picks positions. In an ordered pile they say which cards; else luck does."""
        tr, ask, source = self.tr, self.ask, self.source
        if ask.where:
            return b.do(
                (n.Fail(n.Fault("leak", _UNSEEN, ask.span)),),
                n.Const(0, t.width_of(self.node.type)),
            )
        in_order = (
            source if source and source.variable.role == "pile" and source.variable.length else None
        )
        run = t.Int(1, _positions(ask, domain))
        places, left = t.numbers_in(run), n.Local("left", pool.width)
        offered = b.lookup(
            [(1 << min(k, run.size)) - 1 for k in range(domain.size + 1)],
            b.op("count", pool),
            0,
            run.size,
        )
        pause = replace(
            self._site(run, tuple(range(1, run.size + 1)), places),
            seen="told" if self.told else "inferred",
            blind=True,
        )
        picked = self._picked(pause, places, offered, ask.ordered, blind=True)
        place, thing = n.Local("position"), n.Local("thing")
        if in_order:
            found = _at_position(in_order, pool, place)
        else:
            values = tuple(ask.meaning[each] for each in picking.originals(domain))
            seen = "where it lies" if self._is_cards else "inferred"
            luck = Pause(
                "draw",
                ask.span,
                True,
                ask.kind,
                values,
                Message(()),
                weighted=domain.has_copies,
                seen=seen,
                recalled=False,
            )
            drawn = b.call(picking.one(tr, domain, luck.weighted), *self._terms(luck), left)
            found = self._around(
                luck,
                drawn,
                _audience(tr, source)
                if source and not self._is_cards
                else n.Const(0, self.everyone.width),
            )
        if not ask.count:
            steps = n.Set(place, picked), n.Set(left, pool)
            return b.do(steps, b.cond(b.op("lt", place, b.ZERO), b.NONE, found))
        result, chosen = (
            n.Local("things", t.width_of(self.node.type)),
            n.Local("picked", picked.width),
        )
        more = b.op("or", result, b.bit(thing, pool.width))
        if ask.ordered:
            more = series.appended(tr, self.node, t.Series(domain), result, thing)
        body = (
            n.Set(thing, found),
            n.Set(left, b.op("minus", left, b.bit(thing, pool.width))),
            n.Set(result, more),
        )
        loop: n.Stmt = n.Each(place, chosen, body)
        if ask.ordered:
            kind, index = t.Series(places), n.Local("index")
            last = b.op("sub", series.length(tr, self.node, kind, chosen), b.ONE)
            loop = n.Count(
                index,
                b.ZERO,
                last,
                (n.Set(place, series.item(tr, self.node, kind, chosen, index)), *body),
            )
        start = n.Set(chosen, picked), n.Set(left, pool), n.Set(result, n.Const(0, result.width))
        return b.do((*start, loop), result)


def _at_position(pile: Slot, pool: n.Expr, position: n.Expr) -> n.Expr:
    """Counting from 0, among those of an ordered pile that are in a set."""
    index, left, card = n.Local("index"), n.Local("left"), n.Local("card")
    item = storage.item_at(pile, index)
    here = n.If(left, (n.Set(left, b.op("sub", left, b.ONE)),), (n.Set(card, item), n.Break()))
    last = b.op("sub", storage.length_of(pile), b.ONE)
    loop = n.Count(index, b.ZERO, last, (n.If(b.op("has", pool, item), (here,)),))
    return b.do((n.Set(left, position), n.Set(card, b.op("first", pool)), loop), card)


def questions_for(ruleset: typed.Ruleset) -> Questions:
    """With room for the largest of its pauses."""
    digits = weighed = 0
    for ask, facts in ruleset.pauses.items():
        if isinstance(ask.things, tree.Scalar) and isinstance(ask.things.type, t.Many):
            domain = ask.things.type.domain
            size = len(picking.originals(domain))
            size = max(size, _positions(ask, domain)) if facts.unseen and not ask.luck else size
            digits = max(digits, size)
            weighed = max(weighed, size if ask.count or domain.has_copies else 0)
    return Questions(ruleset.declarations.players, ruleset.together, digits, weighed)


def _positions(ask: Ask, domain: t.Domain) -> int:
    """Where luck says which thing a position is, a few positions are as good as many."""
    in_order = ask.source and ask.source.variable.length and ask.source.variable.role == "pile"
    return domain.size if in_order else min(domain.size, limits.SERIES)
