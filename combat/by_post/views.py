from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.deadlines.views import fight_panel
from campaign.http import Panel, panel
from combat import access


@panel
def pace(request: HttpRequest, seat: Seat, fight_id: int) -> Panel:
    return fight_panel(request, seat, access.fight_to_run(seat, fight_id).pk)


urlpatterns = [path("by-post/", pace, name="pace_fight")]
