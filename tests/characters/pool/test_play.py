import pytest

from campaign.clock import advance
from campaign.engine.refusal import Refusal
from characters.models import Character, OpposedTest, PendingSkillTest, PointGrant
from characters.pool import health
from combat.conflicts import actions
from combat.models import Conflict
from rules.clock import HOUR
from rules.pool import Health, npc_lines, standard_book
from tests.characters.pool.company import ambush, travellers
from tests.editing import save

STEALTH = {"attribute": "Body", "skill": "Stealth", "difficulty": "Hard"}


@pytest.fixture
def group(pool_group):
    return pool_group


@pytest.fixture
def heroes(group):
    return travellers(group)


@pytest.fixture
def mira(heroes):
    return heroes[0]


def line(person):
    return person.last_event().lines[0]


def health_of(character):
    return Character.objects.get(pk=character.pk).health


def test_the_panel_gives_the_odds_and_their_working(player, heroes, friend):
    asked = {"attribute": "Intellect", "skill": "Staff", "difficulty": "Hard", "preview": 1}
    shown = friend.get("pool_test", heroes[1], **asked).text
    assert "72% to pass" in shown
    assert "5 dice: Intellect 3 + Staff (Competent) 2. Ash staff: +1" in shown
    assert "50% to pass" in friend.get("pool_test", heroes[1], gear="none", **asked).text
    assert player.get("pool_test", heroes[1]).status_code == 403


def test_gear_and_health_change_a_roll_of_real_dice(player, mira):
    player.post("pool_test", mira, **STEALTH, faces="1 1 2 3 4 6")
    assert (line(player)["total"], line(player)["outcome"]) == (3, "success")
    save(player, "pool_health", mira, health="injured")
    player.post("pool_test", mira, **STEALTH, faces="1 1 2 3 4 6")
    assert (line(player)["total"], line(player)["outcome"]) == (2, "failure")
    assert "faces" in player.post("pool_test", mira, **STEALTH, faces="1 2").json()["errors"]


@pytest.mark.parametrize(("secrecy", "readers"), [("public", 3), ("private", 2), ("blind", 1)])
def test_who_reads_a_test(gm, player, friend, mira, secrecy, readers):
    player.post("pool_test", mira, **STEALTH, secrecy=secrecy)
    heard = [any("Hard test" in text for text in person.reads()) for person in (gm, player, friend)]
    assert heard == [place < readers for place in range(3)]


def test_a_requested_test_is_answered_in_a_click_or_called_off(gm, player, friend, heroes):
    gm.post("ask_for_test", who=[each.pk for each in heroes], **STEALTH)
    hers, his = PendingSkillTest.objects.all()
    assert "to pass" in player.get("table").text
    assert friend.post("answer_test", hers).status_code == 403
    assert friend.post("call_off_test", his).status_code == 403
    assert player.post("answer_test", hers).status_code == 200
    gm.post("call_off_test", his)
    assert not PendingSkillTest.objects.exists()


def test_an_opposed_test_waits_for_both_players(gm, player, friend, heroes):
    sides = {
        "first": heroes[0].pk,
        "second": heroes[1].pk,
        "first_attribute": "Social",
        "second_attribute": "Social",
    }
    assert "31% to win, 38% to tie" in gm.get("opposed_test", preview=1, **sides).text
    gm.post("opposed_test", **sides)
    opposed = OpposedTest.objects.get()
    player.post("answer_opposed_test", opposed, heroes[0], faces="4 1")
    assert player.post("answer_opposed_test", opposed, heroes[0]).status_code == 422
    assert "25% to win" in friend.get("table").text
    friend.post("answer_opposed_test", opposed, heroes[1], faces="4 6")
    assert "Oswin Tarr beats Mira Fenn, 2 to 1." in player.reads()


