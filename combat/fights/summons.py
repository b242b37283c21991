"""What is summoned in a fight stands beside its caster."""

from campaign.engine.context import ActionContext
from characters.models import Effect
from combat.fights.actions import announce, enlist
from combat.models import Combatant
from combat.rounds.declarations import place_of
from rules.tnt.combat import MAX_FIGHTERS, Side


def enlist_summoned(act: ActionContext) -> None:
    """Only those that this action brought. In a fight that is full they look on."""
    made = [
        image["pk"]
        for image in act.recorder.images
        if image["model"] == Effect._meta.label_lower and image["before"] is None
    ]
    for bond in Effect.objects.filter(pk__in=made, part="summon"):
        place = place_of(bond.caster) if bond.caster else None
        if place is None:
            continue
        present = list(Combatant.objects.filter(fight=place.fight_id).values_list("character", flat=True))
        if bond.character_id not in present and len(present) < MAX_FIGHTERS:
            enlist(act, place.fight, [bond.character], Side(place.side), place.melee, place.spawned)
            announce(act, [bond.character], "joins", "join", "the fight")
