"""What people type stays text in the fragments that Jinja draws."""

import pytest

from characters.creation.actions import create_random
from combat.fights.actions import start_fight
from tests.characters.pool.company import travellers

TYPED = '<i a="1">{{ 7*7 }}'
SHOWN = ("&lt;i a=&#34;1&#34;&gt;{{ 7*7 }}", "&lt;i a=&quot;1&quot;&gt;{{ 7*7 }}", '&lt;i a="1"&gt;{{ 7*7 }}')


def assert_kept_as_text(group, times):
    group.player.post("chat", text=TYPED)
    group.player.post("roll", expression=f"2d6 {TYPED}")
    for person in (group.gm, group.player, group.spectator):
        for page in (person.get("table"), person.get("table", after=0)):
            assert "<i a=" not in page.text
            assert sum(map(page.text.count, SHOWN)) >= times


@pytest.mark.parametrize("rolled", [False, True])
def test_names_and_chat_in_a_fight(group, rolled):
    hero = group.hero("aldric")
    named = group.player.do(create_random, TYPED, "Human", "Wizard", group.player.user.pk)
    fight = group.gm.do(start_fight, [hero, named], "2 orcs 20", "full")
    if rolled:
        assert group.gm.post("roll_round", fight, 1).status_code == 200
    assert_kept_as_text(group, 4)


def test_chat_at_a_dice_pool_table(pool_group):
    travellers(pool_group)
    assert_kept_as_text(pool_group, 2)
