format: 1
name: Duel
about: >
  Fire against water. Summon creatures and cast spells to bring your opponent's life to nothing, and
  keep a little mana back so that they must fear your answer.
players: [ember, tide]
cards:
  rows:
    # Ember's deck is quick, and burns what stands in its way.
    imp:
      text: When this dies, your opponent loses 2 life.
      type: fire, creature
      copies: 3
      separate: yes
      cost: 1
      attack: 1
      health: 1
      after: entering graveyard
      do: hurt(seat_after(controller), 2)
    hound:
      text: Swift. It may attack in the turn in which it is summoned.
      type: fire, creature, swift
      copies: 3
      separate: yes
      cost: 2
      attack: 3
      health: 1
    firebug:
      text: When this dies, it deals 1 damage to every creature.
      type: fire, creature
      copies: 2
      separate: yes
      cost: 2
      attack: 2
      health: 2
      after: entering graveyard
      do: |
        for each in in_play: damage(each, 1)
    slinger:
      text: When this enters, it deals 2 damage to an enemy creature.
      type: fire, creature
      copies: 2
      separate: yes
      cost: 3
      attack: 2
      health: 2
      after: entering field
      when: any(field[opponent])
      do: damage(choose(field[opponent], "Deal 2 damage to a creature"), 2)
    drummer:
      text: Your other creatures have 1 more attack.
      type: fire, creature
      copies: 2
      separate: yes
      cost: 3
      attack: 2
      health: 4
      while_in: field
      adjust: attack_of
      when: unit != this and unit in field[controller]
      to: attack_of + 1
    golem:
      text: Guard. Enemies must attack this first.
      type: fire, creature, guard
      copies: 2
      separate: yes
      cost: 4
      attack: 3
      health: 5
    drake:
      text: When this enters, it deals 1 damage to each enemy creature.
      type: fire, creature
      copies: 2
      separate: yes
      cost: 6
      attack: 5
      health: 5
      after: entering field
      do: |
        for each in field[opponent]: damage(each, 1)
    frenzy:
      text: One of your creatures has 3 more attack until the end of the turn.
      type: fire, spell, aimed
      copies: 2
      cost: 1
      targets(): field[mover]
      effect(target): enact(this, on=target)
      carried_by: creature
      until: turn_end
      adjust: attack_of
      when: unit == this
      to: attack_of + 3
    scorch:
      text: Deal 3 damage to an enemy creature.
      type: fire, spell, aimed
      copies: 2
      cost: 2
      targets: field[opponent]
      effect: damage(target, 3)
    meteor:
      text: Your opponent loses 4 life.
      type: fire, spell
      copies: 1
      cost: 4
      effect: hurt(opponent, 4)
    backdraft:
      text: Answer an attack. Deal 3 damage to the attacker.
      type: fire, ambush
      copies: 2
      cost: 1
      effect: damage(target, 3)
    sear:
      text: Answer a spell. Its caster loses 3 life, but it still takes effect.
      type: fire, counter
      copies: 1
      cost: 1
      effect: hurt(mover, 3)
    # Tide's deck holds out until its monsters arrive.
    crab:
      text: Guard. Enemies must attack this first.
      type: water, creature, guard
      copies: 3
      separate: yes
      cost: 1
      attack: 1
      health: 4
    diver:
      text: When this enters, draw a card.
      type: water, creature
      copies: 2
      separate: yes
      cost: 2
      attack: 2
      health: 2
      after: entering field
      do: draw(controller)
    jelly:
      text: When this dies, gain 3 life.
      type: water, creature
      copies: 2
      separate: yes
      cost: 2
      attack: 2
      health: 3
      after: entering graveyard
      do: |
        life[controller] += 3
        say("{controller} gains 3 life.")
    turtle:
      text: Prevent 1 of any damage that would be dealt to this.
      type: water, creature
      copies: 3
      separate: yes
      cost: 3
      attack: 2
      health: 3
      while_in: field
      ahead: damage
      when: victim == this
      do: amount = max(amount - 1, 0)
    elder:
      text: Your other creatures have 2 more health.
      type: water, creature
      copies: 2
      separate: yes
      cost: 4
      attack: 3
      health: 4
      while_in: field
      adjust: health_of
      when: unit != this and unit in field[controller]
      to: health_of + 2
    shark:
      text: When this enters, it deals 3 damage to each enemy creature that is already damaged.
      type: water, creature
      copies: 2
      separate: yes
      cost: 5
      attack: 5
      health: 5
      after: entering field
      do: |
        for each in field[opponent]:
          if wounds[each] > 0: damage(each, 3)
    kraken:
      text: Guard. Enemies must attack this first.
      type: water, creature, guard
      copies: 2
      separate: yes
      cost: 6
      attack: 6
      health: 7
    undertow:
      text: Return an enemy creature to its owner's hand.
      type: water, spell, aimed
      copies: 2
      cost: 2
      targets: field[opponent]
      effect: put(target, hand[opponent])
    fog:
      text: Until your next turn, enemy creatures have 2 less attack.
      type: water, spell
      copies: 2
      cost: 2
      effect: enact(this)
      until: turn_start
      adjust: attack_of
      when: unit not in field[controller]
      to: max(attack_of - 2, 0)
    bubble:
      text: Answer an attack. Prevent all damage to your creatures this turn.
      type: water, ambush
      copies: 2
      cost: 1
      effect: enact(this, for_player=opponent)
      until: turn_end
      ahead: damage
      when: victim in field[controller]
      do: cancel()
    douse:
      text: Answer a spell. It has no effect.
      type: water, counter
      copies: 2
      cost: 1
      effect: enact(this, for_player=opponent)
      until: resolve
      ahead: resolve
      do: cancel()
