"""One validation, from reading the file to the report."""

import os
from collections.abc import Callable, Iterator, Mapping

from rulewright.compiler.pipeline import open_document
from rulewright.core.program import OUT_OF_FUEL
from rulewright.diagnostics.errors import RulesetError, UsageError, usage
from rulewright.game.internal import compiled
from rulewright.validation import examples, names, replay
from rulewright.validation.report import Finding, Mutants, Report, add, counted, has_code
from rulewright.validation.settings import Settings
from rulewright.validation.shortest import check_call

_PLAYING = 0.1  # of the progress, if slips are made too


def validate(
    game: str | os.PathLike[str],
    options: Mapping[str, object] | None = None,
    players: int | None = None,
    *,
    static: bool = False,
    mutate: bool = False,
    effort: float = 1,
    seed: int = 0,
    engine: str = "auto",
    sources: Mapping[str, str] | None = None,
    progress: Callable[[float], None] = lambda done: None,
) -> Report:
    """Checks a bundled game or a ruleset's file, and reports its faults without raising them.

    It tries options and numbers of players other than those given. `static` only reads the file.
    `effort` multiplies how much is played; at 0, only the examples are. `progress` is called with
    the part done, from 0 to 1. `mutate` also makes slips in the rules, to see which the examples
    and invariants would miss. A wrong call raises `UsageError`, as it does in `load`.
    """
    report = Report(os.fspath(game))
    check_call(report.file, engine, effort)
    if mutate and (static or not effort):
        raise usage(report.file, "effort", "Making slips in the rules needs games to be played.")
    try:
        document = open_document(report.file, sources)
        report.files = tuple(document.sources)
        settings = Settings(document, options or {}, players, engine)
    except UsageError:
        raise
    except RulesetError as fault:
        report.findings = list(map(Finding, fault.diagnostics))
        report.checked.append("It does not load, so nothing was played.")
        return report
    settings.load_all()
    report.checked.append(f"Read the rules under {counted(len(settings.games), 'setting')}.")
    if static:
        report.checked.append("No example was run, and no game played.")
        report.scope = "it was only read"
    elif effort:
        from rulewright.validation.playtest import Playtest  # Hypothesis is slow to import

        playtest = Playtest(settings, report, _examples(settings, report))
        playtest.run(
            effort, seed, engine, lambda done: progress(done * (_PLAYING if mutate else 1))
        )
    else:
        runs = _examples(settings, report)
        report.checked.append("No other game was played." if runs else "No game was played.")
        report.scope = "only its examples were played" if runs else "it was only read"
    for found in (
        *settings.faults,
        *(w for game in settings.games.values() for w in game.warnings),
        *names.unused(settings),
    ):
        add(report, Finding(found))
    report.findings.sort(key=_order)
    if mutate and report.ok:
        from rulewright.validation.mutation import Mutation  # it imports Hypothesis too

        mutation = Mutation(settings, effort, seed, engine)
        report.mutants = mutation.run(lambda done: progress(_PLAYING + done * (1 - _PLAYING)))
        report.checked += _told(report.mutants)
        if not all(map(settings.of_example, settings.games[settings.usual].examples)):
            report.checked.append("The examples that did not run might notice more.")
    elif mutate:
        report.checked.append("Mend the errors to see which slips would go unnoticed.")
    return report


def _told(mutants: Mutants) -> Iterator[str]:
    if mutants.untried:
        sample = mutants.tried + mutants.harmless + mutants.faulty
        yield (
            f"Tried a sample of {sample:,} of the {sample + mutants.untried:,} possible slips, "
            "spread over the rules. A higher `--effort` tries more, and another `--seed` others."
        )
    made = f"Made {counted(mutants.tried, 'slip')} that changed the game"
    noticed = f"{mutants.caught:,} {'was' if mutants.caught == 1 else 'were'} noticed"
    yield f"{made}, and {noticed}." if mutants.tried else f"{made}."
    if mutants.harmless:
        yield f"Set aside {counted(mutants.harmless, 'slip')} that changed no game that was tried."
    if mutants.faulty:
        yield f"Set aside {counted(mutants.faulty, 'slip')} with which the file would not load."


def _order(finding: Finding) -> tuple[bool, str, int, int]:
    found = finding.diagnostic
    return found.severity != "error", found.file, found.line, found.column


def _examples(settings: Settings, report: Report) -> list[examples.Run]:
    runs, written = list[examples.Run](), settings.games[settings.usual].examples
    for name in written:
        if has_code(report, OUT_OF_FUEL.code):  # each could take seconds to fail in the same way
            break
        game = settings.load(setting) if (setting := settings.of_example(name)) else None
        if game and name in compiled(game).model.examples:
            runs.append(run := examples.Run(game, name))
            for found in run.failures:
                if run.state:
                    add(report, replay.finding(found, run.state))
                else:
                    add(report, replay.at_the_start(found, game, name))
    passed, left = sum(not run.failures for run in runs), len(written) - len(runs)
    told = (
        f"{passed} of {counted(len(runs), 'example')} passed" if written else "It has no examples"
    )
    report.checked.append(told + f"; {left} did not run" * bool(left) + ".")
    return runs
