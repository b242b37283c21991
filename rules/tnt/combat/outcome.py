"""From the fighters' totals to who won the round and what each suffers. No dice are thrown here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.errors import RuleError
from rules.explain import Line, Number
from rules.tnt.attributes import INCAPACITATED_AT
from rules.tnt.combat.declarations import ATTACKS, SPELLS, CombatAction
from rules.tnt.combat.fighters import Fighter, Side
from rules.tnt.combat.scores import plan_for
from rules.tnt.powers.conditions import CONCEALED
from rules.tnt.powers.sizes import even_shares


@dataclass(frozen=True, slots=True)
class Share:
    """One fighter's part of the damage. `loss` is the CON or MR that goes once armour has had its say."""

    fighter: Fighter
    damage: int
    armour: int
    loss: Number
    subdued: bool = False

    @property
    def falls(self) -> bool:
        least = 0 if self.fighter.monster else INCAPACITATED_AT
        return self.subdued or self.fighter.view.health.value - self.loss.value <= least


@dataclass(frozen=True, slots=True)
class Outcome:
    """`winner` is None for a tie. `shares` are in listed order; a spell can give a winner one."""

    totals: Mapping[Side, Number]
    winner: Side | None
    margin: int
    shares: tuple[Share, ...]


def settle(
    fighters: Sequence[Fighter],
    totals: Mapping[int, int],
    edited: Mapping[int, int] | None = None,
    melee: Sequence[Fighter] = (),
) -> Outcome:
    """`totals` has a total, rolled or typed, under the id of every fighter who is able.

    `edited` replaces the damage, before armour, of those whom it names. `melee` is everyone, where these
    fight apart from the rest, as in a grapple: a spell reaches its targets wherever they are.
    """
    able = [fighter for fighter in fighters if fighter.able]
    for fighter in able:
        if fighter.id not in totals:
            raise RuleError(f"{fighter.name} has not rolled yet.")
    teams = {side: [one for one in able if one.side == side] for side in Side}
    sides = {side: Number(tuple(Line(one.name, totals[one.id]) for one in teams[side])) for side in Side}
    lead = sides[Side.PARTY].value - sides[Side.FOES].value
    shares, everyone = {}, [one for one in melee if one.able] or able
    for side, other, margin in ((Side.PARTY, Side.FOES, lead), (Side.FOES, Side.PARTY, -lead)):
        spells = list(_spells(side, everyone, totals))
        for share in _strike(teams[side], teams[other], margin, totals, edited or {}, spells):
            shares[share.fighter.id] = share
    winner = None if lead == 0 else Side.PARTY if lead > 0 else Side.FOES
    return Outcome(sides, winner, abs(lead), tuple(shares[one.id] for one in able if one.id in shares))


def exposed(team: Sequence[Fighter], enemies: Sequence[Fighter]) -> list[Fighter]:
    """Those of a side who share what it loses."""
    seen = [one for one in team if CONCEALED not in one.conditions]
    if all(one.declaration.stay_out for one in seen):
        return seen
    shot_at = any(one.declaration.act == CombatAction.SHOOT and plan_for(one).fired for one in enemies)
    return [one for one in seen if not one.declaration.stay_out or (shot_at and not one.monster)]


def spell_targets(caster: Fighter, enemies: Sequence[Fighter]) -> list[Fighter]:
    """Those it chose who are still there, in that order. With no choice, the nearest whom it can hurt."""
    said = caster.declaration
    open_to = [one for one in enemies if not said.only_against or one.tags & set(said.only_against)]
    if not said.targets:
        return exposed(open_to, ())
    return [one for id in said.targets for one in open_to if one.id == id]


def _spells(
    side: Side, melee: Sequence[Fighter], totals: Mapping[int, int]
) -> Iterator[tuple[Fighter, int, int]]:
    """Each caster of this side, with a target's id and its part of the damage."""
    enemies = [one for one in melee if one.side != side]
    for caster in melee:
        said = caster.declaration
        blasts = said.act == CombatAction.BLAST and not said.defend
        if blasts and caster.side == side and totals[caster.id] > 0:
            struck = spell_targets(caster, enemies)
            for one, damage in zip(struck, even_shares(totals[caster.id], len(struck)), strict=True):
                yield caster, one.id, damage


