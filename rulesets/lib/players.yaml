name: Comparing players and things
define:
  others:
    text: Every player but the mover.
    is: players - mover
  opponent:
    text: The player after the mover; with two players, the other one.
    is: seat_after(mover)
  joint_highest(measure, among=players):
    text: >
      All who share the highest value of a definition or variable, such as `score`. They may be
      players, or any other set, such as cards.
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
