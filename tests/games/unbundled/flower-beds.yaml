format: 1
name: Flower Beds
about: Take seedlings from the nursery's trays, pot them up, and plant out the finest bed.
players: {names: [ann, bo, cy, di], count: 2..4}

tiles: |
  tile     | copies | colour
  bluebell | 20     | blue
  marigold | 20     | yellow
  poppy    | 20     | red
  heather  | 20     | purple
  fern     | 20     | green

board:
  per: player
  a1: top-left
  map: |
    BMPHF
    FBMPH
    HFBMP
    PHFBM
    MPHFB
  legend: {B: bluebell, M: marigold, P: poppy, H: heather, F: fern}

piles:
  bag: {seen_by: nobody}
  lid: {}
  tray: {per: 1..9}
  centre: {}
  bench: {per: [player, 1..5]}
  floor: {per: player}

state:
  score: {per: player}
  starter: {type: player, start: ann}
  can_taken: flag

define:
  trays: 1..2 * count(players) + 1
  spot(line): '"bench {line}" if line > 0 else "the floor"'
  penalty: [1, 1, 2, 2, 2, 3, 3]
  dropped(player): count(floor[player]) + (1 if can_taken and starter == player else 0)
  place_for(player, flower, line): first(side[player] & row(line) & flower)
  run(cell, direction): count(line_through(cell, direction, tiled))
  worth(cell): |
    let across = run(cell, right)
    let down = run(cell, down)
    if across > 1 and down > 1: return across + down
    return max(across, down)
  full_rows(player): count(side[player] & row(n) in tiled for n in 1..5)
  full_columns(player): count(side[player] & column(n) in tiled for n in 1..5)
  full_sets(player): count(side[player] & flower in tiled for flower in one_of_each(tiles))

flow: |
  repeat:
    filling
    drafting
    planting
    sweeping
    if any(full_rows(player) > 0 for player in players): break
  bonuses

rules:
  constitutive:
    filling:
      text: Fill each tray with four seedlings from the bag. When the bag is empty, refill it from the lid.
      stage: filling
      do: |
        for n in trays:
          deal(4, from=bag, to=tray[n], refill=lid)
    drafting:
      text: Take turns, from the holder of the watering can, until the trays and the centre are empty.
      stage: drafting
      do: |
        turn_to(starter)
        while any(centre) or any(tray):
          take_turn()
    taking:
      text: Take all the seedlings of one flower from a tray. The rest go to the centre.
      move: take(number in trays, flower in tray[number], line in 0..5)
      prompt: Take from a tray
      told: "{mover} takes {count(tray[number] & flower)} {flower}(s) from tray {number}, for {spot(line)}."
      do: |
        pot(tray[number] & flower, line)
        put(tray[number], centre)
    gleaning:
      text: Or take all the seedlings of one flower from the centre.
      move: glean(flower in centre, line in 0..5)
      prompt: Glean from the centre
      told: "{mover} gleans {count(centre & flower)} {flower}(s) from the centre, for {spot(line)}."
      do: pot(centre & flower, line)
    potting:
      text: Put them on one bench, or with 0 on the floor. Those that do not fit fall to the floor.
      stage: pot(seedlings, line)
      do: |
        for seedling in seedlings:
          if line != 0 and count(bench[mover][line]) < line:
            put(seedling, bench[mover][line])
          elif dropped(mover) < 7:
            put(seedling, floor[mover])
          else:
            put(seedling, lid)
    watering-can:
      text: The first to take from the centre takes the watering can. It lies on their floor, and they start the next round.
      after: glean
      when: not can_taken
      do: |
        can_taken = true
        starter = mover
        say("{mover} picks up the watering can.")
    one-flower:
      text: A bench holds only one kind of flower, and must have room.
      restrict: [take, glean]
      when: line != 0
      require: bench[mover][line] in flower and count(bench[mover][line]) < line
    not-twice:
      text: A bench cannot take a flower that already grows in its row of your bed.
      restrict: [take, glean]
      when: line != 0
      require: place_for(mover, flower, line) not in tiled
    planting:
      text: Each full bench, from the top, plants one seedling, which scores the runs that it joins. The rest go to the lid.
      stage: planting
      do: |
        for player in players:
          for line in 1..5:
            if count(bench[player][line]) == line:
              let flower = first(bench[player][line])
              let cell = place_for(player, flower, line)
              lay(flower, cell)
              score[player] += worth(cell)
              put(bench[player][line], lid)
    sweeping:
      text: Things on your floor cost 1, 1, 2, 2, 2, 3 and 3 points. No score goes below 0.
      stage: sweeping
      do: |
        for player in players:
          score[player] = max(0, score[player] - sum(penalty[n] for n in 1..min(dropped(player), 7)))
          put(floor[player], lid)
        can_taken = false
    bonuses:
      text: Score 2 for each full row, 7 for each full column and 10 for each flower planted five times.
      stage: bonuses
      do: |
        for player in players:
          score[player] += 2 * full_rows(player) + 7 * full_columns(player) + 10 * full_sets(player)
    ending:
      text: The most points win. Of those who tie, the most full rows win.
      end: flow_ended
      winner: joint_highest(full_rows, among=joint_highest(score))
    hundred:
      text: There are always a hundred seedlings.
      invariant: count(bag | lid | tray | centre | bench | floor) + count(tiled) == 100
    in-its-place:
      text: Each flower grows only where the bed shows it.
      invariant: all(cell.tile == cell.legend for cell in tiled)
    one-kind:
      text: No bench holds two kinds of flower.
      invariant: all(count(one_of_each(bench[p][n])) <= 1 for p in players for n in 1..5)
    room:
      text: No bench holds more than its number.
      invariant: all(count(bench[p][n]) <= n for p in players for n in 1..5)
