"""The odds against runs that are played through the real actions."""

from collections import Counter
from dataclasses import replace
from math import comb
from random import Random

import pytest

from adventures.narrator.solos import NARRATOR, heroes, the_delve
from adventures.trials import trial_of
from campaign.engine.perform import perform
from rules.adventures.markdown_file import read_markdown
from rules.adventures.odds import odds_of
from rules.tnt import Item, Where
from tests.adventures.narrator import gauntlets
from tests.adventures.narrator.playing import started, wander
from tests.rules.adventures.odds.trials import hero, pool_hero

RUNS = 25
KIT = (Item("Short Sword", Where.WIELDED), Item("Hard Leather", Where.WORN))
LONE = [hero(*KIT, Item("Rope"), DEX=22, CON=16)]
THREE = [*LONE, hero(KIT[0], race="Elf", CON=20, DEX=26, INT=20), hero(*KIT, calling="Wizard", CON=9, INT=9)]
CLIMBER = pool_hero(3, skills={"Climb": 1, "Spear": 3}, copper=100)
PARTIES = {
    "tnt alone": (gauntlets.TNT, LONE),
    "tnt together": (gauntlets.TNT, THREE),
    "pool alone": (gauntlets.POOL, [CLIMBER]),
    "pool together": (gauntlets.POOL, [pool_hero(1), CLIMBER, pool_hero(2, skills={"Spear": 1})]),
}


def surprise(count, runs, chance):
    """The chance of a count at least so far out, on its own side."""
    each = [comb(runs, hits) * chance**hits * (1 - chance) ** (runs - hits) for hits in range(runs + 1)]
    return min(sum(each[: count + 1]), sum(each[count:]))


def expected(user, adventure, party):
    me = started(user, "# Wait\n## Here\n- [[Here]]", *party)
    done = perform(NARRATOR, me.campaign.pk, lambda act: trial_of(act.seat, heroes(act.seat), adventure))
    odds = odds_of(done.result, 4000, 1)
    return {
        **{("ends", word): share for word, share in odds.endings.items()},
        **{("comes to", adventure.by_number[at].name): share for at, share in odds.visits.items()},
        **{("dies at", adventure.by_number[at].name): share for at, share in odds.deaths.items()},
        **{("gets out", name): share for name, share in odds.got_out},
    }


def played(user, adventure, party, seed):
    me = started(user, adventure, *party)
    word, delve = wander(me, Random(seed)), the_delve(me.seat)
    yield "ends", word
    yield from (("comes to", delve.adventure.by_number[at].name) for at in delve.marker.reached)
    if word == "dead":
        yield "dies at", delve.place.name
    elif word not in ("stuck", "unfinished"):
        yield from (("gets out", each.name) for each in heroes(me.seat))


@pytest.mark.slow
@pytest.mark.parametrize("case", PARTIES)
def test_the_odds_agree_with_real_play(player, settings, case):
    text, party = PARTIES[case]
    party = [replace(each, name=name) for each, name in zip(party, ("Ada", "Bede", "Cass"), strict=False)]
    adventure, seen = read_markdown(text), Counter()
    for seed in range(RUNS):
        settings.DICE_SEED = seed
        seen.update(played(player.user, adventure, party, seed))
    chances = expected(player.user, adventure, party)
    assert not {
        fact: (seen[fact] / RUNS, chances.get(fact, 0))
        for fact in {*seen, *chances}
        if surprise(seen[fact], RUNS, min(max(chances.get(fact, 0), 0.0002), 0.9998)) < 0.0001
    }
