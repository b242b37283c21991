"""Putting an enhancement on a weapon or armour that someone owns."""

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.gear import conjured, goods
from characters.gear.actions import must_reach_item, told
from characters.gear.gifts import stowing_place
from characters.gear.magic_items import enhancement_for
from characters.models import Character, Item
from magic.crafting.actions import really_enhanced
from parties.shop import actions as shop
from rules import tnt


def enhance(act: ActionContext, owner: Character, item: Item, enhancement: Item) -> None:
    """The enhancement is used up, and takes the place of any lower one."""
    with told(act, owner) as done:
        fitting = enhancement_for(tnt.ware_of(item.value, act.book))
        owned = item.purse_id == enhancement.purse_id == owner.purse_id
        if not owned or enhancement.loot or enhancement.name != fitting:
            raise Refusal(f"{enhancement} does not fit {item}.")
        if enhancement.power <= item.plus:
            raise Refusal(f"Only the highest enhancement counts, so {item} needs +{item.plus + 1} or more.")
        conjured.must_be_real(item, "it cannot be enhanced")
        conjured.must_be_real(enhancement, "it cannot enhance anything")
        must_reach_item(act, owner, item)
        must_reach_item(act, owner, enhancement)
        one = item if item.quantity == 1 else goods.take_item(item, 1)
        used, before = goods.take_item(enhancement, 1).value, one.value
        was, one.plus = str(one), used.power
        if one.truth or used.truths:
            plus = used.real.power if (used.real.item, used.real.loot) == (fitting, False) else 0
            one.truth = [really_enhanced(before.real, plus, act.book)]
        one.save()
        done.append(f"enhances {was} into {one}")


def buy_enhancement(act: ActionContext, owner: Character, item: Item, power: int) -> None:
    name = enhancement_for(tnt.ware_of(item.value, act.book))
    if not name:
        raise Refusal("Only a weapon, a shield or armour can be enhanced.")
    where = stowing_place(owner, None)
    shop.buy(act, owner, tnt.Item(name, where, power=power))
    bought = Item.objects.filter(purse=owner.purse_id, name=name, power=power, where=where.value, loot=False)
    enhance(act, owner, item, next(each for each in bought if not each.truth))
