"""New NPCs for a conflict, as people type them."""

import pytest

from combat.models import Conflict, Contender
from rules.pool import standard_book
from rules.pool.npc_lines import read_lines


@pytest.mark.parametrize(
    ("head", "count", "name"),
    [
        *[
            (head, 6, "Bandit")
            for head in ("six bandits", "6 Bandit", "6x Bandit", "Bandit x6", "Bandit, x6")
        ],
        ("- a gang of six bandits", 6, "Bandit"),
        ("Guard 2", 1, "Guard 2"),
        ("de Vere (tall and thin)", 1, "de Vere (tall and thin)"),
        ('2 "Bonnie, and Clyde"', 2, "Bonnie, and Clyde"),
    ],
)
def test_how_many_is_read(head, count, name):
    [kind] = read_lines(f"{head}, Body 3, Sword and Shield 1", standard_book())
    assert (kind.count, kind.hero.name, kind.hero.attributes["Body"]) == (count, name, 3)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("3 orcs and a chief, Body 4", "more than one kind"),
        ("3 orcs led by a chief", "more than one kind"),
        ("some orcs", "plainly how many"),
        ("bandits (3)", "score or how many"),
        ("Bandit Body 3", "score or how many"),
        ("2 Bandit x3", "twice"),
        ("Bandit, Body 3, Body 4", "twice"),
        ("17d6 wolves", "could make 102"),
        ("0 Bandit; Chief", "adds nobody"),
    ],
)
def test_an_unclear_line_is_refused_beside_its_field(pool_group, line, reason):
    errors = pool_group.gm.post("begin_conflict", npcs=line, shown="named").json()["errors"]
    assert list(errors) == ["npcs"]
    assert reason in errors["npcs"][0]


def test_a_number_is_rolled_for_the_gm_alone(pool_group):
    gm, sent = pool_group.gm, {"npcs": "10d10 wolves, Body 2\nChief", "shown": "named"}
    assert "2d6 × Wolf (2 to 12" in gm.get("begin_conflict", preview=1, **sent | {"npcs": "2d6 wolves"}).text
    assert "could make 101" in gm.post("begin_conflict", **sent).json()["errors"]["npcs"][0]
    gm.post("begin_conflict", npcs="d4 wolves, Body 2\nChief", shown="named", faces="2")
    assert [str(each) for each in Contender.objects.all()] == ["Wolf 1", "Wolf 2", "Chief"]
    assert gm.reads()[-1] == "How many of Wolf: 1d4"
    assert not any("How many" in text for text in pool_group.player.reads())
    none = gm.post("join_conflict", Conflict.objects.get(), npcs="d4-1 rats", shown="named", faces="1")
    assert "bring nobody" in none.text
