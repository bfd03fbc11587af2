format: 1
name: Spies
about: Every way to keep a secret that no bundled game uses.
players: [red, blue]
board: {grid: 3x1}
pieces:
  spy: {red: S, blue: s, seen_by: owner, others_see: owner}
  decoy: {red: D, blue: d, seen_by: owner, others_see: owner}
cards: |
  card  | copies
  ale   | 3
  bread | 1
  coin  | 2
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner, others_see: nothing}
  market: {ordered: true, seen_by: nobody, others_see: top}
state:
  code: {per: [player, 1..2], type: 0..2, seen_by: owner}
  done: flag
rules:
  constitutive:
    preparing:
      text: Each draws a card and hides a piece. Two cards go to market, and codes are chosen.
      setup: |
        ask(draw, of=players)
        ask(stock, times=2)
        ask([hide_spy, hide_decoy], of=players)
        ask(encode)
        ask(peek, of=red)
    drawing:
      text: Draw in secret.
      chance: draw(card in deck)
      seen_by: mover
      do: put(card, hand[mover])
    stocking:
      text: Only the market's top card shows.
      chance: stock(card in deck)
      seen_by: nobody
      do: put(card, market)
    spying:
      text: Hide a spy.
      move: hide_spy(cell in empty)
      seen_by: mover
      do: put(mover.spy, cell)
    bluffing:
      text: Or hide a decoy.
      move: hide_decoy(cell in empty)
      seen_by: mover
      do: put(mover.decoy, cell)
    encoding:
      text: Both choose a code at once, and never show it.
      move: encode(digit in 1..2)
      together: true
      seen_by: mover
      do: code[mover][digit] = digit
    peeking:
      text: Red learns whether both hold the same.
      move: peek
      do: |
        if hand[red] in ale and hand[blue] in ale:
          say("You both have ale.", to=red)
        done = true
    ending:
      text: That is all.
      end: done
