"""The party's page, and the panels that change who is in it."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.functional import SimpleLazyObject

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import offer
from campaign.http import GoTo, Panel, form_data, go_to, page, panel
from campaign.live.pages import live_page
from characters.access import choices, in_play, picked
from parties import access, actions
from parties.forms import FoundForm, MoveForm, RenameForm
from parties.overview import Overview


@page
def party_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    def overview() -> Overview:
        parties, whole_ledger = access.parties(seat), request.GET.get("ledger") == "all"
        return Overview(seat, access.watched(request, seat, parties), parties, whole_ledger)

    context = {"overview": SimpleLazyObject(overview)}
    regions = {"#company": {"parties", "characters", "members", "campaign"}}
    return live_page(request, seat, "parties/party.html", context, regions)


@panel
def create_party(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = FoundForm(form_data(request))
    offer(form, "who", choices(in_play(seat)))

    def do(act: ActionContext) -> GoTo:
        characters = picked(in_play(seat), form.cleaned_data["who"])
        return GoTo(actions.create_party(act, form.cleaned_data["name"], characters).get_absolute_url())

    return Panel("A new party", "Found the party", do, form, "It gets a purse and a stash of its own.")


@panel
def rename(request: HttpRequest, seat: Seat, party_number: int) -> Panel:
    party = access.party(seat, party_number)
    access.must_belong(seat, party)
    form = RenameForm(form_data(request), {"name": party.name})
    return Panel("Rename the party", "Rename", lambda act: actions.rename(act, party, **form.merged()), form)


@panel
def move(request: HttpRequest, seat: Seat, party_number: int) -> Panel:
    seat.must_be_gm()
    party, form = access.party(seat, party_number), MoveForm(form_data(request))
    others = choices(in_play(seat).exclude(pk__in=access.members(seat, party).values("pk")))
    if not others:
        raise Refusal(f"Everyone is already in {party}.")
    offer(form, "who", others)

    def do(act: ActionContext) -> None:
        actions.move(act, party, picked(in_play(seat), form.cleaned_data["who"]))

    return Panel(f"Move to {party.in_a_sentence}", "Move", do, form, "They bring their own gold and gear.")


@panel
def disband(request: HttpRequest, seat: Seat, party_number: int) -> Panel:
    seat.must_be_gm()
    party = access.party(seat, party_number)

    def do(act: ActionContext) -> GoTo:
        actions.disband(act, party)
        return go_to(seat, "party")

    intro = f"Its members, gold and stash go to {access.parties(seat)[0]}."
    return Panel(f"Disband {party.in_a_sentence}", "Disband", do, intro=intro)


urlpatterns = [
    path("party/", party_page, name="party"),
    path("parties/new/", create_party, name="found_party"),
    path("parties/<int:party_number>/rename/", rename, name="rename_party"),
    path("parties/<int:party_number>/move/", move, name="move_to_party"),
    path("parties/<int:party_number>/disband/", disband, name="disband_party"),
]
