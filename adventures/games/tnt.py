"""Adventures in Tunnels & Trolls."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial

from adventures.adventuring import Adventuring, Left, Newcomers, Stocking, Who
from adventures.games.common import carrying_no_load, counts_left
from adventures.games.tnt_narrating import NARRATING, roll_character
from adventures.games.tnt_outings import RETURNING
from adventures.games.tnt_practice import PRACTISING
from adventures.models import Prompt
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from campaign.templatetags.ui import percent
from characters.advancement.experience import award_xp
from characters.amounts import ToRoll, say_roll
from characters.gear import actions as gear, goods
from characters.harm.perils import harm_or_heal
from characters.lines import readers, tell
from characters.loaded import LoadedCharacter, load_character, load_on_show
from characters.models import Character, Item, PendingRoll, Purse
from characters.saves.answers import call_for_save
from characters.saves.lines import SaveRequest
from combat.bestiary import stats
from combat.encounters import actions as encounters
from combat.fights import endings
from combat.fights.actions import start_fight
from combat.fights.endings import Ending
from combat.fights.on_table import on_table, running
from combat.fights.side_by_side import clear_away
from combat.forecast import report
from combat.models import Encounter, Fight
from combat.rounds.melee import melee
from rules import tnt
from rules.adventures.conditions import is_called
from rules.adventures.cue_values import linked
from rules.adventures.stocking import Danger, Stores
from rules.dice import notation
from rules.dice.rolls import SeededDice
from rules.names import name_key
from rules.tnt import cues, sets, stocking
from rules.tnt.combat.foe_kinds import Foes
from rules.tnt.cue_entries import entries_in
from rules.tnt.cue_recipes import recipes
from rules.tnt.delving import Delvers
from rules.tnt.holdings import holdings
from rules.tnt.narrated_stocking import narrated_stores
from rules.tnt.powers.rulings import LIGHTS
from rules.tnt.travelling_light import light_hero

# A number of foes that is still to be rolled is drawn this many times for a forecast.
_DRAWS = 24


def _harm(act: ActionContext, who: Who, what: str, cause: str, change: str = "hurt") -> None:
    cue = cues.read_harm(what, act.book)
    points = ToRoll(cue.points.rolls, cues.MOST, cue.points.fixed) if cue.points.rolls else cue.points.fixed
    if change == "heal" and act.campaign.narrated:
        # A story has no use for "regains 0".
        who = [each for each in who if each.lost.get(cue.attribute, 0) > 0]
        if not who:
            return
    harm_or_heal(act, who, points, change, cue.attribute, "all" if cue.less_armour else "none", cause)


def _xp(act: ActionContext, who: Who, what: str, cause: str) -> None:
    amount, results = cues.read_xp(what, act.book).roll(act.dice)
    heroes = [each for each in who if not each.is_creature]
    award_xp(act, dict.fromkeys(heroes, amount), "Adventuring")
    for result in results:
        say_roll(act, f"XP: {result.expression.text}", None, readers(*heroes), result, folded=True)
    if not (heroes and amount):
        act.say("cue", "Nobody gains any XP.", to=GMS)


def _ask(act: ActionContext, who: Who, what: str) -> int:
    cue = cues.read_save(what, act.book)
    return call_for_save(act, who, SaveRequest(cue.attribute, cue.target))


def _still_rolling(seat: Seat, ask: int) -> list[str]:
    return list(
        PendingRoll.objects.filter(campaign=seat.campaign, ask=ask).values_list("character__name", flat=True)
    )


def _start_fight(act: ActionContext, who: Who, what: str, left: Left) -> Fight:
    for earlier in _fights_of(act.seat, who):
        if not earlier.ended and endings.likely_ending(melee(act.seat, earlier)) == Ending.WON:
            endings.end_fight(act, earlier)
    if left:
        return start_fight(
            act, who, [it.creature for it in _foes(act.seat, what, left) for _ in range(it.range[1])]
        )
    saved = _saved(act.seat, what)
    return encounters.start(act, saved, who) if saved else start_fight(act, who, linked(what) or what)


def _fights_of(seat: Seat, who: Who) -> list[Fight]:
    """Those that are not put by, with the ones whose summaries still show."""
    ids = {each.pk for each in who}
    return [each.row for each in on_table(seat) if each.concerns(ids) and not each.row.paused]


def _close_fight(act: ActionContext, who: Who, won: bool | None, prompt: Prompt | None = None) -> None:
    theirs = _fights_of(act.seat, who)
    if prompt:
        theirs = [each.row for each in running(act.seat) if each.row.pk == prompt.fight_id]
    for fight in theirs:
        _close(act, fight, won)


def _close(act: ActionContext, fight: Fight, won: bool | None) -> None:
    if not fight.ended:
        if fight.rolled:
            raise Refusal(f"Round {fight.round} is rolled. Apply it or undo it first.")
        likely = endings.likely_ending(melee(act.seat, fight))
        if won is None and likely == Ending.BROKEN_OFF:
            act.forbid("in_fight", "The fight is not over. End it first, or overrule this and they run away.")
        beaten = Ending.WON if likely == Ending.WON else Ending.SURRENDER
        endings.end_fight(
            act,
            fight,
            beaten if won else Ending.FLED if won is False or likely == Ending.BROKEN_OFF else likely,
        )
    if won is None:
        clear_away(fight)


def _forecast(seat: Seat, who: Who, what: str, left: Left) -> str:
    kinds, dice = _foes(seat, what, left), SeededDice(0)
    bands = Counter(tuple(_count(kind, dice) for kind in kinds) for _ in range(_DRAWS))
    bands.pop((0,) * len(kinds), None)
    party, won = load_on_show(seat, who), 0.0
    for counts, times in bands.items():
        foes = [kind.creature for kind, count in zip(kinds, counts, strict=True) for _ in range(count)]
        won += times * report.win_chance(seat, party, foes, times / bands.total())
    return f"{percent(won / max(bands.total(), 1))} to win"


def _count(kind: Foes, dice: SeededDice) -> int:
    return kind.count if isinstance(kind.count, int) else max(notation.roll(kind.count, dice).total, 0)


def _foes(seat: Seat, what: str, left: Left) -> list[Foes]:
    if saved := _saved(seat, what):
        kinds = [Foes(*each) for each in stats.on_side(saved.groups.all(), tnt.Side.FOES)]
    else:
        kinds = cues.read_foes(linked(what) or what, seat.book)
    if not left:
        return kinds
    counts = counts_left([(kind.creature.name, kind.range[1]) for kind in kinds], left)
    return (
        [Foes(count, kind.creature) for kind, count in zip(kinds, counts, strict=True)]
        if any(counts)
        else kinds
    )


def _saved(seat: Seat, what: str) -> Encounter | None:
    name = name_key(linked(what))
    named = stats.encounters(seat).values_list("pk", "name") if name else ()
    return next((stats.encounter(seat, pk) for pk, each in named if name_key(each) == name), None)


def _holdings(loaded: LoadedCharacter, typed: str) -> Iterator[tuple[Item, int]]:
    """The rows within reach that hold the thing, and how many each does."""
    carried = loaded.carried
    for at, count in holdings([value for _, value in carried], typed, loaded.book):
        yield carried[at][0], count


def _count_things(seat: Seat, who: Who, typed: str) -> dict[int, int]:
    return {
        it.character.pk: sum(count for _, count in _holdings(it, typed)) for it in load_on_show(seat, who)
    }


def _use_up(act: ActionContext, character: Character, typed: str, count: int) -> str:
    name = typed
    while count and (
        row := next((row for row, _ in _holdings(load_character(act.seat, character), typed)), None)
    ):
        if sets.is_set(row.value):
            gear.open_set(character, row)
        elif isinstance(tnt.ware_of(row.value, act.book), tnt.Kit) and not is_called(row.name, typed):
            tell(act, character, "gear", f"{character} {gear.open_kit(act, character, row)}.", folded=True)
        else:
            taken = goods.take_item(row, min(count, row.quantity))
            name, count = str(taken), count - taken.quantity
    return name


def _carrying(act: ActionContext, character: Character) -> AbstractContextManager[list[str]]:
    return carrying_no_load(act, character) if character.is_creature else gear.told(act, character, "loot")


def _see_in_the_dark(seat: Seat, who: Who) -> set[int]:
    def abilities(character: Character) -> Sequence[str]:
        race = seat.book.races.find(character.race) if character.race else None
        return [*character.abilities, *(race.abilities if race else ())]

    return {each.pk for each in who if {"nightvision", "darkvision"} & set(map(name_key, abilities(each)))}


def _magic_light(seat: Seat, who: Who) -> dict[int, str]:
    effects = (effect for each in load_on_show(seat, who) for effect in each.effects if not effect.secret)
    return {effect.character_id: effect.name for effect in effects if name_key(effect.name) in LIGHTS}


def _is_a(seat: Seat, character: Character, about: str, name: str) -> bool:
    table, own = (
        (seat.book.races, character.race)
        if about == "race"
        else (seat.book.classes, character.character_class)
    )
    return bool(own) and table.find(name) is not None and table.find(name) is table.find(own)


def _delvers(seat: Seat, who: Who, newcomers: Sequence[Sequence[tnt.Hero]]) -> Delvers:
    beings = [each.being for each in load_on_show(seat, who)]
    heroes = [each for each in beings if isinstance(each, tnt.Hero)]
    if len(heroes) < len(beings):
        raise Refusal("The odds are for characters with a full sheet, and one of these has a Monster Rating.")
    saved = {
        name_key(row.name): [Foes(*each) for each in stats.on_side(row.groups.all(), tnt.Side.FOES)]
        for row in stats.encounters(seat).prefetch_related("groups")
    }
    return Delvers(
        [[*heroes, *each] for each in newcomers], seat.book, lambda name: saved.get(name_key(name))
    )


def _stores(seat: Seat, who: Who, danger: Danger, seed: int) -> Stores:
    return stocking.stores_for([*map(report.entrant, load_on_show(seat, who))], seat.book, danger, seed)


def _narrated_stores(seat: Seat, who: Who, seed: int) -> Stores:
    return narrated_stores([*map(report.entrant, load_on_show(seat, who))], seat.book, seed)


ADVENTURING = Adventuring(
    dialect=cues.DIALECT,
    recipes=recipes,
    entries_in=entries_in,
    personal={"harm": _harm, "heal": partial(_harm, change="heal"), "xp": _xp},
    usual_harms=("1d6", "2d6", "3d6"),
    ask=_ask,
    still_rolling=_still_rolling,
    start_fight=_start_fight,
    any_standing=lambda seat, who: any(each.able for each in load_on_show(seat, who)),
    close_fight=_close_fight,
    forecast=_forecast,
    delvers=_delvers,
    newcomers=Newcomers(
        classes=lambda seat: seat.book.classes.names,
        hero=lambda seat, dice, calling: light_hero(dice, seat.book, character_class=calling),
        character=roll_character,
    ),
    encounters=lambda seat: list(stats.encounters(seat).values_list("name", flat=True)),
    fight_route="quick_fight",
    harm_route="harm",
    shipped=("drowned-bell", "you-died-on-tuesday"),
    stocking=Stocking(
        chances=stocking.CHANCES,
        measure="to win a fight",
        caveat="Unhurt, in plain melee. Spells and stunts raise it, and one delver fewer sinks it.",
        usual_party=stocking.USUAL_PARTY,
        stores=_stores,
        narrated_stores=_narrated_stores,
    ),
    narrating=NARRATING,
    returning=RETURNING,
    practising=PRACTISING,
    new_item=lambda thing, count, book: Item.of(cues.item_of(thing, count, book), Purse()),
    count=_count_things,
    use_up=_use_up,
    counts_supplies=True,
    carrying=_carrying,
    see_in_the_dark=_see_in_the_dark,
    magic_light=_magic_light,
    is_a=_is_a,
)