tables:
  elements: |
    type  | colour
    fire  | orange
    water | blue
piles:
  deck: {per: player, seen_by: nobody, start: {ember: fire, tide: water}}
  hand: {per: player, seen_by: owner}
  field: {per: player}
  graveyard: {per: player}
state:
  life: {per: player, start: 20}
  wells: {per: player, type: 0..8}
  mana: {per: player, type: 0..8}
  wounds: {per: card, type: 0..99}
  tired: {type: set of card, lasts: turn}
define:
  in_play: field[ember] | field[tide]
  attack_of(unit): unit.attack
  health_of(unit): unit.health
  fallen: in_play & [unit for unit in in_play if wounds[unit] >= health_of(unit)]
  pay_for(card, player, pile): |
    mana[player] -= card.cost
    put(card, pile)
  hurt(player, amount): |
    life[player] -= amount
    say("{player} loses {amount} life.")
  # For the strategies.
  fells(unit, victim): attack_of(unit) >= health_of(victim) - wounds[victim]
score: life[player]
evaluation: >
  2 * life[player] + 3 * count(hand[player])
  + sum(2 + 2 * attack_of(unit) + health_of(unit) - wounds[unit] for unit in field[player])
display:
  players: {ember: orange, tide: sky}
  each_player: {mana: "{mana[player]} of {wells[player]}"}
  each_card:
    cost: card.cost if card not in in_play else none
    attack: attack_of(card) if card in creature else none
    health: health_of(card) - wounds[card] if card in creature else none
    tired: card in tired

