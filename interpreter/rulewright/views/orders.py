"""What to tell a player to do, for a move that has no `prompt`."""

from rulewright.compiler.model.rules import MoveRule
from rulewright.views.english import a, noun
from rulewright.views.lens import Lens
from rulewright.views.story import BARE, takes_card

_PUTTING = ("add", "drop", "lay", "place", "play", "put")
_HANDLING = """bid buy cast choose discard draw gain give keep pass pick reveal sell show summon
    take trash""".split()  # noqa: SIM905


def order(lens: Lens, move: MoveRule, alone: bool) -> str:
    """Such as `roll`, `play a card` or `choose where to sow`, from its name and its inputs. Unless
    it stands `alone`, it is kept short."""
    model, name = lens.model, move.name.replace("_", " ")
    word, _, more = name.partition(" ")
    verb = word if word in (*_PUTTING, "fire", "go", "shoot", "open") else lens.verb_of(move)
    inputs = [each for each in move.parameters if each.size > 1]
    sites = [each for each in inputs if each.domain and model.is_cells(each.domain)]
    if not inputs:
        return BARE.get(name, name if verb else f"choose “{name}”")
    if verb is None:
        return f"choose {a(name)}" if name in lens.nouns else f"make {a(f'“{name}”')} move"
    if more:
        return name
    if takes_card(lens, move) and verb in (*_PUTTING, *_HANDLING):
        return f"{verb} a {_card(lens, move, verb)}"
    if len(sites) > 1 and verb in (*_PUTTING, "advance", "move", "slide", "step"):
        return f"move {a(_piece(lens))}"
    if len(sites) == 1 and verb in _PUTTING and not model.cards:
        return f"{verb} {a(_piece(lens))}"
    if len(inputs) == 1 and inputs[0].domain and verb in ("choose", "name", "pick"):
        return f"{verb} {a(inputs[0].domain.name.replace('_', ' '))}"
    if alone and model.board and [each.domain for each in inputs] == [model.board.directions]:
        return f"choose which way to {verb}"
    if alone and (sites or takes_card(lens, move)):
        return f"choose {'where' if len(sites) == 1 else 'how'} to {verb}"
    return verb


def _card(lens: Lens, move: MoveRule, verb: str) -> str:
    """Where only some of the deck is tiles, the input's name or the verb says which is meant."""
    model = lens.model
    if not (model.cards and (kept := model.tiling or model.shapes)):
        return "card"
    name = next(each.name for each in move.parameters if each.domain is model.cards)
    laid = name in ("tile", "shape", "piece") or (name != "card" and verb in ("lay", "place"))
    if not laid and kept.tiles.bit_count() < model.cards.size:
        return "card"
    return "tile" if model.tiling else "shape"


def _piece(lens: Lens) -> str:
    names = {entry.name for entry in lens.model.piece_entries}
    return noun(names.pop().replace("_", " "), 1) if len(names) == 1 else "piece"
