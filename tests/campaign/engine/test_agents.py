"""Acting with no request and no account."""

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaign.access import Agent
from campaign.engine.perform import perform
from campaign.engine.undo import undo
from campaign.models import Campaign, Event, Membership
from characters.harm import perils
from characters.models import Character
from combat.fights.actions import start_fight
from combat.models import Combatant, Fight
from combat.rounds.apply import apply_round, end_fight
from combat.rounds.declarations import confirm
from combat.rounds.melee import melee
from combat.rounds.roll import roll_round
from tests.cast import Person

NARRATOR = Agent("The narrator")


@pytest.fixture
def narrator(group, aldric):
    """The campaign has no GM at all."""
    Membership.objects.filter(role__in=("owner", "gm")).delete()
    return Person(NARRATOR, group.campaign)


def test_a_whole_fight_is_played_by_a_player_and_a_narrator(narrator, player, aldric, settings):
    settings.DICE_SEED = 7
    fight = narrator.do(start_fight, [aldric], "2 goblins 8")
    while not melee(narrator.seat, Fight.objects.get()).beaten:
        player.do(confirm, Combatant.objects.get(character=aldric))
        narrator.do(roll_round, fight)
        narrator.do(apply_round, fight)
    narrator.do(end_fight, fight)

    fight.refresh_from_db()
    assert (fight.ended, fight.outcome) == (True, "won")
    assert player.seat.now > 0
    assert any(line.startswith("The fight ends") for line in player.reads())
    played = Event.objects.filter(kind__in=("fight", "round", "declare"))
    assert {(each.who, each.actor_id) for each in played} == {
        ("The narrator", None),
        ("player", player.user.pk),
    }
    assert "The narrator" in player.get("table").text


def test_what_an_agent_does_can_be_undone_and_is_done_once_for_each_key(narrator, aldric):
    for _ in range(2):
        done = perform(
            NARRATOR,
            aldric.campaign_id,
            lambda act: perils.harm_or_heal(act, [act.reload(aldric)], 3),
            key="trap",
        )
    assert Character.objects.get().lost == {"CON": aldric.lost["CON"] + 3}
    narrator.do(undo, done.event)
    assert Character.objects.get().lost == aldric.lost


@pytest.mark.parametrize(
    ("action", "arguments"), [(perils.harm_or_heal, [3]), (perils.fall, [20]), (start_fight, ["Orc 20"])]
)
def test_an_action_checks_its_own_permission_with_no_view_before_it(player, aldric, action, arguments):
    with pytest.raises(PermissionDenied, match="Only a GM"):
        player.do(action, [aldric], *arguments)


def test_an_agent_keeps_out_of_a_deleted_campaign(narrator, aldric):
    Campaign.objects.update(deleted_at=aldric.campaign.created_at)
    with pytest.raises(Http404):
        narrator.do(perils.ignite, [aldric])
