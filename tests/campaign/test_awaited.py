from datetime import timedelta

from django.db.models import F

from campaign.awaited.waits import awaited
from campaign.models import Event
from characters.models import PendingRoll
from characters.pool import skill_tests
from characters.pool.hands import Approach
from characters.saves import actions as saves
from characters.saves.answers import answer_save
from characters.sheet import edits
from combat.fights.actions import start_fight
from combat.models import Combatant
from combat.rounds.apply import apply_round
from combat.rounds.declarations import confirm
from combat.rounds.roll import roll_round
from magic.casting.actions import cast, cast_or_declare
from magic.casting.begin import Intent
from rules.pool.skill_tests import Difficulty
from tests.characters.pool.company import travellers


def waits(person):
    return [(each.user_id, each.what, each.character.name) for each in awaited(person.seat)]


def age(hours):
    Event.objects.update(at=F("at") - timedelta(hours=hours))


def test_saves_spells_and_requests_wait_in_one_list_with_the_longest_first(group, gm, player, friend, sefa):
    wizard, lurker = group.hero("borin", character_class="Wizard"), group.creature("Lurker", shown="hidden")
    gm.do(saves.ask, [sefa, lurker], saves.SaveRequest("DEX", 10))
    age(2)
    player.do(cast, wizard, Intent("Magical Armour"), [sefa])
    age(1)
    gm.do(edits.require_approval, True)
    player.do(edits.edit, wizard, {"gold": 100})
    hers = [(friend.user.pk, "save", "Sefa"), (friend.user.pk, "consent", "Sefa")]
    assert waits(gm) == [hers[0], (None, "save", "Lurker"), hers[1], (None, "approval", "Borin")]
    assert (waits(friend), waits(player), waits(group.spectator)) == (hers, [], [])
    now = gm.last_event().at
    assert [round((now - each.since) / timedelta(hours=1)) for each in awaited(gm.seat)] == [3, 3, 1, 0]
    friend.do(answer_save, PendingRoll.objects.get(character=sefa), faces="5 4")
    assert waits(friend) == hers[1:]
    gm.undo()
    assert waits(friend) == hers


def test_a_fight_waits_for_each_declaration_since_its_round_began(group, gm, player, friend, sefa):
    wizard = group.hero("borin", character_class="Wizard")
    gm.do(start_fight, [wizard, sefa], "Rat 2")
    age(5)
    began = gm.last_event().at
    player.do(lambda act: cast_or_declare(act, group.loaded(wizard), Intent("Magical Armour"), [sefa]))
    assert waits(gm) == [(friend.user.pk, "declaration", "Sefa"), (friend.user.pk, "consent", "Sefa")]
    assert awaited(friend.seat)[0].since == began
    friend.do(confirm, Combatant.objects.get(character=sefa))
    assert waits(gm) == [(friend.user.pk, "consent", "Sefa")]


def test_the_next_round_waits_afresh(gm, player, aldric):
    fight = gm.do(start_fight, [aldric], "Wall 1/900")
    age(5)
    gm.do(roll_round, fight)
    assert waits(gm) == []
    gm.do(apply_round, fight)
    assert [each.since for each in awaited(player.seat)] == [gm.last_event().at]


def test_the_dice_pool_game_waits_for_tests(pool_group):
    hero = travellers(pool_group)[0]
    pool_group.gm.do(skill_tests.ask, [hero], skill_tests.SkillTest(Approach("Body"), Difficulty.HARD))
    assert waits(pool_group.player) == [(pool_group.player.user.pk, "test", hero.name)]
