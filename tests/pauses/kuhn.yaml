format: 1
name: Kuhn Poker, as a flow
players: [north, south]
cards: {ranks: [J, Q, K]}
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: players if flow_ended and folded == none else owner}
state:
  stake: {per: player, type: 1..2}
  folded: player
define:
  card_of(player): first(hand[player]).number
  victor: highest(card_of) if folded == none else seat_after(folded)
payoffs: {range: -2..2, sum: 0}
flow: |
  dealing
  betting
rules:
  constitutive:
    dealing:
      text: Each player stakes one chip and is dealt one card.
      stage: dealing
      do: |
        stake = 1
        deal(1, from=deck, to=hand)
    betting:
      text: In turn you may check or bet one chip. A bet must be called, or the other player folds.
      stage: betting
      do: |
        for player in players:
          menu("Check or bet?", by=player):
            "check": continue
            "bet": stake[player] += 1
          menu("Call or fold?", by=seat_after(player)):
            "call": stake[chooser] += 1
            "fold": folded = chooser
          break
    showdown:
      text: Unless a player has folded, the higher card takes the stakes.
      end: flow_ended
      payoff: stake[seat_after(player)] if player == victor else -stake[player]