rules:
  constitutive:
    opening:
      text: Each player has their own deck and 20 life. Both draw four cards, and Ember goes first.
      setup: deal(4, from=deck, to=hand)
    dawn:
      text: >
        As your turn starts, gain a well, up to eight, and refill your mana to one for each. Then
        draw a card, except in the first turn of the game.
      after: turn_start
      do: |
        wells[mover] = min(wells[mover] + 1, 8)
        mana[mover] = wells[mover]
        if times(pass) > 0: draw(mover)
    drawing:
      text: Draw from your own deck. If it is empty, lose 3 life instead.
      stage: draw(player)
      do: |
        if not any(deck[player]): hurt(player, 3)
        deal(1, from=deck[player], to=hand[player])
    summoning:
      text: You may summon a creature to your field. Unless it is swift, it is tired for this turn.
      move: summon(card in hand[mover] & creature)
      do: |
        if card not in swift: tired += card
        pay_for(card, mover, field[mover])
        again()
    casting:
      text: You may cast a spell. If it needs a target, there must be one, and you name it at once.
      move: cast(card in hand[mover] & spell)
      do: |
        pay_for(card, mover, graveyard[mover])
        let target = choose(card.targets(), "Choose a target", required=true) if card in aimed else none
        answer(card, counter)
        resolve(card, target)
        again()
    resolving:
      text: Once your opponent has had the chance to answer, a spell does what it says.
      stage: resolve(card, target)
      do: card.effect(target)
    attacking:
      text: >
        Your creature may attack an enemy creature, and is then tired. If both survive any answer,
        each deals its attack to the other as damage.
      move: attack(attacker in field[mover], defender in field[opponent])
      notation: attack {defender} with {attacker}
      do: |
        tired += attacker
        answer(attacker, ambush)
        if attacker in in_play and defender in in_play:
          damage(defender, attack_of(attacker))
          damage(attacker, attack_of(defender))
        again()
    raiding:
      text: >
        Or it may attack your opponent, and is then tired. If it survives any answer, they lose
        life equal to its attack.
      move: raid(attacker in field[mover])
      notation: raid with {attacker}
      do: |
        tired += attacker
        answer(attacker, ambush)
        if attacker in in_play: hurt(opponent, attack_of(attacker))
        again()
    answering:
      text: >
        If your opponent has mana left from their turn, they may pay for one card from their hand
        that answers your spell or attack. It takes effect first.
      stage: answer(threat, answers)
      do: |
        if mana[opponent] > 0:
          let ready = [card for card in hand[opponent] & answers if card.cost <= mana[opponent]]
          let card = choose(ready, "Answer {threat}?", by=opponent, optional=true, seen_by=players)
          if card != none:
            pay_for(card, opponent, graveyard[opponent])
            card.effect(threat)
            deaths
    wounding:
      text: Damage stays on a creature as wounds.
      stage: damage(victim, amount)
      do: |
        if amount > 0:
          wounds[victim] += amount
          say("{victim} takes {amount} damage.")
    dying:
      text: A creature whose wounds reach its health dies, and goes to the graveyard.
      stage: deaths
      do: |
        while any(fallen):
          let dead = fallen
          for player in clockwise():
            put(dead, graveyard[player], from=field[player])
    aftermath:
      text: Creatures die only when a summons, spell, answer or fight is complete.
      after: [summon, cast, attack, raid]
      do: deaths
    leaving:
      text: A creature that leaves the field loses its wounds.
      after: leaving field
      do: wounds[card] = 0
    resting:
      text: Do as much as you like, in any order, and then pass to end your turn.
      move: pass
    defeat:
      text: A player with no life left loses. If both have none, it is a draw.
      end: min(life) <= 0
      winner: highest(life) if max(life) > 0 else nobody
  operational:
    paying:
      text: You must have the mana to pay a card's cost.
      restrict: [summon, cast]
      require: card.cost <= mana[mover]
    room:
      text: Your field holds at most five creatures.
      restrict: summon
      require: count(field[mover]) < 5
    tiredness:
      text: A tired creature cannot attack.
      restrict: [attack, raid]
      require: attacker not in tired
    guards-first:
      text: While your opponent has a guard, only guards can be attacked.
      restrict: attack
      require: defender in guard or not any(field[opponent] & guard)
    guards-block-raids:
      text: You cannot raid an opponent who has a guard.
      restrict: raid
      require: not any(field[opponent] & guard)
  implicit:
    only-the-living:
      text: Every creature on the field has health left, and no other card has wounds.
      invariant: >
        not any(fallen) and all(wounds[card] == 0 for card in cards - in_play)

strategies:
  rush:
    text: Spend your mana on the dearest cards, and attack your opponent whenever no guard is in the way.
    moves:
      - summon by highest card.cost
      - cast by highest card.cost
      - raid
      - attack by highest attack_of(attacker)
      - Choose a target: anything if answer not in tired by highest answer.cost
      - Deal 2 damage: anything by lowest health_of(answer) - wounds[answer]
      - Answer: anything
  trader:
    text: As rush, but first destroy any creature that you can without losing your own.
    moves:
      - attack if fells(attacker, defender) and not fells(defender, attacker) by highest defender.cost
    otherwise: rush
playouts: trader

