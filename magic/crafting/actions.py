"""Crafting jobs: begun, abandoned, and finished by the game clock."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.db.models import Q, QuerySet

from campaign.access import Seat, seated
from campaign.clock import shift_rows
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters import access
from characters.gear import conjured, goods
from characters.gear.reach import must_handle
from characters.harm.actions import must_be_able
from characters.lines import tell
from characters.loaded import load_character
from characters.models import Character, Item
from characters.turns import must_be_free
from magic.models.crafting import CraftingJob
from rules import format_money, tnt
from rules.clock import DAY, format_time
from rules.tnt import crafting


def jobs(seat: Seat) -> QuerySet[CraftingJob]:
    """Those of the characters whose numbers this person may see."""
    found = CraftingJob.objects.filter(campaign=seat.campaign, character__in=access.readable(seat))
    return found.select_related("character__purse")


def craft(act: ActionContext, character: Character, item: tnt.Item) -> CraftingJob:
    recipe = crafting.recipe(item, act.book)
    _prepare(act, character, recipe, "ware")
    return _begin(act, character, recipe, _columns(Item.of(item, character.purse)), {})


def enhance(act: ActionContext, character: Character, item: Item, plus: int) -> CraftingJob:
    """The item lies on the bench, out of the character's gear, until the job ends."""
    if item.purse_id != character.purse_id:
        raise Refusal(f"{character} does not own that.", "item")
    conjured.must_be_real(item, "it cannot be enhanced")
    goods.must_be_in_the_world(item)
    recipe = crafting.enhancement(item.value, plus, act.book)
    _prepare(act, character, recipe, "plus")
    taken = goods.take_item(item, 1)
    takes = {**_columns(taken), "where": tnt.Where.PACK.value}
    truth = [really_enhanced(real.value, plus, act.book) for real in taken.realities]
    return _begin(act, character, recipe, {**takes, "plus": plus, "truth": truth}, takes)


def abandon(act: ActionContext, job: CraftingJob) -> None:
    access.must_control(act.seat, job.character)
    must_be_under_way(job)
    tell(act, job.character, "crafting", f"{job.character} abandons work on {job}. The materials are lost.")
    _hand_over(job, job.takes)
    job.delete()


def dismiss_news(act: ActionContext, job: CraftingJob) -> None:
    access.must_control(act.seat, job.character)
    if not job.outcome:
        raise Refusal(f"{job.character} is still at work on {job}.")
    tell(act, job.character, "crafting", f"{job.character} clears the workbench.")
    job.delete()


def must_be_under_way(job: CraftingJob) -> None:
    if job.outcome:
        raise Refusal(f"The work on {job} has already ended.")


def next_due(act: ActionContext) -> int | None:
    return min(_moments(act.seat), default=None)


def finish(act: ActionContext, since: int) -> None:
    for job in _over(act.seat, act.now):
        maker = job.character
        if maker.dead:
            tell(act, maker, "crafting", f"With {maker} dead, the work on {job} is spoiled.")
        else:
            tell(act, maker, "crafting", f"{maker} finishes {job}, and puts it in the pack.")
        _hand_over(job, job.takes if maker.dead else job.makes)
        job.outcome = "failed" if maker.dead else "made"
        job.save()


def shift(act: ActionContext, ids: Collection[int], seconds: int) -> None:
    shift_rows(_under_way(act.seat).filter(character__in=ids), seconds, "started", "due")


def _under_way(seat: Seat) -> QuerySet[CraftingJob]:
    return CraftingJob.objects.filter(campaign=seat.campaign, outcome="", character__dismissed=False)


@seated
def _moments(seat: Seat) -> QuerySet[CraftingJob, int]:
    return _under_way(seat).values_list("due", flat=True)


@seated
def _over(seat: Seat, now: int) -> QuerySet[CraftingJob]:
    return _under_way(seat).filter(Q(due__lte=now) | Q(character__dead=True))


def _prepare(act: ActionContext, character: Character, recipe: crafting.Recipe, field: str) -> None:
    access.must_control(act.seat, character)
    must_be_able(act, character)
    must_be_free(act, character, "Crafting has to wait until it is over.")
    must_handle(act, character)
    now = load_character(act.seat, character)
    if reason := crafting.why_not(now.hero, now.sheet.level.value, recipe):
        act.forbid("cannot_craft", reason, field, of=character)
    for job in _under_way(act.seat).filter(character=character)[:1]:
        act.forbid("one_job", f"{character} is at work on {job}, and can do one job at a time.", of=character)
    goods.pay(character.purse, recipe.materials, character, field)


def _begin(
    act: ActionContext,
    character: Character,
    recipe: crafting.Recipe,
    makes: dict[str, Any],
    takes: dict[str, Any],
) -> CraftingJob:
    job = CraftingJob(character=character, label=recipe.item.counted, makes=makes, takes=takes)
    job.materials, job.started, job.due = recipe.materials, act.now, act.now + recipe.days * DAY
    job.save()
    details = f"Materials cost {format_money(job.materials)}, and it is due {format_time(job.due)}."
    tell(act, character, "crafting", f"{character} starts work on {job}. {details}")
    return job


def really_enhanced(real: tnt.Item, plus: int, book: tnt.Book) -> dict[str, Any]:
    """What an unidentified item becomes. It keeps a better plus that nobody knew of."""
    fits = crafting.can_be_enhanced(real, book)
    return Item.columns_of(replace(real, plus=max(plus, real.plus)) if fits else real)


def _columns(item: Item) -> dict[str, Any]:
    names = (field.attname for field in item._meta.concrete_fields)
    return {name: getattr(item, name) for name in names if name not in ("id", "campaign_id", "purse_id")}


def _hand_over(job: CraftingJob, columns: dict[str, Any]) -> None:
    if not columns:
        return
    item = Item(purse=job.character.purse, **columns)
    try:
        goods.add_item(item)
    except Refusal:
        # A full pack must not stop the clock.
        item.save()
