from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.db import connection, models

from campaign.engine.perform import perform
from campaign.engine.recording import UnrecordedWrite
from campaign.engine.refusal import Refusal
from campaign.models import Campaign, Clock, Event, GameRow
from characters.models import Character
from tests.cast import GAME_MODELS, gather


def tick(act):
    act.campaign.clock.now += 1
    act.campaign.clock.save()
    act.say("time", "Tick.")


def test_a_repeated_request_is_done_once_and_answered_as_before(player, friend):
    first, again = (player.post("roll", expression="9d6", key="k") for _ in range(2))
    assert first.text == again.text and Event.objects.filter(kind="roll").count() == 1
    friend.post("roll", expression="9d6", key="k")
    assert Event.objects.filter(kind="roll").count() == 2


def test_a_refusal_rolls_everything_back_and_does_not_use_up_the_key(gm):
    def falter(act):
        tick(act)
        raise Refusal("No.")

    now, number = gm.seat.now, gm.last_event().number
    with pytest.raises(Refusal):
        perform(gm.user, gm.campaign.pk, falter, key="k")
    assert perform(gm.user, gm.campaign.pk, tick, key="k").event.number == number + 1
    assert gm.seat.now == now + 1


def test_only_a_gm_with_a_reason_overrules_a_rule(gm, player):
    def bend(act):
        act.forbid("too_heavy", "Too heavy.")
        tick(act)

    for person, reason in ((gm, ""), (player, "Please")):
        with pytest.raises(Refusal) as refused:
            person.do(bend, overrule=reason)
        assert refused.value.overridable == (person is gm)
    gm.do(bend, overrule="A giant's belt")
    assert gm.reads()[-2:] == ["Tick.", "Overruled: Too heavy. Reason: A giant's belt"]


def test_actions_at_the_same_moment_lose_nothing_and_leave_no_gap(transactional_db):
    group = gather()
    start = group.gm.seat.now

    def send(key):
        try:
            perform(group.gm.user, group.campaign.pk, tick, key=f"key {key}")
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(send, sorted(list(range(30)) * 2)))
    assert group.gm.seat.now == start + 30
    numbers = sorted(Event.objects.values_list("number", flat=True))
    assert numbers == list(range(1, group.gm.seat.campaign.last_event + 1))


UNRECORDED = {
    "update": lambda: Clock.objects.update(now=0),
    "bulk_create": lambda: Clock.objects.bulk_create([Clock()]),
    "bulk_update": lambda: Clock.objects.bulk_update(list(Clock.objects.all()), ["now"]),
    "the base manager": lambda: Clock._base_manager.update(now=0),
    "raw SQL": lambda: connection.cursor().execute("DELETE FROM campaign_clock"),
}


@pytest.mark.parametrize("way", UNRECORDED)
def test_a_write_that_undo_would_miss_fails(gm, way):
    with pytest.raises(UnrecordedWrite):
        gm.do(lambda act: UNRECORDED[way]())


def test_a_game_row_is_written_only_in_its_own_campaigns_action_after_the_lock(gm, aldric):
    with pytest.raises(UnrecordedWrite, match="only inside an action"):
        aldric.save()
    with pytest.raises(UnrecordedWrite, match="before the campaign was locked"):
        gm.do(lambda act: aldric.save())
    with pytest.raises(UnrecordedWrite, match="another campaign"):
        gather("2").gm.do(lambda act: Character.objects.get(pk=aldric.pk).save())


def test_a_change_that_the_log_does_not_mention_fails(gm):
    with pytest.raises(RuntimeError, match="must say so"):
        gm.do(lambda act: (tick(act), act.event.lines.clear()))


JSON_KINDS = (
    models.IntegerField | models.CharField | models.TextField | models.BooleanField | models.FloatField
) | (models.JSONField | models.ForeignKey)


@pytest.mark.parametrize("model", GAME_MODELS)
def test_a_game_table_keeps_within_what_undo_can_restore(model):
    assert not model._meta.many_to_many and not model._meta.parents
    for field in model._meta.concrete_fields:
        assert isinstance(field, JSON_KINDS), field
        if field.is_relation and field.related_model is not Campaign:
            assert field.remote_field.on_delete is models.DO_NOTHING, field
    with pytest.raises(UnrecordedWrite):
        model._default_manager.update()


def test_no_other_table_is_held_to_a_row_that_undo_may_remove():
    for model in set(apps.get_models(include_auto_created=True)) - set(GAME_MODELS):
        for field in model._meta.concrete_fields:
            if field.is_relation and issubclass(field.related_model, GameRow):
                assert not field.db_constraint and field.remote_field.on_delete is models.DO_NOTHING, field
