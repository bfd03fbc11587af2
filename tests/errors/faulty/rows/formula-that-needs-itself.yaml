format: 1
players: [ann, bo]
cards:
  rows:
    purse:
      points: first(hand).points() + 1
#> column 15, cycle: `purse.points` is defined in terms of itself. Use a loop instead.
piles:
  hand: {}
state:
  coins: number
rules:
  constitutive:
    playing:
      text: Play a card.
      move: play(card in hand)
      do: coins += card.points()
