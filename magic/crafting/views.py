"""The sheet's Crafting tab, and the panels that start and stop a job."""

from dataclasses import dataclass
from itertools import groupby, islice

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.functional import cached_property

from campaign.access import Seat, one
from campaign.clock import advance
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.http import Panel, action, form_data, page, panel
from characters import access
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, Item
from characters.sheet.page import sheet_page
from magic.crafting import actions
from magic.crafting.forms import CraftForm, EnhanceForm
from magic.models.crafting import CraftingJob
from rules import format_money
from rules.clock import format_span
from rules.tnt import crafting
from rules.tnt.crafting import Recipe, Trade

LEVELS_AHEAD = 4


@dataclass(frozen=True)
class CraftingContext:
    """What the tab reads. Nothing is loaded until it is drawn."""

    seat: Seat
    character: Character

    @cached_property
    def maker(self) -> LoadedCharacter:
        return load_character(self.seat, self.character)

    @cached_property
    def jobs(self) -> list[tuple[CraftingJob, int, str]]:
        """Each with the percentage that is done and the time left."""
        now = self.seat.now
        return [
            (job, 100 * (now - job.started) // (job.due - job.started), format_span(max(job.due - now, 1)))
            for job in actions.jobs(self.seat).filter(character=self.character)
        ]

    @property
    def busy(self) -> bool:
        return any(not job.outcome for job, _, _ in self.jobs)

    @property
    def level(self) -> int:
        return self.maker.sheet.level.value

    @cached_property
    def recipes(self) -> list[Recipe]:
        return crafting.recipes(self.maker.hero, self.seat.book)

    @property
    def within_reach(self) -> list[tuple[Trade, list[Recipe]]]:
        now = [each for each in self.recipes if each.level <= self.level]
        known = [trade for trade in crafting.TRADES if trade not in self.closed]
        return [(trade, [each for each in now if each.trade == trade]) for trade in known]

    @property
    def ahead(self) -> list[tuple[int, list[Recipe]]]:
        later = groupby((each for each in self.recipes if each.level > self.level), lambda each: each.level)
        return [(level, list(found)) for level, found in islice(later, LEVELS_AHEAD)]

    @cached_property
    def closed(self) -> list[Trade]:
        return [trade for trade in crafting.TRADES if not trade.open_to(self.maker.hero)]

    @property
    def enchants(self) -> bool:
        return crafting.ENCHANTING not in self.closed


def news(seat: Seat) -> list[CraftingJob]:
    """The ended jobs that wait for this person. A GM gets those of the characters whom no player runs."""
    ended = actions.jobs(seat).exclude(outcome="")
    mine = (seat.user.pk, None) if seat.is_gm else (seat.user.pk,) if seat.plays else ()
    return [job for job in ended if job.character.controller_id in mine]


@page
def tab(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.character(seat, character_id)
    if character.is_creature:
        return sheet_page(request, seat, character, "characters/sheet/creature_tab.html")
    bench = CraftingContext(seat, character)
    return sheet_page(request, seat, character, "magic/crafting/tab.html", bench=bench)


@panel
def craft(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character_to_change(seat, character_id)
    initial = {key: request.GET[key] for key in ("ware", "power") if key in request.GET}
    form = CraftForm(form_data(request), seat.book, initial=initial)
    return Panel(
        f"A job for {character}",
        "Start work",
        lambda act: actions.craft(act, character, form.item()),
        form,
        preview=lambda: _terms(load_character(seat, character), crafting.recipe(form.item(), seat.book)),
    )


@panel
def enhance(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    maker = load_character(seat, access.character_to_change(seat, character_id))
    form = EnhanceForm(form_data(request), maker)
    if not form.owned:
        raise Refusal(f"{maker.character} owns no weapon, suit or shield to enhance.")

    def item() -> Item:
        return form.owned[form.cleaned_data["item"]]

    return Panel(
        "Enhance a weapon or armour",
        "Start work",
        lambda act: actions.enhance(act, maker.character, item(), form.cleaned_data["plus"]),
        form,
        "It stays on the workbench, and cannot be used, until the job ends.",
        lambda: _terms(maker, crafting.enhancement(item().value, form.cleaned_data["plus"], seat.book)),
    )


def _terms(maker: LoadedCharacter, recipe: Recipe) -> list[str]:
    days = f"{recipe.days:,} day{'s' * (recipe.days > 1)}"
    obstacle = crafting.why_not(maker.hero, maker.sheet.level.value, recipe)
    return [
        f"{recipe.item.counted}: work worth {format_money(recipe.price)}.",
        f"Level {recipe.level:,} and {days}, from the square root of that, rounded up.",
        f"Materials: {format_money(recipe.materials)} ({maker.book.house.materials_percent}%). "
        f"{maker.character} has {format_money(maker.hero.gold)}.",
        *([obstacle] if obstacle else []),
    ]


@panel
def abandon(request: HttpRequest, seat: Seat, craftingjob_id: int) -> Panel:
    job = one(actions.jobs(seat), pk=craftingjob_id)
    access.must_control(seat, job.character)
    intro = f"The days spent and {format_money(job.materials)} of materials are lost."
    return Panel(f"Abandon {job}?", "Abandon it", lambda act: actions.abandon(act, job), intro=intro)


@action
def dismiss(request: HttpRequest, act: ActionContext, craftingjob_id: int) -> None:
    actions.dismiss_news(act, one(actions.jobs(act.seat), pk=craftingjob_id))


@action
def pass_job(request: HttpRequest, act: ActionContext, craftingjob_id: int) -> None:
    job = one(actions.jobs(act.seat), pk=craftingjob_id)
    act.seat.must_be_gm()
    actions.must_be_under_way(job)
    advance(act, max(job.due - act.now, 1), [job.character])


urlpatterns = [
    path("characters/<int:character_id>/crafting/", tab, name="sheet_crafting"),
    path("characters/<int:character_id>/crafting/make/", craft, name="craft"),
    path("characters/<int:character_id>/crafting/enhance/", enhance, name="craft_enhancement"),
    path("crafting/<int:craftingjob_id>/abandon/", abandon, name="abandon_crafting"),
    path("crafting/<int:craftingjob_id>/dismiss/", dismiss, name="dismiss_crafting"),
    path("crafting/<int:craftingjob_id>/pass-time/", pass_job, name="pass_crafting"),
]
