import pytest

from campaign.engine.undo import rewind_to
from campaign.log import feed
from characters.harm.perils import harm_or_heal
from characters.pool.loaded import pool_book
from combat.conflicts import actions as conflicts
from combat.fights.actions import show_foes, start_fight
from combat.rounds.declarations import declare_for_all
from rules.pool.npc_lines import read_lines
from rules.tnt.combat import Declaration
from tests.campaign.log.test_rounds import texts
from tests.characters.pool.company import travellers
from tests.combat.field import now, who


def latest(person):
    return feed.page(person.seat).entries[-1]


def goblins(*numbers):
    return [who(f"Goblin {number}") for number in numbers]


def test_harm_to_a_crowd_is_one_line_that_opens_and_so_is_its_undo(gm, player, aldric):
    gm.do(start_fight, [aldric], "8 goblins 6")
    gm.do(harm_or_heal, goblins(1, 2, 3, 4, 6, 8), 50)
    assert texts(latest(gm)) == ["Goblin 1–4, 6 and 8 lose 36 MR between them. All fall."]
    assert latest(gm).folded[0]["text"] == "Goblin 1 loses 50 MR, and has none left. Goblin 1 is dead."
    assert (texts(latest(player)), len(latest(player).folded)) == (["Goblin 1–4, 6 and 8 are dead."], 6)
    assert player.get("story").text.count("are dead.") == 1
    assert "One by one" in player.get("log").text
    gm.undo()
    assert texts(latest(player)) == ["Undid: Goblin 1–4, 6 and 8 are dead."]


def test_a_declaration_for_a_crowd_is_one_line(gm, aldric):
    gm.do(start_fight, [aldric], "7 goblins 6")

    def stand_still(act):
        melee = now(gm)
        rows = [each for each in melee.combatants.values() if each.spawned]
        declare_for_all(act, melee, rows, Declaration.from_json({"act": "nothing"}))

    gm.do(stand_still)
    assert texts(latest(gm)) == ["Round 1: Goblin 1–7 do nothing."]


def test_the_dead_do_not_appear_with_the_living(gm, player, aldric):
    fight = gm.do(start_fight, [aldric], "4 goblins 6", "hidden")
    gm.do(harm_or_heal, goblins(4), 50)
    gm.do(show_foes, fight, goblins(1, 2, 3, 4), "named")
    assert texts(latest(player)) == ["Goblin 1–3 appear!", "Goblin 4 is found, already down."]


@pytest.mark.parametrize("shown", ["named", "hidden"])
def test_a_crowd_that_joins_a_conflict_is_play_for_the_gm_if_players_see_it(pool_group, shown):
    gm = pool_group.gm
    conflict = gm.do(conflicts.begin, "Ambush", travellers(pool_group)[:1])
    gm.do(conflicts.add_npcs, conflict, read_lines("7 bandits, Body 2", pool_book(gm.seat)), shown)
    [answer] = feed.answer(gm.seat, gm.last_event())
    assert [each.partition(":")[0] for each in texts(answer)] == ["Bandit 1–7 enter the story"]
    assert answer.prepares == (latest(gm).number != answer.number) == (shown == "hidden")
    assert (texts(latest(pool_group.player)) == ["Bandit 1–7 enter the story."]) == (shown == "named")


def test_an_undo_of_several_steps_names_the_first_that_the_reader_knows_of(gm, player, aldric):
    gm.do(start_fight, [aldric], "Lurker 20", "hidden")
    gm.do(harm_or_heal, [who("Lurker")], 1)
    first = gm.last_event().number
    for _ in range(3):
        gm.do(harm_or_heal, [aldric], 1)
    gm.do(rewind_to, first)
    for person, name in ((gm, "Lurker"), (player, "Aldric")):
        [line] = texts(latest(person))
        assert line.startswith(f"Undid several steps, starting with: {name} loses 1")
