"""What a rulebook says, before it is given a format. Every string may be an author's text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.compiler.model.declarations import PrintedTable, Rule
from rulewright.diagnostics.report import listing
from rulewright.game import Game, State, internal, load
from rulewright.game.internal import compiled
from rulewright.game.state import example_state
from rulewright.rulebook.census import played
from rulewright.scene import Piece, Scene

_FOR_DRAWING = ("colour", "color", "face", "separate", "picture")
_GROUPS = {
    "constitutive": "What the game is.",
    "operational": "What players may and must do.",
    "implicit": "Conduct, and what always holds.",
}
_MOST_LISTED = 60
_LONGEST_DEAL = 2000


@dataclass(frozen=True)
class Group:
    heading: str
    about: str
    rules: list[Rule]


@dataclass(frozen=True)
class Rows:
    name: str
    headings: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Illustration:
    title: str
    setting: str
    """How its options or players differ from the rulebook's, if they do."""
    pictures: list[tuple[str, Scene]]
    remarks: list[str]


def worded(value: object) -> str:
    """An option's value as a ruleset writes it."""
    return ("off", "on")[value] if isinstance(value, bool) else str(value)


def players(game: Game) -> str:
    counts, count = game.player_counts, len(game.players)
    others = (
        f" It takes {counts[0]} {'to' if counts.step == 1 else 'or'} {counts[-1]}."
        if len(counts) > 1
        else ""
    )
    return f"For {count} player{'s' * (count > 1)}: {listing(game.players, most=16)}.{others}"


def options(game: Game) -> Iterator[tuple[str, str]]:
    """Each setting in force, with what it means and what else it could be."""
    for option in game.settings:
        value, choices = game.options[option.name], option.choices
        if isinstance(choices, range):
            others = f"From {choices[0]} to {choices[-1]}."
        else:
            rest = listing((worded(choice) for choice in choices if choice != value), "or")
            others = f"Or: {rest}." if rest else ""
        yield f"{option.name} = {worded(value)}", f"{option.text} {others}".strip()


def strategies(game: Game) -> list[tuple[str, str]]:
    return [(each.name, each.text) for each in compiled(game).model.strategies]


def groups(game: Game) -> Iterator[Group]:
    for name, about in _GROUPS.items():
        if rules := [rule for rule in game.rules if rule.group == name]:
            yield Group(f"{name.capitalize()} rules", about, rules)


def components(game: Game) -> Iterator[tuple[str, str]]:
    model = compiled(game).model
    if model.board:
        kinds = Counter(site.kind for site in model.board.topology.sites)
        counts = (f"{n} {k}s".replace("vertexs", "vertices") for k, n in kinds.items())
        if model.board.layout.style == "map":
            counts = (each.replace("cell", "place").replace("edge", "link") for each in counts)
        grown = f"it grows as it is filled, to at most {model.board.topology.grows} cells"
        yield "board", grown if model.growth else listing(counts)
    looks = [*model.looks.pieces, *(p for look in model.looks.loose for p in look.pieces)]
    looks += model.units.looks if model.units else ()
    for name, text, owned, heap in model.piece_entries:
        shown = [p for p in looks if p.name == name and bool(p.owner) == owned]
        about = ", ".join(dict.fromkeys(map(_look, shown))) + ", in heaps" * heap
        yield name.replace("_", " "), f"{about}. {text}".strip(". ")
    if cards := Counter(card.face for card in model.looks.cards):
        faces = (face if count == 1 else f"{face} ×{count}" for face, count in cards.items())
        described = any(table.name == "cards" for table in _with_rules(game))
        kinds_of_card = f"{len(cards)} kind{'s' * (len(cards) > 1)}, as follows"
        about = kinds_of_card if described else listing(faces, most=_MOST_LISTED)
        sorts = {"tiles" if card.tile or card.cells else "cards" for card in model.looks.cards}
        yield f"{cards.total()} {' and '.join(sorted(sorts))}", about
    yield from rows_with_rules(game)
    if dice := [variable.name.replace("_", " ") for variable in model.looks.dice]:
        yield "dice", listing(dice)


