format: 1
name: Shire
about: Lay tiles to build a countryside, and send followers to claim its roads, towns, abbeys and fields.
players: {names: [red, blue, yellow, black, purple], count: 2..5, default: 2}
board: {grows: 72}
tiles: |
  tile       | copies | segments
  gatehouse  | 4      | town N; road E W; field W2 E1; field E2..W1
  lane       | 8      | road N S; field N2..S1; field S2..N1
  bend       | 9      | road S W; field S2 W1; field W2..S1
  fork       | 4      | road E; road S; road W; field W2..E1; field E2 S1; field S2 W1
  crossroads | 1      | road N; road E; road S; road W; field N2 E1; field E2 S1; field S2 W1; field W2 N1
  hermitage  | 3      | abbey; field N..W
  priory     | 2      | abbey; road S; field N..W
  pilgrimage | 1      | abbey; road E; road W; field W2..E1; field E2..W1
  wall       | 5      | town N; field E..W
  barbican   | 2      | town N; road S; field E..S1; field S2..W
  eastgate   | 3      | town N; road E S; field E2 S1; field S2..W E1
  westgate   | 3      | town N; road S W; field S2 W1; field E..S1 W2
  market     | 2      | town N; road E; road S; road W; field W2 E1; field E2 S1; field S2 W1
  common     | 3      | town N; town S; field E W
  suburb     | 2      | town N; town E; field S W
  corner     | 3      | town N W; field E S
  keep       | 2      | town N W (banner); field E S
  rampart    | 3      | town N W; road E S; field E2 S1; field E1 S2
  bastion    | 1      | town N W (banner); road E S; field E2 S1; field E1 S2
  street     | 2      | town E W; field N; field S
  arcade     | 1      | town E W (banner); field N; field S
  borough    | 3      | town W N E; field S
  guildhall  | 1      | town W N E (banner); field S
  tollgate   | 1      | town W N E; road S; field S1; field S2
  citadel    | 2      | town W N E (banner); road S; field S1; field S2
  minster    | 1      | town N E S W (banner)
tables:
  terrains: |
    terrain | colour
    town    | orange
    road    | cream
    field   | lime
    abbey   | brown
piles:
  bag: {seen_by: nobody}
  drawn: {per: player}
  discards: {}
pieces:
  follower: {stands_on: segments, per: player, text: Each player has seven.}
state:
  score: {per: player, type: 0..999}
define:
  tile: first(drawn[mover])
  spare(player): 7 - count(follower[player])
  has_a_place: any(fits(tile, cell, turn) for cell in spaces for turn in turns(tile))
  grounds(cell): (cell | shift(cell, directions)) & tiled
  is_finished(segment): |
    if segment.type == abbey:
      return count(grounds(segment.cell)) == 9
    return segment.type != field and is_complete(segment)
  worth(segment): |
    let whole = feature(segment)
    if segment.type == abbey:
      return count(grounds(segment.cell))
    if segment.type == road:
      return count(whole.cells)
    if segment.type == town:
      return (count(whole.cells) + count(whole & banner)) * (2 if is_complete(whole) else 1)
    return 3 * count(is_complete(each) for each in features(bordering(whole) & town))
  leaders(segment): |
    let whole = feature(segment)
    let most = max(count(follower[player] & whole) for player in players)
    return [player for player in players if count(follower[player] & whole) == most]
  pay_for(segment): |
    let points = worth(segment)
    for player in leaders(segment):
      score[player] += points
      if points > 0:
        say("{player} scores {points} for the {segment.type} {segment}.")
  prospects(player): sum(worth(each) for each in features(follower[player]) if player in leaders(each))
evaluation: score[player] + prospects(player) + min(spare(player), 3)
display:
  colour: cream
  each_player:
    followers: spare(player)

rules:
  constitutive:
    first-tile:
      text: The game begins with a gatehouse on the table.
      setup: lay(gatehouse, first(spaces))
    drawing:
      text: Begin your turn by drawing a tile. If it fits nowhere, discard it and draw another.
      after: turn_start
      do: |
        while any(bag) and not any(drawn):
          deal(1, from=bag, to=drawn[mover])
          if not has_a_place:
            put(drawn[mover], discards)
    laying:
      text: Turn the tile as you like, and lay it beside another, so that all the sides that meet match.
      move: lay(cell in spaces, turn in turns(tile))
      notation: "{cell} turn {turn}"
      prompt: Lay the {tile}
      told: "{mover} lays the {tile} on {cell}."
      require: fits(tile, cell, turn)
      do: lay(tile, cell, turn)
    claiming:
      text: You may then put a spare follower on that tile, on a road, town, abbey or field that nobody holds.
      after: lay
      when: spare(mover) > 0
      do: |
        let free = [each for each in cell.segments if not any(feature(each) & follower)]
        follower[mover] += choose(free, "Put a follower on the new tile", optional=true)
    finishing:
      text: >
        A finished feature scores for all who have the most followers on it, and its followers go home.
        A road scores 1 a tile. A town scores 2 a tile and 2 a banner. An abbey is finished when eight
        tiles surround it, and scores 9.
      after: lay
      do: |
        for segment in features(follower):
          if is_finished(segment):
            pay_for(segment)
            follower -= feature(segment)
    ending:
      text: >
        When the tiles run out, unfinished roads, towns and abbeys score 1 a tile and 1 a banner, and a
        field scores 3 for each finished town that it borders. The highest score wins.
      end: not any(bag) and not any(drawn)
      do: |
        for segment in features(follower):
          pay_for(segment)
      winner: joint_highest(score)
    seven-followers:
      text: Nobody has more than seven followers, and every tile is somewhere.
      invariant: >
        all(spare(player) >= 0 for player in players)
        and count(bag) + count(cards & drawn) + count(discards) + count(tiled) == count(tiles)

