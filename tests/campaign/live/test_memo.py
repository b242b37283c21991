import re
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.chat.actions import chat
from campaign.live.memo import held, shared
from campaign.models import Event, Membership
from characters.harm import actions as harm, effects
from characters.models import Effect
from characters.saves.actions import SaveRequest
from characters.saves.answers import call_for_save
from combat.fights.actions import add_foes, start_fight
from combat.rounds.roll import roll_round
from tests.cast import forget_what_pages_share


def news(person):
    return person.get("table", after=0).text


@pytest.mark.parametrize("rolled", [False, True])
def test_what_one_sees_does_not_depend_on_who_looked_first(group, gm, borin, sefa, rolled):
    lying_on_borin = Effect(character_id=borin.pk, name="Ward", caster_id=sefa.pk)
    gm.do(lambda act: effects.add_effect(act, lying_on_borin))
    fight = gm.do(start_fight, [borin, sefa], "2 orcs 20", "named")
    gm.do(add_foes, fight, "Lurker 30", "hidden")
    gm.do(add_foes, fight, "Troll 30", "full")
    gm.do(call_for_save, [borin, sefa], SaveRequest("DEX", 10))
    if rolled:
        gm.do(roll_round, fight)
    people = [gm, group.player, group.friend, group.spectator]
    for person in people:
        news(person)
    alone = []
    for person in people:
        forget_what_pages_share()
        alone.append(news(person))
    assert len(set(alone)) == len(people)
    for first in people:
        forget_what_pages_share()
        news(first)
        assert [news(person) for person in people] == alone


def test_work_is_done_once_for_each_event_and_never_shared_with_an_action(gm, player, borin):
    done = []

    def count(seat):
        return shared(seat, "count", lambda: done.append(1) or len(done))

    assert [count(gm.seat), count(player.seat)] == [1, 1]
    assert gm.do(lambda act: count(act.seat)) == 2
    gm.do(harm.hurt, borin, 1)
    assert [count(player.seat), count(gm.seat)] == [3, 3]


def test_a_poll_redraws_the_party_only_when_someone_has_come_or_gone(gm, player, borin):
    def poll(known):
        drawn = re.search(
            'data-presence="(.*?)"', gm.get("table", after=gm.last_event().number, poll=known).text
        )
        return drawn and drawn[1]

    alone = poll("")
    assert poll(alone) is None
    player.get("table")
    together = poll(alone)
    assert together not in (None, alone)
    Membership.objects.filter(user=player.user).update(seen_at=timezone.now() - timedelta(minutes=5))
    assert poll(together) == alone


def test_only_the_latest_news_is_kept(gm):
    for _ in range(8):
        gm.do(chat, "Onward.")
    last = gm.last_event().number
    for after in range(last):
        assert "Onward." in gm.get("table", after=after).text
    with held(gm.seat) as kept:
        assert [after for after in range(last) if (Event, after) in kept] == list(range(last - 5, last))
