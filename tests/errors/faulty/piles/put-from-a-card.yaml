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
      do: put(ant, deck, from=bee)
#> column 31, type: `bee` is a set of cards, but a pile is needed here.
