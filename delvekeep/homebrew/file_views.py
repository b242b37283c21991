"""Homebrew to and from files: a whole set, or a spreadsheet of monsters, gear or skills."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, path
from django.utils.text import slugify

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.http import GoTo, Panel, form_data, go_to, never_stored, own_seat, page, panel
from delvekeep.downloads.views import attachment
from delvekeep.homebrew.load import load_homebrew, planned, standing
from rules.homebrew.file import write_parts
from rules.homebrew.plans import Change, Plan
from rules.homebrew.spreadsheet import MOST_BYTES
from rules.pool import Skill
from rules.tables import Entry
from rules.tnt.entries import Armour, RangedWeapon, Shield, Ware, Weapon
from rules.tnt.monsters import Monster

MOST_SHOWN = 200
EFFECTS = {"replaces": "Replaces what you have", "hides": "Hides", "new": "New", "same": "Already here"}


class UploadForm(forms.Form):
    file = forms.FileField(help_text="Up to 5 MB and 5,000 entries.")

    def content(self) -> bytes:
        """A byte over the limit is enough for the reader to refuse it."""
        return bytes(self.cleaned_data["file"].read(MOST_BYTES + 1))


@page
def download(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = f"{slugify(seat.campaign.name) or 'campaign'}-homebrew"
    parts = write_parts(seat.game.key, standing(seat))
    if len(parts) == 1:
        return attachment(f"{name}.json", parts[0], "application/json; charset=utf-8")
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for number, part in enumerate(parts, 1):
            archive.writestr(f"{name}-{number}-of-{len(parts)}.json", part)
    return attachment(f"{name}.zip", packed.getvalue(), "application/zip")


@page
def example(request: HttpRequest, seat: Seat, kind: str, text: str) -> HttpResponse:
    seat.must_be_gm()
    # Without the mark, Excel reads UTF-8 as a Windows encoding.
    return attachment(f"{kind}.csv", "\ufeff" + text, "text/csv; charset=utf-8")


@panel
def load(request: HttpRequest, seat: Seat, spreadsheet: bool) -> Panel:
    seat.must_be_gm()
    form = UploadForm(form_data(request), request.FILES or None)

    def do(act: ActionContext) -> GoTo:
        load_homebrew(act, form.content(), spreadsheet)
        return go_to(seat, "homebrew")

    title = "Load a spreadsheet" if spreadsheet else "Load a set of homebrew"
    intro = "You see what it would change first. It loads whole or not at all, and one Undo takes it back."
    context = {"spreadsheet": spreadsheet}
    return Panel(title, "Load it", do, form, intro, template="delvekeep/homebrew/load.html", context=context)


@never_stored
def preview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """It only reads, but a file has to come by POST."""
    seat = own_seat(request, campaign_id)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    seat.must_be_gm()
    form = UploadForm(request.POST, request.FILES)
    if form.is_valid():
        found = planned(seat, form.content(), "spreadsheet" in request.POST)
    else:
        found = Plan(faults=[str(each) for errors in form.errors.values() for each in errors])
    groups = []
    for effect, title in EFFECTS.items():
        if changes := [each for each in found.changes if each.effect == effect]:
            groups.append((title, len(changes), [_line(seat, each) for each in changes[:MOST_SHOWN]]))
    return render(request, "delvekeep/homebrew/plan.html", {"plan": found, "groups": groups})


def _line(seat: Seat, change: Change) -> tuple[str, str]:
    facts = [seat.game.printed_tables[change.amendment.table].what, *_figures(seat, change.entry)]
    if change.old and change.old.name != change.entry.name:
        facts.append(f"in place of {change.old.name}")
    if change.amendment.archived:
        facts.append("hidden")
    return change.entry.name, ", ".join(facts)


def _figures(seat: Seat, entry: Entry) -> list[str]:
    """Enough to show that the columns were read as they were meant."""
    if isinstance(entry, Monster):
        rating = f"MR {entry.mr:,}" + (f"/{entry.con_mr:,}" if entry.con_mr else "")
        extras = {"armour": entry.armour, "range": entry.missile_range}
        return [rating, *(f"{what} {number}" for what, number in extras.items() if number), *entry.tags]
    if isinstance(entry, Skill):
        return [entry.group, entry.attribute]
    if not isinstance(entry, Ware):
        return []
    dice = [f"{entry.dice}d"] if isinstance(entry, Weapon | RangedWeapon) else []
    hits = [f"{entry.hits} hits"] if isinstance(entry, Armour | Shield) else []
    return [*dice, *hits, seat.game.format_money(entry.cost), f"weight {entry.weight:,}"]


def example_route(kind: str, text: str) -> URLPattern:
    return path(f"homebrew-files/{kind}.csv", example, {"kind": kind, "text": text}, name=f"example_{kind}")


urlpatterns: list[URLPattern | URLResolver] = [
    path("homebrew-files/download/", download, name="download_homebrew"),
    path("homebrew-files/load/", load, {"spreadsheet": False}, name="load_homebrew"),
    path("homebrew-files/preview/", preview, name="preview_homebrew"),
    path("homebrew-files/spreadsheet/", load, {"spreadsheet": True}, name="load_spreadsheet"),
]
