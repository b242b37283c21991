"""A fight's rows as the rules' fighters, and its round as the dice stand now."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from django.utils.functional import cached_property

from campaign.access import Seat
from campaign.engine.recording import untracked_reads
from characters.loaded import LoadedCharacter, load_character, load_characters
from characters.models import Character, EffectKind
from combat import access
from combat.models import Combatant, Fight
from combat.rounds.declared_actions import DeclaredAction, declared_action
from combat.rounds.weapons import coatings_in_use
from rules.dice.rolls import SeededDice
from rules.explain import Line
from rules.tnt.combat import (
    CIRCUMSTANCES,
    Carried,
    CombatAction,
    Declaration,
    Fighter,
    FighterRoll,
    Lapse,
    Outcome,
    Round,
    Share,
    Side,
    Struggle,
    fighter_for,
    plan_for,
    play_round,
    rescore_round,
    review,
)
from rules.tnt.combat.bulk import throws_in_bulk
from rules.tnt.combat.scores import compelled

SIDE_NAMES = {Side.PARTY: "The party", Side.FOES: "The foes"}


@dataclass(frozen=True)
class Melee:
    """A fight with all its melees, secrets included, by the combatant's id. After a change, load it again."""

    fight: Fight
    combatants: dict[int, Combatant]
    # Each with the declaration that can be played now. `lapses` has those for whom that is not the row's.
    fighters: dict[int, Fighter]
    all_loaded: dict[int, LoadedCharacter]
    lapses: dict[int, Lapse]
    # What `combat.rounds.recheck` finds that deeds have come to, where that is not the row's.
    revised_actions: dict[int, DeclaredAction | None] = field(default_factory=dict)

    @cached_property
    def groups(self) -> dict[int, list[Fighter]]:
        """By the melee's number, without those who have left."""
        groups: dict[int, list[Fighter]] = {}
        for pk, row in self.combatants.items():
            if not row.left:
                # The rules work out for themselves which wards count against those who really hit.
                one = self.fighters[pk]
                plain = replace(one, view=self.all_loaded[pk].view) if one.warded else one
                groups.setdefault(row.melee, []).append(plain)
        return {number: _opposed(groups[number]) for number in sorted(groups)}

    @cached_property
    def grapplers(self) -> dict[int, list[Combatant]]:
        """Who grapples or pins each."""
        found = defaultdict(list)
        for pk, one in self.fighters.items():
            grapples = one.declaration.act == CombatAction.GRAPPLE and one.declaration.targets
            target = one.declaration.targets[0] if grapples else one.carried.holding
            if target is not None and one.able and not self.combatants[pk].left:
                found[target].append(self.combatants[pk])
        return dict(found)

    @cached_property
    def by_the_rules(self) -> dict[int, Round]:
        """Each melee's round from the stored dice and today's numbers. Empty until it is rolled."""
        return {number: self._play(number, {}) for number in self.groups} if self.fight.rolled else {}

    @cached_property
    def rounds(self) -> dict[int, Round]:
        """With the losses that the GM has set."""
        return {number: self._with_rulings(number, played) for number, played in self.by_the_rules.items()}

    @cached_property
    def rolls(self) -> dict[int, FighterRoll]:
        """Before the roll, only those typed in full."""
        if self.fight.rolled:
            return {roll.fighter.id: roll for played in self.rounds.values() for roll in played.rolls}
        # Not from `groups`, where having a foe to roll against would tell of a hidden one.
        typed = [self.fighters[pk] for pk, row in self.combatants.items() if self.faces(pk) and not row.left]
        rolls = {roll.fighter.id: roll for one in typed for roll in self._scored(one)}
        return {pk: roll for pk, roll in rolls.items() if len(roll.faces) == len(self.combatants[pk].faces)}

    @cached_property
    def shares(self) -> dict[int, Share]:
        return {share.fighter.id: share for played in self.rounds.values() for share in played.shares}

    @cached_property
    def shares_by_the_rules(self) -> dict[int, Share]:
        return {share.fighter.id: share for played in self.by_the_rules.values() for share in played.shares}

    @property
    def outcome(self) -> Outcome:
        """The first melee's. Only for a round that has been rolled."""
        return next(iter(self.rounds.values())).outcome

    @property
    def standing(self) -> set[int]:
        return {one.id for group in self.groups.values() for one in group if one.able}

    @property
    def standing_rows(self) -> list[Combatant]:
        return [self.combatants[pk] for pk in sorted(self.standing)]

    @property
    def characters(self) -> dict[int, Character]:
        """By the character's id."""
        return {row.character_id: row.character for row in self.combatants.values()}

    @property
    def beaten(self) -> list[Side]:
        """The sides with nobody left standing."""
        sides = {self.fighters[pk].side for pk in self.standing}
        return [side for side in Side if side not in sides]

    @cached_property
    def names(self) -> dict[int, str]:
        return self.fight.melee_names(self.combatants.values())

    def grapples(self, number: int, secrets: bool) -> list[Outcome]:
        """Those fought apart in this melee. Without `secrets`, only where someone is in sight."""
        seen = {str(row) for row in self.combatants.values() if secrets or not row.hidden}
        return [
            each
            for each in self.rounds[number].grapples
            if has_blows(each)
            and any(line.source in seen for total in each.totals.values() for line in total.lines)
        ]

    def struggles(self, number: int, secrets: bool) -> list[Struggle]:
        """This melee's holds. Without `secrets`, only where someone is in sight."""
        return [
            each
            for each in self.rounds[number].struggles
            if secrets
            or not (self.combatants[each.hold.holder].hidden and self.combatants[each.hold.held].hidden)
        ]

    def main_contest(self, number: int, secrets: bool) -> Outcome | None:
        """None where a hold is all that there is to this melee's round."""
        outcome = self.rounds[number].outcome
        return outcome if has_blows(outcome) or not self.struggles(number, secrets) else None

    def declared(self, pk: int) -> DeclaredAction | None:
        if pk in self.revised_actions:
            return self.revised_actions[pk]
        row = self.combatants[pk]
        unchanged = self.fighters[pk].declaration.act == row.declaration.get("act")
        return declared_action(row) if unchanged else None

    def is_ready(self, pk: int) -> bool:
        return self.combatants[pk].ready and pk not in self.lapses

    def is_burning(self, pk: int) -> bool:
        return any(effect.kind == EffectKind.BURNING for effect in self.all_loaded[pk].effects)

    def stale_dice(self, pk: int) -> bool:
        """Whether real dice were typed for another roll than the one that this combatant now makes."""
        row = self.combatants[pk]
        return row.typed and row.typed_for not in ("", dice_for(self.fighters[pk]))

    def faces(self, pk: int) -> list[int]:
        return [] if self.stale_dice(pk) else self.combatants[pk].faces

    def with_dice(self) -> "Melee":
        """The same people, after their rows have been given new faces or seeds."""
        fighters = {pk: _seeded(one, self.fight, self.combatants[pk]) for pk, one in self.fighters.items()}
        return replace(self, fighters=fighters)

    def contested(self, number: int) -> bool:
        return _contested(self.groups.get(number, []))

    def typed_totals(self) -> dict[int, int]:
        return {pk: row.typed_total for pk, row in self.combatants.items() if row.typed_total is not None}

    def _scored(self, fighter: Fighter) -> tuple[FighterRoll, ...]:
        """Each has a seed of their own, so that one latecomer's dice do not shift another's."""
        faces = {fighter.id: self.faces(fighter.id)}
        return rescore_round([fighter], faces, SeededDice(f"{self.fight.seed}:{fighter.id}"))

    def _play(self, number: int, damage: dict[int, int]) -> Round:
        group = self.groups[number]
        faces = {one.id: self.faces(one.id) for one in group}
        listed = (one for one in group if faces[one.id] or one.seed is None)
        faces |= {one.id: list(roll.faces) for one in listed for roll in self._scored(one)}
        dice = SeededDice(f"{self.fight.seed}/{number}")
        return play_round(group, faces, dice, self.typed_totals(), damage)

    def _with_rulings(self, number: int, played: Round) -> Round:
        shares = tuple(map(self._ruled, played.shares))
        if shares == played.shares:
            return played
        # Played again, because a loss decides whether a spell is lost and who is fit to leave.
        damage = {
            new.fighter.id: new.loss.value and new.loss.value + new.armour
            for old, new in zip(played.shares, shares, strict=True)
            if new is not old
        }
        again = self._play(number, damage)
        outcome = replace(played.outcome, shares=tuple(map(self._ruled, played.outcome.shares)))
        return replace(again, shares=shares, outcome=outcome)

    def _ruled(self, share: Share) -> Share:
        loss = self.combatants[share.fighter.id].ruled_loss
        if loss is None or loss == share.loss.value:
            return share
        return replace(share, loss=share.loss.plus(Line("The GM's ruling", loss - share.loss.value)))


