"""The fight as one person may see it. Whatever is secret from them is not in these values."""

from dataclasses import dataclass

from campaign.access import Seat
from characters.access import controls, reads
from characters.models import Shown
from combat import access
from combat.melee import SIDE_NAMES, Melee, melee, verdict
from combat.models import Combatant
from rules import tnt
from rules.explain import Number
from rules.tnt.attributes import INCAPACITATED_AT
from rules.tnt.combat import Fighter, FighterRoll, Share, Side

# Each word holds above this part of full health.
_CONDITIONS = ((2 / 3, "scratched"), (1 / 3, "wounded"), (0, "badly wounded"))
_VIEWS = {
    Shown.HIDDEN: "Hide from players",
    Shown.NAMED: "Show its name and condition",
    Shown.FULL: "Show everything",
}


@dataclass(frozen=True)
class Numbers:
    """Only for those who may read this combatant's sheet."""

    view: tnt.View
    unit: str
    # A boss's Fighting MR, which its wounds do not lower.
    fights_as: int | None
    roll: FighterRoll | None
    typed: bool
    share: Share | None
    # Whether the previewed loss would put it out of the fight.
    falls: bool


@dataclass(frozen=True)
class Place:
    """`key` counts only those in sight, and only a controller gets the id: gaps would betray the hidden."""

    key: str
    name: str
    able: bool
    condition: str
    numbers: Numbers | None
    character_id: int | None
    may_type: bool
    # For GMs: what players see of a monster.
    shown: str

    @property
    def other_views(self) -> list[tuple[str, str]]:
        return [(shown.value, label) for shown, label in _VIEWS.items() if self.shown not in ("", shown)]


@dataclass(frozen=True)
class Rank:
    """One side. `working` is the total's explanation, for those who may know all that could be in it."""

    side: str
    name: str
    places: list[Place]
    total: int | None
    working: Number | None
    won: bool


@dataclass(frozen=True)
class Board:
    fight_id: int
    round: int
    rolled: bool
    ranks: list[Rank]
    verdict: str
    # For GMs: whether anyone stands to lose points, and why the fight cannot go on.
    has_losers: bool
    decided: str


def board(seat: Seat) -> Board | None:
    fight = access.under_way(seat)
    if fight is None:
        return None
    now = melee(seat, fight)
    return Board(
        fight_id=fight.pk,
        round=fight.round,
        rolled=fight.rolled,
        ranks=[_rank(seat, now, side) for side in Side],
        verdict=verdict(now.outcome) if fight.rolled else "",
        has_losers=seat.is_gm and fight.rolled and bool(now.outcome.shares),
        decided=_decided(now) if seat.is_gm else "",
    )


def condition(view: tnt.View) -> str:
    if view.state != tnt.State.WELL:
        return view.state.value
    left = view.health.value / view.full_health
    return "unhurt" if left >= 1 else next(word for above, word in _CONDITIONS if left > above)


def _decided(now: Melee) -> str:
    if Side.PARTY in now.beaten:
        return "Nobody in the party is left standing."
    return "No foe is left standing." if now.beaten else ""


def _rank(seat: Seat, now: Melee, side: Side) -> Rank:
    members = [each for each in now.combatants.values() if each.side == side]
    in_sight = [each for each in members if seat.is_gm or not each.hidden]
    outcome = now.outcome if now.fight.rolled else None
    shares = {share.fighter.id: share for share in outcome.shares} if outcome else {}
    open_book = seat.is_gm or (side == Side.PARTY and all(reads(seat, each.character) for each in members))
    return Rank(
        side=side.value,
        name=SIDE_NAMES[side],
        places=[
            _place(seat, now, each, f"{side.value}-{index}", shares.get(each.pk))
            for index, each in enumerate(in_sight, 1)
        ],
        total=outcome.totals[side].value if outcome else None,
        working=outcome.totals[side] if outcome and open_book else None,
        won=outcome is not None and outcome.winner == side,
    )


def _place(seat: Seat, now: Melee, combatant: Combatant, key: str, share: Share | None) -> Place:
    character, fighter = combatant.character, now.fighters[combatant.pk]
    mine = controls(seat, character)
    in_time = seat.is_gm or (seat.campaign.options.typed_dice and not now.fight.rolled)
    return Place(
        key=key,
        name=character.name,
        able=fighter.able,
        condition=condition(fighter.view),
        numbers=_numbers(now, combatant, fighter, share) if reads(seat, character) else None,
        character_id=character.pk if mine else None,
        may_type=mine and in_time and fighter.able,
        shown=Shown(character.shown).value if seat.is_gm and combatant.spawned else "",
    )


def _numbers(now: Melee, combatant: Combatant, fighter: Fighter, share: Share | None) -> Numbers:
    view = fighter.view
    falls_at = 0 if combatant.character.is_creature else INCAPACITATED_AT
    return Numbers(
        view=view,
        unit="MR" if combatant.character.is_creature else "CON",
        fights_as=view.fighting_mr if isinstance(view, tnt.CreatureSheet) and view.boss else None,
        roll=now.rolls.get(combatant.pk),
        typed=combatant.typed,
        share=share,
        falls=share is not None and view.health.value - share.loss.value <= falls_at,
    )
