import re
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from adventures.models import Place
from adventures.play import runs
from adventures.prepare.actions import write_place
from campaign.awaited.marks import note_seen
from campaign.clock import advance
from campaign.log.lines import GMS
from campaign.models import LogIndexEntry
from combat.fights.actions import start_fight
from combat.rounds.apply import apply_round
from combat.rounds.roll import roll_round
from table.story.paging import PAGE
from tests.adventures.delving import entered, go
from tests.campaign.log.test_filters import effort
from tests.delvekeep.archive.test_archive import exported, folders, imported  # noqa: F401
from tests.long_log import append, long_story, story_pages
from tests.table.story.reading import followed, news, read, story, words

CAVES = """# Caves
## 1. Mouth
> A cold wind blows.
- [[Crypt|Go in]]
## 2. Crypt
> Pillars drip.

Nightshade grows here.
- [[Mouth|Back out]]
"""


def tell(group, count):
    """Gives the number of the Event before the first."""
    before = group.gm.last_event().number
    append(group, [("story", f"Verse {number}.") for number in range(1, count + 1)])
    return before


def verses(page):
    return [int(each) for each in re.findall(r"Verse (\d+)", words(page))]


@pytest.mark.parametrize("cast", ["group", "pool_group"])
def test_it_tells_posts_and_outcomes_and_leaves_out_the_rest(request, cast):
    group = request.getfixturevalue(cast)
    gm, player = group.gm, group.player
    player.post("chat", text="Who has the snacks?")
    gm.do(advance, 600)
    gm.do(lambda act: act.say("loot", "A ruby."))
    gm.do(lambda act: act.say("adventure", "The GM prepares a tomb.", to=GMS))
    gm.do(lambda act: act.say("save", "A lurker listens.", to=GMS))
    gm.do(lambda act: act.say("death", "A mistake."))
    gm.undo()
    told = read(player)
    assert told.index("snacks") < told.index("A ruby.")
    assert not re.search("Time passes|lurker|mistake|joins", told)
    assert "lurker" in read(gm)
    assert "tomb" not in read(gm)
    assert "snacks" not in words(followed(player, story(player), "Hide table talk"))
    gm.undo()
    assert read(player).count("A mistake.") == 1


def test_a_round_is_one_line_that_opens(gm, player, aldric):
    fight = gm.do(start_fight, [aldric], "Rat 1")
    note_seen(player.seat, gm.last_event().number, read=True)
    gm.do(roll_round, fight)
    rolled = gm.last_event().number
    player.post("chat", text="Well?")
    gm.do(apply_round, fight)
    page = story(player, at=rolled)
    (summary,) = re.findall(r'class="round-of">\s*<summary>(.*?)</summary>', page, re.DOTALL)
    assert "Round 1:" in summary
    told = words(page)
    assert told.index("A fight begins") < told.index("Well?") < told.index("Round 1 is rolled")
    assert "Well? You left off here: 1 new" in told
    assert "is-round sought" in page


def test_a_place_has_its_text_only_while_players_may_see_it(gm, player, aldric):
    row = entered(gm, CAVES)
    go(gm, "Go in")
    told = read(player)
    assert told.index("A cold wind blows.") < told.index("goes on: Go in.") < told.index("Pillars drip.")
    assert not re.search("Crypt|Nightshade", story(player))
    assert "Crypt" in read(gm)
    gm.undo()
    assert "Pillars" not in story(player)
    gm.do(runs.start_afresh, row)
    assert "cold wind" not in story(player)


def test_what_is_written_into_a_place_that_the_party_left_stays_out(gm, player, aldric):
    entered(gm, CAVES)
    go(gm, "Go in")
    mouth = Place.objects.get(number=1)
    text = mouth.text.replace("blows.", "blows.\n>\n> A dragon has come.")
    gm.do(write_place, mouth, mouth.heading, text)
    assert "cold wind" in read(player)
    assert "dragon" not in read(player)
    assert "Pillars drip." in read(imported(exported(gm)))


def test_its_pages_hold_every_entry_once_in_both_directions(group, player):
    tell(group, 2 * PAGE + 5)
    pages = [story(player)]
    while ">Earlier<" in pages[0]:
        pages.insert(0, followed(player, pages[0], "Earlier"))
    onward = [followed(player, pages[-1], "The beginning")]
    while ">Later<" in onward[-1]:
        onward.append(followed(player, onward[-1], "Later"))
    for each in (pages, onward):
        assert [number for page in each for number in verses(page)] == list(range(1, 2 * PAGE + 6))
        assert ["data-reads" in page for page in each] == [False, False, True]


