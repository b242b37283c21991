"""Points from the GM, which the sheet spends."""

from collections.abc import Sequence

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters.lines import tell
from characters.models import Character, PointGrant


@gm_only
def grant_points(
    act: ActionContext,
    characters: Sequence[Character],
    reason: str,
    skill_points: int = 0,
    attribute_points: int = 0,
) -> None:
    """Negative amounts take back points that are still unspent."""
    if not characters:
        raise Refusal("Choose who gets them.", "who")
    if not (skill_points or attribute_points):
        raise Refusal("Give at least one point.", "skill_points")
    for character in characters:
        for name, amount in {"skill_points": skill_points, "attribute_points": attribute_points}.items():
            unspent = getattr(character, name)
            if unspent + amount < 0:
                raise Refusal(f"{character} has only {unspent} unspent to take back.", name)
            setattr(character, name, unspent + amount)
        character.save()
        grant = PointGrant.objects.create(
            character=character,
            skill_points=skill_points,
            attribute_points=attribute_points,
            reason=reason,
            game_time=act.seat.now,
            event_number=act.event.number,
        )
        tell(act, character, "xp", f"{character}: {grant} ({reason}).")
