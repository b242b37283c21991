"""Doing what was declared beside fighting. A deed that can no longer be done never holds the round up."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.engine.context import ActionContext, Waiver
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS, NOT_GMS
from characters import access
from characters.harm import hazards, poison
from characters.harm.effects import of_kind
from characters.lines import readers, tell
from characters.models import Character, EffectKind, Item, Shown
from combat.models import Combatant
from combat.rounds.declared_actions import DeclaredAction, Kind, declared_action
from combat.rounds.melee import Melee
from magic.items import potions, stones
from rules.tnt.combat import CombatAction


def check_declared(
    act: ActionContext, who: Character, declared: DeclaredAction, people: list[Character]
) -> None:
    """Refuses one, other than a spell, that can no longer be done."""
    if declared.people and not people and declared.kind != Kind.STONE:
        raise Refusal("The one whom it was for has gone.")
    target = people[0] if people else who
    if declared.kind == Kind.DOUSE and not of_kind(target, EffectKind.BURNING):
        raise Refusal(f"{target} is not burning.")
    if declared.kind == Kind.POTION:
        potions.check_drink(act, who, _item(who, declared), target)
    elif declared.kind == Kind.ANTIDOTE:
        poison.choose_antidote(act, who, target)
    elif declared.kind == Kind.COAT:
        poison.check_coating(act, who, _item(who, declared), declared.choices.get("item", 0))
    elif declared.kind == Kind.STONE:
        stones.must_be_ready(act, who, _item(who, declared))


def do_declared(act: ActionContext, now: Melee, row: Combatant, declared: DeclaredAction) -> None:
    who = row.character
    with attempt(act, row, declared) as people:
        check_declared(act, who, declared, people)
        target = people[0] if people else who
        if declared.kind == Kind.DOUSE:
            hazards.put_out(act, who, target)
        elif declared.kind == Kind.POTION:
            potions.drink(act, who, _item(who, declared), target)
        elif declared.kind == Kind.ANTIDOTE:
            poison.give_antidote(act, who, target)
        elif declared.kind == Kind.COAT:
            attribute, weapon_id = declared.choices["attribute"], declared.choices.get("item", 0)
            poison.coat_weapon(act, who, _item(who, declared), attribute, weapon_id)
        elif declared.kind == Kind.STONE:
            _travel(act, now, row, _item(who, declared), people)


def _travel(act: ActionContext, now: Melee, row: Combatant, stone: Item, people: list[Character]) -> None:
    places = {each.character_id: each for each in now.combatants.values()}
    busy = [each for each in people if each.pk in places and _busy(now, places[each.pk], row)]
    going = [each for each in people if each not in busy]
    stones.travel(act, row.character, stone, going)
    for each in busy:
        tell(act, each, "stone", f"{each} has no hand on the stone, and stays behind.")
    for each in (row.character, *going):
        if place := places.get(each.pk):
            place.left = "teleported"
            place.save()


def _busy(now: Melee, place: Combatant, owner: Combatant) -> bool:
    if place.melee != owner.melee or place.left:
        return True
    roll = now.rolls.get(place.pk)
    still = (CombatAction.NOTHING, CombatAction.OTHER)
    return roll is not None and (roll.fighter.declaration.act not in still or bool(declared_action(place)))


@contextmanager
def attempt(act: ActionContext, row: Combatant, declared: DeclaredAction) -> Iterator[list[Character]]:
    """Gives the deed's people. A refusal within it goes to the log, and the round goes on."""
    people, written = people_of(act, declared), len(act.recorder.images)
    try:
        with act.waiving(waivers(act, declared)):
            yield people
    except Refusal as refusal:
        # Half a deed cannot be left standing, and too few typed dice are the GM's to put right.
        if len(act.recorder.images) > written or "faces" in refusal.errors:
            raise
        tell_failure(act, row, declared, str(refusal))


def tell_failure(act: ActionContext, row: Combatant, declared: DeclaredAction, why: str) -> None:
    text = f"{row}'s {declared.name or 'effort'} comes to nothing."
    unseen = any(each.shown == Shown.HIDDEN for each in people_of(act, declared))
    audience = GMS if unseen else readers(row.character)
    act.say("round", f"{text} {why}", row.character, to=audience)
    if audience == GMS and row.character.shown == Shown.FULL:
        act.say("round", text, row.character, to=NOT_GMS)


def waivers(act: ActionContext, declared: DeclaredAction) -> list[Waiver]:
    """What the GM overruled. And a spell that was declared is still known, though hidden since."""
    power = act.book.powers.find(declared.name)
    hidden = bool(power and power in act.book.powers.archived)
    return [*declared.overruled, *[Waiver(rule="unknown_power", of=None)] * hidden]


def people_of(act: ActionContext, declared: DeclaredAction) -> list[Character]:
    return list(access.everyone(act.seat).filter(pk__in=declared.people))


def _item(owner: Character, declared: DeclaredAction) -> Item:
    item = Item.objects.filter(purse=owner.purse_id, pk=declared.item).first()
    if item is None:
        raise Refusal(f"{owner} no longer has it.")
    return item
