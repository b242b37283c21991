import re
from dataclasses import replace

import pytest

from adventures.cues.scope import scope_of
from adventures.loading import load
from adventures.models import Adventure, RandomTable
from adventures.prepare.actions import add_adventure
from campaign import pictures
from campaign.book_actions import save_entry
from campaign.models import Homebrew
from combat.encounters.actions import prepare
from combat.models import Encounter
from rules import tnt
from rules.adventures.check import findings
from rules.adventures.generator import draw_dungeon
from rules.adventures.markdown_file import read_markdown
from rules.adventures.shapes import Cover, Floor, Outline
from rules.pool import Skill
from rules.tnt.entries import Kit
from rules.tnt.monsters import Monster
from tests.adventures.delving import accepted, go, prepared, refusal, table
from tests.adventures.files.passing import (
    CELLAR,
    downloaded,
    png,
    send,
    unzipped,
    uploaded,
    with_companion,
    zipped,
)
from tests.cast import game_tables, gather
from tests.delvekeep.archive.test_archive import folders, upload  # noqa: F401
from world.models import Page, Picture
from world.wiki.actions import write_page

BOG = """# The Bog

## Edge

{fight 2 bog wights and a cave troll} {fight [[Ambush]]} {fight 3 bog wights 5}
{again loot 2 peat spades, a Digger's Kit} {table Weather} {reveal [[Warning]]}

- [[end:out|Leave]] {if has peat spade}
"""


@pytest.fixture
def other(guarded):
    return gather("-other").gm


def add_table(gm, name, text):
    gm.do(lambda act: (RandomTable(name=name, text=text).save(), act.say("adventure", "A table.")))


def furnish(gm, strength=30, word="Fog"):
    """With another `strength` and `word`, everything has the same name and a different meaning."""
    book = tnt.standard_book()
    gm.do(
        save_entry,
        "powers",
        replace(book.powers["Magic Missile"], name="Chill", aliases=(), description=word),
    )
    gm.do(save_entry, "monsters", Monster(name="Bog Wight", description="", mr=strength, powers=("Chill",)))
    gm.do(save_entry, "items", replace(book.items["Dagger"], name="Peat Spade", aliases=(), cost=strength))
    gm.do(save_entry, "items", Kit(name="Digger's Kit", description="", contents=("Peat Spade",)))
    gm.do(prepare, "Ambush", "4 bog wights")
    add_table(gm, "Weather", "| d2 | Sky |\n|---|---|\n| 1 | [[Mist]] |\n| 2 | Clear |")
    add_table(gm, "Mist", f"| d2 | Mist |\n|---|---|\n| 1-2 | {word} |")
    gm.do(write_page, title="Warning", body="Turn back. {table Mist}", kind="handout", audience="everyone")


@pytest.fixture
def bog(gm):
    furnish(gm)
    gm.do(save_entry, "monsters", Monster(name="Unused", description="", mr=5))
    return downloaded(gm, prepared(gm, BOG))


def holdings(gm):
    kinds = ((Homebrew, "name"), (Encounter, "name"), (RandomTable, "name"), (Page, "title"))
    rows = (model.objects.filter(campaign=gm.campaign).values_list(name, flat=True) for model, name in kinds)
    return sorted(name for names in rows for name in names)


def faults(gm, row):
    return [each.what for each in findings(load(row), scope_of(gm.seat, load(row)))]


NEEDS = ["Ambush", "Bog Wight", "Chill", "Digger's Kit", "Mist", "Peat Spade", "Warning", "Weather"]


def test_plain_text_comes_back_as_the_markdown_that_it_was(gm):
    row = uploaded(gm, CELLAR.encode())
    assert downloaded(gm, row).decode() == CELLAR
    assert "The Cellar.md" in gm.get("download_adventure", row)["Content-Disposition"]


def test_what_an_editor_would_be_blamed_for_comes_back_as_typed(gm, other):
    adventure = read_markdown("# Signs\n## Wall")
    adventure = replace(adventure, places=(replace(adventure.places[0], text="\\{roll 1d6}\n##rune"),))
    assert load(uploaded(other, downloaded(gm, gm.do(add_adventure, adventure)))) == adventure


def test_it_brings_what_its_cues_need_and_nothing_else(bog, other):
    row = uploaded(other, bog)
    assert (load(row), faults(other, row), holdings(other)) == (read_markdown(BOG), [], NEEDS)
    assert Page.objects.get(campaign=other.campaign).audience == "gms"
    assert unzipped(downloaded(other, row)) == unzipped(bog)


def test_a_second_upload_makes_no_twins_even_at_home(bog, gm, other):
    for _ in range(2):
        assert load(uploaded(other, bog)) == load(uploaded(gm, bog)) == read_markdown(BOG)
    assert (holdings(other), holdings(gm)) == (NEEDS, sorted([*NEEDS, "Unused"]))


