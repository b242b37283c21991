"""Players against the magic of creatures whose numbers they may not read."""

import pytest

from campaign.log import entries as log
from characters.models import Effect, PendingRoll
from combat.fights.actions import bring_in, start_fight
from rules.tnt.combat import Side
from tests.combat.field import presses, rolls
from tests.combat.scene import drawn, places
from tests.magic.casting.test_casting import SCORES, done


@pytest.fixture
def wizard(group):
    return group.hero("aldric", character_class="Wizard", attributes=SCORES, items=(), lost={})


@pytest.mark.parametrize("shown", ["hidden", "named"])
@pytest.mark.parametrize(("attribute", "faces", "left"), [("INT", "6 6 6 6 6 5", 0), ("STR", "1 2", 1)])
def test_a_monsters_lock_is_tried_without_giving_its_int_away(group, wizard, shown, attribute, faces, left):
    gm, player = group.gm, group.player
    done(gm.post("cast", group.creature("Hag", 70, shown), power="Lock", words="The crypt"))
    done(player.post("cast", wizard, power="Unlock"))
    assert "Hag's Lock “The crypt”" in gm.reads()[-1]
    lock = Effect.objects.get()
    assert gm.url("try_lock", lock) in gm.get("sheet", lock.character).text
    assert player.post("try_lock", lock, who=[wizard.pk], attribute=attribute).status_code == 403
    done(gm.post("try_lock", lock, who=[wizard.pk], attribute=attribute))
    roll = PendingRoll.objects.get()
    assert (roll.attribute, roll.target) == (attribute, 19)
    done(player.post("answer_save", roll, faces=faces))
    assert Effect.objects.count() == left
    assert not [line for line in player.reads() if "19" in line or "crypt" in line]


@pytest.mark.parametrize(("mr", "left", "told"), [(20, 0, "Some magic on Hag"), (700, 1, "Nothing on Hag")])
def test_a_player_dispels_what_a_named_monster_bears(group, wizard, mr, left, told):
    hag = group.creature("Hag", 10)
    done(group.gm.post("cast", group.creature("Lich", mr), power="Magical Armour", at=hag.pk))
    assert "Magical Armour" not in group.player.get("cast", wizard, power="Dispel").text
    done(group.player.post("cast", wizard, power="Dispel", effect=-1, at=hag.pk, strength=3))
    assert Effect.objects.count() == left
    assert f"{told} gives way." in group.player.reads()


def test_a_dispel_of_unlisted_magic_on_a_place_is_the_gms_to_judge(group, wizard):
    done(group.player.post("cast", wizard, power="Dispel", effect=-1))
    assert group.player.reads()[-1] == "The GM says what comes of Dispel."


def test_a_hidden_casters_blast_shows_the_wound_and_not_whose_it_is(group, wizard):
    gm, hag = group.gm, group.creature("Hag", 70, "hidden", powers=("Magic Missile",))
    fight = gm.do(start_fight, [wizard], "Rat 1")
    gm.do(bring_in, fight, [hag], Side.FOES)
    done(gm.post("declare_spell", fight, hag, power="Magic Missile", targets=[wizard.pk]))
    rolls(gm, Aldric=19, Rat=0)
    assert places(group.player)["Aldric"].numbers.share.loss.value == 19
    assert "Hag" not in drawn(group.player)
    presses(gm, "apply_round")
    assert "Hag" not in repr(log.page(group.player.seat))
