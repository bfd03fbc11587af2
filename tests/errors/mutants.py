"""Spoils rulesets at random, and says what became of each."""

import random
import re
from pathlib import Path

import lockstep
import rulewright
from errors.wrong_types import HOSTS, SLOT
from pauses.generated import Ruleset
from rulewright.compiler.source import bundled
from rulewright.game.internal import compiled

SOURCES = {
    f"<bundled>/{name}.yaml": path.read_text("utf-8") for name, path in bundled.rulesets().items()
}
TOKEN = re.compile(r"\w+|[^\w\s]")
STRAYS = [*"[]{}(),:#\"'|&*!-.=<>\t \n%/\\?0", ": ", " #", "..", "- ", "-1", "999999", "none", "[]"]


def misspelt(word, luck):
    at = luck.randrange(len(word))
    before, letter, after = word[:at], word[at], word[at + 1 :]
    return before + luck.choice(
        [after, letter * 2 + after, after[:1] + letter + after[1:], letter.upper() + after]
    )


def mutated(text, luck):
    """Deletes, swaps, repeats or misspells one line or token."""
    lines = text.split("\n")
    at, other = (luck.randrange(len(lines)) for _ in range(2))
    tokens = list(TOKEN.finditer(text))
    token, donor = luck.choice(tokens), luck.choice(tokens)
    words = [each for each in tokens if each[0][0].isalnum()]
    match luck.randrange(12):
        case 0:
            del lines[at]
        case 1:
            lines[at], lines[other] = lines[other], lines[at]
        case 2:
            lines.insert(at, lines[other])
        case 3:
            lines[at] = luck.choice(
                [" " + lines[at], "  " + lines[at], lines[at][1:], lines[at][2:]]
            )
        case 4:
            lines[at] = f"{lines[at].partition(': ')[0]}: {lines[other].partition(': ')[2]}"
        case 5 | 6 | 7 as kind:
            new = ["", donor[0], luck.choice(STRAYS) + token[0]][kind - 5]
            return text[: token.start()] + new + text[token.end() :]
        case kind:
            word = luck.choice(words)
            new = misspelt(word[0], luck) if kind < 10 else luck.choice(words)[0]
            return text[: word.start()] + new + text[word.end() :]
    return "\n".join(lines)


def outcome(text, luck, native=False, plies=4, **files):
    """`refused`, `faulted` or `ran`. Anything but a diagnostic with a true place is let through."""
    sources, stage = {**SOURCES, "mutant.yaml": text, **files}, "refused"
    try:
        game = rulewright.load("mutant.yaml", engine="reference", sources=sources)
        stage, state = "faulted", game.start()
        for _ in range(plies):
            if state.over:
                break
            state = state.play(luck.choice(state.moves()))
            player = luck.choice(game.players)
            state.story(player)
            state.prompt(player)
        state.scene(game.players[0])
        assert state.scores.keys() == set(game.players)
        if native:
            lockstep.play(compiled(game).program, ["reference", "native"], plies + 2)
    except rulewright.RulesetError as fault:
        assert fault.diagnostics
        for found in fault.diagnostics:
            line = sources[found.file].split("\n")[found.line - 1]
            assert found.source == line and 1 <= found.column <= len(line) + 1, found
        return stage
    return "ran"


def mutant_of(name, seed):
    luck = random.Random(f"{name} {seed}")
    return mutated(SOURCES[f"<bundled>/{name}.yaml"], luck), luck


SHEET = '''\
My deck,,,,
,,,,
Card,Copies,Cost,Types,Rules text
Goblin,3,1,"red, small","Deal 1, then ""draw"""
Fire Bolt,2,"1,000",red,"Burn
twice"
Élan,1,−5,small,
'''
SHEET_USER = """\
format: 1
players: [a, b]
cards: {file: cards.csv}
piles: {deck: {}, hand: {per: player}}
score: sum(card.cost for card in hand[player] & red)
rules:
  constitutive:
    taking: {text: Take., move: take(card in deck), do: "put(card, hand[mover])"}
    ending: {text: Stop., end: not any(deck)}
"""
DRAWN = re.compile(r"(?m)^( *)(?:cards|jobs|beside|layout): \|\n(?:\1 .*\n)+")


def spoilt_drawing(luck, native=False):
    """The outcome of spoiling a spreadsheet, a table or a layout."""
    if luck.random() < 0.3:
        return outcome(SHEET_USER, luck, native, **{"cards.csv": mutated(SHEET, luck)})
    text = SLOT.sub(r"\1", luck.choice(HOSTS[1:]))
    part = luck.choice(list(DRAWN.finditer(text)))
    return outcome(text.replace(part[0], mutated(part[0][:-1], luck) + "\n"), luck, native)


DOCS = Path(__file__).parents[2] / "docs"
# Small, and dense in the forms that pause, so that most changes fall on one.
PAUSING = [
    *(path.read_text("utf-8") for path in sorted(DOCS.with_name("tests").glob("pauses/*.yaml"))),
    *(
        text
        for page in ("pauses", "turns", "cards", "bundles")
        for text in re.findall(
            r"(?s)```yaml\n(format:.*?)```", (DOCS / f"{page}.md").read_text("utf-8")
        )
    ),
]
WORDS = """choose may roll deal menu together take_turn test_endings() flow_ended chooser selection
this controller mover others players nobody none true break continue return again() cancel() 0 -1
1..0 [] "done" hand deck count optional required ordered where seen_by by when""".split()  # noqa: SIM905


def spoilt_pauses(luck, native=False):
    """The outcome of spoiling a ruleset that pauses: at random, or with a word of the pauses."""
    text = luck.choice(PAUSING) if luck.random() < 0.9 else Ruleset(luck.randrange(99)).text()
    if luck.random() < 0.5:
        return outcome(mutated(text, luck), luck, native, 40 if native else 12)
    steps = re.finditer(r"(?m)^ +(?!text:).*[(=].*", text)
    words = [(line.start(), word) for line in steps for word in re.finditer(r"\w+", line[0])]
    at, word = luck.choice(words)
    text = text[: at + word.start()] + luck.choice(WORDS) + text[at + word.end() :]
    return outcome(text, luck, native, 40 if native else 12)
