from dataclasses import replace

import pytest

from campaign.actions import talk
from campaign.models import EventWords
from table.search import reindex, search
from tests.cast import gather
from world import markup, passages
from world.actions.pages import reveal_passage, write_page
from world.models import PageWords


@pytest.fixture
def group(db):
    return gather()


def found(person, typed, source, seat=None):
    """Each hit's title and snippet."""
    hits = [hit for each in search(seat or person.seat, typed) if each.key == source for hit in each.hits]
    return [tuple("".join(text for text, _ in part) for part in (hit.title, hit.snippet)) for hit in hits]


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Éowyn of Ørsted", "eowyn ORST"),
        ("Große Straße", "strasse"),
        ("Тёмный лес", "ТЕМНЫЙ"),
        ("古い東京の地図", "東京"),
        ("काला किला", "किला"),
        ("100%_sure", "%sure"),
    ],
)
def test_search_is_blind_to_case_and_accents_in_any_script(group, written, typed):
    group.gm.do(write_page, title="Notes", body=written)
    group.gm.do(write_page, title="Other", body="Nothing of the kind")
    group.gm.do(talk.chat, written, group.player.seat.membership)
    assert found(group.player, typed, "pages") == [("Notes", written)]
    assert found(group.player, typed, "log") == [("gm", f"To player: {written}")]
    assert found(group.friend, typed, "log") == []
    assert "<mark>" in group.player.get("search", q=typed, brief=1).text


def test_the_very_title_comes_first_then_titles_then_texts(group):
    for title in ("Nurg", "Nurg Gate", "A road"):
        group.gm.do(write_page, title=title, body="To Nurg")
    assert [title for title, _ in found(group.player, "nurg", "pages")] == ["Nurg", "Nurg Gate", "A road"]


def test_a_players_search_finds_no_secret(group):
    group.gm.do(write_page, title="Vessa the Informer", audience="gms")
    group.gm.do(write_page, title="Vessa's letter", audience="chosen", chosen=[group.friend.user.pk])
    group.gm.do(write_page, title="Inn", body="Ale with [[Vessa the Informer]]. :::secret Vessa lies :::")
    group.creature("Vessa's hound", shown="hidden")
    group.player.do(talk.roll, "2d6", "blind")
    assert search(group.player.seat, "vessa") == []
    assert found(group.player, "2d6", "log") == [] != found(group.gm, "2d6", "log")
    assert found(group.player, "ale", "pages")
    assert "Vessa" not in group.player.get("search", q="ale").text
    assert len(found(group.gm, "vessa", "pages")) == 3
    assert found(group.gm, "vessa", "characters") == [("Vessa's hound", "")]
    assert found(group.friend, "vessa", "pages") == [("Vessa's letter", "")]


def test_a_revealed_passage_can_be_found(group):
    page = group.gm.do(write_page, title="Inn", body="Ale. :::secret Nightshade :::")
    assert search(group.player.seat, "nightshade") == []
    group.gm.do(reveal_passage, page, markup.mark(passages.find(page.body)[0]))
    assert found(group.player, "nightshade", "pages") == [("Inn", "Ale. Nightshade")]


def test_private_notes_and_whispers_are_kept_from_a_gm_even_when_viewing_as_the_player(group):
    group.player.do(write_page, title="Mutiny", audience="private")
    group.player.do(talk.chat, "Mutiny at dawn", group.friend.seat.membership)
    assert {each.key for each in search(group.player.seat, "mutiny")} == {"pages", "log"}
    assert search(group.gm.seat, "mutiny") == []
    assert search(replace(group.player.seat, viewer=group.gm.user), "mutiny") == []


def test_the_bestiary_is_for_gms_and_the_rules_for_all(group):
    assert found(group.gm, "orc", "bestiary")
    assert not found(group.player, "orc", "bestiary")
    assert found(group.player, "saving roll", "rules")


def test_an_undone_event_is_not_found(group):
    group.creature()
    assert found(group.player, "someone arrives", "log")
    group.gm.undo()
    assert not found(group.player, "someone arrives", "log")


def test_reindexing_rebuilds_what_actions_wrote(group):
    group.gm.do(write_page, title="Inn", body="Ale :::secret Nightshade :::")
    before = [list(model.objects.order_by("pk").values()) for model in (EventWords, PageWords)]
    for model in (EventWords, PageWords):
        model.objects.all().delete()
    reindex(group.campaign)
    assert all(before)
    assert [list(model.objects.order_by("pk").values()) for model in (EventWords, PageWords)] == before


def test_markup_in_a_result_stays_text(group):
    group.player.do(talk.chat, "<script>boom</script>")
    assert "&lt;script&gt;<mark>boom</mark>" in group.gm.get("search", q="boom").text
