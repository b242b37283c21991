"""Adventures in the dice-pool game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from adventures.adventuring import Adventuring, Left, Newcomers, Stocking, Who
from adventures.games.common import carrying_no_load, counts_left
from adventures.games.pool_narrating import NARRATING
from adventures.games.pool_outings import RETURNING
from adventures.games.pool_practice import PRACTISING
from adventures.models import Prompt
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from campaign.templatetags.ui import percent
from characters.access import items_by_purse
from characters.amounts import say_roll
from characters.gear import goods
from characters.lines import readers
from characters.models import Character, Item, PendingSkillTest
from characters.pool import skill_tests
from characters.pool.creation import create_random
from characters.pool.hands import Approach
from characters.pool.health import set_health
from characters.pool.loaded import load_pool_characters, pool_book
from characters.pool.scores import grant_points
from combat.conflicts import actions as conflicts
from combat.conflicts.on_table import on_table
from combat.models import Conflict
from combat.unapplied import Unapplied
from rules.adventures.conditions import is_called
from rules.adventures.cue_values import Quantity, Thing
from rules.adventures.stocking import Danger, Stores
from rules.counts import count_range
from rules.names import listed
from rules.pool import Book, Health, Hero, cues, stocking
from rules.pool.creation import random_hero
from rules.pool.cue_entries import entries_in
from rules.pool.cue_recipes import recipes
from rules.pool.delving import Delvers
from rules.pool.exchanges import exchange_chance
from rules.pool.narrated_stocking import narrated_stores
from rules.pool.npc_lines import Npcs


def _harm(act: ActionContext, who: Who, what: str, cause: str, way: int = 1) -> None:
    """A death is the GM's to confirm, and no healing brings great health or raises the dead."""
    steps = cues.read_steps_of_health(what, pool_book(act.seat))
    track = [Health.HEALTHY, Health.INJURED, Health.BADLY_INJURED, Health.UNCONSCIOUS]
    for character in who:
        before = Health(character.health)
        after = before.worse(way * _rolled(act, steps, character))
        after = after if after in track else track[-1] if way > 0 else track[0]
        if before is not Health.DEAD and (
            before.is_better_than(after) if way > 0 else after.is_better_than(before)
        ):
            set_health(act, character, after, cause)
        else:
            act.say("cue", f"{character}'s health stays as it is.", character, to=GMS)


def _points(act: ActionContext, who: Who, what: str, cause: str) -> None:
    grant_points(
        act, who, "Adventuring", max(_rolled(act, cues.read_points(what, pool_book(act.seat)), None), 1)
    )


def _rolled(act: ActionContext, quantity: Quantity, about: Character | None) -> int:
    total, results = quantity.roll(act.dice)
    for result in results:
        say_roll(act, result.expression.text, about, readers(*filter(None, [about])), result, folded=True)
    return total


def _ask(act: ActionContext, who: Who, what: str) -> int:
    """Those who have no player roll at once."""
    cue = cues.read_test(what, pool_book(act.seat))
    test = skill_tests.SkillTest(Approach(cue.attribute, cue.skill), cue.difficulty)
    asked = skill_tests.ask(act, _able(who), test)
    for each in asked:
        if each.character.controller_id is None:
            skill_tests.answer(act, each)
    return asked[0].ask


def _still_rolling(seat: Seat, ask: int) -> list[str]:
    rows = PendingSkillTest.objects.filter(campaign=seat.campaign, ask=ask)
    return list(rows.values_list("character__name", flat=True))


def _start_fight(act: ActionContext, who: Who, what: str, left: Left) -> Conflict:
    for earlier in _conflicts_of(act.seat, who):
        if not _foes_stand(earlier):
            conflicts.end(act, earlier, rolled=Unapplied.APPLY)
    kinds = _foes(act.seat, what, left)
    conflict = conflicts.begin(act, f"The party against {listed(map(_counted, kinds))}"[:80], _able(who))
    conflicts.add_npcs(act, conflict, kinds)
    return conflict


def _counted(kind: Npcs) -> str:
    least, most = count_range(kind.count)
    number = f"{least} to {most} × " if least < most else f"{most} × " * (most > 1)
    return number + kind.hero.name


def _conflicts_of(seat: Seat, who: Who) -> list[Conflict]:
    ids = {each.pk for each in who}
    return [each.row for each in on_table(seat) if each.concerns(ids)]


