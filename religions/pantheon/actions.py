"""The GM's gods and orders, and the characters who follow them."""

from campaign.book_actions import save_entry
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters.access import must_control
from characters.lines import tell
from characters.models import Character
from religions.models import Temple
from rules.names import listed
from rules.tnt.entries import God, Patron


@gm_only
def save_patron(act: ActionContext, patron: Patron, replacing: str = "") -> None:
    """Add a god or an order, or change the one called `replacing`. Its followers take a new name with it."""
    _check_powers(act, patron)
    column = "god" if isinstance(patron, God) else "order"
    saved = save_entry(act, f"{column}s", patron, replacing)
    outdated = {"campaign": act.campaign, f"{column}__in": saved.aliases}
    temples = Temple.objects.filter(**outdated) if column == "god" else []
    for row in (*Character.objects.filter(**outdated), *temples):
        setattr(row, column, saved.name)
        row.save()


def _check_powers(act: ActionContext, patron: Patron) -> None:
    source = patron.list if isinstance(patron, God) else "spells"
    title = "the list of spells" if source == "spells" else f"the {source} list"
    for field, names in (("cheap", patron.cheap), ("dear", patron.dear)):
        if strangers := [name for name in names if source not in act.book.powers[name].lists]:
            raise Refusal(f"Not on {title}: {listed(strangers)}.", field)
    if both := [name for name in patron.cheap if name in patron.dear]:
        raise Refusal(f"{listed(both)} cannot be both cheap and dear.", "dear")


def profess(act: ActionContext, character: Character, god: str) -> None:
    """Follow a god, or none if `god` is empty."""
    _must_be_hero(act, character)
    chosen, held = act.book.gods[god] if god else None, act.book.gods.find(character.god)
    name = chosen.name if chosen else ""
    if name == character.god:
        return
    calling = act.book.classes.find(character.character_class)
    if calling and calling.needs_god:
        if not chosen:
            act.forbid("needs_god", f"A {calling.name} must have a god.", "god")
        elif held and not act.seat.is_gm:
            raise Refusal(f"{character} is sworn to {held.name}. Only the GM can change that.", "god")
    if chosen in act.book.gods.archived:
        act.forbid("archived", f"{name} is archived, and takes no new followers.", "god")
    text = f"now follows {name}" if chosen else f"no longer follows {character.god}"
    character.god = name
    character.save()
    tell(act, character, "faith", f"{character} {text}.")


def join_order(act: ActionContext, character: Character, order: str) -> None:
    """Join an order, or leave it if `order` is empty."""
    _must_be_hero(act, character)
    chosen = act.book.orders[order] if order else None
    name = chosen.name if chosen else ""
    if name == character.order:
        return
    calling = act.book.classes.find(character.character_class)
    if chosen and not (calling and calling.magic == "spells"):
        act.forbid("no_caster", "Only a spell caster can join a magical order.", "order")
    if chosen in act.book.orders.archived:
        act.forbid("archived", f"{name} is archived, and takes no new members.", "order")
    text = f"joins {name}" if chosen else f"leaves {character.order}"
    character.order = name
    character.save()
    tell(act, character, "faith", f"{character} {text}.")


def _must_be_hero(act: ActionContext, character: Character) -> None:
    must_control(act.seat, character)
    if character.is_creature:
        raise Refusal(f"{character} has a Monster Rating, and that needs a full sheet.")
