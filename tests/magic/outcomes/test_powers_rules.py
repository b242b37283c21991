import pytest

from campaign.clock import advance
from campaign.engine.refusal import Refusal
from characters.harm import actions as harm, death
from characters.models import Character, Effect, Item
from combat.fights.actions import start_fight
from combat.rounds.melee import melee
from magic import outcomes
from magic.casting.choice_forms import choice_fields, read_choices
from rules import tnt
from tests.editing import save
from tests.magic.outcomes.test_powers import BOOK, Scene


@pytest.fixture
def at(group):
    return Scene(group)


def test_wrath_at_strength_three_adds_48_for_half_an_hour(at):
    at.cast(at.ally, name="Wrath", strength=3)
    assert at.only_effect(at.ally) == ("combat +48", 1800)


def test_wrath_ends_on_the_second_and_an_undo_brings_it_back(at):
    at.cast(at.ally, name="Wrath")
    at.gm.do(advance, 590)
    assert Effect.objects.get().ends - at.gm.seat.now == 10
    at.gm.do(advance, 10)
    assert not Effect.objects.exists()
    at.gm.undo()
    assert Effect.objects.get().ends - at.gm.seat.now == 10


def test_a_blessing_does_not_feed_the_next(at):
    at.cast(at.caster, name="Blessing", points={"CHA": 16})
    with pytest.raises(Refusal, match=r"exactly 16 points\. These come to 32"):
        at.cast(at.caster, name="Blessing", points={"CHA": 32})


@pytest.mark.parametrize(
    ("name", "count", "choices", "reason"),
    [
        ("Healing", 0, {}, "Choose a target"),
        ("Healing", 2, {}, "takes one target"),
        ("Light", 1, {}, "takes no target"),
        ("Exorcism", 1, {}, "only on the undead"),
        ("Resurrection", 1, {}, "is not dead"),
        ("Curse", 1, {"points": {"STR": 15}}, "exactly 16"),
        ("Transform", 1, {"points": {"STR": -2, "DEX": 3}}, "add 3 and take 2"),
        ("Transform", 1, {"points": {"STR": -13, "DEX": 13}}, "from 1 to 12"),
        ("Transform", 1, {"points": {"LUC": -10, "DEX": 10}}, "no LUC"),
        ("Enchant", 1, {"item": 0}, "Choose a weapon"),
        ("Dispel", 0, {}, "Choose the magic"),
    ],
)
def test_a_wrong_cast_is_refused_with_the_reason(at, name, count, choices, reason):
    with pytest.raises(Refusal, match=reason):
        at.cast(*[at.ally, at.caster][:count], name=name, **choices)


def test_the_dead_cannot_be_healed_and_a_body_walks_once(at):
    at.cast(at.corpse(), name="Animate Undead")
    with pytest.raises(Refusal, match="already walks"):
        at.cast(at.ally, name="Animate Undead")
    with pytest.raises(Refusal, match="is dead"):
        at.cast(at.ally, name="Healing")


def test_a_share_is_not_passed_on_when_someone_is_spared_it(at):
    foes = [at.foe(), at.foe()]

    def run(act, caster, foes):
        outcomes.take_effect(act, outcomes.Cast(caster, BOOK.powers["Magic Missile"], 1, 12), foes[1:], foes)

    at.gm.do(run, at.caster, foes)
    assert [at.view(foe).health.value for foe in foes] == [40, 34]


def test_shrinking_the_wounded_does_not_kill_them(at):
    at.gm.do(harm.hurt, at.ally, 20)
    at.cast(at.ally, name="Alter Size", size="shrink")
    assert at.score(at.ally, "STR", "CON", "DEX") == [15, 5, 28]


def test_an_enchantment_is_idle_while_its_item_is_packed(at):
    packer = at.group.hero("borin", items=(tnt.Item("Mail"),))
    at.cast(packer, name="Enchant", item=Item.objects.get(purse=packer.purse).pk)
    assert [(line.applied, line.why) for line in at.view(packer).armour.lines if line.amount == 12][-1:] == [
        (False, "not wielded or worn")
    ]


def test_a_ward_outlives_its_caster_and_only_magic_protects_from_it(at):
    foe = at.foe(armour=5)
    at.cast(name="Ward")
    at.gm.do(harm.hurt, at.caster, 30)
    at.gm.do(death.confirm_death, at.caster)
    at.gm.post("cross_ground", Effect.objects.get(), who=[foe.pk], rounds=2)
    assert at.view(foe).health.value == 16


def test_only_its_caster_releases_a_slave(at):
    at.cast(at.foe(), name="Enslave")
    bond = Effect.objects.get()
    assert at.group.friend.post("release_power", bond).status_code == 403
    assert at.group.player.post("release_power", bond).status_code == 200
    assert not Effect.objects.exists()


def test_the_gm_alone_sets_a_nature_and_an_evil_god_brings_one(at):
    assert save(at.group.player, "edit_tags", at.ally, tags=["undead"]).status_code == 403
    cultist = at.group.hero("borin", god="Golgaar")
    save(at.gm, "edit_tags", cultist, tags=["undead"])
    assert at.group.loaded(cultist).tags == {"undead", "evil"}


def test_magic_on_a_hidden_creature_is_not_offered_to_a_player(at):
    at.cast(at.foe(shown="hidden"), name="Wrath")
    fields = [choice_fields(who.seat, at.caster, BOOK.powers["Dispel"]) for who in (at.group.player, at.gm)]
    assert [[label for _, label in each["effect"].choices] for each in fields] == [
        ["Magic that is not listed"],
        [f"Orc: {Effect.objects.get()}"],
    ]
    assert "Orc" not in " ".join(at.group.player.reads())


def test_a_summoned_creatures_abilities_are_read_from_a_list():
    cleaned = {"name": "Imp", "abilities": "flight, , poison", "words": ""}
    assert read_choices(BOOK.powers["Summon"], cleaned) == {"name": "Imp", "abilities": ["flight", "poison"]}


def test_holy_shield_counts_in_a_fight_once_a_foe_is_undead(at):
    at.cast(at.ally, name="Holy Shield")
    fight = at.gm.do(start_fight, [at.ally], "ghoul 20")
    assert _armour_by_name(at, fight)["Aldric"] == 0
    save(at.gm, "edit_tags", Character.objects.get(mr=20), tags=["undead"])
    assert _armour_by_name(at, fight)["Aldric"] == 16


def test_the_banished_leave_their_fight(at):
    fight = at.gm.do(start_fight, [at.ally], "imp 20")
    imp = Character.objects.get(mr=20)
    save(at.gm, "edit_tags", imp, tags=["supernatural"])
    at.cast(imp, name="Banish")
    assert list(_armour_by_name(at, fight)) == ["Aldric"]
    assert at.gm.get("table").status_code == 200


def _armour_by_name(at, fight):
    return {each.name: each.view.armour.value for each in melee(at.gm.seat, fight).fighters.values()}


def test_the_form_says_how_many_points_there_are_to_share(at):
    fields = choice_fields(at.group.player.seat, at.caster, BOOK.powers["Blessing"])
    assert fields["STR"].help_text.startswith("16 points to add")
