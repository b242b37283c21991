"""One combatant on the board, as one person may see it."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from campaign.access import Seat
from campaign.live.felt import felt
from campaign.live.memo import shared
from campaign.templatetags.ui import signed
from characters.access import controls, reads
from characters.faces.drawing import portrait
from characters.lines import public_name
from characters.models import Character, Shown
from combat.bands import FULL_PIP, SEEN_AS, Look, build_of, kind_for
from combat.models import Combatant
from combat.rounds.melee import Melee, dice_for
from combat.rounds.wording import Naming, in_words, lapse_in_words, stale_dice_in_words
from rules import tnt
from rules.explain import Number
from rules.tnt.combat import CombatAction, Fighter, FighterRoll, Plan, Share, plan_for, why_closed
from rules.tnt.combat.choices import usual_shot

# Each word holds above this part of full health.
_CONDITIONS = ((2 / 3, "scratched"), (1 / 3, "wounded"), (0, "badly wounded"))
_PIPS = {word: pip for pip, (_, word) in enumerate(reversed(_CONDITIONS), 1)}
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

    @property
    def idle(self) -> bool:
        return self.plan.startswith("none")

    @property
    def will_roll(self) -> str:
        """Without a reason that would only repeat the declaration."""
        return self.plan.replace("none", "no roll", 1).removesuffix(" (doing nothing)")


@dataclass(frozen=True)
class CombatantView:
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
    look: Look

    @property
    def felt(self) -> SafeString:
        """Running away is no harm."""
        if self.away:
            return SafeString("")
        return felt(self.numbers.view.health.value) if self.numbers else felt(self.look.pip, self.condition)

    @property
    def other_views(self) -> list[tuple[str, str]]:
        return [(shown.value, label) for shown, label in _VIEWS.items() if self.shown not in ("", shown)]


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


def place_on_board(seat: Seat, now: Melee, combatant: Combatant, key: str) -> CombatantView:
    seen_as = (seat.is_gm, controls(seat, combatant.character))
    return shared(seat, (CombatantView, combatant.pk, seen_as), lambda: _place(seat, now, combatant, key))


def _place(seat: Seat, now: Melee, combatant: Combatant, key: str) -> CombatantView:
    character, fighter = combatant.character, now.fighters[combatant.pk]
    mine, able = controls(seat, character), fighter.able and not combatant.left
    before_roll = able and not (now.fight.rolled or now.fight.paused)
    may_declare = mine and (before_roll or (able and seat.is_gm))
    played = character.controller_id is not None and reads(seat, character)
    state = combatant.left or condition(fighter.view)
    numbers = _numbers(seat, now, combatant, fighter) if reads(seat, character) else None
    pip = _PIPS.get(state, FULL_PIP) * able
    return CombatantView(
        key=key,
        name=character.name,
        able=able,
        away=fighter.able and combatant.left not in ("", "subdued"),
        condition=state,
        numbers=numbers,
        character_id=character.pk if mine else None,
        may_type=may_declare and (seat.is_gm or seat.campaign.options.typed_dice),
        shown=Shown(character.shown).value if seat.is_gm and character.npc else "",
        ready=now.is_ready(combatant.pk) if played and before_roll else None,
        may_declare=may_declare,
        choices=_choices(fighter) if may_declare else [],
        offer=combatant.offer and reads(seat, character),
        look=Look(
            kind_for(character),
            portrait(character),
            state,
            pip,
            _marks(seat, character, numbers) + _grappled(seat, now, combatant),
            build_of(character) if numbers else "",
            character.unseen,
        ),
    )


def _marks(seat: Seat, character: Character, numbers: Numbers | None) -> tuple[str, ...]:
    if numbers is None:
        return ()
    marks = [numbers.doing, numbers.will_roll * numbers.idle, numbers.changed, *numbers.notes]
    return tuple(filter(None, [*marks, SEEN_AS[character.shown] * seat.is_gm]))


def _grappled(seat: Seat, now: Melee, combatant: Combatant) -> tuple[str, ...]:
    """By those whose declarations every such reader sees."""
    rows = now.grapplers.get(combatant.pk, [])
    return tuple(f"grappled by {row}" for row in rows if seat.is_gm or row.character.shown == Shown.FULL)


def _effects(seat: Seat, now: Melee, combatant: Combatant) -> list[str]:
    """A player's character has them on its card."""
    effects = now.all_loaded[combatant.pk].effects if combatant.character.npc else []
    return list(dict.fromkeys(each.name for each in effects if seat.is_gm or not each.secret))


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
        doing=in_words(combatant, played, now.declared(combatant.pk), now.combatants, name),
        feat=combatant.declaration.get("feat", ""),
        plan="STR" if dice_for(played) == "STR" else roll_in_words(plan_for(played)),
        changed=" ".join(filter(None, changes)),
        notes=_notes(now, combatant, fighter)
        + _effects(seat, now, combatant)
        + _poison(now, combatant, name)
        + (list(combatant.character.abilities) if seat.is_gm else []),
    )


def _poison(now: Melee, combatant: Combatant, name: Naming) -> list[str]:
    """Its dice are thrown when the round is applied, so it is in nobody's loss yet."""
    played = now.rounds.get(combatant.melee)
    targets = [dose.target for dose in played.poisonings if dose.fighter == combatant.pk] if played else []
    return [
        "the poison is wiped off" if pk is None else f"also poisons {name(now.combatants[pk].character)}"
        for pk in targets
    ]


def _notes(now: Melee, combatant: Combatant, fighter: Fighter) -> list[str]:
    played, carried = now.rounds.get(combatant.melee), fighter.carried
    casting = fighter.declaration.act == CombatAction.CAST
    notes = {
        "pinned": carried.held_by is not None,
        "reloading": carried.reloading,
        "off balance": carried.stunted,
        "spell interrupted": (casting and fighter.shaken)
        or (played is not None and fighter.id in played.interrupted),
        "a burn will break the spell": casting and now.is_burning(fighter.id),
        "gets away": played is not None and fighter.id in played.leaving,
        "pins the foe": played is not None and any(hold.holder == fighter.id for hold in played.holds_made),
    }
    return [note for note, holds in notes.items() if holds]
