format: 1
name: Isle
about: Settle an island that is never the same twice. Gather what its lands yield, trade, and build your way to ten points.
players: {names: [red, blue, white, orange], count: 3..4}
board:
  grid: 5x5
  tiles: hex
  outline: hexagon
  edges: true
  vertices: true
  regions:
    ports: '["1-2", "4-5", "15-16", "27-38", "46-47", "51-52", "48-49", "29-39", "8-18"]'
pieces:
  road: {copies: 15, red: r, blue: b, white: w, orange: o, shape: block}
  village: {copies: 5, red: ●, blue: ●, white: ●, orange: ●}
  town: {copies: 4, red: ■, blue: ■, white: ■, orange: ■}
  bandit: {token: true, look: ♠}
tables:
  goods: [timber, clay, wool, grain, ore]
  terrains: |
    terrain | yields
    forest  | timber
    marsh   | clay
    pasture | wool
    field   | grain
    crag    | ore
    waste   |
  kinds: |
    kind    | cost
    road    | 1 timber, 1 clay
    village | 1 timber, 1 clay, 1 wool, 1 grain
    town    | 2 grain, 3 ore
cards:
  rows:
    ranger:
      text: Move the bandit, and rob a neighbour of its new land.
      copies: 14
      effect: banditry
    surveyor:
      text: Build two roads for nothing.
      copies: 2
      effect: |
        for _ in 1..2:
          if spare(mover.road) > 0 and any(road_sites(mover)):
            put(mover.road, choose(road_sites(mover), "Choose an edge for a free road"))
    windfall:
      text: Take any two goods from the bank.
      copies: 2
      effect: take(choose(bank, "Choose two goods to take", count=2, seen_by=players), mover)
    embargo:
      text: Name a good. The other players give you all that they have of it.
      copies: 2
      effect: |
        let good = choose(goods, "Name the good that you seize", seen_by=players)
        for player in others:
          say("{player} hands over {stock[player][good]} {good}.")
          stock[mover] += stock[player] & good
          stock[player][good] = 0
    monument: {text: This is worth a point. It stays hidden in your hand., copies: 5}
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  bought: {per: player, seen_by: owner}
  used: {per: player}
state:
  land: {per: cell, type: terrain}
  chit: {per: cell, type: 0..12}
  wanted: {per: cell, type: good}
  stock: {per: player, type: bundle of good, seen_by: owner, others_see: size}
  bank: {type: bundle of good, start: 19 * goods}
  dice: {type: bundle of 1..6}
  pathfinder: player
  marshal: player
define:
  buildings(player): player.village | player.town
  rivals(player): (village | town) - owned(player)
  open_sites: vertices - village - town - adjacent(village | town)
  road_sites(player): (buildings(player) | (player.road.vertices - rivals(player))).edges - road
  road_length(player): longest_trail(player.road, stops=rivals(player))
  rangers(player): count(used[player] & ranger)
  harbours: ports & buildings(mover).edges
  rate(good): |
    if any(wanted[port] == good for port in harbours): return 2
    return 3 if any(wanted[port] == none for port in harbours) else 4
  crop(cell): bundle(land[cell].yields)
  harvest(player, lands): sum((count(cell.vertices & player.village) + 2 * count(cell.vertices & player.town)) * crop(cell) for cell in lands)
  points(player): count(player.village) + 2 * count(player.town) + 2 * (player == pathfinder) + 2 * (player == marshal)
  sign(cell): >
    "{land[cell].yields} {chit[cell]}" if chit[cell] > 0 else
    "2:1 {wanted[cell]}" if wanted[cell] != none else "3:1" if cell in ports else ""
  take(haul, player): |
    bank -= haul
    stock[player] += haul
  pay(price, player=mover): |
    stock[player] -= price
    bank += price
  pips(site): sum(6 - abs(7 - chit[cell]) for cell in site.cells if chit[cell] > 0)
  # For the strategies.
  has_room: any(open_sites & mover.road.vertices)
