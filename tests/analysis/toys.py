"""Small games whose answers are known without playing them."""

from functools import cache

import rulewright

COIN = """
format: 1
name: Coin
players: [ann, bob]
options:
  odds: {range: 0..100, default: 50}
state: {lucky: player}
rules:
  constitutive:
    calling:
      text: Each player calls a side, which changes nothing.
      move: call(side in sides)
      notation: "{side}"
      when: times(call) < 2
    tossing:
      text: Then luck picks the winner.
      chance: toss(who in players)
      when: times(call) == 2
      weight: odds if who == ann else 100 - odds
      do: lucky = who
    ending:
      text: Whoever is picked wins.
      end: lucky != none
      winner: lucky
tables:
  sides: [heads, tails]
"""

NIM = """
format: 1
name: Nim
players: [ann, bob]
options:
  heap: {range: 1..5000, default: 10}
state:
  left: {start: heap}
rules:
  constitutive:
    taking:
      text: Take one, two or three.
      move: take(n in 1..3)
      notation: "{n}"
      require: n <= left
      do: left -= n
    last:
      text: Whoever takes the last wins.
      end: left == 0
      winner: mover
"""

# Each walks or runs once, and scores at once; a runner is then caught one time in four.
RACE = """
format: 1
name: Race
players: [ann, bob]
tables:
  gaits: [walk, run]
state:
  score: {per: player}
  done: flag
rules:
  constitutive:
    starting:
      text: Ann walks for 1 point, or runs for 3.
      move: go(gait in gaits)
      notation: "{gait}"
      when: times(go) == 0
      do: score[ann] = 3 if gait == run else 1
    waiting:
      text: Bob waits, and then Ann does.
      move: wait
      when: times(go) == 1
    chasing:
      text: Bob scores 2, or one time in four, 4.
      chance: chase(n in 1..4)
      when: times(wait) == 2
      do: |
        score[bob] = 4 if n == 4 else 2
        done = true
    sprint:
      text: A four is a sprint.
      after: chase
      when: n == 4
      do: say("A sprint!")
    miracle:
      text: A five would be a miracle.
      after: chase
      when: n + score[ann] > 9
      do: say("A miracle!")
    finish:
      text: The higher score wins.
      end: done
      winner: highest(score)
"""

# A counter goes round a ring, and only from place 3 can anyone step off it.
RING = """
format: 1
name: Ring
players: [ann, bob]
options:
  exit: {choices: [wins, loses]}
ply_limit: 6
state: {place: 0..3, gone: flag}
rules:
  constitutive:
    stepping:
      text: Step on.
      move: step
      do: place = (place + 1) % 4
    leaving:
      text: Step off, from place 3.
      move: leave
      require: place == 3
      do: gone = true
    ending:
      text: Stepping off ends the game.
      end: gone
      winner: mover if exit == wins else first(others)
"""


@cache
def toy(text, engine="native", players=None, **options):
    return rulewright.load("toy.yaml", options, players, engine, sources={"toy.yaml": text})
