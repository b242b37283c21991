import pytest

from campaign.log import entries as log, feed
from campaign.models import Event
from combat.conflicts import rounds as conflicts
from combat.fights.actions import start_fight
from combat.fights.melees import split
from combat.models import Fight
from combat.rounds.declarations import declare, free_hands
from combat.rounds.roll import edit_losses, reroll, roll_round, type_total
from rules.tnt.combat import Declaration
from tests.adventures.games.fighting import TANK, fighting, order
from tests.characters.pool.company import MIRA, ambush, travellers
from tests.combat.field import apply, lost, play, row, says, throw, who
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
    assert lost("Orc 1") > 2
    assert texts(rounds(gm)[0])[1:] == ["Orc 1–30 lose 60 MR between them. All fall."]
    assert texts(rounds(player)[0])[1:] == ["Orc 1–30 are dead."]
    assert " MR" not in player.get("round_steps", rounds(player)[0].number).text


def test_undoing_a_round_of_many_steps_is_one_line_for_each_reader(gm, player, aldric):
    fight = gm.do(start_fight, [aldric], "Orc 60")
    throw(gm)
    gm.do(reroll, fight, [aldric])
    gm.do(edit_losses, fight, {aldric: 3})
    apply(gm)
    for verb in ("Undid", "Redid"):
        gm.post("undo", feed.page(gm.seat).entries[-1].undoes)
        for person in (gm, player):
            last = feed.page(person.seat).entries[-1]
            assert (texts(last), len(last.folded)) == ([f"{verb} round 1."], 4)


def test_undoing_a_declaration_is_not_undoing_its_round(gm, player, aldric):
    gm.do(start_fight, [aldric], "Orc 60")
    says(player, aldric.name, defend=True)
    player.undo()
    assert texts(feed.page(gm.seat).entries[-1]) == ["Undid: Round 1: Aldric fights, defending."]


def test_the_result_heads_a_round_in_which_a_weapon_was_put_away(gm, aldric):
    def grapple(act):
        free_hands(act, row("Aldric"))
        declare(act, row("Aldric"), Declaration.from_json({"act": "grapple", "targets": [row("Orc").pk]}))

    gm.do(start_fight, [aldric], "Orc 10")
    gm.do(grapple)
    assert "puts away" in texts(rounds(gm)[0])[0]
    play(gm)
    assert texts(rounds(gm)[0])[0].startswith("Round 1: ")


def test_two_melees_have_a_short_headline_and_a_line_each(gm, player, aldric, borin):
    fight = gm.do(start_fight, [aldric, borin], "2 orcs 20")
    gm.do(split, fight, [borin, who("Orc 2")])
    throw(gm)
    head, *melees = texts(rounds(player)[0])
    assert head == "Round 1 is rolled: 2 melees."
    assert [each.partition(": the party ")[0] for each in melees] == ["Melee 1", "Melee 2"]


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
