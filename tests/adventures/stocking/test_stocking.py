import re

import pytest

from adventures.cues.scope import scope_of
from adventures.loading import load
from adventures.models import Adventure, Prompt
from characters.pool.enrolment import enrol
from delvekeep.demo.pool import MIRA
from rules.adventures.check import findings
from rules.adventures.generator import draw_dungeon
from tests.adventures.delving import accepted, delve, entered, go, prepared, press, refusal, table

CELLARS = """# Cellars

## 1. Steps

- [[Larder|Down]]

## 2. Larder

> Hooks hang from the roof.

- [[Vault|On]]

## 3. Vault

- [[Larder|Back]]
"""


@pytest.fixture(params=["tnt", "pool"])
def cast(request):
    group = request.getfixturevalue("group" if request.param == "tnt" else "pool_group")
    if request.param == "tnt":
        group.hero("aldric")
    else:
        group.player.do(enrol, MIRA)
    return group


def stock(gm, row, **given):
    return gm.post("stock_adventure", row, **{"danger": "fair", "party": 1, "seed": 4, **given})


def loaded(row):
    return load(Adventure.objects.get(pk=row.pk))


def test_a_stocked_adventure_goes_on_the_table_and_its_fights_start(cast):
    gm, row = cast.gm, prepared(cast.gm, CELLARS)
    assert accepted(stock(gm, row, on_table="on"))["HX-Redirect"] == gm.url("table")
    assert findings(loaded(row), scope_of(gm.seat, loaded(row))) == []
    go(gm, "Down")
    assert "Hooks hang" in table(cast.player)
    assert "Monsters." not in table(cast.player)
    accepted(press(gm, "fight"))
    assert Prompt.objects.get().kind == "fight"


def test_one_undo_empties_the_rooms_and_takes_it_off_the_table(cast):
    gm, row = cast.gm, prepared(cast.gm, CELLARS)
    before = loaded(row)
    accepted(stock(gm, row, on_table="on"))
    assert loaded(row) != before
    gm.undo()
    assert (loaded(row), delve(gm)) == (before, None)


def test_only_the_gm_is_told_what_went_in_and_the_odds(cast):
    accepted(stock(cast.gm, prepared(cast.gm, CELLARS), on_table="on"))
    told = r"Stocked as fair for .* seed 4: 1 fight and a boss\. The chance to win .* against the boss\."
    assert re.search(told, " ".join(cast.gm.reads()))
    assert not re.search("(?i)stock|boss", " ".join(cast.player.reads()))


def test_a_campaign_with_nobody_in_it_is_fitted_to_a_stated_party(gm):
    row, usual = prepared(gm, CELLARS), "a first-level warrior, ranger, cleric and wizard"
    assert usual in gm.get("stock_adventure", row).content.decode()
    assert accepted(stock(gm, row))["HX-Redirect"] == row.get_absolute_url()
    assert usual in " ".join(gm.reads())
    assert delve(gm) is None


def test_a_party_that_is_inside_stays_where_it_is(gm, aldric):
    row = entered(gm, CELLARS)
    go(gm, "Down")
    accepted(stock(gm, row, on_table="on"))
    assert delve(gm).place.name == "Larder"


def test_stocking_twice_is_refused_and_changes_nothing(gm, aldric):
    row = prepared(gm, CELLARS)
    accepted(stock(gm, row))
    before = loaded(row)
    assert "No room is empty" in refusal(stock(gm, row, seed=5))
    assert loaded(row) == before


def test_a_random_seed_is_told_and_draws_the_same_dungeon_again(gm, monkeypatch):
    seeds = iter(range(70, 80))
    monkeypatch.setattr("secrets.randbelow", lambda below: next(seeds))
    accepted(gm.post("draw_dungeon", rooms=6, party=1))
    assert any(line.endswith("” has 6 rooms, from the seed 70.") for line in gm.reads())
    assert loaded(Adventure.objects.get()) == draw_dungeon(6, 70)


def test_a_dungeon_is_drawn_stocked_and_entered_at_once(cast):
    accepted(cast.gm.post("draw_dungeon", rooms=8, seed=0, party=1, danger="hard", on_table="on"))
    adventure = delve(cast.gm).adventure
    assert adventure.title == draw_dungeon(8, 0).title
    assert sum("**Boss.**" in place.text for place in adventure.places) == 1


@pytest.mark.parametrize(
    "given", [{"rooms": 2}, {"rooms": 301}, {"seed": "x"}, {"party": 9}, {"danger": "no"}]
)
def test_a_bad_field_draws_nothing(gm, given):
    response = gm.post("draw_dungeon", **{"rooms": 5, "party": 1, **given})
    assert response.json()["errors"].keys() == given.keys()
    assert not Adventure.objects.exists()


def test_each_game_offers_its_own_adventures_and_one_click_starts_one(cast):
    gm = cast.gm
    name, solo = re.findall(r'name="name" value="([a-z-]+)"', gm.get("adventures").content.decode())
    assert solo == {"drowned-bell": "you-died-on-tuesday", "gannet-light": "the-borrowed-fire"}[name]
    [other] = {"drowned-bell", "gannet-light"} - {name}
    assert "valid choice" in refusal(gm.post("take_shipped", name=other))
    accepted(gm.post("take_shipped", name=name, on_table="on"))
    assert delve(gm).place.key == "1"
    assert "Take a fresh copy" in gm.get("adventures").content.decode()


def test_a_new_gm_is_offered_it_at_home_until_it_is_taken(gm, player):
    assert "The Drowned Bell" in gm.get("campaign").content.decode()
    assert "The Drowned Bell" not in player.get("campaign").content.decode()
    accepted(gm.post("take_shipped", name="drowned-bell"))
    assert "Need something to run?" not in gm.get("campaign").content.decode()


def test_a_player_can_do_none_of_it(gm, player):
    assert stock(player, prepared(gm, CELLARS)).status_code == 403
    assert player.post("draw_dungeon", rooms=5, party=1).status_code == 403
    assert player.post("take_shipped", name="drowned-bell").status_code == 403
