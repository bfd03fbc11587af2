"""Chess from any position, as a variant whose one example is that position."""

import rulewright

CORNERS = {"K": "h1", "Q": "a1", "k": "h8", "q": "a8"}


def chess_at(fen, engine="reference"):
    rows, side, castling, passed = fen.split()[:4]
    ranks = ("".join("." * int(c) if c.isdigit() else c for c in row) for row in rows.split("/"))
    diagram = "".join(f"      {rank}\n" for rank in ranks)
    rooks = " | ".join(CORNERS.get(right, "nowhere") for right in castling)
    text = (
        "format: 1\nextends: chess\nexamples:\n  it:\n"
        f"    to_move: {'white' if side == 'w' else 'black'}\n"
        f"    position: |\n{diagram}"
        f"    set: |\n      may_castle = {rooks}\n      passed = {passed.replace('-', 'none')}\n"
    )
    sources = {"position.yaml": text, **rulewright.load("chess").sources}
    return rulewright.load("position.yaml", engine=engine, example="it", sources=sources).start()
