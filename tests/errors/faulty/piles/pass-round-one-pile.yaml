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
      do: pass_round(hand[mover])
#> column 22, type: Only piles that are `per: player` can be passed round. Name them with no index.
