"""Who pays for a power, and what a ritual keeps its people from."""

import pytest

from campaign.clock import advance
from campaign.engine.refusal import Refusal
from characters.harm.effects import add_effect
from characters.models import Effect, Item
from combat.fights.actions import bring_in, pause, start_fight
from magic.casting.actions import agree, cast, decline
from magic.casting.begin import Intent, abandon
from magic.casting.previews import preview
from magic.models import Casting, CastParticipant
from tests.combat.field import lost, who

SCORES = {"STR": 10, "DEX": 10, "CON": 30, "INT": 16, "LUC": 10, "CHA": 10, "ESS": 40}
SUMMON = Intent("Summon", choices={"name": "Imp"})
TRANSFORM = Intent("Transform", choices={"points": {"STR": -5, "DEX": 5}})


@pytest.fixture
def wizard(group):
    return group.hero("borin", character_class="Wizard", attributes=SCORES)


def circle(group, count):
    names = [f"Helper {number}" for number in range(count)]
    return [group.hero("borin", name=name, character_class="Wizard", attributes=SCORES) for name in names]


def finish(gm, **dice):
    gm.do(advance, Casting.objects.get().ends - gm.seat.now, **dice)


@pytest.mark.parametrize(("strength", "paid"), [(3, [3, 3, 2]), (2, [1, 1, 1, 1, 0])])
def test_a_ritual_is_shared_as_evenly_as_possible(group, gm, player, wizard, strength, paid):
    helpers = circle(group, len(paid) - 1)
    player.do(cast, wizard, Intent("Summon", strength, SUMMON.choices), [], helpers)
    finish(gm)
    assert [lost(each.name, "ESS") for each in (wizard, *helpers)] == paid


@pytest.mark.parametrize("name", ["Borin", "Helper 0"])
def test_those_who_share_a_ritual_can_do_nothing_else(group, gm, player, wizard, name):
    helper, other = circle(group, 2)
    player.do(cast, wizard, SUMMON, [], [helper])
    busy, item = who(name), Item.objects.filter(purse=who(name).purse_id).first()
    for caster, intent, helpers in ((busy, SUMMON, []), (busy, Intent("Light"), []), (other, SUMMON, [busy])):
        with pytest.raises(Refusal, match=f"{name} is busy with the ritual of Summon"):
            player.do(cast, caster, intent, [], helpers)
    assert "is busy with the ritual" in player.post("use_item", item).text
    player.do(abandon, Casting.objects.get())
    player.do(cast, busy, Intent("Light"))


def test_of_two_rituals_that_wait_for_one_helper_only_the_first_begins(group, player, friend, wizard, sefa):
    (other,) = circle(group, 1)
    for leader in (wizard, other):
        player.do(cast, leader, SUMMON, [], [sefa])
    first, second = CastParticipant.objects.filter(character=sefa)
    friend.do(agree, first)
    with pytest.raises(Refusal, match="Sefa is busy"):
        friend.do(agree, second)


@pytest.mark.parametrize("how", ["starts", "is brought in", "resumes"])
def test_a_fight_breaks_the_ritual_of_anyone_whom_it_draws_in(group, gm, player, wizard, sefa, how):
    (helper,) = circle(group, 1)
    if how != "starts":
        fight = gm.do(start_fight, [helper if how == "resumes" else sefa], "Orc 20")
    if how == "resumes":
        gm.do(pause, fight)
    player.do(cast, wizard, SUMMON, [], [helper])
    if how == "starts":
        gm.do(start_fight, [helper], "Orc 20")
    elif how == "resumes":
        gm.do(pause, fight, False)
    else:
        gm.do(bring_in, fight, [helper])
    assert (Casting.objects.count(), lost("Borin", "ESS")) == (0, 0)
    assert any(line.endswith("A fight has broken the ritual.") for line in player.reads())


def test_a_monster_runs_out_of_ess_and_recovers_it(group, gm):
    hag, light = group.creature("Hag", 40), Intent("Light", strength=3)
    gm.do(cast, hag, light)
    assert group.loaded(hag).view.current("ESS").value == 8
    with pytest.raises(Refusal, match="Too little ESS"):
        gm.do(cast, hag, light)
    gm.do(advance, 3 * 3600)
    gm.do(cast, hag, light)
    assert group.loaded(hag).view.current("ESS").value == 3


def test_a_summoned_spirit_pays_its_share(gm, player, wizard):
    player.do(cast, wizard, SUMMON)
    finish(gm)
    player.do(cast, wizard, Intent("Summon", 2, {"name": "Sprite"}), [], [who("Imp")])
    finish(gm)
    assert lost("Imp", "ESS") == 2


def test_a_monster_is_told_beforehand_that_a_wards_cost_is_for_good(group, gm):
    hag = group.loaded(group.creature("Hag", 40))
    assert preview(gm.seat, hag, Intent("Ward"), [], 0, [])[0].endswith("The loss is for good.")


def test_a_monster_never_regains_what_it_gave_for_a_ward(group, gm):
    hag = group.creature("Hag", 40)
    for _ in range(2):
        gm.do(cast, hag, Intent("Ward"))
        finish(gm)
    gm.do(advance, 24 * 3600)
    assert group.loaded(hag).view.current("ESS").value == 12


@pytest.mark.parametrize(("dice", "changed"), [("6 6 6 5", 0), ("1 2", 1)])
def test_a_bound_monster_saves_against_transform(group, gm, player, wizard, dice, changed):
    orc = group.creature("Orc", 20)
    gm.do(lambda act, one: add_effect(act, Effect(character=one, name="Ropes", condition="restrained")), orc)
    player.do(cast, wizard, TRANSFORM, [orc])
    finish(gm, faces=dice)
    assert Effect.objects.filter(name="Transform").count() == changed


def test_a_free_monster_is_not_taken_to_be_willing(group, gm, wizard):
    gm.do(cast, wizard, TRANSFORM, [group.creature("Orc", 20)])
    gm.do(decline, CastParticipant.objects.get(reply="asked"))
    assert not Casting.objects.exists()


def test_a_target_who_is_in_a_fight_cannot_agree_to_a_ritual(gm, player, friend, wizard, sefa):
    player.do(cast, wizard, TRANSFORM, [sefa])
    gm.do(start_fight, [sefa], "Orc 20")
    with pytest.raises(Refusal, match="cannot be held in a fight"):
        friend.do(agree, CastParticipant.objects.get(character=sefa))
