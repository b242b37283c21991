"""Level-ups and the Edges tab."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from campaign.access import Seat
from campaign.engine.refusal import Refusal
from campaign.http import Panel, form_data, page, panel
from characters import access
from characters.advancement import actions
from characters.advancement.forms import EdgeForm, LevelForm
from characters.loaded import load_character
from characters.models import Character
from characters.sheet.page import sheet_page
from rules import tnt
from rules.tnt import advancement, crafting

# Three levels hold exactly one Edge.
LEVELS_AT_ONCE = 3


@panel
def level_up(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character_to_change(seat, character_id)
    hero, run = load_character(seat, character).hero, _run(request, character)
    form = LevelForm(form_data(request), hero, seat.book, run)

    def preview() -> list[str]:
        after = hero
        for step in form.steps():
            after = actions.advanced(after, step, seat.book)[0]
        return _changes(hero, after, seat.book)

    span = f"level {run[0]}" if len(run) == 1 else f"levels {run[0]} to {run[-1]}"
    more = character.levels_waiting - len(run)
    return Panel(
        f"{character} takes {span}",
        f"Take {span}",
        lambda act: actions.level_up(act, character, form.steps()),
        form,
        f"After these, {more:,} more can be taken." if more > 0 else "",
        preview,
        template="characters/advancement/level_up.html",
        context={"gains": actions.worded(advancement.class_gains(hero, seat.book)), "hero": hero},
    )


def _run(request: HttpRequest, character: Character) -> range:
    """The levels that were shown, so that XP awarded meanwhile does not change an open form."""
    first = character.level_taken + 1
    shown = form_data(request)
    if shown is None:
        return range(first, first + min(max(character.levels_waiting, 1), LEVELS_AT_ONCE))
    run = [n for n in range(first, first + LEVELS_AT_ONCE) if str(n) in shown.getlist("level")]
    if not run or len(run) != len(shown.getlist("level")):
        raise Refusal(f"{character} has changed level since this was opened. Close it and look again.")
    return range(first, run[-1] + 1)


@panel
def pick_edge(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character_to_change(seat, character_id)
    hero = load_character(seat, character).hero
    form = EdgeForm(form_data(request), hero, seat.book)

    def chosen() -> tuple[str, str]:
        return form.cleaned_data["edge"], form.cleaned_data["choice"]

    def preview() -> list[str]:
        pick = actions.next_rank(hero, *chosen(), seat.book)
        return _changes(hero, advancement.with_edge(hero, pick), seat.book)

    return Panel(
        f"An Edge for {character}",
        "Take the Edge",
        lambda act: actions.pick_edge(act, character, *chosen()),
        form,
        preview=preview,
        template="characters/advancement/pick_edge.html",
    )


def _changes(before: tnt.Hero, after: tnt.Hero, book: tnt.Book) -> list[str]:
    def numbers(hero: tnt.Hero) -> dict[str, object]:
        sheet = tnt.work_out(hero, book)
        missile = sheet.missile
        return {
            **{name: sheet.current(name).value for name in tnt.ATTRIBUTES},
            "Combat roll": str(sheet.melee),
            "Missile roll": missile and str(missile.roll),
            "Range": missile and missile.range.value,
            "Armour": sheet.armour.value,
            "Capacity": sheet.capacity.value,
            "Move": sheet.move.value,
        }

    was, now = numbers(before), numbers(after)
    changed = {name: f"{name} {was[name]} → {now[name]}" for name in was if was[name] != now[name]}
    scores = [changed.pop(name) for name in tnt.ATTRIBUTES if name in changed]
    edges = [f"New Edge: {pick.label}" for pick in after.edges if pick not in before.edges]
    lines = [" · ".join(part) for part in (scores, list(changed.values()), edges) if part]
    # A craft's Edge can be picked many levels before it makes anything.
    new = [each for each in crafting.recipes(after, book) if not each.trade.open_to(before)]
    return lines + [f"Its simplest work, {each.item.label}, takes level {each.level}." for each in new[:1]]


@page
def edges(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.character(seat, character_id)
    if character.is_creature:
        return redirect(character)
    hero = load_character(seat, character).hero
    level = advancement.next_edge_level(character.level_taken)
    return sheet_page(
        request,
        seat,
        character,
        "characters/advancement/edges_tab.html",
        picks=[(pick, seat.book.edges.find(pick.edge)) for pick in hero.edges],
        owed=advancement.picks_owed(hero, character.level_taken),
        next_level=level,
        xp_to_go=max(tnt.xp_for_level(level) - character.xp, 0),
    )


urlpatterns = [
    path("characters/<int:character_id>/level-up/", level_up, name="level_up"),
    path("characters/<int:character_id>/edges/", edges, name="sheet_edges"),
    path("characters/<int:character_id>/edges/pick/", pick_edge, name="pick_edge"),
]
