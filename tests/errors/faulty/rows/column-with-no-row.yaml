format: 1
players: [ann, bo]
cards:
  rows:
    purse:
      points: 3
      effect: coins += points
#> column 24, unknown-name: `points` is a column. Say whose, as in `this.points()`.
piles:
  hand: {}
state:
  coins: number
rules:
  constitutive:
    playing:
      text: Play a card.
      move: play(card in hand)
      do: |
        card.effect()
        coins += card.points()
