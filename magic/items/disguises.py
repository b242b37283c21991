"""Items that are not what they seem: giving them, and finding them out.

A row's columns hold what it seems, so whatever shows, weighs or sells it needs no care. Whatever makes it
work asks its value for `real`.
"""

from collections.abc import Callable

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from characters import access
from characters.gear import goods
from characters.gear.gifts import stowing_place
from characters.gear.magic_items import drinkable, kind_of
from characters.gear.reach import must_handle
from characters.harm.actions import must_be_able
from characters.lines import public_name, readers, tell
from characters.models import Character, Effect, EffectKind, Item, Purse
from magic.items.potions import revelation
from parties.access import members, must_belong, party_of
from parties.models import Party
from parties.stash import actions as stash
from rules import tnt
from rules.tnt.equip import obstacle_to
from rules.tnt.wares import charges_of, magic_kind

MAX_DISGUISED = 100
EVALUATE, BREW_POTIONS = "Evaluate", "Brew Potions"
_PLAIN_NAMES = {"ring": "ring", "amulet": "amulet", "home_stone": "stone"}


def unidentified(truth: tnt.Item, book: tnt.Book) -> tnt.Item:
    """What anyone can tell at a glance: a plain sword, or a potion of some kind."""
    ware = tnt.ware_of(truth, book)
    if not (truth.loot or kind_of(ware)):
        looks = {key: getattr(truth, key) for key in ("cut_down", "built", "backed", "giant")}
        return tnt.Item(truth.item, **looks)
    noun = "potion" if drinkable(truth, ware) else _PLAIN_NAMES.get(kind_of(ware), "trinket")
    return tnt.Item(f"Unidentified {noun}", loot=True, weight=truth.weight)


@gm_only
def give_disguised(
    act: ActionContext, to: Character | Party, truth: tnt.Item, seems: tnt.Item | None = None
) -> None:
    if truth.quantity > MAX_DISGUISED:
        raise Refusal(f"Give at most {MAX_DISGUISED} unidentified items at a time.", "quantity")
    item = Item.of(seems or unidentified(truth, act.book), Purse())
    item.quantity, item.truth = truth.quantity, [Item.columns_of(truth)] * truth.quantity
    seeming = item.value.counted
    if isinstance(to, Party):
        stash.drop_loot(act, to, items=[item])
    else:
        item.purse, item.where = to.purse, stowing_place(to, tnt.ware_of(item.value, act.book)).value
        goods.add_item(item)
        tell(act, to, "loot", f"{to} gets {seeming}.")
    act.say("loot", f"{seeming} is really {truth.counted}.", to=GMS)


def skill_of(character: Character) -> str:
    """The better of the Edges that tell what an item is, if they have either."""
    edges = {pick["edge"] for pick in character.edges}
    return next((edge for edge in (EVALUATE, BREW_POTIONS) if edge in edges), "")


def identify(act: ActionContext, holder: Character | Party, expert: Character) -> None:
    """Look over all that a character owns, or a party's stash."""
    party = holder if isinstance(holder, Party) else party_of(act.seat, holder)
    if isinstance(holder, Party):
        must_belong(act.seat, holder)
    elif not access.controls(act.seat, expert):
        access.must_control(act.seat, holder)
    if expert != holder and not members(act.seat, party).filter(pk=expert.pk).exists():
        act.forbid("other_party", f"{expert} is not in {party.in_a_sentence}.", "expert", of=expert)
    if not (skill := skill_of(expert)):
        raise Refusal(f"{expert} has neither {EVALUATE} nor {BREW_POTIONS}.", "expert")
    must_be_able(act, expert)
    must_handle(act, expert)

    def knows(item: Item) -> bool:
        return skill == EVALUATE or drinkable(item.value, tnt.ware_of(item.value, act.book))

    with untracked_reads():
        suspects = [item.pk for item in Item.objects.filter(purse=holder.purse_id) if item.truth]
    found = [news for pk in suspects for news in _unmask(act, Item.objects.get(pk=pk), knows)]
    whose = "the stash" if isinstance(holder, Party) else f"{holder}'s gear"
    result = " ".join(found) or f"{'Everything' if skill == EVALUATE else 'Every potion'} is what it seems."
    owners = [holder] if isinstance(holder, Character) else []
    text = f"{public_name(expert)} looks over {whose} ({skill}). {result}"
    act.say("identify", text, expert, *owners, to=readers(*owners))


@gm_only
def reveal(act: ActionContext, item: Item) -> None:
    if not item.truth:
        raise Refusal(f"{item} is what it seems.")
    audience = readers(*Character.objects.filter(purse=item.purse_id))
    act.say("identify", " ".join(_unmask(act, item, lambda each: True)), to=audience)


@gm_only
def reveal_potion(act: ActionContext, effect: Effect) -> None:
    """One that has been drunk."""
    if not (effect.secret and effect.kind == EffectKind.POTION):
        raise Refusal(f"{effect} is no unidentified potion.")
    tell(act, effect.character, "identify", f"What {effect.character} drank: {effect.note}")
    _unhide(effect)


def _unhide(drunk: Effect) -> None:
    if drunk.modifiers:
        drunk.secret, drunk.note = False, ""
        drunk.save()
    else:
        drunk.delete()


def _unmask(act: ActionContext, item: Item, knows: Callable[[Item], bool]) -> list[str]:
    """Turn those of a stack that can be told, by their looks or by their nature, into what they are."""
    rows = [row for row in goods.sort_out(item) if row.truth and (knows(row) or knows(row.realities[0]))]
    return list(dict.fromkeys(_turn(act, row) for row in rows))


def _turn(act: ActionContext, item: Item) -> str:
    """Nothing comes off meanwhile, so the row is replaced and not taken."""
    real, news = item.realities[0], revelation(str(item), item.value.real.label)
    real.quantity, real.where, real.mark = item.quantity, item.where, item.mark
    if charges_of(real.value, tnt.ware_of(real.value, act.book)):
        real.spent, real.recharges = min(item.spent, real.power), item.recharges
    if magic_kind(real.value, act.book) == "home_stone":
        real.destination = item.destination
    item.delete()
    others = [each.value for each in Item.objects.filter(purse=real.purse_id)]
    if obstacle_to(real.value, others, act.book):
        real.where = tnt.Where.PACK.value
    goods.add_item(real)
    # Knowing the bottle tells what its like did.
    for drunk in Effect.objects.filter(campaign=act.campaign, kind=EffectKind.POTION, secret=True, note=news):
        _unhide(drunk)
    return news
