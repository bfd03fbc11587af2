format: 1
name: Kuhn Poker
about: The smallest poker there is. Three cards, one each, and a single bet.
players: [north, south]
cards: {ranks: [J, Q, K]}
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: players if showdown else owner}
state:
  stake: {per: player, type: 1..2}
  folded: player
  showdown: flag
define:
  facing_a_bet: stake[opponent] > stake[mover]
  card_of(player): first(hand[player]).number
  settle(player, winner): stake[seat_after(player)] if player == winner else -stake[player]
payoffs: {range: -2..2, sum: 0}
display:
  each_player: {stake: "stake[player]"}

rules:
  constitutive:
    ante:
      text: Each player stakes one chip and is dealt one card.
      setup: |
        stake = 1
        ask(deal, of=players)
    dealing:
      text: Cards are dealt face down.
      chance: deal(card in deck)
      seen_by: mover
      do: put(card, hand[mover])
    showing:
      text: After a call, or two checks, both players show their cards.
      after: [call, check]
      when: played(call) or times(check) == 2
      do: showdown = true
    showdown:
      text: At a showdown the higher card takes the stakes.
      end: showdown
      payoff: settle(player, highest(card_of))
    conceding:
      text: A player who folds loses their stake.
      end: folded != none
      payoff: settle(player, seat_after(folded))
  operational:
    checking:
      text: If nobody has bet, you may check.
      move: check
      when: not facing_a_bet
    betting:
      text: If nobody has bet, you may bet one chip.
      move: bet
      when: not facing_a_bet
      do: stake[mover] += 1
    calling:
      text: Facing a bet, you may call it with one chip.
      move: call
      when: facing_a_bet
      do: stake[mover] += 1
    folding:
      text: Facing a bet, you may fold.
      move: fold
      when: facing_a_bet
      do: folded = mover
  implicit:
    one-card:
      text: Nobody holds more than one card, and no card goes missing.
      invariant: all(count(hand[player]) <= 1 for player in players) and deck | hand == cards

examples:
  a bluff takes the pot:
    play: deal J, deal K, bet, fold
    ending: conceding
    winner: north
  a check may be answered with a bet:
    play: deal Q, deal K, check, bet
    legal: [call, fold]
    refuse: {bet: betting}
  two checks go to a showdown:
    play: deal Q, deal K, check, check
    winner: south
  a fold loses only the first chip:
    play: deal K, deal Q, check, bet, fold
    payoff: {north: -1, south: 1}
  a called bet is played for two chips:
    play: deal K, deal Q, bet, call
    payoff: {north: 2, south: -2}
