import unicodedata

import pytest

from campaign.models import Event
from tests.world.notes.bringing import bring, png, text, wiki
from tests.world.writing import publish
from world import access
from world.models import Page, Picture
from world.notes import vault


def test_folders_become_nesting_and_a_folders_own_note_is_its_page(gm, player):
    files = {
        "Places/Nurg.md": "A town.",
        "Places/Nurg/Inn.md": "# Inn\n\nWarm.",
        "NPCs/Vessa/Vessa.md": "---\ntags: [Spy]\naliases:\n  - Vess\nage: 31\n---\nQuiet.",
        "NPCs/Vessa/Letters.md": "",
        "Ransom.md": "---\ntype: quest\nstatus: completed\n---\nPaid.",
    }
    assert bring(gm, files).counts == {"new": 5, "changed": 0, "unchanged": 0, "folders": 2, "pictures": 0}
    pages = wiki(gm)
    assert {path: page.kind for path, page in pages.items()} == {
        "Places": "note",
        "Places/Nurg": "place",
        "Places/Nurg/Inn": "place",
        "NPCs": "note",
        "NPCs/Vessa": "person",
        "NPCs/Vessa/Letters": "person",
        "Ransom": "quest",
    }
    vessa = pages["NPCs/Vessa"]
    assert (vessa.tags, vessa.aliases, vessa.body) == (["spy"], ["Vess"], "---\nage: 31\n---\nQuiet.")
    assert (pages["Places/Nurg/Inn"].body, pages["Ransom"].status) == ("Warm.", "done")
    assert not access.pages(player.seat).exists()
    assert "Vessa" in gm.get("search", q="quiet").text
    (line,) = Event.objects.latest("pk").lines
    assert (line["text"], line["to"]["others"]) == ("Notes were imported: 5 new notes and 2 folders.", False)


def test_every_way_of_linking_reaches_the_right_one_of_two_namesakes(gm):
    links = {
        "[[Inn]]": "[[{near}]]",
        "[[Khazan/Inn]]": "[[{far}]]",
        "[[khazan/inn.md#The Cellar|below]]": "[[{far}#The Cellar|below]]",
        "[[Khazan/Inn|Inn]] [[Khazan/Inn|The Eel]] [[Inn|Inn]]": "[[{far}]] [[{far}~The Eel]] [[{near}|Inn]]",
        "[[The Eel]]": "[[{far}~The Eel]]",
        "![[Inn#^menu]]": "![[{near}#^menu]]",
        "[there](../Khazan/Inn.md#The%20Cellar)": "[[{far}#The Cellar|there]]",
        '[**here**](<./Inn.md> "A title")': "**[[{near}|here]]**",
        "[Inn](Inn)": "[[{near}]]",
        "[odd](Old%20(ruined) mill.md)": "[[{mill}|odd]]",
        "| [[Inn\\|a bed]] |": "| [[{near}|a bed]] |",
        "[defined][1]": "[[{near}|defined]]",
        "[[Ghoul]]": "[[monster:Ghoul]]",
        "[[#Below]]": "[[wanted:#Below]]",
        "[[Nowhere]] [gone](Lost.md)": "[[wanted:Nowhere]] [[wanted:Lost|gone]]",
        "`[a](Inn.md) [[Inn]]` - [x][y]": "`[a](Inn.md) [[Inn]]` - [x][y]",
        "[web](https://example.org/Inn.md)": "[web](https://example.org/Inn.md)",
        "[a %% b](Inn.md) %%": "[a %% b](Inn.md) %%",
        "[1]: Inn.md": "[1]: Inn.md",
    }
    files = {"Nurg/Inn.md": "", "Khazan/Inn.md": "---\nalias: The Eel\n---", "Nurg/Old (ruined) mill.md": ""}
    report = bring(gm, {**files, "Nurg/Hub.md": "\n".join(links)})
    pages = wiki(gm)
    paths = {"near": "Nurg/Inn", "far": "Khazan/Inn", "mill": "Nurg/Old (ruined) mill"}
    keys = {name: f"page:{pages[path].pk}" for name, path in paths.items()}
    assert pages["Nurg/Hub"].body.split("\n") == [each.format(**keys) for each in links.values()]
    assert list(map(str, report.dead_links)) == ["Nurg/Hub.md: Nowhere", "Nurg/Hub.md: Lost"]


