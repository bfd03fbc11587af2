format: 1
players: [red, blue]
cards: {ranks: [ant, bee, cat], copies: 2}
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  row: {ordered: true}
rules:
  constitutive:
    playing:
      text: Play.
      move: play
      do: swap(deck, row)
#> column 11, type: `row` is `ordered` and `deck` is not, so they cannot be swapped. Make both `ordered`, or neither.
