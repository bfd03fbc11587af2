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
      text: Guard. It must be attacked first.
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
      type: fire, spell
      copies: 2
      cost: 1
      aim: friend
      effect(target): enact(frenzy, on=target)
      carried_by: cards & creature
      until: turn_end
      adjust: attack_of
      when: unit == this
      to: attack_of + 3
    scorch:
      text: Deal 3 damage to an enemy creature.
      type: fire, spell
      copies: 3
      cost: 2
      aim: enemy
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
    # Tide's deck holds out until its monsters arrive.
    crab:
      text: Guard. It must be attacked first.
      type: water, creature, guard
      copies: 3
      separate: yes
      cost: 1
      attack: 1
      health: 3
    diver:
      text: When this enters, draw a card.
      type: water, creature
      copies: 2
      separate: yes
      cost: 2
      attack: 2
      health: 1
      after: entering field
      do: draw(controller)
    jelly:
      text: When this dies, gain 3 life.
      type: water, creature
      copies: 2
      separate: yes
      cost: 2
      attack: 2
      health: 2
      after: entering graveyard
      do: life[controller] += 3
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
      health: 3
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
      health: 4
      after: entering field
      do: |
        for each in field[opponent]:
          if wounds[each] > 0: damage(each, 3)
    kraken:
      text: Guard. It must be attacked first.
      type: water, creature, guard
      copies: 2
      separate: yes
      cost: 7
      attack: 6
      health: 7
    undertow:
      text: Return an enemy creature to its owner's hand.
      type: water, spell
      copies: 2
      cost: 2
      aim: enemy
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
  fallen(player): field[player] & [unit for unit in in_play if wounds[unit] >= health_of(unit)]
  pay_for(card, player, pile): |
    mana[player] -= card.cost
    put(card, pile)
  hurt(player, amount): |
    life[player] -= amount
    say("{player} loses {amount} life.")
score: life[player]
evaluation: >
  2 * life[player] + 3 * count(hand[player])
  + sum(2 + 2 * attack_of(unit) + health_of(unit) - wounds[unit] for unit in field[player])
display:
  players: {ember: orange, tide: sky}
  each_player: {mana: "{mana[player]} of {wells[player]}"}
  panel: {wounds: wounds, tired: tired}

rules:
  constitutive:
    opening:
      text: Each player has their own deck and 20 life. Ember draws three cards and Tide four.
      setup: |
        deal(3, from=deck[ember], to=hand[ember])
        deal(4, from=deck[tide], to=hand[tide])
    dawn:
      text: As your turn starts, gain a well, up to eight. Refill your mana to one for each, and draw.
      after: turn_start
      do: |
        wells[mover] = min(wells[mover] + 1, 8)
        mana[mover] = wells[mover]
        draw(mover)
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
        let targets = field[mover if card.aim == friend else opponent]
        let target = card
        if card.aim != none:
          target = choose(targets, "Choose a target for {card}", required=true)
        answer(card, counter)
        resolve(card, target)
        again()
    resolving:
      text: Once your opponent has had the chance to answer, a spell does what it says.
      stage: resolve(card, target)
      do: card.effect(target)
    attacking:
      text: >
        Your creature may attack an enemy creature, and is then tired. If it survives any answer,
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
        if victim != none and amount > 0:
          wounds[victim] += amount
          say("{victim} takes {amount} damage.")
    dying:
      text: A creature whose wounds reach its health dies, and goes to the graveyard.
      stage: deaths
      do: |
        while any(any(fallen(player)) for player in players):
          for player in clockwise():
            put(fallen(player), graveyard[player])
    aftermath:
      text: Creatures die only when a summons, spell, answer or fight is complete.
      after: [summon, cast, attack, raid]
      do: deaths
    leaving:
      text: A creature that leaves the field loses its wounds.
      after: leaving field
      do: wounds[card] = 0
    resting:
      text: Do as much as you like, in any order, and then end your turn.
      move: end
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
        not any(fallen(ember) | fallen(tide)) and all(wounds[card] == 0 for card in cards - in_play)

examples:
  each has a deck of their own:
    expect: deck[ember] in fire and deck[tide] in water
