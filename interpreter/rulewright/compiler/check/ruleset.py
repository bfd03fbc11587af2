"""Checks a whole document: each section in turn, so that names exist before they are used."""

from collections.abc import Mapping

from rulewright.compiler.check.language.clauses import context
from rulewright.compiler.check.model import Ruleset
from rulewright.compiler.check.sections import (
    board,
    cards,
    conduct,
    definitions,
    display,
    examples,
    moves,
    pieces,
    results,
    rules,
    setting,
    state,
    tables,
)
from rulewright.compiler.check.world import World
from rulewright.compiler.source.document import Document


def check(
    document: Document,
    options: Mapping[str, object] | None = None,
    players: int | None = None,
    example: str | None = None,
) -> Ruleset:
    """Raises `RulesetError` with every fault that it finds."""
    report, sections = document.report, document.sections
    with report.attempt():
        setting.check_format(sections)
        given, players = examples.setting_of(document, example, options or {}, players)
        names, counts, default = setting.read_players(sections)
        count = conduct.seat_count(document, counts, default if players is None else players)
        world = World(names, count, report, document.notes)
        ruleset = Ruleset(document, world, counts, default)
        cx = context(world)
        setting.read_options(cx, ruleset, given)
        definitions.declare(cx, sections)
        # What follows names these kinds of thing everywhere, so a fault in one ends the check.
        board.read(cx, sections)
        display.read_colours(ruleset)
        pieces.declare_placed(cx, ruleset)
        new_rows = cards.declare(cx, ruleset)
        tables.read(cx, sections, new_rows)
        board.declare_routes(cx, sections)
        state.declare_phases(cx, sections)
        in_force = rules.in_force(cx, ruleset)
        moves.declare(cx, document, in_force)
        declared = [*pieces.declare_loose(cx, ruleset), *state.declare(cx, sections)]
        declared += cards.declare_piles(cx, ruleset)
        definitions.declare_histories(cx, sections)
        world.complete = True
        results.read(cx, ruleset)
        state.finish(cx, ruleset, declared)
        pieces.read_secrets(cx, sections)
        definitions.read_histories(cx, sections)
        rules.read(cx, ruleset, in_force)
        display.read(cx, ruleset)
        examples.read(cx, ruleset, example)
        definitions.check_unused(cx)
        report.stop_if_faulty()
        rules.note_uses_out_of_force(cx, ruleset, in_force)
        board.note_large_cells(world, sections)
        moves.number(ruleset)
    rules.parse_unread(document, report)
    report.stop_if_faulty()
    return ruleset
