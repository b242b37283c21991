"""The GM's own spells and miracles."""

from dataclasses import replace

from campaign.book_actions import archive_entry, forget_entry, save_entry
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from characters.models import Character, Effect
from magic.models import Casting
from rules.homebrew.amendments import answers_to
from rules.tnt import standard_book
from rules.tnt.entries import God, Patron
from rules.tnt.powers import Power
from rules.tnt.powers.composition import faults


@gm_only
def save_power(act: ActionContext, power: Power, replacing: str = "") -> None:
    """Add a power, or change the one called `replacing`."""
    for field, fault in faults(power):
        raise Refusal(fault, field)
    if replacing:
        must_not_upset_casts(act, act.book.powers[replacing], power)
    save_entry(act, "powers", power, replacing)
    carry_over(act, act.book.powers[power.name])


def must_not_upset_casts(act: ActionContext, old: Power, new: Power) -> None:
    """A cast that waits holds its caster's answers, which are to the old parts' questions."""
    if [part.kind for part in old.parts] != [part.kind for part in new.parts] and _waits(act, old):
        raise Refusal(f"A cast of {old.name} is under way. Finish or abandon it before changing its parts.")


def carry_over(act: ActionContext, power: Power) -> None:
    """Those who name a power follow it to a new name, and patrons lose one that has left their list."""
    book = act.book
    for patron in (*book.gods, *book.gods.archived, *book.orders, *book.orders.archived):
        if (changed := _terms(patron, power)) != patron:
            save_entry(act, "gods" if isinstance(patron, God) else "orders", changed, patron.name)
    if not power.aliases:
        return
    for monster in (*book.monsters, *book.monsters.archived):
        if (names := _renamed(monster.powers, power)) != monster.powers:
            save_entry(act, "monsters", replace(monster, powers=names), monster.name)
    for caster in _casters(act, power):
        caster.powers = list(_renamed(tuple(caster.powers), power))
        caster.save()


@gm_only
def remove_power(act: ActionContext, name: str) -> None:
    """Delete the GM's own power. One that is printed or in use is archived instead."""
    power = act.book.powers[name]
    if not (printed(power) or _in_use(act, power)):
        forget_entry(act, "powers", power.name)
    elif power in act.book.powers.archived:
        raise Refusal(f"{power.name} is printed or in use, so it stays in the archive.")
    else:
        archive_entry(act, "powers", power.name, True)


def printed(power: Power) -> Power | None:
    return next(filter(None, map(standard_book().powers.find, (power.name, *power.aliases))), None)


def _renamed(names: tuple[str, ...], power: Power) -> tuple[str, ...]:
    return tuple(power.name if answers_to(power, name) else name for name in names)


def _terms(patron: Patron, power: Power) -> Patron:
    offered = (patron.list if isinstance(patron, God) else "spells") in power.lists
    cheap, dear = (
        tuple(name for name in _renamed(names, power) if offered or name != power.name)
        for names in (patron.cheap, patron.dear)
    )
    return replace(patron, cheap=cheap, dear=dear)


def _casters(act: ActionContext, power: Power) -> list[Character]:
    with untracked_reads():
        creatures = list(Character.objects.filter(campaign=act.campaign).exclude(mr=None))
    return [each for each in creatures if any(answers_to(power, name) for name in each.powers)]


def _waits(act: ActionContext, power: Power) -> bool:
    return Casting.objects.filter(campaign=act.campaign, power__in=(power.name, *power.aliases)).exists()


def _in_use(act: ActionContext, power: Power) -> bool:
    book = act.book
    patrons = (*book.gods, *book.gods.archived, *book.orders, *book.orders.archived)
    named = {name for each in patrons for name in (*each.cheap, *each.dear)}
    named |= {name for each in (*book.monsters, *book.monsters.archived) for name in each.powers}
    lasting = Effect.objects.filter(campaign=act.campaign, name__in=(power.name, *power.aliases))
    return power.name in named or _waits(act, power) or lasting.exists() or bool(_casters(act, power))
