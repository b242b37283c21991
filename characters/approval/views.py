"""The GM's review of what players changed, and the answers to their requests."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import SwitchForm, valid
from campaign.http import GoTo, Panel, action, form_data, go_to, page, panel
from campaign.live.pages import live_page
from characters.approval import arrivals, review
from characters.sheet import edits
from characters.sheet.edit_forms import DeclineForm, SeenForm


@page
def changes(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat.must_be_gm()
    context, regions = {"review": review.Review(seat)}, {"#review": {"characters", "campaign"}}
    return live_page(request, seat, "characters/approval/review.html", context, regions)


@action
def mark_seen(request: HttpRequest, act: ActionContext) -> None:
    act.seat.must_be_gm()
    review.mark_seen(act, valid(SeenForm(request.POST))["through"])


@action
def require_approval(request: HttpRequest, act: ActionContext) -> None:
    edits.require_approval(act, valid(SwitchForm(request.POST))["on"])


@action
def approve(request: HttpRequest, act: ActionContext, changerequest_id: int) -> None:
    edits.approve(act, review.request_to_change(act.seat, changerequest_id), request.POST.get("seen", ""))


@panel
def decline(request: HttpRequest, seat: Seat, changerequest_id: int) -> Panel:
    asked = review.request_to_change(seat, changerequest_id)
    seat.must_be_gm()
    form = DeclineForm(form_data(request))
    return Panel(
        "Decline a request",
        "Decline",
        lambda act: edits.decline(act, asked, form.cleaned_data["note"]),
        form,
        f"{asked.character}: {asked}",
    )


@action
def withdraw(request: HttpRequest, act: ActionContext, changerequest_id: int) -> None:
    edits.withdraw(act, review.request_to_change(act.seat, changerequest_id))


@action
def send_again(request: HttpRequest, act: ActionContext, changerequest_id: int) -> None:
    arrivals.send_again(act, review.request_to_change(act.seat, changerequest_id))


@panel
def remove_arrival(request: HttpRequest, seat: Seat, changerequest_id: int) -> Panel:
    asked = review.request_to_change(seat, changerequest_id)

    def do(act: ActionContext) -> GoTo:
        arrivals.remove(act, asked)
        return go_to(seat, "characters")

    intro = "The sheet leaves the campaign. To keep a copy, first choose Download the file in its menu."
    return Panel(f"Remove {asked.character}?", "Remove the character", do, intro=intro)


urlpatterns = [
    path("changes/", changes, name="review"),
    path("changes/seen/", mark_seen, name="mark_seen"),
    path("approval/", require_approval, name="require_approval"),
    path("requests/<int:changerequest_id>/approve/", approve, name="approve_request"),
    path("requests/<int:changerequest_id>/decline/", decline, name="decline_request"),
    path("requests/<int:changerequest_id>/withdraw/", withdraw, name="withdraw_request"),
    path("requests/<int:changerequest_id>/send-again/", send_again, name="send_again"),
    path("requests/<int:changerequest_id>/remove/", remove_arrival, name="remove_arrival"),
]
