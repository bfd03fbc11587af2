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
      do: deal(1, from=hand, to=deck)
#> column 24, type: `hand` is kept for each player, but one pile is needed here. Say which, in square brackets.
#> try:       do: deal(1, from=hand[mover], to=deck)
