format: 1
name: Leduc Poker, as a flow
players: [north, south]
cards: {ranks: [J, Q, K], suits: [hearts, spades]}
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: players if flow_ended else owner}
  table: {}
state:
  stake: {per: player, type: 1..13}
  folded: player
define:
  rank_of(player): first(hand[player]).rank
  strength(player): rank_of(player).number + (3 if any(table & rank_of(player)) else 0)
  settle(player, winner): >
    0 if winner == none else stake[seat_after(player)] if player == winner else -stake[player]
payoffs: {range: -13..13, sum: 0}
flow: |
  stake = 1
  deal(1, from=deck, to=hand)
  betting(2)
  deal(1, from=deck, to=table)
  betting(4)
rules:
  constitutive:
    betting:
      text: North opens. A round has at most two raises, and a call or a second check closes it.
      stage: betting(size)
      do: |
        let player = north
        let raises = 0
        while true:
          let highest_stake = max(stake)
          menu("What do you do?", by=player):
            "check" if raises == 0:
              if player == south: return
            "call" if raises > 0:
              stake[player] = highest_stake
              return
            "raise" if raises < 2:
              stake[player] = highest_stake + size
              raises += 1
            "fold" if raises > 0: folded = player
          player = seat_after(player)
    conceding:
      text: A player who folds loses their stake.
      end: folded != none
      payoff: settle(player, seat_after(folded))
    showdown:
      text: A card that pairs the table's takes the pot; otherwise the higher card does.
      end: flow_ended
      payoff: settle(player, highest(strength))
