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


def add_effects(stage: Stage) -> None:
    """One effect that the party can see, and one that it cannot."""
    stage.do(stage.gm, _drink_from_the_well, stage.party[1])


def _drink_from_the_well(act: ActionContext, character: Character) -> None:
    note = "The last mouthful in the bucket."
    add_effect(act, Effect(character=character, name="Well water", modifiers={"STR": 2}, note=note), HOUR)
    add_effect(act, Effect(character=character, name="Marked by the deep", secret=True))


TRUTH = tnt.Item("Cursed Potion", attribute="STR", power=2)
LABEL = tnt.Item("Restorative Potion", attribute="CON", power=1)


def hand_out_relics(stage: Stage) -> None:
    """A few magic items, and a potion that is not what its label says."""
    finder = stage.party[0]
    for find in (
        tnt.Item("Essence Ring", tnt.Where.WORN, power=3),
        tnt.Item("Home Stone", power=2, destination="The inn at Nurg"),
    ):
        columns = Item.columns_of(find) | {"where": find.where.value}
        stage.do(stage.gm, edits.edit, finder, {"item": columns}, "An heirloom")
    stage.do(stage.gm, disguises.give_disguised, finder, TRUTH, LABEL)


def cast_runelight(stage: Stage) -> None:
    """A power that stays listed until it ends."""
    stage.do(stage.gm, _light_the_way, max(stage.party, key=lambda each: each.attributes["INT"]))


def _light_the_way(act: ActionContext, caster: Character) -> None:
    might = load_character(act.seat, caster).view.current("INT").value
    words = {"words": "Woken from a rune on the well's lip"}
    take_effect(act, Cast(caster, act.book.powers["Light"], 1, might, words), [])


RING = 6


def offer_armour(stage: Stage) -> None:
    """A wizard with a ring and a charm, who offers armour to another player's warrior."""
    warrior, wizard = stage.party[1], stage.party[3]
    for gift in (tnt.Item("Essence Ring", tnt.Where.WORN, power=RING), tnt.Item("Lucky Charm", power=1)):
        columns = Item.columns_of(gift) | {"where": gift.where.value}
        stage.do(stage.gm, edits.edit, wizard, {"item": columns}, "A master's parting gift")
    stage.do(stage.players[1], cast, wizard, Intent("Magical Armour", payment=EssPayment(RING)), [warrior])
