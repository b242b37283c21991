"""Creation, Transmute and Store, wherever their items then go."""

import pytest

from campaign.clock import advance
from campaign.engine.refusal import Refusal
from characters.gear import actions as gear, gifts
from characters.harm.actions import hurt
from characters.harm.death import confirm_death
from characters.models import Effect, Item
from combat.fights.actions import start_fight
from delvekeep.character_files.actions import for_file
from parties.access import party
from parties.models import LedgerEntry
from parties.shop import actions as shop
from parties.stash import actions as stash
from rules import tnt
from tests.cast import game_tables
from tests.combat.field import play, row, says
from tests.delvekeep.archive.test_archive import exported, folders, imported  # noqa: F401
from tests.magic.casting.test_casting import SCORES, done, refused
from tests.magic.finds import give, owned

HOUR = 3600


@pytest.fixture
def wizard(group):
    return group.hero("aldric", character_class="Wizard", attributes=SCORES, items=(), lost={})


def create(player, wizard, words, **more):
    done(player.post("cast", wizard, power="Creation", words=words, **more))
    return Item.objects.latest("pk")


def ritual(group, wizard, power, **choices):
    done(group.player.post("cast", wizard, power=power, **choices))
    group.gm.do(advance, 1200)


def has(who):
    return [item.value.counted for item in Item.objects.filter(purse=who.purse_id)]


def test_a_created_item_vanishes_after_its_hour_and_the_real_one_beside_it_stays(gm, player, wizard):
    give(gm, wizard, tnt.Item("Dagger"))
    create(player, wizard, "a dagger")
    gm.do(advance, HOUR - 1)
    assert has(wizard) == ["Dagger", "Dagger"]
    before = game_tables()
    gm.do(advance, 1)
    assert has(wizard) == ["Dagger"]
    assert "Aldric's Dagger vanishes." in player.reads()
    gm.undo()
    assert game_tables() == before


def test_strength_multiplies_the_worth_and_the_time(gm, player, wizard):
    refused(player, "cast", wizard, power="Creation", words="round shield")
    create(player, wizard, "round shield", strength=2)
    gm.do(advance, 2 * HOUR - 1)
    assert has(wizard) == ["Round Shield"]


def test_it_vanishes_from_a_friend_and_from_the_stash_though_its_maker_is_dead(
    group, gm, player, wizard, borin
):
    player.do(gifts.give_item, wizard, create(player, wizard, "rope"), 1, borin)
    ladder = create(player, wizard, "ladder")
    player.do(lambda act, item: stash.deposit_item(act, party(act.seat, 1), item, 1), ladder)
    gm.do(confirm_death, wizard, overrule="A rockfall")
    gm.do(advance, HOUR)
    assert not Item.objects.exclude(mark=None)
    assert [entry.quantity for entry in LedgerEntry.objects.filter(item="Ladder")] == [-1, 1]


def test_it_cannot_be_sold_or_carried_off_in_a_file(group, player, wizard):
    dagger = create(player, wizard, "dagger")
    assert "no shop will buy it" in player.post("sell", dagger, quantity=1).text
    assert has(wizard) == ["Dagger"]
    assert for_file(player.seat, group.loaded(wizard).character).items == ()


def test_an_enchantment_that_ends_does_not_make_it_last(group, gm, player, wizard):
    ritual(group, wizard, "Enchant", targets=[wizard.pk], item=create(player, wizard, "dagger").pk)
    gm.do(advance, 600)
    assert has(wizard) == ["Dagger"]
    gm.do(advance, HOUR)
    assert (has(wizard), list(Effect.objects.all())) == ([], [])


def test_it_vanishes_out_of_a_pocket_when_it_is_dispelled(player, wizard):
    done(player.post("cast", wizard, power="Store", item=create(player, wizard, "chalk").pk))
    done(player.post("cast", wizard, power="Dispel", effect=Effect.objects.get(part="create").pk))
    assert (has(wizard), list(Effect.objects.all())) == ([], [])


def test_a_created_dagger_that_was_thrown_is_not_picked_up_once_it_is_gone(group, gm, player, wizard):
    player.do(gear.place_item, wizard, create(player, wizard, "dagger"), "wielded")
    gm.do(start_fight, [wizard], [tnt.Creature("Orc", 2)])
    says(player, "Aldric", act="shoot", weapon="Dagger", yards=5)
    play(gm)
    assert len(row("Aldric").thrown) == 1
    done(player.post("release_power", Effect.objects.get()))
    assert row("Aldric").thrown == []


def test_created_arrows_are_not_recovered_as_real_ones(group, gm, player, wizard):
    player.do(gear.place_item, wizard, give(gm, wizard, tnt.Item("Shortbow")), "wielded")
    create(player, wizard, "arrows")
    gm.do(start_fight, [wizard], [tnt.Creature("Orc", 2)])
    says(player, "Aldric", act="shoot", weapon="Shortbow", yards=5)
    play(gm)
    assert (owned(wizard, "Arrows")[0].quantity, row("Aldric").spent) == (19, {})


