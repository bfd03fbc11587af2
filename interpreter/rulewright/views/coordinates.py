"""Which coordinates stand round a grid that has edges or vertices: those that its moves name."""

from functools import lru_cache

from rulewright.compiler.model import Model
from rulewright.compiler.model.rules import Parameter
from rulewright.core import nodes as n
from rulewright.scene.model import Label


@lru_cache(maxsize=8)
def labels(model: Model) -> tuple[Label, ...]:
    """Where moves may name both squares and lines, the lines' go on the far sides."""
    assert model.board
    layout, sites = model.board.layout, model.board.topology.sites
    lines = tuple(Label(*label) for label in layout.labels)
    if layout.style != "dots" or not lines:
        return lines
    named = 0
    for parameter in (each for move in model.moves for each in move.parameters):
        named |= _offered(parameter) if parameter.domain is model.board.cells else 0
    kinds = {site.kind for at, site in enumerate(sites) if named >> at & 1}
    if "cell" not in kinds:
        return lines
    # A square has the letter of the line on its left, and the lesser number of its two others.
    width = max(box.x + box.width for box in layout.boxes)
    height = max(box.y + box.height for box in layout.boxes)
    letters = {
        (label.x, label.y): label for label in lines if label.text.isalpha() and label.y > -1
    }
    numbers = {(label.text, label.x): label for label in lines if label.text.isdigit()}
    cells = [(s, box) for s, box in zip(sites, layout.boxes, strict=True) if s.kind == "cell"]
    lefts, middles = {box.x for _, box in cells}, {str(s.row): box.y + 0.5 for s, box in cells}
    found = [Label(label.text, x + 0.5, y) for (x, y), label in letters.items() if x in lefts]
    found += [Label(text, x, middles[text]) for text, x in numbers if text in middles]
    found += [label for label in lines if label.y < -1]  # the headings of players' own boards
    if kinds & {"edge", "vertex"} and len(numbers) == len({text for text, _ in numbers}):
        found += [Label(each.text, each.x, height - each.y) for each in letters.values()]
        found += [Label(each.text, width + 0.5, each.y) for each in numbers.values()]
    return tuple(dict.fromkeys(found))


def _offered(parameter: Parameter) -> int:
    if parameter.values:
        return sum({1 << value for value in parameter.values if value >= 0})
    return _at_most(parameter.members) if parameter.members else -1


def _at_most(region: n.Expr) -> int:
    """The sites that a region could ever hold; all of them, if that cannot be told."""
    match region:
        case n.Const(value):
            return value
        case n.Op("and", (one, other)):
            return _at_most(one) & _at_most(other)
        case n.Op("or", (one, other)) | n.Cond(_, one, other):
            return _at_most(one) | _at_most(other)
        case n.Op("minus", (one, _)):
            return _at_most(one)
    return -1
