"""Spoils rulesets at random, and says what became of each."""

import random
import re

import rulewright
from rulewright.compiler.source import bundled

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


def outcome(text, luck, engine="reference"):
    """`refused`, `faulted` or `ran`. Anything but a diagnostic with a true place is let through."""
    sources, stage = {**SOURCES, "mutant.yaml": text}, "refused"
    try:
        game = rulewright.load("mutant.yaml", engine=engine, sources=sources)
        stage, state = "faulted", game.start()
        for _ in range(4):
            if state.over:
                break
            state = state.play(luck.choice(state.moves()))
            player = luck.choice(game.players)
            state.story(player)
        state.scene(game.players[0])
        assert state.scores.keys() == set(game.players)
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
