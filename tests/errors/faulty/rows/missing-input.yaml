format: 1
players: [ann, bo]
cards:
  rows:
    purse:
      effect(amount): coins += amount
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
#> column 11, arguments: `amount` is missing. It is used as `effect(amount)`.
