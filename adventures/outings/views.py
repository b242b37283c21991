"""Between game nights: offering an adventure, setting out on it, and what becomes of the result."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse

from adventures import access as adventures
from adventures.models import Outing, Verdict
from adventures.narrator import shelf
from adventures.narrator.solos import solo_of
from adventures.narrator.views import ChoiceForm
from adventures.outings import access, board, ending, homecoming, offers, reading, setting_out
from adventures.prepare.overview import Overview
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import NameField, ProseField, offer, valid
from campaign.http import GoTo, Panel, across_campaigns, action, form_data, page, panel
from campaign.live.pages import number_in
from campaign.log.lines import visible
from campaign.models import Event
from characters.fields import WhoField
from rules.names import listed

_TERMS = ("note", "needs_approval", "may_turn_back", "repeatable")


class OfferForm(forms.Form):
    note = ProseField(
        1000, rows=3, label="Note for the players", help_text="They see only this and the title."
    )
    needs_approval = forms.BooleanField(
        required=False,
        initial=True,
        label="Results wait for my approval",
        help_text="Otherwise they come home at once. You can undo either.",
    )
    may_turn_back = forms.BooleanField(required=False, label="Players may turn back, even from death")
    repeatable = forms.BooleanField(required=False, label="A character may take it more than once")


class PartyForm(forms.Form):
    who = WhoField()
    gather = forms.BooleanField(required=False)


class DeclineForm(forms.Form):
    note = NameField(200, required=False, label="Why", help_text="The players read this.")
    may_go_again = forms.BooleanField(required=False, label="They may take this adventure again")


@panel
def offer_adventure(request: HttpRequest, seat: Seat, adventure_id: int) -> Panel:
    row = adventures.adventure(seat, adventure_id)
    terms = access.offers(seat).filter(adventure_id=row.pk).values(*_TERMS).first()
    form = OfferForm(form_data(request), initial=terms)
    return Panel(
        f"Offer “{row}”",
        "Save" if terms else "Offer it",
        lambda act: offers.make_offer(act, row, **form.cleaned_data),
        form,
        "Players take their own characters through it between game nights, with no GM.",
        template="adventures/outings/offer.html",
        context={"faults": lambda: len(Overview(seat, row, "").findings)},
    )


@action
def withdraw_offer(request: HttpRequest, act: ActionContext, adventure_id: int) -> None:
    offers.withdraw(act, adventures.adventure(act.seat, adventure_id))


@across_campaigns
def set_out(request: HttpRequest, seat: Seat, offer_id: int) -> GoTo:
    form = _party(request, seat, access.offer(seat, offer_id).adventure_id)
    return _to_run(setting_out.set_out(seat.user, seat.campaign.pk, offer_id, form["who"], form["gather"]))


@across_campaigns
def come_along(request: HttpRequest, seat: Seat, outing_id: int) -> GoTo:
    form = _party(request, seat, access.outing(seat, outing_id).adventure_id)
    return _to_run(setting_out.come_along(seat.user, seat.campaign.pk, outing_id, form["who"]))


def _party(request: HttpRequest, seat: Seat, adventure_id: int) -> dict[str, Any]:
    seat.must_play()
    shelf.must_have_room(seat.user)
    form = PartyForm(request.POST)
    offer(form, "who", [(it.character.pk, it.character.name) for it in access.candidates(seat, adventure_id)])
    return valid(form)


def _to_run(outing: Outing) -> GoTo:
    return GoTo(reverse("solo", args=[outing.run_id]))


@across_campaigns
def call_off(request: HttpRequest, seat: Seat, outing_id: int) -> GoTo:
    setting_out.call_off(seat.user, seat.campaign.pk, outing_id)
    return GoTo(seat.campaign.get_absolute_url())


@page
def outing(request: HttpRequest, seat: Seat, outing_id: int) -> HttpResponse:
    """Other players may yet take the adventure, so they get no story."""
    row = access.outing(seat, outing_id)
    [progress] = board.progress_of([row], seat.user.pk)
    context = {"seat": seat, "campaign": seat.campaign, "progress": progress, "outing": row}
    if progress.verdict and progress.verdict.kind == Verdict.Kind.HOME:
        entry = Event.objects.get(campaign=seat.campaign, number=progress.verdict.event_number)
        context["lines"] = visible(entry.lines[1:], seat)
    if seat.is_gm:
        tale = reading.tale_of(seat, row, number_in(request, "from") if "from" in request.GET else 0)
        context |= {"tale": tale, "beats": tale and reading.beats_at_home(seat, tale)}
        if row.ended_at and not progress.verdict and (seen := homecoming.preview(seat, row)):
            context |= {"figures": seen.figures, "lines": visible(seen.lines, seat)}
    return render(request, "adventures/outings/outing.html", context)


def _for_gm(seat: Seat, outing_id: int) -> Outing:
    seat.must_be_gm()
    return access.outing(seat, outing_id)


def _and_back(request: HttpRequest, row: Outing) -> GoTo | None:
    """An outing's own page is not live, so it is loaded again."""
    return GoTo(row.get_absolute_url()) if "back" in request.GET else None


@action
def approve(request: HttpRequest, act: ActionContext, outing_id: int) -> GoTo | None:
    homecoming.approve(act, row := _for_gm(act.seat, outing_id))
    return _and_back(request, row)


@panel
def call_home(request: HttpRequest, seat: Seat, outing_id: int) -> Panel:
    row = _for_gm(seat, outing_id)

    def do(act: ActionContext) -> GoTo | None:
        ending.call_home(act, row)
        return _and_back(request, row)

    intro = (
        "Its result is fixed as it stands now, and comes home. Unless the run has reached an ending,"
        " that counts as giving up: wounds, losses and deaths come home, and no gains."
    )
    return Panel(f"Call {listed(row.travellers.all())} home?", "Call home", do, intro=intro)


@panel
def decline(request: HttpRequest, seat: Seat, outing_id: int) -> Panel:
    row = _for_gm(seat, outing_id)
    form = DeclineForm(form_data(request), initial={"may_go_again": not row.ended_at})

    def do(act: ActionContext) -> GoTo | None:
        homecoming.decline(act, row, **form.cleaned_data)
        return _and_back(request, row)

    verb = "Decline the result" if row.ended_at else "Cancel the outing"
    return Panel(verb, verb, do, form, f"Nothing comes home from “{row}”: no gains, no wounds and no death.")


@action
def accept(request: HttpRequest, act: ActionContext) -> GoTo:
    solo_of(act.seat)
    ending.accept(act, valid(ChoiceForm(request.POST))["turn"])
    return GoTo(reverse("solo", args=[act.campaign.pk]))


urlpatterns = [
    path("adventures/<int:adventure_id>/offer/", offer_adventure, name="offer_adventure"),
    path("adventures/<int:adventure_id>/withdraw/", withdraw_offer, name="withdraw_offer"),
    path("offers/<int:offer_id>/set-out/", set_out, name="set_out"),
    path("outings/<int:outing_id>/", outing, name="outing"),
    path("outings/<int:outing_id>/come-along/", come_along, name="come_along"),
    path("outings/<int:outing_id>/call-off/", call_off, name="call_off_outing"),
    path("outings/<int:outing_id>/approve/", approve, name="approve_outing"),
    path("outings/<int:outing_id>/call-home/", call_home, name="call_outing_home"),
    path("outings/<int:outing_id>/decline/", decline, name="decline_outing"),
    path("solo/accept/", accept, name="solo_accept_ending"),
]
