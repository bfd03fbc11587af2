"""Rulesets that parse, with values of any type in any clause, section, operator or built-in."""

import re

from rulewright.compiler.check.language.builtin import BUILTINS
from rulewright.compiler.check.sections.definitions import library

HOST = """\
format: 1
players: [x, o]
options:
  size: {range: <3..5>, default: <3>}
  mode: {choices: <[slow, fast]>, default: <slow>}
board:
  grid: <size x size>
  edges: <true>
  regions: {centre: <b2>, home: {x: <row(1)>, o: <row(3)>}}
  routes: {lap: <[a1, b1, c1]>}
pieces:
  mark: {x: <X>, o: O, letter: <M>, seen_by: <players>}
  wall: {look: <W>, colour: <red>}
  seeds: {heap: <9>, start: <1>}
  pawn: {token: <true>, per: <player>, start: <a1>}
  robot: {token: true, owner: <x>}
cards: {ranks: <[2..4]>, suits: <[clubs, hearts]>, copies: <2>, extra: <[joker]>}
piles:
  deck: {seen_by: <nobody>, start: <cards>}
  hand: {per: <player>, seen_by: <owner>}
  stack: {ordered: <true>}
tables:
  lanes: <[career, college]>
  jobs: |
    <job> | <lane>   | pay
    <chef> | career  | <5>
    vet   | <college> | 7
state:
  pot: {type: <0..99>, start: <1>}
  cash: {per: <player>, start: <5>, seen_by: <owner>}
  owns: {per: <[player, job]>, type: <flag>}
  dice: {list: <3>, type: 1..6, start: <[1, 2]>}
  trail: {list: 3, type: <cell>, lasts: turn}
  spot: <cell>
  zone: {type: region, start: <nowhere>}
  word: {type: text, start: <word>}
define:
  bonus: {7: <1>, 9: 2}
  few: <[k for k in 1..3 if k != pot]>
  forward: {x: <up>, o: <down>}
  worth(cell, more=<1>): <cell.row + more>
  near(cell): {is: <adjacent(cell) & mine>, wherever: <adjacent(mine)>}
  pay(n): |
    <pot += n>
  pick(n): |
    if <n == 1>:
      return <a1>
    return <b2>
history: {positions: <[board, to_move]>}
phases: <[early, late]>
score: <cash[player]>
evaluation: <count(owned(player))>
payoffs: {range: <-5..5>}
ply_limit: <50>
display:
  label: <cell.row>
  highlight: <mine>
  tints: {red: <centre>}
  panel: {pot: <pot>}
  each_player: {cash: <cash[player]>}
  dice: <dice>
rules:
  constitutive:
    opening:
      text: Start.
      with: <mode == slow>
      setup: |
        let local = <1>
        <put(wall, c3)>
    rolling:
      text: Roll.
      chance: roll(face in <1..2>)
      when: <pot == 1>
      weight: <face>
      seen_by: <mover>
      do: <pot> = <2>
    placing:
      text: Place.
      move: place(cell in <empty>, n in <1..2>)
      phase: <early>
      when: <true>
      notation: "{cell}{n}{<n>}"
      require: <any(near(cell)) or true>
      do: |
        let v = <1>
        v = <2>
        for each in <1..2>:
          <cash[mover]> += <worth(cell)>
        while <false>:
          <pay(1)>
        <put(mover.mark, cell)>
        say(<pick(n)>)
        <spot = cell>
    ranking:
      text: Prefer.
      restrict: <place>
      prefer: <n>
      depth: <1>
    following:
      text: Follow.
      after: <place>
      when: <true>
      do: <pot = 3>
    skipping:
      text: Skip.
      skip: <false>
    full:
      text: End.
      end: <pot == 3 and count(occupied) == 3>
      winner: <mover>
      payoff: <1>
    lasting:
      text: Always.
      invariant: <true>
examples:
  one:
    to_move: <o>
    set: <pot = 2>
    times: {place: <1>}
    expect: <pot == 2>
"""
_LAYOUT = "\n".join(
    "    "
    + " ".join(f"{c}{r}" if r < 8 else "<hall>" if c == "a" else "hall" for c in "abcdefghij")
    for r in range(8, 0, -1)
)
_DECK = """cards: |
  card  | copies | rank | suit     | types        | <home (cell)> | note (text)
  2H    | <3>    | two  | hearts   | <red, small> | <a1, c3>      | Two
  3H    | 70     | <ten> | hearts  | red          | b2            |
  joker | 2      | -    | <clubs>  | small        |               | <Wild>"""
