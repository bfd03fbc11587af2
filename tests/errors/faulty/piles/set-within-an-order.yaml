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
      do: put_on_top([ant, hand[mover]], deck)
#> column 28, type: `hand` is a set of cards, but one card is needed here.
