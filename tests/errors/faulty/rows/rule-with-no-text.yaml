format: 1
players: [ann, bo]
cards:
  rows:
    purse:
#> column 5, missing-key: `purse` carries a rule, so it needs a `text` that says what it does.
      while_in: hand
      after: play
      do: coins += 1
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
