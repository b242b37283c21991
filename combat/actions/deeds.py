"""Doing what was declared beside fighting. A deed that can no longer be done never holds the round up."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.block import Act
from campaign.lines import GMS, NOT_GMS, working
from campaign.refusal import Refusal
from characters import access
from characters.actions import hazards, poison
from characters.figures import figure
from characters.models import Character, Item, Shown
from characters.telling import listed, public_name, readers, tell
from combat.actions.declarations import check_spell
from combat.deeds import Deed, Kind, deed_of
from combat.melee import CIRCUMSTANCES, Melee
from combat.models import Combatant
from magic import outcomes
from magic.actions import casting, potions, stones
from magic.actions.paying import Offering, pay
from magic.actions.rings import stored_ess
from rules.tnt import combat as rules


def review_spells(act: Act, now: Melee) -> bool:
    """Before the roll, size each damaging spell afresh. One who can no longer cast it does nothing."""
    changed = False
    for pk in sorted(now.standing):
        row = now.combatants[pk]
        if (deed := deed_of(row)) and now.fighters[pk].declaration.act == rules.Act.BLAST:
            kept = {name: True for name in (*CIRCUMSTANCES, "stay_out") if row.declaration.get(name)}
            said = {"act": rules.Act.NOTHING.value, **kept}
            with _attempt(act, row, deed) as people:
                cast = check_spell(act, row.character, deed.intent, _alive(act, people) or people)
                said = row.declaration | {"damage": outcomes.damage_of(cast)}
            changed, row.declaration = changed or said != row.declaration, said
            row.save()
    return changed


def pay_for_blast(act: Act, now: Melee, row: Combatant, deed: Deed) -> None:
    """Its harm is among the round's losses."""
    caster, people = row.character, _people(act, deed)
    cast = f"{caster} casts {deed.name} on {listed(map(public_name, people))}"
    _charge(act, now, row, deed, cast, f"{cast}.")


def lose_spell(act: Act, now: Melee, row: Combatant, deed: Deed) -> None:
    text, vague = f"A wound breaks {row}'s {deed.name}", f"A wound breaks {row}'s spell."
    if act.book.house.interrupted_spell_costs:
        _charge(act, now, row, deed, f"{text}, which is lost", vague)
    else:
        tell(act, row.character, "cast", f"{text}. Nothing is spent.", vague)


def cast_spell(act: Act, row: Combatant, deed: Deed) -> list[outcomes.Raising]:
    with _attempt(act, row, deed) as people:
        targets = people if deed.name not in act.book.powers else _suited(act, deed, people)
        check_spell(act, row.character, deed.intent, targets)
        return casting.begin(act, row.character, deed.intent, targets, for_player=deed.by_player)
    return []


def do_deed(act: Act, now: Melee, row: Combatant, deed: Deed) -> None:
    who = row.character
    with _attempt(act, row, deed) as people:
        if deed.people and not people and deed.kind != Kind.STONE:
            raise Refusal("The one whom it was for has gone.")
        if deed.kind == Kind.DOUSE:
            hazards.put_out(act, who, people[0])
        elif deed.kind == Kind.POTION:
            potions.drink(act, who, _item(who, deed), people[0] if people else None)
        elif deed.kind == Kind.ANTIDOTE:
            poison.give_antidote(act, who, people[0])
        elif deed.kind == Kind.COAT:
            poison.coat_weapon(act, who, _item(who, deed), deed.choices["attribute"])
        elif deed.kind == Kind.STONE:
            _travel(act, now, row, _item(who, deed), people)


def _travel(act: Act, now: Melee, row: Combatant, stone: Item, people: list[Character]) -> None:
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
    still = (rules.Act.NOTHING, rules.Act.OTHER)
    return roll is not None and (roll.fighter.declaration.act not in still or deed_of(place) is not None)


def _charge(act: Act, now: Melee, row: Combatant, deed: Deed, text: str, vague: str) -> None:
    caster, before = row.character, now.figures[row.pk]
    if deed.name not in act.book.powers:
        return
    cast = casting.cast_of(before, deed.intent)
    cost = casting.price(before, cast, _people(act, deed))
    tell(act, caster, "cast", f"{text}, for {cost.value:,} ESS.", vague, working=working(cost))
    pay(act, caster, cast.power, cost.value, Offering(min(deed.rings, stored_ess(before)), deed.daring))


@contextmanager
def _attempt(act: Act, row: Combatant, deed: Deed) -> Iterator[list[Character]]:
    people, written = _people(act, deed), len(act.recorder.images)
    try:
        with act.waiving([*deed.overruled, *_hidden_since(act, row, deed)]):
            yield people
    except Refusal as refusal:
        # Half a deed cannot be left standing, and too few typed dice are the GM's to put right.
        if len(act.recorder.images) > written or "faces" in refusal.errors:
            raise
        text = f"{row}'s {deed.name or 'effort'} comes to nothing."
        audience = readers(row.character, *people)
        act.say("round", f"{text} {refusal}", to=audience)
        if audience == GMS and row.character.shown == Shown.FULL:
            act.say("round", text, to=NOT_GMS)


def _hidden_since(act: Act, row: Combatant, deed: Deed) -> list[str]:
    """A spell that was declared is still known, though the GM has hidden it since."""
    power = act.book.powers.find(deed.name)
    return (
        [f"{row.character} does not know {power.name}."]
        if power and power in act.book.powers.archived
        else []
    )


def _people(act: Act, deed: Deed) -> list[Character]:
    return list(access.everyone(act.seat).filter(pk__in=deed.people))


def _alive(act: Act, people: list[Character]) -> list[Character]:
    return [each for each in people if figure(act.seat, each).view.state.value != "dead"]


def _suited(act: Act, deed: Deed, people: list[Character]) -> list[Character]:
    """One target's death does not spoil the spell for the rest."""
    return people if act.book.powers[deed.name].on_dead else _alive(act, people) or people


def _item(owner: Character, deed: Deed) -> Item:
    item = Item.objects.filter(purse=owner.purse_id, pk=deed.item).first()
    if item is None:
        raise Refusal(f"{owner} no longer has it.")
    return item
