"""A small game to spoil, one rule at a time."""

from rulewright import validation

RACE = """\
format: 1
players: {names: [ann, bob, cy], count: 2..3}
options:
  goal: {range: 5..40, default: 10}
  leaps: {default: off}
state:
  total: 0..99
rules:
  constitutive:
    adding:
      text: Add one or two.
      move: add(n in 1..2)
      notation: "{n}"
      do: total += n
    leaping:
      text: Or add three.
      with: leaps
      move: leap
      do: total += 3
    arriving:
      text: Whoever reaches the goal wins.
      end: total >= goal
      winner: mover
"""


def rule(name, **clauses):
    lines = (f"      {key.rstrip('_')}: {value}\n" for key, value in clauses.items())
    return f"    {name}:\n      text: A rule.\n{''.join(lines)}"


def validated(text, **more):
    return validation.validate("game.yaml", sources={"game.yaml": text}, **{"effort": 0.05} | more)


def kinds(report):
    return [(found.code, found.rule) for found in report.diagnostics]


def marked(found):
    return found.source[found.column - 1 :][: found.length]