def test_a_cue_means_the_monster_though_a_note_has_its_name(gm):
    bring(gm, {"Ghoul.md": "Lore.", "Crypt.md": "{fight 2 [[Ghoul]]} [[Ghoul]]"})
    pages = wiki(gm)
    assert pages["Crypt"].body == f"{{fight 2 [[Ghoul]]}} [[page:{pages['Ghoul'].pk}]]"


def test_links_between_the_notes_and_the_pages_that_were_there_are_tied(gm):
    old = gm.do(publish, title="Rumours", body="Ask [[Vessa|her]].")
    bring(gm, {"Vessa.md": "See [[Rumours]]."})
    pages = wiki(gm)
    assert (pages["Rumours"].body, pages["Vessa"].body) == (
        f"Ask [[page:{pages['Vessa'].pk}|her]].",
        f"See [[page:{old.pk}]].",
    )


def test_pictures_come_in_once_and_keep_their_file_names_from_players(gm, player):
    shown = [
        "![[The traitor.png|300]]",
        "![](../art/The%20traitor.png)",
        '<img src="copy.png" alt="A face" width="40">',
    ]
    files = {
        "People/Vessa.md": "\n".join([*shown, "![[torn.png]] ![far](https://example.org/a.png)"]),
        "People/Orrin.md": '---\ncover: "[[copy.png]]"\n---\nTall.',
        "art/The traitor.png": png(),
        "art/copy.png": png(),
        "art/torn.png": png()[:40],
        "art/spare.png": png("blue"),
    }
    report = bring(gm, files)
    (picture,) = Picture.objects.all()
    pages, at = wiki(gm), picture.address
    assert pages["People/Vessa"].body.split("\n") == [
        f"![Picture|300]({at})",
        f"![Picture]({at})",
        f"![A face|40]({at})",
        "![[wanted:torn.png]] [far](https://example.org/a.png)",
    ]
    assert pages["People/Orrin"].body.endswith(f"---\n\n![Picture]({at})\n\nTall.")
    assert {each.path for each in report.skipped} == {"art/torn.png", "art/spare.png"}
    assert (
        report.pictures,
        gm.get("picture", picture).status_code,
        player.get("picture", picture).status_code,
    ) == (1, 200, 404)
    del files["art/torn.png"]
    assert not bring(gm, files).sentence
    assert not bring(gm, {"People/Orrin.md": files["People/Orrin.md"]}).sentence


@pytest.mark.parametrize("saved", ["utf-8-sig", "utf-16", "cp1252", "decomposed", "carriage returns"])
def test_a_note_reads_the_same_however_an_editor_saved_it(gm, saved):
    note = "---\ntags: café\n---\n# Höhle\n\nThe café’s owner keeps a naïve troll in the cellar.\n[[Höhle]]\n"
    bring(gm, {"Höhle.md": note})
    forms = {"decomposed": unicodedata.normalize("NFD", note), "carriage returns": note.replace("\n", "\r")}
    assert not bring(gm, {"Höhle.md": forms.get(saved) or note.replace("\n", "\r\n").encode(saved)}).sentence
    assert text(gm, "Höhle") == "The café’s owner keeps a naïve troll in the cellar.\n[[Höhle]]"


def test_a_guessed_encoding_is_named_and_old_line_ends_keep_blank_lines(gm):
    report = bring(gm, {"A.md": "Señor Muñoz vive en la montaña.".encode("cp1252"), "B.md": "é\r\rb\r\r\nc"})
    assert [(each.path, "is a guess" in each.says) for each in report.remarks] == [("A.md", True)]
    assert text(gm, "B") == "é\n\nb\nc"


