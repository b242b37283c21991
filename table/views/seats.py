from django.http import HttpRequest
from django.urls import path, reverse

from campaign import access
from campaign.access import Seat
from campaign.block import Act
from campaign.forms import RemoveForm, RoleForm
from campaign.http import GoTo, Panel, even_when_archived, panel, sent
from table.actions import seats


@panel
def change_role(request: HttpRequest, seat: Seat, member_id: int) -> Panel:
    member = access.member_to_change(seat, member_id)
    form = RoleForm(sent(request), seat, initial={"role": member.role})
    return Panel(
        f"{member}'s seat", "Change", lambda act: seats.change_role(act, member, **form.cleaned_data), form
    )


@even_when_archived(panel)
def remove(request: HttpRequest, seat: Seat, member_id: int) -> Panel:
    member = access.member_to_change(seat, member_id)
    form = RemoveForm(sent(request))
    return Panel(
        f"Remove {member}?",
        "Remove",
        lambda act: seats.remove(act, member, **form.cleaned_data),
        form,
        intro="Their characters stay with the campaign. They will need an invitation to come back.",
    )


@even_when_archived(panel)
def leave(request: HttpRequest, seat: Seat) -> Panel:
    def go(act: Act) -> GoTo:
        seats.leave(act)
        return GoTo(reverse("home"))

    intro = "Your characters stay with the campaign. You will need an invitation to come back."
    return Panel("Leave this campaign?", "Leave", go, intro=intro)


urlpatterns = [
    path("people/<int:member_id>/role/", change_role, name="change_role"),
    path("people/<int:member_id>/remove/", remove, name="remove_member"),
    path("leave/", leave, name="leave"),
]
