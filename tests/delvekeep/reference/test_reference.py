import re
from dataclasses import fields, replace
from pathlib import Path

import pytest

from campaign.book_actions import archive_entry, save_entry
from characters.pool.enrolment import enrol
from delvekeep.reference import pool_charts, tnt_charts
from delvekeep.reference.chapters import chapters, topics
from delvekeep.reference.search import search
from rules import pool, tnt
from tests.invariants.vocabulary import foreign_words

TEMPLATES = Path(__file__).parents[3] / "templates"
GAMES = [("group", "tnt"), ("pool_group", "pool")]


def titles(person, query):
    return [hit.title for hit in search(person.seat, query)]


def row(person, topic, name):
    charts = person.get("rule", topic).context["article"].charts
    return next((row for chart in charts for row in chart.rows if row.name == name), None)


@pytest.mark.parametrize(("fixture", "game"), GAMES)
def test_every_topic_opens_and_every_link_in_it_leads_a_player_somewhere(request, fixture, game):
    player = request.getfixturevalue(fixture).player
    contents, links = player.get("rules").text, set()
    assert len(topics(game)) == sum(len(chapter.topics) for chapter in chapters(game)) > 9
    for slug, topic in topics(game).items():
        assert player.url("rule", slug) in contents
        assert topic.title in player.get("rule", slug).text
        assert set(re.findall(r'href="\.\./([a-z-]+)/"', topic.html)) <= set(topics(game))
        assert "@" not in topic.words
        links |= {place.route for place in topic.places}
    for route in {*links, "house_rules", "rulings"}:
        assert player.client.get(player.url(route), follow=True).status_code == 200, route


@pytest.mark.parametrize(
    ("game", "house", "charts"), [("tnt", tnt.HouseRules, tnt_charts), ("pool", pool.HouseRules, pool_charts)]
)
def test_every_house_rule_and_table_belongs_to_a_topic(game, house, charts):
    every = topics(game).values()
    assert {name for topic in every for name in topic.switches} == {each.name for each in fields(house)}
    assert {name for topic in every for name in topic.tables} == set(charts.CHARTS)


def test_every_topic_that_a_template_links_to_exists():
    linked = [
        ("pool" if {"pool", "conflicts"} & set(file.relative_to(TEMPLATES).parts) else "tnt", slug)
        for file in TEMPLATES.rglob("*.html")
        for slug in re.findall(r'explained[ (][^%}]* rule="([^"]*)"', file.read_text(encoding="utf-8"))
    ]
    assert len(linked) > 20
    assert [(game, slug) for game, slug in linked if slug not in topics(game)] == []


def test_every_number_on_a_sheet_links_to_its_rule(player, aldric):
    sheet = player.get("sheet", aldric).text
    assert sheet.count("Read the rule") == sheet.count('class="why"') > 15
    assert f'href="{player.url("rule", "load")}">Read the rule' in sheet


def test_a_campaign_has_only_its_own_game(pool_group):
    assert pool_group.player.get("rule", "spells").status_code == 404
    assert titles(pool_group.player, "botch") == []
    assert titles(pool_group.player, "fly dragon") == ["Fly Dragon · Skills"]


def test_the_tables_give_true_odds_and_prices(player):
    # Only a botch or a 1 and 2 or 1 and 3 miss 5: five throws in 36.
    assert row(player, "saves", "Easy").cells[2] == "86%"
    assert row(player, "magic-items", "Essence Ring").cells == ("50", "100", "200", "400", "800")
    assert row(player, "levels", "Level 30").cells == ("130,500", 10)
    assert row(player, "shooting", "Long range").cells == ("½ of the range", "−10")


def test_pool_odds_are_exact(pool_group):
    assert row(pool_group.player, "difficulties", "Complex").cells[:3] == (2, "25%", "50%")


def test_homebrew_is_marked_and_what_is_hidden_is_left_out(gm, player):
    rapier = gm.seat.book.items["Rapier"]
    gm.do(save_entry, "items", replace(rapier, name="Épée <b>", aliases=()))
    gm.do(save_entry, "items", replace(rapier, dice=4), "Rapier")
    gm.do(archive_entry, "items", "Halberd", True)
    assert [row(player, "weapons", name).mark for name in ("Épée <b>", "Rapier", "Mace")] == [
        "homebrew",
        "adapted",
        "",
    ]
    assert row(player, "weapons", "Halberd") is None
    assert titles(player, "halberd") == []
    assert titles(player, "EPEE") == titles(player, "épée") == ["Épée <b> · Melee weapons"]
    for page in (player.get("rule", "weapons"), player.get("rules", q="epee")):
        assert "Épée &lt;b&gt;" in page.text


def test_the_bestiary_stays_out(gm, player):
    assert "Ghoul" in gm.seat.book.monsters
    assert titles(player, "ghoul") == []


def test_a_house_rule_shows_its_value_beside_the_rule(gm, player):
    assert "Injuries reduce adds: off" in player.get("rule", "adds").text
    options = gm.seat.campaign.options

    def switch(act, options):
        options.house_rules = {"injuries_reduce_adds": True}
        options.save()
        act.say("campaign", "Injuries count.")

    gm.do(switch, options)
    page = player.get("rule", "adds").text
    assert "Injuries reduce adds: on" in page
    assert "changed in this campaign" in page


def test_search_puts_the_named_thing_first_and_lands_on_it(player):
    assert titles(player, "stunt")[0] == "Stunts"
    assert titles(player, "grapple")[0] == "Grappling"
    for query in ("magic missile", "bodyguard armour"):
        address, anchor = search(player.seat, query)[0].url.split("#")
        assert f'id="{anchor}"' in player.client.get(address).text


def test_a_snippet_shows_the_word_from_deep_in_a_topic(player):
    (hit,) = search(player.seat, "necromagus")
    assert hit.snippet.startswith("… ")
    assert "Necromagus" in hit.snippet


@pytest.mark.parametrize("query", ["", "  ", "(*[", "zz" * 3000])
def test_an_odd_query_finds_nothing(player, query):
    response = player.get("rules", q=query)
    assert (response.status_code, response.context["hits"]) == (200, [])


def test_a_null_in_a_query_is_a_bad_request(player):
    assert player.get("rules", q="\x00").status_code == 400


def test_no_pool_topic_speaks_of_the_other_game(pool_group):
    pages = [pool_group.player.get("rule", slug) for slug in topics("pool")]
    pages += [pool_group.player.get("rules"), pool_group.player.get("rulings")]
    assert [word for page in pages for word in foreign_words(page.text, "pool")] == []


def test_every_number_on_a_pool_sheet_links_to_its_rule(pool_group):
    player = pool_group.player
    wren = player.do(enrol, pool.Hero(name="Wren", attributes={"Body": 3, "Intellect": 2, "Social": 2}))
    sheet = player.get("sheet", wren).text
    assert sheet.count("Read the rule") == sheet.count('class="why"') >= 3
    assert player.url("rule", "attributes") in sheet
