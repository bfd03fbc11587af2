format: 1
name: Harbour
about: A deck-building game. Buy treasures and crew for your deck, and use them to buy the most land.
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
  hand: {per: player, seen_by: owner, known_to: owner}
  deck: {per: player, seen_by: nobody, known_to: owner}
  aside: {per: player, seen_by: owner, known_to: owner}
  in_play: {per: player, known_to: owner}
  discards: {per: player, known_to: owner}
state:
  actions: {start: 1, lasts: turn}
  buys: {start: 1, lasts: turn}
  coins: {lasts: turn}
  turns: {per: player}
define:
  lands: 8 if count(players) == 2 else 12
  calm_set: 0 if market == storm else 10
  storm_set: 0 if market == calm else 10
  price(card): card.cost
  costing(most): [card for card in supply if price(card) <= most]
  owned_by(player): deck[player] | hand[player] | aside[player] | in_play[player] | discards[player]
  sold_out: count(one_of_each(cards)) - count(one_of_each(supply | box))
  worth_held(player): sum(card.worth for card in hand[player])
  purse: coins + worth_held(mover)
  leaders: joint_lowest(turns, among=joint_highest(score))
score: sum(card.points for card in owned_by(player))
evaluation: 2 * score(player) + sum(card.cost for card in owned_by(player) - land) // 2
display:
  panel: {actions: actions, buys: buys, coins: coins, piles sold out: sold_out}
  each_player: {coins in hand: worth_held(player)}
  each_card: {cost: price(card)}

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
          put(7 penny + 3 cottage, deck[player], from=supply)
        deal(5, from=deck, to=hand)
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
      stage: draw(number)
      do: deal(number, from=deck[mover], to=hand[mover], refill=discards[mover])
    gaining:
      text: A card that you buy or gain comes from the supply, if any is left, and goes to your discards unless a card says otherwise.
      stage: gain(card, to=discards[mover])
      do: put(card, to, from=supply)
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
      end: turn_over and (town not in supply or sold_out >= 3)
      winner: nobody if leaders == players else leaders
  operational:
    actions-first:
      text: Once you have bought a card, you may play no more actions that turn.
      restrict: play
      require: not played(buy)
  implicit:
    tidy-table:
      text: Only the player whose turn it is has cards in play.
      invariant: all(player == to_move or not any(in_play[player]) for player in players)

strategies:
  money:
    text: Buy a town when you can, and otherwise the best treasure that you can afford.
    moves:
      - buy town
      - buy crown
      - buy shilling
      - done
  money-and-draw:
    text: As money, but with just four coins buy a shipwright, and play one whenever you can.
    with: market != storm
    moves:
      - play shipwright
      - buy shipwright if purse == 4
    otherwise: money
  landowner:
    text: Buy money and a shipwright for every dozen cards, and turn to manors as the towns run out.
    moves:
      - play shipwright
      - buy town
      - buy manor if count(supply & town) <= 4
      - buy crown
      - buy shipwright if 12 * owned_by(mover)[shipwright] < count(owned_by(mover))
      - buy shilling
      - done
      - Discard down: anything by lowest answer.worth + (2 if answer in shipwright else 0)

