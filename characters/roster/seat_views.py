from django.http import HttpRequest
from django.urls import path, reverse

from campaign import access
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import RemoveForm, RoleForm
from campaign.http import GoTo, Panel, even_when_archived, form_data, panel
from characters.roster import seats


@panel
def change_role(request: HttpRequest, seat: Seat, member_id: int) -> Panel:
    member = access.member_to_change(seat, member_id)
    form = RoleForm(form_data(request), seat, initial={"role": member.role})
    return Panel(
        f"{member}'s seat", "Change", lambda act: seats.change_role(act, member, **form.cleaned_data), form
    )


@even_when_archived(panel)
def remove(request: HttpRequest, seat: Seat, member_id: int) -> Panel:
    member = access.member_to_change(seat, member_id)
    form = RemoveForm(form_data(request))
    intro = "Their characters stay with the campaign. They will need an invitation to come back."
    return Panel(
        f"Remove {member}?", "Remove", lambda act: seats.remove(act, member, **form.cleaned_data), form, intro
    )


@even_when_archived(panel)
def leave(request: HttpRequest, seat: Seat) -> Panel:
    def go(act: ActionContext) -> GoTo:
        seats.leave(act)
        return GoTo(reverse("home"))

    intro = "Your characters stay with the campaign. You will need an invitation to come back."
    return Panel("Leave this campaign?", "Leave", go, intro=intro)


urlpatterns = [
    path("people/<int:member_id>/role/", change_role, name="change_role"),
    path("people/<int:member_id>/remove/", remove, name="remove_member"),
    path("leave/", leave, name="leave"),
]
