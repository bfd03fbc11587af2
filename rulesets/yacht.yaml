format: 1
name: Yacht
about: Throw five dice up to three times, keeping those that you like, and fill one box of your score sheet each turn.
players: {names: [red, blue, green, yellow], count: 1..4, default: 2}
options:
  sheet:
    text: The classic sheet has twelve boxes. The long one has thirteen, easier straights and a bonus.
    choices: [classic, long]
tables:
  boxes:
    rows:
      ones: {text: Add up the ones., upper: yes, par: 2, points(dice): sum(dice & 1)}
      twos: {text: Add up the twos., upper: yes, par: 5, points: sum(dice & 2)}
      threes: {text: Add up the threes., upper: yes, par: 8, points: sum(dice & 3)}
      fours: {text: Add up the fours., upper: yes, par: 11, points: sum(dice & 4)}
      fives: {text: Add up the fives., upper: yes, par: 14, points: sum(dice & 5)}
      sixes: {text: Add up the sixes., upper: yes, par: 17, points: sum(dice & 6)}
      three of a kind:
        text: On the long sheet only, three dice alike score all five dice.
        par: 15
        points: sum(dice) if alike(dice, 3) > 0 else 0
      four of a kind:
        text: Four dice alike score those four. On the long sheet they score all five.
        par: 9
        points: |
          if alike(dice, 4) == 0: return 0
          return 4 * alike(dice, 4) if sheet == classic else sum(dice)
      full house:
        text: Three of one number and two of another score all five dice, or 25 on the long sheet.
        par: 11
        points: |
          if not all(dice[face] in 2..3 for face in dice): return 0
          return sum(dice) if sheet == classic else 25
      little straight:
        text: The run from 1 to 5 scores 30. On the long sheet, any run of four does.
        par: 10
        points: |
          if sheet == classic: return 30 if 1..5 in dice else 0
          return 30 if 1..4 in dice or 2..5 in dice or 3..6 in dice else 0
      big straight:
        text: The run from 2 to 6 scores 30. On the long sheet, any run of five scores 40.
        par: 10
        points: |
          if sheet == classic: return 30 if 2..6 in dice else 0
          return 40 if 1..5 in dice or 2..6 in dice else 0
      choice: {text: Add up all five dice., par: 21, points: sum(dice)}
      yacht: {text: Five dice alike score 50., par: 8, points: 50 if alike(dice, 5) > 0 else 0}
state:
  dice: {type: bundle of 1..6}
  throws_left: {type: 0..2, start: 2, lasts: turn}
  open: {per: player, type: set of box, start: in_use}
  written: {per: [player, box], type: 0..50}
  bonus: {per: player, type: 0..35}
define:
  in_use: boxes if sheet == long else boxes - "three of a kind"
  # The number that so many dice show, or 0.
  alike(dice, number): max(face for face in dice if dice[face] >= number)
  # For the strategies.
  commonest: max(face for face in dice if dice[face] == max(dice[other] for other in dice))
  gain(box): box.points(dice) - box.par
  near_straight: >
    "big straight" in open[mover] and count(face in dice for face in 2..6) >= 4
    or "little straight" in open[mover] and count(face in dice for face in 1..5) >= 4
score: sum(written[player]) + bonus[player]
# A box's par is about what a careful player gets for it.
evaluation: score(player) + sum(box.par for box in open[player])
payoffs: {range: 0..375}
display:
  dice: dice
  panel: {throws left: throws_left}
  each_move: {fill: "scores {box.points(dice)}"}
  sheets:
    score sheet:
      for box in in_use: written[player][box] if box not in open[player] else none
      bonus: bonus[player] if sheet == long else none
      total: score(player)

rules:
  constitutive:
    throwing:
      text: Your turn begins with a throw of five dice.
      after: turn_start
      when: any(open[mover])
      do: dice = roll(1..6, count=5)
    throwing-again:
      text: You may keep any of the dice, and throw the others again.
      move: throw
      prompt: Throw again
      do: |
        dice = choose(dice, "Choose the dice to keep", count=0..4)
        dice += roll(1..6, count=5 - count(dice))
        throws_left -= 1
        again()
    scoring:
      text: End your turn by writing what the dice are worth in an empty box, even if that is nothing.
      move: fill(box in open[mover])
      notation: "{box}"
      prompt: Fill a box
      told: "{mover} writes {box.points(dice)} for {box}."
      do: |
        written[mover][box] = box.points(dice)
        open[mover] -= box
    upper-bonus:
      text: When your boxes from ones to sixes come to 63 or more, you score a bonus of 35.
      with: sheet == long
      after: fill
      when: bonus[mover] == 0 and sum(written[mover][each] for each in boxes if each.upper) >= 63
      do: bonus[mover] = 35
    ending:
      text: When every sheet is full, the highest total wins. Alone, you play for your score.
      end: not any(any(open[player]) for player in players)
      payoff: score(player)
  operational:
    three-throws:
      text: You have three throws at most in a turn.
      restrict: throw
      require: throws_left > 0
  implicit:
    five-dice:
      text: There are always five dice.
      invariant: count(dice) == 5