_BESIDE = "    cell | <friends>\n    <a1> | <b2, c3>\n"
# The same, where sets take several words: more than 64 cells, and more than 64 cards.
_LARGE = (
    HOST.replace("<size x size>", "<9 x 9>")
    .replace(re.search("(?m)^cards: .*", HOST)[0], _DECK)
    .replace(
        "tables:\n",
        "tables:\n  types: [red, small]\n  beside: |\n" + _BESIDE,
    )
)
HOSTS = [
    HOST,
    _LARGE,
    re.sub("(?m)^  edges: .*\n", "", _LARGE).replace("  grid: <9 x 9>", f"  layout: |\n{_LAYOUT}"),
]
SLOT = re.compile("<([^<>]*)>")
_VALUES = """
    0 1 2 -1 7 9223372036854775807 true none nobody x mover players cell n player a1 c3 a1..b2 1..3
    3..1 0..pot -2..2 empty mine nowhere centre home home[mover] up orthogonal lap forward mark wall
    x.mark seeds seeds[a1] pawn pawn[x] robot deck hand hand[x] stack "2H" hearts joker cards jobs
    chef career lanes pot cash cash[x] owns owns[x] dice dice[1] trail spot zone word "hi" "{pot}"
    size mode slow worth pay pay(1) again() positions early phase place roll moves score board edges
    [] [1,2] [a1,b2] [x,1] [[a1],[b2]] [true] [mark,wall] [up,left] [dice] ["a","b"] [pay(1)]
    "" bonus few red a1.friends joker.home [joker,"2H"] [1,2,3,4,5,6,7,8,9]
    [a1,b1,c1,a2,b2,c2,a3,b3,c3] [joker,"2H","3H",joker,"2H","3H",joker,"2H","3H"] first(deck)
"""
_PARTS = "row owner kind piece mark wall number rank suit pay lane edges cells block side"
_PARTS += " friends home types"
_OPERATORS = "+ - * // % == != < >= in and or | & .."
VALUES, PARTS, OPERATORS = map(str.split, (_VALUES, _PARTS, _OPERATORS))


def _signatures():
    own = [heading for topic in library().values() for heading, _ in topic]
    return [each.signature for each in BUILTINS.values()] + own + ["worth(a, b=1)", "pick(n)"]


def formula(luck, depth):
    def inner():
        return formula(luck, depth - 1)

    match luck.randrange(10) if depth else 0:
        case 0:
            return luck.choice(VALUES)
        case 1 | 2:
            return f"({inner()}) {luck.choice(OPERATORS)} ({inner()})"
        case 3:
            return luck.choice([f"({inner()}).{luck.choice(PARTS)}", f"({inner()})[{inner()}]"])
        case 4:
            return luck.choice(
                [f"({inner()} if pot == 2 else {inner()})", f"[{inner()}, {inner()}]"]
            )
        case 5:
            head = luck.choice(["any", "count", "sum", "max", "first", "last", "all", ""])
            body = f"{luck.choice(['each', inner()])} for each in ({inner()})"
            return f"{head}({body})" if head else f"[{body}]"
    name, bracket, rest = luck.choice(_signatures()).partition("(")
    inputs = [
        each for each in rest[:-1].split(",") if each and ("=" not in each or luck.random() < 0.4)
    ]
    return f"{name}({', '.join(inner() for _ in inputs)})" if bracket else name


def mistyped(luck):
    """A ruleset, and the line that was spoilt."""
    host = luck.choice(HOSTS)
    slots = list(SLOT.finditer(host))
    shown = [slot for slot in slots if slot[1] in ("pick(n)", "spot = cell")]
    slot = luck.choice(luck.choice([slots, shown]))
    value = formula(luck, luck.choice([1, 1, 2] if slot in shown else [0, 0, 0, 1]))
    text = SLOT.sub(lambda each: value if each.start() == slot.start() else each[1], host)
    return text, text.split("\n")[host.count("\n", 0, slot.start())]
