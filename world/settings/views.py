from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.http import GoTo, Panel, go_to, panel
from world.settings.actions import add_setting


@panel
def add(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()

    def do(act: ActionContext) -> GoTo:
        add_setting(act)
        return go_to(seat, "wiki")

    intro = "Pages on the city, its neighbours, peoples and enemies, and a map. Everyone can read them."
    return Panel("The Khazan setting", "Add the setting", do, intro=intro)


urlpatterns = [path("setting/", add, name="add_setting")]