score: points(player) + count((hand[player] | bought[player]) & monument)
evaluation: |
  let riches = sum(pips(site) for site in buildings(player))
  return 20 * score(player) + riches + count(player.road) + 2 * rangers(player) + min(count(stock[player]), 7)
display:
  colour: sky
  tints:
    green: "[cell for cell in cells if land[cell] == forest]"
    brown: "[cell for cell in cells if land[cell] == marsh]"
    lime: "[cell for cell in cells if land[cell] == pasture]"
    gold: "[cell for cell in cells if land[cell] == field]"
    grey: "[cell for cell in cells if land[cell] == crag]"
    cream: "[cell for cell in cells if land[cell] == waste]"
  note: sign(cell)
  dice: [dice]
  panel:
    longest road: pathfinder
    largest army: marshal
  each_player:
    points shown: points(player)
    stock: stock[player]
    road: road_length(player)

rules:
  constitutive:
    island:
      text: >
        The lands are shuffled, and so are the numbers on them. The bandit starts in the waste, which
        has no number. Five of the nine ports are each dealt a good that they want.
      setup: |
        scatter(4 forest + 3 marsh + 4 pasture + 4 field + 3 crag + 1 waste, over=cells, into=land)
        bandit = first(cell for cell in cells if land[cell] == waste)
        scatter([2..6, 3..6, 8..11, 8..12], over=cells - bandit, into=chit)
        for good in goods:
          wanted[roll([port for port in ports if wanted[port] == none])] = good
    founding:
      text: >
        Each player in turn places a village and a road beside it, and then does so again in the
        opposite order. Your second village brings you one good from each land that it touches.
      setup: |
        for lap in 1..2:
          for player in turn_order:
            let site = choose(open_sites, "Choose a corner for a village", by=player)
            put(player.village, site)
            put(player.road, choose(site.edges, "Choose an edge beside it for a road", by=player))
            if lap == 2: take(sum(crop(cell) for cell in site.cells), player)
          reverse(turn_order)
    throwing:
      text: Begin your turn by throwing two dice.
      move: throw
      require: not played(throw)
      do: dice = roll(1..6, count=2)
    production:
      text: >
        Each land with the number thrown yields a good for each village on its corners, and two for each
        town, unless the bandit is there. If the bank cannot pay everyone a good, nobody gets any of it.
      after: throw
      when: sum(dice) != 7
      do: |
        let lands = [cell for cell in cells - bandit if chit[cell] == sum(dice)]
        let short = sum(harvest(player, lands) for player in players) - bank
        for player in players:
          let haul = [good for good in harvest(player, lands) if short[good] == 0]
          if any(haul): say("{player} gathers {haul}.")
          take(haul, player)
    seven:
      text: On a seven, everyone with more than seven goods gives up half, rounded down. Then you move the bandit.
      after: throw
      when: sum(dice) == 7
      do: |
        for player in clockwise(players):
          if count(stock[player]) > 7:
            pay(choose(stock[player], "Give up half of your goods", by=player, count=count(stock[player]) // 2, seen_by=players), player)
        banditry
    banditry:
      text: The bandit moves to another land, and you steal a random good from a player who has built on it.
      stage: banditry
      do: |
        bandit = choose(cells - bandit, "Choose a land for the bandit")
        say("The bandit moves to {bandit}.")
        let neighbours = [player for player in others if any(buildings(player) & bandit.vertices)]
        let victim = choose(neighbours, "Choose whom to rob", seen_by=players)
        if victim != none:
          let loot = bundle(roll(stock[victim], seen_by=[mover, victim]))
          stock[victim] -= loot
          stock[mover] += loot
          say("{mover} steals from {victim}.")
          say("The loot is {loot}.", to=[mover, victim])
    roads:
      text: You may build a road on an edge that joins your buildings or roads, but not through another player's building.
      move: pave(edge in edges)
      notation: road {edge}
      prompt: Build a road
      told: "{mover} builds a road on {edge}."
      require: edge in road_sites(mover) and road.cost in stock[mover] and spare(mover.road) > 0
      do: |
        pay(road.cost)
        put(mover.road, edge)
    villages:
      text: You may build a village on a corner of one of your roads, at least two edges from any other building.
      move: settle(corner in vertices)
      notation: village {corner}
      prompt: Build a village
      told: "{mover} builds a village on {corner}."
      require: corner in open_sites & mover.road.vertices and village.cost in stock[mover] and spare(mover.village) > 0
      do: |
        pay(village.cost)
        put(mover.village, corner)
    towns:
      text: You may replace one of your villages with a town.
      move: enlarge(corner in vertices)
      notation: town {corner}
      prompt: Build a town
      told: "{mover} builds a town on {corner}."
      require: corner in mover.village and town.cost in stock[mover] and spare(mover.town) > 0
      do: |
        pay(town.cost)
        put(mover.town, corner)
    buying:
      text: You may buy a progress card for a wool, a grain and an ore.
      move: buy
      prompt: Buy a card
      told: "{mover} buys a progress card."
      require: any(deck) and wool + grain + ore in stock[mover]
      do: |
        pay(wool + grain + ore)
        deal(1, from=deck, to=bought[mover])
    progress:
      text: Once a turn, even before you throw, you may play a progress card that you bought on an earlier turn.
      move: play(card in hand[mover] - monument)
      require: not played(play)
      do: |
        put(card, used[mover], from=hand[mover])
        card.effect()
    shipping:
      text: >
        You may give the bank four of one good for one of another. With a building at a port it takes
        three, or, at a port that wants a good, two of that good only.
      move: ship(given in goods, taken in goods - given)
      notation: ship {given} for {taken}
      prompt: Trade with the bank
      require: stock[mover][given] >= rate(given) and taken in bank
      do: |
        pay(rate(given) * given)
        take(1 * taken, mover)
    bartering:
      text: >
        Once a turn, you may offer up to three goods for up to three of other kinds. The first player to
        accept, going clockwise, makes the trade.
      move: offer
      prompt: Offer a trade
      told: "{mover} offers a trade."
      require: any(stock[mover]) and not played(offer)
      do: |
        let given = choose(stock[mover], "Choose what you give", count=1..3, seen_by=players)
        let asked = choose([good for good in 3 * goods if given[good] == 0], "Choose what you want for it", count=1..3, seen_by=players)
        menu("Will you give {asked} for {given}?", by=clockwise(others)):
          "accept" if asked in stock[chooser]:
            stock[chooser] = stock[chooser] - asked + given
            stock[mover] = stock[mover] - given + asked
            say("{mover} gives {chooser} {given} for {asked}.")
    finishing:
      text: Your turn goes on until you end it.
      move: finish
      notation: end
      prompt: End your turn
      told: "{mover} ends the turn."
      do: put(bought[mover], hand[mover])
    going-on:
      text: You may trade and build as often as you can pay, in any order.
      after: throw, pave, settle, enlarge, buy, play, ship, offer
      do: again()
    longest-road:
      text: >
        The longest unbroken road, of five or more, is worth 2 points. Another player's building breaks a
        road. In a tie its holder keeps it; if the holder is not in the tie, nobody has it.
      after: pave, settle, play
      do: |
        let longest = [player for player in joint_highest(road_length) if road_length(player) >= 5]
        if pathfinder == none or pathfinder not in longest: pathfinder = only(longest)
    largest-army:
      text: The first to play three rangers has the largest army, worth 2 points, until someone has played more.
      after: play
      when: rangers(mover) >= 3 and highest(rangers) == mover
      do: marshal = mover
    winning:
      text: A village is worth 1 point and a town 2. If you have 10 points on your own turn, you win.
      end: score(to_move) >= 10
      winner: to_move
      overrides: last-round
    last-round:
      text: If nobody has won after a hundred rounds, the most points win.
      end: times(finish) == 100 * count(players)
      winner: joint_highest(score)
  operational:
    throw-first:
      text: You must throw before you trade, build or end your turn.
      restrict: pave, settle, enlarge, buy, ship, offer, finish
      require: played(throw)
  implicit:
    nothing-lost:
      text: There are always 19 of each good, between the bank and the players.
      invariant: bank + sum(stock[player] for player in players) == 19 * goods

strategies:
  settler:
    text: Build towns and villages on the richest corners, and roads only to find room. Trade with the bank for what you lack.
    moves:
      - throw
      - play
      - enlarge by highest pips(corner)
      - settle by highest pips(corner)
      - pave if not has_room by highest max(pips(site) for site in edge.vertices & open_sites)
      - ship if stock[mover][taken] == 0 by highest stock[mover][given]
      - buy if count(stock[mover]) > 7
      - end
      - Choose a corner: anything by highest pips(answer)
      - Choose a land: anything by highest count(answer.vertices & rivals(mover)) - 3 * count(answer.vertices & buildings(mover))
      - Give up half: anything by highest stock[mover][answer] - nth
      - Will you give: done
  scholar:
    text: As settler, but buy a card whenever you can and no building is within reach.
    moves:
      - buy if not can(mover, [enlarge, settle])
    otherwise: settler

examples:
  a village takes one, a town two, and the bandit stops a land:
    set: |
      land[c1 | d1] = forest
      chit[c1 | d1] = 5
      bandit = d1
      put(red.village, 3)
      put(blue.town, 9)
      put(white.village, 5)
    play: throw, 2, 3
    expect: stock[red] == 1 timber and stock[blue] == 2 timber and not any(stock[white])
  a bank that cannot pay everyone pays nobody:
    set: |
      land[c1] = forest
      chit[c1] = 5
      put(red.village, 3)
      put(blue.town, 9)
      take(17 timber, white)
    play: throw, 2, 3
    expect: bank[timber] == 2
  a seven halves large stocks, and the bandit steals:
    set: |
      take(7 wool, red)
      take(8 ore + 1 clay, blue)
      put(blue.village, 3)
    play: throw, 3, 4, 4 ore, c1, blue, clay
    expect: stock[red] == 7 wool + 1 clay and stock[blue] == 4 ore
  a road does not pass a rival, and villages keep their distance:
    set: |
      take(2 * village.cost, red)
      put(red.village, 1)
      put(red.road, ["1-2", "2-3", "1-9", "9-10"])
      put(blue.village, 3)
    play: throw, 1, 1
    allow: road 8-9, village 10
    refuse: {road 3-4: roads, village 9: villages, town 1: towns}
  you throw before you build:
    set: |
      take(town.cost, red)
      put(red.village, 1)
    legal: throw
    refuse: {town 1: throw-first}
  a port that wants a good takes only that at two for one:
    set: |
      wanted["1-2"] = ore
      take(2 ore + 3 wool, red)
      put(red.village, 2)
    play: throw, 1, 1
    allow: ship ore for clay
    refuse: {ship wool for clay: shipping}
  the first to accept makes the trade:
    set: |
      take(2 wool, red)
      take(1 ore + 1 clay, white)
    play: throw, 1, 1, offer, 2 wool, ore + clay, done, accept
    expect: stock[red] == 1 ore + 1 clay and stock[white] == 2 wool
    refuse: {offer: bartering}
  a card waits for a later turn:
    set: take(wool + grain + ore, red)
    play: throw, 1, 1, buy, ranger
    refuse: {play ranger: progress}
  an embargo takes all of one good:
    set: |
      put(embargo, hand[red])
      take(2 ore + 1 wool, blue)
      take(1 ore, white)
    play: play embargo, ore
    expect: stock[red] == 3 ore and stock[blue] == 1 wool
  the third ranger makes the largest army:
    set: |
      put(2 ranger, used[red], from=deck)
      put(ranger, hand[red], from=deck)
    play: play ranger, c3
    expect: marshal == red and score(red) == 2
  a tie leaves the longest road where it is:
    set: |
      put(blue.road, ["48-49", "49-50", "50-51", "51-52", "52-53"])
      pathfinder = blue
      put(red.road, ["1-2", "2-3", "3-4", "4-5"])
      take(road.cost, red)
    play: throw, 1, 1, road 5-6
    expect: road_length(red) == 5 and pathfinder == blue
  a village breaks a rival's road:
    set: |
      put(blue.road, ["1-2", "2-3", "3-4", "4-5", "5-6"])
      pathfinder = blue
      put(red.road, "3-11")
      take(village.cost, red)
    play: throw, 1, 1, village 3
    expect: road_length(blue) == 3 and pathfinder == none
  a hidden monument can win:
    set: |
      put(red.town, [1, 3, 5, 7])
      put(red.village, 20)
      take(wool + grain + ore, red)
    play: throw, 1, 1, buy, monument
    winner: red
  the hundredth round is the last:
    set: put(blue.village, 1)
    times: {finish: 299}
    play: throw, 1, 1, end
    winner: blue
  a surveyor builds two roads for nothing:
    set: |
      put(surveyor, hand[red], from=deck)
      put(red.village, 1)
    play: play surveyor, 1-2, 2-3
    allow: throw
    expect: count(red.road) == 2 and surveyor in used[red]
  or one, if it is your last:
    set: |
      put(surveyor, hand[red], from=deck)
      put(red.village, 1)
      for _ in 1..14: put(red.road, last(edges - road))
    play: play surveyor, 1-2
    allow: throw
  the fifteenth road may be built, but no sixteenth:
    set: |
      take(2 * road.cost, red)
      put(red.village, 1)
      for _ in 1..14: put(red.road, last(edges - road))
    play: throw, 1, 1, road 1-2
    refuse: {road 2-3: roads}
  no road is built on a road, and a card needs its grain:
    set: |
      take(road.cost + wool + ore, red)
      put(red.road, "1-2")
    play: throw, 1, 1
    refuse: {road 1-2: roads, buy: buying}
  no village is built on a building, and a card needs its ore:
    set: |
      take(village.cost, red)
      put(red.road, ["1-2", "2-3"])
      put(red.village, 1)
      put(red.town, 3)
    play: throw, 1, 1
    refuse: {village 1: villages, village 3: villages, buy: buying}
  an eight yields, and the bandit must move:
    set: |
      land[c1] = forest
      chit[c1] = 8
      bandit = c3
      put(red.village, 3)
      put(ranger, hand[red], from=deck)
    play: throw, 4, 4, play ranger
    refuse: {c3: banditry}
    expect: stock[red] == 1 timber
  a die has six faces:
    set: bandit = c3
    play: throw
    odds: {1: 1/6}
  four of the nineteen lands are forest:
    odds: {forest: 4/19}
  one of the eighteen numbers is a 2:
    play: |
      waste, forest, forest, forest, forest, marsh, marsh, marsh, pasture, pasture, pasture, pasture
      field, field, field, field, crag, crag, crag
    odds: {2: 1/18}
  a windfall takes two goods, and only one card is played in a turn:
    set: put([windfall, ranger], hand[red], from=deck)
    play: play windfall, ore + wool
    legal: throw
    refuse: {play ranger: progress}
    expect: stock[red] == 1 ore + 1 wool
  a card that was bought is paid for, and is in hand once the turn ends:
    set: take(wool + grain + ore, red)
    play: throw, 1, 1, buy, ranger, end
    expect: not any(stock[red]) and ranger in hand[red] and to_move == blue
  a road, a village and a town are paid for:
    set: |
      take(road.cost + village.cost + town.cost, red)
      put(red.village, 1)
      put(red.road, "1-2")
    play: throw, 1, 1, road 2-3, village 3, town 1
    legal: end
    expect: not any(stock[red]) and score(red) == 3 and pathfinder == none
  the fifth village may be built, but no sixth:
    set: |
      take(2 * village.cost, red)
      put(red.village, [20, 22, 24, 26])
      put(red.road, ["1-2", "2-3"])
    play: throw, 1, 1, village 1
    refuse: {village 3: villages}
  the fourth town may be built, but no fifth:
    set: |
      take(2 * town.cost, red)
      put(red.town, [20, 22, 24])
      put(red.village, [1, 3])
    play: throw, 1, 1, town 1
    refuse: {town 3: towns}
  the bank takes four for one:
    set: take(4 ore + 3 wool, red)
    play: throw, 1, 1, ship ore for clay
    refuse: {ship wool for clay: shipping}
    expect: stock[red] == 3 wool + 1 clay
  a port that wants nothing takes three:
    set: |
      take(3 ore + 2 wool, red)
      put(red.town, 2)
    play: throw, 1, 1, ship ore for clay
    refuse: {ship wool for clay: shipping}
    expect: stock[red] == 2 wool + 1 clay
  an offer is of up to three goods, for up to three of other kinds:
    set: |
      take(4 wool, red)
      take(4 ore, blue)
    play: throw, 1, 1, offer, 3 wool, 3 ore, accept
    expect: stock[red] == 1 wool + 3 ore and stock[blue] == 1 ore + 3 wool
  or of one for one:
    set: |
      take(2 wool, red)
      take(1 ore, blue)
    play: throw, 1, 1, offer, wool, done, ore, done, accept
    expect: stock[red] == 1 wool + 1 ore
  no fourth good is given:
    set: take(4 wool, red)
    play: throw, 1, 1, offer, wool, wool, wool
    legal: timber, clay, grain, ore
  no fourth good is asked for:
    set: take(1 wool, red)
    play: throw, 1, 1, offer, wool, done, timber, clay, grain
    legal: done
  an embargo leaves you what you had:
    set: |
      put(embargo, hand[red])
      take(1 ore, red)
    play: play embargo, ore
    expect: stock[red] == 1 ore
  the bank trades only for another good:
    set: take(4 ore, red)
    play: throw, 1, 1
    refuse: {ship ore for ore: shipping}
  eight goods are too many on a seven, and you do not rob yourself:
    set: |
      take(8 wool, red)
      put(red.village, 3)
    play: throw, 3, 4, 4 wool, c1
    allow: end
    expect: stock[red] == 4 wool and bandit == c1
  a fifth road in a row is worth 2 points, and your own village does not break it:
    set: |
      put(red.village, 3)
      put(red.road, ["1-2", "2-3", "3-4", "4-5"])
      take(road.cost, red)
    play: throw, 1, 1, road 5-6
    expect: pathfinder == red and score(red) == 1 + 2
  a longer road takes the title:
    set: |
      put(blue.road, ["48-49", "49-50", "50-51", "51-52", "52-53"])
      pathfinder = blue
      put(red.road, ["1-2", "2-3", "3-4", "4-5", "5-6"])
      take(road.cost, red)
    play: throw, 1, 1, road 6-7
    expect: pathfinder == red
  a tie leaves the largest army where it is:
    set: |
      put(3 ranger, used[blue], from=deck)
      marshal = blue
      put(2 ranger, used[red], from=deck)
      put(ranger, hand[red], from=deck)
    play: play ranger, c3
    expect: marshal == blue and bandit == c3
  ten points win only on your own turn:
    set: |
      put(blue.town, [1, 3, 5, 7])
      put(2 monument, hand[blue], from=deck)
    play: throw, 1, 1, end
    winner: blue
  the island is laid out, and each player founds two villages:
    play: |
      waste, forest, forest, forest, forest, marsh, marsh, marsh, pasture, pasture, pasture, pasture
      field, field, field, field, crag, crag, crag
      2, 3, 3, 4, 4, 5, 5, 6, 6, 8, 8, 9, 9, 10, 10, 11, 11, 12
      1-2, 4-5, 15-16, 27-38, 46-47
      1, 1-2, 3, 3-4, 5, 5-6, 48, 48-49, 50, 50-51, 52, 52-53
    legal: throw
    expect: |
      bandit == c1 and chit[c1] == 0 and wanted["1-2"] == timber and to_move == red
      stock[red] == 2 ore and count(village) == 6 and count(road) == 6
