"""Playing an adventure at the table."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from adventures import access
from adventures.adventuring import adventuring
from adventures.cues.actions import do_place_cue
from adventures.play import moves, pointing, runs, treasure
from adventures.play.delve import Delve, delve_of, must_be_under_way, one_of
from adventures.play.forms import AtForm, EnterForm, PutDownForm, SplitForm, SpotForm
from adventures.play.scene import Scene, read_aloud
from adventures.turns import light
from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import offer, valid
from campaign.http import GoTo, Panel, action, as_panel, form_data, go_to, page, panel
from characters.access import character_to_change, choices, picked
from characters.models import Item
from parties import access as parties
from parties.models import Party
from rules.adventures.place_text import Exit


@action
def enter(request: HttpRequest, act: ActionContext, adventure_id: int) -> GoTo:
    row, given = access.adventure(act.seat, adventure_id), valid(AtForm(request.POST))
    party = parties.party(act.seat, given["party"]) if given["party"] else parties.watched(request, act.seat)
    runs.enter(act, row, party, given["place"] or 0)
    return table_of(act.seat, party)


@panel
def choose(request: HttpRequest, seat: Seat) -> Panel:
    prepared, party = list(access.adventures(seat).values_list("pk", "title")), parties.watched(request, seat)
    if not prepared:
        intro = (
            "This campaign has none yet. Take a ready one, draw a dungeon, upload a file or write your own."
        )
        return Panel(
            "Run an adventure", "Go to Adventures", lambda act: go_to(seat, "adventures"), intro=intro
        )
    form = EnterForm(form_data(request), initial={"adventure": prepared[-1][0]})
    offer(form, "adventure", prepared)

    def do(act: ActionContext) -> None:
        runs.enter(act, access.adventure(seat, form.cleaned_data["adventure"]), party)

    intro = (
        f"For {party.in_a_sentence}. Players get its title, and each place's quoted text as they reach it."
    )
    return Panel(
        "Run an adventure", "Put it on the table", do, form, intro, template="adventures/play/choose.html"
    )


@action
def start_afresh(request: HttpRequest, act: ActionContext, adventure_id: int) -> None:
    runs.start_afresh(act, access.adventure(act.seat, adventure_id))


@action
def leave(request: HttpRequest, act: ActionContext, party_number: int) -> None:
    access.must_prepare(act.seat)
    if delve := delve_of(act.seat, parties.party(act.seat, party_number)):
        delve.marker.mark_read()
        runs.leave(act, delve)


@action
def take_exit(request: HttpRequest, act: ActionContext, party_number: int) -> None:
    delve, given = _running(request, act, party_number)
    moves.take_exit(act, delve, _exit(delve, given))


@action
def find_exit(request: HttpRequest, act: ActionContext, party_number: int) -> None:
    delve, given = _running(request, act, party_number)
    if (way := _exit(delve, given)).secret and not way.problem:
        moves.find(act, delve, way)


@action
def walk_to(request: HttpRequest, act: ActionContext, party_number: int) -> None:
    delve, given = _running(request, act, party_number)
    if given["place"] not in delve.adventure.by_number:
        raise Refusal("That place is no longer there.")
    moves.walk_to(act, delve, delve.adventure.by_number[given["place"]])


@action
def search(request: HttpRequest, act: ActionContext, party_number: int) -> None:
    moves.search(act, _running(request, act, party_number)[0])


@action
def place_cue(request: HttpRequest, act: ActionContext, party_number: int) -> None:
    delve, given = _running(request, act, party_number)
    do_place_cue(act, delve, given["cue"], given["again"], one_of(act.seat, delve.party, given["only"]))


@panel
def split(request: HttpRequest, seat: Seat, party_number: int) -> Panel:
    access.must_prepare(seat)
    delve, form = must_be_under_way(seat, parties.party(seat, party_number)), SplitForm(form_data(request))
    offer(form, "who", choices(delve.members))

    def do(act: ActionContext) -> GoTo:
        who = picked(parties.members(seat, delve.party), form.cleaned_data["who"])
        if set(who) >= set(delve.members):
            raise Refusal("Somebody has to stay behind.", "who")
        return table_of(seat, moves.split(act, delve, who).party)

    return Panel(
        "Split the party",
        "Split",
        do,
        form,
        "They become a party of their own, here, with a copy of the map.",
    )


@action
def join(request: HttpRequest, act: ActionContext, party_number: int) -> GoTo:
    delve, given = _running(request, act, party_number)
    return table_of(act.seat, moves.join(act, delve, parties.party(act.seat, given["party"] or 0)))


@action
def point(request: HttpRequest, act: ActionContext, party_number: int) -> None:
    delve, given = _playing(request, act, party_number)
    if given["exit"] is None:
        pointing.point_at_spot(act, delve, **valid(SpotForm(request.POST)))
    else:
        pointing.point_at_exit(act, delve, given["exit"])


@action
def pick_up(request: HttpRequest, act: ActionContext, party_number: int) -> None:
    delve, given = _playing(request, act, party_number)
    if given["who"] is None:
        treasure.share_gold(act, delve)
    else:
        treasure.take(
            act, delve, character_to_change(act.seat, given["who"]), given["item"], given["most"] or 0
        )


@panel
def put_down(request: HttpRequest, seat: Seat, party_number: int) -> Panel:
    party = parties.party(seat, party_number)
    parties.must_belong(seat, party)
    delve = must_be_under_way(seat, party)
    form = PutDownForm(form_data(request), seat, Scene(delve).hands)

    def do(act: ActionContext) -> None:
        given = form.cleaned_data
        item = given["item"] and one(Item.objects.filter(campaign=seat.campaign), pk=given["item"])
        who = character_to_change(seat, given["who"])
        treasure.put_down(act, delve, who, given["amount"] or 0, item, given["quantity"] or 1)

    return Panel("Put something down", "Put it down", do, form, "It lies here until someone picks it up.")


@page
def so_far(request: HttpRequest, seat: Seat, party_number: int) -> HttpResponse:
    """What the party has been read, the latest first."""
    delve = delve_of(seat, parties.party(seat, party_number))
    if delve is None:
        raise Http404
    places = (delve.adventure.by_number[number] for number in reversed(delve.marker.reached))
    context = {
        **as_panel(request, seat, {"title": "The way so far"}),
        "texts": [read_aloud(delve, place) for place in places if place.parts.read_aloud],
    }
    return render(request, "adventures/play/so_far.html", context)


@action
def light_torch(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    light.light_torch(act, character_to_change(act.seat, character_id))


@action
def put_out_torch(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    light.put_out(act, character_to_change(act.seat, character_id))


def table_of(seat: Seat, party: Party) -> GoTo:
    return GoTo(go_to(seat, "table").url + f"?party={party.number}" * (not party.is_first))


def _running(request: HttpRequest, act: ActionContext, party_number: int) -> tuple[Delve, dict[str, Any]]:
    act.seat.must_be_gm()
    return _playing(request, act, party_number)


def _playing(request: HttpRequest, act: ActionContext, party_number: int) -> tuple[Delve, dict[str, Any]]:
    adventuring(act.seat)
    party = parties.party(act.seat, party_number)
    parties.must_belong(act.seat, party)
    given = valid(AtForm(request.POST))
    return must_be_under_way(act.seat, party, given["moved"]), given


def _exit(delve: Delve, given: dict[str, Any]) -> Exit:
    """`place` is where it led when the page was drawn."""
    for position, way in enumerate(delve.adventure.exits(delve.place)):
        if position == given["exit"] and given["place"] in (None, way.to):
            return way
    raise Refusal("The exits have been changed since. Choose again.")


_DELVE = "parties/<int:party_number>/delve/"
urlpatterns = [
    path(f"{_DELVE}exit/", take_exit, name="take_exit"),
    path(f"{_DELVE}find/", find_exit, name="find_exit"),
    path(f"{_DELVE}walk/", walk_to, name="walk_to"),
    path(f"{_DELVE}search/", search, name="search_place"),
    path(f"{_DELVE}cue/", place_cue, name="place_cue"),
    path(f"{_DELVE}split/", split, name="split_party"),
    path(f"{_DELVE}join/", join, name="join_parties"),
    path(f"{_DELVE}point/", point, name="point"),
    path(f"{_DELVE}pick-up/", pick_up, name="pick_up"),
    path(f"{_DELVE}put-down/", put_down, name="put_down"),
    path(f"{_DELVE}so-far/", so_far, name="way_so_far"),
    path(f"{_DELVE}leave/", leave, name="leave_adventure"),
    path("table/adventure/", choose, name="choose_adventure"),
    path("adventures/<int:adventure_id>/enter/", enter, name="enter_adventure"),
    path("adventures/<int:adventure_id>/afresh/", start_afresh, name="start_afresh"),
    path("characters/<int:character_id>/torch/", light_torch, name="light_torch"),
    path("characters/<int:character_id>/torch/out/", put_out_torch, name="put_out_torch"),
]
