import pytest

from campaign.log import entries as log, feed
from campaign.models import Event
from combat.conflicts import rounds as conflicts
from combat.fights.actions import start_fight
from combat.models import Fight
from combat.rounds.roll import edit_losses, reroll, roll_round, type_total
from tests.adventures.games.fighting import TANK, fighting, order
from tests.characters.pool.company import MIRA, ambush, travellers
from tests.combat.field import apply, lost, play, row, says, throw
from tests.long_log import append


def rounds(person, before=None):
    return [each for each in feed.page(person.seat, before).entries if each.is_round]


def texts(entry):
    return [line["text"] for each in (entry, *entry.steps) for line in each.lines]


def test_a_round_is_one_entry_below_the_chat_between_its_steps(gm, player, aldric):
    fight = gm.do(start_fight, [aldric], "Orc 60")
    says(player, aldric.name, defend=True)
    [declared] = rounds(player)
    assert [step.undo_verb for step in declared.steps] == ["Undo"]
    throw(gm)
    player.post("chat", text="Ouch")
    at = gm.last_event().number
    gm.do(reroll, fight, [aldric])
    gm.do(edit_losses, fight, {aldric: 3})
    apply(gm)
    talk, whole = feed.page(player.seat).entries[-2:]
    assert (texts(talk), whole.name, rounds(player)) == (["Ouch"], declared.name, [whole])
    assert "The party loses by" in texts(whole)[0]
    assert "Aldric loses 3 CON" in " ".join(texts(whole))
    assert player.get("table", after=at).text.count(f'id="{whole.name}"') == 1
    steps = gm.get("round_steps", whole.number).text
    assert all(each in steps for each in ("defend", "is rolled again", "The GM sets", 'class="die'))


def test_undo_takes_back_the_roll_and_its_result_and_leaves_the_declaration(gm, player, aldric):
    gm.do(start_fight, [aldric], "Orc 60")
    says(player, aldric.name, defend=True)
    play(gm)
    [whole] = rounds(gm)
    assert (whole.undo_verb, rounds(player)[0].undo_verb) == ("Undo", "")
    gm.post("undo", whole.undoes)
    assert (Fight.objects.get().round, len(rounds(gm)[0].steps)) == (1, 1)
    gm.post("undo", feed.page(gm.seat).entries[-1].undoes)
    assert texts(rounds(gm)[0]) == texts(whole)


def test_thirty_orcs_are_summed_up_and_players_get_no_figures_for_them(gm, player, aldric):
    gm.do(start_fight, [aldric], "30 orcs 2")
    gm.do(type_total, row(aldric.name), 500)
    gm.do(roll_round, Fight.objects.get())
    apply(gm)
    lost_in_all = sum(lost(f"Orc {number}") for number in range(1, 31))
    assert texts(rounds(gm)[0])[1:] == [f"30 × Orc lose {lost_in_all} MR in all. 30 fall."]
    assert texts(rounds(player)[0])[1:] == ["30 × Orc are hit. 30 fall."]
    assert " MR" not in player.get("round_steps", rounds(player)[0].number).text


def test_a_round_that_spans_two_pages_is_on_the_later_only(group, gm, player, aldric):
    gm.do(start_fight, [aldric], "Orc 60")
    says(player, aldric.name, defend=True)
    append(group, [("chat", "Hm.")] * log.PAGE)
    play(gm)
    assert (len(rounds(gm)), rounds(gm, feed.page(gm.seat).before)) == (1, [])
    assert "defend" in gm.get("round_steps", rounds(gm)[0].number).text


def test_an_old_round_is_held_together_by_its_move(gm, aldric):
    gm.do(start_fight, [aldric], "Orc 60")
    play(gm)
    told = texts(rounds(gm)[0])
    for event in Event.objects.all():
        event.lines = [line | {"data": {}} for line in event.lines]
        event.save()
    [old] = rounds(gm)
    assert texts(old) == told
    assert "is rolled" in gm.get("round_steps", old.number).text


def test_a_conflicts_round_tells_who_won_and_opens_to_its_tests(pool_group):
    gm, player = pool_group.gm, pool_group.player
    mira, _ = ambush(pool_group, travellers(pool_group)[:1])
    player.do(conflicts.get_ready, mira)
    gm.do(conflicts.fight_round, mira.conflict)
    [whole] = rounds(player)
    assert texts(whole)[0].startswith("Round 1: ")
    assert "test" not in {line["kind"] for line in whole.lines}
    steps = player.get("round_steps", whole.number).text
    assert ("is ready for round 1" in steps, "opposed test" in steps) == (True, True)


@pytest.mark.parametrize(("hero", "foes"), [(TANK, "Ogre 200"), (MIRA, "Ogre, Body 3")], ids=["tnt", "pool"])
def test_with_no_gm_a_round_is_one_entry_too(player, hero, foes):
    me = fighting(player.user, foes, hero)
    order(me, "fight")
    [whole] = rounds(me)
    assert texts(whole)[0].startswith("Round 1")
    assert me.get("round_steps", whole.number).status_code == 200
