from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.book_actions import save_entry
from characters.advancement.experience import change_xp
from characters.models import Character
from characters.sheet.corrections import set_tags
from tests.cast import SAMPLES, sample
from tests.characters.creation.test_creation import PLACED

PAPER = {"name": "Wat", "race": "Human", "character_class": "Warrior", **PLACED}
BORIN = (SAMPLES / "borin.json").read_text()


def upload(person, data):
    return person.post("upload_character", file=SimpleUploadedFile("sheet.json", data))


def test_a_paper_character_is_typed_in_with_its_levels_taken(group, player):
    gear = {"wielded": "long sword +1", "worn": "amulet of luck +2", "pack": "3 torches\r\n\r\nchalk x2"}
    response = player.post(
        "type_in_character", **PAPER, **gear, xp="1,000", gold="12,5", lost_CON=4, edges="snap shot rank 2"
    )
    assert response.status_code == 200, response.text
    made = Character.objects.get()
    hero = group.loaded(made).hero
    assert (hero.xp, hero.gold, hero.lost, made.level_taken) == (1000, 12_50, {"CON": 4}, 3)
    assert [(item.label, item.quantity) for item in hero.items] == [
        ("Long Sword +1", 1),
        ("Amulet of LUC +2", 1),
        ("Torch", 3),
        ("Chalk", 2),
    ]
    assert [pick.label for pick in hero.edges] == ["Snap Shot (rank 2)"]
    assert [entry.amount for entry in made.xp_log.all()] == [1000]


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("pack", "chalk\nlong swrod", "Long Sword"),
        ("pack", "chalk\n0 x dagger", "Line 2"),
        ("wielded", "great sword\npoleaxe", "not enough hands"),
        ("pack", "built dagger", "cannot be built"),
        ("pack", "loot: ruby, weighs -1", "The weight"),
        ("pack", "loot: ruby, worth -5", "Line 1"),
        ("edges", "snap shot 9", "from 1 to 2"),
        ("STR", "-3", "whole number"),
    ],
)
def test_a_slip_in_typing_is_named_beside_its_field(player, field, typed, message):
    assert message in player.post("type_in_character", **{**PAPER, field: typed}).json()["errors"][field][0]
    assert not Character.objects.exists()


@pytest.mark.parametrize(
    "data",
    [BORIN.encode("utf-8-sig"), BORIN.replace("\n", "\r\n").encode("utf-16"), BORIN.upper().encode()],
    ids=["bom", "utf-16", "capitals"],
)
def test_a_file_gives_the_same_sheet_however_it_was_saved(group, player, data):
    upload(player, data)
    hero, wanted = group.loaded(Character.objects.get()).hero, sample("borin")
    assert (hero.attributes, hero.gold, hero.race) == (wanted.attributes, wanted.gold, "Dwarf")


@pytest.mark.parametrize(
    ("data", "message"),
    [(BORIN.replace("Poleaxe", "Polax").encode(), "items"), (b" " * 5 * 2**20 + BORIN.encode(), "5 MB")],
    ids=["broken", "large"],
)
def test_a_bad_file_imports_nothing(player, data, message):
    assert message in upload(player, data).json()["errors"]["file"][0]
    assert not Character.objects.exists()


def test_a_downloaded_file_uploads_to_the_same_character(group, player):
    first = group.hero("aldric", homeland="Corsair", motivation="Gold", backstory="One\nTwo")
    file = player.get("download_character", first).content
    upload(player, file)
    second = Character.objects.last()
    assert (second.pk != first.pk, second.homeland, second.backstory) == (True, "Corsair", "One\nTwo")
    assert player.get("download_character", second).content == file


def test_typed_gear_takes_loot_and_specially_made_weapons(group, player):
    bow = next(ware.name for ware in player.seat.book.items if getattr(ware, "family", "") == "bows")
    pack = f"built and backed {bow} +1\ngiant poleaxe\nLoot: 2 x Ruby, weighs 3, worth 1,000 gp"
    assert player.post("type_in_character", **PAPER, pack=pack).status_code == 200
    items = group.loaded(Character.objects.get()).hero.items
    assert {(item.counted, item.weight, item.worth) for item in items} == {
        (f"Built and Backed {bow} +1", 0, 0),
        ("Giant Poleaxe", 0, 0),
        ("Ruby × 2", 3, 1000_00),
    }


def test_a_typed_quiver_is_full_and_a_gms_giant_club_is_itself(group, gm, player):
    gm.do(save_entry, "items", replace(gm.seat.book.items["Club"], name="Giant Club"))
    player.post("type_in_character", **PAPER, pack="Quiver of 20 Arrows\n7 bolts\n2 x giant club")
    items = group.loaded(Character.objects.get()).hero.items
    assert [(item.item, item.quantity) for item in items] == [("Arrows", 20), ("Bolts", 7), ("Giant Club", 2)]


@pytest.mark.parametrize(("change", "waiting"), [(900, 1), (-100, 0)])
def test_a_file_neither_loses_a_level_up_nor_grants_one_twice(gm, player, aldric, change, waiting):
    gm.do(change_xp, aldric, change, "Fate")
    upload(player, player.get("download_character", aldric).content)
    copy = Character.objects.last()
    assert (copy.pk != aldric.pk, copy.level_taken, copy.levels_waiting) == (True, 3, waiting)


def test_a_file_keeps_surplus_ess_and_only_a_gms_has_the_nature(group, gm, player):
    priest = group.hero("aldric", lost={"ESS": -5})
    gm.do(set_tags, priest, ["undead"])
    assert "undead" not in player.get("download_character", priest).text
    for person, nature in ((gm, ["undead"]), (player, [])):
        upload(person, gm.get("download_character", priest).content)
        copy = Character.objects.last()
        assert (copy.pk != priest.pk, copy.tags, copy.lost) == (True, nature, {"ESS": -5})


def test_a_name_with_combining_accents_reads_as_the_plain_one(player):
    upload(player, BORIN.replace("Borin", "Bo\u0301rin").encode())
    assert Character.objects.get().name == "B\u00f3rin"
