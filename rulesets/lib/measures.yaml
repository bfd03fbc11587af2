name: Sight
define:
  visible(region, through, among=cells, walls=none):
    text: The cells of `among` that are `in_sight` of any cell of a region.
    is: "[to for to in among if any(in_sight(from, to, through, walls) for from in region)]"
