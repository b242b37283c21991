from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.functional import SimpleLazyObject

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import EditForm, NameField, SwitchForm, offer, valid
from campaign.http import Panel, action, form_data, page, panel
from campaign.live.pages import live_page
from characters.creation.faith_choices import keeping
from religions import access
from religions.resurrection.hall import fallen
from religions.temples import actions
from rules.tnt.resurrection import temple_price


@page
def temple(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {
        "fallen": SimpleLazyObject(lambda: fallen(seat)),
        "returns": access.resurrections(seat).order_by("-pk"),
        "prices": [temple_price(number) for number in range(1, 6)],
    }
    regions = {"#hall": {"religions", "characters", "parties", "members"}}
    return live_page(request, seat, "religions/temples/temple.html", context, regions)


@page
def temple_list(request: HttpRequest, seat: Seat) -> HttpResponse:
    context, regions = {"temples": access.temples(seat)}, {"#temples": {"religions", "members"}}
    return live_page(request, seat, "religions/temples/list.html", context, regions)


@panel
def new_temple(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = TempleForm(form_data(request))
    form.offer_gods(seat)
    return Panel(
        "A new temple", "Add the temple", lambda act: actions.found_temple(act, **form.cleaned_data), form
    )


@panel
def edit_temple(request: HttpRequest, seat: Seat, temple_id: int) -> Panel:
    found = access.temple_to_change(seat, temple_id)
    form = ChangeTempleForm(form_data(request), {"name": found.name, "god": found.god, "place": found.place})
    form.offer_gods(seat, found.god)
    return Panel(
        f"Change {found}", "Save", lambda act: actions.change_temple(act, found, form.changes()), form
    )


@action
def archive_temple(request: HttpRequest, act: ActionContext, temple_id: int) -> None:
    found = access.temple_to_change(act.seat, temple_id)
    actions.archive_temple(act, found, valid(SwitchForm(request.POST))["on"])


urlpatterns = [
    path("temple/", temple, name="temple"),
    path("temples/", temple_list, name="temples"),
    path("temples/new/", new_temple, name="new_temple"),
    path("temples/<int:temple_id>/", edit_temple, name="edit_temple"),
    path("temples/<int:temple_id>/archive/", archive_temple, name="archive_temple"),
]


class TempleForm(forms.Form):
    name = NameField()
    god = forms.ChoiceField()
    place = NameField(required=False, label="Where it stands", help_text="Optional.")

    def offer_gods(self, seat: Seat, held: str = "") -> None:
        offer(self, "god", keeping(held, seat.book.gods.names))


class ChangeTempleForm(EditForm, TempleForm):
    pass