examples:
  a fight wounds both creatures:
    set: |
      put("drake 1", field[ember])
      put("crab 1", field[tide])
    play: attack crab 1 with drake 1
    expect: wounds["drake 1"] == 1 and crab in graveyard[tide] and wounds["crab 1"] == 0
    refuse: {raid with drake 1: tiredness}
  each copy has wounds of its own:
    set: |
      put(["imp 1", "imp 2"], field[ember])
      put(["kraken 1", "kraken 2"], field[tide])
    play: attack kraken 2 with imp 1
    expect: wounds["kraken 1"] == 0 and wounds["kraken 2"] == 1 and life[tide] == 18
  guards are attacked first:
    set: |
      put("hound 1", field[ember])
      put(["crab 1", "diver 1"], field[tide])
    allow: attack crab 1 with hound 1
    refuse: {attack diver 1 with hound 1: guards-first, raid with hound 1: guards-block-raids}
  only a swift creature attacks at once:
    set: |
      put(["hound 1", "imp 1", "drake 1"], hand[ember])
      wells[ember] = 2
    play: summon hound 1, summon imp 1
    allow: raid with hound 1
    refuse: {raid with imp 1: tiredness, summon drake 1: paying}
  a spell that needs a target cannot be cast without one:
    set: |
      put([scorch, frenzy], hand[ember])
      put("imp 1", field[ember])
      wells[ember] = 4
    allow: cast frenzy
    refuse: {cast scorch: casting}
  a frenzy adds to an aura:
    set: |
      put(["drummer 1", "imp 1"], field[ember])
      put(frenzy, hand[ember])
    play: cast frenzy, imp 1, raid with imp 1, raid with drummer 1
    expect: life[tide] == 20 - 5 - 2
  a frenzy ends with the turn:
    set: |
      put("imp 1", field[ember])
      put(frenzy, hand[ember])
    play: cast frenzy, imp 1, pass, fog
    expect: attack_of(first(field[ember])) == 1
  a fog lasts through the enemy's turn:
    to_move: tide
    set: |
      put("drake 1", field[ember])
      put(fog, hand[tide])
      wells[tide] = 1
    play: cast fog, pass, meteor, raid with drake 1, pass, douse
    expect: life[tide] == 17 and attack_of(first(field[ember])) == 5
  those that an elder kept alive die with it:
    set: |
      put(["elder 1", "jelly 1"], field[tide])
      wounds["jelly 1"] = 3
      wounds["elder 1"] = 1
      put(scorch, hand[ember])
      wells[ember] = 1
    play: cast scorch, elder 1
    expect: not any(field[tide]) and life[tide] == 23
  one death can lead to another:
    set: |
      put(["firebug 1", "imp 1"], field[ember])
      put(["turtle 1", "diver 1"], field[tide])
      wounds["diver 1"] = 1
    play: attack turtle 1 with firebug 1
    expect: |
      not any(field[ember]) and life[tide] == 18
      diver in graveyard[tide] and wounds["turtle 1"] == 1
  a creature picks its target as it enters:
    set: |
      put("slinger 1", hand[ember])
      put(["crab 1", "diver 1"], field[tide])
      wells[ember] = 2
    play: summon slinger 1, diver 1
    expect: diver in graveyard[tide] and crab in field[tide]
  a doused spell does nothing, but the next one works:
    set: |
      put([meteor, scorch], hand[ember])
      put(douse, hand[tide])
      put("kraken 1", field[tide])
      wells[ember] = 5
      mana[tide] = 1
    play: cast meteor, douse, cast scorch, kraken 1
    expect: life[tide] == 20 and wounds["kraken 1"] == 3
  a player with mana is asked even with no answer in hand:
    set: |
      put("imp 1", field[ember])
      mana[tide] = 1
    play: raid with imp 1
    legal: done
  an attacker that dies to an answer deals no damage:
    to_move: tide
    set: |
      put("jelly 1", field[tide])
      put(backdraft, hand[ember])
      mana[ember] = 1
    play: raid with jelly 1, backdraft
    expect: life[ember] == 20 and jelly in graveyard[tide]
  a bubble prevents damage on one side only:
    set: |
      put("hound 1", field[ember])
      put("crab 1", field[tide])
      put(bubble, hand[tide])
      mana[tide] = 1
    play: attack crab 1 with hound 1, bubble
    expect: wounds["crab 1"] == 0 and hound in graveyard[ember]
  an empty deck costs life:
    set: |
      put(deck[tide], graveyard[tide])
      life[tide] = 3
    play: pass
    winner: ember
  each draws four, and only the second player draws for a first turn:
    play: imp 1, imp 2, hound 1, meteor, crab 1, crab 2, fog, douse, pass, bubble
    allow: summon crab 1
    expect: count(hand[ember]) == 4 and count(hand[tide]) == 5 and mana[tide] == 1 and life[tide] == 20
  wells stop at eight, and a spell is paid for:
    set: |
      put(meteor, hand[ember])
      wells[ember] = 8
    play: cast meteor
    expect: mana[ember] == 4 and life[tide] == 16 and meteor in graveyard[ember] and to_move == ember
  a drake burns only the enemy, and a turtle shrugs it off:
    set: |
      put("drake 1", hand[ember])
      put("golem 1", field[ember])
      put(["turtle 1", "crab 1"], field[tide])
      wells[ember] = 5
    play: summon drake 1
    expect: wounds["crab 1"] == 1 and wounds["turtle 1"] == 0 and wounds["golem 1"] == 0
  a slinger deals 2:
    set: |
      put("slinger 1", hand[ember])
      put("crab 1", field[tide])
      wells[ember] = 2
    play: summon slinger 1, crab 1
    expect: wounds["crab 1"] == 2
  a firebug's death deals 1 to every creature:
    set: |
      put(["firebug 1", "golem 1"], field[ember])
      put("kraken 1", field[tide])
    play: attack kraken 1 with firebug 1
    expect: wounds["kraken 1"] == 2 + 1 and wounds["golem 1"] == 1 and to_move == ember
  a shark bites only the damaged, and a diver draws:
    to_move: tide
    set: |
      put(["shark 1", "diver 1"], hand[tide])
      put(["golem 1", "drake 1"], field[ember])
      wounds["golem 1"] = 1
      wells[tide] = 6
    play: summon shark 1, summon diver 1, fog
    expect: wounds["golem 1"] == 4 and wounds["drake 1"] == 0 and fog in hand[tide]
  auras help only the other creatures of their side:
    set: |
      put(["drummer 1", "imp 1"], field[ember])
      put(["elder 1", "crab 1"], field[tide])
    expect: |
      all(attack_of(unit) == unit.attack + (1 if unit in imp else 0) for unit in in_play)
      all(health_of(unit) == unit.health + (2 if unit in crab else 0) for unit in in_play)
  a fog leaves no attack below 0, and an undertow sends a creature back healed:
    to_move: tide
    set: |
      put([fog, undertow], hand[tide])
      put(["imp 1", "golem 1"], field[ember])
      wounds["golem 1"] = 2
      wells[tide] = 3
    play: cast fog, cast undertow, golem 1
    expect: attack_of(first(in_play & imp)) == 0 and golem in hand[ember] and wounds["golem 1"] == 0
  a sear hurts the caster, and the spell still works:
    to_move: tide
    set: |
      put(fog, hand[tide])
      put(sear, hand[ember])
      put("drake 1", field[ember])
      wells[tide] = 1
      mana[ember] = 1
    play: cast fog, sear
    expect: life[tide] == 17 and attack_of(first(in_play & drake)) == 3 and mana[ember] == 0 and sear in graveyard[ember]
  a backdraft deals 3, and a fight goes on if both survive:
    to_move: tide
    set: |
      put("kraken 1", field[tide])
      put("golem 1", field[ember])
      put(backdraft, hand[ember])
      mana[ember] = 1
    play: attack golem 1 with kraken 1, backdraft
    expect: wounds["kraken 1"] == 3 + 3 and golem in graveyard[ember]
  there is no fight if the attacker dies first:
    to_move: tide
    set: |
      put("diver 1", field[tide])
      put("golem 1", field[ember])
      put(backdraft, hand[ember])
      mana[ember] = 1
    play: attack golem 1 with diver 1, backdraft
    expect: wounds["golem 1"] == 0
  a raider is tired, and the field holds five:
    set: |
      put(["imp 1", "imp 2", "imp 3", "hound 1"], field[ember])
      put(["hound 2", "hound 3"], hand[ember])
      wells[ember] = 3
    play: raid with imp 1, summon hound 2
    refuse: {raid with imp 1: tiredness, summon hound 3: room}
  an empty deck costs just 3, and one life is enough:
    set: |
      put(deck[tide], graveyard[tide])
      life[tide] = 4
    play: pass
    allow: pass
    expect: life[tide] == 1
  if both have no life left, it is a draw:
    set: |
      life[ember] = 0
      life[tide] = -1
    ending: defeat
    winner: nobody
  the last player with any life wins:
    set: |
      life[ember] = 1
      life[tide] = 0
    winner: ember
