from datetime import timedelta
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.actions import create_campaign
from campaign.awaited.waits import awaited, waiting_for
from campaign.members import actions as members
from campaign.models import Campaign, Event
from characters.models import PendingRoll
from characters.pool import skill_tests
from characters.pool.hands import Approach
from characters.roster.actions import lend
from characters.saves import actions as saves
from characters.saves.answers import answer_save
from characters.sheet import edits
from combat.fights.actions import start_fight
from combat.models import Combatant
from combat.rounds.apply import apply_round
from combat.rounds.declarations import confirm
from combat.rounds.roll import roll_round
from delvekeep import tasks
from magic.casting.actions import cast, cast_or_declare
from magic.casting.begin import Intent
from rules.pool.skill_tests import Difficulty
from tests.adventures.delving import accepted, entered, go, press, prompt
from tests.cast import Person
from tests.characters.pool.company import travellers
from world.nights import actions as nights

TOLL = """# The Bridge

## Bank
> A troll.

{pay 5 GP then xp 10 else harm 1}

- [[Far side|Cross]]

## Far side
> Grass.
"""


def waits(person):
    return [(each.user_id, each.what, each.name) for each in awaited(person.seat)]


def texts(person):
    return [str(each) for each in waiting_for(person.seat.membership)]


@pytest.fixture
def later(monkeypatch):
    def move(hours):
        now = timezone.now() + timedelta(hours=hours)
        monkeypatch.setattr(timezone, "now", lambda: now)
        monkeypatch.setattr(Event._meta.get_field("at"), "get_default", lambda: now)

    return move


def test_saves_spells_and_requests_wait_in_one_list_longest_first(group, gm, player, friend, sefa, later):
    wizard, lurker = group.hero("borin", character_class="Wizard"), group.creature("Lurker", shown="hidden")
    gm.do(saves.ask, [sefa, lurker], saves.SaveRequest("DEX", 10))
    later(2)
    player.do(cast, wizard, Intent("Magical Armour"), [sefa])
    later(1)
    gm.do(edits.require_approval, True)
    player.do(edits.edit, wizard, {"gold": 100})
    hers = [(friend.user.pk, "save", "Sefa"), (friend.user.pk, "consent", "Sefa")]
    assert waits(gm) == [hers[0], (None, "save", "Lurker"), hers[1], (None, "approval", "Borin")]
    assert (waits(friend), waits(player), waits(group.spectator)) == (hers, [], [])
    now = gm.last_event().at
    assert [round((now - each.since) / timedelta(hours=1)) for each in awaited(gm.seat)] == [3, 3, 1, 0]
    friend.do(answer_save, PendingRoll.objects.get(character=sefa), faces="5 4")
    assert waits(friend) == hers[1:]
    assert "The rolls that you asked for are in" in texts(gm)
    gm.undo()
    assert sorted(waits(friend)) == sorted(hers)
    assert "The rolls that you asked for are in" not in texts(gm)


def test_a_fight_waits_for_each_declaration_since_its_round_began(group, gm, player, friend, sefa, later):
    wizard = group.hero("borin", character_class="Wizard")
    gm.do(start_fight, [wizard, sefa], "Rat 2")
    began = gm.last_event().at
    later(5)
    player.do(lambda act: cast_or_declare(act, group.loaded(wizard), Intent("Magical Armour"), [sefa]))
    assert waits(gm) == [(friend.user.pk, "declaration", "Sefa"), (friend.user.pk, "declared_spell", "Sefa")]
    assert awaited(friend.seat)[0].since == began
    friend.do(confirm, Combatant.objects.get(character=sefa))
    assert waits(gm) == [(friend.user.pk, "declared_spell", "Sefa")]


