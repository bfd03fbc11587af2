format: 1
players: [ann, bo]
state: {pot: number}
define:
  bid: |
    return choose(1..3, "Bid")
rules:
  constitutive:
    going:
      text: Go.
      move: go
      do: |
        pot += 1
    asking:
      text: Ask.
      restrict: go
      require: bid > pot
#> column 16, pause-in-question: This stops to wait for a player or for luck (on line 6), and only steps can do that. Do it under `do` or `setup`, and keep the result in a variable.
