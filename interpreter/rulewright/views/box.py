"""What is in a game's box: every component, with its number of copies."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rulewright.compiler.model import types as t
from rulewright.compiler.model.rules import MoveRule
from rulewright.core.operations import members_of
from rulewright.core.program import Position
from rulewright.scene.model import Board, Component, Dice, Piece, Spinner
from rulewright.views import contents, printed
from rulewright.views.lens import Lens
from rulewright.views.sight import Glimpse


def components(lens: Lens, board: Board | None, start: Position) -> Iterator[Component]:
    if board and not board.cropped:
        bare = (
            replace(
                s,
                pieces=(),
                tile=None,
                stacked=False,
                highlighted=False,
                changed=False,
                played=False,
                halo=None,
            )
            for s in board.sites
        )
        yield Component("board", "board", replace(board, sites=tuple(bare)))
    backs, faces = _backs(lens, start), printed.faces(lens.model)
    for card, copies in Counter(faces).items():
        is_tile = card.tile or card.cells
        yield Component("tile" if is_tile else "card", card.name, card, copies, backs[card.name])
    for piece, count in _pieces(lens, start):
        name = " ".join(filter(None, (piece.owner, piece.name, piece.caption)))
        yield Component("piece", name, piece, count)
    for variable in lens.model.looks.dice:
        kind = t.bundled(variable.type) or variable.type
        if isinstance(kind, t.Int) and kind.size <= 100:
            sides = tuple(face for face in range(kind.low, kind.high + 1) if face)
            count = None if t.bundled(variable.type) else variable.count * variable.capacity
            name = variable.name.replace("_", " ")
            yield Component("die", name, Dice(name, None, sides), count)
    yield from (Component("spinner", each.name, each) for _, each in spinners(lens))


def spinners(lens: Lens) -> Iterator[tuple[MoveRule, Spinner]]:
    for rule in lens.model.moves:
        if rule.name in lens.model.display.spinners and not rule.answer:
            (each,) = rule.parameters
            values = range(each.low, each.low + each.size)
            sectors = tuple(lens.wording.value(each.type, value) for value in values)
            yield rule, Spinner(printed.key(lens.model.rules[rule.rule].name), sectors)


def _backs(lens: Lens, start: Position) -> dict[str, str]:
    """By card, that of the pile in which it starts."""
    backs, cards = lens.model.looks.backs, lens.model.looks.cards
    found = dict.fromkeys((card.name for card in cards), backs.get("", ""))
    for pile in (each for each in lens.model.variables if each.name in backs):
        for entry in lens.sight.entries(pile, start, 0).values():
            held = members_of(entry) if isinstance(entry, int) else entry
            assert not isinstance(held, Glimpse | None)
            found |= {cards[card].name: backs[pile.name] for card in held}
    return found


def _pieces(lens: Lens, start: Position) -> Iterator[tuple[Piece, int | None]]:
    model, looks = lens.model, lens.model.looks
    if placed := model.placed:
        stock = placed.stock
        for at, piece in enumerate(looks.pieces):
            source = stock.sources[at] if stock else -1
            if bool(placed.neutral >> at % placed.kinds.size & 1) == (piece.owner is None):
                yield (
                    piece,
                    (stock.copies[at] if source == at else 0) if stock and source >= 0 else None,
                )
    yield from ((unit, 1) for unit in (model.units.looks if model.units else ()))
    for look in looks.loose:
        variable = look.variable
        if variable.role == "token":
            keys = lens.sight.entries(variable, start, 0)
            yield from ((contents.token(lens, look, at, key), 1) for at, key in enumerate(keys))
        else:
            yield from ((piece, None) for piece in contents.heaped(lens, look))
