import csv
import posixpath
import re
from io import BytesIO, StringIO
from urllib.parse import unquote
from zipfile import ZipFile

import pytest

from accounts.models import User
from campaign.models import Campaign
from characters.advancement.experience import change_xp
from characters.models import Character
from delvekeep import demo
from delvekeep.demo import pool
from delvekeep.downloads.spreadsheets import as_csv
from parties import access as parties
from parties.stash import actions as stash
from plumbing.file_names import safe_name
from tests.cast import Person
from tests.invariants.addresses import tells
from tests.invariants.vocabulary import foreign_words
from tests.world.pictures.test_pictures import upload
from tests.world.writing import publish
from world.models import Recap
from world.wiki.actions import write_page


def wiki(person):
    with ZipFile(BytesIO(b"".join(person.get("download_wiki")))) as archive:
        return {name: archive.read(name).decode(errors="replace") for name in archive.namelist()}


def rows(response):
    """Text comes back as strings, and unquoted numbers as numbers."""
    return list(csv.reader(StringIO(response.content.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC))


def people(built):
    campaign = Campaign.objects.get(pk=built.campaign)
    return [Person(User.objects.get(username=each.username), campaign) for each in (built.gm, *built.players)]


def test_the_demos_secrets_reach_only_the_gms_files(guarded):
    gm, *players = people(demo.build())
    gm.do(publish, title="Omens", body="See [[Lurker in the Well]]. :::secret Gravemoss :::")
    assert len(tells(wiki(gm))) == 4
    for player in players:
        sheets = [player.get("print_sheet", each).text for each in Character.objects.all()]
        tables = [player.get("download_xp").text, player.get("download_ledger", 1).text]
        assert tells([wiki(player), sheets, tables]) == []
    assert any(name.startswith("recaps/") for name in wiki(players[0]))
    Recap.objects.update(published=False)
    assert not any(name.startswith("recaps/") for name in wiki(gm))


def test_links_and_pictures_lead_to_files_in_the_zip(gm, player):
    markdown, found = upload(gm)
    for title in ("東の塔", "../بئر (old)", "a/b", "A:B"):
        gm.do(publish, title=title, body=markdown)
    gm.do(publish, title="Hub", body="[[東の塔]], [[../بئر (old)|the well]] and [[Nowhere]].")
    files = wiki(player)
    pages = {f"wiki/{name}.md" for name in ("東の塔", "بئر (old)", "a b", "A B (2)", "Hub")}
    assert set(files) == {"index.md", f"pictures/{found.pk}.webp", *pages}
    targets = {
        posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(to)))
        for name in (*pages, "index.md")
        for to in re.findall(r"\]\((.*?)\)", files[name])
    }
    assert targets == set(files) - {"index.md"}
    assert "[the well](%D8%A8" in files["wiki/Hub.md"]


def test_pasting_a_secret_pictures_address_does_not_export_it(gm, player):
    markdown, _ = upload(gm)
    player.do(write_page, title="Mine", body=markdown)
    assert set(wiki(player)) == {"index.md", "wiki/Mine.md"}


def test_viewing_as_a_player_exports_none_of_their_private_pages(gm, player):
    player.do(write_page, title="Mutiny", body="At dawn.", audience="private")
    player.do(write_page, title="Diary", body="See [[Mutiny]].")
    assert "At dawn." in wiki(player)["wiki/Mutiny.md"]
    gm.post("view_as", player.seat.membership)
    files = wiki(gm)
    assert "wiki/Diary.md" in files
    assert "Mutiny" not in str(files)


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("NUL", "_NUL"),
        ("con.txt", "_con.txt"),
        ("..", "Untitled"),
        ("a\u202eb", "a b"),
        ("塔" * 99, "塔" * 40),
    ],
)
def test_any_title_makes_a_safe_file_name(title, name):
    assert safe_name(title) == name


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "\t=1", "\r\n=1", "\uff1d1", "\u200b=1"])
def test_text_never_becomes_a_formula(text):
    assert as_csv([[text, -1]]).decode() == f'\ufeff"\'{text.strip()}",-1\r\n'
    assert ";'" in as_csv([[f"x;{text}"]]).decode()


def test_the_xp_log_keeps_its_numbers_and_leaves_out_unread_sheets(group, gm, player, aldric):
    gm.do(change_xp, aldric, 50, "=Ogre")
    gm.do(change_xp, aldric, -20, "Miscounted")
    assert [row[2:] for row in rows(player.get("download_xp"))[-2:]] == [
        ["'=Ogre", 50, aldric.xp + 50],
        ["Miscounted", -20, aldric.xp + 30],
    ]

    def hide(act, character):
        character.shown = "named"
        character.save()
        act.say("character", "A sheet is put away.")

    gm.do(hide, aldric)
    assert "Ogre" in gm.get("download_xp").text
    assert "Ogre" not in player.get("download_xp").text
    assert player.get("print_sheet", aldric).status_code == 404


def test_the_ledger_counts_in_gold(gm, player, aldric):
    assert len(rows(player.get("download_ledger", 1))) == 1
    gm.do(lambda act: stash.drop_loot(act, parties.party(act.seat, 1), 1000))
    gm.do(lambda act: stash.take_gold(act, parties.party(act.seat, 1), act.reload(aldric), 250))
    assert [row[-2:] for row in rows(player.get("download_ledger", 1))[1:]] == [[10, 10], [-2.5, 7.5]]


def test_a_printed_sheet_holds_the_numbers_and_only_a_gm_gets_the_summary(group, gm, player, aldric):
    loaded, text = group.loaded(aldric), player.get("print_sheet", aldric).text
    assert player.url("print_sheet", aldric) in player.get("sheet", aldric).text
    assert str(loaded.view.melee) in text
    assert "<h2>Powers</h2>" in text
    assert loaded.hero.items[0].counted in text
    assert str(loaded.view.melee) in gm.get("print_party", 1).text
    assert player.get("print_party", 1).status_code == 403


def test_the_dice_pool_game_prints_and_exports_in_its_own_words(guarded):
    gm, *_ = people(pool.build())
    hero = Character.objects.first()
    gm.post("grant_points", who=[hero.pk], skill_points=2, reason="The ford", again="on")
    assert rows(gm.get("download_points"))[-1][1:] == [hero.name, "The ford", 2, 0]
    for page in (gm.get("downloads"), gm.get("print_sheet", hero), gm.get("print_party", 1)):
        assert hero.name in page.text
        assert not foreign_words(page.text, "pool")
