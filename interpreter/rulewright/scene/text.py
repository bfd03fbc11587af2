"""A scene in plain characters, for where there can be neither a picture nor colour.

A diagram for a reader has coordinates and the pieces' own looks, and leaves out what is empty. A
`literal` one, for a program's log, has one ASCII letter for a piece and a line for every value.
What a grid of characters cannot hold, such as tiles, links and units' numbers, is listed under it.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import dist

from rich.cells import cell_len

from rulewright.scene.model import Board, Card, Piece, Scene, Segment, Site, Tile

_SIDES = {4: ("N", "E", "S", "W"), 6: ("NE", "E", "SE", "SW", "W", "NW")}


def diagram(scene: Scene, literal: bool = False) -> str:
    lines, scene = [], scene if literal else scene.without_repeats()
    if scene.board:
        draw = _map if scene.board.style == "map" else _board
        rows = [*draw(scene.board, literal), *_listed(scene.board)]
        lines = [f" {row}" for row in rows] if literal else [*rows, ""]
    for pile in scene.piles:
        held = [card.name if literal else card.face for card in pile.cards]
        if pile.hidden:
            held.append(f"{pile.hidden} face down" if literal else f"({pile.hidden} face down)")
        held += ["?"] * (literal and pile.hidden is None)
        if held or literal:
            lines.append(f"{pile.owner or ''} {pile.name}: {' '.join(held)}".strip())
        pictured = (card for card in dict.fromkeys(pile.cards) if card.tile or card.cells)
        lines += [] if literal else [f"  {card.name}: {_picture(card)}" for card in pictured]
    for dice in scene.dice:
        if dice.faces or literal:
            each = (f"{label} {face or '-'}".strip() for label, _, face in dice.labelled())
            faces = (", " if dice.labels else " ").join(each)
            lines.append(f"{dice.owner or ''} {dice.name}: {faces}".strip())
    for sheet in (sheet for sheet in scene.sheets if not (literal and sheet.facts)):
        for at, column in enumerate(sheet.columns, 1):
            entries = ", ".join(f"{row[0]} {row[at] or '-'}" for row in sheet.rows)
            lines.append(f"{column} {sheet.name}: {entries}".strip())
    seats, facts = [], [f"{name}: {value}" for name, value in scene.facts]
    facts += [f"reserve: {_reserve(scene.reserve)}"] * bool(scene.reserve)
    for seat in scene.seats:
        spare = [("reserve", _reserve(seat.reserve))] * bool(seat.reserve)
        score = [] if seat.score is None else [("score", f"{seat.score:{'' if literal else ','}}")]
        own = [*score, *seat.facts, *spare]
        if literal:
            facts += [f"{seat.name} {name}: {value}" for name, value in own]
        elif shown := ", ".join(map(" ".join, own)):
            seats.append(f"{seat.name}: {shown}")
    return "\n".join([*lines, *seats, *facts, scene.status])


def _board(board: Board, literal: bool) -> Iterator[str]:
    """Everything stands in the row and column of its centre, so that any shape of board works."""
    marks = {(x + 0.5, y + 0.5): "#" for x, y in board.walls}
    marks |= {(label.x, label.y): label.text for label in board.labels if not literal}
    for site in (site for site in board.sites if not site.ends):
        if mark := _letters(site) if literal else _looks(board, site):
            marks[site.x + site.width / 2, site.y + site.height / 2] = mark
    columns = sorted({x for x, _ in marks})
    width = max(map(cell_len, marks.values()), default=1)
    for y in sorted({y for _, y in marks}):
        row = (marks.get((x, y), "") for x in columns)
        yield " ".join(" " * (width - cell_len(mark)) + mark for mark in row).rstrip()


def _map(board: Board, literal: bool) -> Iterator[str]:
    """A line for each place, with where its links lead."""
    places = [site for site in board.sites if site.kind == "cell"]
    exits: dict[str, list[str]] = defaultdict(list)
    for link in (site for site in board.sites if site.ends):
        one, other = (_nearest(places, end) for end in link.ends)
        for start, end in ((one, other), (other, one))[: 2 - link.one_way]:
            exits[start].append(end + _aside(link.label, link.note))
    for site in places:
        held = _letters(site) if literal else "".join(_look(p, board) for p in site.pieces) or "·"
        leads = f"; to {', '.join(exits[site.name])}" * bool(exits[site.name])
        yield f"{site.name}{_aside(site.note)}: {held}{leads}"


def _nearest(places: list[Site], point: tuple[float, float]) -> str:
    return min(places, key=lambda site: dist(point, (site.x + 0.5, site.y + 0.5))).name


def _aside(*words: str) -> str:
    return f" ({', '.join(filter(None, words))})" * any(words)


def _listed(board: Board) -> Iterator[str]:
    standing: dict[str, list[str]] = defaultdict(list)
    cornered = _is_cornered(board)
    for site in board.sites:
        if site.tile:
            yield f"{site.name} {site.tile.name}: {_segments(site.tile)}"
        for piece in site.pieces:
            if piece.badges:
                numbers = ", ".join(map(" ".join, piece.badges))
                yield f"{site.name} {_named(piece)}: {numbers}"
            elif site.ends or (cornered and site.kind == "vertex"):
                standing[_named(piece)].append(site.name)
    yield from (f"{piece}: {', '.join(sites)}" for piece, sites in standing.items())
    if cornered and (notes := [f"{s.name} {s.note}" for s in board.sites if s.note]):
        yield "; ".join(notes)


def _is_cornered(board: Board) -> bool:
    return board.style == "hexes" and any(site.kind in ("edge", "vertex") for site in board.sites)


def _named(piece: Piece) -> str:
    name = piece.key or piece.name
    return f"{piece.owner} {name.removeprefix(f'{piece.owner} ')}" if piece.owner else name


def _reserve(pieces: tuple[Piece, ...]) -> str:
    return " + ".join(f"{piece.count or ''} {piece.key or piece.name}".strip() for piece in pieces)


def _picture(card: Card) -> str:
    """As a ruleset writes it."""
    if card.tile:
        return _segments(card.tile)
    width, height = (max(places) + 1 for places in zip(*card.cells, strict=True))
    rows = ("".join(".#"[(x, y) in card.cells] for x in range(width)) for y in range(height))
    return " / ".join(rows)


def _segments(tile: Tile) -> str:
    return "; ".join(
        " ".join([each.type, *_ports(each, tile.sides)])
        + _aside(each.name, each.mark, *map(_named, each.pieces))
        for each in tile.segments
    )


def _ports(segment: Segment, sides: int) -> Iterator[str]:
    """A side whose middle it reaches, or else the first or second end of that side."""
    for at, side in enumerate(_SIDES[sides]):
        if 3 * at + 1 in segment.ports:
            yield side
        else:
            yield from (f"{side}{end + 1}" for end in (0, 1) if 3 * at + 2 * end in segment.ports)


def _letters(site: Site) -> str:
    if site.tile and not site.pieces:
        return site.name
    bare = [piece for piece in site.pieces if piece.count and not piece.owner]
    held = (f"{p.count or ''}{p.letter * (bare != [p])}" for p in site.pieces)
    return "".join(held) or ("" if site.kind == "block" else ".")


def _looks(board: Board, site: Site) -> str:
    if site.tile:
        return f"[{site.name}]" + "".join(_look(piece, board) for piece in site.pieces)
    if board.cropped or (board.style == "hexes" and site.kind == "vertex"):
        held = "".join(_look(piece, board) for piece in site.pieces)
        return f"{site.name}:{held}" if held else site.name
    if site.kind == "block" or not (site.kind == "cell" or site.pieces):
        return ""
    if site.kind == "edge":
        return "-" if site.width else "|"
    held = "".join(_look(piece, board) for piece in site.pieces)
    if board.style == "pits":
        return held or "0"
    return held or ("·" if board.labels or board.walls else site.name)


def _look(piece: Piece, board: Board) -> str:
    # Where the look is the same for every player, only colour would tell them apart.
    rivals = (other for site in board.sites for other in site.pieces if other.owner != piece.owner)
    shared = any(other.owner and other.look == piece.look for other in rivals)
    look = piece.letter if piece.owner and shared else piece.look
    if piece.count is None or piece.owner:
        return f"{piece.count or ''}{look}"
    return f"{piece.count}{piece.letter * _has_sorts_of_heap(board)}"


def _has_sorts_of_heap(board: Board) -> bool:
    """Bare numbers would not say what they count, and two on a cell would read as one."""
    return len({p.name for site in board.sites for p in site.pieces if p.count and not p.owner}) > 1
