"""Two people have one form open, and both change the same field."""

from characters.models import Item
from characters.pool import creation
from characters.pool.enrolment import enrol
from delvekeep.demo.pool import MIRA
from tests.cast import game_tables
from tests.editing import version


def clash(gm, route, row, field, first, second, shown, **same):
    """The second is shown the first's value, changes nothing, and may then save over it."""
    ids = [row] if row else []
    opened = version(gm, route, *ids)
    assert gm.post(route, *ids, **same, **{field: first}, version=opened).status_code == 200
    before = game_tables()
    refusal = gm.post(route, *ids, **same, **{field: second}, version=opened).json()
    assert f"\n{shown}\n" in refusal["errors"][field][0]
    assert game_tables() == before
    assert gm.post(route, *ids, **same, **{field: second}, **refusal["fill"]).status_code == 200
    assert game_tables() != before


def test_the_dice_pool_games_forms_show_a_clash(pool_group):
    gm, mira = pool_group.gm, pool_group.player.do(enrol, MIRA)
    gear = Item.objects.first()
    clash(gm, "pool_edit_gear", gear, "name", "Old Yew", "Ash", "Old Yew", grade=1)
    clash(
        gm, "pool_edit_gear", gear, "skills", ["Swim", "Bows"], ["Spear"], "Bows, Swim", name="Ash", grade=1
    )
    clash(gm, "pool_correct", mira, "Body", 9, 8, "9")
    clash(gm, "pool_correct", mira, "skill-Sword and Shield", 1, 2, "1")
    clash(gm, "pool_health", mira, "health", "badly_injured", "injured", "Badly injured")


def test_the_other_forms_show_a_clash(group, gm):
    hero = group.hero("borin")
    clash(gm, "edit_tags", hero, "tags", ["undead"], ["evil"], "Undead")
    clash(gm, "rename_party", 1, "name", "Scouts", "Rats", "Scouts")
    clash(gm, "shop_prices", None, "percent", 150, 90, "150")


def _pool_draft(act):
    draft = creation.begin_draft(act)
    draft.attributes, draft.skills = dict(MIRA.attributes), dict(MIRA.skills)
    draft.save()
    return draft


def test_a_backstory_in_the_making_is_not_written_over(pool_group):
    draft = pool_group.player.do(_pool_draft)
    opened = version(pool_group.player, "pool_draft_step", draft, "story")
    pool_group.gm.post("pool_take_step", draft, "story", backstory="A foundling", version=opened)
    assert (
        "A foundling"
        in pool_group.player.post("pool_take_step", draft, "story", backstory="A prince", version=opened).text
    )
    pool_group.player.post("pool_take_step", draft, "story", backstory="", version=opened)
    draft.refresh_from_db()
    assert draft.backstory == "A foundling"
