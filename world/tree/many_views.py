"""The panels that move, share, sort and delete the ticked pages."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.http import GoTo, Panel, action, go_to, panel
from world import access
from world.models import Page, Readers
from world.tree import many, moving
from world.tree.forms import BranchesForm, DeleteForm, KindForm, MoveForm, ShareForm
from world.tree.selection import counted, named


@panel
def move(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    form = MoveForm(request, seat)

    def into() -> Page | None:
        return access.page(seat, pk) if (pk := form.cleaned_data["parent"]) else None

    def preview() -> list[str]:
        words, _ = named(moving.movable(form.selection, into()))
        return [f"Moves {words} {moving.where(into())}, with all inside. Nobody gains or loses a page."]

    return Panel(
        "Move to…", "Move", lambda act: moving.move(act, form.selection, into()), form, preview=preview
    )


@action
def move_back(request: HttpRequest, act: ActionContext) -> None:
    moving.move_back(act)


@panel
def share(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = ShareForm(request, seat)

    def do(act: ActionContext) -> None:
        many.share(act, form.ids, form.cleaned_data["audience"], form.cleaned_data["chosen"])

    def preview() -> list[str]:
        plan = many.sharing(seat, form.ids, form.cleaned_data["audience"], form.cleaned_data["chosen"])
        return [*_effects(plan), *_left_out(form, len(plan.changed), "with these readers already")]

    return Panel("Who reads these pages", "Change the readers", do, form, _ticked(form), preview)


def _effects(plan: many.Sharing) -> list[str]:
    said = []
    if plan.shown:
        said.append(f"Shows {counted(len(plan.shown))}. Secret passages in them stay hidden.")
    if plan.hidden:
        whom = "some who read them" if plan.to.users else "the players"
        said.append(f"Hides {counted(len(plan.hidden))} from {whom}, in the log, recaps and search too.")
    return said


@panel
def set_kind(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = KindForm(request, seat)

    def do(act: ActionContext) -> None:
        many.set_kind(act, form.ids, form.cleaned_data["kind"])

    def preview() -> list[str]:
        changed = many.shared(seat, form.ids).exclude(kind=form.cleaned_data["kind"]).count()
        return [f"Changes {counted(changed)}.", *_left_out(form, changed, "of that kind already")]

    return Panel("The kind of these pages", "Set the kind", do, form, _ticked(form), preview)


@panel
def delete(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = DeleteForm(request, seat)
    if not many.shared(seat, form.selection.with_inside).exclude(audience=Readers.GMS).exists():
        del form.fields["withdraw"]

    def do(act: ActionContext) -> GoTo:
        many.delete(act, form.ids, form.cleaned_data.get("withdraw", False))
        return go_to(seat, "wiki")

    def preview() -> list[str]:
        gone = many.shared(seat, form.ids).count()
        return [f"Deletes {counted(gone)}, history and all. This cannot be undone.", *_left_out(form, gone)]

    return Panel("Delete these pages?", "Delete the pages", do, form, _ticked(form), preview)


def _ticked(form: BranchesForm) -> str:
    ids = form.selection.ticked
    return f"Ticked: {named(ids)[0]}." if ids else "No page is ticked."


def _left_out(form: BranchesForm, changed: int, why: str = "") -> list[str]:
    shared = many.shared(form.selection.seat, form.ids).count()
    lots = ((shared - changed, why), (len(form.ids) - shared, "of your private notes"))
    return [f"Leaves alone {counted(number)} {words}." for number, words in lots if number]


urlpatterns = [
    path("world/wiki/many/move/", move, name="move_pages"),
    path("world/wiki/many/move-back/", move_back, name="move_pages_back"),
    path("world/wiki/many/share/", share, name="share_pages"),
    path("world/wiki/many/kind/", set_kind, name="set_kind_of_pages"),
    path("world/wiki/many/delete/", delete, name="delete_pages"),
]
