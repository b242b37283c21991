from dataclasses import replace

import pytest

from campaign.chat import actions as chat
from campaign.log import search as log
from campaign.models import EventWords
from characters.models import Item
from delvekeep.search import reindex, search
from plumbing.words import Query
from tests.cast import gather
from tests.world.maps.test_maps import upload
from tests.world.writing import publish, reveal
from world.journal import actions as journal
from world.models import PageWords, Recap
from world.nights import actions as nights
from world.wiki.actions import write_page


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
    group.gm.do(publish, title="Notes", body=written)
    group.gm.do(publish, title="Other", body="Nothing of the kind")
    group.gm.do(chat.chat, written, group.player.seat.membership)
    assert found(group.player, typed, "pages") == [("Notes", written)]
    assert found(group.player, typed, "log") == [("gm", f"To player: {written}")]
    assert found(group.friend, typed, "log") == []
    assert "<mark>" in group.player.get("search", q=typed, brief=1).text


def test_the_very_title_comes_first_then_titles_then_texts(group):
    for title in ("Nurg", "Nurg Gate", "A road"):
        group.gm.do(publish, title=title, body="To Nurg")
    assert [title for title, _ in found(group.player, "nurg", "pages")] == ["Nurg", "Nurg Gate", "A road"]


def test_a_players_search_finds_no_secret(group):
    group.gm.do(write_page, title="Vessa the Informer", audience="gms")
    group.gm.do(write_page, title="Vessa's letter", audience="chosen", chosen=[group.friend.user.pk])
    group.gm.do(publish, title="Inn", body="Ale with [[Vessa the Informer]]. :::secret Vessa lies :::")
    group.creature("Vessa's hound", shown="hidden")
    group.player.do(chat.roll, "2d6", "blind")
    assert search(group.player.seat, "vessa") == []
    assert found(group.player, "2d6", "log") == [] != found(group.gm, "2d6", "log")
    assert found(group.player, "ale", "pages")
    assert "Vessa" not in group.player.get("search", q="ale").text
    assert len(found(group.gm, "vessa", "pages")) == 3
    assert found(group.gm, "vessa", "characters") == [("Vessa's hound", "")]
    assert found(group.friend, "vessa", "pages") == [("Vessa's letter", "")]


def test_a_revealed_passage_can_be_found(group):
    page = group.gm.do(publish, title="Inn", body="Ale. :::secret Nightshade :::")
    assert search(group.player.seat, "nightshade") == []
    reveal(group.gm, page)
    assert found(group.player, "nightshade", "pages") == [("Inn", "Ale. Nightshade")]


def test_private_notes_and_whispers_are_kept_from_a_gm_even_when_viewing_as_the_player(group):
    group.player.do(write_page, title="Mutiny", audience="private")
    group.player.do(chat.chat, "Mutiny at dawn", group.friend.seat.membership)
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
    group.gm.do(publish, title="Inn", body="Ale :::secret Nightshade :::")
    before = [list(model.objects.order_by("pk").values()) for model in (EventWords, PageWords)]
    for model in (EventWords, PageWords):
        model.objects.all().delete()
    reindex(group.campaign)
    assert all(before)
    assert [list(model.objects.order_by("pk").values()) for model in (EventWords, PageWords)] == before


def test_markup_in_a_result_stays_text(group):
    group.player.do(chat.chat, "<script>boom</script>")
    assert "&lt;script&gt;<mark>boom</mark>" in group.gm.get("search", q="boom").text


def test_a_link_is_found_by_what_this_reader_sees_of_it(group):
    gm, player = group.gm, group.player
    well = gm.do(publish, title="Old Well")
    gm.do(write_page, title="Vessa", audience="gms")
    gm.do(publish, title="Crypt")
    group.creature("Grik")
    body = "By the [[Old Well]] [[Vessa|a widow]] and [[Grik]] sit. [[Mutiny]] :::secret [[Crypt]] :::"
    gm.do(publish, title="Inn", body=body)
    gm.do(write_page, well, title="Dry Cistern")

    def finds_the_inn(person, typed):
        return "Inn" in [title for title, _ in found(person, typed, "pages")]

    assert all(finds_the_inn(player, typed) for typed in ("cistern sit", "widow", "grik", "mutiny"))
    assert not any(finds_the_inn(player, typed) for typed in ("well", "vessa", "crypt", "page"))
    assert all(finds_the_inn(gm, typed) for typed in ("vessa", "mutiny", "crypt"))


def test_players_find_a_recap_once_it_is_published_but_not_its_secrets(group):
    night = group.gm.do(nights.start)
    group.gm.do(nights.end, night, 3, [])
    recap = Recap.objects.get()
    group.gm.do(journal.edit, recap, {"title": "Flood", "text": "We swam. :::secret Nightshade :::"})
    assert found(group.gm, "nightshade", "recaps")
    assert not found(group.player, "swam", "recaps")
    group.gm.do(journal.publish, recap)
    assert found(group.player, "swam", "recaps") == [("Flood", "We swam.")]
    assert not search(group.player.seat, "nightshade")


def test_players_find_only_the_pins_that_they_can_see(group):
    chart = upload(group)
    group.gm.post("place_pin", chart, label="Mill pond", x=1, y=2, shown="on")
    group.gm.post("place_pin", chart, label="Mill hoard", x=1, y=2)
    assert len(found(group.gm, "mill", "maps")) == 2
    assert found(group.player, "mill", "maps") == [("Mill pond", "")]
    group.gm.post("share_map", chart)
    assert not found(group.player, "mill", "maps")


def test_gear_is_found_on_the_sheets_that_the_reader_may_open(group):
    name = Item.objects.filter(purse=group.hero("aldric").purse_id).first().name
    assert (name, "") in found(group.friend, name, "gear")
    purse = group.creature(shown="hidden").purse_id

    def arm(act):
        Item(campaign=act.campaign, purse_id=purse, name="Venom vial").save()
        act.say("gear", "Something clinks.")

    group.gm.do(arm)
    assert found(group.gm, "venom", "gear") == [("Venom vial", "")]
    assert not found(group.friend, "venom", "gear")


@pytest.mark.parametrize("rebuilt", [False, True])
def test_skipping_blocks_of_the_log_loses_no_match(group, monkeypatch, rebuilt):
    monkeypatch.setattr(log, "BLOCK", 3)
    monkeypatch.setattr(log, "_BRIDGE", 3)
    said = [f"owl {n}" if n in (0, 1, 2, 9, 19) else f"rat {n}" for n in range(20)]
    for n, text in enumerate(said):
        group.player.do(chat.chat, text, group.friend.seat.membership if n == 9 else None)
    if rebuilt:
        reindex(group.campaign)
    assert EventWords.objects.exclude(digest="").count() >= 6
    assert [text.split()[-1] for _, text in found(group.friend, "ow", "log")] == ["19", "9", "2", "1", "0"]
    assert len(found(group.gm, "owl", "log")) == 4
    assert len(log.find(group.friend.seat, Query.of("owl"), 3)) == 3
