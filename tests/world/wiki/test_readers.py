"""Who reads which page, and what is left when one goes."""

import re
from dataclasses import replace
from datetime import datetime

from parties.access import party
from parties.stash import actions as stash
from tests.cast import gather
from tests.world.maps.test_maps import upload as upload_map
from tests.world.pictures.test_pictures import seen_by, upload
from tests.world.writing import open_to_edits, opened, publish
from world import access
from world.journal import actions as journal
from world.models import Page, Recap
from world.models.pages import Status
from world.nights import actions as nights
from world.nights.schedule import Schedule
from world.wiki import markup, revisions
from world.wiki.actions import write_page


def test_a_gm_viewing_as_a_player_gets_nothing_that_is_the_players_alone(gm, player):
    markdown, sketch = upload(player)
    inn = gm.do(publish, title="Inn")
    note = player.do(write_page, title="Mutiny", body=f"[[Inn]] {markdown}", audience="private", parent=inn)
    poem = player.do(write_page, title="Poem", body="Mutiny", audience="private")
    poem = player.do(write_page, poem, body="Roses", audience="everyone")
    token = player.do(nights.renew_feed).token
    assert token in player.get("nights").text
    gm.post("view_as", player.seat.membership)
    for route, *ids in (["wiki"], ["page", inn], ["page_history", poem], ["new_page"], ["nights"], ["log"]):
        seen = gm.get(route, *ids).text
        assert "You are viewing as" in seen
        assert "Mutiny" not in seen
        assert token not in seen
    assert gm.get("link_suggestions", q="mut").json() == {"links": []}
    assert gm.get("page", note).status_code == gm.get("picture", sketch).status_code == 404
    borrowed = replace(player.seat, viewer=gm.user)
    assert Schedule(borrowed).feed is None
    assert [each.revision.body for each in revisions.versions(player.seat, poem)] == ["Mutiny", "Roses"]


def test_a_page_for_chosen_players_is_absent_for_the_others(gm, player, friend):
    letter = gm.do(write_page, title="Summons", audience="chosen", chosen=[player.user.pk], tags=["royal"])
    assert "Summons" in player.get("wiki").text
    seen = friend.get("wiki").text + str(friend.reads())
    assert "Summons" not in seen
    assert "royal" not in seen
    assert {friend.get(route, letter).status_code for route in ("page", "edit_page", "page_history")} == {404}


def test_a_secret_parent_is_not_named_and_survives_a_players_edit(gm, player):
    lair = gm.do(write_page, title="Smugglers", audience="gms")
    door = gm.do(open_to_edits, title="Door", parent=lair)
    assert "Smugglers" in gm.get("page", door).text
    assert "Smugglers" not in player.get("page", door).text + player.get("edit_page", door).text
    player.post("edit_page", door, **opened(player, door) | {"body": "Oak"})
    door.refresh_from_db()
    assert (door.body, door.parent) == ("Oak", lair)


def test_deleting_a_page_keeps_its_children_and_the_words_of_links_to_it(gm, player):
    city = gm.do(publish, title="City")
    inn = gm.do(publish, title="Inn", parent=city)
    cellar = gm.do(publish, title="Cellar", parent=inn, body="Under [[Inn|the inn]].")
    assert player.post("delete_page", inn).status_code == 403
    gm.post("delete_page", inn)
    cellar.refresh_from_db()
    assert cellar.parent == city
    assert markup.render(player.seat, cellar.body) == "<p>Under the inn.</p>\n"


def test_a_player_who_deletes_a_page_does_not_destroy_its_secrets(gm, player):
    diary = player.do(write_page, title="Diary", body="Rain.")
    gm.do(write_page, diary, body="Rain. :::secret A spy reads this. :::")
    player.post("delete_page", diary)
    assert not access.pages(player.seat)
    assert "A spy" in gm.get("page", diary).text


def test_links_lead_to_characters_and_gods_and_for_a_gm_to_monsters(group, gm, player):
    hero, book = group.hero("aldric"), gm.seat.book
    god, monster = next(iter(book.gods)).name, next(iter(book.monsters)).name
    group.creature("Lurker", shown="hidden")
    page = gm.do(publish, title="Omen", body=f"[[{hero}]] [[{god}]] [[{monster}|a beast]] [[Lurker]]")
    for person, count in ((gm, 4), (player, 2)):
        urls = re.findall('href="([^"#]+)', markup.render(person.seat, page.body))
        assert [person.client.get(url).status_code for url in urls] == [200] * count
    assert "Lurker" not in player.get("page", page).text


def test_a_recaps_picture_is_seen_once_it_is_published(gm, player):
    markdown, found = upload(gm)
    gm.do(nights.end, gm.do(nights.start), 3, [])
    gm.do(journal.edit, Recap.objects.get(), {"text": markdown})
    assert seen_by(found, player) == [False]
    gm.do(journal.publish, Recap.objects.get())
    assert seen_by(found, player) == [True]


def test_a_pool_campaign_has_the_whole_world_and_its_recap_tells_of_quests_and_loot(db):
    group = gather(game="pool")
    gm, night = group.gm, group.gm.do(nights.start)
    gm.do(write_page, gm.do(publish, title="Find the bell", kind="quest"), status=Status.DONE)
    gm.do(write_page, title="Betrayal", kind="quest", audience="gms")
    gm.do(lambda act: stash.drop_loot(act, party(act.seat, 1), 35))
    gm.do(nights.end, night, 3, [])
    text = Recap.objects.get().text
    for told in ("New quest: “Find the bell”", "bell” is done", "Loot for the party"):
        assert told in text
    assert "Betrayal" not in text
    routes = [["wiki"], ["page", Page.objects.get(title="Find the bell")], ["new_page"], ["maps"]]
    for route in [*routes, ["map", upload_map(group)], ["nights"], ["night", night], ["journal"]]:
        assert gm.get(*route).status_code == group.player.get(*route).status_code == 200


def test_an_answer_reaches_open_schedules_and_no_log(gm, player):
    (night,) = gm.do(nights.propose, "Delve", [datetime(2099, 3, 1, 19)], "UTC")
    at, logs = gm.last_event().number, (gm.reads(), player.reads())
    player.post("answer_night", night, reply="yes")
    assert "1 yes" in gm.get("nights", after=at).text
    assert (gm.reads(), player.reads()) == logs
