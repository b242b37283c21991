"""Showing an NPC from its sheet, or a band from its row."""

from collections.abc import Sequence

from django.db.models import Q

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from characters.access import everyone
from characters.models import Character, Shown
from characters.roster import actions as roster
from combat.models import Combatant, Contender
from combat.monster_names import renumber


def show_npc(act: ActionContext, character: Character, shown: str) -> None:
    show_npcs(act, [character], shown)


@gm_only
def show_npcs(act: ActionContext, characters: Sequence[Character], shown: str) -> None:
    """Those made for a fight or a conflict are renumbered first, or their names would count the hidden."""
    appearing = [each for each in characters if each.unseen and shown != Shown.HIDDEN]
    with untracked_reads():
        made = _made_with(act, appearing) if appearing else []
        secret = [each for each in made if each.shown == Shown.HIDDEN]
        in_sight = everyone(act.seat).filter(npc=True).exclude(shown=Shown.HIDDEN) if made else ()
        renumber(appearing, [*in_sight, *secret], secret)
    for character in characters:
        roster.show_npc(act, character, shown)


def _made_with(act: ActionContext, characters: Sequence[Character]) -> list[Character]:
    """All that were made for the same fight or conflict. Nobody, for an NPC with a life of its own."""
    fights = Combatant.objects.filter(character__in=characters, spawned=True).values("fight")
    conflicts = Contender.objects.filter(character__in=characters, extra=True).values("conflict")
    monsters = Combatant.objects.filter(fight__in=fights, spawned=True).values("character")
    extras = Contender.objects.filter(conflict__in=conflicts, extra=True).values("character")
    return list(everyone(act.seat).filter(Q(pk__in=monsters) | Q(pk__in=extras)).order_by("pk"))