def melee(
    seat: Seat,
    fight: Fight,
    load: Callable[[Seat, Iterable[Character]], list[LoadedCharacter]] = load_characters,
) -> Melee:
    rows = {row.pk: row for row in access.every_combatant(fight)}
    for row in rows.values():
        row.fight = fight
    loaded = dict(zip(rows, load(seat, (row.character for row in rows.values())), strict=True))
    fighters = {pk: _fighter(fight, row, loaded[pk]) for pk, row in rows.items()}
    melees: dict[int, list[Fighter]] = defaultdict(list)
    for pk, row in rows.items():
        if not row.left:
            melees[row.melee].append(fighters[pk])
    lapses: dict[int, Lapse] = {}
    for reviewed, changed in map(review, melees.values()):
        for one in reviewed:
            fighters[one.id] = replace(one, poisoned=True) if coatings_in_use(loaded[one.id], one) else one
        lapses |= changed
    for pk in [pk for pk, one in fighters.items() if one.warded]:
        # This view is the one on show, so a ward must not light up at a hidden foe.
        seen = (each for each in rows.values() if not (each.left or each.hidden))
        near = [fighters[each.pk] for each in seen if each.melee == rows[pk].melee]
        tags = {tag for foe in near if foe.able and foe.side != rows[pk].side for tag in foe.tags}
        fighters[pk] = replace(fighters[pk], view=loaded[pk].facing(tags).view)
    return Melee(fight, rows, fighters, loaded, lapses)


