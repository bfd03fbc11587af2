format: 1
name: Saleroom
about: Dealers auction the works of five makers to each other. A maker is worth only as much as the fashion that you make for them.
players: {names: [ann, bo, cy, di, ed], count: 3..5, default: 4}
cards: {file: saleroom.csv}
piles:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  block: {}
  collection: {per: player}
  unsold: {}
  box: {}
state:
  money: {per: player, type: 0..5000, start: 100, seen_by: owner}
  value: {per: maker}
  season: {type: 1..4}
  seller: {type: player, start: ann}
  high_bid: number
  high_bidder: player
  sealed_bid: {per: player, seen_by: owner}
define:
  first_deal: {3: 10, 4: 9, 5: 8}
  later_deal: {3: 6, 4: 4, 5: 3}
  prize: {1: 30, 2: 20, 3: 10}
  offered(maker): count((block | unsold | collection) & maker)
  place(maker): 1 + count(other for other in makers if offered(other) > offered(maker) or (offered(other) == offered(maker) and other < maker))
  season_over: any(offered(maker) >= 5 for maker in makers) or not any(hand)
score: money[player]
display:
  panel: {season: season, seller: seller, high bidder: high_bidder, value: value}
flow: |
  for number in 1..4:
    season = number
    dealing
    repeat:
      if any(hand[seller]):
        offering
        if season_over: break
        selling
      seller = seat_after(seller)
    valuing
    seller = seat_after(seller)
rules:
  constitutive:
    dealing:
      text: With 3, 4 or 5 players, each is dealt 10, 9 or 8 works in the first season, and 6, 4 or 3 more in the second and the third.
      stage: dealing
      do: |
        if season == 1: deal(first_deal[count(players)], from=deck, to=hand)
        elif season < 4: deal(later_deal[count(players)], from=deck, to=hand)
    offering:
      text: In turn, each player is the seller, and puts a work from their hand on the block.
      stage: offering
      do: |
        let work = choose(hand[seller], "Offer a work", by=seller, seen_by=players)
        put(work, block)
        if work.auction == double and not season_over: pairing(work)
    pairing:
      text: >
        A double needs a second work by the same maker, which is not a double. Starting with the seller, each player
        may add one. Whoever does so becomes the seller of both.
      stage: pairing(work)
      do: |
        for player in clockwise(from=seller):
          let second = choose(hand[player] & work.maker - double, "Add a second work by {work.maker}", by=player, optional=true, seen_by=players)
          if second != none:
            put(second, block)
            seller = player
            break
    selling:
      text: The work says how it is auctioned. If nobody adds to a double, the seller keeps it for nothing.
      stage: selling
      do: |
        if any(block & open): open_auction
        elif any(block & once_round): once_round_auction
        elif any(block & sealed): sealed_auction
        elif any(block & fixed_price): fixed_price_auction
        paying
    open-auction:
      text: In an open auction, bidding goes round from the seller's left until nobody will beat the highest bid.
      stage: open_auction
      do: |
        let bidder = seller
        let passes = 0
        while passes < count(players):
          bidder = seat_after(bidder)
          if bidder == high_bidder and high_bid > 0: break
          let bid = choose(high_bid + 1..money[bidder], "Bid more than {high_bid}", by=bidder, optional=true, seen_by=players)
          if bid == 0:
            passes += 1
          else:
            high_bid = bid
            high_bidder = bidder
            passes = 0
    once-round-auction:
      text: In a once-round auction, each player may bid once, from the seller's left. The seller bids last.
      stage: once_round_auction
      do: |
        for bidder in clockwise(from=seat_after(seller)):
          let bid = choose(high_bid + 1..money[bidder], "Bid more than {high_bid}", by=bidder, optional=true, seen_by=players)
          if bid != 0:
            high_bid = bid
            high_bidder = bidder
    sealed-auction:
      text: In a sealed auction, all bid at once, in secret. A tie goes to the seller, or else to the first on the seller's left.
      stage: sealed_auction
      do: |
        for player in together(players):
          sealed_bid[player] = choose(0..money[player], "Make a sealed bid")
        reveal(sealed_bid)
        for bidder in clockwise(from=seller):
          if sealed_bid[bidder] > high_bid:
            high_bid = sealed_bid[bidder]
            high_bidder = bidder
    fixed-price-auction:
      text: In a fixed-price auction, the seller names a price that they could pay. Going left, the first to accept it buys. If nobody does, the seller must.
      stage: fixed_price_auction
      do: |
        high_bid = choose(0..money[seller], "Name a price", by=seller, seen_by=players)
        for buyer in clockwise(players - seller, from=seller):
          if may("Buy for {high_bid}?", by=buyer, when=money[buyer] >= high_bid):
            high_bidder = buyer
            break
    paying:
      text: The highest bidder takes the lot and pays the seller, who keeps it if nobody has bid. A seller who buys their own lot pays the bank.
      stage: paying
      do: |
        let buyer = seller if high_bidder == none else high_bidder
        money[buyer] -= high_bid
        if buyer != seller: money[seller] += high_bid
        put(block, collection[buyer])
        say("{buyer} takes the lot for {high_bid}.")
        high_bid = 0
        high_bidder = none
    valuing:
      text: >
        A season ends when a maker's fifth work is offered, or the last work that anyone holds. That lot is not sold. The three makers with most works offered
        gain 30, 20 and 10 in value; a tie goes to the earlier in the alphabet. The bank buys their works at the value that they have built up. Other works fetch nothing.
      stage: valuing
      do: |
        put(block, unsold)
        for maker in makers:
          if place(maker) <= 3 and offered(maker) > 0:
            value[maker] += prize[place(maker)]
            for player in players:
              money[player] += value[maker] * count(collection[player] & maker)
            say("A work by {maker} fetches {value[maker]}.")
        put(collection, box)
        put(unsold, box)
    ending:
      text: After four seasons, the richest player wins.
      end: flow_ended
      winner: highest(money)
  implicit:
    no-debt:
      text: Nobody is ever in debt.
      invariant: all(money[player] >= 0 for player in players)
    five-at-most:
      text: No maker has more than five works offered in a season.
      invariant: all(offered(maker) <= 5 for maker in makers)
