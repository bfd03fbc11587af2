format: 1
players: [ann, bo]
cards:
  rows:
    purse:
      effect: coins += 1
    flask:
      effect: return 2
#> column 15, type: `effect` is a column of steps, so it cannot `return` a value.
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
