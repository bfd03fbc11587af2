format: 1
players: [ann, bo]
cards:
  rows:
    purse:
      text: Gain a coin.
      effect: cions += 1
#> column 15, unknown-name: There is no variable called `cions`. Did you mean `coins`?
#> try:       effect: coins += 1
piles:
  hand: {}
state:
  coins: number
rules:
  constitutive:
    playing:
      text: Play a card.
      move: play(card in hand)
      do: card.effect()