def _with_rules(game: Game) -> list[PrintedTable]:
    """The tables in which some row is a rule, or whose `text` is whole sentences."""
    names = {rule.name for rule in game.rules if rule.group not in _GROUPS}
    return [
        table
        for table in compiled(game).model.tables
        for place, heading in enumerate(table.headings)
        if heading.casefold() == "text"
        and any(row[0] in names or row[place].endswith(".") for row in table.rows)
    ]


def rows_with_rules(game: Game) -> Iterator[tuple[str, str]]:
    """Each row of such a table, with its sentence and then its other cells."""
    return _described(_with_rules(game))


def listed_rows(game: Game) -> Iterator[tuple[str, str]]:
    """The same, and the cards even if they have no sentences: for where tables are not drawn."""
    ruled, every = _with_rules(game), compiled(game).model.tables
    return _described([each for each in every if each in ruled or each.name == "cards"])


def _described(tables: list[PrintedTable]) -> Iterator[tuple[str, str]]:
    for _, headings, rows, _ in tables:
        for name, *cells in rows:
            given = {h: c for h, c in zip(headings[1:], cells, strict=True) if c not in ("", "-")}
            text = "".join(given.pop(h) for h in list(given) if h.casefold() == "text")
            told = (pair for pair in given.items() if pair[0].casefold() not in _FOR_DRAWING)
            facts = "; ".join(f"{h.replace('_', ' ')}: {cell}" for h, cell in told)
            yield (
                name.replace("_", " "),
                f"{text} ({facts})".strip() if facts else text or "no text",
            )


def _look(piece: Piece) -> str:
    return f"{piece.look} {piece.owner}" if piece.owner else piece.look


def tables(game: Game) -> Iterator[Rows]:
    listed = _with_rules(game)
    for name, headings, rows, _ in (
        each for each in compiled(game).model.tables if each not in listed
    ):
        name = "tiles" if name == "cards" and headings[0].casefold() == "tile" else name
        yield Rows(name.replace("_", " ").capitalize(), list(headings), list(map(list, rows)))


def setup(game: Game) -> Scene:
    """Once luck has dealt, and as the first player sees it."""
    return played(game, 1, _LONGEST_DEAL, luck_alone=True).scene(game.players[0])


def illustrations(game: Game, others: bool = True) -> list[Illustration]:
    """Every example: first those for these options, then any `others`, each under its own."""
    found = []
    for name in game.examples:
        if name in compiled(game).model.examples:
            found.append(_illustration(name, "", example_state(game, name)))
            continue
        if not others:
            continue
        other = load(game.file, engine="reference", example=name, sources=game.sources)
        theirs = {option.name: option.default for option in game.settings} | other.options
        changes = [f"{k} = {worded(v)}" for k, v in theirs.items() if v != game.options.get(k)]
        changes += [f"{len(other.players)} players"] * (other.players != game.players)
        found.append(_illustration(name, f"With {listing(changes)}.", other.start()))
    return sorted(found, key=lambda illustration: bool(illustration.setting))


def _illustration(name: str, setting: str, end: State) -> Illustration:
    game, start = end.game, internal.trail(end)[0]
    script = compiled(game).model.scripts[name]
    # The reader takes the seat of the player whom the example is about.
    actors = [*end.to_move, *(actor for actor, _ in reversed(end.history)), *game.players]
    viewer = next(actor for actor in actors if actor in game.players)
    pictures = [("After" if end.ply else "", end.scene(viewer))]
    if end.ply and compiled(game).model.examples[name].staging is not None:
        pictures.insert(0, ("Before", start.scene(viewer)))
    remarks = []
    if end.ply:
        lead = "Then" if len(pictures) > 1 else "From the start"
        remarks.append(f"{lead}: {', '.join(str(move) for _, move in end.history)}.")
    for moves, lead in (script.legal, "The only moves"), (script.allow, "Allowed"):
        if moves:
            remarks.append(f"{lead}: {', '.join(move.value for move in moves)}.")
    sentences = {rule.name: rule.text for rule in game.rules}
    for move, rule in script.refuse:
        remarks.append(f"Not {move.value}: {sentences.get(rule.value, '')}")
    if end.ending:
        remarks.append(f"The game is over: {sentences[end.ending]}")
    return Illustration(name[:1].upper() + name[1:], setting, pictures, remarks)
