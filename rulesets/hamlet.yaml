format: 1
name: Hamlet
about: Bid for the first go, send your workers out for timber, clay and grain, and raise the finest village in five years.
players: {names: [red, blue, green, yellow], count: 2..4}
board:
  layout: |
    forest  copse   pit
    meadow  field   river
    yard    market  hall
pieces:
  worker: {red: ●, blue: ▲, green: ■, yellow: ◆}
tables:
  goods: [timber, clay, grain, coin]
  cells:
    rows:
      forest: {text: Gather 3 timber., sign (text): 3 timber, effect: gather(3 timber)}
      copse: {text: Gather 2 timber., sign: 2 timber, effect: gather(2 timber)}
      pit: {text: Gather 3 clay., sign: 3 clay, effect: gather(3 clay)}
      meadow: {text: Gather 2 grain., sign: 2 grain, effect: gather(2 grain)}
      field: {text: Gather 3 grain., sign: 3 grain, effect: gather(3 grain)}
      river: {text: Gather 2 clay and a grain., sign: clay+grain, effect: gather(2 clay + 1 grain)}
      hall:
        text: Take 2 coins.
        sign: 2 coins
        effect: stock[mover] += 2 coin
      yard: {text: Build one of the buildings on offer., sign: build, effect: build}
      market:
        text: Sell up to three wares, for 2 coins each. Timber, clay and grain are wares.
        sign: sell
        effect: |
          let sold = choose(stock[mover] & wares, "Choose up to three wares to sell", count=1..3, required=true)
          stock[mover] -= sold
          stock[mover] += 2 * count(sold) * coin
cards:
  rows:
    cottage:
      text: You have one more worker, who eats from this winter and works from next spring.
      copies: 3
      cost: 3 timber, 1 clay
      points: 1
      while_in: village
      adjust: household
      when: player == controller
      to: household + 1
    sawmill:
      text: Whatever you build costs 1 timber less.
      copies: 2
      cost: 2 timber, 1 clay
      points: 2
      while_in: village
      adjust: price
      when: player == controller
      to: price - 1 timber
    kiln:
      text: Whenever you gather clay, gather one more.
      copies: 2
      cost: 1 timber, 2 clay
      points: 2
      while_in: village
      ahead: gather
      when: mover == controller and clay in haul
      do: haul += 1 clay
    bakery:
      text: Once a turn, before you send a worker, you may bake. Pay a timber and a grain, and take 3 coins.
      cost: 3 clay
      points: 2
      while_in: village
      move: bake
      require: 1 timber + 1 grain in stock[mover] and not played(bake)
      do: |
        stock[mover] -= 1 timber + 1 grain
        stock[mover] += 3 coin
        again()
    orchard:
      text: On your turn, you may instead send a worker to pick your orchard, and gather 2 grain.
      cost: 2 timber
      points: 2
      while_in: village
      move: pick
      do: |
        at_home[mover] -= 1
        gather(2 grain)
    granary:
      text: You need 2 grain fewer each winter.
      copies: 2
      cost: 2 timber, 2 clay
      points: 3
      while_in: village
      adjust: appetite
      when: player == controller
      to: max(appetite - 2, 0)
    inn:
      text: Take a coin whenever another player builds.
      cost: 3 timber, 1 grain
      points: 3
      while_in: village
      after: build
      when: mover != controller
      do: stock[controller] += 1 coin
    barn: {text: A barn only scores its points., copies: 3, cost: 4 timber, points: 4}
    chapel: {text: A chapel only scores its points., copies: 3, cost: "2 timber, 3 clay, 2 coin", points: 7}
    manor: {text: A manor only scores its points., copies: 2, cost: "4 timber, 3 clay, 4 coin", points: 11}
piles:
  plans: {seen_by: nobody}
  offer: {}
  village: {per: player}
state:
  year: 0..5
  stock: {per: player, type: bundle of good, start: 1 timber + 2 grain + 3 coin}
  at_home: {per: player, type: 0..6}
  hunger: {per: player}
define:
  wares: goods - coin
  household(player): 3
  appetite(player): household(player) - 1
  price(card, player): card.cost
  affordable: "[card for card in offer if price(card, mover) in stock[mover]]"
  gather(haul): stock[mover] += haul
  # For the strategies.
  hungry: stock[mover][grain] < appetite(mover)
score: sum(card.points for card in village[player]) + stock[player][coin] // 3 - 2 * hunger[player]
evaluation: 3 * score(player) + (count(stock[player] & wares) + 2 * at_home[player] if year < 5 else 0)
display:
  colour: green
  label: '"{cell}"'
  note: cell.sign
  panel:
    year: year
    order of play: turn_order
  each_player:
    stock: stock[player]
    workers left: at_home[player]
  each_card: {points: card.points}
