"""What stands on the board and lies in the piles, as one viewer sees it."""

from dataclasses import replace

from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.core.operations import members_of
from rulewright.core.program import Position
from rulewright.scene.model import Dice, Piece, Pile
from rulewright.views.lens import Lens
from rulewright.views.sight import Glimpse


def named(lens: Lens, variable: Variable, keys: tuple[int, ...]) -> tuple[str, str | None]:
    """The name of one entry of a variable, and whose it is."""
    words, owner = [variable.name.replace("_", " ")], None
    for key, value in zip(variable.keys, keys, strict=True):
        if key is lens.model.players and owner is None:
            owner = lens.players[value]
        else:
            words.append(key.members[value] if isinstance(key, t.Domain) else str(value))
    return " ".join(words), owner


def pieces(lens: Lens, position: Position, viewer: int) -> dict[int, list[Piece]]:
    """By site: the piece that stands there, then heaps and tokens."""
    display, placed, players = lens.model.looks, lens.model.placed, lens.players
    found: dict[int, list[Piece]] = {}
    for cell, (owner, kind) in lens.sight.pieces(position, viewer).items():
        assert placed
        if kind < 0:
            found[cell] = [Piece("piece", "?", "?", "disc", display.colours[owner], players[owner])]
        else:
            found[cell] = [display.pieces[owner % (len(players) + 1) * placed.kinds.size + kind]]
    for look in display.loose:
        variable = look.variable
        entries = lens.sight.entries(variable, position, viewer)
        for index, (keys, entry) in enumerate(entries.items()):
            if not isinstance(entry, int):
                continue
            if variable.role == "heap" and entry:
                piece = look.pieces[keys[0] if len(keys) == 2 else -1]
                found.setdefault(keys[-1], []).append(replace(piece, count=entry))
            elif variable.role == "token" and entry >= 0:
                name, whose = named(lens, variable, keys)
                piece = look.pieces[players.index(whose) if whose else look.owner]
                caption = name.removeprefix(variable.name.replace("_", " ")).strip()
                key = f"{whose} {name}" if whose else name
                colour = look.colours[index % len(look.colours)] if look.colours else piece.colour
                piece = replace(piece, key=key, caption=caption, colour=colour)
                found.setdefault(entry, []).append(piece)
    return found


def piles(lens: Lens, position: Position, viewer: int) -> tuple[Pile, ...]:
    found, faces = list[Pile](), lens.model.looks.cards
    for variable in (each for each in lens.model.variables if each.role == "pile"):
        for keys, entry in lens.sight.entries(variable, position, viewer).items():
            name, owner = named(lens, variable, keys)
            hidden = None if entry is None else 0
            if isinstance(entry, Glimpse):
                cards = [] if entry.top is None else [entry.top]
                hidden = entry.size - len(cards)
            else:
                cards = list(members_of(entry) if isinstance(entry, int) else entry or ())
            held = owner is not None and all(pile.owner != owner for pile in found)
            top_only = bool(variable.length and (variable in lens.model.secrets)) and owner is None
            stacked = top_only or not (held or cards)
            shown = tuple(faces[card] for card in cards)
            found.append(Pile(name, owner, shown, hidden, stacked, held))
    return tuple(found)


def dice(lens: Lens, position: Position, viewer: int) -> tuple[Dice, ...]:
    """A die that shows 0 has not been thrown."""
    found: dict[tuple[str, str | None], list[int | None]] = {}
    for variable in lens.model.looks.dice:
        for keys, entry in lens.sight.entries(variable, position, viewer).items():
            faces = found.setdefault(
                (variable.name.replace("_", " "), named(lens, variable, keys)[1]), []
            )
            if isinstance(entry, Glimpse):
                faces += [None] * entry.size
            else:
                faces += [
                    face for face in (entry if isinstance(entry, tuple) else [entry]) if face != 0
                ]
    return tuple(Dice(name, owner, tuple(faces)) for (name, owner), faces in found.items())
