"""Drawing and stocking a dungeon, and taking a shipped adventure."""

from django.http import HttpRequest
from django.urls import path

from adventures import access
from adventures.models import Adventure
from adventures.play import runs
from adventures.play.delve import under_way
from adventures.play.views import table_of
from adventures.prepare.actions import add_adventure
from adventures.stocking import actions
from adventures.stocking.actions import Fit
from adventures.stocking.forms import DrawForm, ShippedForm, StockForm
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import valid
from campaign.http import GoTo, Panel, action, form_data, panel
from parties import access as parties
from parties.models import Party
from rules.adventures.shipped import shipped


@panel
def stock(request: HttpRequest, seat: Seat, adventure_id: int) -> Panel:
    row = access.adventure(seat, adventure_id)
    form = StockForm(form_data(request), seat, parties.watched(request, seat))

    def do(act: ActionContext) -> GoTo:
        given = form.cleaned_data
        party = parties.party(seat, given["party"])
        actions.stock_adventure(act, row, Fit(given["danger"], party), given["seed"])
        return _onward(act, row, party, given["on_table"])

    intro = (
        "Fills the empty rooms with monsters, traps and treasure, and adds a boss and wandering monsters."
        " The start stays safe, and nothing that is written is lost."
    )
    return Panel(f"Stock “{row}”", "Stock it", do, form, intro)


@panel
def draw(request: HttpRequest, seat: Seat) -> Panel:
    access.must_prepare(seat)
    form = DrawForm(form_data(request), seat, parties.watched(request, seat))

    def do(act: ActionContext) -> GoTo:
        given = form.cleaned_data
        party = parties.party(seat, given["party"])
        fit = Fit(given["danger"], party) if given["danger"] else None
        row = actions.draw(act, given["rooms"], given["seed"], fit, quietly=given["on_table"])
        return _onward(act, row, party, given["on_table"])

    return Panel("Draw a dungeon", "Draw it", do, form, "The same rooms and seed give the same floor plan.")


@action
def take_shipped(request: HttpRequest, act: ActionContext) -> GoTo:
    return take(request, act)


def take(request: HttpRequest, act: ActionContext) -> GoTo:
    access.must_prepare(act.seat)
    given = valid(ShippedForm(request.POST, act.seat))
    row = add_adventure(act, shipped(given["name"]), quietly=given["on_table"])
    return _onward(act, row, parties.watched(request, act.seat), given["on_table"])


def _onward(act: ActionContext, row: Adventure, party: Party, on_table: bool) -> GoTo:
    if not on_table:
        return GoTo(row.get_absolute_url())
    delve = under_way(act.seat, party)
    if not (delve and delve.marker.run.adventure_id == row.pk):
        runs.enter(act, row, party)
    return table_of(act.seat, party)


urlpatterns = [
    path("adventures/draw/", draw, name="draw_dungeon"),
    path("adventures/shipped/", take_shipped, name="take_shipped"),
    path("adventures/<int:adventure_id>/stock/", stock, name="stock_adventure"),
]
