from dataclasses import replace

import pytest

from rules import tnt
from rules.adventures.stocking import Danger, Haul, Hazard
from rules.dice.rolls import SeededDice
from rules.tnt import cues, forecast
from rules.tnt.monsters import Monster
from rules.tnt.stocking import CHANCES, stores_for

BOOK = tnt.standard_book()


def party_of(count, times=1, **changes):
    dice = SeededDice(count)
    heroes = (tnt.random_hero(dice, BOOK) for _ in range(count))
    return [
        forecast.Entrant(replace(it, attributes={k: v * times for k, v in it.attributes.items()}, **changes))
        for it in heroes
    ]


def foes_of(band, book=BOOK):
    return [kind.creature for kind in cues.read_foes(band.foes, book) for _ in range(kind.count)]


def wins(party, band):
    matchup = forecast.match(party, [*map(forecast.Entrant, foes_of(band))], BOOK)
    return forecast.simulate(matchup, 1_500, 99).win


@pytest.mark.parametrize(
    ("count", "times", "danger"),
    [(1, 1, Danger.FAIR), (2, 1, Danger.DEADLY), (4, 1, Danger.EASY), (5, 6, Danger.HARD)],
)
def test_fights_have_the_stated_chance_in_a_forecast_of_their_own(count, times, danger):
    party = party_of(count, times)
    stores = stores_for(party, BOOK, danger, 1)
    assert len(stores.bands) >= 3
    for band in stores.bands:
        assert wins(party, band) == pytest.approx(CHANCES[danger].band, abs=0.09), band
    assert wins(party, stores.boss) == pytest.approx(CHANCES[danger].boss, abs=0.09)


def test_traps_and_treasure_grow_with_the_party():
    def measures(party):
        stores = stores_for(party, BOOK, Danger.FAIR, 1)
        save, harm = stores.traps[Hazard.DODGE].removeprefix("save ").split(" else harm ")
        hoard = cues.read_loot(stores.hauls[Haul.HOARD][0], BOOK)
        return cues.read_save(save, BOOK).target, cues.read_harm(harm, BOOK).points.most, hoard.money.most

    assert all(
        3 * weak < strong for weak, strong in zip(*map(measures, [party_of(1), party_of(1, 8)]), strict=True)
    )


def test_wounds_do_not_make_the_dungeon_easier():
    hurt = party_of(1, lost={"CON": 30})
    assert stores_for(hurt, BOOK, Danger.FAIR, 1) == stores_for(party_of(1), BOOK, Danger.FAIR, 1)


@pytest.mark.parametrize(
    "name", ["Mould", "Rat, and Then Some", "Imp {end lost}", "*Eye* <b>9</b>", "Big | Small"]
)
def test_a_campaigns_own_monster_is_met_as_it_is_listed_or_not_at_all(name):
    monster = Monster(name=name, description="", mr=9, armour=1)
    book = replace(BOOK, monsters=tnt.Table("monster", [monster]))
    for band in stores_for(party_of(2), book, Danger.EASY, 1).bands:
        assert set(foes_of(band, book)[:-1]) == (set() if set(name) & set("{|") else {monster.creature})
        assert not set(band.seen) & set("{}*<|")