def test_the_turn_passes_to_the_gm_and_back(gm, player, aldric, later):
    fight = gm.do(start_fight, [aldric], "Wall 1/900")
    player.do(confirm, Combatant.objects.get(character=aldric))
    assert (waits(gm), waits(player)) == ([(None, "round", "")], [])
    later(5)
    gm.do(roll_round, fight)
    assert waits(gm) == [(None, "apply", "")]
    gm.do(apply_round, fight)
    assert [each.since for each in awaited(player.seat)] == [gm.last_event().at]


def test_the_dice_pool_game_waits_for_tests_and_for_the_word_on_a_life(pool_group):
    hero, gm = travellers(pool_group)[0], pool_group.gm
    gm.do(skill_tests.ask, [hero], skill_tests.SkillTest(Approach("Body"), Difficulty.HARD))
    assert waits(pool_group.player) == [(pool_group.player.user.pk, "test", hero.name)]
    gm.post("pool_health", hero, health="unconscious")
    assert texts(gm) == [f"{hero}: Say whether they live"]


def test_a_wait_goes_with_the_character_to_whoever_plays_it(gm, player, friend, aldric):
    gm.do(saves.ask, [aldric], saves.SaveRequest("DEX", 10))
    gm.do(lend, aldric, friend.user.pk)
    assert (texts(player), texts(friend)) == ([], ["Aldric: Roll a save on DEX"])


def test_a_player_hears_once_what_became_of_a_request(gm, player, friend, aldric):
    gm.do(edits.require_approval, True)
    asked = player.do(edits.edit, aldric, {"gold": 100})
    assert "With the GM" in player.get("campaign").text
    gm.do(edits.decline, asked, "Not that much")
    [news] = texts(player)
    assert ("Not that much" in news, texts(friend), waits(gm)) == (True, [], [])
    gm.undo()
    assert (texts(player), len(texts(gm))) == ([], 1)
    gm.do(edits.approve, asked)
    assert texts(player) == player.reads()[-2:-1] != [news]
    assert player.post("seen", seen=10**6).json() == {"here": 0, "elsewhere": 0}
    assert player.seat.membership.seen_through == gm.last_event().number


def test_withdrawing_a_request_is_no_news(gm, player, aldric):
    gm.do(edits.require_approval, True)
    player.do(edits.withdraw, player.do(edits.edit, aldric, {"gold": 100}))
    assert (texts(player), texts(gm)) == ([], [])


def test_a_level_waits_to_be_taken(gm, player, aldric):
    gm.do(edits.edit, aldric, {"xp": 100_000})
    assert texts(player) == [f"Aldric: Take level {aldric.level_taken + 1}"]
    gm.undo()
    assert texts(player) == []


def test_dates_wait_for_each_player_and_then_for_the_gm_until_they_pass(group, gm, player, friend, later):
    soon = timezone.now().replace(tzinfo=None) + timedelta(days=3)
    dates = gm.do(nights.propose, "Crypt", [soon, soon + timedelta(days=1)], "UTC")
    assert (len(texts(player)), texts(gm), texts(group.spectator)) == (1, [], [])
    for person, night in product((player, friend), dates):
        person.do(nights.answer, night, "yes")
    assert (texts(player), texts(gm)) == ([], ["All have answered. Fix a game night"])
    later(5 * 24)
    assert texts(gm) == []


def test_an_adventure_waits_for_a_toll_for_what_follows_and_for_the_gm_to_move(gm, player, friend, aldric):
    entered(gm, TOLL)
    press(gm, "pay")
    assert (texts(player), texts(friend), texts(gm)) == (["Pay a toll, or refuse"], [], [])
    player.post("refuse_toll", prompt("pay"))
    assert texts(gm) == ["The toll is answered. Say what follows"]
    gm.post("follow_prompt", prompt("pay"), branch="else")
    accepted(player.post("point", 1, exit=0))
    assert texts(gm) == ["The party points the way. Move it on"]
    go(gm, "Cross")
    assert (texts(gm), texts(friend)) == ([], [])
    assert texts(player) == ["The party has come to a new place. Point the way, or post"]
    assert 'data-waiting="0"' in player.get("table").text


