"""Finding out what is awaited, and answering it."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.members import actions as members
from characters.models import Character, PendingRoll
from characters.pool import creation, opposed_tests, skill_tests
from characters.pool.hands import Approach
from characters.saves import actions as saves
from combat.conflicts import actions as conflicts
from combat.fights.actions import add_foes, start_fight
from combat.models import Combatant
from rules import tnt
from rules.pool.skill_tests import Difficulty
from tests.delvekeep.api.calling import Caller, faults


def waits(caller):
    return [(it["what"], it["player"], it["yours"]) for it in caller.get("/awaited").json()["items"]]


def values(choices):
    return [each["value"] for each in choices]


def test_a_player_finds_their_own_save_and_rolls_it_once(gm, player, friend, aldric, sefa):
    gm.do(saves.ask, [aldric, sefa], saves.SaveRequest("DEX", 10))
    caller = Caller(player)
    assert waits(caller) == [("save", "player", True)]
    assert waits(Caller(gm)) == [("save", "player", False), ("save", "friend", False)]
    own, other = caller.get("/saves").json()["items"]
    assert (own["name"], own["controlled"], other["controlled"]) == ("Aldric", True, False)
    assert caller.post(f"/saves/{other['id']}/roll", {}).status_code == 403
    first = caller.post(f"/saves/{own['id']}/roll", {}, key="k").json()
    assert first["event"]["lines"][0]["throws"]
    assert caller.post(f"/saves/{own['id']}/roll", {}, key="k").json() == first
    assert waits(caller) == []


def test_a_failed_save_is_kept_or_rolled_again_with_a_charm(group, gm):
    lucky, caller = group.hero("sefa", items=(tnt.Item("Lucky Charm", power=2),)), Caller(gm)
    for answer, body, faces in (("keep", {}, [1, 2]), ("reroll", {"faces": [4, 5]}, [4, 5])):
        (roll,) = gm.do(saves.ask, [lucky], saves.SaveRequest("DEX", 50))
        caller.post(f"/saves/{roll.pk}/roll", {"faces": [1, 2]})
        assert caller.get("/saves").json()["items"][0]["rolled"]
        assert caller.post(f"/saves/{roll.pk}/{answer}", body).json()["event"]
        entries = caller.get("/log").json()["items"]
        throws = (throw for entry in entries for line in entry["lines"] for throw in line["throws"])
        assert values(next(throws)["dice"]) == faces
        assert not PendingRoll.objects.exists()


def test_what_waits_in_every_campaign_takes_no_more_queries_than_in_one(gm, player, aldric, pool_group):
    caller = Caller(player)

    def everywhere():
        with CaptureQueriesContext(connection) as made:
            found = caller.client.get("/api/v1/awaited").json()["items"]
        return found, len([each for each in made if each["sql"].startswith("SELECT")])

    gm.do(saves.ask, [aldric], saves.SaveRequest("DEX", 10))
    (save,), queries = everywhere()
    members.join(player.user, pool_group.gm.do(members.invite, "player", 7))
    hero = type(player)(player.user, pool_group.campaign).do(creation.create_random)
    pool_group.gm.do(skill_tests.ask, [hero], skill_tests.SkillTest(Approach("Strength"), Difficulty.HARD))
    (same, test), again = everywhere()
    assert (same, again) == (save, queries)
    assert (test["campaign_id"], test["what"], test["character_id"]) == (hero.campaign_id, "test", hero.pk)
    assert player.client.get(test["path"]).status_code == 200


def test_a_player_reads_the_choices_declares_and_confirms(gm, player, aldric, borin, sefa):
    caller, own = Caller(player), f"/characters/{aldric.pk}"
    assert caller.get(f"{own}/declaration").status_code == 404
    fight = gm.do(start_fight, [aldric, borin, sefa], "Orc 20")
    gm.do(add_foes, fight, "Lurker 20", "hidden")
    lurker, orc = (Character.objects.get(name=name).pk for name in ("Lurker", "Orc"))
    read = caller.get(f"{own}/declaration").json()
    assert (read["round"], read["ready"], read["open"]) == (1, False, True)
    assert values(read["choices"]["seize_id"]) == [orc]
    assert "defend" in values(read["choices"]["ways"])
    for order, field in [
        ({"act": "dance"}, "act"),
        ({"act": "grapple", "seize_id": lurker}, "seize_id"),
        ({"act": "fight", "poison_target_id": orc}, "poison_target_id"),
        ({"act": "fight", "round": 2}, "round"),
    ]:
        assert faults(caller.post(f"{own}/declaration", order)) == (422, [field])
    assert caller.post(f"{own}/declaration", {"act": "fight", "troubles": []}).status_code == 403
    assert caller.get(f"/characters/{sefa.pk}/declaration").status_code == 403
    caller.post(f"{own}/declaration", {"act": "fight", "ways": ["defend"], "round": 1})
    assert Combatant.objects.get(character=aldric).declaration == {"defend": True}
    assert [it["character_id"] for it in caller.get("/awaited").json()["items"]] == [borin.pk]
    assert "is ready" in caller.post(f"/characters/{borin.pk}/ready", {}).text
    assert waits(caller) == []


def test_a_gms_declaration_keeps_the_circumstances_unless_it_names_them(gm, aldric):
    gm.do(start_fight, [aldric], "Orc 20")
    caller, address = Caller(gm), f"/characters/{aldric.pk}/declaration"
    for more, surprised in (({"troubles": ["surprised"]}, True), ({}, True), ({"troubles": []}, False)):
        assert caller.post(address, {"act": "fight", **more}).status_code == 200
        assert Combatant.objects.get(character=aldric).declaration.get("surprised", False) == surprised


def test_a_declared_spell_is_offered_to_its_target_who_agrees(group, gm, player, friend, aldric):
    borin = group.hero("borin", friend, character_class="Wizard", items=())
    gm.do(start_fight, [aldric, borin], "Orc 20")
    cast = {"power": "Magical Armour", "target_ids": [aldric.pk]}
    assert "errors" not in Caller(friend).post(f"/characters/{borin.pk}/cast", cast).json()
    caller, own = Caller(player), f"/characters/{aldric.pk}"
    (offer,) = caller.get(f"{own}/declaration").json()["offers"]
    answer = {"caster_id": offer["caster_id"], "power": offer["power"], "agrees": True}
    assert "will accept" in caller.post(f"{own}/answer-spell", answer).text
    assert caller.get(f"{own}/declaration").json()["offers"] == []


def test_a_dice_pool_player_rolls_what_is_asked_and_faces_a_rival(pool_group):
    gm, caller, strength = pool_group.gm, Caller(pool_group.player), Approach("Strength")
    hero, rival = (each.do(creation.create_random) for each in (pool_group.player, pool_group.friend))
    gm.do(skill_tests.ask, [hero], skill_tests.SkillTest(strength, Difficulty.HARD))
    gm.do(lambda act: opposed_tests.oppose(act, (act.reload(hero), strength), (act.reload(rival), strength)))
    test, side, other = caller.get("/tests").json()["items"]
    assert [it["character_id"] for it in (test, side, other)] == [hero.pk, hero.pk, None]
    assert Caller(pool_group.friend).post(f"/tests/{test['id']}/roll", {}).status_code == 403
    caller.post(f"/tests/{test['id']}/roll", {})
    caller.post(f"/opposed-tests/{side['id']}/roll", {"character_id": hero.pk})
    assert waits(caller) == []

    conflict, own = gm.do(conflicts.begin, "A brawl", [hero, rival]), f"/characters/{hero.pk}"
    assert faults(caller.post(f"{own}/face", {"rival_id": rival.pk})) == (422, ["rival_id"])
    gm.do(conflicts.change_sides, conflict.contenders.get(character=rival))
    choices = caller.get(f"{own}/approach").json()["choices"]
    assert values(choices["rival_id"]) == [rival.pk]
    skill = choices["skill"][0]["value"]
    caller.post(f"{own}/approach", {"skill": skill})
    assert caller.get(f"{own}/approach").json()["skill"] == skill
    assert skill in caller.post(f"{own}/face", {"rival_id": rival.pk}).text