def test_it_opens_at_any_event(group, player):
    before = tell(group, 2 * PAGE)
    assert re.search(r"sought.*?Verse (\d+)", story(player, at=before + 20), re.DOTALL)[1] == "20"
    assert verses(story(player, at=1))[0] == 1
    assert verses(story(player, at=10**14))[-1] == 2 * PAGE
    assert player.get("story", at="x").status_code == 400


def test_it_opens_where_the_reader_left_off_and_the_line_stays_put(group, gm, player):
    before = tell(group, 10)
    note_seen(player.seat, before + 7, read=True)
    page = story(player)
    assert "Verse 7. You left off here: 3 new Verse 8." in words(page)
    note_seen(player.seat, before + 10, read=True)
    gm.do(lambda act: act.say("story", "Verse 11."))
    assert "Verse 7. You left off here: 4 new Verse 8." in words(news(player, page))
    caught_up = story(gm)
    gm.do(lambda act: act.say("story", "Verse 12."))
    assert verses(news(gm, caught_up)) == list(range(1, 13))
    assert "left off" not in news(gm, caught_up)


def test_the_line_is_on_one_page_however_far_back(group, player):
    before = tell(group, 3 * PAGE)
    note_seen(player.seat, before + 10, read=True)
    page = story(player)
    assert "Verse 10. You left off here: 99+ new" in words(page)
    assert "data-reads" not in page
    later = followed(player, page, "Later")
    assert "left off here" not in later
    assert "99+ new since you left off" in later
    table = player.get("table").text
    assert "left off" not in table
    assert f"left={before + 10}" in table
    earlier = player.get("log", before=before + 20, left=before + 10).text
    assert earlier.index("Verse 10.") < earlier.index("You left off here") < earlier.index("Verse 11.")


def test_a_save_is_answered_there(gm, player, aldric):
    page = story(player)
    gm.post("ask_for_save", who=[aldric.pk], attribute="DEX", target=10)
    player.client.post(re.search(r'hx-post="([^"]*/saves/\d+/)"', news(player, page))[1])
    assert "Aldric: DEX save against 10" in read(player)


def test_the_migration_files_what_an_action_would_have(gm, player, aldric):
    entered(gm, CAVES)
    player.post("chat", text="Hello.")
    go(gm, "Go in")
    gm.undo()
    rows = LogIndexEntry.objects.filter(heading__regex=":(story|aside):")
    filed = sorted(rows.values_list("heading", "number"))
    rows.delete()
    import_module("table.migrations.0001_story_index").file_the_story(
        apps, SimpleNamespace(connection=connection)
    )
    assert sorted(rows.values_list("heading", "number")) == filed != []


@pytest.mark.slow
def test_a_page_costs_no_more_queries_or_rows_in_a_longer_log(db):
    def costs(seat, first):
        for read_page in story_pages(seat, first).values():
            read_page()
            with CaptureQueriesContext(connection) as made:
                steps = effort(read_page)
            yield len(made), steps

    # Postgres rightly reads a small table whole, when it wants a few hundred of its rows.
    short, long = long_story(1000), long_story(50_000 if connection.vendor == "postgresql" else 8000)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE campaign_event, campaign_logindexentry")
    for (queries, steps), (more_queries, more_steps) in zip(costs(*short), costs(*long), strict=True):
        assert more_queries == queries <= 14
        assert more_steps <= steps * 1.1


def test_a_round_has_each_roll_once_and_who_falls_beneath_it(gm, player, aldric):
    fight = gm.do(start_fight, [aldric], "Rat 1")
    gm.do(roll_round, fight)
    gm.do(apply_round, fight)
    for person in (gm, player):
        inside, _, beneath = (
            story(person).partition('class="round-of"')[2].rpartition("</div>\n    </details>")
        )
        assert inside.count(f">{aldric}: ") == 1
        assert "Rat is dead" in beneath


def test_what_the_reader_posted_is_not_new_to_them(gm, player):
    gm.post("chat", text="Read.")
    note_seen(player.seat, gm.last_event().number, read=True)
    player.post("chat", text="Mine.")
    assert "left off" not in story(player) + player.get("table").text
    gm.post("chat", text="Theirs.")
    player.post("chat", text="Mine again.")
    assert "Mine. You left off here: 1 new" in read(player)
    assert "Theirs." in player.get("table").text.partition("Mine.")[2].partition("You left off")[2]
