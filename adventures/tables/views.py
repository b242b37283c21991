"""Listing, writing and rolling random tables. All of it is the GM's."""

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.urls import path
from django.utils.functional import SimpleLazyObject

from adventures import access
from adventures.cues import buttons
from adventures.cues.follow_ups import follow_ups
from adventures.models import Adventure
from adventures.play.delve import delve_of
from adventures.tables import actions, rolling, shelf
from adventures.tables.files import tables_in
from adventures.topics import TABLES
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import EditForm, NameField, ProseField
from campaign.http import GoTo, Panel, action, form_data, go_to, never_stored, own_seat, page, panel
from campaign.live.pages import live_page, number_in
from parties.access import parties, watched
from rules.adventures.limits import LONGEST_TABLE
from rules.adventures.values import TableText
from rules.errors import RuleError

_EDITOR = "adventures/tables/edit.html"
_FOLLOW_UPS = {"adventures/cues/follow_ups.html": {"adventures", "parties", "characters"}}


class TableForm(forms.Form):
    name = NameField(required=False, help_text="A cue such as {table Wanderers} rolls on it by this name.")
    text = ProseField(
        LONGEST_TABLE,
        14,
        strip=False,
        label="Rows",
        help_text="Paste from a book, a blog or a spreadsheet, or type one result on each line. "
        "A row may hold cues, and name other tables.",
    )


class EditTableForm(EditForm, TableForm):
    pass


@page
def listing(request: HttpRequest, seat: Seat) -> HttpResponse:
    access.must_prepare(seat)
    context = {"shelves": SimpleLazyObject(lambda: shelf.shelves(seat)), **_results(request, seat)}
    regions = {"#shelves": {"adventures"}, **_FOLLOW_UPS}
    return live_page(request, seat, "adventures/tables/list.html", context, regions)


@page
def show(request: HttpRequest, seat: Seat, random_table_id: int) -> HttpResponse:
    table = access.random_table(seat, random_table_id)
    text, adventure = TableText(table.name, table.text), table.adventure
    shown = SimpleLazyObject(lambda: shelf.shown(seat, adventure, text, shelf.cue_button(seat, adventure)))
    context = {"table": table, "shown": shown, **_results(request, seat)}
    regions = {"#rows": {TABLES}, **_FOLLOW_UPS}
    return live_page(request, seat, "adventures/tables/table.html", context, regions)


@panel
def add(request: HttpRequest, seat: Seat, adventure_id: int | None = None) -> Panel:
    access.must_prepare(seat)
    adventure = None if adventure_id is None else access.adventure(seat, adventure_id)
    form = TableForm(form_data(request))

    def do(act: ActionContext) -> GoTo:
        return GoTo(actions.add_table(act, adventure, **form.cleaned_data).get_absolute_url())

    back = adventure.get_absolute_url() if adventure else go_to(seat, "random_tables").url
    context = {"adventure": adventure, "back": back}
    return Panel("New random table", "Save", do, form, template=_EDITOR, context=context)


@panel
def edit(request: HttpRequest, seat: Seat, random_table_id: int) -> Panel:
    table = access.random_table(seat, random_table_id)
    form = EditTableForm(form_data(request), {"name": table.name, "text": table.text})

    def do(act: ActionContext) -> GoTo:
        actions.write_table(act, table, **form.merged())
        return GoTo(table.get_absolute_url())

    context = {"adventure": table.adventure, "back": table.get_absolute_url()}
    return Panel(f"Edit {table}", "Save", do, form, template=_EDITOR, context=context)


@action
def delete(request: HttpRequest, act: ActionContext, random_table_id: int) -> GoTo:
    table = access.random_table(act.seat, random_table_id)
    actions.delete_table(act, table)
    return GoTo(table.adventure.get_absolute_url()) if table.adventure else go_to(act.seat, "random_tables")


@action
def roll(request: HttpRequest, act: ActionContext, random_table_id: int) -> GoTo | None:
    """`?show` is for a page that has no place for the result."""
    table = access.random_table(act.seat, random_table_id)
    rolling.roll_stored(act, watched(request, act.seat), table)
    return GoTo(table.get_absolute_url()) if "show" in request.GET else None


@never_stored
def preview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """It only reads, but a file or a long text has to come by POST."""
    seat = own_seat(request, campaign_id)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    access.must_prepare(seat)
    if upload := request.FILES.get("file"):
        try:
            found = {"tables": tables_in(upload, upload.name or "")}
        except RuleError as error:
            return render(request, "adventures/tables/in_file.html", {"problem": str(error)})
        return render(request, "adventures/tables/in_file.html", found)
    adventure: Adventure | None = None
    if "adventure" in request.GET:
        adventure = access.adventure(seat, number_in(request, "adventure"))
    text = actions.as_stored(request.POST.get("text", "").replace("\r\n", "\n"))
    table = TableText(request.POST.get("name", "")[:80], text)
    shown = shelf.shown(seat, adventure, table, buttons.inert) if text else None
    return render(request, "adventures/tables/preview.html", {"shown": shown})


def _results(request: HttpRequest, seat: Seat) -> dict[str, object]:
    waiting = SimpleLazyObject(lambda: follow_ups(seat, delve_of(seat, watched(request, seat))))
    return {"follow_ups": waiting, "parties": SimpleLazyObject(lambda: parties(seat))}


urlpatterns = [
    path("random-tables/", listing, name="random_tables"),
    path("random-tables/new/", add, name="add_random_table"),
    path("random-tables/preview/", preview, name="preview_random_table"),
    path("random-tables/<int:random_table_id>/", show, name="random_table"),
    path("random-tables/<int:random_table_id>/edit/", edit, name="edit_random_table"),
    path("random-tables/<int:random_table_id>/delete/", delete, name="delete_random_table"),
    path("random-tables/<int:random_table_id>/roll/", roll, name="roll_random_table"),
    path("adventures/<int:adventure_id>/random-tables/new/", add, name="add_adventure_table"),
]
