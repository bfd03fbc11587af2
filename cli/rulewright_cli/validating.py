"""Tells what `validate` found, saves the games that show it, and watches for edits."""

import os
import re
import textwrap
import time
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from rulewright import UsageError
from rulewright.validation import Finding, Missed, Report
from rulewright_cli import kept
from rulewright_cli.common import command_line, print_diagnostics, safe, warn
from rulewright_cli.terminal.drawing.canvas import BOLD, DIM, PLAIN
from rulewright_cli.terminal.screen import Screen

_MOST_MOVES = 40  # of a long game, only the last are listed
_GLANCE = 0.2  # seconds between looks at the files


def tell(report: Report, folder: Path | None) -> None:
    screen = Screen()
    try:
        saved = save_games(report, folder)
    except OSError as failure:
        saved = {}
        warn(f"The games that show the faults cannot be saved: {failure}")
    for place, finding in enumerate(report.findings):
        print_diagnostics([finding.diagnostic], stderr=False)
        later = report.findings[place + 1 : place + 2]
        if not (later and finding.scene and _shown(later[0]) == _shown(finding)):
            _show(screen, finding, saved.get(place))
    missed = report.mutants.missed if report.mutants else ()
    _show_missed(screen, missed)
    errors = sum(found.severity == "error" for found in report.diagnostics)
    warnings = len(report.findings) - errors
    counts = (errors, "error"), (warnings, "warning"), (len(missed), "unnoticed slip")
    verdict = " and ".join(f"{n} {what}{'s' * (n > 1)}" for n, what in counts if n)
    scope = f"{'; ' if report.proved else ', but '}{report.scope}" * (
        bool(report.scope) and report.ok
    )
    screen.write([(f"{report.file}: {verdict or 'no faults found'}{scope}.", BOLD)])
    tell_checked(screen, report.checked)


def tell_checked(screen: Screen, lines: Iterable[str]) -> None:
    for line in lines:
        width = screen.width if screen.live else len(line) + 2
        screen.say(textwrap.fill(line, width, initial_indent="  ", subsequent_indent="    "))


def tell_moves(screen: Screen, moves: Sequence[str]) -> None:
    if moves:
        skipped = "…, " * (len(moves) > _MOST_MOVES)
        heading = f"After {len(moves):,} move{'s' * (len(moves) > 1)}: "
        screen.write([(heading, BOLD), (skipped + ", ".join(moves[-_MOST_MOVES:]), PLAIN)], 2)
    else:
        screen.say("Before any move:", BOLD)


def _show_missed(screen: Screen, missed: Sequence[Missed]) -> None:
    """Slips that one example would catch stand together."""
    groups: dict[object, list[Missed]] = {}
    for slip in missed:
        groups.setdefault(slip.example or slip, []).append(slip)
    for group in groups.values():
        for slip in group:
            place = f"{slip.file}:{slip.line}:{slip.column}: "
            screen.write([(place, BOLD), (f"Nothing would notice {slip.change}.", PLAIN)], 2)
            screen.say(f"  {slip.line:3} | {slip.source.strip()}", DIM)
        first = group[0]
        tell_moves(screen, first.moves)
        screen.write([("As written: ", BOLD), (first.written, PLAIN)], 2)
        screen.write(
            [(f"With the {'first ' * (len(group) > 1)}slip: ", BOLD), (first.slipped, PLAIN)], 2
        )
        if first.example:
            screen.say("If the rules are right as written, add this under `examples:`")
            tell_example(first.example)
        else:
            screen.say("No example could be written for this.\n")


def tell_example(example: str) -> None:
    """Never wrapped or coloured, since it is to be pasted."""
    print(f"\n{safe(example, lines=True)}\n", flush=True)


def mutants_json(reports: Sequence[Report]) -> dict[str, object]:
    each = [report.mutants for report in reports if report.mutants]
    keys = ("file", "line", "column", "change", "moves", "example")
    return {
        "tried": sum(mutants.tried for mutants in each),
        "caught": sum(mutants.caught for mutants in each),
        "missed": [{key: getattr(slip, key) for key in keys} for m in each for slip in m.missed],
        "untried": sum(mutants.untried for mutants in each),
    }


def _shown(finding: Finding) -> object:
    return finding.diagnostic.moves, finding.scene, finding.story


def _show(screen: Screen, finding: Finding, saved: Path | None) -> None:
    moves = finding.diagnostic.moves
    if moves or finding.scene:
        tell_moves(screen, moves or ())
    if finding.scene:
        screen.print_scene(finding.scene)
    for event in finding.story:
        screen.write([(event.text, PLAIN), (f"  [{event.rule}]" if event.rule else "", DIM)], 2)
    if moves and finding.scene and not finding.story:
        screen.say(f"This is the board before the last move, {moves[-1]}.")
    if saved and moves:
        screen.say(f"To step through it: {command_line('replay', str(saved))}")
    if moves or finding.scene:
        screen.say("")


def save_games(report: Report, folder: Path | None) -> dict[int, Path]:
    """By the finding's place."""
    games = {
        place: finding.saved_game
        for place, finding in enumerate(report.findings)
        if finding.saved_game and finding.diagnostic.moves
    }
    return save(games, report.file, folder, "faults")


def save(games: Mapping[int, str], ruleset: str, folder: Path | None, kind: str) -> dict[int, Path]:
    """With no folder, they take the place of the last ones of their kind for this ruleset. Each is
    then named by its checksum, so that one which someone has played on in is known, and stays."""
    name, own = re.sub(r"[^\w-]", "-", Path(ruleset).stem)[:40], folder is None
    if folder is None:
        folder = kept.folder() / kind / _checksum(os.fsencode(os.path.abspath(ruleset)))
        for old in folder.glob(f"*{kept.SUFFIX}"):
            if _checksum(old.read_bytes()) in old.name:
                old.unlink()
    saved = {}
    for place, text in games.items():
        folder.mkdir(parents=True, exist_ok=True)
        data, number = text.encode(errors="replace"), 0
        stem = f"{name}-{_checksum(data)}" if own else name
        while place not in saved:
            number += 1
            file = folder / f"{stem}-{number}{kept.SUFFIX}"
            with suppress(FileExistsError), file.open("xb") as stream:
                stream.write(data)
                saved[place] = file
    return saved


def _checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def watch(files: Sequence[str], check: Callable[[str], Report]) -> NoReturn:
    """Until interrupted. A file that goes missing meanwhile is waited for."""
    screen, watched, first = Screen(), dict.fromkeys(files), True
    while True:
        # Taken before the run, so that a save in the middle of one brings another.
        seen = kept.stamps(watched)
        if screen.live:
            screen.wipe()
        for file in files:
            try:
                report = check(file)
            except UsageError as wrong:
                if first:
                    raise
                warn(f"Error: {wrong}")
            else:
                watched |= dict.fromkeys([*report.files, *(d.file for d in report.diagnostics)])
        seen, first = kept.stamps(watched) | seen, False
        screen.say(f"{time.strftime('%H:%M:%S')} Waiting for a save. Ctrl-C stops.", DIM)
        while kept.stamps(watched) == seen:
            time.sleep(_GLANCE)
        time.sleep(_GLANCE)  # an editor may save in several steps
