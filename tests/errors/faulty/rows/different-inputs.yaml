format: 1
players: [ann, bo]
cards:
  rows:
    purse:
      effect(amount): coins += amount
    flask:
      effect(number): coins += 1
#> column 7, table: This column is headed `effect(amount)` on line 6. Every row that gives the brackets must give the same.
#> try:       effect(amount): coins += 1
piles:
  hand: {}
state:
  coins: number
rules:
  constitutive:
    playing:
      text: Play a card.
      move: play(card in hand)
      do: card.effect(1)
