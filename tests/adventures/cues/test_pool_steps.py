import pytest

from characters.models import Character, Item, PendingSkillTest
from characters.pool.enrolment import enrol
from combat.models import Conflict
from rules.pool import Hero
from tests.adventures.delving import accepted, delve, entered, go, press, prompt, refusal, table


@pytest.fixture
def gm(pool_group):
    return pool_group.gm


@pytest.fixture
def player(pool_group):
    return pool_group.player


@pytest.fixture
def mira(gm, player):
    hero = Hero(
        name="Mira", attributes={"Body": 2, "Intellect": 3, "Social": 2}, skills={"Spear": 2}, copper=500
    )
    return gm.do(
        lambda act: (act.say("character", "Mira arrives."), enrol(act, hero, player_id=player.user.pk))[1]
    )


@pytest.fixture
def room(gm, mira):
    return lambda text: entered(gm, f"## Room\n{text}\n- [[Road|On]]\n## Road\n- [[Room|Back]]")


def health():
    return Character.objects.get(name="Mira").health


def test_a_failed_test_is_followed_with_one_click(gm, player, room):
    room("{test Climb hard else harm 1}")
    accepted(press(gm, "test"))
    accepted(player.post("answer_test", PendingSkillTest.objects.get(), faces="1 1"))
    assert "Mira failed" in table(gm)
    accepted(gm.post("follow_prompt", prompt("save"), branch="else"))
    assert health() == "injured"


def test_after_any_test_one_click_harms(gm, player, room):
    room("{test Climb hard}")
    accepted(press(gm, "test"))
    asked = PendingSkillTest.objects.get()
    accepted(player.post("answer_test", asked, faces="1 1"))
    assert "Harm 2 steps" in table(gm)
    accepted(gm.post("harm_failures", ask=asked.ask, amount="2 steps"))
    assert health() == "badly_injured"


def test_harm_stops_short_of_death_and_healing_of_great_health(gm, room):
    room("{harm 5} {heal 5} {xp 2}")
    accepted(press(gm, "harm"))
    assert health() == "unconscious"
    accepted(press(gm, "heal"))
    accepted(press(gm, "xp"))
    assert (health(), Character.objects.get(name="Mira").skill_points) == ("healthy", 2)


def test_a_fight_is_a_conflict_whose_foes_wait_if_fled_from(gm, room):
    room("{fight 2 Bandit, Body 3, Spear 2 and a Hound, Body 1 else go [[Road]]}")
    assert "% an exchange" in accepted(gm.get("cue_forecast", foes="2 Bandit, Body 3")).content.decode()
    accepted(press(gm, "fight"))
    assert Conflict.objects.get().contenders.count() == 4
    assert "not over" in refusal(gm.post("take_exit", 1, exit=0))
    accepted(gm.post("follow_prompt", prompt("fight"), branch="else"))
    assert not Conflict.objects.exists()
    go(gm, "Back")
    assert "still here: 2 × Bandit, 1 × Hound" in table(gm)


def test_loot_is_coins_and_graded_gear_which_can_open_a_way(gm, player, mira, room):
    room("{loot 2 gold 5 silver, an old map (average, Tracking)}\n- [[Road|The hidden track]] {if has map}")
    accepted(press(gm, "loot"))
    assert delve(gm).room.purse.gold == 250
    item = Item.objects.get(name="Old map")
    assert (item.grade, item.skills) == (2, ["Tracking"])
    assert "hidden track" not in table(player)
    accepted(player.post("pick_up", 1, who=mira.pk, item=item.pk))
    assert "hidden track" in table(player)


def test_torches_are_not_counted_unless_someone_has_some(gm, player, mira, room):
    room("")
    accepted(player.post("light_torch", mira))
    accepted(gm.post("pass_time", span="2 days"))
    assert "Mira's torch goes out." in player.reads()
    assert not any("hungry" in line for line in player.reads())


def test_each_piece_of_gear_that_is_picked_up_shows_on_the_sheet_and_is_used_alone(gm, player, mira, room):
    room("{loot 3 torches}")
    accepted(press(gm, "loot"))
    accepted(player.post("pick_up", 1, who=mira.pk, item=Item.objects.get().pk))
    accepted(player.post("light_torch", mira))
    assert player.get("sheet", mira).text.count('aria-label="More for Torch"') == 2
