"""The fight as one person may see it. Whatever is secret from them is not in these values."""

from dataclasses import dataclass

from campaign.access import Seat
from campaign.live.memo import shared
from characters.access import reads
from characters.loaded import load_on_show
from combat.at_once import Looking, Tab, on_screen, tabs
from combat.fights.bands import FightBand, fight_bands
from combat.fights.melees import sides_in_sight, troubles
from combat.fights.on_table import on_table
from combat.fights.places import CombatantView, place_on_board
from combat.fights.summary import Summary, record
from combat.models import Combatant, Fight
from combat.models.fights import TAKEN_OUT
from combat.rounds.melee import SIDE_NAMES, Melee, melee, verdict
from combat.rounds.offers import Offer, offers
from combat.rounds.recheck import foresee
from combat.rounds.roll import awaited_answers
from combat.rounds.undone_dice import undone_dice
from combat.rounds.wording import struggle_in_words
from rules.explain import Line, Number
from rules.tnt.combat import Outcome, Side, Struggle


@dataclass(frozen=True)
class SideView:
    """One side. `working` is the total's explanation, for those who may know all that could be in it."""

    side: str
    name: str
    places: list[CombatantView]
    total: int | None
    working: Number | None
    won: bool

    @property
    def bands(self) -> list[FightBand]:
        return fight_bands(self.places)


@dataclass(frozen=True)
class MeleeView:
    """One melee. `key` counts only those in sight."""

    key: int
    number: int
    name: str
    troubles: list[str]
    ranks: list[SideView]
    verdict: str
    # How the grapples and holds went, beside the main contest.
    asides: list[str]


@dataclass(frozen=True)
class Board:
    fight_id: int
    round: int
    rolled: bool
    paused: bool
    melee_views: list[MeleeView]
    offers: list[Offer]
    # Why the fight cannot go on. For players it goes by those in sight.
    decided: str
    # For GMs: the answers that the next roll waits for, and whether anyone stands to lose points.
    waiting: str
    has_losers: bool
    # For GMs: whether this round has an undone roll whose dice could be kept.
    has_undone_dice: bool

    @property
    def ranks(self) -> list[SideView]:
        return [rank for melee_view in self.melee_views for rank in melee_view.ranks]

    @property
    def verdict(self) -> str:
        return self.melee_views[0].verdict if len(self.melee_views) == 1 else ""

    @property
    def awaited(self) -> list[CombatantView]:
        places = (place for rank in self.ranks for place in rank.places)
        return [] if self.decided else [place for place in places if place.ready is False]

    @property
    def mine_awaited(self) -> bool:
        return any(place.may_declare for place in self.awaited)


@dataclass(frozen=True)
class Stage:
    """What the table shows of its fights. `party` is the number of the one that fought."""

    shown: Board | Summary | None
    tabs: list[Tab]
    party: int | None
    # The ids of the party's own who took part.
    fought: list[int]


def board(seat: Seat) -> Board | None:
    shown = stage(seat).shown
    return shown if isinstance(shown, Board) else None


def stage(seat: Seat, look: Looking | None = None) -> Stage:
    """One fight, or how it ended, and the way to the others."""
    every = on_table(seat)
    chosen = on_screen(seat, every, look or Looking())
    if chosen is None:
        return Stage(None, tabs(seat, every, None), None, [])
    shown = record(seat, chosen.row) if chosen.row.ended else board_of(seat, chosen.row)
    fought = [each.pk for each in chosen.people if not (each.foe or each.npc or each.dead)]
    return Stage(shown, tabs(seat, every, chosen), next(iter(chosen.parties), None), fought)


def board_of(seat: Seat, fight: Fight) -> Board:
    """For a fight that is not over, though it may be waiting."""
    now = shared(seat, (Melee, fight.pk), lambda: foresee(seat, melee(seat, fight, load_on_show)))
    seen = [row for row in now.combatants.values() if _on_board(seat, row)]
    peopled = {row.melee for row in seen if not row.left}
    numbers = [each for each in now.names if each in peopled] or sorted({row.melee for row in seen})
    return Board(
        fight_id=fight.pk,
        round=fight.round,
        rolled=fight.rolled,
        paused=fight.paused,
        melee_views=[
            _melee_view(seat, now, number, key, len(numbers) > 1) for key, number in enumerate(numbers, 1)
        ],
        has_losers=seat.is_gm and bool(now.shares),
        offers=offers(seat, now),
        decided=_decided(seat, now, seen),
        waiting=awaited_answers(seat, now) if seat.is_gm and not fight.rolled else "",
        has_undone_dice=seat.is_gm
        and not (fight.rolled or fight.paused)
        and undone_dice(seat, fight) is not None,
    )


def _on_board(seat: Seat, row: Combatant) -> bool:
    return row.left != TAKEN_OUT and (seat.is_gm or not row.hidden)


def _decided(seat: Seat, now: Melee, seen: list[Combatant]) -> str:
    standing = {row.side for row in seen if row.pk in now.standing}
    beaten = now.beaten if seat.is_gm else {row.side for row in seen} - standing
    if Side.PARTY in beaten:
        return "Nobody in the party is left standing."
    return f"No foe{'' if seat.is_gm else ' in sight'} is left standing." if beaten else ""


def _melee_view(seat: Seat, now: Melee, number: int, key: int, split: bool) -> MeleeView:
    played = now.contested(number) and number in now.rounds
    outcome = now.main_contest(number, seat.is_gm) if played else None
    struggles = now.struggles(number, seat.is_gm) if played else []
    grapples = now.grapples(number, seat.is_gm) if played else []
    scene = now.fight.melees.get(str(number), {})
    holds = [struggle_in_words(now, each, seat.is_gm) for each in struggles]
    totals = outcome or (_strength_against_strength(now, struggles) if struggles else None)
    in_sight = sides_in_sight(now.combatants.values(), number)
    return MeleeView(
        key=key,
        number=number,
        name=(now.names.get(number, f"Melee {key}") if split else scene.get("name", "")),
        troubles=troubles(scene, set(Side) if seat.is_gm else in_sight),
        ranks=[_rank(seat, now, side, number, f"{side.value}-{key}", totals) for side in Side],
        verdict=verdict(outcome) if outcome else " ".join(holds),
        asides=[f"In a grapple: {verdict(each)}" for each in grapples] + (holds if outcome else []),
    )


def _strength_against_strength(now: Melee, struggles: list[Struggle]) -> Outcome:
    """The sides' totals where holds are all that a melee has. With several there is no one winner."""
    rolls = [now.rolls[pk] for each in struggles for pk in (each.hold.holder, each.hold.held)]
    lines = [(roll.fighter.side, Line(roll.fighter.name, roll.shown.value)) for roll in rolls]
    totals = {side: Number(tuple(line for own, line in lines if own == side)) for side in Side}
    return Outcome(totals, None if struggles[1:] else rolls[struggles[0].freed].fighter.side, 0, ())


def _rank(seat: Seat, now: Melee, side: Side, number: int, key: str, outcome: Outcome | None) -> SideView:
    members = [each for each in now.combatants.values() if (each.side, each.melee) == (side, number)]
    in_sight = [each for each in members if _on_board(seat, each)]
    return SideView(
        side=side.value,
        name=SIDE_NAMES[side],
        places=[place_on_board(seat, now, each, f"{key}-{index}") for index, each in enumerate(in_sight, 1)],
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