def test_a_toll_can_be_answered_in_story(gm, player, aldric):
    entered(gm, TOLL)
    press(gm, "pay")
    assert player.url("refuse_toll", prompt("pay")) in player.get("story").text


def test_the_gm_answers_for_a_character_whose_player_has_gone(gm, player, aldric):
    gm.do(start_fight, [aldric], "Wall 1/900")
    gm.do(members.remove, player.seat.membership)
    assert texts(gm) == ["Aldric: Declare for round 1"]


def test_fixing_and_calling_off_a_game_night_is_news_but_dropping_its_rivals_is_not(group, gm, player):
    soon = timezone.now().replace(tzinfo=None) + timedelta(days=3)
    night, _ = gm.do(nights.propose, "Crypt", [soon, soon + timedelta(days=1)], "UTC")
    gm.do(nights.fix, night)
    gm.do(nights.cancel, night)
    assert [text.partition(" “")[0] for text in texts(player)] == ["It is settled:", "Called off"]
    assert (texts(gm), texts(group.spectator)) == ([], [])


def test_being_ready_does_not_say_what_you_do(gm, player, aldric):
    gm.do(start_fight, [aldric], "Wall 1/900")
    gm.post("chat", text="/ask")
    player.do(confirm, Combatant.objects.get(character=aldric))
    assert texts(player) == ["What do you do? Answer in character"]
    player.post("chat", text="I parley.", voice=aldric.pk)
    assert texts(gm)[1:] == ["Everyone has said what they do"]


def test_a_post_in_character_reaches_a_gm_who_has_nothing_else_to_come_for(gm, player, aldric):
    player.post("chat", text="Table talk.")
    assert texts(gm) == []
    for _ in range(3):
        player.post("chat", text="I knock.", voice=aldric.pk)
    assert texts(gm) == ["A player has posted in character"]


def test_a_campaign_from_before_is_worked_out_by_the_schedule(gm, player, aldric):
    gm.do(saves.ask, [aldric], saves.SaveRequest("DEX", 10))
    Campaign.objects.update(waits=None)
    tasks.work_out_waits()
    assert texts(player) == ["Aldric: Roll a save on DEX"]


def test_every_page_says_whose_turn_it_is_and_tells_nobody_else(group, gm, player, friend, aldric):
    gm.do(saves.ask, [aldric, group.creature("Lurker", shown="hidden")], saves.SaveRequest("DEX", 10))
    for page in (player.client.get("/"), player.get("campaign"), player.get("table")):
        assert "Aldric: Roll a save on DEX" in page.text
        assert ('data-waiting="1"' in page.text, "Lurker" in page.text) == (True, False)
    for page in (gm.client.get("/"), gm.get("campaign"), gm.get("table")):
        assert "The table waits for" in page.text
    assert "Roll a save on" not in friend.client.get("/").text
    news = player.get("table", after=gm.last_event().number - 1).text
    assert ('data-waiting="1"' in news, 'id="awaited"' in news) == (True, True)


def test_my_campaigns_costs_the_same_with_something_waiting_in_each_of_thirty(gm, player):
    def add_campaign():
        campaign = create_campaign(gm.user, "Another")
        boss, member = Person(gm.user, campaign), Person(player.user, campaign)
        members.join(member.user, boss.do(members.invite, "player", 7))
        boss.do(nights.propose, "Crypt", [timezone.now().replace(tzinfo=None) + timedelta(days=3)], "UTC")

    def cost(person):
        person.client.get("/")
        with CaptureQueriesContext(connection) as made:
            shown = person.client.get("/").text.count("Say which game nights")
        return len(made), shown

    add_campaign()
    few = [cost(gm), cost(player)]
    for _ in range(29):
        add_campaign()
    assert [cost(gm), cost(player)] == [(queries, 30 * shown) for queries, shown in few]
    assert few[0][1] == few[1][1] == 1
