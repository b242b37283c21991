"""Points from the GM, and changing attributes and skills: with those points, or by the GM's word."""

from collections.abc import Mapping, Sequence

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters import access
from characters.gear.reach import must_correct
from characters.lines import tell
from characters.models import Character, PointGrant
from characters.pool.loaded import current_skills, pool_book
from characters.sheet.corrections import save_correction
from rules import pool
from rules.names import find_name, match_name


def raise_attribute(act: ActionContext, character: Character, attribute: str) -> None:
    access.must_control(act.seat, character)
    name = match_name(attribute, pool_book(act.seat).attributes, "attribute")
    score = character.attributes.get(name, 1) + 1
    if not character.attribute_points:
        raise Refusal(f"{character} has no attribute point to spend.")
    if score > pool.MAX_ATTRIBUTE:
        raise Refusal(f"No attribute goes above {pool.MAX_ATTRIBUTE}.")
    character.attributes = {**character.attributes, name: score}
    character.attribute_points -= 1
    character.save()
    tell(act, character, "edit", f"{character} spends a point: {name} {score - 1} → {score}.")


def raise_skill(act: ActionContext, character: Character, skill: str) -> None:
    access.must_control(act.seat, character)
    skills = current_skills(character.skills, pool_book(act.seat))
    name = find_name(skill, skills) or pool_book(act.seat).skill(skill).name
    level = skills.get(name, 0) + 1
    if not character.skill_points:
        raise Refusal(f"{character} has no skill point to spend.")
    if level > pool.MAX_SKILL:
        raise Refusal(f"{character} has mastered {name} already.", "skill")
    character.skills = {**skills, name: level}
    character.skill_points -= 1
    character.save()
    tell(act, character, "edit", f"{character} spends a point: {name} is now {pool.RANKS[level].lower()}.")


def correct(
    act: ActionContext,
    character: Character,
    attributes: Mapping[str, int],
    skills: Mapping[str, int],
    reason: str = "",
) -> None:
    """Set those that are given, and leave the rest."""
    must_correct(act.seat, character)
    known = current_skills(character.skills, pool_book(act.seat))
    steps = [
        f"{name} {was.get(name, least)} → {value}"
        for now, was, least in ((attributes, character.attributes, 1), (skills, known, 0))
        for name, value in now.items()
        if value != was.get(name, least)
    ]
    if steps:
        character.attributes = {**character.attributes, **attributes}
        character.skills = {name: level for name, level in {**known, **skills}.items() if level}
        save_correction(act, character, steps, reason)


def bring_into_play(act: ActionContext, attribute: str) -> None:
    """The 2 points that creation would have given. A score from before it was last switched off returns."""
    if attribute not in pool.ATTRIBUTES:
        return
    everyone = Character.objects.filter(campaign=act.campaign, dead=False)
    for character in everyone.exclude(attributes__has_key=attribute):
        character.attributes = {**character.attributes, attribute: 1}
        character.attribute_points += 1
        character.save()
        tell(act, character, "points", f"{character} gains {attribute} 1, and an attribute point to spend.")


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
