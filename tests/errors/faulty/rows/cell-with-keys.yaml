format: 1
players: [ann, bo]
cards:
  rows:
    purse:
      cost:
        gold: 1
#> column 9, wrong-shape: `cost` should be a single value or a list, not `name: value` lines. Check their indent.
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
