"""Tells what `find` and `diff` found."""

from contextlib import suppress
from pathlib import Path

from rulewright import RulesetError, State
from rulewright.table import Table
from rulewright.validation import Diff, Side, Situation
from rulewright_cli import validating
from rulewright_cli.common import command_line, safe, warn
from rulewright_cli.terminal.drawing.canvas import BOLD, DIM, Canvas, paragraph, shelves, stack
from rulewright_cli.terminal.drawing.layout import draw
from rulewright_cli.terminal.screen import Screen

_GAP = 4
_ABOUT = {
    "players": "the number of players",
    "result": "the result",
    "turn": "who is to move",
    "score": "the score",
    "sight": "what a player sees",
    "moves": "the legal moves",
    "odds": "the odds",
    "fault": "whether the rules go wrong",
}


def saved(game: str, state: State, folder: Path | None) -> Path:
    text = Table.at(state, dict.fromkeys(state.game.players, "human"), 0).text()
    return validating.save({0: text}, game, folder, "found")[0]


def tell_situation(game: str, found: Situation, folder: Path | None) -> None:
    screen = Screen()
    if found.state and found.example:
        validating.tell_moves(screen, found.moves or ())
        screen.print_scene(found.state.scene(_viewer(found.state)))
        screen.say("\nTo keep it, add this under `examples:`")
        validating.tell_example(found.example)
        over = found.state.over
        aim, verb = ("step through", "replay") if over else ("play on from", "resume")
        try:
            screen.say(f"To {aim} it: {command_line(verb, str(saved(game, found.state, folder)))}")
        except OSError as failure:
            warn(f"The game cannot be saved: {failure}")
        verdict = "no shorter game makes it true" if found.proved else "there may be a shorter game"
        screen.write([(f"{game}: found; {verdict}.", BOLD)])
    else:
        verdict = "proved never to be true" if found.proved else "not found, but it may be possible"
        screen.write([(f"{game}: {verdict}.", BOLD)])
    validating.tell_checked(screen, found.checked)


def _viewer(state: State) -> str | None:
    players = (each for each in state.to_move if each in state.game.players)
    return next(players, None) if state.game.has_secrets else None


def tell_diff(game: str, other: str, found: Diff) -> None:
    screen = Screen()
    if difference := found.difference:
        validating.tell_moves(screen, difference.moves)
        width, first = (screen.width - _GAP) // 2, difference.sides[0].state.game.players
        seat = first.index(difference.viewer) if difference.viewer else None
        sides = zip((game, other), difference.sides, strict=True)
        columns = [_column(screen, name, side, seat, width) for name, side in sides]
        screen.say("")
        screen.print(shelves(columns, screen.width, _GAP))
        screen.say("")
        verdict = f"differ in {_ABOUT[difference.kind]}"
        verdict += "" if found.proved else "; a shorter game may show it"
    else:
        same = "are proved the same" + " in all that was compared" * bool(found.uncompared)
        verdict = same if found.proved else "did not differ in any game tried"
    screen.write([(f"{game} and {other} {verdict}.", BOLD)])
    validating.tell_checked(screen, found.checked)


def _column(screen: Screen, name: str, side: Side, seat: int | None, width: int) -> Canvas:
    state, game = side.state, side.state.game
    rules = [[(f"Rule {rule}:", BOLD), (safe(game.rule(rule).text), DIM)] for rule in side.rules]
    lines = [[(safe(side.text), BOLD)], *rules]
    parts = [stack(paragraph(line, width, 2) for line in lines)]
    with suppress(RulesetError):  # the difference may be that it cannot be shown
        scene = state.scene(_viewer(state) if seat is None else game.players[seat])
        parts.insert(0, draw(scene, screen.palette, width, screen.height))
    return stack([paragraph([(safe(name), BOLD)], width), *parts], gap=1)
