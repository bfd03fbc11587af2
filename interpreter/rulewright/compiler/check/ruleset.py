"""Checks a whole document, and gives its typed tree.

Every name is declared before any clause is checked, so that the order of the file does not matter.
A faulty clause becomes an error node and checking goes on. But a fault in the players, board,
pieces, cards or tables leaves every name in doubt, so it ends the check with no tree.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath
from types import MappingProxyType

import rulewright.compiler.check.builtins  # noqa: F401  (it fills the table of built-ins)
from rulewright.compiler.check import unused
from rulewright.compiler.check.headroom import headroom
from rulewright.compiler.check.language import columns, footing, odds, origins, routines
from rulewright.compiler.check.language.clauses import context
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.secrecy import Analysis
from rulewright.compiler.check.sections import (
    board,
    cards,
    carrying,
    conduct,
    definitions,
    display,
    examples,
    flow,
    growing,
    histories,
    moves,
    pieces,
    results,
    rules,
    setting,
    shapes,
    sheets,
    spellings,
    state,
    strategies,
    tables,
    tiles,
    triggers,
    units,
    wordings,
)
from rulewright.compiler.check.sections import looks as appearance
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.check.vocabulary import vocabulary
from rulewright.compiler.model.declarations import Declarations, Looks, PrintedTable
from rulewright.compiler.source.document import Document, RuleSource
from rulewright.compiler.source.tree import Map
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.index import Index
from rulewright.compiler.typed.nodes import truth
from rulewright.diagnostics.errors import Diagnostic
from rulewright.diagnostics.report import Reporter


@dataclass(frozen=True)
class Checked:
    ruleset: typed.Ruleset | None
    index: Index
    faults: tuple[Diagnostic, ...]
    """If there are any, the tree is fit to be looked at, but not to be lowered."""
    rules: tuple[RuleSource, ...] = ()
    """As they are written, with those that are rows of tables."""


def check(
    document: Document,
    options: Mapping[str, object] | None = None,
    players: int | None = None,
    example: str | None = None,
    terms: bool = False,
) -> Checked:
    """Raises only `UsageError`, for options, players or an example that the game does not have."""
    checked, dice = _check(document, options, players, example, terms, frozenset())
    return _check(document, options, players, example, terms, dice)[0] if dice else checked


def _check(
    document: Document,
    options: Mapping[str, object] | None,
    players: int | None,
    example: str | None,
    terms: bool,
    dice: frozenset[str],
) -> tuple[Checked, frozenset[str]]:
    """With the kinds that turned out to be dice: only the last step shows what is rolled."""
    document = document.copy()
    report, sections = Reporter(document.report), document.sections
    ruleset = symbols = None
    with headroom(), report.until_closed():
        with report.attempt():
            setting.check_format(sections)
            given, players = examples.setting_of(document, example, options or {}, players)
            names, counts, usual = setting.read_players(sections)
            count = conduct.seat_count(document, counts, usual if players is None else players)
            symbols = Symbols(document, report, names, count)
            symbols.dice = dice
            ruleset = _ruleset(context(symbols), given, counts, usual, example)
        rules.parse_unread(document, report)
    sheets.blame_the_call(document, report)
    mentions = symbols.mentions.values() if symbols else ()
    listed = tuple(vocabulary(symbols)) if terms and symbols else ()
    index = Index(tuple(mention for each in mentions for mention in each.values()), listed)
    checked = Checked(ruleset, index, tuple(report), tuple(document.rules))
    return checked, odds.dice(symbols) if symbols else frozenset()


def _declare(
    cx: Context, written: sheets.Sheets
) -> tuple[Looks, tuple[PrintedTable, ...], list[RuleSource], list[state.Declared]]:
    """In the order in which each may name those before it."""
    symbols, sections = cx.symbols, cx.symbols.document.sections
    definitions.declare(cx, sections)
    board.read(cx, sections, written)
    growing.declare(cx)
    inks = appearance.players_colours(symbols)
    placed = pieces.declare_placed(cx, inks)
    written.read()
    faces = tiles.declare(cx, written, cards.declare(cx, written))
    board.lend_legend_to_tiles(symbols, written)
    unit_rows = units.take_rows(cx, written)
    faces = shapes.declare(cx, written, faces)
    printed = tables.read(cx, written)
    units.declare(cx, unit_rows, inks)
    board.declare_routes(cx, sections)
    state.declare_phases(cx, sections)
    in_force = [*rules.in_force(cx), *flow.as_rule(symbols)]
    symbols.rules = {source.name.value: index for index, source in enumerate(in_force)}
    moves.declare(cx, in_force)
    variables, loose = pieces.declare_loose(cx, inks)
    variables += [*state.declare(cx, sections), *cards.declare_piles(cx)]
    histories.declare(cx, sections)
    for variable, entry in variables:
        if "seen_by" in entry:
            symbols.secret[variable] = getattr(entry["seen_by"], "value", "")
    symbols.secret |= units.hidden(symbols, variables)
    triggers.declare(cx, in_force)
    symbols.complete = True
    looks = Looks("", "", inks, placed, tuple(loose), tuple(faces), ())
    return looks, printed, in_force, variables


def _ruleset(
    cx: Context, options: Mapping[str, object], counts: range, usual: int, example: str | None
) -> typed.Ruleset:
    symbols, document = cx.symbols, cx.symbols.document
    sections, written = document.sections, sheets.Sheets(symbols, options)
    settings = setting.read_options(cx, written.other_options)
    looks, printed, in_force, variables = _declare(cx, written)
    settings |= written.settings

    score, evaluation = results.measure(cx, "score"), results.measure(cx, "evaluation")
    (payoff_range, payoff_sum), ply_limit = results.payoffs(cx), results.ply_limit(cx)
    starts, secrets = state.read(cx, variables, looks.loose)
    starts = units.starts(symbols) | starts
    secrets |= pieces.secret_reserves(cx) | units.read_secrets(cx, variables)
    known_to = state.read_knowers(cx, variables)
    secret_kinds = pieces.read_secrets(cx, sections)
    growing.check_pieces(cx)
    history_keys = histories.read(cx, sections)
    clauses, manners = rules.read(cx, in_force)
    steps = flow.read(cx)
    looks = appearance.read(cx, looks, written.tables)
    shown = carrying.shown(cx, display.read(cx, looks, clauses.moves, in_force))
    staged = examples.read(cx, looks, settings, (counts, usual), example)
    starts, staged = triggers.laid_out(cx, starts, staged)
    worded = wordings.read(cx, clauses, in_force)
    clauses = spellings.read(cx, clauses, bool(secrets or secret_kinds))
    routines.check_bodies(cx)
    columns.check_unreached(cx)
    unused.check_definitions(cx)
    routines.check_bodies(cx)
    secrecy = Analysis(symbols, secrets, bool(secret_kinds))
    acting: list[typed.Move | typed.Clause | typed.Ending]
    acting = [*clauses.moves, *clauses.clauses, *clauses.endings]
    bodies = [each.body for each in acting]
    # Release 1.0 gave none of these warnings, so a ruleset that it could load gets none.
    if (symbols.pauses or (secrets and unused.is_newer(symbols))) and not symbols.report:
        secrecy.run([*bodies, steps or ()], clauses)
    as_usual = symbols.players.size == usual and all(x.default == v for x, v in settings.items())
    ways, guide = strategies.read(cx, clauses, secrecy.pauses(), as_usual and not symbols.report)
    routines.check_bodies(cx)
    stages: set[str] = set()
    if sound := not symbols.report:
        stages = flow.open_stages(symbols, steps or (), bodies, secrecy.is_open)
        unused.note_hidden_variables(symbols)
        rules.note_uses_out_of_force(cx, clauses, in_force)
        cards.note_decks(cx, variables)
        board.note_large_cells(symbols, sections)
        board.refuse_compass_on_a_map(symbols, sections)
        footing.warn(symbols, (clauses, steps, starts, score, evaluation, shown, staged))
        odds.warn(symbols)
        if unused.is_newer(symbols):
            symbols.notes.voice_doubts()
            settled = origins.settle(symbols, clauses.moves, [*bodies, steps or ()])
            clauses = replace(clauses, moves=settled)
        clauses = replace(
            clauses, moves=tuple(moves.numbered_moves(symbols, clauses.moves, in_force))
        )
    plain = all(ending.one_at_most and not ending.payoff for ending in clauses.endings)
    if payoff_sum is None and plain and symbols.players.size == 2:
        payoff_sum = 0

    examples_written = sections.section("examples")
    declarations = Declarations(
        file=document.file,
        sources=MappingProxyType(document.sources),
        sections=MappingProxyType({key.value: key.span for key, _ in sections}),
        title=_line(sections, "name", PurePath(document.file).stem) if sound else "",
        about=_line(sections, "about") if sound else "",
        warnings=symbols.notes.warnings,
        corrections=symbols.notes.corrections,
        unused=tuple(unused.warnings(symbols)) if sound else (),
        players=symbols.players,
        player_counts=counts,
        default_count=usual,
        settings=tuple(settings),
        options=MappingProxyType({option.name: value for option, value in settings.items()}),
        domains=tuple(symbols.domains),
        board=symbols.board,
        placed=symbols.placed,
        units=symbols.units,
        cards=symbols.cards,
        tiling=symbols.tiling,
        shapes=symbols.shapes,
        growth=symbols.growth,
        variables=tuple(symbols.variables),
        turn_order=MappingProxyType(symbols.turn_order),
        histories=tuple(symbols.histories),
        forgetful=frozenset(symbols.forgetful),
        counters=tuple(head.times for head in symbols.heads if head.times),
        looks=looks,
        piece_entries=(*pieces.entries(symbols), *units.entries(symbols)) if sound else (),
        tables=printed,
        texts=tuple(symbols.texts),
        messages=tuple(symbols.messages),
        written=MappingProxyType(
            {
                r.name.value: rules.written(document, r)
                for r in (*document.rules, *in_force)
                if sound
            }
        ),
        rules=tuple(map(rules.sentence, in_force)),
        conditional=frozenset(
            each.rule
            for each in clauses.clauses
            if each.when == "skip"
            or (each.when not in ("setup", "require") and "when" in in_force[each.rule].clauses)
        ),
        open_rules=frozenset(flow.open_rules(in_force, clauses, stages)),
        conduct=manners,
        payoff_range=payoff_range,
        payoff_sum=payoff_sum,
        ply_limit=ply_limit,
        scripts=MappingProxyType(
            {
                name: examples.script_of(examples_written.section(name))
                for name in examples_written.entries
                if sound
            }
        ),
    )
    return typed.Ruleset(
        *(declarations, tuple(symbols.requests), starts, secrets, secret_kinds, history_keys),
        *(clauses, score, evaluation, shown, staged, known_to),
        wordings=worded,
        flow=None
        if steps is None
        else typed.Clause(
            symbols.rules["flow"], "flow", truth(document.sections.span, True), steps
        ),
        pauses=secrecy.pauses(),
        together=symbols.together,
        strategies=ways,
        guide=guide,
    )


def _line(sections: Map, key: str, default: str = "") -> str:
    return " ".join(sections.word(key, default).split())
