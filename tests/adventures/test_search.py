import pytest

from delvekeep.search import search
from tests.adventures.delving import entered, go
from tests.adventures.files.passing import CELLAR
from tests.delvekeep.search.test_search import found


@pytest.fixture
def cellar(gm, aldric):
    return entered(gm, CELLAR)


@pytest.mark.parametrize(
    ("typed", "title"), [("two or three", "The Cellar"), ("coins", "3. Hoard"), ("vinegar", "Smells")]
)
def test_a_gm_finds_adventures_places_and_tables(gm, cellar, typed, title):
    assert [each for each, _ in found(gm, typed, "adventures")] == [title]
    (group,) = (each for each in search(gm.seat, typed) if each.key == "adventures")
    assert gm.client.get(group.hits[0].url).status_code == 200


def test_a_player_finds_only_what_has_been_read_aloud(gm, player, cellar):
    assert found(player, "cafe", "adventures") == [("The Cellar", "Steps go down into the café's cellar.")]
    assert found(player, "row", "adventures") == []
    go(gm, "Go down")
    assert found(player, "row", "adventures") == [("The Cellar", "Three vats stand in a row.")]
    assert search(player.seat, "vats stand")[0].hits[0].url == player.url("way_so_far", 1)
    for secret in ("stairs", "middle", "loot", "hoard", "behind", "coins", "vinegar", "two or three"):
        assert found(player, secret, "adventures") == []
    gm.undo()
    assert found(player, "row", "adventures") == []