flow:
  text: Each of five years has a spring, an auction, turns until every worker is out, and a winter.
  do: |
    while year < 5:
      spring
      auction
      while sum(at_home) > 0:
        for player in turn_order:
          if at_home[player] > 0: take_turn(player)
      winter

rules:
  constitutive:
    spring:
      text: >
        Each spring your workers come home; at first you have three. Plans are turned up until five
        buildings are on offer.
      stage: spring
      do: |
        year += 1
        say("Year {year} begins, and the workers come home.")
        remove(worker)
        for player in players:
          at_home[player] = household(player)
        deal(5 - count(offer), from=plans, to=offer)
    auction:
      text: >
        Then bid to be reeve. In the order of play, raise the bid or drop out, until one bidder is
        left. Only the reeve pays, and play now goes clockwise from them. If nobody bids, the order stays.
      stage: auction
      do: |
        let bidders = players
        let reeve = none
        let bid = 0
        while any(bidders - reeve):
          for player in turn_order:
            if player in bidders - reeve:
              let raise = choose(bid + 1..stock[player][coin], "Bid more than {bid} to be reeve and go first, or drop out", by=player, optional=true)
              if raise == 0:
                bidders -= player
              else:
                bid = raise
                reeve = player
        if reeve != none:
          say("{reeve} is reeve, for a bid of {bid}.")
          stock[reeve] -= bid * coin
          turn_order = clockwise(from=reeve)
    working:
      text: Take turns until every worker is out. On your turn, send a worker to a place, and do what it says.
      move: send(place in cells)
      notation: "{place}"
      prompt: Send a worker
      told: "{mover} sends a worker to the {place}."
      do: |
        at_home[mover] -= 1
        put(mover.worker, place)
        place.effect()
    foraging:
      text: Or send a worker to forage, and gather one timber, clay or grain.
      move: forage(ware in wares)
      do: |
        at_home[mover] -= 1
        gather(ware)
    hiring:
      text: Or send a worker to hire the masons. Pay them a coin, and then build.
      move: hire
      require: coin in stock[mover]
      do: |
        at_home[mover] -= 1
        stock[mover] -= 1 coin
        build
    building:
      text: To build, pay the cost of a building that is on offer, and add it to your village.
      stage: build
      do: |
        let card = choose(affordable, "Choose what to build", required=true)
        stock[mover] -= price(card, mover)
        put(card, village[mover], from=offer)
    winter:
      text: In winter, pay a grain for each of your workers but one. Each grain that you lack costs you 2 points.
      stage: winter
      do: |
        for player in players:
          let meal = appetite(player) * grain
          let lacking = meal - stock[player]
          if any(lacking): say("{player} is {lacking} short, and loses {2 * count(lacking)} points.")
          else: say("{player} pays {count(meal)} grain for the winter.")
          hunger[player] += count(lacking)
          stock[player] -= meal - lacking
    ending:
      text: After the fifth winter, the most points win. Buildings score their points, and every 3 coins score one.
      end: flow_ended
      winner: joint_highest(score)
  operational:
    one-to-a-place:
      text: A place has room for only one worker.
      restrict: send
      require: place in empty
  implicit:
    no-extra-hands:
      text: You never have more workers than your household holds.
      invariant: all(at_home[player] + count(owned(player)) <= household(player) for player in players)

strategies:
  builder:
    text: Never bid. Feed your workers, build the best that you can afford, and gather what you have least of.
    moves:
      - Bid more: done
      - Choose what to build: anything by highest answer.points
      - field if hungry
      - meadow if hungry
      - yard
      - hire
      - pit if stock[mover][clay] < stock[mover][timber]
      - forest
      - copse
      - river
      - hall
  lord:
    text: As builder, but save up for buildings of 7 points or more until the last year.
    moves:
      - never yard if year < 5 and all(card.points < 7 for card in affordable)
      - never hire if year < 5 and all(card.points < 7 for card in affordable)
      - hall if not hungry and stock[mover][coin] < 3
    otherwise: builder

