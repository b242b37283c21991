"""The fight as one person may see it. Whatever is secret from them is not in these values."""

from dataclasses import dataclass

from campaign.access import Seat
from campaign.memo import shared
from campaign.templatetags.ui import signed
from characters.access import controls, reads
from characters.figures import figures_on_show
from characters.models import EffectKind, Shown
from characters.telling import public_name
from combat import access
from combat.actions.melees import sides_in_sight, troubles
from combat.actions.rounds import awaited_answers
from combat.melee import SIDE_NAMES, Melee, dice_for, melee, verdict
from combat.models import Combatant, Fight
from combat.models.fights import TAKEN_OUT
from combat.offers import Offer, offers
from combat.summary import Summary, summary
from combat.undone import undone_dice
from combat.wording import in_words, lapse_in_words, stale_dice_in_words, struggle_in_words
from rules import tnt
from rules.explain import Line, Number
from rules.tnt.combat import (
    Act,
    Fighter,
    FighterRoll,
    Outcome,
    Plan,
    Share,
    Side,
    Struggle,
    plan_for,
    why_closed,
)
from rules.tnt.combat.choices import usual_shot

# Each word holds above this part of full health.
_CONDITIONS = ((2 / 3, "scratched"), (1 / 3, "wounded"), (0, "badly wounded"))
_VIEWS = {
    Shown.HIDDEN: "Hide from players",
    Shown.NAMED: "Show its name and condition",
    Shown.FULL: "Show everything",
}
_COMMON = {"fight": "Fight", "shoot": "Shoot", "defend": "Defend", "flee": "Run away"}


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
    # Its declaration, the roll that this makes, and what lies on it or will come of the round.
    doing: str
    feat: str
    plan: str
    notes: list[str]
    # What has changed since it declared, or since its real dice were typed.
    changed: str


@dataclass(frozen=True)
class Place:
    """`key` counts only those in sight, and only a controller gets the id: gaps would betray the hidden."""

    key: str
    name: str
    able: bool
    # Out of the fight on its own feet, as opposed to fallen.
    away: bool
    condition: str
    numbers: Numbers | None
    character_id: int | None
    may_type: bool
    # For GMs: what players see of a monster.
    shown: str
    # None where nobody waits for it.
    ready: bool | None
    may_declare: bool
    choices: list[tuple[str, str]]
    offer: bool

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
class Clash:
    """One melee. `key` counts only those in sight."""

    key: int
    number: int
    name: str
    troubles: list[str]
    ranks: list[Rank]
    verdict: str
    # How the grapples and holds went, beside the main contest.
    asides: list[str]


@dataclass(frozen=True)
class Board:
    fight_id: int
    round: int
    rolled: bool
    paused: bool
    clashes: list[Clash]
    offers: list[Offer]
    # Why the fight cannot go on. For players it goes by those in sight.
    decided: str
    # For GMs: the answers that the next roll waits for, and whether anyone stands to lose points.
    waiting: str
    has_losers: bool
    # For GMs: whether this round has an undone roll whose dice could be kept.
    has_undone_dice: bool

    @property
    def ranks(self) -> list[Rank]:
        return [rank for clash in self.clashes for rank in clash.ranks]

    @property
    def verdict(self) -> str:
        return self.clashes[0].verdict if len(self.clashes) == 1 else ""

    @property
    def awaited(self) -> list[Place]:
        places = (place for rank in self.ranks for place in rank.places)
        return [] if self.decided else [place for place in places if place.ready is False]

    @property
    def mine_awaited(self) -> bool:
        return any(place.may_declare for place in self.awaited)


def board(seat: Seat) -> Board | None:
    shown = stage(seat)
    return shown if isinstance(shown, Board) else None


def stage(seat: Seat) -> Board | Summary | None:
    """The fight under way, or else how the last one ended."""
    fight = shared(seat, "latest fight", lambda: access.latest(seat))
    if fight is None or fight.ended:
        return summary(seat, fight) if fight else None
    return board_of(seat, fight)


