"""An outing's result reaching its campaign as one Event, or being turned away."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse

from adventures.adventuring import adventuring
from adventures.models import Outing, Traveller, Verdict
from adventures.narrator.likeness import likeness_of
from adventures.narrator.solos import NARRATOR
from adventures.outings import access, takings
from adventures.outings.change import Change
from campaign.access import Seat, seated
from campaign.awaited.waits import Wait, source
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.perform import perform
from campaign.engine.refusal import Refusal
from campaign.log.lines import Line
from campaign.models import Campaign
from characters.access import everyone
from characters.lines import because
from characters.models import Character
from plumbing.jobs.queue import TryLater, enqueue
from plumbing.models import Job
from rules.names import listed

KIND = "homecoming"
# Seconds between tries while someone is in a fight, and while the campaign is archived or deleted.
SOON, LATER = 20, 600


def send_home(outing: Outing) -> None:
    """The job is written with the mark, so no crash between the two campaigns loses the result."""
    outing.due = True
    outing.save(update_fields=["due"])
    enqueue(KIND, {"outing": outing.pk}, title="Bringing an outing home")


def run(job: Job) -> None:
    if seconds := deliver(job.arguments["outing"]):
        raise TryLater("Its campaign is busy or closed.", seconds)


def deliver(outing_id: int) -> int:
    """Any number of calls come to one. It gives the seconds after which to try again, if it must."""
    homes = Campaign.objects.filter(
        pk__in=Outing.objects.filter(pk=outing_id, ended_at__isnull=False).values("campaign")
    )
    for home in homes:
        try:
            done = perform(NARRATOR, home.pk, lambda act: _arrive(act, outing_id), when_archived=True)
        except Http404:
            return LATER
        return done.result or 0
    return 0


def _arrive(act: ActionContext, outing_id: int) -> int:
    outing = access.unsettled(act.seat).filter(pk=outing_id).first()
    if outing is None:
        return 0
    if outing.due and (act.campaign.archived or fighters(act.seat, outing)):
        return LATER if act.campaign.archived else SOON
    if outing.due:
        _settle(act, outing)
    return 0


def fighters(seat: Seat, outing: Outing) -> list[Traveller]:
    is_fighting = adventuring(seat).returning.is_fighting
    return [each for each in outing.travellers.all() if is_fighting(seat, each.character_id)]


@gm_only
def approve(act: ActionContext, outing: Outing) -> None:
    must_be_unsettled(outing)
    if not outing.ended_at:
        raise Refusal("That outing has not ended.")
    if not (busy := fighters(act.seat, outing)):
        _settle(act, outing)
    elif not outing.due:
        send_home(outing)
        act.outside_undo("adventures", "outings")
        text = f"The result of “{outing}” comes home once the fight is over for {listed(busy)}."
        act.say("outing", text, data={"outing": outing.pk})


@gm_only
def decline(act: ActionContext, outing: Outing, note: str = "", may_go_again: bool = False) -> None:
    """Before its end too, which cancels it. Nothing comes home."""
    must_be_unsettled(outing)
    kind = Verdict.Kind.DECLINED if outing.ended_at else Verdict.Kind.CANCELLED
    _give_verdict(act, outing, kind, note=note, counts=not may_go_again)
    party = list(outing.travellers.all())
    deed = "declines the result of" if outing.ended_at else "cancels"
    text = f"The GM {deed} “{outing}” for {listed(party)}{because(note)}. Nothing comes home."
    act.say("outing", text, *(each.character_id for each in party), data={"outing": outing.pk})


def must_be_unsettled(outing: Outing) -> None:
    if access.verdict_on(outing):
        raise Refusal("That outing is settled already.")


def _give_verdict(act: ActionContext, outing: Outing, kind: Verdict.Kind, **columns: object) -> None:
    """If a GM undoes it, the outing waits for a GM and does not come home by itself."""
    Outing.objects.filter(pk=outing.pk).update(due=False)
    act.event.topics.append("characters")
    Verdict(outing_id=outing.pk, kind=kind.value, event_number=act.event.number, **columns).save()


def _settle(act: ActionContext, outing: Outing) -> None:
    _give_verdict(act, outing, Verdict.Kind.HOME)
    party = list(Traveller.objects.filter(outing=outing))
    here = _at_home(act.seat, outing)
    changes = [
        Change(act, each, who, likeness_of(who)["sheet"], outing.title, not outing.gave_up)
        for each in party
        if (who := here.get(each.character_id))
    ]
    text = f"“{outing}” {'is given up' if outing.gave_up else 'is over'} for {listed(party)}."
    if any(each.end.get("called_home") for each in party):
        text = f"The GM calls {listed(party)} home from “{outing}”."
    act.say("outing", text, *here.values(), data={"outing": outing.pk})
    gone = [each for each in party if each.character_id not in here]
    for each in gone:
        act.say("outing", f"Not applied: all of {each}'s result, since they are no longer in the campaign.")
    takings.bring_home(act, changes, gone)
    for change in changes:
        adventuring(act.seat).returning.bring_home(change)
    act.seat.game.tidy_up(act)
    if len(act.event.lines) == 1:
        act.say("outing", "Nothing has changed.")


def _at_home(seat: Seat, outing: Outing) -> dict[int, Character]:
    ids = [each.character_id for each in outing.travellers.all()]
    return {each.pk: each for each in everyone(seat).filter(pk__in=ids, mr=None)}


@dataclass
class Preview(Exception):
    """By each character's name, the figures that would change, each with its before and after."""

    lines: list[Line]
    figures: list[tuple[str, list[tuple[str, str, str]]]]


def preview(seat: Seat, outing: Outing) -> Preview | None:
    """For a GM. It is the homecoming itself, rolled back, so the two cannot disagree."""
    seat.must_be_gm()

    def rehearse(act: ActionContext) -> None:
        if access.verdict_on(outing):
            return
        party = _at_home(act.seat, outing).values()
        before = [_figures(act.seat, each) for each in party]
        _settle(act, outing)
        changed = [
            (it.name, _changed(was, _figures(act.seat, it))) for it, was in zip(party, before, strict=True)
        ]
        raise Preview(act.event.lines[1:], changed)

    try:
        perform(NARRATOR, seat.campaign.pk, rehearse, when_archived=True)
    except Preview as seen:
        return seen
    return None


def _figures(seat: Seat, character: Character) -> dict[str, str]:
    purse = {"Purse": seat.game.format_money(character.purse.gold)}
    return purse | adventuring(seat).returning.figures(seat, character)


def _changed(before: dict[str, str], after: dict[str, str]) -> list[tuple[str, str, str]]:
    rows = ((name, before.get(name) or "none", after.get(name) or "none") for name in before | after)
    return [row for row in rows if row[1] != row[2]]


@seated
def _ended(seat: Seat) -> QuerySet[Outing, int]:
    return access.unsettled(seat).filter(ended_at__isnull=False, due=False).values_list("pk", flat=True)


@source("adventures.verdict", "outings")
def awaited_outings(seat: Seat) -> Iterator[Wait]:
    ended = _ended(seat)
    for outing in access.outings(seat).filter(pk__in=ended) if ended else ():
        url = reverse("outing", args=[seat.campaign.pk, outing.pk])
        for character in _at_home(seat, outing).values():
            yield Wait.asked_by(character, "outing", outing.pk, "Approve an outing", url=url, asker_url=url)
