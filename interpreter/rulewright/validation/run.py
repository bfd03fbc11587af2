"""One validation, from reading the file to the report."""

import os
from collections.abc import Mapping

from rulewright.diagnostics.errors import RulesetError, UsageError
from rulewright.source.document import open_document
from rulewright.validation import examples, names
from rulewright.validation.report import Finding, Report, counted, identity
from rulewright.validation.settings import Settings


def validate(
    game: str | os.PathLike[str],
    options: Mapping[str, object] | None = None,
    players: int | None = None,
    *,
    static: bool = False,
    sources: Mapping[str, str] | None = None,
) -> Report:
    """Checks a bundled game or a ruleset's file."""
    report = Report(os.fspath(game))
    try:
        settings = Settings(open_document(report.file, sources), options or {}, players)
    except UsageError:
        raise
    except RulesetError as fault:
        report.findings = list(map(Finding, fault.diagnostics))
        return report
    settings.load_all()
    found = [*settings.faults, *names.unused(settings)]
    report.checked.append(f"Read under {counted(len(settings.games), 'setting')}.")
    for name in () if static else settings.games[settings.usual].examples:
        if (setting := settings.of_example(name)) and (loaded := settings.load(setting)):
            found += examples.Run(loaded, name).failures
    report.findings = list({identity(each): Finding(each) for each in found[::-1]}.values())[::-1]
    return report