def _strike(
    attackers: Sequence[Fighter],
    victims: Sequence[Fighter],
    margin: int,
    totals: Mapping[int, int],
    edited: Mapping[int, int],
    spells: Sequence[tuple[Fighter, int, int]],
) -> list[Share]:
    harmless = {
        one.id for one in attackers if one.declaration.defend or one.declaration.act == CombatAction.GRAPPLE
    }
    dealers = [one for one in attackers if one.id not in harmless and totals[one.id] > 0]
    casters = [one for one in dealers if one.declaration.act == CombatAction.BLAST]
    unseen = [
        one for one in dealers if CONCEALED in one.conditions and one.declaration.act != CombatAction.BLAST
    ]
    won_by = margin - sum(totals[id] for id in harmless) - sum(totals[one.id] for one in casters)
    shared = max(won_by, sum(totals[one.id] for one in unseen))
    parts: dict[int, list[Line]] = {one.id: [] for one in victims}
    if shared > 0:
        for id, lines in _guarded(_divide(shared, exposed(victims, attackers)), victims).items():
            parts[id] += lines
    piercing: dict[int, list[Line]] = {one.id: [] for one in victims}
    landing = [spell for spell in spells if spell[1] in parts]
    for caster, id, damage in landing:
        said = caster.declaration
        (piercing if said.pierces else parts)[id].append(Line(said.spell or "Spell", damage))
    for id in parts.keys() & edited.keys():
        if edited[id] < 0:
            raise RuleError("A share of the damage cannot be negative.")
        parts[id], piercing[id] = parts[id] + piercing[id], []
        if change := edited[id] - sum(line.amount for line in parts[id]):
            parts[id].append(Line("Changed by the GM", change))
    hitting = [*(dealers if shared > 0 else ()), *(caster for caster, _, _ in landing)]
    tags = {tag for one in hitting or attackers if one.declaration.act in ATTACKS for tag in one.tags}
    gently = bool(hitting) and all(one.declaration.subdue for one in hitting)
    hit = (one for one in victims if parts[one.id] or piercing[one.id])
    shares = (_share(one, parts[one.id], piercing[one.id], tags) for one in hit)
    return [spared(share) if gently else share for share in shares]


def _divide(damage: int, among: Sequence[Fighter]) -> dict[int, int]:
    if not among:
        return {}
    each, spare = divmod(damage, len(among))
    # The sort is stable, so listed order breaks a tie.
    hardiest = sorted(among, key=lambda fighter: (_at_back(fighter), -fighter.view.health.value))
    take_more = {fighter.id for fighter in hardiest[:spare]}
    return {fighter.id: each + (fighter.id in take_more) for fighter in among}


def _at_back(fighter: Fighter) -> bool:
    return fighter.at_back or fighter.declaration.act in (CombatAction.SHOOT, *SPELLS)


def _guarded(divided: Mapping[int, int], team: Sequence[Fighter]) -> dict[int, list[Line]]:
    parts = {id: [Line("Share of the damage", damage)] for id, damage in divided.items()}
    unguarded = dict(divided)
    for guard in team:
        ward = guard.declaration.guard
        if ward is not None and ward != guard.id and ward in unguarded and not guard.declaration.surprised:
            damage = unguarded.pop(ward)
            parts[ward].append(Line("Taken by a bodyguard", -damage))
            parts.setdefault(guard.id, []).append(Line("Taken as a bodyguard", damage))
    return parts


def _share(fighter: Fighter, parts: Sequence[Line], piercing: Sequence[Line], tags: set[str]) -> Share:
    armour = fighter.armour_against(tags).value
    loss = Number(tuple(parts))
    damage = loss.plus(*piercing).value
    if armour and parts:
        loss = loss.plus(Line("Armour", -armour)).at_least(0, "Armour to spare")
    past_armour = (Line(f"{line.source}, which no armour stops", line.amount) for line in piercing)
    return Share(fighter, damage, armour, loss.plus(*past_armour))


def spared(share: Share) -> Share:
    """The same share from attackers who subdue."""
    most = share.fighter.view.health.value - 1
    if share.loss.value < max(most, 1):
        return share
    loss = share.loss.at_most(most, "Subdual leaves 1")
    return Share(share.fighter, share.damage, share.armour, loss, subdued=True)
