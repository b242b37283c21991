"""The demo's effects, magic items and spells."""

from campaign.engine.context import ActionContext
from characters.harm.effects import add_effect
from characters.loaded import load_character
from characters.models import Character, Effect, Item
from characters.sheet import edits
from delvekeep.demo.stage import Stage
from magic.casting.actions import cast
from magic.casting.begin import Intent
from magic.casting.payment import EssPayment
from magic.items import disguises
from magic.outcomes import Cast, take_effect
from rules import tnt
from rules.clock import HOUR


def drink_from_the_well(act: ActionContext, character: Character) -> None:
    """One effect that the party can see, and one that it cannot."""
    note = "The last mouthful in the bucket."
    add_effect(act, Effect(character=character, name="Well water", modifiers={"STR": 2}, note=note), HOUR)
    add_effect(act, Effect(character=character, name="Marked by the deep", secret=True))


TRUTH = tnt.Item("Cursed Potion", attribute="STR", power=2)
LABEL = tnt.Item("Restorative Potion", attribute="CON", power=1)


def hand_out_relics(stage: Stage) -> None:
    """A few magic items, and a potion that is not what its label says."""
    finder = stage.party[0]
    _give(stage, finder, tnt.Item("Essence Ring", tnt.Where.WORN, power=3), "An heirloom")
    _give(stage, finder, tnt.Item("Home Stone", power=2, destination="The inn at Nurg"), "An heirloom")
    stage.gm_does(disguises.give_disguised, finder, TRUTH, LABEL)


def _give(stage: Stage, character: Character, item: tnt.Item, reason: str) -> None:
    columns = Item.columns_of(item) | {"where": item.where.value}
    stage.gm_does(edits.edit, character, {"item": columns}, reason)


def cast_runelight(act: ActionContext, caster: Character) -> None:
    """A power that stays listed until it ends."""
    might = load_character(act.seat, caster).view.current("INT").value
    words = {"words": "Woken from a rune on the well's lip"}
    take_effect(act, Cast(caster, act.book.powers["Light"], 1, might, words), [])


RING = 6


def offer_armour(stage: Stage) -> None:
    """A wizard with a ring and a charm, who offers armour to another player's warrior."""
    warrior, wizard = stage.party[1], stage.party[3]
    for gift in (tnt.Item("Essence Ring", tnt.Where.WORN, power=RING), tnt.Item("Lucky Charm", power=1)):
        _give(stage, wizard, gift, "A master's parting gift")
    stage.do(stage.players[1], cast, wizard, Intent("Magical Armour", payment=EssPayment(RING)), [warrior])
