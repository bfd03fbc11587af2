format: 1
players: [red, blue]
cards: {ranks: [ant, bee, cat], copies: 2}
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
rules:
  constitutive:
    playing:
      text: Play.
      move: play
      require: any(deal(1, from=deck, to=hand[mover]))
#> column 20, pause-in-question: This stops to wait for a player or for luck, and only steps can do that. Do it under `do` or `setup`, and keep the result in a variable.
