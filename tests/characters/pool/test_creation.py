import pytest

from characters.models import Character, Draft
from rules import pool
from rules.dice.rolls import SeededDice
from rules.pool.creation import random_hero

ATTRIBUTES = {"Body": 3, "Intellect": 2, "Social": 2}
SKILLS = {f"skill-{name}": 3 for name in ("Bows", "Swim", "Stealth", "Fireball")}


@pytest.fixture
def draft(pool_group):
    assert pool_group.player.post("pool_new_character", faces="4").status_code == 200
    return Draft.objects.get()


def test_a_player_makes_a_character_step_by_step_with_a_skill_of_their_own(pool_group, draft):
    own = {"own-0": "Flight", "own-0-points": 2}
    steps = {"attributes": ATTRIBUTES, "skills": SKILLS | own, "story": {}, "name": {"name": "Wren"}}
    for key, data in steps.items():
        assert pool_group.player.get("pool_draft", draft).url.endswith(
            f"/{'name' if key == 'story' else key}/"
        )
        assert pool_group.player.get("pool_draft_step", draft, key).status_code == 200
        assert pool_group.player.post("pool_take_step", draft, key, **data).status_code == 200
    wren = Character.objects.get()
    assert (wren.attributes, wren.skills["Flight"], wren.purse.gold) == (ATTRIBUTES, 2, 1600)
    assert not Draft.objects.exists()
    assert any("Starting gold" in line for line in pool_group.friend.reads())


def test_points_must_be_spent_exactly_and_no_skill_passes_three(pool_group, draft):
    def refused(key, data):
        return str(pool_group.player.post("pool_take_step", draft, key, **data).json()["errors"])

    assert "earlier step" in refused("name", {"name": "Wren"})
    assert "Take back 1" in refused("attributes", ATTRIBUTES | {"Body": 4})
    assert "from 1 to 5" in refused("attributes", {"Body": 0, "Intellect": 5, "Social": 2})
    pool_group.player.post("pool_take_step", draft, "attributes", **ATTRIBUTES)
    assert "Place 2 more" in refused("skills", SKILLS)
    assert "from 0 to 3" in refused("skills", SKILLS | {"skill-Bows": 5})
    assert "Bows has its points" in refused("skills", SKILLS | {"own-0": "bows", "own-0-points": 2})


def test_the_sheet_so_far_counts_the_points_left(pool_group, draft):
    assert (
        "2 points left"
        in pool_group.player.get("pool_draft_step", draft, "attributes", preview=1, Body=3).text
    )


def test_a_draft_is_its_makers(pool_group, draft):
    assert pool_group.friend.get("pool_draft", draft).status_code == 404


@pytest.mark.parametrize(
    ("emotion", "magic", "points"), [(False, False, 7), (True, False, 9), (True, True, 11)]
)
def test_random_characters_keep_the_rules(emotion, magic, points):
    book = pool.standard_book().with_house(pool.HouseRules(emotion=emotion, magic=magic))
    for seed in range(30):
        hero = random_hero(SeededDice(seed), book, 1)
        assert (sum(hero.attributes.values()), sum(hero.skills.values())) == (points, 14)
        assert min(hero.attributes.values()) >= 1
        assert max(hero.skills.values()) == 3


def test_only_the_gm_makes_npcs_and_a_hidden_one_stays_secret(pool_group):
    assert pool_group.player.post("pool_new_npc", name="Lurker", shown="hidden").status_code == 403
    assert pool_group.gm.post("pool_new_npc", name="Lurker", shown="hidden", Body=6).status_code == 200
    assert Character.objects.get().attributes["Body"] == 6
    assert "Lurker" not in pool_group.player.get("characters").text + str(pool_group.player.reads())
    assert pool_group.player.get("sheet", Character.objects.get()).status_code == 404