def fighter_of(seat: Seat, combatant: Combatant) -> Fighter:
    """As `melee` has it, though the others are loaded only if its declaration or a hold names one."""
    one = _fighter(combatant.fight, combatant, load_character(seat, combatant.character))
    said, carried = one.declaration, one.carried
    if said.targets or said.guard or said.poison_target or carried.holding or carried.held_by:
        with untracked_reads():
            return melee(seat, combatant.fight).fighters[combatant.pk]
    return review([one])[0][0]


def dice_for(fighter: Fighter) -> str:
    """What it throws in this round, such as "5d"."""
    if compelled(fighter).act in (CombatAction.HOLD, CombatAction.ESCAPE):
        return "STR"
    return f"{plan_for(fighter).dice}d"


def has_blows(outcome: Outcome) -> bool:
    return any(total.value for total in outcome.totals.values())


def verdict(outcome: Outcome) -> str:
    if outcome.winner is None:
        return "A tie." if outcome.shares else "A tie: nobody is hurt."
    return f"The party {'wins' if outcome.winner == Side.PARTY else 'loses'} by {outcome.margin:,}."


def _fighter(fight: Fight, row: Combatant, loaded: LoadedCharacter) -> Fighter:
    # Each of a melee's circumstances lists its sides, or is True for all.
    setting = fight.melees.get(str(row.melee), {})
    troubles = {name: True for name in CIRCUMSTANCES if befalls(setting.get(name), row.side)}
    fighter = fighter_for(
        row.pk,
        loaded.being,
        Side(row.side),
        loaded.book,
        name=row.character.name,
        view=loaded.view,
        declaration=Declaration.from_json(row.declaration | troubles),
        carried=Carried.from_json(row.carried),
        conditions=loaded.conditions,
        tags=loaded.tags,
        casts=bool(row.character.powers),
        shoots=row.character.missile_range,
    )
    declared = declared_action(row)
    if declared and declared.times_hurt not in (None, row.character.times_hurt):
        fighter = replace(fighter, shaken=True)
    return _seeded(fighter, fight, row)


def _seeded(fighter: Fighter, fight: Fight, row: Combatant) -> Fighter:
    seed = row.seed
    if seed is None and fight.seed is not None and throws_in_bulk(fighter):
        # For one who came after the roll. Stored faces go before it.
        seed = fight.seed + row.pk
    return fighter if seed == fighter.seed else replace(fighter, seed=seed)


def befalls(sides: bool | str | list[str] | None, side: str) -> bool:
    return side in sides if isinstance(sides, list | str) else bool(sides)


def _contested(group: list[Fighter]) -> bool:
    return {one.side for one in group if one.able} == set(Side)


def _opposed(group: list[Fighter]) -> list[Fighter]:
    """With no foe in their melee, nobody rolls or wastes an arrow."""
    if _contested(group):
        return group
    return [
        replace(one, declaration=Declaration(CombatAction.NOTHING, flee=said.flee or said.retreat))
        if (said := one.declaration).act not in (CombatAction.CAST, CombatAction.DRINK, CombatAction.OTHER)
        else one
        for one in group
    ]
