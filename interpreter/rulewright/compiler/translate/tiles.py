"""Laying tiles, matching their sides, and following their segments from tile to tile.

Each side of each tile is numbered for its pattern, read both ways round, so a match is one
comparison. A feature is found by a graph search over segments: each port of a segment is turned as
its tile lies, carried over to the neighbour, and turned back into that tile's own numbering.
"""

from __future__ import annotations

from collections.abc import Callable

from rulewright.compiler.model.tiles import PORTS, Tiling, side_ways
from rulewright.compiler.translate.growing import Slots
from rulewright.compiler.translate.idioms import add, change, gather, gathered, is_real, once
from rulewright.compiler.translate.translator import Translator, rule
from rulewright.compiler.typed.nodes import Effect, Operation
from rulewright.core import build as b
from rulewright.core import nodes as n

_CLASH = 8  # in a tally of the sides that match, this stands for one that does not


class _Tiles:
    def __init__(self, tr: Translator) -> None:
        known = tr.declarations
        assert known.tiling and known.board and known.cards
        self.tr, self.tiling, self.board, self.deck = tr, known.tiling, known.board, known.cards
        self.slots = Slots(tr) if known.growth else None
        self.sides, self.width = self.tiling.sides, self.tiling.segments.size
        self.nothing = n.Const(0, self.width)

    def print_on(self, cell: n.Expr) -> n.Expr:
        return b.load(self.tiling.print_on.var, cell)

    def cell(self, print_: n.Expr) -> n.Expr:
        return b.load(self.tiling.cell.var, print_)

    def turn(self, print_: n.Expr) -> n.Expr:
        return b.load(self.tiling.turn.var, print_)

    def print_of(self, segment: n.Expr) -> n.Expr:
        return b.lookup(self.tiling.prints, segment)

    def own_side(self, side: n.Expr, turn: n.Expr) -> n.Expr:
        """The side, as its row has it, that lies on a side of the cell."""
        return b.op("mod", b.op("sub", side, turn), n.Const(self.sides))

    def facing(self, side: n.Expr, other: n.Expr) -> n.Expr:
        """The same, for the side with which a neighbour looks back."""
        return self.own_side(add(side, self.sides // 2), self.turn(other))

    def beside(self, cell: n.Expr, side: n.Expr) -> n.Expr:
        if self.slots:
            return self.slots.beside(cell, side)
        ways = [self.board.topology.directions[way] for way in side_ways(self.board.topology)]
        table = [way.first[site] for site in range(self.board.cells.size) for way in ways]
        return b.lookup(table, add(b.op("mul", cell, n.Const(self.sides)), side))

    def at_port(self, print_: n.Expr, side: n.Expr, third: n.Expr) -> n.Expr:
        def table() -> list[int]:
            each = zip(self.tiling.starts, map(self.tiling.rim, self.tiling.parts), strict=False)
            return [start + part if part >= 0 else -1 for start, rim in each for part in rim]

        row = add(b.op("mul", print_, n.Const(self.sides)), side)
        port = add(b.op("mul", row, n.Const(PORTS)), third)
        return b.lookup(self.tr.shared("segments at ports", table), port)

    def spaces(self) -> n.Expr:
        fixed = n.Const(self.board.topology.of_kind("cell"), self.board.cells.size)
        cells = self.slots.cells if self.slots else fixed
        return b.op("minus", cells, b.load(self.tiling.tiled.var))

    @once
    def segments_of(self) -> n.Func:
        print_, each, found = n.Local("print"), n.Local("segment"), n.Local("found", self.width)
        first = b.lookup((0, *self.tiling.starts[:-1]), print_, -1)
        last = b.lookup([start - 1 for start in self.tiling.starts], print_, -1)
        loop = n.Count(each, first, last, (gather(found, each),))
        return n.Func(
            "segments", (print_,), self.width, (n.Set(found, self.nothing), loop, n.Return(found))
        )

    @once
    def print_for(self) -> n.Func:
        """A card's print if it is laid; otherwise the one that it would be given."""
        card, each, found = n.Local("card"), n.Local("print"), n.Local("found")
        first = b.lookup(self.deck.originals, card)
        last = b.lookup([twins.bit_length() - 1 for twins in self.deck.twins], card)
        held = b.load(self.tiling.card.var, each)
        body = (
            n.If(b.op("eq", held, card), (n.Return(each),)),
            n.If(b.any_of([is_real(held), is_real(found)]), (), (n.Set(found, each),)),
        )
        steps = n.Set(found, b.NONE), n.Count(each, first, last, body), n.Return(found)
        return n.Func("print", (card,), body=steps)

    @once
    def tally(self) -> n.Func:
        card, cell, turn, side, other, total, own = map(
            n.Local, ("card", "cell", "turn", "side", "other", "total", "own")
        )
        numbers: dict[tuple[int, ...], int] = {(-1,) * PORTS: 0}
        forward, backward = list[int](), list[int]()
        for parts in self.tiling.parts:
            rim = [parts[at].terrain if at >= 0 else -1 for at in self.tiling.rim(parts)]
            for pattern in (tuple(rim[at : at + PORTS]) for at in range(0, len(rim), PORTS)):
                forward.append(numbers.setdefault(pattern, len(numbers)))
                backward.append(numbers.setdefault(pattern[::-1], len(numbers)))

        def pattern_of(table: list[int], print_: n.Expr, which: n.Expr) -> n.Expr:
            return b.lookup(table, add(b.op("mul", print_, n.Const(self.sides)), which))

        matches = b.op("eq", own, pattern_of(backward, other, self.facing(side, other)))
        body = (
            n.Set(other, self.beside(cell, side)),
            n.If(is_real(other), (n.Set(other, self.print_on(other)),)),
            n.If(is_real(other), (), (n.Continue(),)),
            n.Set(own, pattern_of(forward, card, self.own_side(side, turn))),
            n.Set(total, add(total, b.cond(matches, b.op("lt", b.ZERO, own), n.Const(_CLASH)))),
        )
        loop = n.Count(side, b.ZERO, n.Const(self.sides - 1), body)
        return n.Func("match", (card, cell, turn), 0, (n.Set(total, b.ZERO), loop, n.Return(total)))

    def each_port(
        self,
        segment: n.Expr,
        meets: Callable[[n.Expr], n.Block],
        opens: Callable[[n.Expr], n.Block],
    ) -> n.Block:
        """`meets` is given the segment over the side, if there is one. Where there is no tile,
        `opens` is given the cell, or -1. A segment that is not on the board opens on -1."""
        print_, port, side, cell, other, met = map(
            n.Local, ("print", "port", "side", "cell", "other", "met")
        )
        parts, three = (part for each in self.tiling.parts for part in each), n.Const(PORTS)
        masks = [sum(1 << each for each in part.ports) for part in parts]
        third = b.op("sub", n.Const(PORTS - 1), b.op("mod", port, three))
        turned = add(b.op("div", port, three), self.turn(print_))
        joined = n.Set(met, self.at_port(other, self.facing(side, other), third))
        body = (
            n.Set(side, b.op("mod", turned, n.Const(self.sides))),
            n.Set(cell, self.cell(print_)),
            n.If(is_real(cell), (n.Set(cell, self.beside(cell, side)),)),
            n.Set(other, b.cond(is_real(cell), self.print_on(cell), b.NONE)),
            n.If(is_real(other), (joined, *b.when(is_real(met), meets(met))), opens(cell)),
        )
        ports = b.lookup(masks, segment, 0, self.sides * PORTS)
        return n.Set(print_, self.print_of(segment)), n.Each(port, ports, body)

    @once
    def feature(self) -> n.Func:
        start, found, waiting = (n.Local(name, self.width) for name in ("start", "found", "next"))
        segment, types = n.Local("segment"), self.tiling.segments.columns["type"].values

        def meets(other: n.Expr) -> n.Block:
            alike = b.op("eq", b.lookup(types, other), b.lookup(types, segment))
            fresh = b.all_of([b.negate(b.op("has", found, other)), alike])
            return b.when(fresh, (gather(found, other), gather(waiting, other)))

        body = (
            n.Set(segment, b.op("first", waiting)),
            n.If(is_real(segment), (), (n.Break(),)),
            n.Set(waiting, b.op("minus", waiting, b.bit(segment, self.width))),
            *self.each_port(segment, meets, lambda cell: ()),
        )
        steps = n.Set(found, start), n.Set(waiting, start), n.Loop(body), n.Return(found)
        return n.Func("feature", (start,), self.width, steps)

    @once
    def features(self) -> n.Func:
        given, left, found = (n.Local(name, self.width) for name in ("given", "left", "found"))
        one = n.Local("one", self.width)
        body = (
            n.If(b.some(left), (), (n.Break(),)),
            n.Set(one, b.bit(b.op("first", left), self.width)),
            gather(found, one),
            n.Set(left, b.op("minus", left, self.feature(one))),
        )
        steps = n.Set(found, self.nothing), n.Set(left, given), n.Loop(body), n.Return(found)
        return n.Func("features", (given,), self.width, steps)

    @once
    def is_complete(self) -> n.Func:
        given, segment = n.Local("given", self.width), n.Local("segment")
        body = self.each_port(segment, lambda other: (), lambda cell: (n.Return(b.FALSE),))
        steps = n.Each(segment, self.feature(given), body), n.Return(b.some(given))
        return n.Func("is complete", (given,), body=steps)

    @once
    def open_ends(self) -> n.Func:
        given, segment = n.Local("given", self.width), n.Local("segment")
        found = n.Local("found", self.board.cells.size)
        body = self.each_port(segment, lambda other: (), lambda cell: (gather(found, cell),))
        loop = n.Each(segment, self.feature(given), body)
        steps = n.Set(found, n.Const(0, found.width)), loop, n.Return(found)
        return n.Func("open ends", (given,), found.width, steps)

    @once
    def bordering(self) -> n.Func:
        given, found = n.Local("given", self.width), n.Local("found", self.width)
        segment, part, table = n.Local("segment"), n.Local("part"), list[int]()
        for parts in self.tiling.parts:
            rim = self.tiling.rim(parts)
            ring = [at for port, at in enumerate(rim) if at >= 0 or port % PORTS != 1]
            pairs = {frozenset(pair) for pair in zip(ring, [*ring[1:], ring[0]], strict=True)}
            table += [
                sum(
                    1 << at
                    for at, other in enumerate(parts)
                    if at != index and ({at, index} in pairs or not (own.ports and other.ports))
                )
                for index, own in enumerate(parts)
            ]
        near = b.lookup(table, segment, 0, max(map(len, self.tiling.parts)))
        first = b.lookup(self.tiling.starts, self.print_of(segment))
        loop = n.Each(segment, given, (n.Each(part, near, (gather(found, add(first, part)),)),))
        return n.Func(
            "bordering", (given,), self.width, (n.Set(found, self.nothing), loop, n.Return(found))
        )

    @once
    def clear(self) -> n.Func:
        """Takes a print off the board, with whatever stands on its segments."""
        print_, slot, tiling = n.Local("print"), n.Local("slot"), self.tiling
        body: list[n.Stmt] = []
        for var in (v.var for v in self.tr.declarations.variables if v.role == "follower"):
            rest = b.op("minus", b.load(var, slot), self.segments_of(print_))
            body.append(n.Count(slot, b.ZERO, n.Const(var.size - 1), (b.store(var, rest, slot),)))
        body += (
            change(tiling.tiled, "minus", self.cell(print_)),
            change(tiling.laid, "minus", b.load(tiling.card.var, print_)),
            b.store(tiling.print_on.var, b.NONE, self.cell(print_)),
            *(
                b.store(each.var, n.Const(each.var.initial), print_)
                for each in (tiling.cell, tiling.turn, tiling.card)
            ),
        )
        return n.Func("clear a tile", (print_,), body=tuple(body))


def lifted(tr: Translator, cards: n.Expr) -> n.Block:
    """Takes those of some cards that are laid off the board."""
    if not tr.declarations.tiling:
        return ()
    tiles, card = _Tiles(tr), n.Local("card")
    laid = b.op("and", cards, b.load(tiles.tiling.laid.var))
    each = n.Each(card, laid, (n.Eval(tiles.clear(tiles.print_for(card))),))
    return b.when(b.some(laid), (each, *(tiles.slots.settled(None) if tiles.slots else ())))


@rule("lay tile")
def _lay(
    tr: Translator, node: Effect, tiling: Tiling, card: n.Expr, cell: n.Expr, turn: n.Expr
) -> n.Block:
    tiles, steps = _Tiles(tr), list[n.Stmt]()
    card, old = b.keep(card, steps), b.keep(tiles.print_on(cell), steps)
    steps.append(n.If(is_real(old), (n.Eval(tiles.clear(old)),)))
    print_ = b.keep(tiles.print_for(card), steps)
    return (
        *steps,
        b.store(tiling.print_on.var, print_, cell),
        b.store(tiling.cell.var, cell, print_),
        b.store(tiling.turn.var, b.op("mod", turn, n.Const(tiling.sides)), print_),
        b.store(tiling.card.var, card, print_),
        *(change(tiling.tiled, "or", cell), change(tiling.laid, "or", card)),
        *(tiles.slots.settled(node.span) if tiles.slots else ()),
    )


@rule("fits", "sides matched")
def _fits(
    tr: Translator, node: Operation, tiling: Tiling, card: n.Expr, cell: n.Expr, turn: n.Expr
) -> n.Expr:
    tiles, steps = _Tiles(tr), list[n.Stmt]()
    card, cell = b.keep(card, steps), b.keep(cell, steps)
    tally = tiles.tally(card, cell, b.keep(b.op("mod", turn, n.Const(tiling.sides)), steps))
    if node.name != "fits":
        return b.do(tuple(steps), b.op("mod", tally, n.Const(_CLASH)))
    is_tile = b.op("has", n.Const(tiling.tiles, tiles.deck.size), card)
    tests = is_tile, b.op("has", tiles.spaces(), cell), b.op("lt", tally, n.Const(_CLASH))
    return b.do(tuple(steps), b.all_of(tests))


@rule("feature", "features", "is complete", "open ends", "bordering")
def _search(tr: Translator, node: Operation, tiling: Tiling, segments: n.Expr) -> n.Expr:
    found: n.Expr = getattr(_Tiles(tr), node.name.replace(" ", "_"))(segments)
    return found


def _of_tile_on(
    tiles: _Tiles, cell: n.Expr, part: Callable[[n.Expr], n.Expr], otherwise: n.Expr
) -> n.Expr:
    steps: list[n.Stmt] = []
    print_ = b.keep(tiles.print_on(cell), steps)
    return b.do(tuple(steps), b.cond(is_real(print_), part(print_), otherwise))


@rule("cell.tile")
def _tile(tr: Translator, node: Operation, tiling: Tiling, cell: n.Expr) -> n.Expr:
    return _of_tile_on(_Tiles(tr), cell, lambda print_: b.load(tiling.card.var, print_), b.NONE)


@rule("cell.turn")
def _turn(tr: Translator, node: Operation, tiling: Tiling, cell: n.Expr) -> n.Expr:
    return _of_tile_on(_Tiles(tr), cell, _Tiles(tr).turn, b.ZERO)


@rule("segment at")
def _segment_at(
    tr: Translator, node: Operation, tiling: Tiling, cell: n.Expr, side: n.Expr, port: n.Expr
) -> n.Expr:
    tiles = _Tiles(tr)

    def there(print_: n.Expr) -> n.Expr:
        return tiles.at_port(print_, tiles.own_side(side, tiles.turn(print_)), port)

    return _of_tile_on(tiles, cell, there, b.NONE)


@rule("cell.segments")
def _segments_on(tr: Translator, node: Operation, tiling: Tiling, region: n.Expr) -> n.Expr:
    tiles = _Tiles(tr)
    return gathered(region, tiles.width, lambda cell: tiles.segments_of(tiles.print_on(cell)))


@rule("card.segments")
def _segments_of(tr: Translator, node: Operation, tiling: Tiling, card: n.Expr) -> n.Expr:
    return _Tiles(tr).segments_of(_Tiles(tr).print_for(card))


@rule("segment.cell")
def _cell(tr: Translator, node: Operation, tiling: Tiling, segment: n.Expr) -> n.Expr:
    return _Tiles(tr).cell(_Tiles(tr).print_of(segment))


@rule("segment.cells")
def _cells(tr: Translator, node: Operation, tiling: Tiling, segments: n.Expr) -> n.Expr:
    return gathered(segments, tiling.tiled.var.width, lambda one: _cell(tr, node, tiling, one))
