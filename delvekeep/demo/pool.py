"""The demo of the dice-pool game: a ferry crossing that goes wrong."""

from django.db import transaction

from accounts.models import User
from adventures.prepare.actions import add_adventure
from campaign.chat import actions as chat
from characters.pool import creation, health, scores, skill_tests
from characters.pool.enrolment import enrol
from characters.pool.hands import Approach
from characters.pool.skill_tests import SkillTest
from combat.conflicts import actions as conflicts
from delvekeep.demo.stage import Demo, Stage, create_demo, described
from rules.adventures.shipped import shipped
from rules.pool import Gear, Grade, Health, Hero, standard_book
from rules.pool.character_file import RULESET
from rules.pool.npc_lines import read_lines
from rules.pool.skill_tests import Difficulty
from world.display import actions as display

ABOUT = "Two travellers, a sealed letter, and a river that someone does not want them to cross."
MIRA = Hero(
    name="Mira Fenn",
    attributes={"Body": 3, "Intellect": 2, "Social": 2},
    skills={"Sword and Dagger": 3, "Stealth": 3, "Tracking": 2, "Swim": 2, "Ride Horse": 2, "Bows": 2},
    gear=(
        Gear("Duelling blades", Grade.AVERAGE, ("Sword and Dagger",)),
        Gear("Felt boots", skills=("Stealth",)),
    ),
    copper=1540,
)
OSWIN = Hero(
    name="Oswin Tarr",
    attributes={"Body": 2, "Intellect": 3, "Social": 2},
    skills={"Literacy": 3, "Disguise": 3, "Magic Sight": 3, "Staff": 2, "Drive Cart": 2, "Swim": 1},
    gear=(Gear("Ash staff", skills=("Staff",)), Gear("Player's trunk", Grade.SUPERIOR, ("Disguise",))),
    copper=1375,
)


@transaction.atomic
def build(host: User | None = None) -> Demo:
    """Add a new demo campaign with new accounts. A `host` gets the owner's seat in it."""
    stage, accounts = create_demo("The Ferry at Greywater", ABOUT, RULESET, host)
    heroes = zip(stage.players, (MIRA, OSWIN), strict=True)
    stage.party = [stage.do(player, enrol, hero) for player, hero in heroes]
    stage.do(stage.players[1], creation.begin_draft)
    stage.gm_does(add_adventure, shipped("gannet-light"))
    _on_the_road(stage)
    _at_the_ferry(stage)
    return described(stage, accounts)


def _on_the_road(stage: Stage) -> None:
    mira, oswin = stage.party
    stage.gm_does(chat.chat, "The ferry is tied up on your side, and the ferryman is nowhere.")
    creeping = SkillTest(Approach("Body", "Stealth"), Difficulty.HARD, "along the reeds")
    stage.do(stage.players[0], skill_tests.attempt, mira, creeping)
    stage.gm_does(health.set_health, oswin, Health.INJURED, "a night in the rain")
    stage.gm_does(scores.grant_points, stage.party, "Reaching Greywater", skill_points=1)


def _at_the_ferry(stage: Stage) -> None:
    book = standard_book()
    stage.gm_does(display.set_scene, "Greywater", "Reeds, mist and an empty ferry.", "forest")
    conflict = stage.gm_does(conflicts.begin, "Ambush at the ferry", stage.party)
    foes = read_lines("2 Bandit, Body 3, Spear 2, simple gear", book)
    bandits = stage.gm_does(conflicts.add_npcs, conflict, foes)
    stage.gm_does(conflicts.add_npcs, conflict, read_lines("Lurker in the Well, Crossbows 3", book), "hidden")
    mira, oswin = conflict.contenders.filter(foe=False)
    stage.do(stage.players[0], conflicts.face, mira, bandits[0])
    stage.gm_does(conflicts.face, bandits[1], oswin)
    looking = SkillTest(Approach("Intellect", "Tracking"), Difficulty.COMPLEX, "who else is here?")
    stage.gm_does(skill_tests.ask, stage.party[:1], looking)