strategies:
  alike:
    text: Keep the number that you have most of, and fill the box that most beats its par.
    moves:
      - fill if gain(box) >= 10 by highest gain(box)
      - throw
      - fill by highest gain(box)
      - Choose the dice:
          - anything if answer == commonest
          - done
  straights:
    text: As alike, but with four dice of a straight that you need, throw for the fifth.
    moves:
      - Choose the dice:
          - anything if near_straight and nth == 1 by lowest abs(2 * answer - 7)
    otherwise: alike
playouts: straights

examples:
  kept dice stay:
    play: 2, 2, 5, 6, 1, throw, 2 + 2, 2, 4, 4, full house
    expect: score(red) == 14
  there is no fourth throw:
    play: 2, 2, 2, 2, 1, throw, 2 + 2 + 2 + 2, 3, throw, 2 + 2 + 2 + 2, 4
    refuse: {throw: three-throws}
  a box is filled only once, even with nothing:
    players: 1
    play: 1, 2, 3, 4, 6, yacht, 6, 6, 6, 6, 6
    refuse: {yacht: scoring}
    expect: score(red) == 0
  five alike are four of a kind, but no full house:
    play: 6, 6, 6, 6, 6, four of a kind, 6, 6, 6, 6, 6, full house
    expect: score(red) == 24 and score(blue) == 0
  the bonus is scored once:
    options: {sheet: long}
    players: 1
    play: 6, 6, 6, 6, 6, sixes, 5, 5, 5, 5, 5, fives, 4, 4, 1, 1, 1, fours, 1, 1, 2, 2, 2, ones
    expect: score(red) == 30 + 25 + 8 + 2 + 35
  a whole classic sheet:
    players: 1
    play: |
      1, 1, 2, 3, 4, ones, 2, 2, 2, 1, 3, twos, 3, 3, 1, 2, 4, threes, 4, 4, 4, 1, 5, fours
      5, 5, 1, 2, 6, fives, 6, 6, 6, 1, 2, sixes, 1, 1, 1, 1, 6, four of a kind
      2, 2, 5, 5, 5, full house, 1, 2, 3, 4, 5, little straight, 2, 3, 4, 5, 6, big straight
      1, 2, 2, 5, 6, choice, 1, 1, 1, 1, 1, yacht
    payoff: {red: 203}
  near misses score nothing:
    play: |
      3, 3, 3, 1, 2, four of a kind, 2, 2, 2, 2, 5, full house, 2, 3, 4, 5, 6, little straight
      1, 2, 3, 4, 5, big straight, 1, 1, 1, 1, 2, yacht, 3, 4, 5, 6, 6, little straight
      3, 4, 5, 6, 6, big straight
    expect: score(red) == 0 and score(blue) == 0
  the long sheet scores more:
    options: {sheet: long}
    players: 3
    play: |
      1, 2, 3, 4, 6, little straight, 2, 3, 4, 5, 5, little straight, 3, 4, 5, 6, 6, little straight
      1, 2, 3, 4, 5, big straight, 2, 3, 4, 5, 6, big straight, 3, 4, 5, 6, 6, big straight
      1, 1, 1, 5, 6, three of a kind, 2, 2, 3, 3, 5, three of a kind, 2, 2, 5, 5, 5, full house
      1, 1, 1, 1, 6, four of a kind
    expect: score(red) == 94 and score(blue) == 70 and score(green) == 55
  you may keep four dice or none, and throw a third time:
    play: 2, 2, 2, 2, 1, throw, done, 1, 3, 3, 3, 3, throw, 3 + 3 + 3 + 3, 6, choice
    expect: score(red) == 18
  at most four dice are kept, and the other has six faces:
    play: 1, 2, 3, 4, 5, throw, 1, 2, 3, 4
    legal: 1, 2, 3, 4, 5, 6
  each face is as likely:
    odds: {6: 1/6}
  the last player still throws when the other's sheet is full:
    set: |
      open[red] = ones
      open[blue] = twos
    play: 1, 1, 2, 2, 2, ones, 2, 2, 2, 1, 1, twos
    winner: blue
  sixty-three is just enough for the bonus, whoever has it already:
    options: {sheet: long}
    players: 3
    set: |
      written[red][sixes] = 30
      written[red][fives] = 25
      bonus[blue] = 35
    play: 4, 4, 1, 1, 1, fours
    expect: score(red) == 63 + 35