def board_of(seat: Seat, fight: Fight) -> Board:
    """For a fight that is not over, though it may be waiting."""
    now = shared(seat, (Melee, fight.pk), lambda: melee(seat, fight, figures_on_show))
    seen = [row for row in now.combatants.values() if _on_board(seat, row)]
    peopled = {row.melee for row in seen if not row.left}
    numbers = [each for each in now.names if each in peopled] or sorted({row.melee for row in seen})
    return Board(
        fight_id=fight.pk,
        round=fight.round,
        rolled=fight.rolled,
        paused=fight.paused,
        clashes=[_clash(seat, now, number, key, len(numbers) > 1) for key, number in enumerate(numbers, 1)],
        has_losers=seat.is_gm and bool(now.shares),
        offers=offers(seat, now),
        decided=_decided(now) if seat.is_gm else _seems_decided(now, seen),
        waiting=awaited_answers(seat, now) if seat.is_gm and not fight.rolled else "",
        has_undone_dice=seat.is_gm
        and not (fight.rolled or fight.paused)
        and undone_dice(seat, fight) is not None,
    )


def roll_in_words(plan: Plan) -> str:
    if plan.idle:
        return f"none ({plan.idle.lower()})"
    adds = Number(plan.adds).value
    roll = f"{plan.dice}d{signed(adds) if adds else ''}" if plan.dice else str(adds)
    return roll + (f" ÷ {2 ** len(plan.halvings)}" if plan.halvings else "")


def condition(view: tnt.View) -> str:
    if view.state != tnt.State.WELL:
        return view.state.value
    left = view.health.value / view.full_health
    return "unhurt" if left >= 1 else next(word for above, word in _CONDITIONS if left > above)


def _on_board(seat: Seat, row: Combatant) -> bool:
    return row.left != TAKEN_OUT and (seat.is_gm or not row.hidden)


def _decided(now: Melee) -> str:
    if Side.PARTY in now.beaten:
        return "Nobody in the party is left standing."
    return "No foe is left standing." if now.beaten else ""


def _seems_decided(now: Melee, seen: list[Combatant]) -> str:
    sides, standing = {row.side for row in seen}, {row.side for row in seen if row.pk in now.standing}
    if Side.PARTY in sides - standing:
        return "Nobody in the party is left standing."
    return "No foe in sight is left standing." if Side.FOES in sides - standing else ""


def _clash(seat: Seat, now: Melee, number: int, key: int, split: bool) -> Clash:
    played = now.rounds.get(number) if now.contested(number) else None
    outcome = now.main_contest(number, seat.is_gm) if played else None
    struggles, scene = (
        now.struggles(number, seat.is_gm) if played else [],
        now.fight.melees.get(str(number), {}),
    )
    holds = [struggle_in_words(now, each, seat.is_gm) for each in struggles]
    grapples = (
        [f"In a grapple: {verdict(each)}" for each in now.grapples(number, seat.is_gm)] if played else []
    )
    totals = outcome or (_strength_against_strength(now, struggles) if struggles else None)
    in_sight = sides_in_sight(now.combatants.values(), number)
    return Clash(
        key=key,
        number=number,
        name=(now.names.get(number, f"Melee {key}") if split else scene.get("name", "")),
        troubles=troubles(scene, set(Side) if seat.is_gm else in_sight),
        ranks=[_rank(seat, now, side, number, f"{side.value}-{key}", totals) for side in Side],
        verdict=verdict(outcome) if outcome else " ".join(holds),
        asides=grapples + (holds if outcome else []),
    )


def _strength_against_strength(now: Melee, struggles: list[Struggle]) -> Outcome:
    """The sides' totals where holds are all that a melee has. With several there is no one winner."""
    rolls = [now.rolls[pk] for each in struggles for pk in (each.hold.holder, each.hold.held)]
    totals = {
        side: Number(
            tuple(Line(roll.fighter.name, roll.shown.value) for roll in rolls if roll.fighter.side == side)
        )
        for side in Side
    }
    return Outcome(totals, None if struggles[1:] else rolls[struggles[0].freed].fighter.side, 0, ())


def _rank(seat: Seat, now: Melee, side: Side, number: int, key: str, outcome: Outcome | None) -> Rank:
    members = [each for each in now.combatants.values() if (each.side, each.melee) == (side, number)]
    in_sight = [each for each in members if _on_board(seat, each)]
    return Rank(
        side=side.value,
        name=SIDE_NAMES[side],
        places=[_shared_place(seat, now, each, f"{key}-{index}") for index, each in enumerate(in_sight, 1)],
        total=outcome.totals[side].value if outcome else None,
        working=_working(seat, side, members, outcome.totals[side]) if outcome else None,
        won=outcome is not None and outcome.winner == side,
    )


