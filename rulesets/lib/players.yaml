name: Comparing players and things
define:
  others:
    text: Every player but the mover.
    is: players - mover
  opponent:
    text: The player whose turn follows the mover's; with two players, always the other one.
    is: seat_after(mover) if count(players) == 2 else next_in_turn(mover)
  joint_highest(measure, among=players):
    text: >
      All who share the highest value of a definition or variable, such as `score`. They may be
      players, or any other set, such as cards. With `among=joint_highest(score)`, it breaks a tie.
      All four of these also take a formula: `joint_highest(cubes[p][Quay] for p in players)`.
    is: |
      let best = max(measure(each) for each in among)
      return [each for each in among if measure(each) == best]
  joint_lowest(measure, among=players):
    text: All who share the lowest value.
    is: |
      let least = min(measure(each) for each in among)
      return [each for each in among if measure(each) == least]
  highest(measure, among=players):
    text: The one with the highest value, or `none` if several tie. As a `winner`, a tie is a draw.
    is: only(joint_highest(measure, among))
  lowest(measure, among=players):
    text: The one with the lowest value, or `none` if several tie.
    is: only(joint_lowest(measure, among))
  only(things):
    text: The one member of a set, or `none` if it has more or fewer.
    is: first(things) if count(things) == 1 else none
  abs(number):
    text: A number without its sign.
    is: max(number, -number)
