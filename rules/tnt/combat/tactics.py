"""What those who have no player do in a round. No dice are thrown here."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rules.names import name_key
from rules.tnt.attributes import INCAPACITATED_AT, MELEE_ATTRIBUTES
from rules.tnt.combat.declarations import CombatAction, Declaration
from rules.tnt.combat.fighters import Fighter, Side
from rules.tnt.creatures import CreatureSheet
from rules.tnt.powers.conditions import CONCEALED, HELPLESS
from rules.tnt.powers.schema import Part, Power
from rules.tnt.powers.sizes import LOWEST_CURSED

# One that regenerates regains a point a round for so much of its full MR.
_MR_TO_A_POINT = 20
# By a fighter's id, the names of the powers that it is under.
Under = Mapping[int, Collection[str]]


@dataclass(frozen=True)
class Castable:
    """At strength 1. `size` is that of its first part, by which it is judged."""

    power: Power
    cost: int
    size: int

    @property
    def part(self) -> Part:
        return self.power.parts[0]


@dataclass(frozen=True)
class Tactic:
    """With a `power`, the declaration gives only its ways. `points` are shared out among attributes."""

    declaration: Declaration = field(default_factory=Declaration)
    power: str = ""
    target: int = 0
    points: Mapping[str, int] = field(default_factory=dict)


def tactics(
    melee: Sequence[Fighter], played: Mapping[int, Sequence[Castable]], under: Under
) -> dict[int, Tactic]:
    """For each of the `played` who has a choice. One who is held, holding or helpless has none."""
    chosen: dict[int, Tactic] = {}
    for side in Side:
        team = [one for one in melee if one.able and one.side == side]
        enemies = [one for one in melee if one.able and one.side != side and CONCEALED not in one.conditions]
        front = [one for one in team if _is_free(one)]
        free, taken = [one for one in front if one.id in played], {id: set(under[id]) for id in under}
        for one in free:
            # A wound breaks a spell, so one who casts needs others in front, and half of them stay there.
            covered = 2 * (len(front) - 1) >= len(team) > 1
            if tactic := _spell(one, played[one.id], team, enemies, taken, covered):
                chosen[one.id] = tactic
                taken.setdefault(tactic.target, set()).add(tactic.power)
                front = [each for each in front if each is not one or not tactic.declaration.stay_out]
        rear = _rear_rank([one for one in front if one.id not in chosen], len(enemies))
        for one in free:
            shooting = Declaration(CombatAction.SHOOT, stay_out=one.id in rear)
            chosen.setdefault(one.id, Tactic(shooting if one.monster and one.shots else Declaration()))
    return chosen


def regenerated(one: Fighter) -> int:
    """What it regains at the end of a round."""
    view = one.view
    if not (one.able and isinstance(view, CreatureSheet) and "regeneration" in map(name_key, view.abilities)):
        return 0
    return min(max(view.full_health // _MR_TO_A_POINT, 1), view.full_health - view.health.value)


def _rear_rank(team: Sequence[Fighter], enemies: int) -> set[int]:
    """If all can shoot, the hardiest half hold the front, and never fewer than they face."""
    if not all(one.shots for one in team):
        return {one.id for one in team if one.shots}
    hardiest = sorted(team, key=lambda one: -one.view.health.value)
    return {one.id for one in hardiest[max(enemies, (len(team) + 1) // 2) :]}


def _is_free(one: Fighter) -> bool:
    return not (one.conditions & HELPLESS or one.carried.held_by or one.carried.holding)


def _spell(
    caster: Fighter,
    powers: Sequence[Castable],
    team: Sequence[Fighter],
    enemies: Sequence[Fighter],
    under: Under,
    covered: bool,
) -> Tactic | None:
    usable = [each for each in powers if _is_usable(caster, each)]
    if not (usable and enemies):
        return None
    if covered:
        for choose, among in ((_mend, team), (_hinder, enemies), (_strengthen, team)):
            for each in usable:
                lacking = [
                    one for one in _suited(each, among) if each.power.name not in under.get(one.id, ())
                ]
                for target, points in choose(each, lacking):
                    return Tactic(Declaration(stay_out=True), each.power.name, target.id, points)
    outmatched = sum(map(_usual_roll, team)) <= sum(map(_usual_roll, enemies))
    for each in sorted(usable, key=lambda each: -each.size):
        # A blast lands even when the round is lost, but it stands in for the caster's own roll.
        worthwhile = each.power.damaging and (outmatched or team[1:] or each.size >= _usual_roll(caster))
        if worthwhile and (victim := _softest(caster, each, enemies)):
            return Tactic(Declaration(), each.power.name, victim.id)
    return None


def _is_usable(caster: Fighter, castable: Castable) -> bool:
    """A creature's ESS falls with its MR, so it keeps enough to stand up however it is wounded."""
    power, view = castable.power, caster.view
    if power.ritual or power.pays_from_score or power.on_dead or power.targets == "none":
        return False
    at_risk = view.fighting_mr // 10 if isinstance(view, CreatureSheet) and not view.boss else 0
    return view.current("ESS").value - castable.cost - at_risk > INCAPACITATED_AT


def _suited(castable: Castable, among: Sequence[Fighter]) -> list[Fighter]:
    """The strongest first."""
    only = set(castable.power.only)
    return sorted((one for one in among if not only or one.tags & only), key=_usual_roll, reverse=True)


Aims = Iterator[tuple[Fighter, dict[str, int]]]


def _mend(castable: Castable, team: Sequence[Fighter]) -> Aims:
    if castable.part.kind == "heal":
        yield from ((one, {}) for one in team if 2 * one.view.health.value <= one.view.full_health)


def _hinder(castable: Castable, enemies: Sequence[Fighter]) -> Aims:
    part = castable.part
    for one in enemies:
        if part.kind == "condition" and part.condition in HELPLESS and not one.conditions & HELPLESS:
            yield one, {}
        elif part.kind == "damage" and not castable.power.damaging:
            yield from [(one, {})] * (part.pierces or castable.size > one.view.armour.value)
        elif part.kind == "lower" and one.view.current(best := _best_score(one)).value > LOWEST_CURSED:
            yield one, {best: castable.size}


def _strengthen(castable: Castable, team: Sequence[Fighter]) -> Aims:
    part = castable.part
    if part.kind in ("combat", "armour", "raise") and not part.tags:
        yield from ((one, {"STR": castable.size} if part.kind == "raise" else {}) for one in team)


def _softest(caster: Fighter, castable: Castable, enemies: Sequence[Fighter]) -> Fighter | None:
    def harm(one: Fighter) -> int:
        return castable.size - (0 if castable.power.pierces else one.armour_against(caster.tags).value)

    return max((one for one in _suited(castable, enemies) if harm(one) > 0), key=harm, default=None)


def _best_score(one: Fighter) -> str:
    return max(MELEE_ATTRIBUTES, key=lambda name: one.view.current(name).value)


def _usual_roll(one: Fighter) -> float:
    return 3.5 * one.view.melee.dice.value + one.view.melee.adds.value
