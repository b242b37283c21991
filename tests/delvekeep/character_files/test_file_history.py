"""What a sheet holds comes back from its file, and the GM's secrets do not go into it."""

import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters.advancement.experience import award_xp
from characters.harm.effects import add_effect
from characters.models import Character, Effect, Item, XpEntry
from characters.pool.enrolment import enrol
from characters.pool.scores import grant_points
from delvekeep.demo.pool import MIRA
from magic.models import CraftingJob
from religions.resurrection.actions import bid_farewell, resurrect, resurrect_at_temple
from religions.resurrection.payments import best_bill
from rules import tnt
from tests.characters.creation.test_existing import BORIN, upload
from tests.editing import save
from tests.religions.resurrection.test_resurrection import killed


def copied(person, character, prefix=""):
    data = person.get(f"{prefix}download_character", character).content
    answer = person.post(f"{prefix}upload_character", file=SimpleUploadedFile("f", data))
    assert answer.status_code == 200, answer.text
    return Character.objects.latest("pk")


def give_portrait(person, character):
    picture = BytesIO()
    Image.new("RGB", (30, 20), "red").save(picture, "PNG")
    person.post("change_portrait", character, picture=SimpleUploadedFile("p.png", picture.getvalue()))


def portrait_size(person, character):
    return Image.open(BytesIO(b"".join(person.get("portrait", character)))).size


def test_a_resurrected_character_keeps_the_count_the_debt_and_the_death(group, gm, player):
    hero = group.hero("borin", gold=50_00)
    gm.do(award_xp, {hero: 2000}, "The troll bridge")
    player.post("level_up", hero, level=2, point_2_1="STR")
    gm.do(resurrect, killed(group, hero), "by a miracle")
    gm.do(resurrect_at_temple, killed(group, hero), "The Virgin", overrule="On credit")
    copy = copied(player, killed(group, hero))
    assert copy.dead
    assert best_bill(gm.seat, group.loaded(copy)).price.xp == 400
    assert [(each.number, each.debt) for each in copy.resurrections.all()] == [(1, 0), (2, 150_00)]
    assert sum(each.amount for each in copy.xp_log.all()) == copy.xp == 1700
    history = player.get("sheet_history", copy).text
    assert all(words in history for words in ("a troll", "by a miracle", "The troll bridge", "Level 2"))
    assert player.get("download_character", copy).json() == player.get("download_character", hero).json()
    gm.do(bid_farewell, copy, "He had enough.", overrule="So be it")
    gone = copied(player, copy)
    assert (gone.standing, gone.farewells.get().epitaph) == ("retired", "He had enough.")


def test_effects_a_portrait_and_an_item_on_the_workbench_travel_and_secrets_do_not(group, gm, player, borin):
    def scene(act, who):
        add_effect(act, Effect(character=who, name="Withered", modifiers={"STR": -4}, note="From the hag"))
        add_effect(act, Effect(character=who, name="Mighty", kind="potion", modifiers={"CON": 5}), 600)
        add_effect(act, Effect(character=who, name="Burning", kind="burning"))
        add_effect(act, Effect(character=who, name="Lycanthropy", secret=True))
        sword = {"name": "Long Sword", "plus": 1, "truth": [{"name": "Long Sword", "plus": 77}]}
        CraftingJob(
            character=who, label="Long Sword +2", makes={}, takes=sword, materials=0, started=0, due=9**9
        ).save()
        Item(
            purse=who.purse, name="Dull ring", loot=True, truth=[{"name": "Essence Ring", "power": 9}]
        ).save()

    gm.do(scene, borin)
    give_portrait(player, borin)
    for person in (gm, player):
        file = json.loads(person.get("download_character", borin).text) | {"portrait": ""}
        assert not any(secret in str(file) for secret in ("Lycanthropy", "77", "Essence Ring"))
    copy = copied(player, borin)
    was, now = group.loaded(borin), group.loaded(copy)
    assert [now.sheet.current(name).value for name in tnt.ATTRIBUTES if name != "DEX"] == [
        was.sheet.current(name).value for name in tnt.ATTRIBUTES if name != "DEX"
    ]
    assert [(each.name, each.ends) for each in now.effects] == [
        ("Withered", None),
        ("Mighty", gm.seat.now + 600),
    ]
    assert {"Long Sword +1", "Dull ring"} <= {item.label for item in now.hero.items}
    assert portrait_size(player, copy) == (30, 20)
    assert "What could not come with Borin: Burning and the work on Long Sword +2." in player.reads()


def test_the_fullest_sheet_uploads_again(gm, player, borin):
    words = "𠮷" * 200

    def scene(act, who):
        XpEntry.save_new([XpEntry(character=who, amount=1, reason=words, game_time=0) for _ in range(1000)])
        Item.save_new([Item(purse=who.purse, name=f"Gem {n}", loot=True, note=words) for n in range(400)])
        Effect.save_new([Effect(character=who, name=f"Omen {n}", started=0) for n in range(101)])
        act.say("character", "Years pass.")

    gm.do(scene, borin)
    assert len(player.get("download_character", borin).content) > 2**20
    copy = copied(player, borin)
    assert copy.xp_log.filter(reason=words).count() == 1000
    assert copy.purse.items.filter(note=words).count() == 400
    assert Effect.objects.filter(character=copy).count() == 100
    assert "What could not come with Borin: Omen 100." in player.reads()


def test_a_dice_pool_character_keeps_its_motivation_portrait_and_grants(pool_group):
    player = pool_group.player
    mira = player.do(enrol, MIRA)
    save(player, "edit_story", mira, motivation="To find her brother")
    pool_group.gm.do(grant_points, [mira], "The ford", skill_points=2)
    give_portrait(player, mira)
    copy = copied(player, mira, "pool_")
    assert (copy.motivation, copy.point_grants.get().reason) == ("To find her brother", "The ford")
    assert portrait_size(player, copy) == (30, 20)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"resurrections": [{}] * 41}, "At resurrections: There can be at most 40"),
        ({"resurrections": [{"gold": 5, "debt": 6}]}, "entry 1, debt"),
        ({"gone": True}, "At gone"),
        ({"effects": [{"effect": "Odd", "changes": {"wings": 1}}]}, "entry 1, changes"),
        ({"portrait": "no picture!"}, "At portrait"),
        ({"portrait": "AAAA"}, "At portrait"),
    ],
)
def test_a_bad_record_is_refused_by_its_place(player, keys, said):
    assert said in upload(player, json.dumps(json.loads(BORIN) | keys).encode()).json()["errors"]["file"][0]
