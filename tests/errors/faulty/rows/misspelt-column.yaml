format: 1
players: [ann, bo]
cards:
  rows:
    purse:
      effect: coins += 1
piles:
  hand: {}
state:
  coins: number
rules:
  constitutive:
    playing:
      text: Play a card.
      move: play(card in hand)
      do: card.efect()
#> column 16, unknown-name: There is no column called `efect`. Did you mean `effect`?
#> try:       do: card.effect()
