"""The demo's party, and its evening so far: a save, some talk and a fight under way."""

from campaign.actions import talk
from campaign.block import Act
from characters.actions import goods, saves
from characters.actions.ammunition import add_ammunition
from characters.actions.creation import create_random
from characters.actions.experience import award_xp
from characters.models import Character, Item, Shown
from combat.actions.fights import add_foes, start_fight
from combat.actions.melees import split
from combat.actions.rounds import roll_round
from rules import tnt
from table.actions.saves import call_for_save
from table.demo.stage import Stage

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
    stage.do(stage.gm, award_xp, dict.fromkeys(stage.party, 200), "The road from Khazan")


def play(stage: Stage) -> None:
    gm, (first, second) = stage.gm, stage.players
    stage.do(gm, talk.chat, "The rope runs out a man's height above the floor. Something below is digging.")
    stage.do(first, talk.chat, "We drop, as quietly as we can.")
    stage.do(gm, call_for_save, stage.party[:2], saves.Call("DEX", 5, "the drop"), roll_now=True)
    stage.do(gm, talk.roll, "2d6 Gravemoss", talk.Secrecy.BLIND)
    stage.do(second, talk.roll, "save+1 listening")
    stage.do(gm, _find_a_sling, stage.party[2])
    fight = stage.do(gm, start_fight, stage.party, "4 orcs 20", Shown.NAMED.value)
    stage.do(gm, add_foes, fight, "Lurker in the Well 30", Shown.HIDDEN.value)
    tunnel = stage.do(gm, add_foes, fight, "Digger 15", Shown.NAMED.value)
    stage.do(gm, split, fight, [stage.party[1], *tunnel], "The tunnel mouth")
    stage.do(gm, roll_round, fight)


def _find_a_sling(act: Act, character: Character) -> None:
    """The party's gear is random, and the fight wants someone who can shoot."""
    sling = act.book.items["Sling"]
    assert isinstance(sling, tnt.RangedWeapon)
    goods.add_item(Item(purse=character.purse, name=sling.name, where=tnt.Where.WORN.value))
    add_ammunition(act, character, sling.ammunition, 6)
    act.say("gear", f"{character} finds a sling and six bullets among the bones.")
