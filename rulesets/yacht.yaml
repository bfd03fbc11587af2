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
      ones: {text: Add up the ones., upper: yes, points(dice): sum(dice & 1)}
      twos: {text: Add up the twos., upper: yes, points: sum(dice & 2)}
      threes: {text: Add up the threes., upper: yes, points: sum(dice & 3)}
      fours: {text: Add up the fours., upper: yes, points: sum(dice & 4)}
      fives: {text: Add up the fives., upper: yes, points: sum(dice & 5)}
      sixes: {text: Add up the sixes., upper: yes, points: sum(dice & 6)}
      three of a kind:
        text: On the long sheet only, three dice alike score all five dice.
        points: sum(dice) if alike(dice, 3) > 0 else 0
      four of a kind:
        text: Four dice alike score those four. On the long sheet they score all five.
        points: |
          if alike(dice, 4) == 0: return 0
          return 4 * alike(dice, 4) if sheet == classic else sum(dice)
      full house:
        text: Three of one number and two of another score all five dice, or 25 on the long sheet.
        points: |
          if not all(dice[face] in 2..3 for face in dice): return 0
          return sum(dice) if sheet == classic else 25
      little straight:
        text: The run from 1 to 5 scores 30. On the long sheet, any run of four does.
        points: |
          if sheet == classic: return 30 if 1..5 in dice else 0
          return 30 if 1..4 in dice or 2..5 in dice or 3..6 in dice else 0
      big straight:
        text: The run from 2 to 6 scores 30. On the long sheet, any run of five scores 40.
        points: |
          if sheet == classic: return 30 if 2..6 in dice else 0
          return 40 if 1..5 in dice or 2..6 in dice else 0
      choice: {text: Add up all five dice., points: sum(dice)}
      yacht: {text: Five dice alike score 50., points: 50 if alike(dice, 5) > 0 else 0}
state:
  dice: {type: bundle of 1..6}
  throws_left: {type: 0..2, start: 2, lasts: turn}
  open: {per: player, type: set of box, start: boxes if sheet == long else boxes - "three of a kind"}
  written: {per: [player, box], type: 0..50}
  score: {per: player}
define:
  alike(dice, number): max(face for face in dice if dice[face] >= number)
  upper_total(player): sum(written[player][box] for box in boxes if box.upper)
display:
  dice: dice
  panel: {throws left: throws_left}
  each_player:
    scored: written[player]
    open: open[player]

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
      do: |
        dice = choose(dice, "Choose the dice to keep", count=0..4)
        dice += roll(1..6, count=5 - count(dice))
        throws_left -= 1
        again()
    scoring:
      text: End your turn by writing what the dice are worth in an empty box, even if that is nothing.
      move: fill(box in open[mover])
      notation: "{box}"
      do: |
        written[mover][box] = box.points(dice)
        score[mover] += box.points(dice)
        open[mover] -= box
    bonus:
      text: When your boxes from ones to sixes come to 63 or more, you score a bonus of 35.
      with: sheet == long
      after: fill
      when: box.upper and upper_total(mover) >= 63 and upper_total(mover) - written[mover][box] < 63
      do: score[mover] += 35
    ending:
      text: When every sheet is full, the highest total wins.
      end: not any(any(open[player]) for player in players)
      winner: joint_highest(score)
  operational:
    three-throws:
      text: You have three throws at most in a turn.
      restrict: throw
      require: throws_left > 0
  implicit:
    five-dice:
      text: There are always five dice.
      invariant: count(dice) == 5

examples:
  kept dice stay:
    play: 2, 2, 5, 6, 1, throw, 2 + 2, 2, 4, 4, full house
    expect: score[red] == 14
