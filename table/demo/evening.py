"""The demo's party, and its evening so far: a save, some talk and a fight under way."""

from campaign.actions import talk
from campaign.block import Act
from characters.actions import goods, saves
from characters.actions.ammunition import add_ammunition
from characters.actions.creation import create_random
from characters.actions.experience import award_xp
from characters.figures import figure
from characters.models import Character, Item, Shown
from combat.actions.fights import add_foes, start_fight
from combat.actions.melees import set_scene, split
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
    warrior, rest = stage.party[1], [stage.party[0], *stage.party[2:]]
    third = stage.do(gm, _mr_to_match, rest) // 3
    fight = stage.do(gm, start_fight, stage.party, f"2 orcs {third}", Shown.NAMED.value)
    stage.do(gm, set_scene, fight, 1, {"name": "The foot of the well"})
    stage.do(gm, add_foes, fight, f"Lurker in the Well {third}", Shown.HIDDEN.value)
    digger = f"Digger {stage.do(gm, _mr_to_match, [warrior])}"
    tunnel = stage.do(gm, add_foes, fight, digger, Shown.NAMED.value)
    stage.do(gm, split, fight, [warrior, *tunnel], "The tunnel mouth")
    stage.do(gm, roll_round, fight)


def _mr_to_match(act: Act, heroes: list[Character]) -> int:
    """The party is random, so its foes are cut to fit. A monster rolls a little under its MR on average."""
    rolls = [figure(act.seat, hero).view.melee for hero in heroes]
    average = sum(3.5 * roll.dice.value + roll.adds.value for roll in rolls)
    return max(int(0.9 * average), 3 * len(heroes))


def _find_a_sling(act: Act, character: Character) -> None:
    """The party's gear is random, and the fight wants someone who can shoot."""
    sling = act.book.items["Sling"]
    assert isinstance(sling, tnt.RangedWeapon)
    goods.add_item(Item(purse=character.purse, name=sling.name, where=tnt.Where.WORN.value))
    add_ammunition(act, character, sling.ammunition, 6)
    act.say("gear", f"{character} finds a sling and six bullets among the bones.")
