format: 1
players: [red, blue]
cards: {ranks: [ant, bee, cat], copies: 2}
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner, known_to: ownr}
#> column 49, unknown-name: There is no name called `ownr`. Did you mean `owner`?
#> try:   hand: {per: player, seen_by: owner, known_to: owner}
rules:
  constitutive:
    playing:
      text: Play.
      move: play
      do: shuffle(deck)
