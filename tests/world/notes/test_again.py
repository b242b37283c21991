"""Importing the same notes a second time."""

import pytest

from tests.world.notes.bringing import bring, changes, text, wiki
from tests.world.writing import publish
from world.models import Revision
from world.notes import importing, storing
from world.notes.merging import BOTH
from world.wiki.actions import write_page

NURG, INN = (
    "A town of nine wells and one gate, by the river.",
    "Warm beds, thin soup and a landlord who listens.",
)
NOTES = {"Places/Nurg.md": f"{NURG} [[Inn]] [[Mill]]", "Places/Inn.md": INN, "Plot.md": "The mayor did it."}


@pytest.fixture
def pages(gm):
    bring(gm, NOTES)
    return wiki(gm)


@pytest.mark.parametrize("top", ["Vault/", "Vault (copy)/", ""])
def test_the_same_notes_change_nothing_whatever_their_folder_is_called(gm, pages, top):
    versions = Revision.objects.count()
    assert not bring(gm, NOTES, top).sentence
    assert (wiki(gm), Revision.objects.count()) == (pages, versions)
    assert changes(bring(gm, NOTES | {"Plot.md": "All new."}, top)) == (0, 1)


def test_a_preview_says_what_the_import_then_does_and_writes_nothing(gm, pages):
    later = NOTES | {"Plot.md": "The miller did it.", "Places/Old/Mill.md": "Still."}
    preview = bring(gm, later, writing=False)
    assert (wiki(gm), text(gm, "Plot")) == (pages, NOTES["Plot.md"])
    assert (
        preview.counts
        == bring(gm, later).counts
        == {"new": 1, "changed": 1, "unchanged": 2, "folders": 1, "pictures": 0}
    )
    assert f"page:{wiki(gm)['Places/Old/Mill'].pk}" in wiki(gm)["Places/Nurg"].body


def test_a_note_that_was_moved_or_renamed_keeps_its_page(gm, pages):
    later = {
        "Places/Nurg.md": NOTES["Places/Nurg.md"],
        "Places/Nurg/Inn.md": f"{INN} More.",
        "Truth.md": NOTES["Plot.md"],
    }
    assert changes(bring(gm, later | {"Other.md": "x"})) == (1, 2)
    now = wiki(gm)
    assert (now["Places/Nurg/Inn"], now["Truth"]) == (pages["Places/Inn"], pages["Plot"])


def test_one_folder_of_the_vault_updates_its_pages_where_they_are(gm, pages):
    assert changes(bring(gm, {"Inn.md": f"{INN} More.", "Gate.md": "Shut."}, "Places/")) == (1, 1)
    assert set(wiki(gm)) == {*pages, "Places/Gate"}


def test_another_vault_with_the_same_file_names_overwrites_nothing(gm, pages):
    assert changes(bring(gm, {"Space/Plot.md": "Aliens, of course."}, "Other game/")) == (1, 0)
    assert text(gm, "Plot") == NOTES["Plot.md"]


def test_a_note_that_was_pasted_by_hand_gets_no_twin(gm):
    gm.do(write_page, title="inn", body=INN)
    assert not bring(gm, {"Inn.md": INN}).sentence
    assert changes(bring(gm, {"Inn.md": "Burnt down."})) == (0, 1)
    assert text(gm, "inn") == "Burnt down."


def test_what_was_changed_here_stays_while_the_note_is_the_same(gm, pages):
    gm.do(write_page, pages["Places/Inn"], title="The Eel", body="Mine.", parent=None, tags=["mine"])
    assert not bring(gm, NOTES).sentence
    assert changes(bring(gm, NOTES | {"Places/Inn.md": f"---\ntags: theirs\n---\n{INN}"})) == (0, 1)
    assert (text(gm, "The Eel"), wiki(gm)["The Eel"].tags) == ("Mine.", ["mine", "theirs"])