def _working(seat: Seat, side: Side, members: list[Combatant], total: Number) -> Number | None:
    """A hidden ally who adds nothing is passed over, since withholding the working would tell of them."""
    if seat.is_gm:
        return total
    hidden = {str(each) for each in members if each.hidden}
    secret = {str(each) for each in members if not reads(seat, each.character)}
    lines = tuple(line for line in total.lines if line.amount or line.source not in hidden)
    return Number(lines) if side == Side.PARTY and all(line.source not in secret for line in lines) else None


def _shared_place(seat: Seat, now: Melee, combatant: Combatant, key: str) -> Place:
    seen_as = (seat.is_gm, controls(seat, combatant.character))
    return shared(seat, (Place, combatant.pk, seen_as), lambda: _place(seat, now, combatant, key))


def _place(seat: Seat, now: Melee, combatant: Combatant, key: str) -> Place:
    character, fighter = combatant.character, now.fighters[combatant.pk]
    mine, able = controls(seat, character), fighter.able and not combatant.left
    before_roll = able and not (now.fight.rolled or now.fight.paused)
    may_declare = mine and (before_roll or (able and seat.is_gm))
    played = character.controller_id is not None and reads(seat, character)
    return Place(
        key=key,
        name=character.name,
        able=able,
        away=fighter.able and combatant.left not in ("", "subdued"),
        condition=combatant.left or condition(fighter.view),
        numbers=_numbers(seat, now, combatant, fighter) if reads(seat, character) else None,
        character_id=character.pk if mine else None,
        may_type=may_declare and (seat.is_gm or seat.campaign.options.typed_dice),
        shown=Shown(character.shown).value if seat.is_gm and character.npc else "",
        ready=_ready(now, combatant) if played and before_roll else None,
        may_declare=may_declare,
        choices=_choices(fighter) if may_declare else [],
        offer=combatant.offer and reads(seat, character),
    )


def _ready(now: Melee, combatant: Combatant) -> bool:
    return combatant.ready and combatant.pk not in now.lapses


def _choices(fighter: Fighter) -> list[tuple[str, str]]:
    labels, shot = dict(_COMMON), usual_shot(fighter)
    if shot and shot.missile.thrown:
        labels["shoot"] = f"Throw {shot.key}"
    return [pair for pair in labels.items() if not why_closed(fighter, pair[0])]


def _numbers(seat: Seat, now: Melee, combatant: Combatant, fighter: Fighter) -> Numbers:
    view, share, roll = fighter.view, now.shares.get(combatant.pk), now.rolls.get(combatant.pk)
    name, stale = str if seat.is_gm else public_name, now.stale_dice(combatant.pk)
    played = roll.fighter if roll else fighter
    changes = (lapse_in_words(now, combatant.pk, name), stale_dice_in_words(combatant) * stale)
    return Numbers(
        view=view,
        unit="MR" if combatant.character.is_creature else "CON",
        fights_as=view.fighting_mr if isinstance(view, tnt.CreatureSheet) and view.boss else None,
        roll=roll,
        typed=combatant.typed and not stale,
        share=share,
        falls=share is not None and share.falls,
        doing=in_words(combatant, played, now.combatants, name),
        feat=combatant.declaration.get("feat", ""),
        plan="STR" if dice_for(played) == "STR" else roll_in_words(plan_for(played)),
        changed=" ".join(filter(None, changes)),
        notes=_notes(now, combatant, fighter) + (list(combatant.character.abilities) if seat.is_gm else []),
    )


def _notes(now: Melee, combatant: Combatant, fighter: Fighter) -> list[str]:
    played, carried = now.rounds.get(combatant.melee), fighter.carried
    burning = any(effect.kind == EffectKind.BURNING for effect in now.figures[fighter.id].effects)
    notes = {
        "pinned": carried.held_by is not None,
        "reloading": carried.reloading,
        "off balance": carried.stunted,
        "spell interrupted": played is not None and fighter.id in played.interrupted,
        "a burn will break the spell": burning and fighter.declaration.act == Act.CAST,
        "gets away": played is not None and fighter.id in played.leaving,
        "pins the foe": played is not None and any(hold.holder == fighter.id for hold in played.holds_made),
    }
    return [note for note, holds in notes.items() if holds]