def test_tags_in_the_open_text_are_the_pages(gm):
    bring(gm, {"A.md": "#Harbour and #npc/spy, room #3, `#code`, a#b, #ff00aa %% #traitor %%\n## Heading"})
    assert wiki(gm)["A"].tags == ["harbour", "npc/spy"]


def test_what_cannot_come_in_is_named_and_the_rest_does(gm):
    files = {"Good.md": "Fine.", "Binary.md": png(), "Long.md": "word " * 50_000, "Rules.pdf": "%PDF"}
    tags = "---\ntags: [" + ", ".join(f"t{number}" for number in range(41)) + "]\n---"
    report = bring(gm, {**files, "Tagged.md": tags, "a/" * 50 + "Deep.md": ""})
    assert set(wiki(gm)) == {"Good", "Tagged"}
    reasons = {each.path.rpartition("/")[2]: each.says for each in report.skipped}
    assert set(reasons) == {"Binary.md", "Long.md", "Rules.pdf", "Deep.md"}
    assert "not text" in reasons["Binary.md"]
    assert "200 kB" in reasons["Long.md"]
    assert "lacks t40" in report.remarks[0].says


def test_too_many_notes_are_refused_whole(gm, monkeypatch):
    monkeypatch.setattr(vault, "MOST_NOTES", 2)
    with pytest.raises(vault.RuleError, match="up to 2 notes"):
        bring(gm, dict.fromkeys(["a.md", "b.md", "c.md"], ""))
    assert not Page.objects.exists()


def test_notions_export_comes_in_with_its_titles_links_callouts_and_databases(gm):
    home, cast, vessa, well = (digit * 32 for digit in "abcd")
    files = {
        f"Khazan {home}.md": f"# Khazan: the city\n\n[Cast](Khazan/Cast%20{cast}.csv)\n\n"
        f"<aside>\n💡 Mind the [steps](https://www.notion.so/Well-{well}?pvs=21).\n\nWet.\n</aside>",
        f"Khazan/Cast {cast}.csv": "\ufeffName\nVessa\n",
        f"Khazan/Cast {cast}_all.csv": '\ufeffName,Tags\nVessa,"Spy, Elf"\nNobody,a|b\n',
        f"Khazan/Cast {cast}/Vessa {vessa}.md": f"# Vessa\n\nTags: Spy, Elf\n"
        f"Home: Well (../Well%20{well}.md)\n\n"
        f"See [The well (dry)](../The%20well%20(d%20{well}.md).",
        f"Khazan/The well (d {well}.md": "# The well (dry)\n\nDeep.",
    }
    report = bring(gm, files, top="Export-1/Private & Shared/")
    assert (report.skipped, report.dead_links) == ([], [])
    assert {path.removeprefix("Khazan: the city"): text(gm, path) for path in wiki(gm)} == {
        "": "[[Cast]]\n\n> [!note]\n> 💡 Mind the [[The well (dry)|steps]].\n>\n> Wet.",
        "/Cast": "| Name | Tags |\n| --- | --- |\n| [[Vessa]] | Spy, Elf |\n| Nobody | a\\|b |",
        "/Cast/Vessa": "Home: [[The well (dry)|Well]]\n\nSee [[The well (dry)]].",
        "/The well (dry)": "Deep.",
    }
    assert wiki(gm)["Khazan: the city/Cast/Vessa"].tags == ["elf", "spy"]
    files[f"Khazan/Shaft {well}.md"] = files.pop(f"Khazan/The well (d {well}.md").replace(
        "The well (dry)", "Shaft"
    )
    assert bring(gm, files, top="Export-2/").counts["new"] == 0
    assert "Khazan: the city/Shaft" in wiki(gm)
