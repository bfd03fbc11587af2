format: 1
name: Harbour
about: A deck-building game. Buy treasures and helpers for your deck, and use them to buy the most land.
players: {names: [red, blue, green, yellow], count: 2..4, default: 2}
options:
  market:
    choices: [calm, storm, luck]
    text: Which ten kinds of action are for sale. Calm suits a first game, storm is a second set, and luck draws any ten.
cards: {file: harbour.csv}
piles:
  supply: {}
  box: {}
  trash: {}
  deck: {per: player, seen_by: nobody, known_to: owner}
  hand: {per: player, seen_by: owner, known_to: owner}
  aside: {per: player, seen_by: owner, known_to: owner}
  in_play: {per: player, known_to: owner}
  discards: {per: player, known_to: owner}
state:
  actions: {start: 1, lasts: turn}
  buys: {start: 1, lasts: turn}
  coins: {lasts: turn}
  sold_out: number
  turns: {per: player}
define:
  lands: 8 if count(players) == 2 else 12
  calm_set: 0 if market == storm else 10
  storm_set: 0 if market == calm else 10
  price(card): card.cost
  costing(most): [card for card in supply if price(card) <= most]
  owned_by(player): deck[player] | hand[player] | aside[player] | in_play[player] | discards[player]
  purse: coins + sum(card.worth for card in hand[mover])
score: sum(card.points for card in owned_by(player))
evaluation: 2 * score(player) + sum(card.cost for card in owned_by(player) - land) // 2
display:
  panel: {actions: actions, buys: buys, coins: purse, piles sold out: sold_out}

rules:
  constitutive:
    drawing-the-market:
      text: Ten kinds of action are drawn by luck, and the others stay in the box.
      with: market == luck
      setup: |
        put(supply & action, box)
        for _ in 1..10:
          let drawn = roll(box)
          put(box & drawn, supply)
    starting:
      text: Each player shuffles seven pennies and three cottages into a deck, and draws five cards.
      setup: |
        for player in players:
          for _ in 1..7: put(penny, deck[player], from=supply)
          for _ in 1..3: put(cottage, deck[player], from=supply)
          draw(5, player)
    playing:
      text: You have one action each turn. Spend an action to play an action card, and do what it says.
      move: play(card in hand[mover] & action)
      require: actions > 0
      do: |
        actions -= 1
        put(card, in_play[mover])
        card.effect()
        again()
    buying:
      text: You have one buy each turn. Spend a buy to lay down all your treasures, and pay for a card from the supply. Your last buy ends your turn.
      move: buy(card in supply)
      require: price(card) <= purse
      do: |
        coins = purse - price(card)
        put(hand[mover] & treasure, in_play[mover])
        buys -= 1
        gain(card)
        if buys > 0: again()
    finishing:
      text: You may end your turn without using all your actions and buys.
      move: done
    cleaning-up:
      text: As your turn ends, discard your hand and all that you played, and draw five cards.
      after: turn_end
      do: |
        put(hand[mover] | in_play[mover], discards[mover])
        turns[mover] += 1
        draw(5)
    drawing:
      text: Whenever you must draw from an empty deck, your discards are shuffled to make a new one.
      stage: draw(number, player=mover)
      do: deal(number, from=deck[player], to=hand[player], refill=discards[player])
    gaining:
      text: A card that you buy or gain comes from the supply, if any is left, and goes to your discards unless a card says otherwise.
      stage: gain(card, to=discards[mover])
      do: |
        let gained = first(supply & card)
        put(gained, to)
        if gained != none and not any(supply & card): sold_out += 1
        return gained
    defending:
      text: A player who shows a sea wall from their hand is spared an attack.
      stage: defends(player)
      do: return may("Show a sea wall, to be spared the attack?", by=player, when=sea_wall in hand[player])
    discount:
      text: Each chandler that you play takes 1 off every price until your turn ends, but no price falls below 0.
      with: market != calm
      until: turn_end
      adjust: price
      to: max(price - 1, 0)
    ending:
      text: >
        The game ends after a turn in which the towns, or any three piles, have sold out. The most points
        win. Of players who tie, those who have had fewer turns win.
      end: (town not in supply or sold_out >= 3) and not played(play) and not played(buy)
      winner: joint_lowest(turns, among=joint_highest(score))
  operational:
    actions-first:
      text: Once you have bought a card, you may play no more actions that turn.
      restrict: play
      require: not played(buy)
  implicit:
    tidy-table:
      text: Only the player whose turn it is has cards in play.
      invariant: all(player == to_move or not any(in_play[player]) for player in players)

examples:
  the first hand buys a shilling:
    play: penny, penny, penny, cottage, cottage, penny, penny, penny, penny, penny
    allow: buy shilling, done
    refuse: {buy shipwright: buying}