examples:
  only the highest bidder pays, and goes first:
    stage: auction
    set: at_home = 3
    play: 1, 2, done
    expect: |
      stock[red][coin] == 3 and stock[blue][coin] == 1
      to_move == blue
  whoever drops out is not asked again:
    players: 3
    stage: auction
    set: at_home = 3
    play: done, 1, 2, 3
    expect: stock[blue][coin] == 0 and turn_order[1] == blue and turn_order[2] == green
  you cannot bid more than you have:
    stage: auction
    play: 1
    legal: 2, 3, done
  with no bid, the order stays:
    stage: auction
    set: |
      at_home = 3
      reverse(turn_order)
    play: done, done
    expect: to_move == blue
  a place takes one worker:
    stage: auction
    set: at_home = 3
    play: done, done, forest
    refuse: {forest: one-to-a-place}
    expect: stock[red] == 4 timber + 2 grain + 3 coin
  you cannot go to build what you cannot pay for:
    stage: auction
    set: |
      at_home = 3
      put(chapel, offer)
      stock[red] = 2 timber + 3 clay + 2 coin
    play: done, done
    allow: yard
    refuse: {hire: building}
  two sawmills take two timber off:
    stage: auction
    set: |
      at_home = 3
      put(barn, offer)
      put(plans & sawmill, village[red])
      stock[red] = 3 timber
    play: done, yard, barn
    expect: stock[red] == 1 timber and barn in village[red]
  a kiln adds to any clay that you gather:
    stage: auction
    set: |
      at_home = 3
      put(kiln, village[red])
    play: done, done, river, pit, forage clay
    expect: stock[red][clay] == 5 and stock[blue][clay] == 3
  baking does not use a worker:
    stage: auction
    set: |
      at_home = 3
      put(bakery, village[red])
      stock[red] += 1 timber
    play: done, done, bake
    refuse: {bake: bakery}
    expect: to_move == red and at_home[red] == 3 and stock[red][coin] == 6
  the market buys up to three wares:
    stage: auction
    set: at_home = 3
    play: done, done, market, 2 grain + timber
    expect: stock[red] == 9 coin
  hunger costs points, and a granary keeps it off:
    stage: winter
    set: |
      put(granary, village[blue])
      stock = 1 grain
    expect: |
      hunger[red] == 1 and score(red) == -2
      hunger[blue] == 0 and stock[blue][grain] == 1
  spring turns up five plans, and each has three workers:
    play: barn, barn, chapel, kiln, inn
    legal: 1, 2, 3, done
    expect: year == 1 and count(offer) == 5 and at_home[red] == 3
  each place gives what it says:
    stage: auction
    set: at_home = 3
    play: done, done, copse, meadow, field, hall, river
    expect: |
      stock[red] == 3 timber + 2 clay + 6 grain + 3 coin
      stock[blue] == 1 timber + 4 grain + 5 coin
      at_home[red] == 0 and at_home[blue] == 1
  the market takes from one ware to three, and a forager finds one:
    stage: auction
    set: |
      at_home = 3
      stock[blue] = 5 clay + 1 coin
    play: done, done, forage timber, market, 3 clay
    allow: hall
    expect: stock[red][timber] == 2 and at_home[red] == 2 and stock[blue] == 2 clay + 7 coin
  the masons cost a coin, and an inn earns one:
    stage: auction
    set: |
      at_home = 3
      put(cottage, offer)
      put(inn, village[blue])
      stock[red] = 3 timber + 1 clay + 1 coin
    play: done, done, hire, cottage
    expect: |
      not any(stock[red]) and at_home[red] == 2 and stock[blue][coin] == 4
      household(red) == 4 and household(blue) == 3
  an orchard takes a worker, and a kiln adds nothing to grain:
    stage: auction
    set: |
      at_home = 3
      put([orchard, kiln], village[red])
    play: done, done, pick
    expect: stock[red] == 1 timber + 4 grain + 3 coin and at_home[red] == 2
  baking takes a timber and a grain, and needs no more:
    stage: auction
    set: |
      at_home = 3
      put(bakery, village[red])
      stock[red] = 1 timber + 1 grain
    play: done, bake
    expect: stock[red] == 3 coin
  when the last worker is out, winter comes and then spring:
    stage: auction
    set: |
      at_home[blue] = 1
      put(3 barn + 2 manor, offer)
    play: done, done, field
    legal: 1, 2, 3, done
    expect: stock[blue][grain] == 3 and not any(stock[red] & grain) and not any(worker)
  after the fifth winter the most points win, with one for 3 coins:
    stage: winter
    set: |
      year = 5
      put(barn, village[red])
      stock[blue] = 2 grain + 9 coin
    expect: score(red) == 5 and score(blue) == 3
    winner: red
  a fifth year follows the fourth:
    stage: winter
    set: year = 4
    allow: barn
    expect: year == 5
  one ware may be sold alone:
    stage: auction
    set: at_home = 3
    play: done, done, market, grain, done
    expect: stock[red] == 1 timber + 1 grain + 5 coin
  no fourth ware is sold:
    stage: auction
    set: |
      at_home = 3
      stock[red] += 2 grain
    play: done, done, market, grain, grain, grain
    allow: hall
  with no wares, you can neither sell nor bake:
    stage: auction
    set: |
      at_home = 3
      put(bakery, village[red])
      stock[red] = 3 coin
    play: done, done
    refuse: {market: market, bake: bakery}
  a timber alone is not enough to bake, and a granary saves just 2 grain:
    stage: auction
    set: |
      at_home = 3
      put([bakery, granary, cottage], village[red])
      stock[red] = 1 timber + 3 coin
    play: done, done
    refuse: {bake: bakery}
    expect: appetite(red) == 1
