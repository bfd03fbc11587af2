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
      do: peek(2, at=deck & ant)
#> column 22, type: `deck & ant` is a set of cards, but a pile is needed here.
