"""What a cast would cost and do, in sentences, with no secret in them."""

from collections.abc import Sequence

from campaign.access import Seat
from campaign.templatetags.ui import percent
from characters import access
from characters.actions.saves import adds_of
from characters.figures import Figure
from characters.models import Character
from magic import outcomes
from magic.actions.casting import Intent, cast_of, gets_a_save, price
from magic.actions.paying import LAST_SAFE_ESS, own_share
from magic.actions.resolving import save_against
from magic.outcomes import Cast
from magic.outcomes.cast import size_of
from rules import save_chance
from rules.spans import format_span
from rules.tnt.casting import RITUAL_SECONDS_PER_ESS, shares


def preview(
    seat: Seat,
    caster: Figure,
    intent: Intent,
    targets: Sequence[Character],
    helpers: int,
    at: Sequence[Figure],
) -> list[str]:
    """`at` are those who could be aimed at. With no target ticked, the odds are given for them all."""
    cast = cast_of(caster, intent)
    cost = price(caster, cast, targets)
    steps = ", ".join([str(cost.lines[0].amount), *(line.source for line in cost.lines[1:])])
    said = [f"Costs {cost.value:,} ESS" + (f" ({steps})." if cost.lines[1:] else ".")]
    mine, *theirs = shares(cost.value, helpers)
    if theirs:
        said.append(f"If all agree, {caster.character} pays {mine:,} and each helper {theirs[0]:,}.")
    if not caster.character.is_creature:
        said[-1] += " " + _remaining(caster, own_share(mine, intent.offering), cast)
    if cast.power.ritual:
        said.append(f"The ritual takes {format_span(cost.value * RITUAL_SECONDS_PER_ESS)}.")
    said.append(" · ".join(outcomes.describe(cast)))
    return (
        _points_left(cast)
        + said
        + _odds(seat, cast, [each for each in at if not targets or each.character in targets])
    )


def _points_left(cast: Cast) -> list[str]:
    if not (part := cast.power.part("raise", "lower", "rearrange")):
        return []
    size, points = size_of(cast, part), cast.choices.get("points", {}).values()
    added = sum(by for by in points if by > 0)
    if part.kind == "rearrange":
        return [f"Added {added:,} and took {added - sum(points):,}, of at most {size:,} points."]
    if added > size:
        return [f"That is {added - size:,} more than the {size:,} points."]
    return [f"{size - added:,} of {size:,} points left to share out."]


def _remaining(caster: Figure, points: int, cast: Cast) -> str:
    if points > caster.spendable_ess:
        return f"{caster.character} has only {caster.spendable_ess} to spend."
    left = caster.view.current("ESS").value - points
    safe = left >= LAST_SAFE_ESS or caster.book.house.spent_ess_is_harmless
    fate = "" if safe else ", which incapacitates" if left > 0 else ", which kills"
    return f"That leaves {left}{fate}." + (" The loss is for good." if cast.power.pays_from_score else "")


def _odds(seat: Seat, cast: Cast, targets: Sequence[Figure]) -> list[str]:
    saving = [each for each in targets if gets_a_save(cast, each.character)]
    if not saving:
        return []
    call = save_against(cast)
    chances = [
        f"{each.character} "
        + percent(save_chance(adds_of(each.view, call.attribute, call.doubled).value, call.target))
        for each in saving
        if access.reads(seat, each.character)
    ]
    odds = f" Chance to resist: {', '.join(chances)}." if chances else ""
    return [f"The unwilling save with {call.attribute} against {call.target}.{odds}"]
