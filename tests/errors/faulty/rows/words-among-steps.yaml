format: 1
players: [ann, bo]
cards:
  rows:
    purse:
      effect: coins += 1
    flask:
      effect: Gain two coins
#> column 20, syntax: Something is missing between `Gain` and `two`, such as a comma, `and` or `==`. A name is one word, and text goes between double quotes.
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
