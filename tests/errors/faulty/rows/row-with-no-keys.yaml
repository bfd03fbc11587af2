format: 1
players: [ann, bo]
cards:
  rows:
    purse: 3
#> column 12, wrong-shape: `purse` should be `name: value` lines, such as `text: ...`.
#> try:     purse: {text: 3}
piles:
  hand: {}
state:
  coins: number
rules:
  constitutive:
    playing:
      text: Play a card.
      move: play(card in hand)
      do: coins += 1
