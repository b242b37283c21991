import re
from io import BytesIO

import pytest

from adventures.models import RandomTable
from combat.access import running
from combat.encounters import actions as encounters
from delvekeep.archive import import_campaign
from delvekeep.search import search
from tests.adventures.delving import accepted, delve, entered, prepared, table
from tests.cast import Person, gather
from tests.delvekeep.archive.test_archive import exported
from tests.world.wiki.test_cues import cues_on
from tests.world.writing import edit, open_to_edits, publish, read, text
from world.models import Page
from world.wiki import markup
from world.wiki.actions import write_page

BARROW = "# Barrow\n## Door\n## Table: Omens\n1. Crows\n2. Smoke"
BODY = "[[Ambush]], [[Omens]], [[Barrow|the mound]] and a [[Dagger]]."


def links(person, page):
    page.refresh_from_db()
    return re.findall(r'<a href="([^"]+)"', markup.render(person.seat, page.body, page))


def offered(person, typed):
    return [(it["what"], it["link"]) for it in person.get("link_suggestions", q=typed).json()["links"]]


@pytest.fixture
def ambush(gm):
    return gm.do(encounters.prepare, "Ambush", "3 goblins 12")


def test_links_reach_what_the_gm_has_prepared_and_players_get_only_the_item(gm, player, ambush):
    barrow = prepared(gm, BARROW)
    page = gm.do(open_to_edits, title="Plan", body=BODY)
    shop, omens = gm.url("shop") + "?q=Dagger", RandomTable.objects.get().get_absolute_url()
    assert links(gm, page) == [gm.url("encounter", ambush), omens, barrow.get_absolute_url(), shop]
    assert all(gm.client.get(url).status_code == 200 for url in links(gm, page))
    assert (links(player, page), read(player, page)) == ([shop], "…, …, the mound and a Dagger.")
    assert (text(gm, page), text(player, page)) == (BODY, "[[…1]], [[…2]], the mound and a [[Dagger]].")
    assert "Plan" in str(search(gm.seat, "ambush"))
    assert "Plan" in str(search(player.seat, "dagger"))
    assert search(player.seat, "ambush") == []


def test_the_editor_completes_them_for_whoever_may_know(gm, player, ambush):
    prepared(gm, BARROW)
    wanted = [("encounter", "Ambush"), ("table", "Omens"), ("adventure", "Barrow")]
    assert [offered(gm, name)[0] for _, name in wanted] == wanted
    assert [offered(player, name) for _, name in wanted] == [[], [], []]
    assert ("item", "Dagger") in offered(player, "dagg")
    gm.do(publish, title="Ambush")
    assert offered(gm, "ambush") == [("note", "Ambush"), ("encounter", f"encounter:{ambush.pk}")]


def test_a_player_who_guesses_a_name_or_a_key_learns_nothing(gm, player, ambush):
    page = player.do(write_page, title="Guess", body=f"[[Ambush]] [[encounter:{ambush.pk}]]")
    assert (links(player, page), read(player, page)) == ([], "Ambush …")


def test_the_dice_pool_game_links_to_tables_and_has_no_items(group):
    gm = gather("2", "pool").gm
    prepared(gm, BARROW)
    assert len(links(gm, gm.do(publish, title="Plan", body=BODY + "[[item:Dagger]] [[encounter:1]]"))) == 2


def test_a_link_follows_a_new_name_and_keeps_the_old_one_when_its_target_is_gone(gm, player, ambush):
    page = gm.do(publish, title="Plan", body="[[Ambush]]")
    gm.do(encounters.describe, ambush, {"name": "Picnic"})
    assert (read(gm, page), text(gm, page)) == ("Picnic", "[[Picnic]]")
    accepted(gm.post("delete_encounter", ambush))
    assert (read(gm, page), read(player, page)) == ("Ambush", "…")


def test_a_link_that_wanted_a_page_still_does(gm, player):
    page = gm.do(publish, title="Plan", body="[[Ambush]]")
    Page.objects.update(body="[[wanted:Ambush]] [[wanted:Dagger|it]] [[Dagger]]")
    gm.do(encounters.prepare, "Ambush")
    edit(gm, page, body=text(gm, page) + " again")
    assert (links(gm, page), text(player, page)) == ([], "[[Ambush]] it [[Dagger]] again")