examples:
  treasures are laid down as you buy:
    set: put([shilling, penny, cottage], hand[red], from=supply)
    allow: buy shilling, done
    refuse: {buy shipwright: buying}
  you have one action:
    set: put([shipwright, refit], hand[red], from=supply)
    play: play shipwright, penny, penny, cottage
    refuse: {play refit: playing}
  a second buy spends the change, but actions are over:
    set: put([fish_market, tavern, crown], hand[red], from=supply)
    play: play fish_market, penny, buy shilling
    allow: buy sea_wall
    refuse: {buy shilling: buying, play tavern: actions-first}
  the discards are shuffled only when the deck runs out:
    set: |
      put(deck[red], trash)
      put(town, deck[red], from=supply)
      put(crown, discards[red], from=supply)
      put(shipwright, hand[red], from=supply)
    play: play shipwright, town, crown
    expect: count(hand[red]) == 2 and shipwright in in_play[red]
  a refit gains a card that costs up to 2 more:
    set: put([refit, crown], hand[red], from=supply)
    play: play refit, crown, town
    expect: crown in trash and town in discards[red]
  a sea wall is spared the press gang:
    players: 3
    set: |
      put(press_gang, hand[red], from=supply)
      put([sea_wall, penny, shilling, crown, manor], hand[blue], from=supply)
      put([town, penny, shilling, crown, manor], hand[green], from=supply)
    play: play press_gang, yes, no, manor + town
    expect: count(hand[blue]) == 5 and count(hand[green]) == 3 and coins == 2
  a captain who plays a captain plays two cards twice each:
    set: put([captain, captain, tavern, fish_market], hand[red], from=supply)
    play: play captain, captain, tavern, penny, penny, fish_market, penny, penny
    expect: actions == 6 and buys == 3 and count(hand[red]) == 4
  a chandler lowers prices:
    options: {market: storm}
    set: put([chandler, crown, crown], hand[red], from=supply)
    play: play chandler
    allow: buy town
  a tax collector puts cards on top of the decks:
    options: {market: storm}
    set: |
      put(tax_collector, hand[red], from=supply)
      put([manor, crown], hand[blue], from=supply)
    play: play tax_collector, no, manor, done
    legal: shilling
    expect: manor in deck[blue]
  the turn in which the last town is bought is played out:
    set: |
      put(7 town, trash, from=supply)
      put([fish_market, crown, crown, crown], hand[red], from=supply)
    play: play fish_market, penny, buy town
    allow: buy cottage
  a tie goes to whoever has had fewer turns:
    set: |
      put(6 town, trash, from=supply)
      put(town, deck[blue], from=supply)
      put([crown, crown, shilling], hand[red], from=supply)
    play: buy town, penny, penny, penny, penny, penny
    winner: blue
  each player draws five of their ten cards:
    play: penny, penny, penny, penny, penny, penny, penny, penny, penny, penny
    expect: |
      count(hand[red]) == 5 and count(deck[red] & penny) == 2 and count(deck[red] & cottage) == 3
      count(supply & town) == 8 and count(supply & action) == 100
  a purchase is paid for and discarded with the hand:
    set: put([shilling, penny, manor], hand[red], from=supply)
    play: buy shilling, penny, penny, penny, penny, penny
    expect: count(discards[red]) == 4 and count(hand[red]) == 5 and to_move == blue
  a ferry draws as many as it discards:
    set: put([ferry, manor, town, crown], hand[red], from=supply)
    play: play ferry, manor + town, penny, penny
    expect: count(discards[red]) == 2 and count(hand[red]) == 3 and actions == 1
  a ferry need discard nothing:
    set: put([ferry, manor], hand[red], from=supply)
    play: play ferry
    legal: manor, done
  a sea wall draws two, and a boatyard gains a card that costs up to 4:
    set: |
      put([sea_wall, boatyard], hand[red], from=supply)
      actions = 2
    play: play sea_wall, penny, penny, play boatyard
    allow: captain
    refuse: {manor: boatyard}
  a refit of a cottage cannot reach a manor:
    set: put([refit, cottage], hand[red], from=supply)
    play: play refit, cottage
    allow: captain
    refuse: {manor: refit}
  an assayer turns a penny into a shilling in hand:
    set: put([assayer, penny, manor], hand[red], from=supply)
    play: play assayer, penny, shilling
    expect: penny in trash and shilling in hand[red] and score(red) == 6
  an assayer may be declined, and takes only treasures:
    set: put([assayer, penny, manor], hand[red], from=supply)
    play: play assayer
    legal: penny, done
  a captain may be declined, and plays only actions:
    set: put([captain, tavern, penny], hand[red], from=supply)
    play: play captain
    legal: tavern, done
  a hand of three loses nothing to the press gang:
    set: |
      put(press_gang, hand[red], from=supply)
      put(3 penny, hand[blue], from=supply)
    play: play press_gang, no, done
    expect: count(hand[blue]) == 3 and coins == 2 and to_move == red
  a jettison trashes up to four cards:
    options: {market: storm}
    set: put(jettison + 5 penny, hand[red], from=supply)
    play: play jettison, penny, penny, penny, penny
    allow: buy penny
    expect: count(trash) == 4 and count(supply & action) == 100 - 1
  a diver puts a discard on top of the deck:
    options: {market: storm}
    set: |
      put([diver, fair_wind], hand[red], from=supply)
      put(crown, discards[red], from=supply)
    play: play diver, penny, crown, play fair_wind, crown, penny
    allow: done
    expect: actions == 1 and count(hand[red]) == 3
  a regatta, a pawnbroker and a chandler add up:
    options: {market: storm}
    set: put([regatta, pawnbroker, chandler, penny], hand[red], from=supply)
    play: play regatta, play pawnbroker, yes, play chandler
    expect: |
      actions == 0 and buys == 3 and coins == 2 + 3 + 1 and penny in trash
      price(town) == 7 and price(penny) == 0
  a false light draws two and hands out wrecks:
    options: {market: storm}
    set: put(false_light, hand[red], from=supply)
    play: play false_light, penny, penny, no
    expect: count(hand[red]) == 2 and wreck in discards[blue] and score(blue) == 2
  a pilot may trash one card and discard the other:
    options: {market: storm}
    set: put(pilot, hand[red], from=supply)
    play: play pilot, penny, penny, cottage, cottage, done, penny, done, done
    expect: cottage in trash and penny in discards[red] and actions == 1
  a pilot puts the cards back in the order chosen:
    options: {market: storm}
    set: put([pilot, fair_wind], hand[red], from=supply)
    play: play pilot, penny, penny, cottage, done, done, cottage + penny, play fair_wind
    legal: cottage
  luck draws ten kinds of action:
    options: {market: luck}
    play: ferry, tavern, boatyard, refit, captain, jettison, diver, chandler, regatta, pilot, penny
    expect: count(supply & action) == 100 and ferry in supply and sold_out == 0
  three empty piles end the game, and a full tie is a draw:
    set: |
      put(supply & (ferry | tavern | refit), trash)
      turns[blue] = 1
    play: done, penny, penny, penny, penny, penny
    ending: ending
    winner: nobody
  two empty piles do not:
    set: put(supply & (ferry | tavern), trash)
    play: done, penny, penny, penny, penny, penny
    allow: done
  three players have twelve of each land:
    players: 3
    expect: count(supply & town) == 12
