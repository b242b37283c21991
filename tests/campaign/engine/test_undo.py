import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaign.chat import actions as chat
from campaign.engine.refusal import Refusal
from campaign.log.lines import EVERYONE, GMS
from campaign.models import Campaign
from characters.models import Character, Item
from tests.cast import game_tables, gather


def earn(person, character, xp, to=EVERYONE, step_of=None, after_reading=None):
    def action(act, character, _read):
        character.xp += xp
        character.save()
        act.say("xp", f"Earns {xp}", to=to)
        if step_of:
            act.join_move(step_of.group)

    person.do(action, character, after_reading)
    return person.last_event()


def undo(person, event):
    return person.post("undo", event.number)


def refusal(response):
    return response.json()["errors"][""][0]


def test_undo_takes_away_new_rows_and_redo_brings_back_the_same(group, gm):
    before = game_tables()
    group.hero("aldric")
    after = game_tables()
    for expected in (before, after, before, after):
        gm.undo()
        assert game_tables() == expected
    assert before != after


def test_undo_brings_back_deleted_rows(gm, aldric):
    before = game_tables()
    gm.do(lambda act: (Item.objects.all().delete(), act.say("gear", "Robbed.")))
    assert not Item.objects.exists()
    gm.undo()
    assert game_tables() == before


def test_one_characters_doings_do_not_block_anothers(gm, aldric, borin):
    first = earn(gm, aldric, 1)
    earn(gm, borin, 2)
    undo(gm, first)
    assert [each.xp for each in Character.objects.all()] == [aldric.xp, borin.xp + 2]
    assert "already" in refusal(undo(gm, first))


def test_a_later_write_or_read_blocks_and_is_named(gm, aldric, borin):
    first = earn(gm, aldric, 1)
    earn(gm, aldric, 2)
    assert "Earns 2" in refusal(undo(gm, first))
    gm.undo()
    earn(gm, borin, 3, after_reading=aldric)
    assert "Earns 3" in refusal(undo(gm, first))


def test_a_secret_blocker_is_not_named_to_a_player(gm, player, aldric):
    first = earn(player, aldric, 1)
    earn(gm, aldric, 777, to=GMS)
    answer = undo(player, first)
    assert "Ask the GM" in refusal(answer) and "777" not in answer.text and not answer.json()["panel"]
    assert player.get("rewind", first.number).status_code == 403


def test_the_gm_rewinds_only_through_what_was_shown_and_one_redo_brings_it_all_back(gm, aldric):
    before = game_tables()
    first, second = earn(gm, aldric, 1), earn(gm, aldric, 2)
    assert "Earns 2" in gm.client.get(undo(gm, first).json()["panel"]).text
    third = earn(gm, aldric, 3)
    after = game_tables()
    assert gm.post("rewind", first.number, through=second.number).status_code == 422
    gm.post("rewind", first.number, through=f"{second.number},{third.number}")
    assert game_tables() == before
    gm.undo()
    assert game_tables() == after


def test_the_steps_of_a_move_go_together(gm, aldric, borin):
    before = game_tables()
    earn(gm, borin, 2, step_of=earn(gm, aldric, 1))
    gm.undo()
    assert game_tables() == before


def test_a_player_cannot_undo_their_step_of_the_gms_move(gm, player, aldric, borin):
    step = earn(player, borin, 2, step_of=earn(gm, aldric, 1))
    assert undo(player, step).status_code == 403


def test_redo_is_refused_once_the_game_has_gone_another_way(gm, aldric):
    earn(gm, aldric, 1)
    gm.undo()
    undoing = gm.last_event()
    earn(gm, aldric, 2)
    assert "Earns 2" in refusal(undo(gm, undoing))


def test_redo_is_refused_while_what_it_rests_on_is_undone(gm, aldric):
    first = earn(gm, aldric, 1)
    earn(gm, aldric, 2)
    gm.undo()
    undoing = gm.last_event()
    undo(gm, first)
    assert "Redo that first" in refusal(undo(gm, undoing))


def test_players_undo_their_own_bookkeeping_and_no_dice(group, gm, player, friend, aldric):
    own = earn(player, aldric, 1)
    assert undo(friend, own).status_code == undo(group.spectator, own).status_code == 403
    assert undo(player, own).status_code == 200
    player.do(chat.roll, "2d6")
    assert "only the GM" in refusal(undo(player, player.last_event()))
    gm.undo()
    assert undo(player, gm.last_event()).status_code == 403


def test_chat_and_seats_are_outside_undo(gm):
    assert undo(gm, gm.last_event()).status_code == 403
    gm.do(chat.chat, "Said is said")
    assert undo(gm, gm.last_event()).status_code == 403


def test_a_rewind_does_not_reach_below_the_floor_through_a_blockers_move(gm, aldric, borin):
    old = earn(gm, aldric, 1)
    Campaign.objects.update(undo_floor=old.number)
    first = earn(gm, borin, 2)
    blocker = earn(gm, borin, 3, step_of=old)
    with pytest.raises((PermissionDenied, Refusal), match="upgraded"):
        gm.undo(first, [old.number, blocker.number])


def test_a_migration_ends_undo_for_earlier_events_and_a_plain_restart_does_not(transactional_db):
    group = gather()
    event = earn(group.gm, group.hero("aldric"), 1)
    call_command("migrate", verbosity=0)
    assert group.gm.seat.campaign.undo_floor == 0
    MigrationRecorder(connection).record_unapplied("sessions", "0001_initial")
    call_command("migrate", "sessions", fake=True, verbosity=0)
    assert "upgraded" in refusal(undo(group.gm, event))
    assert undo(group.gm, earn(group.gm, Character.objects.get(), 2)).status_code == 200
