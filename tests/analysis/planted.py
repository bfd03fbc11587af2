"""Small games with faults planted in them. Each of the first three has a `bargain`, a `dud`, and
two `twin`s that are the same in all but name."""

# A deck-builder, won on points.
DECK = """
format: 1
name: Deck
players: [ann, bob]
cards: |
  card    | cost | coins | points | copies
  copper  | 0    | 1     | 0      | 30
  twin_a  | 3    | 2     | 0      | 20
  twin_b  | 3    | 2     | 0      | 20
  field   | 2    | 0     | 1      | 20
  estate  | 5    | 0     | 4      | 20
  bargain | 3    | 2     | 3      | 20
  dud     | 3    | 0     | 0      | 20
piles:
  supply: {}
  hand: {per: player, seen_by: owner}
  deck: {per: player, seen_by: nobody}
  discards: {per: player}
state: {turns: 0..20}
score: sum(card.points for card in deck[player] | hand[player] | discards[player])
rules:
  constitutive:
    starting:
      text: Each player draws three of five coppers.
      setup: |
        for player in players:
          put(5 copper, deck[player], from=supply)
        deal(3, from=deck, to=hand)
    buying:
      text: Buy a card with the coins in your hand, and draw three more.
      move: buy(card in supply)
      require: card.cost <= sum(each.coins for each in hand[mover])
      do: |
        put(card, discards[mover], from=supply)
        put(hand[mover], discards[mover])
        turns += 1
        deal(3, from=deck[mover], to=hand[mover], refill=discards[mover])
    ending:
      text: After ten turns each, the most points win.
      end: turns == 20
      winner: highest(score)
"""

# A draft for three, with no prices, in which all pick at once.
DRAFT = """
format: 1
name: Draft
players: [ann, bob, cy]
cards: |
  card    | points | copies
  apple   | 2      | 8
  twin_a  | 3      | 6
  twin_b  | 3      | 6
  pear    | 4      | 6
  bargain | 8      | 5
  dud     | 0      | 5
piles:
  stock: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  kept: {per: player}
state: {done: flag}
score: sum(card.points for card in kept[player])
flow:
  text: Six cards are dealt to each. Four times, all keep one and pass the rest on.
  do: |
    deal(6, from=stock, to=hand)
    for _ in 1..4:
      for player in together(players):
        put(choose(hand[player], "Keep a card"), kept[player], from=hand[player])
      pass_round(hand)
    done = true
rules:
  constitutive:
    ending:
      text: The most points win.
      end: done
      winner: highest(score)
"""

# Rows of a table, and no score: armies are bought, and luck favours the stronger. Only a player
# who found the treasure can afford a statue, which is no use and no loss.
ARMY = """
format: 1
name: Army
players: [ann, bob]
tables:
  troops: |
    troop   | cost | might
    militia | 1    | 1
    twin_a  | 2    | 3
    twin_b  | 2    | 3
    knight  | 4    | 7
    bargain | 2    | 6
    dud     | 4    | 0
    statue  | 50   | 0
state:
  gold: {per: player, start: 8}
  strength: {per: player, start: 1}
  jewels: {per: player}
  victor: player
rules:
  constitutive:
    finding:
      text: One player may find a treasure, with a champion to guard it.
      setup: |
        let finder = roll(players)
        if roll(1..2) == 1:
          jewels[finder] = 50
          strength[finder] += 40
    hiring:
      text: Spend your gold on troops. A statue takes jewels, and not your turn.
      move: hire(troop in troops)
      when: victor == none
      require: troop.cost <= (jewels[mover] if troop == statue else gold[mover])
      do: |
        if troop == statue:
          jewels[mover] = 0
          again()
        else:
          gold[mover] -= troop.cost
          strength[mover] += troop.might
    waiting:
      text: A player with no gold is passed over.
      skip: gold[mover] == 0
    fighting:
      text: When the gold is spent, luck picks the victor, by the square of their strength.
      after: hire
      when: gold[ann] + gold[bob] == 0
      do: |
        let both = sum(strength[player] * strength[player] for player in players)
        let odds = 100 * strength[ann] * strength[ann] // both
        victor = ann if roll(0..99) < odds else bob
    ending:
      text: The victor wins.
      end: victor != none
      winner: victor
"""