def test_the_spared_wake_when_their_hours_are_up(gm, player, mira):
    save(player, "pool_health", mira, health="unconscious", faces="3")
    assert "Do they die?" in gm.get("table").text
    assert player.post("pool_test", mira, **STEALTH).status_code == 422
    assert save(player, "pool_health", mira, health="healthy").status_code == 422
    assert player.post("pool_spare", mira).status_code == 403
    gm.post("pool_spare", mira)
    gm.do(advance, 3 * HOUR - 1)
    assert health_of(mira) == Health.UNCONSCIOUS
    gm.do(advance, 1)
    assert health_of(mira) == Health.BADLY_INJURED


def test_nobody_wakes_or_dies_without_the_gms_word(gm, player, mira):
    gm.do(health.set_health, mira, Health.UNCONSCIOUS)
    gm.do(advance, 7 * HOUR)
    assert save(player, "pool_health", mira, health="dead").status_code == 422
    assert health_of(mira) == Health.UNCONSCIOUS
    save(gm, "pool_health", mira, health="dead")
    assert Character.objects.get(pk=mira.pk).dead


def test_points_are_granted_with_a_reason_and_only_unspent_ones_taken_back(gm, player, heroes):
    grant = {"who": [each.pk for each in heroes], "reason": "The ferry"}
    assert player.post("grant_points", skill_points=2, **grant).status_code == 403
    gm.post("grant_points", skill_points=2, **grant)
    assert "skill_points" in gm.post("grant_points", skill_points=-3, **grant).json()["errors"]
    assert [each.skill_points for each in Character.objects.all()] == [2, 2]
    assert str(PointGrant.objects.first()) == "+2 skill points"


def test_the_gm_hurts_the_loser_of_a_conflicts_test_once(gm, heroes, group):
    mira, _, bandit = ambush(group, heroes)
    gm.do(actions.face, mira, bandit, now=True, faces="4 4 3 3 1 1  4 4 4 1 1")
    assert "Make Bandit sick, injured or tired" in gm.get("table").text
    assert [gm.post("hurt_loser", OpposedTest.objects.get()).status_code for _ in range(2)] == [200, 422]
    assert health_of(bandit.character) == Health.INJURED
    gm.post("end_conflict", Conflict.objects.get())
    assert Character.objects.get(name="Bandit").dismissed


@pytest.mark.parametrize("shown", ["hidden", "named", "full"])
def test_only_an_npc_shown_in_full_gives_away_dice_and_odds(gm, player, group, heroes, shown):
    mira, _, bandit = ambush(group, heroes, "Bandit, Body 3, Spear 2", shown)
    gm.post("face", bandit, rival=mira.pk)
    pages = player.get("table").text
    player.post("answer_opposed_test", OpposedTest.objects.get(), heroes[0])
    pages += player.get("table").text
    assert OpposedTest.objects.get().settled
    assert ("Bandit" in pages) == (shown != "hidden")
    assert {"Spear" in pages, "to win" in pages, "<small><bdi>Bandit" in pages} == {shown == "full"}


def test_undo_cannot_leave_someone_in_two_conflicts(group, gm):
    both = travellers(group)
    gm.do(actions.end, gm.do(actions.begin, "First", both))
    ending = gm.last_event()
    gm.do(actions.begin, "Second", both[:1])
    with pytest.raises(Refusal):
        gm.undo(ending)


@pytest.mark.parametrize(
    "text", ["0 Rat", "101 Rat", "Rat, Body", "Rat, Spear 4", "Rat, Magic 2", "Rat, simple gear", ","]
)
def test_a_bad_line_of_npcs_is_refused_beside_its_field(gm, text):
    assert "npcs" in gm.post("begin_conflict", npcs=text, shown="named").json()["errors"]
    assert not Conflict.objects.exists()


def test_the_tables_queries_do_not_grow_with_the_conflict(gm, group, heroes):
    mira, _, bandit = ambush(group, heroes)
    gm.do(actions.face, bandit, mira)
    few = gm.queries("table")
    for rat in gm.do(
        actions.add_npcs, Conflict.objects.get(), npc_lines.read_lines("6 Rat", standard_book())
    ):
        gm.do(actions.face, rat, mira, now=rat.pk % 2 == 0)
    assert gm.queries("table") == few <= 25