def test_a_namesake_keeps_its_meaning_and_so_do_the_cues(bog, other):
    furnish(other, 7, "Hail")
    first, second = uploaded(other, bog), uploaded(other, bog)
    assert holdings(other) == sorted([*NEEDS, *(f"{name} II" for name in NEEDS)])
    assert load(first) == load(second)
    assert load(first).places[0].text == (
        "{fight 2 Bog Wight II and a cave troll} {fight [[Ambush II]]} {fight 3 bog wights 5}\n"
        "{again loot 2 Peat Spade II, a Digger's Kit II} {table [[Weather II]]} {reveal [[Warning II]]}\n\n"
        "- [[end:out|Leave]] {if has Peat Spade II}"
    )
    book = other.seat.book
    assert (book.monsters["Bog Wight"].mr, book.monsters["Bog Wight II"].mr) == (7, 30)
    assert book.monsters["Bog Wight II"].powers == ("Chill II",)
    assert book.items["Digger's Kit II"].contents == ("Peat Spade II",)
    assert Encounter.objects.get(name="Ambush II").groups.get().monster.powers == ("Chill II",)
    assert "[[Mist II]]" in RandomTable.objects.get(name="Weather II").text
    assert faults(other, first) == []


def test_a_printed_monster_that_was_changed_arrives_beside_the_printed_one(gm, other):
    printed = gm.seat.book.monsters["Ghoul"]
    gm.do(save_entry, "monsters", replace(printed, mr=999), "Ghoul")
    row = uploaded(other, downloaded(gm, prepared(gm, "## Tomb\n{fight 2 ghouls}")))
    assert load(row).places[0].text == "{fight 2 Ghoul II}"
    assert (other.seat.book.monsters["Ghoul"], other.seat.book.monsters["Ghoul II"].mr) == (printed, 999)


def test_one_undo_takes_back_all_but_the_pages(bog, other):
    before = other.last_event().number
    uploaded(other, bog)
    other.undo(other.campaign.events.get(number=before + 1))
    assert holdings(other) == ["Warning"]
    assert not Adventure.objects.filter(campaign=other.campaign)


def test_in_the_other_game_it_uploads_with_its_cues_marked(bog, pool_group):
    row = uploaded(pool_group.gm, bog)
    assert load(row) == read_markdown(BOG)
    assert holdings(pool_group.gm) == ["Mist", "Warning", "Weather"]
    assert "{fight [[Ambush]]}" in faults(pool_group.gm, row)


def test_a_test_brings_its_skill(pool_group):
    gm, other = pool_group.gm, gather("-other", game="pool").gm
    gm.do(save_entry, "skills", Skill(name="Runes", description="", attribute="Intellect"))
    uploaded(other, downloaded(gm, prepared(gm, "## Door\n{test Runes hard}")))
    assert other.seat.book.usual_attribute("Runes") == "Intellect"


@pytest.mark.parametrize("seed", range(3))
def test_a_drawn_dungeon_comes_back_with_its_floor_plan(gm, other, seed):
    adventure = draw_dungeon(12, seed)
    assert load(uploaded(other, downloaded(gm, gm.do(add_adventure, adventure)))) == adventure


def test_places_on_a_map_keep_their_numbers(gm, other):
    adventure = read_markdown(CELLAR)
    places = (
        replace(it, number=it.number * 2, floor=Floor(it.number * 4, 0, 3, 3)) for it in adventure.places
    )
    adventure = replace(adventure, places=tuple(places))
    assert load(uploaded(other, downloaded(gm, gm.do(add_adventure, adventure)))) == adventure


@pytest.fixture
def pictured(gm):
    chart, sign = upload(gm, "white"), upload(gm, "red")
    adventure = read_markdown(CELLAR.replace("Coins!", f"![Coins]({sign.address})"))
    points = ((0, 0), (8, 0), (4, 4))
    first = replace(adventure.places[0], outline=Outline(points, (Cover(3, points),)))
    return gm.do(add_adventure, replace(adventure, places=(first, *adventure.places[1:])), chart)


def test_pictures_and_outlines_come_back_to_the_byte(gm, other, pictured):
    data = downloaded(gm, pictured)
    path = re.search(r"!\[Coins\]\((pictures/\w+\.webp)\)", unzipped(data)["The Cellar.md"].decode())[1]
    assert path in unzipped(data)
    row = uploaded(other, data)
    sign = Picture.objects.filter(campaign=other.campaign).exclude(pk=row.picture_id).get()
    assert f"![Coins]({sign.address})" in load(row).places[2].text
    assert unzipped(downloaded(other, row)) == unzipped(data)


def test_the_markdown_alone_uploads_and_says_that_its_map_is_missing(gm, other, pictured):
    row = uploaded(other, unzipped(downloaded(gm, pictured))["The Cellar.md"])
    assert load(row).places[:2] == read_markdown(CELLAR).places[:2]
    assert any(line.startswith("Its map is missing") for line in other.reads())


def test_outlines_follow_a_map_of_another_size(gm, other, pictured):
    data = with_companion(downloaded(gm, pictured), picture={"path": "map.png", "width": 8, "height": 8})
    assert "incomplete" in refusal(send(other, data))
    outline = (
        load(uploaded(other, zipped(unzipped(data) | {"map.png": png("blue", (80, 80))}))).places[0].outline
    )
    assert outline.points == outline.covers[0].points == ((0, 0), (80, 0), (40, 40))


