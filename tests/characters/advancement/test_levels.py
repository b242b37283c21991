import pytest

from characters.advancement.chart import xp_chart
from characters.advancement.experience import award_xp
from rules import tnt


def earn(group, who, xp):
    group.gm.do(award_xp, {who: xp}, "Deeds")


def test_a_dwarf_warrior_gains_the_class_points_and_one_free_point(group, player, borin):
    earn(group, borin, 300)
    for page in (player.get("sheet", borin), player.get("table"), player.get("campaign")):
        assert player.url("level_up", borin) in page.text
    assert "STR 20 → 23" in player.get("level_up", borin, preview=1, level=2, point_2_1="STR").text
    assert player.post("level_up", borin, level=2, point_2_1="STR").status_code == 200
    scores = {"STR": 23, "DEX": 18, "CON": 16, "INT": 14, "LUC": 14, "CHA": 12, "ESS": 11}
    assert group.loaded(borin).hero.attributes == scores
    assert player.url("level_up", borin) not in player.get("sheet", borin).text
    assert "STR +3, DEX +2, CON +1 and CHA +1" in player.get("sheet_history", borin).text


def test_a_crafts_edge_says_when_it_will_first_make_something(group, sefa):
    earn(group, sefa, 600)
    points = {"preview": 1, "level": 3, "point_3_1": "ESS", "point_3_2": "ESS"}
    assert "takes level 8." in group.gm.get("level_up", sefa, edge="Brew Potions", **points).text
    plain = group.gm.get("level_up", sefa, edge="Tracking", **points).text
    assert "New Edge: Tracking" in plain
    assert "simplest" not in plain


def test_a_human_places_two_points(group, sefa):
    earn(group, sefa, 600)
    assert "point_3_2" in group.gm.post("level_up", sefa, level=3, point_3_1="ESS").json()["errors"]
    group.gm.post("level_up", sefa, level=3, point_3_1="ESS", point_3_2="ESS")
    assert group.loaded(sefa).hero.attributes["ESS"] == 13


def test_several_levels_are_taken_in_a_row_and_a_second_pick_raises_the_rank(group, player, borin):
    earn(group, borin, 4500)
    assert "2 more can be taken" in player.get("level_up", borin).text
    for run in ([2, 3, 4], [5, 6]):
        points = {f"point_{level}_1": "INT" for level in run}
        player.post("level_up", borin, level=run, edge="Weapon Specialisation", family="polearms", **points)
    now = group.loaded(borin).hero
    assert (now.attributes["STR"], now.attributes["INT"]) == (30, 19)
    assert now.edges == (tnt.EdgePick("Weapon Specialisation", 2, "polearms"),)
    assert "The next Edge comes at level 9, 6,300 XP from now" in player.get("sheet_edges", borin).text


def test_a_level_is_taken_once_and_only_by_its_player_when_it_is_earned(group, player, friend, borin):
    form = {"level": 2, "point_2_1": "STR"}
    assert "takes 300 XP" in player.post("level_up", borin, **form).text
    earn(group, borin, 900)
    assert friend.post("level_up", borin, **form).status_code == 403
    assert [player.post("level_up", borin, **form).status_code for _ in range(2)] == [200, 422]
    assert group.loaded(borin).character.level_taken == 2


@pytest.mark.parametrize("edge", tnt.standard_book().edges.names)
def test_an_edge_left_for_later_can_be_any_of_them_but_only_one(group, player, edge):
    hero = group.hero("borin", xp=900)
    choices = {"family": "axes", "armour": "Mail"}
    assert player.post("pick_edge", hero, edge=edge, **choices).status_code == 200
    assert [pick.edge for pick in group.loaded(hero).hero.edges] == [edge]
    assert player.post("pick_edge", hero, edge="Snap Shot").status_code == 422


def test_an_edge_needs_its_choice_and_stops_at_its_last_rank(group, player):
    hero = group.hero("borin", xp=4500, edges=(tnt.EdgePick("Tracking"),))
    assert "armour" in player.post("pick_edge", hero, edge="Armour Specialisation").json()["errors"]
    assert "goes no higher" in player.post("pick_edge", hero, edge="Tracking").json()["errors"]["edge"][0]


def test_the_chart_steps_through_the_log_under_the_next_level():
    chart = xp_chart([450, -225, 0], 225)
    assert chart.line.split()[1:5] == ["25.00,100.00", "25.00,50.00", "50.00,50.00", "50.00,75.00"]
    assert [(mark.level, mark.y) for mark in chart.thresholds] == [(3, "0.00"), (2, "66.67")]
    assert len(xp_chart([10**9], 10**9).thresholds) <= 5
