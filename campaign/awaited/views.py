from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path

from campaign.access import Seat
from campaign.awaited.marks import note_seen
from campaign.awaited.turns import waiting_in_all
from campaign.awaited.waits import count_of, waiting_for
from campaign.forms import valid
from campaign.http import outside_actions


class SeenForm(forms.Form):
    seen = forms.IntegerField(min_value=0, required=False)
    read = forms.IntegerField(min_value=0, required=False)


@outside_actions
def seen(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Answers with how much waits here and elsewhere, for the tab's title and the app's badge."""
    marks = valid(SeenForm(request.POST))
    note_seen(seat, marks["read"] or 0, read=True)
    note_seen(seat, marks["seen"] or 0)
    here = count_of(waiting_for(seat.membership))
    return JsonResponse({"here": here, "elsewhere": waiting_in_all(seat.user) - here})


urlpatterns = [path("seen/", seen, name="seen")]
