"""Panels whose deed, in a fight with no GM, sets a round off."""

from collections.abc import Callable
from functools import wraps

from django import forms
from django.http import HttpRequest

from campaign.access import Seat
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.http import Panel
from characters.models import Character

_FIELD = "opened_in"


def for_one_round(view: Callable[..., Panel]) -> Callable[..., Panel]:
    """The form says in which round it was opened, and is refused in any other."""

    @wraps(view)
    def pinned(request: HttpRequest, seat: Seat, **ids: int) -> Panel:
        if not seat.campaign.narrated:
            return view(request, seat, **ids)
        now = _round(seat)
        if request.POST.get(_FIELD, "") not in ("", now):
            raise Refusal("The fight has moved on since, so nothing was done.")
        built = view(request, seat, **ids)
        if built.form is not None:
            built.form.fields[_FIELD] = forms.CharField(required=False, initial=now, widget=forms.HiddenInput)
        return built

    return pinned


def _round(seat: Seat) -> str:
    """The rows are those of `combat`, which is above this package."""
    fighting = Character.objects.filter(campaign=seat.campaign, fights__fight__ended=False)
    with untracked_reads():
        found = fighting.values_list("fights__fight", "fights__fight__round").first()
    return f"{found[0]}.{found[1]}" if found else "none"
