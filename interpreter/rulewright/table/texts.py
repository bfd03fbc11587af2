"""What is printed on each card, and on each row of another table that has a sentence."""

from rulewright.compiler.model import Model

_LOOKS = ("face", "note", "text", "colour", "color", "copies", "separate")
_BLANKS = ("", "-", "–", "—", "−", "no", "false")


def texts(model: Model) -> dict[str, str]:
    found = {card.name: card.note for card in model.looks.cards}
    for table in model.tables:
        for name, *cells in table.rows:
            row = dict(zip(map(str.lower, table.headings[1:]), cells, strict=True))
            if name in found or row.get("text"):
                facts = [
                    heading if cell in ("yes", "true") else f"{heading} {cell}"
                    for heading, cell in row.items()
                    if heading not in _LOOKS and cell not in _BLANKS
                ]
                words = row["text"] if row.get("text", "") not in _BLANKS else found.get(name, "")
                numbers = f"({'; '.join(facts).replace('_', ' ')})" if facts else ""
                found[name] = " ".join(f"{words} {numbers}".split())
    if model.cards:
        copies = zip(model.cards.labels, model.looks.cards, strict=True)
        found |= {label: found[card.name] for label, card in copies}
    return found
