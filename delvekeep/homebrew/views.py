"""The homebrew hub, and the lists and forms of the kinds that have no pages of their own."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path

from campaign.access import Seat
from campaign.book_actions import archive_entry
from campaign.engine.context import ActionContext
from campaign.forms import SwitchForm, valid
from campaign.http import GoTo, Panel, action, form_data, go_to, page, panel
from campaign.live.pages import live_page
from delvekeep.homebrew.actions import remove_entry, revise_entry
from delvekeep.homebrew.forms import LONGEST_NAME
from delvekeep.homebrew.kinds import HomebrewKind, ListedEntry, kind_at, kinds_of
from rules.homebrew.amendments import answers_to
from rules.names import unknown_name

PANEL = "delvekeep/homebrew/entry_panel.html"


@page
def hub(request: HttpRequest, seat: Seat) -> HttpResponse:
    cards = [
        {"kind": kind, "changed": [(row.entry, row.mark) for row in kind.rows(seat) if row.mark]}
        for kind in kinds_of(seat)
    ]
    return live_page(
        request, seat, "delvekeep/homebrew/hub.html", {"cards": cards}, {"#shelves": {"campaign"}}
    )


@page
def listing(request: HttpRequest, seat: Seat, kind: str) -> HttpResponse:
    found = kind_at(seat, kind)
    context = {"kind": found, "rows": found.rows(seat)}
    return live_page(request, seat, "delvekeep/homebrew/kind.html", context, {"#entries": {"campaign"}})


def _named(request: HttpRequest, seat: Seat, kind: HomebrewKind) -> ListedEntry:
    """The name is in the query, since a name may hold a slash."""
    name, rows = request.GET.get("entry", "")[:100], kind.rows(seat)
    for row in rows:
        if answers_to(row.entry, name):
            return row
    raise unknown_name(name, (row.entry.name for row in rows), kind.form.noun)


@panel
def new(request: HttpRequest, seat: Seat, kind: str) -> Panel:
    found = kind_at(seat, kind)
    start, title = found.form.blank, f"New {found.form.noun}"
    if start is None:
        raise Http404
    if "entry" in request.GET:
        old = _named(request, seat, found).entry
        name = f"{old.name[: LONGEST_NAME - len(' (copy)')]} (copy)"
        start, title = replace(old, name=name, aliases=()), f"Copy {old.name}"
    form = found.form(form_data(request), seat.book, start)

    def add(act: ActionContext) -> GoTo:
        revise_entry(act, found.table, form.entry(new=True))
        return go_to(seat, "homebrew_kind", kind)

    return Panel(title, f"Add the {found.form.noun}", add, form, template=PANEL)


@panel
def edit(request: HttpRequest, seat: Seat, kind: str) -> Panel:
    found = kind_at(seat, kind)
    row = _named(request, seat, found)
    form = found.form(form_data(request), seat.book, row.entry, fixed_name=not row.own)

    def save(act: ActionContext) -> None:
        revise_entry(act, found.table, form.entry(), row.entry.name)

    intro = "Every sheet that has it changes at once. What was rolled, bought or gained before stands."
    return Panel(f"Change {row.entry.name}", "Save", save, form, intro, template=PANEL)


@action
def hide(request: HttpRequest, act: ActionContext, kind: str) -> None:
    found = kind_at(act.seat, kind)
    name = _named(request, act.seat, found).entry.name
    archive_entry(act, found.table, name, valid(SwitchForm(request.POST))["on"])


@action
def remove(request: HttpRequest, act: ActionContext, kind: str) -> None:
    found = kind_at(act.seat, kind)
    remove_entry(act, found.table, _named(request, act.seat, found).entry.name)


urlpatterns = [
    path("settings/homebrew/tables/<slug:kind>/", listing, name="homebrew_kind"),
    path("settings/homebrew/tables/<slug:kind>/new/", new, name="new_homebrew"),
    path("settings/homebrew/tables/<slug:kind>/edit/", edit, name="edit_homebrew"),
    path("settings/homebrew/tables/<slug:kind>/hide/", hide, name="hide_homebrew"),
    path("settings/homebrew/tables/<slug:kind>/remove/", remove, name="remove_homebrew"),
    path("settings/homebrew/", hub, name="homebrew"),
]
