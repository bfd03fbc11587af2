name: Setting up by luck
define:
  scatter(things, over, into):
    text: >
      Luck deals a set, list or bundle onto the cells of a region, one to a cell, until either runs
      out. `into` is a variable that is `per: cell`; if it is a secret, they are dealt face down.
      See [Shuffled set-up](boards.md#shuffled-set-up).
    is: |
      let left = bundle(things)
      for cell in over:
        if any(left):
          let dealt = roll(left, seen_by=nobody if is_secret(into) else players)
          left -= dealt
          into[cell] = dealt
