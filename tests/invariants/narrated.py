"""A run with no GM, with every kind of secret, held at each of its stages."""

from dataclasses import replace

from adventures.narrator import choices
from adventures.narrator.starting import create_solo
from campaign.models import Membership
from delvekeep.demo.pool import MIRA, OSWIN
from rules import tnt
from rules.adventures.markdown_file import read_markdown
from tests.adventures.narrator import playing
from tests.cast import Person

STAGES = ("gathering", "way", "roll", "toll", "fight", "over")
_ROLL = {"tnt": "save DEX average", "pool": "test Body average"}
_FOES = {"tnt": "ogre MR 7391", "pool": "an Ogre, Body 3"}
_VAULT = """# The Vault
Nightshade is behind all of it.
## Nightshade stair
> Damp steps.
Nightshade grows here. {{loot 3 gold}} {{set Nightshade}} {{optional say "Nightshade"}}
{{search then say "Nightshade"}}
- [[Nightshade pit|To the roll]]
- [[Nightshade gate|To the toll]]
- [[Nightshade den|To the fight]]
- [[Nightshade room|Behind the Nightshade]] {{secret}}
- [[Nightshade room|Past the Nightshade]] {{if never}}
## Nightshade pit
> A hole.
{{{roll} then go Nightshade stair else go Nightshade stair}}
- [[Nightshade room|Down, to the Nightshade]] {{if never}}
## Nightshade gate
> A keeper.
{{pay 1 gold then set Nightshade paid else set Nightshade unpaid}}
- [[Nightshade stair|Back]]
## Nightshade den
> Snoring.
{{fight {foes} then say "Nightshade"}}
- [[Nightshade stair|Back]]
## Nightshade room
> Nightshade hangs from the beams.
## Table: Nightshade finds
| d2 | Found |
|---|---|
| 1-2 | Nightshade. |
"""
# The ogre's MR.
RATING = "7391"


def vault(game):
    return read_markdown(_VAULT.format(roll=_ROLL[game], foes=_FOES[game]))


def heroes_of(game):
    if game == "pool":
        return MIRA, OSWIN
    things = (
        tnt.Item("Dagger", tnt.Where.WIELDED),
        tnt.Item("Torch", quantity=2),
        tnt.Item("Poleaxe", tnt.Where.STORED),
    )
    return [
        replace(playing.ALDRIC, items=things, xp=5000),
        replace(playing.ALDRIC, name="Wynn", character_class="Wizard", items=things),
    ]


def held_at(stage, game, user, friend, **columns):
    """The leader and the friend."""
    own, theirs = heroes_of(game)
    if stage == "gathering":
        campaign = create_solo(user, game, vault(game), lambda act: playing._bring(act, own), **columns)
        Membership.objects.create(campaign=campaign, user=friend, role="player")
        return Person(user, campaign), Person(friend, campaign)
    leader = playing.started(user, vault(game), own, friends=[(friend, theirs)], **columns)
    if stage == "over":
        leader.do(choices.give_up)
    elif stage != "way":
        playing.choose(leader, f"To the {stage}")
    assert playing.solo(leader).stage == stage
    return leader, Person(friend, leader.campaign)
