name: Lines, groups and connection
define:
  nowhere:
    text: The region with no cells.
    is: cells - cells
  opposite(direction):
    text: A direction turned half round.
    is: rotate(direction, count(directions) // 2)
  border(direction):
    text: The cells from which a step in a direction leaves the board.
    is: "[cell for cell in cells if next(cell, direction) == none]"
  has_line(region, length, along=axes):
    text: Whether a region holds so many cells in an unbroken straight line, or more.
    is: |
      for way in along:
        let ends = region | nowhere
        for _ in 2..length:
          ends = region & shift(ends, way)
        if any(ends):
          return true
      return false
  line_through(cell, axis, region):
    text: A cell, and the unbroken run of a region on both sides of it along one of the `axes`.
    is: cell | ray(cell, axis, region) | ray(cell, opposite(axis), region)
  connects(region, one, other):
    text: Whether adjacent cells of a region form a path from one region to another.
    is: any(flood(one & region, region) & other)
  cut_off(region, source):
    text: >
      The groups within a region that have no cell next to `source`: stones with no liberty, or
      land that a rival cannot reach.
    is: region - flood(source, region)