def test_only_a_page_with_such_a_link_pays_for_it(gm, ambush):
    gm.do(publish, title="Inn")
    bodies = (f"[[Inn]] [[Unwritten]] {more}" for more in ("", "[[Dagger]] {roll 1d6}", "[[Ambush]] " * 2))
    plain, free, linked = (gm.queries("page", gm.do(publish, title="P", body=body)) for body in bodies)
    assert (free, linked) == (plain, plain + 1)


def test_a_link_in_a_cue_means_what_its_step_needs_and_survives_renaming(group, gm, ambush):
    group.hero("aldric")
    entered(gm, "## Door\n## Pit")
    about, body = (
        gm.do(publish, title="Ambush"),
        "{fight [[Ambush]]} [[Ambush]] {go [[Pit]]} {reveal [[Ambush]]}",
    )
    page = gm.do(publish, title="Plan", body=body)
    assert text(gm, page) == body
    pit = gm.do(publish, title="Pit")
    gm.do(write_page, pit, title="Hole")
    gm.do(write_page, about, title="Rumours")
    gm.do(encounters.describe, ambush, {"name": "Picnic"})
    assert text(gm, page) == "{fight [[Picnic]]} [[Rumours]] {go [[Pit]]} {reveal [[Rumours]]}"
    fight, go, show = cues_on(gm.get("page", page))
    for cue in (go, show, fight):
        accepted(gm.post("do_cue", cue=cue))
    assert delve(gm).place.name == "Pit"
    assert "Rumours" in table(group.player)
    assert running(gm.seat)


def test_loot_keeps_its_name_whatever_becomes_of_a_page_about_it(gm):
    page = gm.do(publish, title="Plan", body="{loot 2 [[Dagger]], [[Torch]]}")
    dagger = gm.do(publish, title="Dagger")
    edit(gm, page, body=text(gm, page) + f" {{lose [[Dagger]], [[page:{dagger.pk}]], [[item:Torch]]}}")
    gm.do(write_page, dagger, title="Dirk")
    assert cues_on(gm.get("page", page)) == [
        "loot 2 [[Dagger]], [[Torch]]",
        "lose [[Dagger]], [[Dirk]], [[Torch]]",
    ]


def test_a_places_notes_link_to_them_too(group, gm, ambush):
    group.hero("aldric")
    prepared(gm, BARROW)
    crypt = entered(gm, "# Crypt\n## Door\nSee [[Ambush]] and [[Omens]].\n## Table: Omens\n1. Rats\n2. Bats")
    assert f'<a href="{crypt.tables.get().get_absolute_url()}">Omens</a>' in table(gm)
    assert f'<a href="{gm.url("encounter", ambush)}">Ambush</a>' in table(gm)


def test_the_links_lead_to_the_copies_in_an_imported_campaign(gm, ambush):
    prepared(gm, BARROW)
    gm.do(publish, title="Plan", body=BODY)
    gm.do(encounters.describe, ambush, {"name": "Picnic"})
    there = Person(gm.user, import_campaign(gm.user, BytesIO(exported(gm))))
    page = Page.objects.get(campaign=there.campaign)
    assert [there.client.get(url).status_code for url in links(there, page)] == [200] * 4


def test_players_read_the_title_of_an_adventure_once_a_party_has_entered_it(gm, player):
    barrow, page = prepared(gm, BARROW), gm.do(open_to_edits, title="Plan", body="We saw [[Barrow]].")
    assert read(player, page) == "We saw …."
    accepted(gm.post("enter_adventure", barrow))
    assert (read(player, page), links(player, page)) == ("We saw Barrow.", [])
    edit(player, page, body=text(player, page) + " [[Barrow]] is cold.")
    assert read(player, page) == "We saw Barrow. Barrow is cold."
    assert links(gm, page) == [barrow.get_absolute_url()] * 2
