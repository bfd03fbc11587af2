format: 1
name: Marches
about: Muster armies, fight over roads, passes and sea lanes, and take the whole of the borderlands.
players: {names: [red, blue, green, yellow, purple], count: 2..5, default: 3}
options:
  rounds: {text: How many rounds the war may last., range: 1..40, default: 15}
board:
  places: |
    place | x  | y  | region
    Skarn | 0  | 0  | fells
    Tor   | 3  | 0  | fells
    Howe  | 0  | 2  | fells
    Gill  | 3  | 2  | fells
    Alder | 6  | 0  | weald
    Birk  | 9  | 0  | weald
    Holt  | 6  | 2  | weald
    Yew   | 9  | 2  | weald
    Mere  | 0  | 5  | fens
    Sedge | 3  | 4  | fens
    Reed  | 0  | 7  | fens
    Eel   | 3  | 7  | fens
    Crown | 6  | 4  | vale
    Lea   | 9  | 4  | vale
    Ford  | 6  | 7  | vale
    Quay  | 9  | 7  | vale
    Ness  | 12 | 1  | isles
    Holm  | 12 | 4  | isles
    Ait   | 12 | 7  | isles
  links: |
    from  | to    | way   | one way
    Skarn | Tor   | road  |
    Skarn | Howe  | road  |
    Tor   | Gill  | road  |
    Howe  | Gill  | road  |
    Tor   | Alder | pass  |
    Gill  | Holt  | pass  |
    Gill  | Sedge | pass  |
    Howe  | Mere  | river | yes
    Alder | Birk  | road  |
    Alder | Holt  | road  |
    Birk  | Yew   | road  |
    Holt  | Yew   | road  |
    Holt  | Crown | road  |
    Yew   | Lea   | river | yes
    Mere  | Sedge | road  |
    Mere  | Reed  | road  |
    Sedge | Eel   | road  |
    Reed  | Eel   | road  |
    Sedge | Crown | road  |
    Eel   | Ford  | pass  |
    Eel   | Ford  | sea   |
    Crown | Lea   | road  |
    Crown | Ford  | road  |
    Lea   | Quay  | road  |
    Ford  | Quay  | road  |
    Birk  | Ness  | sea   |
    Quay  | Ait   | sea   |
    Ness  | Holm  | sea   |
    Holm  | Ait   | sea   |
pieces:
  army: {heap: 60, red: ●, blue: ▲, green: ■, yellow: ◆, purple: ★}
tables:
  regions: |
    region | bonus
    fells  | 2
    weald  | 3
    fens   | 3
    vale   | 4
    isles  | 1
  ways: |
    way   | dice | cover
    road  | 3    | 0
    river | 3    | 0
    pass  | 3    | 1
    sea   | 2    | 0
state:
  round: {type: 1..41, start: 1}
  recruits: 0..60
  attack_dice: {type: bundle of 1..6, lasts: turn}
  defence_dice: {type: bundle of 1..6, lasts: turn}
