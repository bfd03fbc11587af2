"""Says which components are too strong, never worth taking or dominated.

A game may rest on a card by design, as on the dearest land: that is a staple. So a card is called
too strong only beside its peers, which are those of its type that cost as much or more.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from rulewright.analysis.catalogue import PRICES, Entry
from rulewright.analysis.figures import figure, span
from rulewright.analysis.records import Appraisal, Trials
from rulewright.analysis.statistics import Estimate
from rulewright.analysis.trials import FEW_PLAYERS
from rulewright.compiler.model import Model
from rulewright.compiler.model import types as t
from rulewright.core.operations import members_of
from rulewright.diagnostics.report import listing
from rulewright.game import Game
from rulewright.game.internal import compiled

TOO_STRONG, STAPLE, COMBINATION = "too strong", "staple", "combination"
DOMINATED, NEVER, NO_EFFECT = "dominated", "never worth taking", "no effect"
STRONG, _NOTHING = 0.3, 0.04  # of an even share of the wins
_MOST_PEERS = 0.75
_NEARLY_ALL, _FEW_CHANCES = 0.9, 0.03
_SELDOM_MET = 0.1  # chances a game
_NEARLY_ALWAYS = 9  # to one
_MOST_TOLD, _MOST_NAMED = 3, 8
_LOOKS = "text", "colour", "copies", "face", "note", "picture", "image", "art"


def judged(
    game: Game,
    entries: Sequence[Entry],
    found: Mapping[int, Appraisal],
    preferred: Callable[[int, int], int],
    cooperative: bool,
) -> dict[int, Appraisal]:
    """`preferred` tells how often one was taken while the other was on offer."""
    model, even = compiled(game).model, 0.5 if cooperative else 1 / len(game.players)
    cells = {number: _cells(model, entries[number]) for number in found}
    costs = {number: entries[number].price for number in found}
    verbs = {move.name for move in model.moves if move.parameters}
    acting = {rule.name for rule in game.rules}

    def peers(one: int) -> list[int]:
        table = [n for n in found if n != one and entries[n].domain == entries[one].domain]
        if entries[one].kind == "move":  # only those that it is ever on offer beside
            return [n for n in table if preferred(one, n) or preferred(n, one)]
        dearer = [n for n in table if costs[n] >= costs[one]]
        return [
            n for n in dearer if _types(model, entries[n]) & _types(model, entries[one])
        ] or dearer

    def crowds_out(one: int, other: int) -> bool:
        return preferred(one, other) > _NEARLY_ALWAYS * preferred(other, one)

    def outshines(one: int, other: int) -> bool:
        ours, theirs = found[one].worth, found[other].worth
        if crowds_out(one, other):  # with that for evidence too, the ranges may overlap
            return (ours.low or 0) > (theirs.value or 0)
        liked = found[one].way != "chosen" or preferred(one, other) >= preferred(other, one)
        return liked and entries[one].kind != "move" and _is_above(ours, theirs)

    def is_too_strong(one: int) -> bool:
        field, entry = peers(one), entries[one]
        if entry.kind == "move":  # one with inputs is how the game is played
            fit = len(field) > 1 and entry.name not in verbs and not cooperative
        else:  # without a rival or a choice, only a price can make it unfair
            fit = bool(field and (entry.price or not (cooperative or entry.way == "deployed")))
        return fit and sum(outshines(one, n) for n in field) >= _MOST_PEERS * len(field)

    def dominates(other: int, one: int) -> bool:
        if entries[other].domain != entries[one].domain or entries[one].kind == "move":
            return False
        ours, theirs = cells[one], cells[other]
        plain = acting.isdisjoint((entries[one].name, entries[other].name))
        alike = plain and all(isinstance(v, int) or v == theirs[k] for k, v in ours.items())
        same_price = costs[one] and all(ours.get(k) == theirs.get(k) for k in (*PRICES, "type"))
        return (
            bool(same_price or (alike and ours and costs[other] <= costs[one]))
            and _is_above(found[other].worth, found[one].worth)
            and crowds_out(other, one)
            and (found[other].missed.low or 0) > 0
        )

    def judge(one: int) -> Appraisal:
        each, gains = found[one], (found[one].worth.low or 0) > 0
        missed = gains or (each.wins.low or 0) > 0
        strong = (each.wins.value or 0) >= STRONG * even
        if each.partner:
            return replace(each, verdict=COMBINATION)
        if gains and strong and is_too_strong(one):
            return replace(each, verdict=TOO_STRONG)
        usual = not each.taken or (each.taken.value or 0) >= _NEARLY_ALL
        if usual and missed and (strong or each.kind == "move"):
            return replace(each, verdict=STAPLE)
        if _is_shunned(each) and (better := [n for n in found if dominates(n, one)]):
            nearest = min(better, key=lambda n: (-costs[n], found[n].worth.value))
            return replace(each, verdict=DOMINATED, dominated_by=entries[nearest].name)
        if _is_shunned(each) and (each.worth.high or 0) < 0:
            return replace(each, verdict=NEVER)
        ends = each.wins.low, each.wins.high
        met = not each.chances or (each.chances.value or 0) >= _SELDOM_MET
        if (
            met
            and not gains
            and all(end is not None and abs(end) < _NOTHING * even for end in ends)
        ):
            return replace(each, verdict=NO_EFFECT)
        return each

    return {number: judge(number) for number in found}


def _is_above(one: Estimate, other: Estimate) -> bool:
    return one.low is not None and other.high is not None and one.low > other.high


def _is_shunned(each: Appraisal) -> bool:
    """Nobody misses it, and few take it."""
    if not (each.taken and each.times_taken and each.chances) or (each.missed.low or 0) > 0:
        return False
    seldom = (each.times_taken.value or 0) < _FEW_CHANCES * (each.chances.value or 0)
    return seldom or (each.taken.value or 0) < FEW_PLAYERS


def _cells(model: Model, entry: Entry) -> dict[str, int | str]:
    """A number stays one. Anything else becomes text, which is only good for comparing."""
    if entry.domain < 0:
        return {}
    domain = model.domains[entry.domain]
    row = domain.members.index(entry.name)
    return {
        name: column.values[row] if isinstance(column.type, t.Int) else str(column.values[row])
        for name, column in domain.columns.items()
        if name not in _LOOKS
    }


def _types(model: Model, entry: Entry) -> set[int]:
    if (cell := _cells(model, entry).get("type")) is None:
        return set()
    several = isinstance(model.domains[entry.domain].columns["type"].type, t.Many)
    return set(members_of(int(cell))) if several else {int(cell)}


def amount(worth: Estimate, unit: str, ranged: bool = True) -> str:
    ends = span(worth, unit == "wins", signed=True) * ranged
    words = {"wins": "of the wins", "points": "points", "payoff": "in payoff"}[unit]
    return f"{figure(worth, unit == 'wins', signed=True)} {words}" + f" ({ends})" * bool(ends)


def sentences(components: Sequence[Appraisal], trials: Trials, early: bool) -> Iterator[str]:
    def called(verdict: str) -> list[Appraisal]:
        return [each for each in components if each.verdict == verdict]

    def names(some: Sequence[Appraisal]) -> str:
        return listing(f"`{each.name}`" for each in some)

    if not components:
        why = "no card, row, unit or kind of move that a player can take or leave"
        yield f"There is nothing to rank: {why if trials.games else 'no trial was finished'}."
        return
    for each in called(TOO_STRONG):
        wins = f", and {amount(each.wins, 'wins', False)}," * (trials.unit != "wins")
        yield (
            f"`{each.name}` looks too strong: it is worth {amount(each.worth, trials.unit)}{wins} "
            "to a player who has it, well beyond its peers."
        )
    if early and not called(TOO_STRONG):
        yield "It is too early to say whether anything is too strong."
    elif not called(TOO_STRONG):
        yield "Nothing is too strong beside its peers, beyond noise."
    pairs = {frozenset((x.name, x.partner)): x for x in reversed(called(COMBINATION))}
    for each in [*reversed(pairs.values())][:_MOST_TOLD]:
        other = "a second copy" if each.partner == each.name else f"`{each.partner}`"
        yield (
            f"`{each.name}` works with {other}. These players pass them by, but one who takes "
            f"both gains {amount(each.worth, trials.unit)}."
        )
    if staples := [each for each in called(STAPLE) if each.kind != "move"]:
        are, them = ("are staples", "them") if staples[1:] else ("is a staple", "it")
        yield (
            f"{names(staples)} {are}: nearly everyone has {them}, and does badly without. Unlike a "
            "bargain, a staple does not outshine its peers, so the game may be meant to rest on it."
        )
    if needed := [each for each in called(STAPLE) if each.kind == "move"]:
        yield f"Players need the move{'s' * bool(needed[1:])} {names(needed)}."
    if never := [
        x
        for x in sorted(components, key=lambda x: x.worth.value or 0)
        if x.verdict in (NEVER, DOMINATED) and (x.worth.high or 0) < 0
    ]:
        yield (
            f"Never worth taking, for these players: {names(never)}. The worst, `{never[0].name}`, "
            f"is worth {amount(never[0].worth, trials.unit)}."
        )
    for better in [*dict.fromkeys(each.dominated_by for each in called(DOMINATED))][:_MOST_TOLD]:
        worse = [each for each in components if each.dominated_by == better]
        yield (
            f"{names(worse)} {'are' if worse[1:] else 'is'} dominated by `{better}`, which is "
            "worth more at no greater cost, and nearly always preferred."
        )
    if idle := called(NO_EFFECT):
        yield f"Having {listing((f'`{x.name}`' for x in idle), 'or')} makes next to no difference."
    if left := [f"`{name}`" for name in trials.unmeasured]:
        left[_MOST_NAMED:] = [f"{len(left) - _MOST_NAMED} more"] * bool(left[_MOST_NAMED:])
        yield f"Not measured, since no player chose or began with them: {listing(left)}."
