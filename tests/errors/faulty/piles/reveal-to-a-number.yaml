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
      do: reveal(hand[mover], to=2)
#> column 34, type: `2` is a number, but a set of players is needed here.
