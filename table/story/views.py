from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.functional import SimpleLazyObject

from adventures.cues.follow_ups import follow_ups
from campaign.access import Seat
from campaign.http import page
from campaign.live.pages import live_page, number_in
from characters.saves.pending import waiting
from table.scenes.actions import TOPIC as SCENES
from table.story.reading import Reading
from table.views import ASKED, PENDING


@page
def story(request: HttpRequest, seat: Seat) -> HttpResponse:
    reading = Reading.of(request, seat)
    context = {
        "reading": reading,
        "side_scene": reading.scene,
        "pending": SimpleLazyObject(lambda: waiting(seat)),
        "follow_ups": SimpleLazyObject(lambda: follow_ups(seat, None)),
    }
    regions = {
        "campaign/awaited/strip.html": {"awaited", "campaign", "members"},
        "table/pending.html": PENDING,
        "table/story/scenes.html": {SCENES, "members"},
        "#scene-head": {SCENES, "members"},
        "table/scenes/where.html": {SCENES, "members"},
        "table/posts/box.html#listeners": {"members"},
        **ASKED,
        **({} if seat.is_gm else {"adventures/cues/follow_ups.html": {"adventures"}}),
    }
    # A post changes no game row, and so has no topic.
    if "after" in request.GET and number_in(request, "after") < seat.campaign.last_event:
        regions["table/story/beats.html"] = {"time"}
    return live_page(request, seat, "table/story/story.html", context, regions)


urlpatterns = [path("story/", story, name="story")]
