"""Whatever was under way when a campaign was exported goes on in the copy, and only there."""

import pytest
from django.core.exceptions import PermissionDenied

from campaign.clock import advance
from characters.harm.actions import hurt
from characters.harm.death import confirm_death
from characters.models import Character, Effect, Item, PendingRoll
from characters.models.requests import ChangeRequest
from characters.sheet import edits
from combat.fights import actions as fights
from combat.fights.endings import end_fight
from combat.models import Combatant, Fight
from combat.rounds import declarations, roll as rounds
from combat.rounds.apply import apply_round
from magic.crafting import actions as crafting
from magic.models import Casting, CastParticipant, CraftingJob
from rules import tnt
from tests.cast import game_tables
from tests.combat.field import play, row, says
from tests.delvekeep.archive.test_archive import edited, exported, folders, imported  # noqa: F401
from tests.magic.casting.test_casting import SCORES, done
from tests.magic.finds import give


@pytest.fixture
def wizard(group):
    rich = {"attributes": SCORES, "xp": tnt.xp_for_level(15), "gold": 5000_00}
    return group.hero("aldric", character_class="Wizard", items=(), lost={}, **rich)


@pytest.fixture
def move(gm):
    """Gives the copy's GM. When the test ends, every row of the original must be as it was."""

    def originals():
        ours = {"campaign_id": gm.campaign.pk}.items()
        return {name: [it for it in rows if ours <= it.items()] for name, rows in game_tables().items()}

    before = {}

    def move():
        before.update(originals())
        return imported(exported(gm))

    yield move
    assert originals() == before


def own(heir, model, **which):
    return model.objects.get(campaign=heir.campaign, **which)


def place(heir, name):
    return own(heir, Combatant, character__name=name)


def next_round(heir):
    heir.do(rounds.roll_round, own(heir, Fight))
    heir.do(apply_round, own(heir, Fight))


def test_a_pending_save_opens_the_copys_own_lock(player, wizard, move):
    done(player.post("cast", wizard, power="Lock", words="The crypt"))
    done(player.post("cast", wizard, power="Unlock", effect=Effect.objects.get().pk))
    heir = move()
    done(heir.post("answer_save", own(heir, PendingRoll), faces="6 6 6 6 6 5"))
    assert not Effect.objects.filter(campaign=heir.campaign)


def test_an_offered_enchantment_lands_on_the_copys_own_axe(gm, player, wizard, sefa, move):
    axe = give(gm, sefa, tnt.Item("Great Axe"))
    done(player.post("cast", wizard, power="Enchant", targets=[sefa.pk], item=axe.pk))
    heir = move()
    done(heir.post("agree_to_casting", own(heir, CastParticipant, reply="asked")))
    heir.do(advance, own(heir, Casting).ends - heir.seat.now)
    assert own(heir, Effect).source == own(heir, Item, name="Great Axe").mark is not None


def test_an_enchanted_weapon_on_the_workbench_keeps_its_enchantment(gm, player, wizard, move):
    dagger = give(gm, wizard, tnt.Item("Dagger"))
    done(player.post("cast", wizard, power="Enchant", targets=[wizard.pk], item=dagger.pk))
    gm.do(advance, Casting.objects.get().ends - gm.seat.now)
    done(player.post("craft_enhancement", wizard, item=dagger.pk, plus=1))
    heir = move()
    heir.do(crafting.abandon, own(heir, CraftingJob))
    assert own(heir, Item).mark == own(heir, Effect).source


def test_a_held_out_home_stone_takes_the_copys_own_people(gm, player, aldric, sefa, move):
    stone = give(gm, aldric, tnt.Item("Home Stone", power=1, destination="Nurg"))
    done(player.post("use_stone", stone, companions=[sefa.pk]))
    heir = move()
    stone, companion = own(heir, Item, name="Home Stone"), own(heir, Character, name="Sefa")
    assert "Aldric and Sefa to Nurg" in heir.post("answer_stone", stone, companion, goes="on").text


def test_a_plea_that_waits_on_a_charm_raises_the_copys_own_dead(group, gm, player, aldric, move):
    fallen = group.hero("borin", xp=100)
    gm.do(hurt, fallen, 40)
    gm.do(confirm_death, fallen)
    give(gm, aldric, tnt.Item("Disposable Lucky Charm", tnt.Where.WORN, power=1))
    done(player.post("resurrect", fallen, faces="1 2", where="The Virgin", speaker=aldric.pk))
    heir = move()
    done(heir.post("reroll_save", own(heir, PendingRoll), faces="6 5"))
    assert not own(heir, Character, name="Borin").dead


def test_a_paused_round_casts_its_spell_and_drinks_its_potion(group, gm, player, wizard, move):
    potion = tnt.Item("Restorative Potion", attribute="CON", power=1)
    borin = group.hero("borin", items=(potion,))
    fight = gm.do(fights.start_fight, [wizard, borin], "Ann 1/500, Bob 1/500")
    done(player.post("cast", wizard, power="Magic Missile", targets=[row("Bob").character_id]))
    player.do(declarations.declare_potion, row("Borin"), Item.objects.get())
    says(gm, "Ann", act="nothing", stay_out=True)
    gm.do(fights.pause, fight)
    heir = move()
    heir.do(fights.pause, own(heir, Fight), False)
    next_round(heir)
    assert [bool(place(heir, name).character.lost) for name in ("Ann", "Bob")] == [False, True]
    assert place(heir, "Aldric").character.lost["ESS"] > 0
    assert not Item.objects.filter(campaign=heir.campaign)


def test_a_hold_is_kept(group, gm, move):
    gm.do(fights.start_fight, [group.hero("borin", items=())], "Imp 1/50")
    says(gm, "Borin", act="grapple", targets=[row("Imp").pk])
    play(gm)
    heir = move()
    heir.do(rounds.roll_round, own(heir, Fight), faces="5 6 1 2")
    heir.do(apply_round, own(heir, Fight))
    assert place(heir, "Imp").character.lost == {"CON": 2}
    assert place(heir, "Imp").carried == {"held_by": place(heir, "Borin").pk}


def test_a_rolled_round_is_applied_with_its_dice_and_the_fight_ends(gm, borin, move):
    fight = gm.do(fights.start_fight, [borin], "Troll 1/500")
    gm.do(rounds.roll_round, fight)
    heir = move()
    heir.do(apply_round, own(heir, Fight))
    lost = place(heir, "Troll").character.lost["CON"]
    with pytest.raises(PermissionDenied, match="imported"):
        heir.undo()
    heir.do(end_fight, own(heir, Fight))
    assert [it["lost"] for it in own(heir, Fight).summary["people"]] == [0, lost]


def test_keys_in_an_item_that_waits_for_approval_reach_no_other_campaign(gm, aldric):
    item = {"name": "Torch", "purse_id": aldric.purse_id, "id": 9999, "truth": [{"name": "Torch", "id": 1}]}
    request = {"id": 1, "character": 1, "summary": "A torch", "change": {"item": item}}
    heir = imported(edited(exported(gm), lambda held: held["change_requests"].append(request)))
    before = Item.objects.filter(purse=aldric.purse_id).count()
    heir.do(edits.approve, own(heir, ChangeRequest))
    assert Item.objects.filter(purse=aldric.purse_id).count() == before
    assert own(heir, Item, truth=[{"name": "Torch"}]).purse == own(heir, Character).purse