def _close_fight(act: ActionContext, who: Who, won: bool | None, prompt: Prompt | None = None) -> None:
    theirs = _conflicts_of(act.seat, who)
    if prompt and prompt.conflict_began:
        theirs = [each.row for each in on_table(act.seat) if each.row.began == prompt.conflict_began]
    for conflict in theirs:
        if won is None and _foes_stand(conflict):
            why = "The conflict is not over. End it first, or overrule this and they run away."
            act.forbid("in_fight", why)
        conflicts.end(act, conflict, rolled=Unapplied.APPLY, won=won)


def _foes_stand(conflict: Conflict) -> bool:
    return any(
        Health(each).can_act
        for each in conflict.contenders.filter(foe=True).values_list("character__health", flat=True)
    )


def _forecast(seat: Seat, who: Who, what: str, left: Left) -> str:
    heroes = [each.hero for each in load_pool_characters(seat, _able(who))]
    return f"{percent(exchange_chance(heroes, _foes(seat, what, left), pool_book(seat)))} an exchange"


def _foes(seat: Seat, what: str, left: Left) -> list[Npcs]:
    kinds = cues.read_foes(what, pool_book(seat))
    counts = counts_left([(kind.hero.name, count_range(kind.count)[1]) for kind in kinds], left)
    return [replace(kind, count=count) for kind, count in zip(kinds, counts, strict=True) if count] or kinds


def _able(who: Who) -> list[Character]:
    if able := [each for each in who if Health(each.health).can_act]:
        return able
    raise Refusal("Nobody in the party can act.")


def _new_item(thing: Thing, count: int, book: Book) -> Item:
    gear = cues.gear_of(thing, book)
    return Item(name=gear.name, grade=gear.grade.value, skills=list(gear.skills), quantity=count)


def _holdings(who: Who, typed: str) -> dict[int, list[Item]]:
    owned = items_by_purse(who)
    return {each.pk: [item for item in owned[each.purse_id] if is_called(item.name, typed)] for each in who}


def _count(seat: Seat, who: Who, typed: str) -> dict[int, int]:
    return {pk: sum(item.quantity for item in items) for pk, items in _holdings(who, typed).items()}


def _use_up(act: ActionContext, character: Character, typed: str, count: int) -> str:
    items = _holdings([character], typed)[character.pk]
    for item in items:
        if part := min(count, item.quantity):
            count -= goods.take_item(item, part).quantity
    return items[0].name


def _delvers(seat: Seat, who: Who, newcomers: Sequence[Sequence[Hero]]) -> Delvers:
    heroes = [each.hero for each in load_pool_characters(seat, who)]
    return Delvers([[*heroes, *each] for each in newcomers], pool_book(seat))


def _stores(seat: Seat, who: Who, danger: Danger, seed: int) -> Stores:
    heroes = [each.hero for each in load_pool_characters(seat, who)]
    return stocking.stores_for(heroes, pool_book(seat), danger, seed)


def _narrated_stores(seat: Seat, who: Who, seed: int) -> Stores:
    return narrated_stores([each.hero for each in load_pool_characters(seat, who)], pool_book(seat), seed)


ADVENTURING = Adventuring(
    dialect=cues.DIALECT,
    recipes=recipes,
    entries_in=entries_in,
    personal={"harm": _harm, "heal": partial(_harm, way=-1), "xp": _points},
    usual_harms=("1 step", "2 steps"),
    ask=_ask,
    still_rolling=_still_rolling,
    start_fight=_start_fight,
    any_standing=lambda seat, who: any(Health(each.health).can_act for each in who),
    close_fight=_close_fight,
    forecast=_forecast,
    delvers=_delvers,
    newcomers=Newcomers(
        hero=lambda seat, dice, calling: random_hero(dice, pool_book(seat), dice.roll(6)),
        character=lambda act, calling: create_random(act),
    ),
    fight_route="begin_conflict",
    harm_route="pool_harm",
    shipped=("gannet-light", "the-borrowed-fire"),
    party_size=(2, 4),
    stocking=Stocking(
        chances=stocking.CHANCES,
        measure="to win an exchange",
        caveat="Unhurt, and each with their best fighting skill. The foes are about as many as the party.",
        usual_party=stocking.USUAL_PARTY,
        stores=_stores,
        narrated_stores=_narrated_stores,
    ),
    narrating=NARRATING,
    returning=RETURNING,
    practising=PRACTISING,
    new_item=_new_item,
    count=_count,
    use_up=_use_up,
    counts_supplies=False,
    carrying=carrying_no_load,
)