def test_a_transmuted_item_turns_back_with_whoever_has_it(group, gm, player, wizard, sefa):
    daggers = give(gm, wizard, tnt.Item("Dagger", quantity=5))
    ritual(group, wizard, "Transmute", item=daggers.pk, count=4, words="a mace")
    assert has(wizard) == ["Dagger", "Mace"]
    refused(player, "sell", owned(wizard, "Mace")[0], quantity=1)
    had = has(sefa)
    player.do(gifts.give_item, wizard, owned(wizard, "Mace")[0], 1, sefa)
    done(player.post("release_power", Effect.objects.get()))
    assert has(sefa) == [*had, "Dagger × 4"]


def test_what_is_partly_used_up_does_not_turn_back(group, gm, player, wizard):
    ritual(group, wizard, "Transmute", item=give(gm, wizard, tnt.Item("Rope")).pk, words="arrows")
    player.do(gear.use_up, wizard, owned(wizard, "Arrows")[0])
    done(player.post("release_power", Effect.objects.get()))
    assert has(wizard) == ["Arrows × 19"]


@pytest.mark.slow
def test_made_things_end_as_they_should_in_an_imported_campaign(group, gm, player, wizard):
    ritual(group, wizard, "Transmute", item=give(gm, wizard, tnt.Item("Dagger")).pk, words="knife")
    create(player, wizard, "rope")
    heir = imported(exported(gm))
    for effect in Effect.objects.filter(campaign=heir.campaign):
        done(heir.post("end_effect", effect))
    assert [item.name for item in Item.objects.filter(campaign=heir.campaign)] == ["Dagger"]
    assert has(wizard) == ["Knife", "Rope"]


def test_store_takes_the_whole_quiver_and_gives_it_back(group, gm, player, wizard):
    done(
        player.post("cast", wizard, power="Store", item=give(gm, wizard, tnt.Item("Arrows", quantity=20)).pk)
    )
    assert [(each.quantity, each.where) for each in owned(wizard, "Arrows")] == [(20, "stored")]
    done(player.post("release_power", Effect.objects.get()))
    assert [(each.quantity, each.where) for each in owned(wizard, "Arrows")] == [(20, "pack")]


def test_a_stack_too_heavy_for_the_pocket_is_refused_and_part_of_it_fits(gm, player, wizard):
    daggers = give(gm, wizard, tnt.Item("Dagger", quantity=17))
    assert (
        "weighs 170, and the pocket holds 160"
        in player.post("cast", wizard, power="Store", item=daggers.pk).text
    )
    done(player.post("cast", wizard, power="Store", item=daggers.pk, count=16))
    assert [(each.quantity, each.where) for each in owned(wizard, "Dagger")] == [(1, "pack"), (16, "stored")]


@pytest.mark.parametrize(
    "use",
    [
        lambda player, who, item: player.do(gear.place_item, who, item, "worn"),
        lambda player, who, item: player.do(gear.use_up, who, item),
        lambda player, who, item: player.do(gear.throw_away, who, item, 1),
        lambda player, who, item: player.do(shop.sell, who, item, 1),
        lambda player, who, item: player.do(lambda act: stash.deposit_item(act, party(act.seat, 1), item, 1)),
    ],
    ids=["wear", "use up", "throw away", "sell", "stash"],
)
def test_what_store_holds_has_to_be_called_back_first(gm, player, wizard, use):
    arrows = give(gm, wizard, tnt.Item("Arrows", quantity=20))
    done(player.post("cast", wizard, power="Store", item=arrows.pk))
    with pytest.raises(Refusal, match="Call back first"):
        use(player, wizard, Item.objects.get(name="Arrows"))


def test_what_is_left_in_town_does_not_join_its_like_in_the_pocket(gm, player, wizard):
    arrows = give(gm, wizard, tnt.Item("Arrows", quantity=20))
    done(player.post("cast", wizard, power="Store", item=arrows.pk, count=15))
    player.do(gear.place_item, wizard, Item.objects.get(where="pack"), "stored")
    assert [each.quantity for each in owned(wizard, "Arrows")] == [15, 5]


def test_storing_a_worn_amulet_says_what_that_does(group, gm, player, wizard):
    amulet = give(gm, wizard, tnt.Item("Amulet", tnt.Where.WORN, power=5, attribute="CON"))
    gm.do(hurt, wizard, SCORES["CON"] + 2)
    done(player.post("cast", wizard, power="Store", item=amulet.pk))
    assert "Aldric is without Amulet of CON +5: CON 3 → 1." in player.reads()
    assert "Aldric is incapacitated." in player.reads()
    owed = group.loaded(wizard).view.current("CON").lines[-1]
    assert (owed.source, owed.amount, owed.applied) == ("Lost under a bonus", -3, False)


def test_store_says_that_it_counts_sets(gm, player, wizard):
    pitons = give(gm, wizard, tnt.Item("Iron Pitons"))
    assert "as a set of 6" in player.post("cast", wizard, power="Store", item=pitons.pk, count=2).text
