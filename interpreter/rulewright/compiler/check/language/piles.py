"""The steps of which every movement of cards is made."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.compiler.check.language import pauses, pitfalls, places
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import converted, loaded
from rulewright.compiler.check.language.copies import copies_of, note_copies
from rulewright.compiler.check.language.loops import iterate
from rulewright.compiler.check.language.triggers import moving
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.typed.nodes import (
    Block,
    Items,
    Local,
    Place,
    Scalar,
    Set,
    Step,
    Value,
    While,
    effect,
    members,
    use,
    when,
)
from rulewright.compiler.typed.piles import Stock
from rulewright.diagnostics.errors import Span


def stock_of(cx: Context) -> Stock:
    symbols, stock = cx.symbols, cx.symbols.stock
    stock.piles = list(symbols.piles.values())
    stock.face_down = frozenset(p for p in stock.piles if symbols.secret.get(p) == "nobody")
    return stock


def who_sees(cx: Context, span: Span, place: Place) -> Scalar:
    """The players who see a single entry of a variable."""
    if place.variable not in cx.symbols.secret:
        return members(span, cx.symbols.players)
    return cx.op(span, t.Many(cx.symbols.players), "seen by", place.variable, *place.given)


class Handling:
    """Makes steps for one use of a built-in. Each pile that it is given has been pinned."""

    def __init__(self, cx: Context, span: Span) -> None:
        assert cx.symbols.cards
        self.cx, self.span, self.deck, self.stock = cx, span, cx.symbols.cards, stock_of(cx)
        self.kind, self.nothing = t.Many(self.deck), members(span, self.deck, 0)
        self.draws = False
        """Whether the cards that luck picks are dealt to the mover."""

    # Sets of cards

    def op(self, name: str, *operands: object) -> Scalar:
        return self.cx.op(self.span, self.kind, name, *operands)

    def set(self, value: Value) -> Scalar:
        return converted(self.cx, value, self.kind, self.span)

    def some(self, value: Value) -> Scalar:
        return self.cx.test(self.span, "some", self.set(value))

    def variable(self, first: Scalar, steps: list[Step]) -> tuple[Scalar, Callable[[Scalar], Set]]:
        """A local that changes: its value, and what makes the step that sets it."""
        local = Local("cards", t.widened(first.type), mutable=True)
        steps.append(Set(self.span, local, first))
        return use(self.span, local), lambda value: Set(self.span, local, value)

    def bottom(self, pile: Place) -> Scalar:
        return self.op("bottom layer", pile, self.stock)

    def top(self, pile: Place, among: Scalar | None = None) -> Scalar:
        return self.op("top layer", pile, among or members(self.span, self.deck), self.stock)

    def meant(self, value: Value, at: Span, target: Place | None, source: Place | None) -> Scalar:
        """The cards that a value stands for, where a name is one copy."""
        cx, card = self.cx, loaded(value)
        cards = converted(cx, value, self.kind, at)
        pitfalls.note_summed_names(cx, value, at)
        named = isinstance(value, Scalar) and t.is_name(value.type)
        if source is None:
            note_copies(cx, value, at)
            copies = self.unlifted(copies_of(cx, value)) if named else None
            if not copies:
                return cards
            for pile in self.stock.kept:
                copies = self._rather_not(copies, pile)
            return self.op("one copy", copies, target, self.stock.piles)
        if not (isinstance(card, Scalar) and t.is_card(card.type)):
            return self.op("and", cards, self.set(source))
        steps: list[Step] = []
        card = cx.keep(card, steps)
        if t.is_name(card.type):
            return cx.after(steps, self.uppermost(self.unlifted(copies_of(cx, card)), source))
        twins = self.op("lookup", [0, *self.deck.twins], card, -1)
        itself = self.unlifted(self.op("and", self.set(card), self.set(source)))
        twin = self.uppermost(self.unlifted(twins), source)
        return cx.after(steps, cx.choice(at, self.kind, self.some(itself), itself, twin))

    def _rather_not(self, copies: Scalar, pile: Variable) -> Scalar:
        """Those that lie outside a pile, or all of them if none does."""
        steps: list[Step] = []
        cx, copies = self.cx, self.cx.keep(copies, steps)
        free = cx.keep(self.op("minus", copies, self.set(Place(self.span, pile))), steps)
        return cx.after(steps, cx.choice(self.span, self.kind, self.some(free), free, copies))

    def unlifted(self, cards: Scalar | None) -> Scalar:
        assert cards
        lifted = self.stock.lifted
        return self.op("minus", cards, self.set(Place(self.span, lifted))) if lifted else cards

    def uppermost(self, cards: Scalar, pile: Place) -> Scalar:
        there = self.op("and", cards, self.set(pile)) if pile.keys else self.top(pile, cards)
        return self.set(self.cx.op(self.span, t.One(self.deck), "first", there))

    # What is stored beside the piles

    def layers(self, pile: Place) -> Variable:
        self.stock.layered.add(pile.variable)
        self.stock.layers = self.stock.layers or self.cx.symbols.add_variable(
            "cards.layers", self.span, t.Int(0, self.deck.size), (self.deck,), role="layers"
        )
        return self.stock.layers

    def lifted(self) -> Place:
        self.stock.lifted = self.stock.lifted or self.cx.symbols.add_variable(
            "cards.lifted", self.span, t.One(self.deck), (), self.deck.size, role="layers"
        )
        return Place(self.span, self.stock.lifted)

    def turn_over(self, cards: Scalar, players: Scalar) -> Step:
        symbols, stock = self.cx.symbols, self.stock
        stock.shown = stock.shown or symbols.add_variable(
            "cards.shown", self.span, self.kind, (symbols.players,), lasts="move", role="shown"
        )
        return effect(self.span, "turn over", cards, players, stock)

    # Moving

    def put(self, cards: Scalar, pile: Place) -> Block:
        steps: list[Step] = []
        cards = self.cx.keep(cards, steps)
        step = effect(self.span, "put cards", pile, cards, self.stock)
        return (*steps, *moving(self.cx, cards, (step,)))

    def put_layer(self, cards: Scalar, pile: Place, on_top: bool, single: bool = False) -> Block:
        steps: list[Step] = []
        if pile.is_list and not single:
            return (*self.lift_shuffled(cards, pile), *self.put_lifted(pile, on_top))
        if not pile.is_list:
            self.layers(pile)
        cards = self.cx.keep(cards, steps)
        step = effect(self.span, "put layer", pile, cards, self.stock, on_top)
        return (*steps, *moving(self.cx, cards, (step,)))

    def put_lifted(self, pile: Place, on_top: bool, top_first: bool = True) -> Block:
        steps: list[Step] = []
        if not pile.is_list:
            self.layers(pile)
        cards = self.cx.keep(self.set(self.lifted()), steps)
        step = effect(self.span, "put lifted", pile, self.stock, on_top, top_first)
        return (*steps, *moving(self.cx, cards, (step,)))

    def lift(self, things: Value, at: Span, meant: Callable[[Value], Scalar]) -> Block:
        """Lines up some cards in the order given. Each is lifted only once."""
        lifted, steps = self.lifted(), list[Step]()

        def push(cx: Context, card: Value) -> Block:
            return (effect(at, "push", lifted, card),)

        def each(cx: Context, thing: Value) -> Block:
            return iterate(cx, self.unlifted(meant(thing)), at, push)

        if not isinstance(things, Items):
            return iterate(self.cx, things, at, each)
        # An item may move cards itself, so all are worked out before any is lifted.
        items = [self.cx.keep(x, steps) if isinstance(x, Scalar) else x for x in things.items]
        return (*steps, *(step for item in items for step in each(self.cx, item)))

    def lift_shuffled(self, cards: Scalar, pile: Place) -> Block:
        """Luck orders some cards for an ordered pile, from the top down."""
        steps, inner = list[Step](), list[Step]()
        rest, set_rest = self.variable(self.op("as", cards), steps)
        card = self.luck("shuffle", rest, who_sees(self.cx, self.span, pile), inner)
        inner.append(effect(self.span, "push", self.lifted(), card))
        inner.append(set_rest(self.op("minus", rest, self.set(card))))
        return (*steps, While(self.span, self.some(rest), tuple(inner)))

    def luck(self, name: str, cards: Scalar, audience: Scalar, steps: list[Step]) -> Scalar:
        self.cx.pause(self.span)
        cards, audience = self.cx.keep(cards, steps), self.cx.keep(audience, steps)
        return self.cx.keep(
            pauses.luck(self.cx, self.span, name, cards, audience, self.draws and name == "deal"),
            steps,
        )

    def shuffle(self, pile: Place) -> Block:
        if not pile.is_list:
            return (effect(self.span, "shuffle", pile, self.stock),)
        down = effect(self.span, "shuffle", pile, self.stock)
        order = self.lift_shuffled(self.set(pile), pile)
        return (down, *order, effect(self.span, "put lifted", pile, self.stock, True, True))

    def deal_one(
        self,
        source: Place,
        target: Place,
        refill: Place | None,
        audience: Scalar | None,
        bottom: bool,
    ) -> tuple[Block, Block, Scalar]:
        """The steps that refill the source, those that deal if it has a card, and that card."""
        cx, span, steps = self.cx, self.span, list[Step]()
        refilling: Block = ()
        if refill:
            source.variable.refills.append(refill.variable)
            cards = self.set(refill)
            moved = (
                self.put_layer(cards, source, True) if source.is_list else self.put(cards, source)
            )
            needed = cx.test(span, "all", cx.test(span, "not", self.some(source)), self.some(cards))
            refilling = when(needed, moved)
        if audience is None:
            leaving = who_sees(cx, span, source) if bottom else self._sees_top(source)
            both = leaving, self._sees_top(target)
            audience = cx.op(span, t.Many(cx.symbols.players), "union", *both)
        self.stock.decks.add(source.variable)
        layer = self.bottom(source) if bottom else self.top(source)
        card = self.set(self.luck("deal", layer, audience, steps))
        return refilling, (*steps, *self.put(card, target)), card

    def _sees_top(self, pile: Place) -> Scalar:
        entry = self.cx.symbols.document.sections.section("piles").section(pile.variable.name)
        if entry.word("others_see", "") == "top":
            return members(self.span, self.cx.symbols.players)
        return who_sees(self.cx, self.span, pile)

    def at_key(self, pile: Place, key: Scalar) -> Place:
        return places.at_key(self.cx, pile, key, self.span) if pile.keys else pile
