"""What comes home from an outing in the dice-pool game, besides money and gear."""

from adventures.adventuring import Returning
from adventures.outings.change import Change
from campaign.access import Seat
from characters.models import Character
from characters.pool import scores
from characters.pool.health import in_words, set_health, spare
from combat.models import Contender
from rules.errors import RuleError
from rules.pool import Health

_TRACK = list(Health)


def _is_fighting(seat: Seat, character_id: int) -> bool:
    return Contender.objects.filter(character=character_id).exists()


def _bring_home(change: Change) -> None:
    _points(change)
    if change.character.dead:
        change.not_applied(f"any change of health, since {change.character} has died at home.")
    else:
        _health(change)


def _points(change: Change) -> None:
    """They are granted and then spent again, so that one point is never spent in both places."""
    act, character = change.act, change.character
    attributes, skills = change.differences("attributes"), change.differences("skills")
    for_skills = max(change.difference("skill_points") + sum(skills.values()), 0)
    for_attributes = max(change.difference("attribute_points") + sum(attributes.values()), 0)
    if not change.gains:
        if for_skills or for_attributes or attributes or skills:
            change.not_applied(f"{character}'s points, since the outing was cut short.")
        return
    if for_skills or for_attributes:
        scores.grant_points(act, [character], change.title, for_skills, for_attributes)
    for spend, raised in ((scores.raise_attribute, attributes), (scores.raise_skill, skills)):
        for name in (name for name, steps in raised.items() for _ in range(steps)):
            try:
                spend(act, character, name)
            except RuleError as error:
                change.not_applied(f"a rise in {name}. {error}")


def _health(change: Change) -> None:
    """By steps, but healing goes no higher, and harm no lower, than either place left them."""
    character = change.character
    start, end = (_TRACK.index(Health(each["sheet"]["health"])) for each in (change.start, change.end))
    home = _TRACK.index(Health(character.health))
    if end == start or (end < start and not change.gains):
        return
    if end < start:
        step = max(home + end - start, min(home, end))
    elif not _TRACK[end].can_act:
        step = max(home, end)
    else:
        step = min(home + end - start, max(home, _TRACK.index(Health.BADLY_INJURED)))
        if step < home + end - start:
            change.not_applied(
                f"some harm, since {character} is hurt at home too, and ends {in_words(_TRACK[step])}."
            )
    if step != home:
        set_health(change.act, character, _TRACK[step], change.title)
        if character.health == Health.UNCONSCIOUS:
            spare(change.act, character)


def _figures(seat: Seat, character: Character) -> dict[str, str]:
    points = {"Skill points": character.skill_points, "Attribute points": character.attribute_points}
    numbers = points | character.attributes | character.skills
    return {"Health": character.health_label} | {name: str(number) for name, number in numbers.items()}


RETURNING = Returning(is_fighting=_is_fighting, bring_home=_bring_home, figures=_figures)
