"""A scene in plain characters, for where there can be neither a picture nor colour.

A diagram for a reader has coordinates and the pieces' own looks, and leaves out what is empty. A
`literal` one, for a program's log, has one ASCII letter for a piece and a line for every value.
"""

from collections.abc import Iterator

from rich.cells import cell_len

from rulewright.scene.model import Board, Piece, Scene, Segment, Site


def diagram(scene: Scene, literal: bool = False) -> str:
    lines = []
    if scene.board:
        rows = _board(scene.board, literal)
        lines = [f" {row}" for row in rows] if literal else [*rows, ""]
        lines += _details(scene.board)
    for owner, reserve in (("", scene.reserve), *((s.name, s.reserve) for s in scene.seats)):
        if spare := ", ".join(f"{p.count or ''} {p.key or p.name}".strip() for p in reserve):
            lines.append(f"{owner} reserve: {spare}".strip())
    for pile in scene.piles:
        held = [card.name if literal else card.face for card in pile.cards]
        if pile.hidden:
            held.append(f"{pile.hidden} face down" if literal else f"({pile.hidden} face down)")
        held += ["?"] * (literal and pile.hidden is None)
        if held or literal:
            lines.append(f"{pile.owner or ''} {pile.name}: {' '.join(held)}".strip())
    for dice in scene.dice:
        if dice.faces or literal:
            faces = " ".join("?" if face is None else str(face) for face in dice.faces)
            lines.append(f"{dice.owner or ''} {dice.name}: {faces}".strip())
    seats, facts = [], [f"{name}: {value}" for name, value in scene.facts]
    for seat in scene.seats:
        score = [] if seat.score is None else [("score", f"{seat.score:{'' if literal else ','}}")]
        if literal:
            facts += [f"{seat.name} {name}: {value}" for name, value in (*score, *seat.facts)]
        elif shown := ", ".join(map(" ".join, (*score, *seat.facts))):
            seats.append(f"{seat.name}: {shown}")
    return "\n".join([*lines, *seats, *facts, scene.status])


def _board(board: Board, literal: bool) -> Iterator[str]:
    """Everything stands in the row and column of its centre, so that any shape of board works."""
    marks = {(x + 0.5, y + 0.5): "#" for x, y in board.walls}
    marks |= {(label.x, label.y): label.text for label in board.labels if not literal}
    for site in board.sites:
        if mark := _letters(site) if literal else _looks(board, site):
            marks[site.x + site.width / 2, site.y + site.height / 2] = mark
    columns = sorted({x for x, _ in marks})
    width = max(map(cell_len, marks.values()), default=1)
    for y in sorted({y for _, y in marks}):
        row = (marks.get((x, y), "") for x in columns)
        yield " ".join(" " * (width - cell_len(mark)) + mark for mark in row).rstrip()


def _details(board: Board) -> Iterator[str]:
    """A line for each tile and each piece with numbers, which are too much for the diagram."""
    for site in board.sites:
        if site.tile:
            segments = ", ".join(map(_segment, site.tile.segments))
            yield f"{site.name}: {site.tile.name} ({segments})"
        for piece in (piece for piece in site.pieces if piece.badges):
            numbers = ", ".join(map(" ".join, piece.badges))
            yield f"{site.name}: {piece.key or piece.name} ({numbers})"


def _segment(segment: Segment) -> str:
    """Sides are counted clockwise from 1 at the top."""
    sides = "".join(dict.fromkeys(str(port // 3 + 1) for port in segment.ports))
    held = (f"with {piece.owner or 'a'} {piece.name}" for piece in segment.pieces)
    return " ".join(filter(None, [segment.type, segment.name, sides and f"at {sides}", *held]))


def _letters(site: Site) -> str:
    held = (f"{p.count or ''}{p.letter if p.owner or not p.count else ''}" for p in site.pieces)
    return "".join(held) or (site.name if site.tile else "" if site.kind == "block" else ".")


def _looks(board: Board, site: Site) -> str:
    if site.kind == "block" or not (site.kind == "cell" or site.pieces):
        return ""
    if site.tile and not site.pieces:
        return f"[{site.name}]"
    if site.kind == "edge" and not site.ends:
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
    return look if piece.count is None else f"{piece.count}{look if piece.owner else ''}"
