"""Starting and ending a game night, and its record."""

from functools import partial

from django.forms import HiddenInput
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils import timezone
from django.utils.http import urlencode

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import offer
from campaign.http import GoTo, Panel, form_data, go_to, page, panel
from campaign.live.pages import live_page
from characters.access import in_play
from world.journal.access import recaps
from world.models import Night
from world.nights import access, actions, awards
from world.nights.forms import RecordForm, StartForm
from world.nights.schedule import GRACE, Listed, Schedule

UNPLANNED = 0


@page
def record(request: HttpRequest, seat: Seat, night_id: int) -> HttpResponse:
    night = access.night(seat, night_id)
    heroes = in_play(seat).filter(dead=False, player__in=night.attended.all())
    # An empty `who` still says that nobody is to be ticked.
    who = [str(hero.pk) for hero in heroes] or [""]
    award = urlencode({"hours": [night.hours_played], "who": who, "night": [str(night.pk)]}, doseq=True)
    context = {
        "night": night,
        "recap": recaps(seat).filter(night=night).first(),
        "when": Listed(seat, night).when,
        "award": award,
        "awarded": partial(awards.awarded, seat, night),
    }
    regions = {"#record": {"nights", "world", "characters"}}
    return live_page(request, seat, "world/nights/record.html", context, regions)


@panel
def start(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    coming, soon = Schedule(seat).coming, timezone.now() + GRACE
    due = [each.night.pk for each in coming if each.night.starts_at < soon]
    form = StartForm(form_data(request), initial={"night": request.GET.get("night") or [*due, UNPLANNED][0]})
    planned = [(each.night.pk, f"{each.night}, {each.when}") for each in coming]
    offer(form, "night", [(UNPLANNED, "An unplanned night"), *planned])
    if not planned:
        form.fields["night"].widget, form.fields["title"].label = HiddenInput(), "Title, if you like"

    def do(act: ActionContext) -> GoTo:
        chosen, title = form.cleaned_data["night"], form.cleaned_data["title"]
        actions.start(act, access.night(seat, chosen) if chosen else None, title or "Game night")
        return go_to(seat, "table")

    intro = "The hours, who comes and what happens from now on are kept for awards and the recap."
    if any(each.night.state == Night.State.PROPOSED for each in coming):
        intro += " Starting a proposed date calls off the others that were proposed with it."
    return Panel("Start the night", "Start", do, form, intro)


@panel
def end(request: HttpRequest, seat: Seat, night_id: int) -> Panel:
    night = access.night(seat, night_id)
    seat.must_be_gm()
    if not night.under_way:
        raise Refusal(f"“{night}” is not under way.")
    hours, came = actions.hours_so_far(night), actions.present(seat, night)
    form = RecordForm(form_data(request), _people(seat, night), title=night.title, hours=hours, attended=came)

    def do(act: ActionContext) -> GoTo:
        night.title = form.cleaned_data["title"]
        actions.end(act, night, form.cleaned_data["hours"], form.cleaned_data["attended"])
        return go_to(seat, "night", night.pk)

    return Panel("End the night", "End the night", do, form, "Whoever was online or acted is ticked.")


@panel
def correct(request: HttpRequest, seat: Seat, night_id: int) -> Panel:
    night = access.night(seat, night_id)
    seat.must_be_gm()
    hours, came = night.hours_played, [user.pk for user in night.attended.all()]
    form = RecordForm(form_data(request), _people(seat, night), title=night.title, hours=hours, attended=came)
    return Panel(
        "Correct the record", "Save", lambda act: actions.correct(act, night, **form.cleaned_data), form
    )


def _people(seat: Seat, night: Night) -> dict[int, str]:
    """The members, and anyone who came but has since left."""
    users = [*(member.user for member in seat.members), *night.attended.all()]
    return {user.pk: user.username for user in users}


urlpatterns = [
    path("world/nights/start/", start, name="start_night"),
    path("world/nights/<int:night_id>/", record, name="night"),
    path("world/nights/<int:night_id>/end/", end, name="end_night"),
    path("world/nights/<int:night_id>/correct/", correct, name="correct_night"),
]