display:
  panel: {watering can: starter if can_taken else none}
  tints: {blue: bluebell, yellow: marigold, red: poppy, purple: heather, green: fern}
strategies:
  tidy:
    text: Fill a bench exactly if you can, and otherwise drop as little as possible.
    moves:
      - anything if line > 0 and afterwards(count(bench[mover][line]) == line and dropped(mover) == 0) by highest line
      - anything by lowest afterwards(dropped(mover))
examples:
  what does not fit falls to the floor:
    stage: drafting
    set: put(3 poppy + 1 fern, tray[1])
    play: take 1 poppy 2
    expect: |
      count(bench[ann][2]) == 2
      count(floor[ann]) == 1
      fern in centre
  a seedling scores both its runs:
    stage: planting
    position: |
      . marigold . . . | . . . . .
      fern . . . . | . . . . .
      . . . . . | . . . . .
      . . . . . | . . . . .
      . . . . . | . . . . .
    set: put(bluebell, bench[ann][1])
    expect: score[ann] == 4
  the watering can costs a point:
    stage: drafting
    set: |
      put([poppy, fern], tray[1])
      score[bo] = 5
    play: take 1 poppy 1, glean fern 2
    expect: score[bo] == 4 and starter == bo and score[ann] == 1
  one flower to a bench:
    stage: drafting
    set: |
      put(poppy, bench[ann][3])
      put(4 fern, tray[1])
      put(4 poppy, tray[2])
    allow: take 2 poppy 3
    refuse: {take 1 fern 3: one-flower}
  five of a flower score ten:
    stage: bonuses
    position: |
      bluebell . . . . | . . . . .
      . bluebell . . . | . . . . .
      . . bluebell . . | . . . . .
      . . . bluebell . | . . . . .
      . . . . bluebell | . . . . .
    expect: score[ann] == 10
  a tie goes to the most full rows:
    stage: bonuses
    position: |
      bluebell marigold poppy heather fern | . . . . .
      . . . . . | . . . . .
      . . . . . | . . . . .
      . . . . . | . . . . .
      . . . . . | . . . . .
    set: score[bo] = 2
    winner: ann
  turns go round from the starter:
    players: 3
    stage: drafting
    set: |
      put(1 poppy + 1 fern + 1 heather, tray[1])
      starter = bo
    play: take 1 poppy 1
    expect: to_move == cy and poppy in bench[bo][1]