strategies:
  claimer:
    text: Lay each tile where it does you most good, and claim whatever is worth most, but never a field.
    moves:
      - lay by highest afterwards(prospects(mover) - prospects(opponent))
      - Put a follower:
          - anything if answer.type != field by highest worth(answer)
          - done
  farmer:
    text: As claimer, but with followers to spare, claim a field that borders two towns.
    moves:
      - Put a follower: anything if answer.type == field and spare(mover) > 2 and count(features(bordering(feature(answer)) & town)) >= 2
    otherwise: claimer

examples:
  # The gatehouse lies on cell 1. Cells 2, 3, 4 and 5 are above it, to its right, below it and to its left.
  sides must match:
    play: wall
    legal: 2 turn 2, 4 turn 1, 4 turn 2, 4 turn 3
    refuse: {2 turn 0: laying, 3 turn 3: laying}
  a straight road has only two turns:
    play: lane
    legal: 3 turn 1, 4 turn 1, 5 turn 1
  a town of two tiles scores at once, and the follower goes home:
    play: wall, 2 turn 2, T5
    expect: score[red] == 4 and spare(red) == 7
  a road that is held cannot be joined:
    play: lane, 3 turn 1, R5, lane, 5 turn 1
    legal: F11, F12, done
  a road ends at a fork:
    play: fork, 3 turn 0, R24, fork, 5 turn 0, done
    expect: score[red] == 3 and score[blue] == 0
  those who tie both score, and a banner counts as a tile:
    set: |
      lay(keep, cell_at(0, 1), 2)
      lay(wall, cell_at(1, 0), 0)
      follower[red] += cell_at(0, 1).segments & town
      follower[blue] += cell_at(1, 0).segments & town
    play: corner, 7 turn 3, done
    expect: score[red] == 10 and score[blue] == 10
  a ring of road counts each tile once:
    set: |
      lay(fork, cell_at(0, -1), 0)
      lay(bend, cell_at(1, -1), 0)
      lay(bend, cell_at(1, -2), 1)
    play: bend, 7 turn 2, R15
    expect: score[red] == 4
  an abbey needs all eight neighbours:
    set: |
      lay(hermitage, cell_at(0, -1))
      follower[blue] += cell_at(0, -1).segments & abbey
      for row in [0, -1, -2]:
        lay(lane, cell_at(-1, row), 1)
      lay(lane, cell_at(0, -2), 1)
      lay(lane, cell_at(1, -2), 1)
      lay(lane, cell_at(1, -1), 1)
    play: lane, 3 turn 1, done
    expect: score[blue] == 9 and spare(blue) == 7
  a tile that fits nowhere is discarded:
    set: lay(wall, cell_at(0, 1), 2)
    play: minster
    expect: minster in discards and not any(drawn)
  at the end a field scores only for finished towns:
    set: |
      lay(common, cell_at(0, 1))
      put(bag - first(bag & lane), discards)
      follower[blue] += cell_at(0, 1).segments & field
      follower[red] += segment_at(cell_at(0, 1), up)
    play: lane, 3 turn 1, R5
    expect: score[blue] == 3 and score[red] == 1 + 2
    winner: [red, blue]
  only the most followers score for a road:
    set: |
      lay(lane, cell_at(1, 0), 1)
      lay(lane, cell_at(-1, 0), 1)
      follower[red] += cell_at(1, 0).segments & road
      follower[red] += cell_at(-1, 0).segments & road
      follower[blue] += cell_at(0, 0).segments & road
      put(bag - first(bag & wall), discards)
    play: wall, 2 turn 2, done
    expect: score[red] == 3 and score[blue] == 0
    winner: red
  the seventh follower may be sent:
    set: |
      lay(crossroads, cell_at(1, 0))
      follower[red] += cell_at(1, 0).segments & field
      follower[red] += cell_at(0, 0).segments & field
    play: wall, 2 turn 2
    allow: T5
  with none to spare, nobody is asked:
    set: |
      lay(crossroads, cell_at(1, 0))
      follower[red] += cell_at(1, 0).segments - segment_at(cell_at(1, 0), up)
    play: wall, 2 turn 2, lane
    expect: to_move == blue
  an abbey counts only its neighbours, and a field only the towns that it borders:
    set: |
      lay(hermitage, cell_at(0, -1))
      follower[blue] += cell_at(0, -1).segments & abbey
      follower[red] += cell_at(0, -1).segments & field
      put(bag - first(bag & wall), discards)
    play: wall, 2 turn 2, done
    expect: score[blue] == 2 and score[red] == 0
