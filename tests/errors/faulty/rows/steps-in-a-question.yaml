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
      require: card.effect()
#> column 16, change-in-question: This changes the game, so it belongs under `do` or `setup`, not in a question.
