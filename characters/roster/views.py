from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import valid
from campaign.http import GoTo, Panel, action, form_data, page, panel
from campaign.live.pages import live_page
from campaign.models import Membership
from characters import access
from characters.approval import review
from characters.landing import after_making
from characters.loaded import LoadedCharacter, load_on_demand
from characters.models import Character, Draft, Standing
from characters.roster import actions
from characters.roster.forms import PlayerForm, RandomForm, StandingForm


@page
def characters(request: HttpRequest, seat: Seat) -> HttpResponse:
    arrivals = review.requests(seat).filter(change__has_key="arrival")
    context = {
        "party": partial(_party, seat),
        "drafts": access.drafts(seat),
        "away": access.readable(seat).filter(npc=False).exclude(standing=Standing.ACTIVE),
        "waiting": arrivals.values_list("character", flat=True),
        "npcs": access.known(seat).filter(npc=True, mr=None),
    }
    regions = {"#roster": {"characters", "campaign", "members"}}
    return live_page(request, seat, "characters/roster/list.html", context, regions)


@page
def own_sheet(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The living before the dead, and their own before a loan. With none, the page that makes one."""
    theirs = [each for each in access.in_play(seat) if each.controller_id == seat.user.pk]
    first = min(theirs, key=lambda each: (each.dead, each.player_id != seat.user.pk, each.pk), default=None)
    return redirect(first) if first else to_characters(request, seat)


@panel
def give_character(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character(seat, character_id)
    access.must_own(seat, character)
    form = PlayerForm(form_data(request), seat, initial={"player_id": character.player_id})
    title = f"Who plays {character}?"
    return Panel(title, "Give", lambda act: actions.give_character(act, character, **form.cleaned_data), form)


@panel
def lend_character(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character(seat, character_id)
    access.must_own(seat, character)
    others = [pk for pk in actions.players(seat) if pk != character.player_id]
    form = PlayerForm(form_data(request), seat, initial={"player_id": others[-1] if others else None})
    intro = "They roll and spend for the character until it is taken back. Private notes stay private."
    title = f"Lend {character}"
    return Panel(title, "Lend", lambda act: actions.lend(act, character, **form.cleaned_data), form, intro)


@action
def end_loan(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    actions.end_loan(act, access.character(act.seat, character_id))


@action
def set_standing(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    character = access.character(act.seat, character_id)
    access.must_own(act.seat, character)
    actions.set_standing(act, character, **valid(StandingForm(request.POST)))


def _party(seat: Seat) -> list[tuple[Character, LoadedCharacter, Membership | None]]:
    players, rows = actions.players(seat), list(access.in_play(seat))
    return [
        (row, loaded, players.get(row.controller_id or 0))
        for row, loaded in zip(rows, load_on_demand(seat, rows), strict=True)
    ]


def random_panel(form: RandomForm, create: Callable[..., Character], intro: str) -> Panel:
    def make(act: ActionContext) -> GoTo:
        character = create(act, **form.cleaned_data)
        return after_making(act, character)

    return Panel("Random character", "Make the character", make, form, intro)


def to_characters(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Where Back leads from a finished character. A page that the browser kept asks for its preview."""
    url = reverse("characters", args=[seat.campaign.pk])
    return HttpResponse(headers={"HX-Redirect": url}) if "HX-Request" in request.headers else redirect(url)


def draft_under_way(seat: Seat, draft_id: int) -> Draft:
    if access.draft_is_over(seat, draft_id):
        raise Refusal("That character has been finished or thrown away. See the Characters page.")
    return access.draft_to_change(seat, draft_id)


urlpatterns = [
    path("characters/<int:character_id>/lend/", lend_character, name="lend_character"),
    path("characters/<int:character_id>/take-back/", end_loan, name="end_loan"),
    path("characters/<int:character_id>/standing/", set_standing, name="set_standing"),
    path("characters/", characters, name="characters"),
    path("characters/mine/", own_sheet, name="own_sheet"),
    path("characters/<int:character_id>/player/", give_character, name="give_character"),
]
