"""What comes home from an outing in Tunnels & Trolls, besides gold and items."""

from collections import Counter
from collections.abc import Iterator

from adventures.adventuring import Returning
from adventures.narrator.likeness import Columns, new_effect
from adventures.outings.change import Change
from campaign.access import Seat
from campaign.engine.context import Waiver
from characters.advancement.actions import pick_edge, worded
from characters.advancement.experience import MAX_XP, change_xp
from characters.gear.gifts import place_for
from characters.harm.actions import set_lost
from characters.harm.death import confirm_death
from characters.harm.effects import add_effect, end_effect
from characters.loaded import load_character
from characters.models import Character, Effect, EffectKind, Item, LevelUp, Purse
from combat.models import Combatant
from rules import tnt
from rules.errors import RuleError
from rules.names import listed
from rules.tnt import advancement, sets


def _is_fighting(seat: Seat, character_id: int) -> bool:
    there = Combatant.objects.filter(character=character_id, fight__ended=False, fight__paused=False)
    return there.filter(left="").exists() or there.filter(fight__move__isnull=False).exists()


def _contents(seat: Seat, item: Item) -> list[Item]:
    if isinstance(tnt.ware_of(item.value, seat.book), tnt.Kit):
        return [Item.of(each, Purse()) for each in tnt.unpack(item.value, seat.book)]
    return [Item.of(sets.opened(item.value), Purse())] if sets.is_set(item.value) else []


def _price(seat: Seat, item: Item) -> int:
    return tnt.item_price(item.value, seat.book) if tnt.ware_of(item.value, seat.book) else 0


def _bring_home(change: Change) -> None:
    character = change.character
    _xp(change)
    if character.dead:
        change.not_applied(f"any levels, wounds and effects, since {character} has died at home.")
        return
    _levels(change)
    _attributes(change)
    twice = _ticked_twice(change)
    if not change.died:
        _effects(change)
    _wounds(change, twice)
    if change.died:
        character.last_harm = change.end["sheet"]["last_harm"] or change.title
        with change.act.waiving([Waiver(rule="not_dying", of=None)]):
            confirm_death(change.act, character)


def _xp(change: Change) -> None:
    by, character = change.difference("xp"), change.character
    if by > 0 and not change.gains:
        change.not_applied(f"{by:,} XP for {character}, since the outing was cut short.")
    else:
        change_xp(change.act, character, min(max(by, -character.xp), MAX_XP - character.xp), change.title)


def _levels(change: Change) -> None:
    act, character = change.act, change.character
    for level, gains in sorted((int(key), gains) for key, gains in change.traveller.levels.items()):
        if level <= character.level_taken:
            change.not_applied(f"level {level}, which {character} has taken at home.")
        elif level > character.level_taken + 1 or character.xp < tnt.xp_for_level(level) or not change.gains:
            change.not_applied(f"level {level}, which {character} can take at home when it is due.")
        else:
            hero = advancement.with_gains(load_character(act.seat, character).hero, gains)
            character.attributes, character.level_taken = dict(hero.attributes), level
            character.save()
            LevelUp(character=character, level=level, gains=gains, game_time=act.seat.now).save()
            change.say("level", f"{character} takes level {level}: {worded(gains)}.")
    for edge, choice in _picks(change) if change.gains else ():
        try:
            pick_edge(act, character, edge, choice)
        except RuleError as error:
            change.not_applied(f"the Edge {edge}. {error}")


def _picks(change: Change) -> Iterator[tuple[str, str]]:
    before, after = (
        Counter({(pick["edge"], pick["choice"]): pick["rank"] for pick in each["sheet"]["edges"]})
        for each in (change.start, change.end)
    )
    return (after - before).elements()


def _attributes(change: Change) -> None:
    """Whatever changed them for good, other than a level."""
    moved, character = Counter(change.differences("attributes")), change.character
    for gains in change.traveller.levels.values():
        moved.subtract(gains)
    for name, by in moved.items():
        was = character.attributes[name]
        if (now := max(was + by, 1)) != was and (by < 0 or change.gains):
            character.attributes = {**character.attributes, name: now}
            character.save()
            change.say("edit", f"{character}'s {name} goes from {was} to {now}.")


