"""What a cast would cost and do, in sentences, with no secret in them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaign.access import Seat
from campaign.templatetags.ui import percent
from characters import access
from characters.loaded import LoadedCharacter
from characters.models import Character
from characters.saves.actions import adds_of
from characters.turns import is_fighting
from magic import outcomes
from magic.casting.begin import Intent, cast_of, gets_a_save, price
from magic.casting.payment import LAST_SAFE_ESS, EssPayment, own_share, stored_ess
from magic.casting.resolve import save_against
from magic.casting.results import idle, onlooker, results
from magic.outcomes import Cast
from magic.outcomes.cast import reached, size_of
from magic.outcomes.checks import check_choices
from rules import save_chance
from rules.clock import format_span
from rules.errors import RuleError
from rules.explain import Number
from rules.names import listed
from rules.tnt.combat import CombatAction, Fighter, plan_for
from rules.tnt.powers.casting import RITUAL_SECONDS_PER_ESS, shares


def preview(
    seat: Seat,
    caster: LoadedCharacter,
    intent: Intent,
    targets: Sequence[Character],
    helpers: int,
    at: Sequence[LoadedCharacter],
    fighter: Fighter | None = None,
) -> list[str]:
    """`at` are those who could be aimed at. With no target ticked, the odds are given for them all.

    `fighter` is the caster with this cast declared, if it is for a round.
    """
    cast = cast_of(caster, intent)
    cost = price(caster, cast, targets)
    spent = own_share(shares(cost.value, helpers)[0], intent.payment)
    return [
        *_points_left(cast),
        *_cost(caster, cast, cost, helpers, intent.payment),
        *([] if targets else _dearer(seat, caster, cast, at)),
        " · ".join(outcomes.describe(cast)),
        *_outcome(seat, cast, targets, fighter, spent),
        *_odds(seat, cast, [each for each in at if not targets or each.character in targets]),
    ]


def _cost(caster: LoadedCharacter, cast: Cast, cost: Number, helpers: int, payment: EssPayment) -> list[str]:
    steps = ", ".join([str(cost.lines[0].amount), *(line.source for line in cost.lines[1:])])
    said = [f"Costs {cost.value:,} ESS" + (f" ({steps})." if cost.lines[1:] else ".")]
    mine, *theirs = shares(cost.value, helpers)
    if theirs:
        each = listed(f"{share:,}" for share in theirs)
        others = f"each helper {theirs[0]:,}" if len(set(theirs)) == 1 else f"the helpers, in order, {each}"
        said.append(f"If all agree, {caster.character} pays {mine:,} and {others}.")
    if min(payment.rings, mine) > stored_ess(caster):
        said[-1] += f" {caster.character}'s rings hold only {stored_ess(caster)}."
    else:
        said[-1] += " " + _remaining(caster, own_share(mine, payment), cast)
    if cast.power.ritual:
        said.append(f"The ritual takes {format_span(cost.value * RITUAL_SECONDS_PER_ESS)}.")
    return said


def _dearer(seat: Seat, caster: LoadedCharacter, cast: Cast, at: Sequence[LoadedCharacter]) -> list[str]:
    """The spark beside a name casts at once, so a price that depends on the target is given beforehand."""
    if not (cast.power.on_dead or cast.power.cost_per_level):
        return []
    usual = price(caster, cast, []).value
    known = [each.character for each in at if access.reads(seat, each.character)]
    prices = ((who, price(caster, cast, [who]).value) for who in known)
    dearer = [f"{cost:,} on {who}" for who, cost in prices if cost != usual]
    return [f"It costs {listed(dearer)}."] if dearer else []


def _outcome(
    seat: Seat, cast: Cast, targets: Sequence[Character], fighter: Fighter | None, spent: int
) -> Iterator[str]:
    blasts = fighter is not None and fighter.declaration.act == CombatAction.BLAST
    if fighter and not blasts:
        yield "It is cast as the round ends, unless a wound breaks it."
    try:
        check_choices(onlooker(seat), cast, targets)
    except RuleError as error:
        # While no points are typed, the count of those left says enough.
        if not cast.power.part("raise", "lower", "rearrange") or cast.choices.get("points"):
            yield str(error)
        return
    if fighter and blasts:
        yield _blast(cast, fighter)
    else:
        yield from results(seat, cast, targets, spent)
    leaves = cast.power.part("teleport") and not cast.choices.get("stay")
    if leaving := [each for each in reached(cast, targets) if leaves and is_fighting(each)]:
        yield f"It takes {listed(leaving)} out of the fight."
    if why := idle(seat, cast, targets, blasts):
        yield why


def _blast(cast: Cast, fighter: Fighter) -> str:
    said = replace(fighter.declaration, damage=outcomes.damage_of(cast))
    plan = plan_for(replace(fighter, declaration=said))
    why = plan.idle or ", ".join(f"{reason}: halved" for reason in plan.halvings)
    return (
        f"It adds {plan.total().value:,}{f' ({why})' if why else ''} to its side's total. "
        "The other side takes that or the margin, whichever is more."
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


def _remaining(caster: LoadedCharacter, points: int, cast: Cast) -> str:
    if points > caster.spendable_ess:
        return f"{caster.character} has only {caster.spendable_ess} to spend."
    left = caster.view.current("ESS").value - points
    safe = left >= LAST_SAFE_ESS or caster.book.house.spent_ess_is_harmless
    fate = "" if safe else ", which incapacitates" if left > 0 else ", which kills"
    return f"That leaves {left}{fate}." + " The loss is for good." * cast.power.pays_from_score


def _odds(seat: Seat, cast: Cast, targets: Sequence[LoadedCharacter]) -> list[str]:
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
