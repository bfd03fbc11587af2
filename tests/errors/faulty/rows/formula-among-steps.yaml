format: 1
players: [ann, bo]
cards:
  rows:
    purse:
      effect: coins += 1
    flask:
      effect: 2
#> column 15, idle-step: `2` changes nothing, so it is not a step.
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
