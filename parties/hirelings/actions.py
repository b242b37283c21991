"""Hirelings are creatures that are not the GM's own, which puts them wherever the party's characters go."""

from campaign.engine.context import ActionContext, gm_only
from characters.creation import enrolment
from characters.models import Character, Shown
from parties import access
from parties.actions import place
from parties.models import Party
from parties.stash.actions import hand_over
from rules import tnt


def join_party(act: ActionContext, party: Party, creature: tnt.Creature, player_id: int | None) -> Character:
    """Add a creature to a party, for this player to run. The caller checks the right and says why."""
    character = enrolment.spawn(act, creature, Shown.FULL.value)
    character.npc, character.player_id = False, player_id
    character.save()
    place(act, party, character)
    return character


@gm_only
def hire(act: ActionContext, party: Party, creature: tnt.Creature, player_id: int | None = None) -> Character:
    hireling = join_party(act, party, creature, player_id)
    act.say("party", f"{hireling}, MR {hireling.mr}, is hired by {party.in_a_sentence}.", hireling)
    return hireling


@gm_only
def edit(act: ActionContext, /, hireling: Character, **changes: object) -> None:
    """`changes` may hold `name`, `mr`, `armour` and `player_id`."""
    if all(getattr(hireling, name) == value for name, value in changes.items()):
        return
    was = hireling.name
    for name, value in changes.items():
        setattr(hireling, name, value)
    hireling.save()
    player = next((each for each in act.seat.members if each.user_id == hireling.player_id), "the GM")
    named = "" if was == hireling.name else f"{hireling}, "
    text = f"{was} is now {named}MR {hireling.mr}, armour {hireling.armour}, run by {player}."
    act.say("party", text, hireling)


@gm_only
def dismiss(act: ActionContext, hireling: Character) -> None:
    """What it carried goes to the stash."""
    party = access.party_of(act.seat, hireling)
    hand_over(act, hireling, party, "Left behind")
    enrolment.dismiss(act, hireling)
    act.say("party", f"{hireling} is dismissed.", hireling)