# A lock and a key are nothing apart. Learners settle on bread before they ever hold both.
LOCKS = """
format: 1
name: Locks
players: [ann, bob]
tables:
  wares: |
    ware  | points
    bread | 6
    lock  | -20
    key   | -20
    stone | 0
state:
  held: {per: [player, ware]}
score: >
  sum(ware.points * held[player][ware] for ware in wares)
  + 60 * min(held[player][lock], held[player][key])
rules:
  constitutive:
    taking:
      text: Take a ware. A lock with a key scores 60 more.
      move: take(ware in wares)
      do: held[mover][ware] += 1
    resting: {text: Or rest., move: rest}
    ending:
      text: After two turns each, the most points win.
      end: times(take) + times(rest) == 4
      winner: highest(score)
"""

# Each takes a coin from either end of a row. Random play misjudges what going first is worth.
COINS = """
format: 1
name: Coins
players: [ann, bob]
options:
  komi: {text: What Bob starts with., range: 0..40}
tables:
  ends: [left, right]
state:
  low: {type: 0..7, start: 1}
  high: {type: 0..7, start: 6}
  purse: {per: player}
define:
  coin(place): 12 if place == 3 else 9 if place == 5 else 3 if place == 6 else 1
score: purse[player] + (komi if player == bob else 0)
rules:
  constitutive:
    taking:
      text: Take the coin at one end.
      move: take(which in ends)
      do: |
        purse[mover] += coin(low if which == left else high)
        if which == left: low += 1
        else: high -= 1
    ending:
      text: When the row is gone, the richer wins.
      end: low > high
      winner: highest(score)
"""

# Rock, paper and scissors, in turn but unseen. With a `well`, that beats all three.
HANDS = """
format: 1
name: Hands
players: [ann, bob]
options:
  luck: {text: How often in a hundred a toss decides instead., range: 0..100, default: 0}
tables:
  signs: |
    sign     | rank
    rock     | 0
    paper    | 1
    scissors | 2
    well     | 9
state:
  shown: {per: player, type: sign}
  victor: player
  done: flag
define:
  beats(one, other): other != well and (one == well or (one.rank - other.rank) % 3 == 1)
rules:
  constitutive:
    showing:
      text: Each shows a sign.
      move: show(sign in signs)
      do: |
        shown[mover] = sign
        if mover == bob:
          if roll(0..99) < luck: victor = roll(players)
          elif beats(shown[ann], sign): victor = ann
          elif beats(sign, shown[ann]): victor = bob
          done = true
    ending:
      text: The better sign wins.
      end: done
      winner: victor
strategies:
  rocky: {text: Rock., moves: [show rock]}
  papery: {text: Paper., moves: [show paper]}
  sharp: {text: Scissors., moves: [show scissors]}
  deep: {text: The well., moves: [show well]}
"""

# Nobody chooses a role, and nobody chooses a unit.
ROLES = """
format: 1
name: Roles
players: [ann, bob]
board: {grid: 3x2}
units:
  per: player
  table: |
    unit  | might
    giant | 5
    mouse | 1
cards: |
  card   | might
  hero   | 4
  farmer | 1
  miller | 1
  fool   | -2
piles:
  stock: {seen_by: nobody}
  role: {per: player}
score: sum(card.might for card in role[player]) + sum(x.might for x in (units & player) - destroyed)
rules:
  constitutive:
    mustering:
      text: Each has a giant, a mouse and a role.
      setup: |
        deploy(ann.giant, a1)
        deploy(ann.mouse, b1)
        deploy(bob.giant, a2)
        deploy(bob.mouse, b2)
        deal(1, from=stock, to=role)
    bowing:
      text: Each bows.
      move: bow
    ending:
      text: The mightier wins.
      end: times(bow) == 2
      winner: highest(score)
"""
