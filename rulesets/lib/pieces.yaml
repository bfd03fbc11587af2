name: How pieces move and capture
define:
  mine:
    text: Where the mover's pieces stand.
    is: owned(mover)
  theirs:
    text: Where the other players' pieces stand.
    is: owned(others)
  move(from, to):
    text: Moves the piece on one cell to another, in place of whatever stood there.
    is: |
      let moved = from.piece
      remove(from)
      put(moved, to)
  slides(region, along, through=empty):
    text: >
      Where a sliding piece can stop, along a direction or a set of them. That is each free cell on
      the way, and the first that is not free, so a rook's moves are `slides(from, orthogonal) -
      mine`.
    is: |
      let reached = nowhere
      for way in along:
        reached |= shift(region | ray(region, way, through), way)
      return reached
  leaps(region, far, aside):
    text: >
      Where a leap of so many cells one way and so many at right angles lands, on a square board.
      `leaps(cell, 2, 1)` is a knight's.
    is: >
      [offset(region, far * x, aside * y) | offset(region, aside * x, far * y)
      for x in [1, -1] for y in [1, -1]]
  hops(region, along, over):
    text: >
      Where a piece lands if it jumps over one neighbouring cell of `over`, as in draughts:
      `hops(from, diagonal, over=theirs)`.
    is: |
      let reached = nowhere
      for way in along:
        reached |= shift(shift(region, way) & over, way)
      return reached
  between(from, to):
    text: The cells strictly between two that lie in a straight line; otherwise none.
    is: |
      let found = nowhere
      for way in directions:
        let line = ray(from, way, cells)
        if to in line:
          found = line & ray(to, opposite(way), cells)
      return found
  flanked(cell, over, by, along=directions):
    text: >
      The cells of `over` that lie in an unbroken line between this cell and a cell of `by`.
      Othello's captures are `flanked(cell, over=theirs, by=mine)`.
    is: |
      let found = nowhere
      for way in along:
        let run = ray(cell, way, over)
        if any(shift(run, way) & by):
          found |= run
      return found
    wherever: |
      let found = nowhere
      for way in along:
        found |= shift(ray(by, opposite(way), over), opposite(way))
      return found
