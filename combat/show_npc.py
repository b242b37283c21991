"""Showing one NPC from its sheet."""

from django.db.models import Q

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from characters.access import everyone
from characters.models import Character, Shown
from characters.roster import actions as roster
from combat.models import Combatant, Contender
from combat.monster_names import renumber


@gm_only
def show_npc(act: ActionContext, character: Character, shown: str) -> None:
    """One that was made for a fight or a conflict is renumbered first, or its name would count the hidden."""
    if character.shown == Shown.HIDDEN and shown != Shown.HIDDEN:
        with untracked_reads():
            made = _made_with(act, character)
            secret = [each for each in made if each.shown == Shown.HIDDEN]
            in_sight = everyone(act.seat).filter(npc=True).exclude(shown=Shown.HIDDEN) if made else ()
            renumber([character], [*in_sight, *secret], secret)
    roster.show_npc(act, character, shown)


def _made_with(act: ActionContext, character: Character) -> list[Character]:
    """All that were made for the same fight or conflict. Nobody, for an NPC with a life of its own."""
    fights = Combatant.objects.filter(character=character, spawned=True).values("fight")
    conflicts = Contender.objects.filter(character=character, extra=True).values("conflict")
    monsters = Combatant.objects.filter(fight__in=fights, spawned=True).values("character")
    extras = Contender.objects.filter(conflict__in=conflicts, extra=True).values("character")
    return list(everyone(act.seat).filter(Q(pk__in=monsters) | Q(pk__in=extras)).order_by("pk"))
