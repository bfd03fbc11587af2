"""Duel in lockstep with a referee written from the cards' sentences, and its hidden answers."""

import random
from collections import Counter

import pytest

from loading import game, legal, played

CREATURES = {  # cost, attack, health
    "imp": (1, 1, 1), "hound": (2, 3, 1), "firebug": (2, 2, 2), "slinger": (3, 2, 2),
    "drummer": (3, 2, 4), "golem": (4, 3, 5), "drake": (6, 5, 5), "crab": (1, 1, 4),
    "diver": (2, 2, 2), "jelly": (2, 2, 3), "turtle": (3, 2, 3), "elder": (4, 3, 4),
    "shark": (5, 5, 5), "kraken": (6, 6, 7),
}  # fmt: skip
SPELLS = {"frenzy": 1, "scorch": 2, "meteor": 4, "undertow": 2, "fog": 2}
EMBER, TIDE = 0, 1


def kind(card):
    return card.split()[0]


class Referee:
    """Plays a random game, and says at each choice what the ruleset must offer."""

    def __init__(self, loaded, seed):
        self.state, self.dice = loaded.start(), random.Random(seed)
        self.life, self.mana, self.wells, self.deck = [20, 20], [0, 0], [0, 0], [24, 24]
        self.hand, self.field, self.wounds = ([], []), ([], []), Counter()
        self.frenzies, self.fogs, self.bubble, self.tired = [], 0, False, set()

    def ask(self, side, options):
        assert self.state.to_move == (self.state.game.players[side],)
        assert legal(self.state) == sorted(set(options))
        choice = self.dice.choice(sorted(options))
        self.state = self.state.play(choice)
        return choice

    def draw(self, side):
        if not self.deck[side]:
            self.life[side] -= 3
            return
        self.deck[side] -= 1
        self.state = self.state.play(self.dice.choice(self.state.moves()))
        self.hand[side].append(str(self.state.last[1]))

    def helpers(self, unit, name):
        friends = next(field for field in self.field if unit in field)
        return sum(kind(each) == name for each in friends if each != unit)

    def attack(self, unit):
        attack = CREATURES[kind(unit)][1] + self.helpers(unit, "drummer")
        attack += 3 * self.frenzies.count(unit)
        return max(attack - 2 * self.fogs * (unit in self.field[EMBER]), 0)

    def health(self, unit):
        return CREATURES[kind(unit)][2] + 2 * self.helpers(unit, "elder") - self.wounds[unit]

    def damage(self, units, amount):
        for unit in units:
            if not (self.bubble and unit in self.field[TIDE]):
                self.wounds[unit] += max(amount - (kind(unit) == "turtle"), 0)

    def remove(self, side, unit):
        self.field[side].remove(unit)
        self.wounds[unit] = 0

    def deaths(self):
        while dead := [(s, u) for s in (0, 1) for u in self.field[s] if self.health(u) <= 0]:
            for side, unit in dead:
                self.remove(side, unit)
            for _, unit in dead:
                self.life[TIDE] += {"imp": -2, "jelly": 3}.get(kind(unit), 0)
                self.damage(self.field[0] + self.field[1], kind(unit) == "firebug")

    def answer(self, side, *answers):
        if not self.mana[side]:
            return "done"
        card = self.ask(side, ["done", *(card for card in self.hand[side] if card in answers)])
        if card != "done":
            self.hand[side].remove(card)
            self.mana[side] -= 1
        return card

    def summon(self, side, card):
        foes = self.field[1 - side]
        self.field[side].append(card)
        self.tired |= set() if kind(card) == "hound" else {card}
        if kind(card) == "slinger" and foes:
            self.damage([self.ask(side, foes)], 2)
        elif kind(card) == "drake":
            self.damage(foes, 1)
        elif kind(card) == "shark":
            self.damage([foe for foe in foes if self.wounds[foe]], 3)
        elif kind(card) == "diver":
            self.draw(side)

    def targets(self, side, spell):
        foes = self.field[1 - side]
        return {"frenzy": self.field[side], "scorch": foes, "undertow": foes}.get(spell)

    def cast(self, side, spell):
        target = self.targets(side, spell) and self.ask(side, self.targets(side, spell))
        answer = self.answer(1 - side, "douse", "sear")
        self.life[side] -= 3 * (answer == "sear")
        match None if answer == "douse" else spell:
            case "frenzy":
                self.frenzies.append(target)
            case "scorch":
                self.damage([target], 3)
            case "meteor":
                self.life[TIDE] -= 4
            case "fog":
                self.fogs += 1
            case "undertow":
                self.remove(EMBER, target)
                self.hand[EMBER].append(target)

    def fight(self, side, attacker, defender):
        self.tired.add(attacker)
        answer = self.answer(1 - side, "backdraft", "bubble")
        self.bubble |= answer == "bubble"
        self.damage([attacker], 3 * (answer == "backdraft"))
        self.deaths()
        if attacker in self.field[side] and not defender:
            self.life[1 - side] -= self.attack(attacker)
        elif attacker in self.field[side] and defender in self.field[1 - side]:
            self.damage([defender], self.attack(attacker))
            self.damage([attacker], self.attack(defender))

    def moves(self, side):
        moves, foes = {"pass": None}, self.field[1 - side]
        for card in self.hand[side]:
            if card in SPELLS and self.targets(side, card) != []:
                moves[f"cast {card}"] = (self.cast, SPELLS[card], card)
            elif kind(card) in CREATURES and len(self.field[side]) < 5:
                moves[f"summon {card}"] = (self.summon, CREATURES[kind(card)][0], card)
        guards = [foe for foe in foes if kind(foe) in ("crab", "golem", "kraken")]
        for unit in set(self.field[side]) - self.tired:
            for foe in guards or [*foes, None]:
                text = f"attack {foe} with {unit}" if foe else f"raid with {unit}"
                moves[text] = (self.fight, 0, unit, foe)
        return {text: how for text, how in moves.items() if not how or how[1] <= self.mana[side]}

    def begin_turn(self, side):
        self.frenzies, self.bubble, self.tired = [], False, set()
        self.fogs *= side == EMBER
        self.mana[side] = self.wells[side] = min(self.wells[side] + 1, 8)

    def play(self):
        for side in [EMBER] * 4 + [TIDE] * 4:
            self.draw(side)
        self.begin_turn(side := EMBER)
        while min(self.life) > 0:
            moves = self.moves(side)
            if how := moves[self.ask(side, moves)]:
                action, cost, *inputs = how
                self.mana[side] -= cost
                if cost:
                    self.hand[side].remove(inputs[0])
                action(side, *inputs)
                self.deaths()
            else:
                self.begin_turn(side := 1 - side)
                self.draw(side)
            assert list(self.state.scores.values()) == self.life
        alive = tuple(player for player, life in self.state.scores.items() if life > 0)
        assert self.state.over and self.state.winners == alive


@pytest.mark.parametrize("engine", ["plain", "reference"])
@pytest.mark.slow
def test_a_random_game_goes_as_the_referee_says(engine):
    Referee(game("duel", engine), seed=engine).play()


@pytest.mark.slow
def test_many_random_games_agree_with_the_referee():
    for seed in range(60):
        Referee(game("duel", "native"), seed).play()


@pytest.mark.slow
def test_declining_to_answer_looks_like_having_no_answer():
    def raided(held):
        deal = f"hound 1, imp 1, imp 2, imp 3, {held}, kraken 1, kraken 2, shark 1"
        turns = "pass, shark 2, pass, meteor, summon hound 1, raid with hound 1"
        return played(game("duel").start(), f"{deal}, {turns}")

    armed, unarmed = raided("bubble"), raided("fog")
    assert legal(armed) == ["bubble", "done"] and legal(unarmed) == ["done"]
    for one, other in ((armed, unarmed), (armed.play("done"), unarmed.play("done"))):
        assert one.information("tide") != other.information("tide")
        for shown in ("information", "scene", "story"):
            assert getattr(one, shown)("ember") == getattr(other, shown)("ember")
