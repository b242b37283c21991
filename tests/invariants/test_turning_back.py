"""After any play with no GM, turning back leaves every game table as it was before that choice."""

import random
from contextlib import suppress

import pytest
from django.db import connection

from adventures.narrator import choices
from adventures.narrator.solos import heroes
from characters.gear.actions import drop_pack
from characters.gear.gifts import give_gold
from rules.adventures.shipped import shipped
from rules.errors import RuleError
from tests.adventures.narrator import playing
from tests.cast import game_tables
from tests.invariants.narrated import heroes_of

SOLOS = {"tnt": "you-died-on-tuesday", "pool": "the-borrowed-fire"}
MOVES = 40


def keep_house(person, chance):
    party = heroes(person.seat)
    with suppress(RuleError):
        if party[1:] and chance.random() < 0.5:
            person.do(give_gold, party[0], 1, party[1])
        elif person.campaign.ruleset == "tnt":
            person.do(drop_pack, chance.choice(party))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", SOLOS)
def test_turning_back_passes_through_the_state_before_each_choice(player, game, seed):
    chance, states = random.Random(seed), []
    person = playing.started(player.user, shipped(SOLOS[game]), *heroes_of(game), may_turn_back=True)

    def turn_back():
        person.do(choices.turn_back, playing.solo(person).turn)
        connection.check_constraints()
        assert game_tables() == states.pop()

    for _ in range(MOVES):
        now = playing.solo(person)
        if now.ending or (states and chance.random() < 0.1):
            turn_back()
        elif now.stage in ("fight", "roll"):
            playing.roll(person)
        elif chance.random() < 0.2:
            keep_house(person, chance)
        else:
            states.append(game_tables())
            person.do(choices.choose, now.turn, chance.choice(playing.offered(person)).key)
    assert len(states) > 3
    while states:
        turn_back()
    assert not choices.can_turn_back(playing.solo(person))