def test_a_picture_in_a_players_private_note_stays_out(gm, player):
    private = upload(player, "green")
    assert downloaded(gm, prepared(gm, f"## Hall\n![x]({private.address})")).startswith(b"# Untitled")


def test_a_folder_that_was_zipped_by_hand_shows_its_pictures(gm):
    text = '## Hall\n![[Old door.PNG|300]] ![a](art/Old%20door.png "Door")'
    text += " ![b](<./art/Old door.png>) ![c](lost.png)"
    files = {"Keep/keep.md": text, "Keep/art/Old door.png": png("red"), "Keep/spare.png": b""}
    row = uploaded(gm, zipped(files | {"Keep/.trash/old.md": "## Old"}), "Keep.zip")
    address = Picture.objects.get().address
    assert (
        load(row).places[0].text
        == f'![Picture]({address}) ![a]({address} "Door") ![b]({address}) ![c](lost.png)'
    )
    assert {
        'The file lacks the pictures "lost.png".',
        'Nothing in it shows the pictures "Keep/spare.png".',
    } <= set(gm.reads())


GROUP = {"count": 1, "side": "foes", "shown": "named", "monster": {"name": "Imp", "description": "", "mr": 5}}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 2}, "later version"),
        ({"homebrew": {"format": "other"}}, "not a set of homebrew"),
        ({"encounters": [{"name": "A", "groups": [GROUP | {"side": "up"}]}]}, "a side"),
        ({"encounters": [{"name": "A", "groups": [GROUP | {"monster": {}}]}]}, "Monster"),
        ({"pages": [{"name": "A", "kind": "song"}]}, "kind of page"),
        ({"pages": [{"name": "A", "text": "[[B]]" * 4_001}]}, "4,000 links"),
        ({"tables": [{"name": "A", "text": "\0"}]}, "damaged"),
    ],
)
def test_an_altered_file_is_refused_and_nothing_is_written(gm, changes, cause):
    beside = '{"format": "delvekeep-adventure", "version": 1, "ruleset": "tnt"}'
    before, data = (
        game_tables(),
        with_companion(zipped({"a.md": CELLAR, "adventure.json": beside}), **changes),
    )
    assert cause in refusal(send(gm, data))
    assert (game_tables(), Page.objects.count()) == (before, 0)


DOOR = {"x": 3, "y": 1, "dx": 1, "dy": 0, "kind": 1, "to": 2}
ROOM = {"x": 0, "y": 0, "w": 3, "h": 3}


@pytest.mark.parametrize(
    "shape",
    [
        {"floor": ROOM | {"doors": [DOOR | {"dx": 0}, DOOR | {"dy": 1, "to": 77}, DOOR | {"to": -1}]}},
        {"floor": ROOM | {"x": 99_000, "water": [[-99_000, 5]], "columns": [[0, 0]], "round": True}},
        {"outline": {"points": [[5, 5]] * 3, "covers": [{"to": 77, "points": [[0, 0]] * 3}]}},
    ],
)
def test_a_shape_that_was_edited_into_nonsense_can_still_be_played(gm, player, aldric, shape):
    beside = '{"format": "delvekeep-adventure", "version": 1}'
    spots = [{"number": 1, "heading": "1. Stairs", **shape}]
    row = uploaded(gm, with_companion(zipped({"a.md": CELLAR, "adventure.json": beside}), places=spots))
    accepted(gm.get("adventure", row))
    accepted(gm.post("enter_adventure", row))
    go(gm, "Go down")
    assert "Three vats" in table(player)
    assert "Three vats" in table(gm)


def test_a_cut_picture_or_a_full_quota_leaves_no_file(gm, settings):
    files = {"a.md": "## Hall\n![](a.png) ![](b.png)", "a.png": png("red"), "b.png": png("blue")[:50]}
    assert '"b.png" is refused' in refusal(send(gm, zipped(files)))
    settings.UPLOAD_QUOTA_MB = 0
    assert "over the limit" in refusal(send(gm, zipped(files)))
    assert (pictures.sizes(gm.campaign.pk), Adventure.objects.count()) == ({}, 0)


def test_only_a_gm_uploads_or_downloads(gm, player):
    assert send(player, CELLAR.encode()).status_code == 403
    assert player.get("download_adventure", prepared(gm, CELLAR)).status_code == 403


def test_the_page_says_once_what_an_upload_lacked_and_lists_the_picture_until_it_is_mended(gm):
    text = "## Hall\n![a](door.png) ![b](lost.png) {end out}"
    row = uploaded(gm, zipped({"keep.md": text, "door.png": png("red")}), "Keep.zip")
    assert "The file lacks the pictures" in gm.get("adventure", row).text
    again = gm.get("adventure", row).text
    assert "The file lacks the pictures" not in again
    assert again.count("Cannot be shown") == 1
    assert "lost.png&quot; is missing" in again