def _effects(change: Change) -> None:
    """Time passed for them on the outing, so each has no longer left than it had there."""
    act, left = change.act, {str(each["id"]): each for each in change.end["effects"]}
    for copy_id, pk in change.traveller.effects.items():
        there = left.pop(copy_id, None)
        effect = Effect.objects.filter(pk=pk, character=change.character).first()
        if effect is None or effect.kind == EffectKind.PLACE or effect.source is not None:
            continue
        if there is not None:
            _shorten(change, effect, there)
        elif change.gains or not effect.harmful or effect.ends is not None or effect.ticks:
            end_effect(act, effect)
    for each in left.values():
        if each["kind"] == EffectKind.POTION and each["name"] in change.used_twice:
            change.not_applied(f"what came of a potion that {change.character} no longer had at home.")
        elif (
            each["source"] is None and each["kind"] != EffectKind.PLACE and (change.gains or each["harmful"])
        ):
            try:
                add_effect(act, new_effect(each, change.character, act.seat.now, None), each["ends"])
            except RuleError as error:
                change.not_applied(f"a lasting effect. {error}")


def _shorten(change: Change, effect: Effect, there: Columns) -> None:
    if effect.ends is not None and there["ends"] is not None:
        effect.ends = min(effect.ends, change.act.now + there["ends"])
    effect.ticks = min(effect.ticks, there["ticks"] or effect.ticks, key=len)
    effect.secret &= there["secret"]
    effect.save()


def _ticked_twice(change: Change) -> Counter[str]:
    """By attribute, what a poison has taken both on the outing and at home."""
    twice = Counter[str]()
    there = {each["id"]: each["ticks"] for each in change.end["effects"]}
    for each in change.start["effects"]:
        at_home = Effect.objects.filter(pk=change.traveller.effects.get(str(each["id"])))
        here = at_home.values_list("ticks", flat=True).first() or []
        past = len(each["ticks"]) - max(len(here), len(there.get(each["id"], ())))
        twice[each["attribute"]] += sum(each["ticks"][: max(past, 0)])
    return twice


def _wounds(change: Change, twice: Counter[str]) -> None:
    """Two sets of wounds that were each survived do not add up to a death."""
    act, character, home = change.act, change.character, change.at_home
    moved = {name: by for name, by in change.differences("lost").items() if by > 0 or change.gains}
    moved = {name: max(by - twice[name], min(by, 0)) for name, by in moved.items()}
    if not moved:
        return
    end, lost = change.end["sheet"], dict(character.lost)
    for name, by in moved.items():
        was = home["lost"].get(name, 0)
        lost[name] = max(was + by, min(0, was, end["lost"].get(name, 0)))
    if lost == end["lost"]:
        character.lost_earlier, character.lost_excused = end["lost_earlier"], end["lost_excused"]
    set_lost(act, character, lost)
    sheet = load_character(act.seat, character).sheet
    short = {name: min(1 - sheet.current(name).value, by) for name, by in moved.items() if not change.died}
    if spared := {name: points for name, points in short.items() if points > 0}:
        set_lost(act, character, {name: points - spared.get(name, 0) for name, points in lost.items()})
        wounds = listed(f"{points} {name}" for name, points in spared.items())
        change.not_applied(
            f"the loss of {wounds} more, which on top of wounds at home would kill {character}."
        )
    net = {name: character.lost.get(name, 0) - home["lost"].get(name, 0) for name in moved}
    for kind, verb, sign in (("harm", "loses", 1), ("heal", "regains", -1)):
        if points := [f"{by * sign} {name}" for name, by in net.items() if by * sign > 0]:
            change.say(kind, f"{character} {verb} {listed(points)}.")


def _figures(seat: Seat, character: Character) -> dict[str, str]:
    now = load_character(seat, character)
    scores = {
        name: f"{now.sheet.current(name).value} of {character.attributes[name]}" for name in tnt.ATTRIBUTES
    }
    state = {"State": now.view.state.value, "XP": f"{character.xp:,}", "Level": str(character.level_taken)}
    return state | scores | {"Effects": ", ".join(map(str, now.effects))}


RETURNING = Returning(
    is_fighting=_is_fighting,
    bring_home=_bring_home,
    figures=_figures,
    stow=place_for,
    contents=_contents,
    price=_price,
)
