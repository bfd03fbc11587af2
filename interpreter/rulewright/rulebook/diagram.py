"""A scene in plain characters, for Markdown, where a picture would need a file of its own."""

from collections.abc import Iterator

from rich.cells import cell_len

from rulewright.scene import Board, Piece, Scene, Site


def diagram(scene: Scene) -> list[str]:
    lines = [*_board(scene.board), ""] if scene.board else []
    for pile in scene.piles:
        held = [card.face for card in pile.cards]
        held += [f"({pile.hidden} face down)"] if pile.hidden else []
        if held:
            lines.append(f"{pile.owner or ''} {pile.name}: {' '.join(held)}".strip())
    for dice in scene.dice:
        if dice.faces:
            faces = " ".join("?" if face is None else str(face) for face in dice.faces)
            lines.append(f"{dice.owner or ''} {dice.name}: {faces}".strip())
    for seat in scene.seats:
        facts = [f"score {seat.score:,}"] if seat.score is not None else []
        if facts := facts + [f"{name} {value}" for name, value in seat.facts]:
            lines.append(f"{seat.name}: {', '.join(facts)}")
    lines += [f"{name}: {value}" for name, value in scene.facts]
    return [*lines, scene.status]


def _board(board: Board) -> Iterator[str]:
    """Everything stands in the row and column of its centre, so that any shape of board works."""
    marks = {(x + 0.5, y + 0.5): "#" for x, y in board.walls}
    marks |= {(label.x, label.y): label.text for label in board.labels}
    sites = [s for s in board.sites if s.kind == "cell" or (s.kind != "block" and s.pieces)]
    for site in sites:
        marks[site.x + site.width / 2, site.y + site.height / 2] = _mark(board, site)
    columns = sorted({x for x, _ in marks})
    width = max(map(cell_len, marks.values()), default=1)
    for y in sorted({y for _, y in marks}):
        row = (marks.get((x, y), "") for x in columns)
        yield " ".join(" " * (width - cell_len(mark)) + mark for mark in row).rstrip()


def _mark(board: Board, site: Site) -> str:
    if site.kind == "edge":
        return "-" if site.width else "|"
    held = "".join(_piece(piece, board) for piece in site.pieces)
    if board.style == "pits":
        return held or "0"
    return held or ("·" if board.labels or board.walls else site.name)


def _piece(piece: Piece, board: Board) -> str:
    # Where the look is the same for every player, only colour would tell them apart.
    rivals = (other for site in board.sites for other in site.pieces if other.owner != piece.owner)
    shared = any(other.owner and other.look == piece.look for other in rivals)
    look = piece.letter if piece.owner and shared else piece.look
    return look if piece.count is None else f"{piece.count}{look if piece.owner else ''}"
