from functools import cache, partial
from typing import cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.functional import SimpleLazyObject

from adventures.at_table import at_table
from adventures.narrator.gamebook import Gamebook
from adventures.narrator.lobby import Lobby
from adventures.narrator.lobby_views import gathering_page, lead_region
from adventures.narrator.solos import solo_of, the_delve
from adventures.play.scene import Scene
from campaign.access import Seat
from campaign.http import page
from campaign.live.memo import shared
from campaign.live.pages import live_page
from campaign.members.views import site_of
from characters.approval.review import Review
from characters.saves.pending import waiting
from combat.at_once import looking
from magic.crafting.views import news
from parties.access import parties, watched
from parties.models import Party
from table.cards import cards
from table.first_evening import FirstEvening
from world.access import open_quests
from world.display.backdrop import set_by_the_gm
from world.display.shown import on_table as showing, shown as on_table
from world.journal.views import last_recap
from world.nights.schedule import Schedule

PARTY = {"characters", "parties", "members", "presence", "campaign"}
ASKED = {"table/posts/box.html#asked": {"awaited", "members"}}
MOST_QUESTS = 12
PENDING = {"characters", "magic", "campaign"}


@page
def home(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.campaign.narrated:
        return redirect("solo", seat.campaign.pk)
    guided = ("adventures", "campaign", "combat", "world") * seat.is_gm
    context = {
        **_common(request, seat),
        "guide": FirstEvening(seat),
        "site": site_of(request),
        "review": Review(seat),
        "quests": open_quests(seat),
        "crafted": SimpleLazyObject(lambda: news(seat)),
        "last_recap": SimpleLazyObject(lambda: last_recap(seat)),
    }
    regions = {
        "characters/approval/review_notice.html": {"adventures", "characters"},
        "adventures/outings/at_home.html": {"adventures", "characters"},
        "world/journal/last_recap.html": {"world"},
        "world/nights/next.html": {"nights"},
        "world/wiki/quests.html": {"world"},
        "#about": {"campaign", *guided},
        "campaign/awaited/card.html": {"awaited", "campaign", "members"},
        "#next-steps": {"magic", "characters", "members", *guided},
        "table/party.html": PARTY,
        "table/pending.html": PENDING,
    }
    return live_page(request, seat, "table/home.html", context, regions)


@page
def table(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.campaign.narrated:
        return redirect("solo", seat.campaign.pk)
    common = _common(request, seat)
    delving, its_regions = at_table(seat, cast(Party, common["party"]))
    context = {
        **common,
        "backdrop": SimpleLazyObject(lambda: set_by_the_gm(seat)),
        **delving,
        "looking": looking(request, cast(Party, common["party"]).number),
        "shown": SimpleLazyObject(lambda: on_table(seat)),
    }
    regions = {
        "#clock": {"campaign"},
        "campaign/awaited/strip.html": {"awaited", "campaign", "members"},
        "world/display/shown.html": {"world", "parties"} if showing(seat).map_id else {"world"},
        "world/display/backdrop.html": {"world", "campaign", "adventures", "parties"},
        "table/lull.html": {"world"},
        "table/posts/box.html#listeners": {"members"},
        "table/scenes/where.html": {"scenes", "members"},
        "table/party.html": PARTY,
        "table/pending.html": PENDING,
        "table/scene.html": {"combat", "characters", "campaign", "parties"},
        **its_regions,
    }
    if seat.is_gm:
        regions["world/nights/tool.html"] = {"nights"}
    regions |= ASKED
    return live_page(request, seat, "table/table.html", context, regions, with_log=True)


@page
def story_so_far(request: HttpRequest, seat: Seat) -> HttpResponse:
    """For a lull at the table, which asks for it apart so that a fight never pays for it."""
    context = {"quests": open_quests(seat)[:MOST_QUESTS], "last_recap": last_recap(seat)}
    return render(request, "table/story_so_far.html", {"seat": seat, "campaign": seat.campaign, **context})


@page
def solo(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The table of a campaign that has no GM."""
    row = solo_of(seat)
    if row.stage == row.Stage.GATHERING:
        return gathering_page(request, seat, row)
    delve, lobby = the_delve(seat), Lobby(request, seat, row)
    context = {
        **_common(request, seat),
        "solo": row,
        "lobby": lobby,
        "layout": "-chat" * lobby.sociable,
        "gamebook": Gamebook(delve, row),
        "scene": Scene(delve),
    }
    played = {"adventures", "characters", "combat", "magic", "campaign", "members"}
    regions = {
        "adventures/narrator/vitals.html": played,
        "adventures/narrator/banner.html": {"adventures", "campaign"},
        "adventures/narrator/page.html": {*played, "world"},
        "table/pending.html": {*PENDING, "combat"},
        "adventures/narrator/fight.html": played,
        "adventures/narrator/choices.html": played,
        "adventures/narrator/company.html": {"members", *["adventures"] * bool(row.ending)},
        "table/party.html": {*PARTY, "adventures"},
        "adventures/maps/base.html": {"adventures", "characters"},
        "adventures/maps/marks.html": {"adventures"},
        "table/posts/box.html#listeners": {"members"},
        **lead_region(seat),
    }
    if row.purpose == row.Purpose.OUTING:
        regions["adventures/outings/in_run.html"] = {"adventures"}
    return live_page(request, seat, "table/solo.html", context, regions, with_log=lobby.sociable)


def _common(request: HttpRequest, seat: Seat) -> dict[str, object]:
    every = partial(shared, seat, "parties", lambda: parties(seat))
    shown = cache(lambda: watched(request, seat, every()))
    return {
        "parties": SimpleLazyObject(every),
        "party": SimpleLazyObject(shown),
        "cards": SimpleLazyObject(lambda: cards(seat, shown())),
        "pending": SimpleLazyObject(lambda: waiting(seat)),
        "schedule": Schedule(seat),
    }


urlpatterns = [
    path("", home, name="campaign"),
    path("table/", table, name="table"),
    path("table/story-so-far/", story_so_far, name="table_story"),
    path("solo/", solo, name="solo"),
]
