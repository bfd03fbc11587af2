format: 1
players: [ann, bo]
state: {pot: number}
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        let total = 0
        for player in together(players):
          total += choose(1..3, "Bid")
#> column 11, not-assignable: A `together` block cannot change the outer local `total`. Use `state`.
        pot = total
