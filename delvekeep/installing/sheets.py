"""The sheets that a browser keeps for when it has no connection. They are drawn as for paper."""

from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from accounts.models import User
from adventures.models import Solo
from campaign import access
from campaign.access import Seat
from campaign.http import never_stored, user_of
from campaign.members import view_as
from campaign.models import Membership, Role
from characters.access import readable
from characters.models import Character, Shown, Standing
from delvekeep.downloads.print_views import sheet_context

# In each campaign, those at the table first.
MOST = 12
_MOST_EVENTS = 200
_REHEARSALS = (Solo.Purpose.PRACTICE, Solo.Purpose.TRIAL)


class Asking(forms.Form):
    campaign = forms.IntegerField(required=False)
    # The Event as of which the browser has that campaign's sheets.
    since = forms.IntegerField(required=False, min_value=0)


@require_safe
@never_stored
def own_sheets(request: HttpRequest) -> HttpResponse:
    """`own` lists all that may stay. `sheets` is left out if those that the browser has are still true."""
    user, asking = user_of(request), Asking(request.GET)
    if not asking.is_valid():
        raise BadRequest("“campaign” and “since” must be whole numbers.")
    campaign_id, since = asking.cleaned_data["campaign"], asking.cleaned_data["since"]
    own = list(_own(user).values_list("pk", "campaign_id"))
    here = [pk for pk, campaign in own if campaign == campaign_id]
    answer: dict[str, Any] = {
        "account": f"{user.pk}-{int(user.date_joined.timestamp())}",
        "own": [pk for pk, _ in own],
    }
    if here and (seat := _own_seat(request, campaign_id)):
        answer |= {"name": seat.campaign.name, "at": seat.campaign.last_event}
        if since is None or _changed(seat, since):
            characters = readable(seat).filter(pk__in=here).order_by("standing", "pk")[:MOST]
            answer["sheets"] = [_drawn(seat, character) for character in characters]
    return JsonResponse(answer)


def _own(user: User) -> QuerySet[Character]:
    seats = Membership.objects.filter(user=user, campaign__deleted_at=None).exclude(role=Role.SPECTATOR)
    rehearsals = Solo.objects.filter(purpose__in=_REHEARSALS)
    return (
        Character.objects.filter(campaign__in=seats.values("campaign"), player=user)
        .filter(npc=False, mr=None, dismissed=False, shown=Shown.FULL)
        .exclude(standing=Standing.RETIRED)
        .exclude(campaign__in=rehearsals.values("campaign"))
    )


def _own_seat(request: HttpRequest, campaign_id: int) -> Seat | None:
    if view_as.is_on(request, campaign_id):
        return None
    try:
        seat = access.seat_at(user_of(request), campaign_id)
    except Http404:
        return None
    return seat if seat.game.prints else None


def _changed(seat: Seat, since: int) -> bool:
    """Talk touches no topic."""
    if not 0 <= seat.campaign.last_event - since <= _MOST_EVENTS:
        return True
    return any(access.events(seat).filter(number__gt=since).values_list("topics", flat=True))


def _drawn(seat: Seat, character: Character) -> dict[str, Any]:
    context = {"seat": seat, "campaign": seat.campaign, "frame": "delvekeep/installing/sheet.html"}
    template = f"games/{seat.game.key}/print_sheet.html"
    html = render_to_string(template, context | sheet_context(seat, character))
    return {"id": character.pk, "name": character.name, "url": character.get_absolute_url(), "html": html}
