"""The schedule: proposing dates, answering, settling them, and the calendar feed."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import valid
from campaign.http import GoTo, Panel, action, even_when_archived, form_data, go_to, never_stored, page, panel
from campaign.live.pages import live_page
from plumbing.hosts import is_public
from world.nights import access, actions
from world.nights.forms import AnswerForm, FixForm, PlanForm, ProposeForm
from world.nights.schedule import Listed, Schedule
from world.nights.times import wall_time, zone_name


@page
def schedule(request: HttpRequest, seat: Seat) -> HttpResponse:
    site = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    context = {
        "schedule": Schedule(seat),
        "zone": zone_name(seat.user.time_zone),
        "site": site,
        "public": is_public(urlsplit(site).hostname or ""),
    }
    return live_page(request, seat, "world/nights/schedule.html", context, {"#nights": {"nights", "members"}})


@panel
def propose(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = ProposeForm(form_data(request), initial={"zone": seat.user.time_zone or "UTC"})

    def do(act: ActionContext) -> None:
        data, dates = form.cleaned_data, list(form.dates().values())
        actions.propose(act, data["title"], dates, data["zone"], data["weeks"], data["hours"])

    return Panel("Propose dates", "Propose", do, form, "Everyone sees them in their own time zone.")


@action
def answer(request: HttpRequest, act: ActionContext, night_id: int) -> None:
    night = access.night(act.seat, night_id)
    actions.answer(act, night, valid(AnswerForm(request.POST))["reply"])


@panel
def fix(request: HttpRequest, seat: Seat, night_id: int) -> Panel:
    night = access.night(seat, night_id)
    seat.must_be_gm()
    form = FixForm(form_data(request)) if actions.rivals(seat, night) else None

    def do(act: ActionContext) -> None:
        actions.fix(act, night, bool(form and form.cleaned_data["drop_rivals"]))

    return Panel(f"Fix “{night}”", "Fix this date", do, form, Listed(seat, night).when)


@panel
def move(request: HttpRequest, seat: Seat, night_id: int) -> Panel:
    night = access.night(seat, night_id)
    seat.must_be_gm()
    date = wall_time(night.starts_at, night.zone)
    initial = {"title": night.title, "date": date, "zone": night.zone, "hours": night.planned_hours}
    form = PlanForm(form_data(request), initial=initial)
    intro = "A new time clears the answers, so that everyone is asked again."
    return Panel(
        f"Move “{night}”", "Save", lambda act: actions.move(act, night, **form.cleaned_data), form, intro
    )


@panel
def cancel(request: HttpRequest, seat: Seat, night_id: int) -> Panel:
    night = access.night(seat, night_id)
    seat.must_be_gm()
    when = Listed(seat, night).when
    return Panel(f"Call off “{night}”?", "Call it off", lambda act: actions.cancel(act, night), intro=when)


@even_when_archived(action)
def renew_feed(request: HttpRequest, act: ActionContext) -> GoTo:
    actions.renew_feed(act)
    return go_to(act.seat, "nights")


@even_when_archived(action)
def revoke_feed(request: HttpRequest, act: ActionContext) -> GoTo:
    actions.revoke_feed(act)
    return go_to(act.seat, "nights")


@login_not_required
@require_safe
@never_stored
def feed(request: HttpRequest, feed_token: str) -> HttpResponse:
    # Only this needs icalendar, which would cost every server some megabytes.
    from world.nights.calendar_feed import calendar  # noqa: PLC0415

    campaign = access.feed(feed_token).campaign
    url = request.build_absolute_uri(reverse("nights", args=[campaign.pk]))
    return HttpResponse(calendar(campaign, url), content_type="text/calendar; charset=utf-8")


urlpatterns = [
    path("world/nights/", schedule, name="nights"),
    path("world/nights/propose/", propose, name="propose_nights"),
    path("world/nights/calendar/renew/", renew_feed, name="renew_calendar_feed"),
    path("world/nights/calendar/revoke/", revoke_feed, name="revoke_calendar_feed"),
    path("world/nights/<int:night_id>/answer/", answer, name="answer_night"),
    path("world/nights/<int:night_id>/fix/", fix, name="fix_night"),
    path("world/nights/<int:night_id>/move/", move, name="move_night"),
    path("world/nights/<int:night_id>/cancel/", cancel, name="cancel_night"),
]
outside_campaigns = [path("calendar/<slug:feed_token>.ics", feed, name="calendar_feed")]
