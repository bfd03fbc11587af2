format: 1
extends: othello
rules:
  constitutive:
    ending:
#> column 5, duplicate-name: There is already a rule called `ending`. Move it under `replace:`.
      text: It never ends.
