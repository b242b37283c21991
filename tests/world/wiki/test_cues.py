import json
import re
from html import unescape
from importlib import import_module
from io import BytesIO

import pytest
from django.apps import apps
from django.utils import timezone

from campaign.models import Event
from combat.encounters.actions import prepare
from delvekeep.archive import container, import_campaign
from delvekeep.downloads.wiki import write_wiki
from delvekeep.search import search
from tests.cast import Person, gather
from tests.delvekeep.archive.test_archive import exported
from tests.rezipped import unzipped
from tests.world.wiki.test_stored_pages import stored
from tests.world.writing import buttons, edit, open_to_edits, publish, read, reveal, text
from world import access
from world.journal import actions as journal
from world.journal.recap_draft import escaped
from world.models import Night, Page, Recap
from world.wiki import markup
from world.wiki.actions import write_page

TRAP = "The floor gives {roll 7d6 wyvern}. Then dust."


def cues_on(response):
    return [
        json.loads(unescape(it))["cue"] for it in re.findall(r'cue" [^>]*hx-vals="([^"]+)"', response.text)
    ]


def recap_of(gm, words):
    night = Night.objects.create(campaign=gm.campaign, starts_at=timezone.now(), zone="UTC", first_event=1)
    recap = Recap.objects.create(campaign=gm.campaign, night=night, title="First", published=True)
    gm.do(journal.edit, recap, {"text": words})
    return recap


@pytest.mark.parametrize("game", ["tnt", "pool"])
def test_a_gm_presses_a_cue_in_a_page_on_the_table_pinned_or_in_a_recap(group, game):
    gm = gather("2", game).gm
    page = gm.do(publish, title="Hall", body=TRAP)
    gm.post("show_page", page)
    gm.post("pin_page", page=page.pk)
    (cue,) = cues_on(gm.get("page", page))
    assert cues_on(gm.get("table")) == [cue, cue]
    assert cues_on(gm.get("recap", recap_of(gm, TRAP))) == [cue]
    assert gm.post("do_cue", cue=cue).status_code == 200
    assert gm.last_event().lines[0]["text"] == "wyvern (7d6)"


def test_a_cue_that_cannot_be_read_is_marked_and_a_preview_has_no_buttons(gm):
    page = gm.do(publish, title="Hall", body="{table Nowhere} and {curly} `{roll 1d6}`")
    assert 'Cannot be done. There is no table called "Nowhere". and {curly} {roll 1d6}' in read(gm, page)
    for preview in (gm.post("preview_page", body=TRAP), gm.post("preview_recap", text=TRAP)):
        assert '<span class="cue">' in preview.text
        assert "hx-post" not in preview.text


def test_no_road_takes_a_cue_to_a_player(gm, player):
    lair = gm.do(publish, title="Lair")
    page = gm.do(open_to_edits, title="Hall", body=f"{TRAP} :::secret A lever {{roll 7d6 wyvern}} juts. :::")
    edit(gm, page, body=text(gm, page) + "\n\n{roll 7d6 wyvern; reveal [[Lair]]}")
    assert len(cues_on(gm.get("page", page))) == 3
    assert len(buttons(gm, page, "Reveal")) == 1
    reveal(gm, page)
    gm.post("show_page", page)
    recap, download = recap_of(gm, TRAP), BytesIO()
    write_wiki(player.seat, download)
    sent = [
        *(player.get(route, page).text for route in ("page", "edit_page", "page_history")),
        *(player.get(route).text for route in ("table", "journal", "campaign", "log")),
        player.get("recap", recap).text,
        player.get("page_history", page, to=1).text,
        str([*unzipped(download.getvalue()).values(), search(player.seat, "floor")]),
        str(list(Event.objects.values_list("lines", flat=True))),
    ]
    assert [each for each in sent if "wyvern" in each or "7d6" in each] == []
    assert read(player, page) == "The floor gives. Then dust. A lever juts."
    assert search(player.seat, "wyvern") == [] != search(gm.seat, "wyvern")
    assert [list(access.backlinks(it.seat, f"page:{lair.pk}")) for it in (player, gm)] == [[], [page]]


def test_what_a_player_writes_is_never_a_cue_and_comes_back_as_typed(gm, player):
    words = "I say {xp 5000} and `{go on}` and {set sail"
    page = player.do(write_page, title="Plan", body=words, audience="private")
    assert edit(player, page, audience="everyone").status_code == 200
    assert text(player, page) == words
    edit(gm, page, body=text(gm, page) + "\n\nNo.")
    assert read(gm, page) == read(player, page) == words.replace("`", "") + " No."
    assert "I say {xp 5000}" in player.post("preview_page", body=words).text
    assert "\\" not in str(search(player.seat, "sail"))
    assert "cue" not in markup.render(gm.seat, escaped(words))


def test_a_note_that_a_former_gm_shares_has_no_cues(gm, player):
    page = player.do(write_page, title="Plan", audience="private")
    Page.objects.update(body="Then {xp 5000}")
    player.do(write_page, page, audience="everyone")
    assert read(gm, page) == read(player, page) == "Then {xp 5000}"


@pytest.mark.parametrize(
    "typed", ["{xp 9}\n{old}", "{old}\n{xp 9}", "`{old}` {xp 9}", "```\n```\n{xp 9}{old}"]
)
def test_a_players_edit_beside_a_cue_keeps_it_the_gms_only_one(gm, player, typed):
    page = gm.do(open_to_edits, title="Hall", body=TRAP)
    assert edit(player, page, body=typed.replace("{old}", text(player, page))).status_code == 200
    assert cues_on(gm.get("page", page)) == ["roll 7d6 wyvern"]
    assert "{xp 9}" in read(player, page)
    assert "wyvern" not in read(player, page)


def test_braces_stored_before_there_were_cues_read_the_same(gm, player):
    page, recap = stored((gm, "We {roll barrels} home")), recap_of(gm, "We {roll barrels} home")
    import_module("world.migrations.0006_plain_braces").escape_braces(apps, None)
    assert read(gm, page) == read(player, page) == "We {roll barrels} home"
    assert "We {roll barrels} home" in player.get("recap", recap).text
    assert text(player, page.revisions.get()) == "We {roll barrels} home"
    assert "Inn" in str(search(player.seat, "barrels"))


@pytest.mark.parametrize(("version", "cues"), [(1, 0), (container.VERSION, 1)])
def test_an_archive_has_cues_only_if_its_format_had(gm, monkeypatch, version, cues):
    gm.do(publish, title="Hall", body=TRAP)
    with monkeypatch.context() as patch:
        patch.setattr(container, "VERSION", version)
        data = exported(gm)
    there = Person(gm.user, import_campaign(gm.user, BytesIO(data)))
    assert len(cues_on(there.get("page", Page.objects.get(campaign=there.campaign)))) == cues


def test_a_saved_encounters_notes_have_cues(gm):
    encounter = gm.do(prepare, "Ambush", notes="They carry {loot 5 GP}\n<script>and</script> {nothing}")
    page = gm.get("encounter", encounter)
    assert cues_on(page) == ["loot 5 GP"]
    assert "&lt;script&gt;and&lt;/script&gt; {nothing}" in page.text
