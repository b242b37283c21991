import unicodedata
from zipfile import ZipInfo

import pytest

from plumbing.models import Job
from tests.world.notes.bringing import send, send_and_import, wiki, zipped
from world.models import Page
from world.notes import files


@pytest.fixture
def on_commit(django_capture_on_commit_callbacks, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return django_capture_on_commit_callbacks


def unmarked(name, encoding):
    """As Finder and Explorer write a name."""

    class Member(ZipInfo):
        def _encodeFilenameFlags(self):
            return name.encode(encoding), self.flag_bits

    return Member(name)


def test_a_gm_reads_the_preview_and_then_imports(gm, player, on_commit):
    litter = [".obsidian/app.json", ".trash/Old.md", ".DS_Store", "._Nurg.md", "../__MACOSX/Vault/._Nurg.md"]
    notes = {"Vault/Nurg.md": "[[<b>Mill]]", "Vault/Map.pdf": "", **{f"Vault/{name}": "x" for name in litter}}
    with on_commit(execute=True):
        shown = gm.client.get(send(gm, zipped(notes))["HX-Redirect"]).text
    preview = Job.objects.get()
    assert "Reading your notes" in shown
    shown = gm.get("import_notes", job=preview.pk).text
    assert all(each in shown for each in ("Here is what will come", "Map.pdf", "“&lt;b&gt;Mill”"))
    assert (preview.result["lists"]["skipped"]["count"], Page.objects.exists()) == (1, False)
    assert player.post("begin_notes_import", preview).status_code == 403
    assert player.get("import_notes", job=preview.pk).status_code == send(player, b"").status_code == 403
    for _ in range(2):
        with on_commit(execute=True):
            following = gm.post("begin_notes_import", preview)["HX-Redirect"]
    assert "Your notes are in" in gm.client.get(following).text
    assert (list(wiki(gm)), Job.objects.count()) == (["Nurg"], 2)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Höhle/Café", "utf-8"),
        ("Заметки/Старый город", "cp866"),
        ("メモ/東の塔の表", "cp932"),
        ("Orte/Brücke", "cp850"),
    ],
)
def test_names_survive_a_zip_that_does_not_say_how_it_spells_them(gm, on_commit, name, encoding):
    spelt = unicodedata.normalize("NFD", name) if encoding == "utf-8" else name
    send_and_import(gm, zipped({unmarked(f"{spelt}.md", encoding): "", "Hub.md": f"[[{name}]]"}), on_commit)
    assert wiki(gm)["Hub"].body == f"[[page:{wiki(gm)[name].pk}]]"


def test_notions_zip_of_zips_is_one_export_and_a_damaged_note_is_named(gm, on_commit):
    damaged = zipped({"B.md": "Whole.", "C.md": "Torn."}).replace(b"Torn.", b"Worn.")
    job = send_and_import(
        gm, zipped({"Part-1.zip": zipped({"A.md": "[[B]]"}), "Part-2.zip": damaged}), on_commit
    )
    assert set(wiki(gm)) == {"A", "B"}
    assert [row["path"] for row in job.result["lists"]["skipped"]["rows"]] == ["C.md"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"a.md": "", "../b.md": ""}), "leads outside"),
        (zipped({"a.md": "", "C:\\b.md": ""}), "leads outside"),
        (zipped({"inner.zip": zipped({"/etc/b.md": ""})}), "leads outside"),
        (zipped({"a.md": "x" * 2**20, "b.md": "x"}), "past the limit of 1.0\xa0MB"),
        (zipped({"a.md": "text"})[:-9], "cut short"),
        (zipped({"Page.html": ""}), "no notes in it"),
        (zipped({"campaign.json": "{}"}), "a campaign's archive"),
    ],
    ids=range(7),
)
def test_a_bad_zip_is_refused_and_nothing_is_kept(gm, on_commit, tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(files, "MOST_MB", 1)
    assert cause in send(gm, data).json()["errors"]["notes"][0]
    assert not (Job.objects.exists() or Page.objects.exists() or list(tmp_path.glob("notes/*")))
