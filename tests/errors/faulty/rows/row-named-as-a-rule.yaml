format: 1
players: [ann, bo]
cards:
  rows:
    playing:
#> column 5, duplicate-name: There is already a rule called `playing`, on line 14. A row with a sentence and steps is a rule too, so rename one of them.
      text: Gain a coin.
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
      do: card.effect()
