"""Running a command's action, and deciding who reads its answer."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.urls import reverse

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.perform import perform
from campaign.log.lines import GMS, Line, visible
from campaign.models import Event
from campaign.notices import discord_messages as messages
from campaign.notices.discord_game import calls_in
from campaign.notices.discord_text import address_of
from characters.access import controls
from delvekeep.discord.finding import in_own_channel
from delvekeep.discord.interaction import REPEAT, Interaction, Reply, private

WITHHELD = "Done. What is for the GM alone is only in the log on the site."


def act_as(
    asked: Interaction, seat: Seat, route: str, do: Callable[[ActionContext], object], secrets: bool = True
) -> Reply:
    """`route` is the page's own, which says whether this is open in a run with no GM."""

    def run(act: ActionContext) -> bool:
        if why := act.seat.why_closed(route):
            raise PermissionDenied(why)
        do(act)
        # If they are told more than the channel may be, the answer is theirs and the job posts the rest.
        heard = messages.unfolded(visible(act.event.lines, act.seat))
        public = messages.public_lines(act.event.lines)
        if in_own_channel(asked, act.seat) and public and heard == public:
            act.event.answer = messages.ANSWERED
        return True

    done = perform(seat.user, seat.campaign.pk, run, key=f"discord {asked.id}")
    if done.result is None:
        return REPEAT
    if done.event is None:
        return private(["There was nothing to do."])
    if done.event.answer == messages.ANSWERED:
        return Reply(messages.in_full(done.event, done.seat.campaign), public=True)
    return _own_answer(done.event, done.seat, secrets)


def _own_answer(event: Event, seat: Seat, secrets: bool) -> Reply:
    lines = told(event, seat, secrets)
    text = [each for line in lines for each in messages.worded(line)]
    if not lines or lines != told(event, seat, secrets=True):
        text.append(WITHHELD)
    if seat.campaign.narrated:
        text.append(address_of(reverse("table", args=[seat.campaign.pk])))
    calls = [call for call in calls_in(event, seat) if controls(seat, call.character)]
    return private(text, messages.buttons(seat.campaign, calls))


def told(event: Event, seat: Seat, secrets: bool) -> list[Line]:
    """Without `secrets`, even a GM gets no line that is for GMs alone, as a blind roll's is."""
    lines = messages.unfolded(visible(event.lines, seat))
    return [line for line in lines if secrets or line["to"] != GMS.stored()]
