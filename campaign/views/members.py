from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign import access, invitation_mail, invitations
from campaign.access import Seat
from campaign.actions import members
from campaign.block import Act
from campaign.forms import InviteForm, RemoveForm, RoleForm, valid
from campaign.http import GoTo, Panel, action, even_when_archived, never_stored, page, panel, sent, user_of
from campaign.pages import live_page


def _site(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")


@page
def people(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {
        "invitations": access.invitations(seat),
        "invite_form": InviteForm(None, seat) if seat.is_gm else None,
        "changeable": access.roles_to_give(seat) if seat.is_gm else [],
        "site": _site(request),
    }
    regions = {"#members": {"members", "presence"}, "#invitations": {"members"}}
    return live_page(request, seat, "campaign/people.html", context, regions)


@action
def invite(request: HttpRequest, act: Act) -> None:
    asked = valid(InviteForm(request.POST, act.seat))
    invitation = members.invite(act, asked["role"], asked["days"])
    if asked.get("email"):
        invitation_mail.ask(act, invitation, asked["email"], _site(request))


@action
def revoke(request: HttpRequest, act: Act, invitation_id: int) -> None:
    members.revoke(act, access.one(access.invitations(act.seat), pk=invitation_id))


@login_not_required
@never_stored
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = access.open_invitations().filter(token=token).first()
    if invitation is None:
        return render(request, "campaign/join.html", status=404)
    if not request.user.is_authenticated:
        invitations.remember(request, invitation)
    elif request.method == "POST" or invitation.campaign.memberships.filter(user=user_of(request)).exists():
        members.join(user_of(request), invitation)
        return redirect(invitation.campaign)
    return render(request, "campaign/join.html", {"invitation": invitation})


@panel
def change_role(request: HttpRequest, seat: Seat, member_id: int) -> Panel:
    member = access.member_to_change(seat, member_id)
    form = RoleForm(sent(request), seat, initial={"role": member.role})
    return Panel(
        f"{member}'s seat", "Change", lambda act: members.change_role(act, member, **form.cleaned_data), form
    )


@even_when_archived(panel)
def remove(request: HttpRequest, seat: Seat, member_id: int) -> Panel:
    member = access.member_to_change(seat, member_id)
    form = RemoveForm(sent(request))
    return Panel(
        f"Remove {member}?",
        "Remove",
        lambda act: members.remove(act, member, **form.cleaned_data),
        form,
        intro="Their characters stay with the campaign. They will need an invitation to come back.",
    )


@even_when_archived(panel)
def hand_over(request: HttpRequest, seat: Seat, member_id: int) -> Panel:
    heir = access.member(seat, member_id)
    seat.must_be_owner()
    return Panel(
        f"Hand the campaign to {heir}?",
        "Hand over",
        lambda act: members.hand_over(act, heir),
        intro="You stay as a GM. Only the new owner can hand it back.",
    )


@even_when_archived(panel)
def leave(request: HttpRequest, seat: Seat) -> Panel:
    def go(act: Act) -> GoTo:
        members.leave(act)
        return GoTo(reverse("home"))

    intro = "Your characters stay with the campaign. You will need an invitation to come back."
    return Panel("Leave this campaign?", "Leave", go, intro=intro)
