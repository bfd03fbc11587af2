"""Small rulesets that pause, for the table and both front ends."""

import textwrap

import rulewright

_OPEN = "{per: player}"
_SECRET = "{per: player, seen_by: owner}"


def ruleset(steps, secret=False, more="", ranks="copper, silver, gold, manor"):
    """Each player holds two coppers, a silver and a manor, and the supply has more of each."""
    rows = (f"    {n}: {{text: A fine {n}., cost: {len(n)}, copies: 6}}" for n in ranks.split(", "))
    return f"""format: 1
name: Stall
players: [ann, bo]
cards:
  rows:
{chr(10).join(rows)}
piles:
  supply: {{}}
  hand: {_SECRET if secret else _OPEN}
  spent: {{}}
state:
  turns: number
  coins: {{per: player}}
rules:
  constitutive:
    dealing:
      text: Each player takes two coppers, a silver and a manor.
      setup: |
        for player in players:
          for card in [copper, copper, silver, manor]:
            put(card, hand[player], from=supply)
    trading:
      text: Trade at the stall.
      move: trade
      do: |
        turns += 1
{textwrap.indent(textwrap.dedent(steps).strip(), " " * 8)}
    ending:
      text: The game ends after four turns.
      end: turns == 4
{more}"""


DISCARD = 'put(choose(hand[mover], "Discard up to three", count=0..3), spent)'
ASK_OTHER = 'if may("Take a coin?", by=opponent):\n  coins[opponent] += 1'
TOGETHER = """
for player in together(players):
  put(choose(hand[player], "Discard two", count=2), spent)
  coins[player] += roll(1..6)
  coins[player] += choose(1..2, "Take some coins")
"""


def game(steps, **settings):
    text = ruleset(steps, **settings)
    return rulewright.load("stall.yaml", sources={"stall.yaml": text}, engine="reference")


def written(folder, steps, **settings):
    file = folder / "stall.yaml"
    file.write_text(ruleset(steps, **settings), "utf-8")
    return file
