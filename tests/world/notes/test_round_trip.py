"""The wiki's download, brought back."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from campaign.actions import create_campaign
from tests.cast import Person
from tests.world.notes.bringing import bring, changes, text, wiki
from tests.world.pictures.test_pictures import upload
from tests.world.writing import publish
from world.models import Picture
from world.notes import storing
from world.pictures.access import addresses
from world.wiki.actions import write_page


def download(person):
    with ZipFile(BytesIO(b"".join(person.get("download_wiki")))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def described(person):
    def without_addresses(typed):
        for address in addresses(typed):
            typed = typed.replace(address, Picture.objects.get(pk=address.split("/")[-2]).name)
        return typed

    return {
        path: (page.kind, page.status, page.tags, page.aliases, without_addresses(text(person, path)))
        for path, page in wiki(person).items()
    }


@pytest.fixture
def pages(gm, player):
    picture, _ = upload(gm)
    nurg = gm.do(publish, title="Nurg", kind="place", body=f"# Nurg\n\n{picture}", tags=["old town"])
    gm.do(write_page, title="Inn", parent=nurg, aliases=["Room #3", "The Eel"], body="## Cellar\nDamp. ^damp")
    gm.do(write_page, title="Inn", body="---\nowner: '[[Nurg]]'\n---\nAnother.")
    gm.do(write_page, title='Who: "東の塔"?', kind="quest", status="failed", parent=nurg)
    gm.do(write_page, title="Diary", audience="private", body="Mine.")
    links = (
        "[[Nurg]] [[Nurg|Nurg]] [[Nurg|the *town*]] [[The Eel]] [[Nurg/Inn#Cellar]] "
        "![[Nurg/Inn#^damp]] [[Nowhere]] `[[Nurg]]`\n"
        "[[Ghoul]] {reveal [[Nurg]]} :::secret [[Inn]] ::: %% aside %% [[#Top]] "
        "![far](https://example.org/a.png)\n\n"
        "| a |\n|---|\n| [[Nurg|Nurg]] |"
    )
    gm.do(publish, title="index", body=links)
    player.do(write_page, title="Ours", body="See [[Nurg]] and [[Later]].")
    return wiki(gm)


def test_it_comes_back_the_same_to_its_own_campaign_and_to_another(gm, pages):
    before, files = described(gm), download(gm)
    assert b'[Nurg](Nurg.md) [Nurg](Nurg.md "label")' in files["wiki/index.md"]
    report = bring(gm, files, top="")
    assert (report.sentence, report.skipped, described(gm)) == ("", [], before)
    other = Person(gm.user, create_campaign(gm.user, "Another", ""))
    bring(other, files, top="Unzipped/")
    assert described(other) == before
    assert {path for path, page in wiki(other).items() if page.audience != "gms"} == {"Diary"}
    assert not bring(other, download(gm), top="").sentence


def test_edits_made_in_obsidian_come_back_and_those_made_here_meanwhile_stay(gm, pages):
    files = download(gm)
    gm.do(write_page, pages["Inn"], title="Hostel", body="Changed here.")
    for word in (b"Dry.", b"Flooded."):
        edited = {**files, "wiki/Nurg/Tavern.md": files["wiki/Nurg/Inn.md"].replace(b"Damp.", word)}
        edited["wiki/Nurg/Tavern 1.md"] = files["wiki/Nurg/Inn.md"]
        del edited["wiki/Nurg/Inn.md"], edited["wiki/index.md"]
        assert changes(bring(gm, edited, top="")) == (word == b"Dry.", 1)
    assert wiki(gm)["Nurg/Tavern"] == pages["Nurg/Inn"]
    assert (text(gm, "Nurg/Tavern"), text(gm, "Hostel")) == ("## Cellar\nFlooded. ^damp", "Changed here.")


def test_a_players_download_tells_of_no_secret_and_takes_none_away(gm, player, pages):
    files = download(player)
    assert not any(word in str(files) for word in ("Inn", "Eel", "Ghoul", "aside", "delvekeep_id"))
    bring(gm, files, top="")
    assert ":::secret [[Inn]] :::" in text(gm, "index")


def test_one_that_was_taken_in_the_middle_of_an_import_blanks_no_page(gm, monkeypatch):
    store, taken = storing.store, []
    monkeypatch.setattr(storing, "store", lambda *given: taken.append(download(gm)) or store(*given))
    bring(gm, {"Nurg.md": "A town.", "Inn.md": "Warm."})
    monkeypatch.undo()
    taken[0]["wiki/Inn.md"] += b"Typed in Obsidian."
    assert [each.path for each in bring(gm, taken[0], top="").lists["both"]] == ["wiki/Inn.md"]
    assert (text(gm, "Nurg"), text(gm, "Inn")[:5]) == ("A town.", "Warm.")
