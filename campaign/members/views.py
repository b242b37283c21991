from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import access
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.perform import perform
from campaign.forms import InviteForm, valid
from campaign.http import Panel, action, even_when_archived, never_stored, page, panel, user_of
from campaign.live.pages import live_page
from campaign.members import actions, invitations
from campaign.models import Invitation, Membership
from campaign.templatetags.invitations import out_of_reach


def site_of(request: HttpRequest) -> str:
    """For links that others will follow, to whom "localhost" is their own machine."""
    here = request.build_absolute_uri("/").rstrip("/")
    return settings.PUBLIC_URL or (out_of_reach(here) and settings.NETWORK_URL) or here


@page
def people(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {
        "invitations": access.invitations(seat),
        "invite_form": InviteForm(None, seat) if seat.is_gm else None,
        "changeable": access.roles_to_give(seat) if seat.is_gm else [],
        "site": site_of(request),
    }
    regions = {"#members": {"members", "presence"}, "#invitations": {"members"}}
    return live_page(request, seat, "campaign/members/people.html", context, regions)


@action
def invite(request: HttpRequest, act: ActionContext) -> None:
    asked = valid(InviteForm(request.POST, act.seat))
    invitation = actions.invite(act, asked["role"], asked["days"])
    if asked.get("email"):
        invitations.ask(act, invitation, asked["email"], site_of(request))


@action
def revoke(request: HttpRequest, act: ActionContext, invitation_id: int) -> None:
    actions.revoke(act, access.one(access.invitations(act.seat), pk=invitation_id))


@login_not_required
@never_stored
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = access.open_invitations().filter(token=token).first()
    if invitation is None:
        return render(request, "campaign/members/join.html", status=404)
    if not request.user.is_authenticated:
        invitations.remember(request, invitation)
    elif member := invitation.campaign.memberships.filter(user=user_of(request)).first():
        return _already_seated(request, invitation, member)
    elif request.method == "POST" or invitations.signed_up_for(request, user_of(request), invitation):
        actions.join(user_of(request), invitation)
        return redirect(invitation.campaign)
    return render(request, "campaign/members/join.html", {"invitation": invitation})


def _already_seated(request: HttpRequest, invitation: Invitation, member: Membership) -> HttpResponse:
    if not actions.outranks(invitation, member):
        return redirect(invitation.campaign)
    if request.method != "POST":
        context = {"invitation": invitation, "seated_as": actions.SEAT_NAMES[member.role]}
        return render(request, "campaign/members/join.html", context)
    perform(
        member.user, member.campaign_id, lambda act: actions.ask_for_seat(act, invitation), when_archived=True
    )
    messages.success(request, "The GM has been asked, in the log.")
    return redirect(invitation.campaign)


@even_when_archived(panel)
def hand_over(request: HttpRequest, seat: Seat, member_id: int) -> Panel:
    heir = access.member(seat, member_id)
    seat.must_be_owner()
    return Panel(
        f"Hand the campaign to {heir}?",
        "Hand over",
        lambda act: actions.hand_over(act, heir),
        intro="You stay as a GM. Only the new owner can hand it back.",
    )
