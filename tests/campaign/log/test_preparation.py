import re
from pathlib import Path

from django.conf import settings

from adventures.prepare.actions import add_adventure
from campaign.log import feed, index, preparation
from campaign.log.lines import GMS
from rules.adventures.markdown_file import read_markdown
from tests.long_log import append
from tests.world.writing import publish
from world.settings.actions import add_setting
from world.wiki.actions import write_page

SAID = re.compile(r'\b(?:act\.say\(\s*|tell\(\s*act,\s*[\w.\[\]]+,\s*)"(\w+)",')
APPS = "adventures campaign characters combat delvekeep magic parties religions table world"


def drawn(person, **asked):
    return " ".join(line["text"] for it in feed.page(person.seat, **asked).entries for line in it.lines)


def test_every_kind_of_line_is_either_play_or_preparation():
    sources = (path for app in APPS.split() for path in Path(settings.BASE_DIR, app).rglob("*.py"))
    said = {kind for path in sources for kind in SAID.findall(path.read_text(encoding="utf-8"))}
    filtered = {kind for _, kinds in index.FAMILIES.values() for kind in kinds.split()}
    chosen = [*preparation.PLAY, *preparation.UPKEEP, *preparation.UNSHARED, preparation.REMARK]
    assert {"round", "heal", "encounter"} <= said
    assert (said | filtered) - set(chosen) == set()
    assert len(chosen) == len(set(chosen))


def test_a_page_for_the_gms_is_preparation_and_one_for_players_is_play(gm, player):
    at = gm.last_event().number
    gm.do(write_page, title="Vault", body="", audience="gms")
    gm.do(write_page, title="Diary", body="", audience="private")
    gm.do(publish, title="Harbour", body="")
    player.do(write_page, title="Hunches", body="", audience="private")
    for shown in (drawn(gm), gm.get("table", after=at).text, gm.get("whole_log").text):
        assert [each in shown for each in ("“Vault", "“Diary", "“Harbour")] == [False, False, True]
    for route, asked in (("table", {"after": at}), ("log", {}), ("whole_log", {})):
        assert "“Vault" in gm.get(route, preparation=1, **asked).text
        assert "Vault" not in player.get(route, preparation=1, **asked).text
    assert "Hunches" in drawn(player)
    assert "“Vault" in gm.get("log", before=at + 2).text


def test_undoing_preparation_is_preparation(gm):
    gm.do(add_adventure, read_markdown("# Cellar\n## Stair\nDamp."))
    assert "Redo" in gm.post("undo", gm.last_event().number).text
    assert "Cellar" not in drawn(gm)
    assert drawn(gm, preparation=True).count("Cellar") == 2


def test_much_preparation_leaves_the_log_as_it_was_and_is_not_news(group, gm, django_assert_num_queries):
    gm.post("chat", text="Good night")
    read = gm.last_event().number
    append(group, [("notes", "Notes come in.", GMS)] * 500)
    seat = gm.seat
    with django_assert_num_queries(1):
        page = feed.page(seat, left_off=read)
    assert (page.entries[-1].lines[0]["text"], page.unread) == ("Good night", [])


def test_adding_the_setting_is_preparation_though_the_players_are_told(gm, player):
    gm.do(add_setting)
    assert ["Khazan setting" in drawn(each) for each in (gm, player)] == [False, True]