@pytest.mark.parametrize(
    "theirs", ["Theirs.", "Theirs ::: and more.", "Theirs %% unclosed", "```\nTheirs :::secret"]
)
def test_both_texts_are_kept_where_both_changed_and_the_notes_is_secret(gm, player, pages, theirs):
    gm.do(write_page, pages["Plot"], body="Mine.", audience="everyone")
    for note in ("An earlier try.", theirs):
        assert [each.path for each in bring(gm, NOTES | {"Plot.md": note}).lists["both"]] == ["Plot.md"]
    assert text(player, "Plot") == "Mine."
    assert (text(gm, "Plot").count(BOTH), "Theirs" in text(gm, "Plot"), "earlier" in text(gm, "Plot")) == (
        1,
        True,
        False,
    )
    assert "Theirs" not in player.get("page_history", pages["Plot"]).text
    assert not bring(gm, NOTES | {"Plot.md": theirs}).sentence


def test_a_secret_marked_here_is_not_lost_to_a_changed_note(gm, pages):
    gm.do(write_page, pages["Plot"], body=":::secret The mayor did it. :::")
    assert bring(gm, NOTES | {"Plot.md": "The mayor did it. Twice."}).lists["both"]


def test_a_shown_page_tells_players_nothing_new_however_often_its_note_changes(gm, player, pages):
    gm.do(write_page, pages["Places/Inn"], audience="everyone")
    for more in ("He is a lich.", "He is a lich.\n\nAnd a spy."):
        report = bring(gm, NOTES | {"Places/Inn.md": f"---\naliases: Lich Hall\n---\n{INN}\n\n{more}"})
        assert [len(report.lists[name]) for name in ("guarded", "remarks")] == [1, 1]
    assert (text(player, "Places/Inn"), wiki(gm)["Places/Inn"].aliases) == (INN, [])
    assert "And a spy." in text(gm, "Places/Inn")
    seen = [player.get(route, pages["Places/Inn"]).text for route in ("page", "page_history")]
    assert "lich" not in str([*seen, player.get("table").text]).lower()


def test_an_import_that_was_cut_short_is_finished_by_the_next(gm, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storing, "store", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            bring(gm, NOTES)
    assert changes(bring(gm, NOTES)) == (3, 0)
    assert (text(gm, "Places/Inn"), Revision.objects.count()) == (INN, 4)


def test_a_page_that_is_saved_during_an_import_loses_nothing(gm, pages, monkeypatch):
    perform = importing.perform

    def after_a_save(*arguments):
        monkeypatch.undo()
        gm.do(write_page, pages["Plot"], body="Just typed.")
        return perform(*arguments)

    monkeypatch.setattr(importing, "perform", after_a_save)
    bring(gm, NOTES | {"Plot.md": "From the note."})
    assert all(each in text(gm, "Plot") for each in ("Just typed.", "From the note."))


def test_a_players_page_of_the_same_name_is_left_alone(gm, player):
    player.do(publish, title="Inn", body="We owe them six gold.")
    assert changes(bring(gm, {"Places/Inn.md": INN})) == (1, 0)
    assert text(player, "Inn") == "We owe them six gold."


def test_an_empty_file_blanks_no_page(gm, pages):
    assert not bring(gm, NOTES | {"Plot.md": ""}).sentence
    assert changes(bring(gm, NOTES | {"Plot.md": "Back."})) == (0, 1)
    assert text(gm, "Plot") == "Back."


def test_a_folder_takes_the_page_that_has_its_name(gm):
    gm.do(write_page, title="Places", body="Our atlas.")
    bring(gm, NOTES)
    assert text(gm, "Places") == "Our atlas."
    assert [each.body for each in wiki(gm)["Places"].revisions.all()] == ["Our atlas."]
    assert "Places/Inn" in wiki(gm)


def test_a_moved_note_never_puts_its_page_inside_itself(gm, pages):
    gm.do(write_page, pages["Plot"], parent=pages["Places/Inn"])
    bring(gm, {"Places/Nurg.md": NOTES["Places/Nurg.md"], "Plot.md": NOTES["Plot.md"], "Plot/Inn.md": INN})
    assert set(wiki(gm)) == {"Places", "Places/Nurg", "Places/Inn", "Places/Inn/Plot"}
