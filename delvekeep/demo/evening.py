"""The demo's party, and its evening so far: a save, some talk and a fight under way."""

from campaign.chat import actions as chat
from campaign.engine.context import ActionContext
from characters.advancement.experience import award_xp
from characters.creation.actions import create_random
from characters.gear import goods
from characters.gear.ammunition import add_ammunition
from characters.loaded import load_character
from characters.models import Character, Item, Shown
from characters.saves import actions as saves
from characters.saves.answers import call_for_save
from combat.fights.actions import add_foes, start_fight
from combat.fights.melees import set_scene, split
from combat.rounds.roll import roll_round
from delvekeep.demo.stage import Stage
from rules import tnt
from world.display import actions as display

PARTY = [
    ("Ysolde", "Human", "Cleric"),
    ("Brannock", "Dwarf", "Warrior"),
    ("Tamsin", "Halfling", "Ranger"),
    ("Orrin", "Elf", "Wizard"),
]


def gather_party(stage: Stage) -> None:
    for place, (name, race, calling) in enumerate(PARTY):
        player = stage.players[place // 2]
        stage.party.append(stage.do(player, create_random, name, race, calling, player.pk))
    stage.gm_does(award_xp, dict.fromkeys(stage.party, 200), "The road from Khazan")


def play(stage: Stage) -> None:
    first, second = stage.players
    stage.gm_does(display.set_scene, "Under the well", "Cold air, wet stone and fresh earth.", "cave")
    stage.gm_does(chat.chat, "The rope runs out a man's height above the floor. Something below is digging.")
    stage.do(first, chat.chat, "We drop, as quietly as we can.")
    stage.gm_does(call_for_save, stage.party[:2], saves.SaveRequest("DEX", 5, "the drop"), roll_now=True)
    stage.gm_does(chat.roll, "2d6 Gravemoss", chat.Secrecy.BLIND)
    stage.do(second, chat.roll, "save+1 listening")
    stage.gm_does(_find_a_sling, stage.party[2])
    warrior, rest = stage.party[1], [stage.party[0], *stage.party[2:]]
    third = stage.gm_does(_mr_to_match, rest) // 3
    fight = stage.gm_does(start_fight, stage.party, f"2 orcs {third}", Shown.NAMED.value)
    stage.gm_does(set_scene, fight, 1, {"name": "The foot of the well"})
    stage.gm_does(add_foes, fight, f"Lurker in the Well {third}", Shown.HIDDEN.value)
    digger = f"Digger {stage.gm_does(_mr_to_match, [warrior])}"
    tunnel = stage.gm_does(add_foes, fight, digger, Shown.NAMED.value)
    stage.gm_does(split, fight, [warrior, *tunnel], "The tunnel mouth")
    stage.gm_does(roll_round, fight)


def _mr_to_match(act: ActionContext, heroes: list[Character]) -> int:
    """The party is random, so its foes are cut to fit. A monster rolls a little under its MR on average."""
    rolls = [load_character(act.seat, hero).view.melee for hero in heroes]
    average = sum(3.5 * roll.dice.value + roll.adds.value for roll in rolls)
    return max(int(0.9 * average), 3 * len(heroes))


def _find_a_sling(act: ActionContext, character: Character) -> None:
    """The party's gear is random, and the fight wants someone who can shoot."""
    sling = act.book.items["Sling"]
    assert isinstance(sling, tnt.RangedWeapon)
    goods.add_item(Item(purse=character.purse, name=sling.name, where=tnt.Where.WORN.value))
    add_ammunition(act, character, sling.ammunition, 6)
    act.say("gear", f"{character} finds a sling and six bullets among the bones.", character)