define:
  held(player): "[place for place in places if army[player][place] > 0]"
  ruler(place): first(player for player in players if army[player][place] > 0)
  garrisons: "[place for place in held(mover) if army[mover][place] > 1]"
  strength(player): army[player][places]
  income(player): |
    let bonuses = sum(region.bonus for region in regions if places & region in held(player))
    return max(3, count(held(player)) // 3) + bonuses
  shift_armies(from, to, least): |
    let moved = choose(least..army[mover][from] - 1, "How many armies move from {from} to {to}?")
    army[mover][from] -= moved
    army[mover][to] += moved
  # For the strategies.
  front: "[place for place in held(mover) if any(adjacent(place) - held(mover))]"
  edge(from, to): army[mover][from] - army[ruler(to)][to]
score: count(held(player))
evaluation: 3 * score(player) + 2 * income(player) + strength(player)
display:
  tints:
    silver: places & fells
    lime: places & weald
    teal: places & fens
    gold: places & vale
    pink: places & isles
    blue: links & (sea | river)
    brown: links & pass
  note: '"{cell.region}" if cell in places else "" if cell in road else "{cell.way}"'
  dice: [attack_dice, defence_dice]
  panel:
    round: '"{min(round, rounds)} of {rounds}"'
    recruits to muster: recruits if recruits > 0 else none
  each_player:
    armies: strength(player)
    income: income(player)

rules:
  constitutive:
    dealing:
      text: The places are dealt out at random, beginning with the second player, with two armies on each.
      setup: |
        while army != places:
          for player in clockwise(from=opponent):
            if army != places:
              let place = roll(places - army)
              army[player][place] = 2
              say("{player} is dealt {place}.")
    recruiting:
      text: >
        As your turn starts you get a recruit for every three places that you hold, but at least three, and
        the bonus of each region that is wholly yours. You never have more than 60 armies.
      after: turn_start
      do: recruits = min(income(mover), 60 - strength(mover))
    mustering:
      text: Muster your recruits as armies, in any places that you hold.
      move: muster(place in held(mover), number in 1..recruits)
      prompt: Muster {recruits} recruit(s)
      told: "{mover} musters {number} recruit(s) in {place}."
      do: |
        army[mover][place] += number
        recruits -= number
        again()
    attacking:
      text: >
        Then attack as often as you like, from a place with two armies or more, along a link to another
        player's place. A river leads only downstream.
      move: attack(from in garrisons, to in adjacent(from) - held(mover))
      do: |
        let routes = from.exits & to.entrances
        battle(from, to, only(routes) if count(routes) == 1 else choose(routes, "Choose which way to attack"))
        again()
    battle:
      text: >
        You throw a die for each army but one, up to three, or two by sea. The defender throws one for each
        army, up to two. The highest dice are compared, and then the next: the lower loses an army, and the
        defender wins a tie. Across a pass, the defender's dice count one more.
      stage: battle(from, to, link)
      do: |
        let defender = ruler(to)
        attack_dice = []
        defence_dice = []
        for _ in 1..min(army[mover][from] - 1, link.way.dice): attack_dice += roll(1..6)
        for _ in 1..min(army[defender][to], 2): defence_dice += roll(1..6)
        let blows = attack_dice
        let parries = defence_dice
        while any(blows) and any(parries):
          if max(blows) > max(parries) + link.way.cover: army[defender][to] -= 1
          else: army[mover][from] -= 1
          blows -= max(blows)
          parries -= max(parries)
        say("{mover} throws {attack_dice} against {defence_dice}, leaving {army[mover][from]} in {from} and {army[defender][to]} in {to}.")
    conquest:
      text: When the last defender falls, move in at least as many armies as you threw dice. One must stay behind.
      after: attack
      when: ruler(to) == none
      do: shift_armies(from, to, count(attack_dice))
    elimination:
      text: A player who holds no place is out of the game.
      after: attack
      do: eliminated = [player for player in players if not any(held(player))]
    marching:
      text: You may end your turn by marching armies from one of your places to another, through places that you hold.
      move: march(from in garrisons, to in flood(from, held(mover)) - from)
      do: shift_armies(from, to, 1)
    resting:
      text: Or you may just end your turn.
      move: rest
      notation: end
    counting:
      text: A round is over when everyone has had a turn.
      after: turn_end
      when: round_over
      do: round += 1
    victory:
      text: The last player in the game wins.
      end: count(active) == 1
      winner: active
      overrides: truce
    truce:
      text: After the last round there is a truce, and whoever holds the most places wins.
      end: round > rounds
      winner: joint_highest(score)
  operational:
    muster-first:
      text: You must muster all your recruits before you do anything else.
      restrict: attack, march, rest
      require: recruits == 0
  implicit:
    one-ruler:
      text: Every place is held by just one player.
      invariant: all(count(player for player in players if army[player][place] > 0) == 1 for place in places)

strategies:
  conqueror:
    text: Muster in your strongest border place, attack whenever you have more armies, and press on with all of them.
    moves:
      - muster if number == recruits and place in front by highest army[mover][place]
      - attack if edge(from, to) > 0 by highest edge(from, to)
      - march if from not in front and to in front by highest army[mover][from]
      - end
      - How many armies: anything by highest answer
  warden:
    text: As conqueror, but muster where your border is weakest, and attack only with two armies to spare.
    moves:
      - muster if number == 1 and place in front by lowest army[mover][place]
      - never attack if edge(from, to) < 2
    otherwise: conqueror

examples:
  a whole region brings its bonus:
    set: |
      army[blue][places - fells] = 1
      army[red][places & fells] = 1
    expect: recruits == 5
    refuse: {end: muster-first}
  a river leads only downstream:
    set: |
      army[blue][places - Mere - Yew] = 1
      army[red][Mere | Yew] = 2
    play: muster Mere 3
    allow: attack Yew Lea
    refuse: {attack Mere Howe: attacking, march Mere Yew: marching}
  the defender wins a tie:
    set: |
      army[blue][places - Crown] = 2
      army[red][Crown] = 1
    play: muster Crown 3, attack Crown Lea, 6, 3, 1, 3, 5
    expect: army[red][Crown] == 3 and army[blue][Lea] == 1
  a pass adds one to the defender's dice:
    set: |
      army[blue][places - Eel] = 2
      army[red][Eel] = 1
    play: muster Eel 3, attack Eel Ford, Eel-Ford, 6, 4, 1, 3, 5
    expect: army[red][Eel] == 2 and army[blue][Ford] == 2
  by sea you throw two dice, and the pass is no help:
    set: |
      army[blue][places - Eel] = 2
      army[red][Eel] = 1
    play: muster Eel 3, attack Eel Ford, Eel-Ford-2, 6, 4, 3, 5
    legal: 2, 3
  a player with no place is passed over:
    set: |
      army[green][places - Crown - Lea] = 1
      army[blue][Lea] = 1
      army[red][Crown] = 1
    play: muster Crown 3, attack Crown Lea, 6, 1, 1, 5, 3, end
    expect: blue in eliminated and to_move == green
  taking the last place wins:
    players: 2
    set: |
      army[red][places - Lea] = 2
      army[blue][Lea] = 1
    play: muster Skarn 15, attack Crown Lea, 6, 5, 1
    winner: red
  the truce favours the most places:
    players: 2
    options: {rounds: 1}
    set: |
      army[red][places - Lea] = 1
      army[blue][Lea] = 1
    play: muster Skarn 15, end, muster Lea 3, end
    winner: red
  the deal begins with the second player, and puts two armies on each place:
    play: |
      Skarn, Tor, Howe, Gill, Alder, Birk, Holt, Yew, Mere, Sedge
      Reed, Eel, Crown, Lea, Ford, Quay, Ness, Holm, Ait
    expect: army[blue][Skarn] == 2 and score(blue) == 7 and score(red) == 6 and recruits == 3
  there are never more than 60 armies:
    set: |
      army[blue][places - Lea] = 1
      army[red][Lea] = 58
    legal: muster Lea 1, muster Lea 2
  a march goes through your own places, and one army stays:
    set: |
      army[blue][places - Skarn - Tor - Alder] = 1
      army[red][Skarn | Tor | Alder] = 1
    play: muster Skarn 3, march Skarn Alder, 1
    expect: army[red][Skarn] == 3 and army[red][Alder] == 2 and to_move == blue
  a lone army neither attacks nor marches:
    set: |
      army[blue][places - Skarn - Tor] = 1
      army[red][Skarn | Tor] = 1
    play: muster Skarn 3
    legal: attack Skarn Howe, march Skarn Tor, end
  the defender throws two dice at most, and the attacker may go on:
    set: |
      army[blue][places - Crown] = 3
      army[red][Crown] = 2
    play: muster Crown 3, attack Crown Lea, 6, 5, 1, 4, 4
    allow: attack Crown Lea
    expect: army[blue][Lea] == 1 and army[red][Crown] == 5
  each battle has fresh dice, with six faces:
    set: |
      army[blue][places - Crown] = 3
      army[red][Crown] = 2
    play: muster Crown 3, attack Crown Lea, 6, 5, 1, 4, 4, attack Crown Lea, 2, 2, 2
    legal: 1, 2, 3, 4, 5, 6
    expect: count(attack_dice) == 3 and not any(defence_dice)
  the attacker's dice have six faces too:
    set: |
      army[blue][places - Crown] = 3
      army[red][Crown] = 2
    play: muster Crown 3, attack Crown Lea
    odds: {1: 1/6}
  the truce comes only after the last round:
    set: |
      army[red][places - Lea - Quay] = 1
      army[blue][Lea] = 1
      army[green][Quay] = 1
      round = 15
    play: muster Skarn 14, end, muster Lea 3, end, muster Quay 3, end
    ending: truce
    winner: red
    expect: round == 16
