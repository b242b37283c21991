"""Fixing an outing's result, once: when its run is past turning back, or is called home."""

from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from adventures.models import Outing, Solo, Traveller
from adventures.narrator.choices import can_turn_back
from adventures.narrator.endings import GIVEN_UP
from adventures.narrator.likeness import likeness_of
from adventures.narrator.solos import NARRATOR, must_lead, solo_of
from adventures.outings import access, board, gifts, homecoming
from campaign.engine.context import ActionContext, gm_only, players_only
from campaign.engine.perform import lock, perform
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.models import Campaign, Event, Membership, Role
from characters.models import Character, LevelUp
from rules.names import listed


def notice(event: Event) -> None:
    """`settings.EVENT_SUBSCRIBERS` names this, so it sees a run as its last action left it."""
    if not event.campaign.narrated:
        _tell_runs(event)
        return
    writes = [each["after"] or {} for each in event.images if each["model"] == "adventures.solo"]
    if not any(each.get("stage") == Solo.Stage.OVER or each.get("floor") for each in writes):
        return
    for outing in Outing.objects.filter(run_id=event.campaign_id, ended_at=None):
        solo = Solo.objects.get(campaign=event.campaign_id)
        if solo.stage == Solo.Stage.OVER and not can_turn_back(solo):
            close(outing)


def _tell_runs(event: Event) -> None:
    """A run's open pages hear only of its own Events, so what is settled at home is noted there too."""
    verdicts = [it["after"] or it["before"] for it in event.images if it["model"] == "adventures.verdict"]
    settled = {each.get("outing_id") for each in verdicts}
    named = {line["data"]["outing"] for line in event.lines if "outing" in line["data"]}
    if settled or named:
        for outing in Outing.objects.filter(Q(pk__in=settled) | Q(pk__in=named, due=True)):
            transaction.on_commit(partial(_tell_run, outing.pk), robust=True)


def _tell_run(outing_id: int) -> None:
    def tell(act: ActionContext) -> None:
        act.outside_undo("adventures")
        act.say("adventure", f"Word from home: {progress.words}")

    for progress in board.progress_of(Outing.objects.filter(pk=outing_id), NARRATOR.pk):
        if progress.stage:
            perform(NARRATOR, progress.outing.run_id, tell)


@players_only
def accept(act: ActionContext, turn: int) -> None:
    """In the run. There is no turning back after it."""
    solo = solo_of(act.seat)
    must_lead(act.seat, solo)
    if solo.purpose != Solo.Purpose.OUTING or solo.stage != Solo.Stage.OVER or solo.turn != turn:
        raise Refusal("There is no such ending to accept, so nothing was done.")
    if can_turn_back(solo):
        with act.as_agent(NARRATOR):
            solo.floor = act.event.number
            solo.save()
            act.say("adventure", "The ending stands.")


@gm_only
def call_home(act: ActionContext, outing: Outing) -> None:
    """As it stands. Unless it has reached an ending, that is giving up."""
    homecoming.must_be_unsettled(outing)
    lock(outing.run_id)
    outing = access.outing(act.seat, outing.pk)
    if not outing.ended_at:
        _fix(outing)
    homecoming.approve(act, outing)


def close(outing: Outing) -> None:
    """A player who has lost their seat or their character meanwhile needs a GM's word, whatever the offer."""
    _fix(outing)
    seats = Membership.objects.filter(campaign=outing.campaign_id).exclude(role=Role.SPECTATOR)
    own = Character.objects.filter(campaign=outing.campaign_id, player__in=seats.values("user"), npc=False)
    party = set(outing.travellers.values_list("character_id", "player_id"))
    if access.verdict_on(outing):
        return
    if outing.needs_approval or not party <= set(own.values_list("pk", "player")):
        transaction.on_commit(partial(_tell_home, outing), robust=True)
    else:
        # Tried at once, so that the ending can say how it went. The job makes sure.
        transaction.on_commit(lambda: homecoming.deliver(outing.pk), robust=True)
        homecoming.send_home(outing)


def _tell_home(outing: Outing) -> None:
    def tell(act: ActionContext) -> None:
        act.outside_undo("adventures", "characters", "outings")
        text = f"The result of “{outing}” for {listed(outing.travellers.all())} waits for the GM."
        act.say("outing", text, data={"outing": outing.pk})

    if Campaign.objects.filter(pk=outing.campaign_id, archived=False, deleted_at=None).exists():
        perform(NARRATOR, outing.campaign_id, tell)


def _fix(outing: Outing) -> None:
    ending = Solo.objects.filter(campaign=outing.run_id).values_list("ending", flat=True).first()
    party = list(Traveller.objects.filter(outing=outing))
    with untracked_reads():
        copies = Character.objects.in_bulk([each.copy_id for each in party])
    given = gifts.received(outing.run_id, {each.purse_id: each.pk for each in copies.values()})
    for each in party:
        copy = copies.get(each.copy_id)
        end = likeness_of(copy) if copy else each.start
        each.end = {**end, "gifts": given.get(each.copy_id, []), "called_home": not ending}
        taken = LevelUp.objects.filter(character=each.copy_id, level__gt=each.start["sheet"]["level_taken"])
        each.levels = dict(taken.values_list("level", "gains"))
        each.save()
    outing.ended_at, outing.gave_up = timezone.now(), (ending or GIVEN_UP) == GIVEN_UP
    outing.save(update_fields=["ended_at", "gave_up"])
