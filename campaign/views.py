from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.access import failed_jobs
from campaign import access, actions
from campaign.access import Seat
from campaign.awaited.turns import every_campaigns_turns
from campaign.engine.context import ActionContext
from campaign.forms import DescribeForm, SwitchForm, valid
from campaign.games import games
from campaign.http import GoTo, Panel, action, even_when_archived, form_data, page, panel, user_of
from campaign.live.pages import live_page


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    every = every_campaigns_turns(user)
    context = {
        "every_seat": every,
        "waiting_count": sum(turns.count for turns in every),
        "memberships": [turns for turns in every if turns.count or not turns.seat.campaign.narrated],
        "failures": failed_jobs(user)[:20],
        "demos": [game for game in games().values() if game.demo],
        "deleted": access.deleted_campaigns(user),
    }
    return render(request, "campaign/list.html", context)


@page
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat.must_be_gm()
    return live_page(request, seat, "campaign/settings.html", {}, {"#settings": {"campaign"}})


@panel
def describe(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = DescribeForm(form_data(request), {"name": seat.campaign.name, "about": seat.campaign.about})
    return Panel("Name and description", "Save", lambda act: actions.describe(act, form.changes()), form)


@action
def allow_typed_dice(request: HttpRequest, act: ActionContext) -> None:
    actions.allow_typed_dice(act, valid(SwitchForm(request.POST))["on"])


@even_when_archived(action)
def archive(request: HttpRequest, act: ActionContext) -> None:
    actions.archive(act, valid(SwitchForm(request.POST))["on"])


@even_when_archived(action)
def delete(request: HttpRequest, act: ActionContext) -> GoTo:
    actions.delete(act)
    return GoTo(reverse("home"))


def bring_back(request: HttpRequest, campaign_id: int) -> HttpResponse:
    user = user_of(request)
    campaign = access.one(access.deleted_campaigns(user), pk=campaign_id)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    actions.bring_back(user, campaign)
    return redirect(campaign)
