format: 1
players: [ann, bo]
cards:
  rows:
    purse:
      points: 3
    flask:
      points: mover
#> column 15, type: This is sometimes a number and sometimes a player.
piles:
  hand: {}
state:
  coins: number
rules:
  constitutive:
    playing:
      text: Play a card.
      move: play(card in hand)
      do: coins += card.points()