strategies:
  thrifty:
    text: Offer the maker who is most in fashion, and pay up to 15 for a lot.
    moves:
      - Offer a work: anything by highest offered(answer.maker)
      - Add a second: anything
      - Bid more:
          - anything if answer <= 15 by lowest answer
          - done
      - Make a sealed bid: anything if answer <= 15 by highest answer
      - Name a price: anything if answer <= 15 by highest answer
      - Buy for:
          - yes if high_bid <= 15
          - no
examples:
  an open auction goes on until nobody raises:
    players: 3
    stage: offering
    set: |
      put([salt_jar, gate_key], hand[ann])
    play: salt jar, 5, 6, done, 10, done, done
    expect: |
      salt_jar in collection[bo]
      money[ann] == 110 and money[bo] == 90
  the seller bids last in a once-round auction and pays the bank:
    players: 3
    stage: offering
    set: put([tide_bowl, gate_key], hand[ann])
    play: tide bowl, 5, done, 6
    expect: money[ann] == 94 and money[bo] == 100
  a sealed tie goes to the left of the seller:
    players: 3
    stage: offering
    set: put([grey_ewer, gate_key], hand[ann])
    play: grey ewer, 3, 7, 7
    expect: grey_ewer in collection[bo] and money[ann] == 107
  the seller must buy at a price that nobody accepts:
    players: 3
    stage: offering
    set: put([reed_cup, gate_key], hand[ann])
    play: reed cup, 20, no, no
    expect: money[ann] == 80
  whoever completes a double sells both:
    players: 3
    stage: offering
    set: |
      put([twin_vases, gate_key], hand[ann])
      put(reed_cup, hand[bo])
    play: twin vases, done, reed cup, 20, yes
    expect: count(collection[cy]) == 2 and money[bo] == 120
  the fifth work ends the season unsold:
    players: 3
    stage: offering
    set: |
      put([salt_jar, gate_key], hand[ann])
      put([tide_bowl, tide_bowl, reed_cup, reed_cup], collection[bo])
      put(oak_stool, collection[cy])
    play: salt jar
    expect: money[bo] == 220 and money[cy] == 120 and money[ann] == 100 and season == 2
  values build up:
    players: 3
    stage: valuing
    set: |
      value[Eze] = 40
      value[Dunmore] = 30
      put([red_shawl, red_shawl], collection[ann])
      put([salt_jar, night_lamp, oak_stool], collection[bo])
    expect: money[ann] == 240 and money[bo] == 130
