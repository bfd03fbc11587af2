format: 1
name: Backgammon
about: One game, with no doubling cube. Race fifteen men home and off, hitting any left alone.
players: [white, black]
options:
  gammons: {text: Whether a gammon pays double and a backgammon treble., default: off}
board:
  # The points are named as white counts them, and labelled as the player to move does.
  layout: |
    13 14 15 16 17 18  bar  19 20 21 22 23 24  off
    12 11 10  9  8  7  bar   6  5  4  3  2  1  off
  regions:
    home: {white: 1..6, black: 19..24}
  routes:
    course:
      white: [bar, 24..1, off]
      black: [bar, 1..24, off]
pieces:
  men: {heap: 15, white: ○, black: ●}
state:
  dice: {list: 4, type: 1..6}
define:
  pips(cell, player): >
    25 if cell == bar else 0 if cell == off else cell.number if player == white else 25 - cell.number
  landing(from, die): next(from, course[mover], min(die, pips(from, mover)))
  distance(from, to): pips(from, mover) - pips(to, mover)
  die_for(from, to): min(die for die in dice if die >= distance(from, to))
  own_number(point, player): next(bar, course[white], 25 - pips(point, player))
  all_off: men[mover][off] == 15
  throw(one, other): |
    push([min(one, other), max(one, other)], dice)
    if one == other:
      push([one, other], dice)
  margin: >
    1 if not gammons or men[opponent][off] > 0
    else 3 if men[opponent][home[mover] | bar] > 0 else 2
  most: 3 if gammons else 1
score: men[player][off]
evaluation: -sum(men[player][cell] * pips(cell, player) for cell in cells)
payoffs: {range: -most..most, sum: 0}
display:
  style: points
  sides: {white: bottom, black: top}
  colour: green
  tints: {brown: bar | off}
  dice: dice
  label: own_number(cell, to_move)
  each_player:
    pips: sum(men[player][cell] * pips(cell, player) for cell in cells)

rules:
  constitutive:
    array:
      text: Counting from your own home, you start with two men on 24, five on 13, three on 8 and five on 6.
      setup: |
        for player in players:
          men[player][next(bar, course[player], 1)] = 2
          men[player][next(bar, course[player], 12)] = 5
          men[player][next(bar, course[player], 17)] = 3
          men[player][next(bar, course[player], 19)] = 5
        ask(opening)
    opening:
      text: Each player throws one die, until they differ. The higher begins, and plays both.
      chance: opening(whites in 1..6, blacks in 1..6)
      told: White throws {whites}, and Black {blacks}.
      require: whites != blacks
      do: |
        throw(whites, blacks)
        turn_to(white if whites > blacks else black)
    rolling:
      text: Every later turn begins with a roll of two dice. Doubles are played four times.
      chance: roll(low in 1..6, high in low..6)
      when: not any(dice)
      weight: 1 if low == high else 2
      do: |
        throw(low, high)
        again()
    moving:
      text: Each die moves one of your men that many points towards your home.
      move: advance(from in cells & men[mover] - off, to in [landing(from, die) for die in dice])
      notation: "{from}/{to}"
      do: |
        withdraw(die_for(from, to), dice)
        men[mover][from] -= 1
        men[mover][to] += 1
        if any(dice):
          again()
    hitting:
      text: Landing on a lone opposing man sends him to the bar.
      after: advance
      when: to != off and men[opponent][to] == 1
      do: |
        men[opponent][to] = 0
        men[opponent][bar] += 1
    winning:
      text: >
        The first to bear off all fifteen wins. Where gammons count, it pays double if the loser
        has borne off none, and treble if they also have a man on the bar or in the winner's home.
      end: all_off
      payoff: margin if player == mover else -margin
  operational:
    closed-points:
      text: You may not land on a point that holds two or more opposing men.
      restrict: advance
      require: to == off or men[opponent][to] < 2
    entering:
      text: While you have a man on the bar, no other may move.
      restrict: advance
      require: from == bar or men[mover][bar] == 0
    bearing-off:
      text: >
        You may bear off once all your men are home: with the exact number, or with a higher one
        from your farthest point.
      restrict: advance
      when: to == off
      require: >
        men[mover][home[mover] | off] == 15 and (pips(from, mover) in dice
        or pips(from, mover) == max(pips(cell, mover) for cell in home[mover] & men[mover]))
    every-die:
      text: You must play as many of your dice as you can.
      restrict: advance
      prefer: 1
      depth: count(dice)
    larger-die:
      text: If you can play either die but not both, you must play the larger.
      restrict: advance
      when: count(dice) == 2
      prefer: 6 if afterwards(all_off or can(mover, advance)) else die_for(from, to)
    no-move:
      text: Dice that you cannot play are lost.
      skip: any(dice) and not can(to_move)
      do: clear(dice)
  implicit:
    fifteen-men:
      text: Each player always has fifteen men, and no point holds men of both.
      invariant: >
        all(sum(men[player]) == 15 for player in players)
        and cells & men[white] & men[black] in bar | off

