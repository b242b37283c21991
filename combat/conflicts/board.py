"""The conflict as one person may see it. Secrets are taken out here, before the template."""

from dataclasses import dataclass, field

from django.utils.safestring import SafeString

from campaign.access import Seat
from campaign.chat.actions import Secrecy
from campaign.live.felt import felt
from campaign.log.lines import StoredThrow
from characters.access import controls, reads
from characters.faces.bands import gathered
from characters.faces.drawing import portrait
from characters.faces.names import in_order
from characters.lines import public_name
from characters.models import OpposedTest, Shown
from characters.pool import opposed_tests
from characters.pool.hands import contest_in_words, dice_in_words, hand_of
from characters.pool.health import in_words
from characters.pool.loaded import LoadedPoolCharacter, load_pool_characters
from combat.at_once import Looking, Tab, on_screen, tabs
from combat.bands import FULL_PIP, SEEN_AS, Look, build_of, kind_for
from combat.conflicts import access
from combat.conflicts.actions import approach_of
from combat.conflicts.on_table import on_table
from combat.models import Conflict, Contender
from rules.pool import Health, odds
from rules.pool.skill_tests import DicePool

# Older results are shown only while the GM has yet to deal with them.
LATEST_RESULTS = 4
# By `Health.left`.
_PIPS = (0, 1, 2, FULL_PIP)


@dataclass
class ContenderView:
    """`hand` and `approach` are there only for those who may know its numbers."""

    id: int
    character_id: int
    name: str
    foe: bool
    npc: bool
    health: Health
    hidden: bool
    mine: bool
    hand: DicePool | None
    approach: str
    # For the round of a conflict that runs itself.
    ready_for: int
    played: bool
    look: Look
    # Whom it can face: their id, their name and the odds.
    rivals: list[tuple[int, str, str]] = field(default_factory=list)
    # By id: what each of them has in common with its like.
    likeness: dict[int, str] = field(default_factory=dict)

    @property
    def dice(self) -> str:
        return dice_in_words(self.hand.dice.value) if self.hand else ""

    @property
    def rivals_alike(self) -> list[list[tuple[int, str, str]]]:
        """Those of one name against whom the odds are the same are one choice, which opens."""
        return gathered(self.rivals, lambda rival: f"{self.likeness[rival[0]]} {rival[2]}")

    @property
    def felt(self) -> SafeString:
        return felt(self.health.vigour, self.health.label)


@dataclass(frozen=True)
class Result:
    id: int
    verdict: str
    rolls: list[tuple[str, list[StoredThrow], int]]
    # What one click would do to the loser.
    blow: str


@dataclass(frozen=True)
class Board:
    conflict: Conflict
    sides: dict[str, list[ContenderView]]
    results: list[Result]

    @property
    def unready(self) -> list[ContenderView]:
        """This person's own, in a conflict that runs itself."""
        own = (it for side in self.sides.values() for it in side if it.mine and it.played)
        return [it for it in own if it.health.can_act and it.ready_for != self.conflict.round]


@dataclass(frozen=True)
class Stage:
    shown: Board | None
    tabs: list[Tab]


def board(seat: Seat) -> Board | None:
    return stage(seat).shown


def stage(seat: Seat, look: Looking | None = None) -> Stage:
    """One conflict, and the way to the others."""
    every = on_table(seat)
    chosen = on_screen(seat, every, look or Looking())
    return Stage(board_of(seat, chosen.row) if chosen else None, tabs(seat, every, chosen))


def board_of(seat: Seat, conflict: Conflict) -> Board:
    places = _places(seat, conflict)
    likeness = {each.id: f"{each.look.kind or each.id} {each.health}" for each in places}
    for place in places:
        place.likeness = likeness
        if place.mine and place.health.can_act:
            facing = (each for each in places if each.foe != place.foe and each.health.can_act)
            place.rivals = [(each.id, each.name, _odds(place, each)) for each in facing]
    settled = access.rolled_tests(seat, conflict).order_by("-pk")
    if not seat.is_gm:
        unseen = {"first__shown": Shown.HIDDEN, "second__shown": Shown.HIDDEN}
        settled = settled.filter(secrecy=Secrecy.PUBLIC).exclude(**unseen)
    sides = {
        "The company": [each for each in places if not each.foe],
        "The opposition": [each for each in places if each.foe],
    }
    shown = [
        opposed for age, opposed in enumerate(settled) if age < LATEST_RESULTS or _is_open(seat, opposed)
    ]
    return Board(conflict, sides, [_result(seat, opposed) for opposed in shown])


def _places(seat: Seat, conflict: Conflict) -> list[ContenderView]:
    rows = in_order(access.contenders(seat).filter(conflict=conflict))
    all_loaded = load_pool_characters(seat, [row.character for row in rows])
    return [_place(seat, row, loaded) for row, loaded in zip(rows, all_loaded, strict=True)]


def _place(seat: Seat, row: Contender, loaded: LoadedPoolCharacter) -> ContenderView:
    hand = hand_of(loaded, approach_of(row)) if reads(seat, row.character) else None
    return ContenderView(
        id=row.pk,
        character_id=row.character_id,
        name=row.character.name,
        foe=row.foe,
        npc=row.character.npc,
        health=loaded.health,
        hidden=row.character.shown == Shown.HIDDEN,
        mine=controls(seat, row.character),
        hand=hand,
        approach=str(approach_of(row)) if hand else "",
        ready_for=row.ready_for,
        played=row.character.controller_id is not None,
        look=_look(seat, row, loaded.health, hand),
    )


def _look(seat: Seat, row: Contender, health: Health, hand: DicePool | None) -> Look:
    who, marks = row.character, []
    if hand:
        gear = f"{hand.gear} +{hand.raises}" if hand.raises else ""
        marks = [str(approach_of(row)), dice_in_words(hand.dice.value), gear]
    return Look(
        kind_for(who),
        portrait(who),
        health.value.replace("_", " "),
        _PIPS[health.left],
        tuple(filter(None, [*marks, SEEN_AS[who.shown] * seat.is_gm])),
        build_of(who) if hand else "",
        who.unseen,
    )


def _odds(place: ContenderView, rival: ContenderView) -> str:
    return contest_in_words(odds.contest(place.hand, rival.hand)) if place.hand and rival.hand else ""


def _is_open(seat: Seat, opposed: OpposedTest) -> bool:
    """What players see must not depend on the health of someone hidden."""
    if opposed.dealt or opposed.loser is None or (opposed.loser.shown == Shown.HIDDEN and not seat.is_gm):
        return False
    return Health(opposed.loser.health).can_act


def _result(seat: Seat, opposed: OpposedTest) -> Result:
    names = [each.name if seat.is_gm else public_name(each) for each in opposed.pair]
    rolls = [
        (character.name, side["throws"], side["successes"])
        for character, side in zip(opposed.pair, opposed.sides, strict=True)
        if reads(seat, character)
    ]
    loser = opposed.loser if seat.is_gm and _is_open(seat, opposed) else None
    blow = f"Make {loser} {in_words(Health(loser.health).worse())}" if loser else ""
    return Result(opposed.pk, opposed_tests.verdict(opposed, names), rolls, blow)
