name: Setting up by luck
define:
  scatter(things, over, into, face_down=false):
    text: >
      Luck deals a set, list or bundle onto the cells of a region, one to a cell, until either runs
      out. `into` is a variable that is `per: cell`. See [Shuffled set-up](boards.md#shuffled-set-up).
    is: |
      let left = bundle(things)
      for cell in over:
        if any(left):
          let dealt = roll(left, seen_by=nobody) if face_down else roll(left)
          left -= dealt
          into[cell] = dealt