spellings:
  own-end:
    text: Count the points from your own end, as in 24/18*, bar/22, 6/off, 24/13 and 8/5(2).
    of: advance
    shown: "{own_number(from, mover)}/{own_number(to, mover)}"
    run: true
  hit: {of: advance, when: "to != off and men[opponent][to] == 1", shown: ...*}

examples:
  one die may not spoil the other:
    position: |
      . . . . . 15●  .  . . . . . 1○  .
      . . . . . .       . . . 1○ . 13○
    set: push([1, 6], dice)
    legal: 24/23
    refuse: {3/2: every-die}
  the larger die when only one can be played:
    position: |
      . . . . 2● .  .  . . . . . 1○  .
      13● . . . . .     . . . . . 14○
    set: push([1, 6], dice)
    legal: 24/18
    refuse: {24/23: larger-die}
  a high die bears off from the farthest point:
    position: |
      . . . . . .  .  15● . . . . .  12○
      . . . . . .     . . 1○ . 2○ .
    set: push([5, 6], dice)
    legal: 4/off
    refuse: {2/off: bearing-off}
  the higher opening throw begins, and plays both dice:
    play: opening 3 1
    allow: [8/5, 6/5, 24/21]
    refuse: {13/12: closed-points, 8/6: moving}
    expect: |
      men[white][24] == 2 and men[white][13] == 5 and men[white][8] == 3 and men[white][6] == 5
      men[black][1] == 2 and men[black][12] == 5 and men[black][17] == 3 and men[black][19] == 5
  the opening throws differ:
    odds: {opening 1 2: 1/30}
    refuse: {opening 2 2: opening}
  a double is half as likely as any other roll:
    play: opening 1 3, 17/20, 19/20
    odds: {roll 1 1: 1/36, roll 1 6: 1/18}
  a double is played four times:
    play: opening 1 3, 17/20, 19/20, roll 2 2, 6/4, 6/4, 13/11
    allow: 13/11
    expect: count(dice) == 1 and to_move == white
  a man who is hit must enter first:
    play: opening 2 1, 6/5, 13/11, roll 1 4, 1/5, 1/2, roll 1 2
    legal: [bar/24, bar/23]
    refuse: {13/11: entering}
    expect: men[white][bar] == 1 and men[white][5] == 0
  dice that cannot be played are lost:
    position: |
      . . . . . 11●  1○  2● 2● . . . .  .
      . . . . . .       . . . . . 14○
    set: push([5, 6], dice)
    allow: roll 1 2
    expect: not any(dice)
  nobody bears off while a man is outside:
    position: |
      . . . . . .   .  15● . . . . .  .
      . . . . . 1○     . . . . 14○ .
    set: push([2, 2], dice)
    refuse: {2/off: bearing-off}
  an exact number bears off from any point, with either die left:
    position: |
      . . . . . .  .  14● . . . . .  12○
      . . . . . .     1○ . 1○ . 1○ .
    set: |
      men[black][off] = 1
      push([2, 4], dice)
    legal: [6/4, 6/2, 4/2, 4/off, 2/off]
  black bears off too:
    position: |
      . . . . . .  .  . . . . 1● .  14●
      . . . . . .     15○ . . . . .
    to_move: black
    set: push([1, 2], dice)
    legal: [23/24, 23/off]
  without gammons, a win pays one:
    position: |
      . . . . . .  .  15● . . . . .  14○
      . . . . . .     . . . . . 1○
    set: push([1, 2], dice)
    play: 1/off
    payoff: {white: 1, black: -1}
  a gammon pays double:
    options: {gammons: on}
    position: |
      . . . . . .  .  15● . . . . .  14○
      . . . . . .     . . . . . 1○
    set: push([1, 2], dice)
    play: 1/off
    payoff: {white: 2, black: -2}
  one man borne off saves the gammon:
    options: {gammons: on}
    position: |
      . . . . . .  .  14● . . . . .  14○
      . . . . . .     . . . . . 1○
    set: |
      men[black][off] = 1
      push([1, 2], dice)
    play: 1/off
    payoff: {white: 1, black: -1}
  a backgammon pays treble:
    options: {gammons: on}
    position: |
      . . . . . .  .  14● . . . . .  14○
      . . . . . .     1● . . . . 1○
    set: push([1, 2], dice)
    play: 1/off
    payoff: {white: 3, black: -3}
  a man on the bar has 25 points to go, and one that is off stays off:
    position: |
      . . . . . 15●  1○  . . . . . .  13○
      . . . . . .       . . . . . 1○
    set: push([1, 2], dice)
    play: bar/23
    legal: [23/22]
    expect: distance(bar, off) == 25 and dice[1] == 1
