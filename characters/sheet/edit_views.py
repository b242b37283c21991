"""The sheet's Edit tab and its panels."""

from collections.abc import Callable, Iterator

from django import forms
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.functional import SimpleLazyObject

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.http import Panel, form_data, page, panel
from characters import access
from characters.approval import review
from characters.gear.item_forms import ItemForm
from characters.gear.reach import may_correct, must_correct
from characters.models import Character, Item
from characters.models.requests import Change
from characters.sheet import corrections, edit_forms, edits
from characters.sheet.ability_forms import EditAbilitiesForm
from characters.sheet.page import sheet_page
from rules import format_money, tnt
from rules.tnt.character_file import MAX_SCORE

MOST_LOST = 1_000_000
POINTS = "characters/sheet/points_panel.html"


@page
def edit_tab(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.character_to_change(seat, character_id)
    more = {
        "rows": _rows(seat, character),
        "requests": SimpleLazyObject(lambda: list(review.requests(seat).filter(character=character))),
        "needs_approval": edits.needs_approval(seat, character),
    }
    return sheet_page(request, seat, character, "characters/sheet/edit_tab.html", **more)


def _rows(seat: Seat, who: Character) -> Iterator[tuple[str, str, str, str]]:
    """Each thing that can be edited: its title, how it stands, its panel's route and its button."""
    yield "Gold", format_money(who.purse.gold), "edit_gold", "Change"
    if not who.is_creature:
        yield "XP", f"{who.xp:,} XP", "edit_xp", "Change"
        yield "Gear and loot", "Something that was found, won or given", "add_loot", "Add"
        scores = ", ".join(f"{name} {who.attributes[name]}" for name in tnt.ATTRIBUTES)
        yield "Permanent scores", scores, "edit_scores", "Edit"
    lost = ", ".join(f"{points} {name}" for name, points in who.lost.items() if points > 0)
    yield "Points lost", lost or "None", "edit_lost", "Edit"
    yield "Name", who.name, "rename_character", "Edit"
    if seat.is_gm and who.is_creature:
        numbers = f"MR {who.mr}, CON MR {who.con_mr or 'none'}, armour {who.armour}"
        yield "Rating and armour", numbers, "correct_character", "Correct"
        yield "Abilities, missiles and powers", corrections.abilities_in_words(who), "edit_abilities", "Edit"
    elif not who.is_creature and may_correct(seat, who):
        origin = ", ".join(filter(None, [who.race, who.character_class, who.god, who.order]))
        yield "Race, class, god and order", origin, "correct_character", "Correct"
        yield "Edges", _edges(who), "correct_edges", "Correct"
    if seat.is_gm:
        yield "Nature", ", ".join(who.tags).capitalize() or "Ordinary", "edit_tags", "Edit"


def _edges(character: Character) -> str:
    return ", ".join(tnt.EdgePick(**pick).label for pick in character.edges) or "None"


def _submit(seat: Seat, who: Character) -> str:
    return "Ask the GM" if edits.needs_approval(seat, who) else "Save"


def _editing(
    who: Character, form: forms.Form, change: Callable[[], Change]
) -> Callable[[ActionContext], object]:
    """What a panel does whose form has a `reason`."""
    return lambda act: edits.edit(act, who, change(), form.cleaned_data["reason"])


def _hero(seat: Seat, character_id: int) -> Character:
    character = access.character_to_change(seat, character_id)
    if character.is_creature:
        raise Refusal(f"{character} has a Monster Rating, and that needs a full sheet.")
    return character


@panel
def rename(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    who = access.character_to_change(seat, character_id)
    form = edit_forms.RenameForm(form_data(request), {"name": who.name})
    return Panel(
        "Name", "Save", lambda act: edits.rename(act, who, form.changes().get("name", who.name)), form
    )


@panel
def gold(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    who, form = access.character_to_change(seat, character_id), edit_forms.GoldForm(form_data(request))
    do = _editing(who, form, lambda: {"gold": form.cleaned_data["amount"]})
    return Panel("Gold", _submit(seat, who), do, form, f"{who} has {format_money(who.purse.gold)}.")


@panel
def xp(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    who, form = _hero(seat, character_id), edit_forms.XpForm(form_data(request))
    do = _editing(who, form, lambda: {"xp": form.cleaned_data["amount"]})
    return Panel("XP", _submit(seat, who), do, form, f"{who} has {who.xp:,} XP.")


@panel
def scores(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    who = _hero(seat, character_id)
    stored = {name: who.attributes[name] for name in tnt.ATTRIBUTES}
    form = edit_forms.PointsForm(form_data(request), stored, MAX_SCORE)
    do = _editing(who, form, lambda: {"scores": form.differences()})
    intro = "The scores before wounds, load and effects."
    return Panel("Permanent scores", _submit(seat, who), do, form, intro, template=POINTS)


@panel
def lost(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    who = access.character_to_change(seat, character_id)
    names = ["CON", "ESS"] if who.is_creature else tnt.ATTRIBUTES
    stored = {name: max(who.lost.get(name, 0), 0) for name in names}
    form = edit_forms.PointsForm(form_data(request), stored, MOST_LOST)
    do = _editing(who, form, lambda: {"lost": form.differences()})
    intro = "How many points are missing now."
    if edits.needs_approval(seat, who):
        intro += " Lowering a number waits for the GM's approval."
    return Panel("Points lost", "Save", do, form, intro, template=POINTS)


@panel
def loot(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    who, form = _hero(seat, character_id), ItemForm(form_data(request), seat.book)
    form.fields["reason"] = edit_forms.reason_field(required=False)

    def do(act: ActionContext) -> None:
        columns = model_to_dict(Item.of(form.item(), who.purse), exclude=["id", "campaign", "purse"])
        edits.edit(act, who, {"item": columns}, form.cleaned_data["reason"])

    intro = f"It goes into {who}'s pack, and costs nothing."
    return Panel("Add gear or loot", _submit(seat, who), do, form, intro, form.preview)


@panel
def correct(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    who = access.character(seat, character_id)
    must_correct(seat, who)
    data = form_data(request)
    stored = {column: getattr(who, column) for column in corrections.columns_of(who)}
    form = (
        edit_forms.RatingForm(data, stored)
        if who.is_creature
        else edit_forms.OriginForm(data, stored, seat.book)
    )

    def do(act: ActionContext) -> None:
        corrections.correct(act, who, form.changes(), form.cleaned_data["reason"])

    intro = "" if who.is_creature else "The scores stay as they are."
    return Panel(f"Correct {who}", "Save", do, form, intro)


@panel
def edges(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    who, form = _hero(seat, character_id), edit_forms.EdgeForm(form_data(request), seat.book)
    must_correct(seat, who)

    def do(act: ActionContext) -> None:
        corrections.set_edge(act, who, form.pick(), form.cleaned_data["reason"])

    return Panel(f"{who}'s Edges", "Save", do, form, f"Now: {_edges(who)}.")


@panel
def tags(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    who = access.character_to_change(seat, character_id)
    seat.must_be_gm()
    form = edit_forms.EditTagsForm(form_data(request), {"tags": sorted(who.tags)})
    intro = "Some powers single these out. Whoever follows an evil god counts as evil already."
    title = f"{who}'s nature"
    return Panel(
        title, "Save", lambda act: corrections.set_tags(act, who, form.merged()["tags"]), form, intro
    )


@panel
def abilities(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    who = access.character_to_change(seat, character_id)
    seat.must_be_gm()
    stored = {"abilities": who.abilities, "missile_range": who.missile_range, "powers": who.powers}
    form = EditAbilitiesForm(form_data(request), stored)
    form.know(seat.book)
    return Panel(
        f"{who}'s abilities", "Save", lambda act: corrections.set_abilities(act, who, form.changes()), form
    )


urlpatterns = [
    path("characters/<int:character_id>/edit/abilities/", abilities, name="edit_abilities"),
    path("characters/<int:character_id>/edit/nature/", tags, name="edit_tags"),
    path("characters/<int:character_id>/edit/", edit_tab, name="sheet_edit"),
    path("characters/<int:character_id>/edit/gold/", gold, name="edit_gold"),
    path("characters/<int:character_id>/edit/xp/", xp, name="edit_xp"),
    path("characters/<int:character_id>/edit/scores/", scores, name="edit_scores"),
    path("characters/<int:character_id>/edit/lost/", lost, name="edit_lost"),
    path("characters/<int:character_id>/edit/loot/", loot, name="add_loot"),
    path("characters/<int:character_id>/edit/basics/", correct, name="correct_character"),
    path("characters/<int:character_id>/edit/edges/", edges, name="correct_edges"),
]
