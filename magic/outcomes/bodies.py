"""A body is one creature at a time: the dead person, or what has been made to walk in it."""

from campaign.engine.context import ActionContext
from characters.harm.effects import end_effect
from characters.loaded import load_character
from characters.models import Character, Effect
from rules import tnt


def body_of(dead: Character) -> int:
    """The id of whoever had the body first. A slain zombie lies in the body that it was made from."""
    bond = Effect.objects.filter(character=dead, part="summon").exclude(source=None).first()
    return bond.source if bond and bond.source else dead.pk


def walks(act: ActionContext, dead: Character) -> bool:
    return any(
        load_character(act.seat, bond.character).view.state != tnt.State.DEAD for bond in _bonds(act, dead)
    )


def reclaim(act: ActionContext, dead: Character) -> None:
    """Whatever was made from this body is gone, since the body is now put to another use."""
    for bond in _bonds(act, dead):
        end_effect(act, bond, f"{bond} loses its hold on {bond.character}.")


def _bonds(act: ActionContext, dead: Character) -> list[Effect]:
    bonds = Effect.objects.filter(campaign=act.campaign, part="summon", source=body_of(dead))
    return list(bonds.filter(character__dismissed=False))
