import pytest

from rules import pool
from rules.adventures.stocking import Danger, Hazard
from rules.pool.cues import read_foes
from rules.pool.exchanges import exchange_chance
from rules.pool.stocking import CHANCES, stores_for

BOOK = pool.standard_book()


def party_of(count, body, skill):
    return [pool.Hero(name="Ann", attributes={"Body": body}, skills={"Spear": skill})] * count


@pytest.mark.parametrize("danger", Danger)
@pytest.mark.parametrize("party", [party_of(1, 3, 1), party_of(4, 3, 2), party_of(15, 9, 3)])
def test_the_written_foes_have_the_stated_chance(party, danger):
    stores, stated = stores_for(party, BOOK, danger, 1), CHANCES[danger]
    for band, wanted in [*((each, stated.band) for each in stores.bands), (stores.boss, stated.boss)]:
        exact = exchange_chance(party, read_foes(band.foes, BOOK), BOOK)
        assert exact == pytest.approx(band.chance)
        assert exact == pytest.approx(wanted, abs=0.05)


def test_a_party_that_is_weaker_than_any_foe_gets_the_weakest_and_its_true_chance():
    [band] = stores_for([pool.Hero(name="Ann", attributes={"Body": 1})], BOOK, Danger.EASY, 1).bands
    assert band.chance == 0.5


def test_traps_are_harder_for_the_strong():
    weak, strong = (stores_for(party_of(2, body, 1), BOOK, Danger.FAIR, 1) for body in (2, 7))
    assert weak.traps[Hazard.DODGE] == "test Body average else harm 1"
    assert strong.traps[Hazard.DODGE] == "test Body hard else harm 1"
