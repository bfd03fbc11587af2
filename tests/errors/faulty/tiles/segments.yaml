format: 1
players: [a, b]
board: {grows: 9}
tiles: |
  tile  | segments
  lane  | road N Q
#> column 18, wrong-value: `Q` is no side. The sides are N, E, S and W, and the halves of `E` are `E1` and `E2`. A mark goes in brackets, and `;` goes between segments.
  keep  | town N banner
#> column 18, wrong-value: `banner` is no side. The sides are N, E, S and W, and the halves of `E` are `E1` and `E2`. A mark goes in brackets, and `;` goes between segments.
  twice | road N S; town N
#> column 26, wrong-value: `N` is given twice on this tile.
  bare  | N S
#> column 11, wrong-value: `N` is a side. A segment is its type, the sides that it touches, and any marks: `town N E (shield)`.
  open  | town N (banner
#> column 11, wrong-value: A segment is its type, the sides that it touches, and any marks: `town N E (shield)`.
  pair  | town N (banner, banner)
#> column 27, wrong-value: A segment has a mark or does not, so `banner` cannot stand twice.
  run   | field N1..
#> column 21, wrong-value: blank is no side. The sides are N, E, S and W, and the halves of `E` are `E1` and `E2`. A mark goes in brackets, and `;` goes between segments.
  blank |
#> column 3, table: Give `blank` either its `sides` or its `segments`.
rules:
  constitutive:
    laying:
      text: Lay a tile.
      move: lay(cell in spaces)
      do: lay(lane, cell)
