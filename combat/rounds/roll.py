"""A round until it is applied: real dice, the roll, lucky charms and the GM's corrections."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from characters import access as character_access
from characters.lines import tell
from characters.models import Character
from characters.saves.charms import rerolls_left, spend_reroll
from combat.models import Combatant, Fight
from combat.rounds.lines import step_of, tell_roll, tell_rolls, tell_totals
from combat.rounds.melee import Melee, dice_for, fighter_of, melee
from combat.rounds.recheck import review_round
from combat.rounds.undone_dice import undone_dice
from magic.casting.pending import unanswered
from rules.names import listed
from rules.tnt import attempt_save
from rules.tnt.combat import CombatAction, Fighter, FighterRoll, play_round, roll_fighter
from rules.tnt.combat.bulk import throws_in_bulk

MAX_TOTAL = 1_000_000
_SEEDS = 2**48


def type_dice(act: ActionContext, combatant: Combatant) -> None:
    """Take `act.dice` as this combatant's roll for the round, for what it has declared."""
    character_access.must_control(act.seat, combatant.character)
    fight = combatant.fight
    if fight.rolled and not act.seat.is_gm:
        raise Refusal("This round has been rolled. Only the GM can change its dice now.")
    step_of(act, fight)
    if fight.move is not None:
        act.join_move(fight.move)
    fighter = _fit(act, combatant)
    roll = _throw(act, fighter)
    if not roll.faces:
        raise Refusal(f"{combatant} rolls no dice in this round.")
    _keep(combatant, fighter, roll.faces, typed=True)
    tell_roll(act, combatant.character, roll, f"{combatant} rolls for round {fight.round}", folded=False)


@gm_only
def type_total(act: ActionContext, combatant: Combatant, total: int | None) -> None:
    """The GM's figure for the whole roll, before or after the dice. None takes it back."""
    fight = combatant.fight
    if total is not None and not 0 <= total <= MAX_TOTAL:
        raise Refusal(f"A total is from 0 to {MAX_TOTAL:,}.", "total")
    _fit(act, combatant)
    step_of(act, fight)
    if fight.move is not None:
        act.join_move(fight.move)
    if total != combatant.typed_total:
        combatant.typed_total, combatant.offer = total, False
        combatant.save()
        figure = "what the dice say" if total is None else f"{total:,}"
        text = f"The GM sets {combatant}'s total in round {fight.round} to {figure}."
        tell(act, combatant.character, "round", text)


def roll_round(act: ActionContext, fight: Fight, keep_dice: bool = False) -> Melee:
    """Throw for everyone who has not typed real dice. Nobody is hurt until the round is applied.

    `keep_dice` takes up the dice of this round's undone roll; `undone_dice` says if there is one.
    """
    before = _ready_to_roll(act, fight)
    kept = undone_dice(act.seat, fight) if keep_dice else {}
    if kept is None:
        raise Refusal(f"Round {fight.round} has no undone roll whose dice could be kept.")
    first = len(act.event.lines)
    _begin_roll(act, fight)
    fight.save()
    for pk in kept.keys() & before.combatants.keys():
        _take_up(act, before, pk, kept[pk])
    after = _throw_for_all(act, before)
    store_roll(after)
    _lead_with_totals(act, after, f"Round {fight.round} is rolled{' with the same dice' * keep_dice}", first)
    _tell_kept_losses(act, after)
    tell_rolls(act, after, after.rolls)
    return after


def roll_unstored(act: ActionContext, fight: Fight) -> Melee:
    """Roll without a word or a write. The caller applies the round at once, or calls `store_roll`."""
    before = _ready_to_roll(act, fight)
    _begin_roll(act, fight)
    return _throw_for_all(act, before)


def store_roll(now: Melee) -> None:
    now.fight.save()
    for row in now.combatants.values():
        row.save()


def reroll(act: ActionContext, fight: Fight, characters: Collection[Character]) -> None:
    """Throw again for these. The losses that the GM had set go with the old dice."""
    before = rolled(act, fight)
    again = [pk for pk in before.rolls if before.combatants[pk].character in characters]
    if not again:
        raise Refusal("Choose someone who is still fighting.", "characters")
    _throw_again(act, before, again, f"Round {fight.round} is rolled again")


def use_charm(act: ActionContext, combatant: Combatant) -> None:
    """Answer the offer by spending a re-roll. The second roll stands."""
    _take_offer(act, combatant)
    before = melee(act.seat, combatant.fight)
    if combatant.pk not in before.rolls or not before.rolls[combatant.pk].threw:
        raise Refusal(f"{combatant} has no roll to throw again.")
    combatant.charmed = True
    _throw_again(act, before, [combatant.pk], f"Round {before.fight.round}, after a lucky charm")
    _spend_charm(act, combatant)


def keep_roll(act: ActionContext, combatant: Combatant) -> None:
    """Answer the offer by keeping the roll, and the charm."""
    _take_offer(act, combatant)
    combatant.save()
    tell(act, combatant.character, "round", f"{combatant} keeps the roll.")


def edit_losses(act: ActionContext, fight: Fight, losses: Mapping[Character, int | None]) -> None:
    """Overrule what these lose, after armour. None goes back to the rules' figure."""
    now = rolled(act, fight)
    shown = now.shares
    for pk, share in now.shares_by_the_rules.items():
        combatant = now.combatants[pk]
        if combatant.character not in losses:
            continue
        asked = losses[combatant.character]
        loss = share.loss.value if asked is None else asked
        if not 0 <= loss <= MAX_TOTAL:
            raise Refusal(f"A loss is from 0 to {MAX_TOTAL:,}.")
        if loss != shown[pk].loss.value:
            combatant.ruled_loss = None if loss == share.loss.value else loss
            combatant.save()
            text = f"The GM sets {combatant}'s loss in round {fight.round} to {loss:,}."
            tell(act, combatant.character, "round", text)


@gm_only
def rolled(act: ActionContext, fight: Fight) -> Melee:
    """The round that is waiting to be applied. This Event becomes a step of its move."""
    if fight.move is None:
        raise Refusal(f"Round {fight.round} has not been rolled yet.")
    act.join_move(fight.move)
    step_of(act, fight)
    return melee(act.seat, fight)


def awaited_answers(seat: Seat, now: Melee) -> str:
    """For GMs. A spell counts from its own round, so the next waits until it is settled."""
    people = now.characters
    with untracked_reads():
        parts = [part for part in unanswered(seat) if part.casting.caster_id in people]
    for part in parts:
        part.mark_read()
    owed = (f"{part.character} to answer {part.casting.caster}'s {part.casting.power}" for part in parts)
    return f"This round waits for {listed(owed)}. Answer for them, or abandon the cast." if parts else ""


def drop_ruled_losses(act: ActionContext, rows: Iterable[Combatant]) -> None:
    for row in rows:
        if row.ruled_loss is not None:
            text = f"The loss of {row.ruled_loss:,} that the GM set for {row} no longer holds."
            tell(act, row.character, "round", text)
            row.ruled_loss = None
            row.save()


def must_be_running(fight: Fight) -> None:
    if fight.ended:
        raise Refusal("That fight is over.")
    if fight.paused:
        raise Refusal("This fight is paused. Resume it first.")


@gm_only
def _ready_to_roll(act: ActionContext, fight: Fight) -> Melee:
    must_be_running(fight)
    if fight.rolled:
        raise Refusal(f"Round {fight.round} has already been rolled.")
    now = melee(act.seat, fight)
    if now.beaten:
        raise Refusal("One side has nobody left standing. End the fight, or bring someone in.")
    if waiting := awaited_answers(act.seat, now):
        act.forbid("unanswered", waiting)
    return now


def _begin_roll(act: ActionContext, fight: Fight) -> None:
    fight.move, fight.seed, fight.rolled_round = act.event.group, act.server_dice.roll(_SEEDS), fight.round


def _throw_for_all(act: ActionContext, now: Melee) -> Melee:
    now = review_round(act, now)
    faces = {pk: row.faces for pk, row in now.combatants.items()}
    for pk in sorted(now.standing):
        if not faces[pk] and now.combatants[pk].seed is None:
            now.combatants[pk].seed = _seed_for(act, now.fighters[pk])
    # Only the seeds just drawn count here: where real dice were typed, they are for everyone else.
    seeded = {pk: replace(one, seed=now.combatants[pk].seed) for pk, one in now.fighters.items()}
    for group in replace(now, fighters=seeded).groups.values():
        for roll in play_round(group, faces, act.dice, now.typed_totals()).rolls:
            row = now.combatants[roll.fighter.id]
            row.faces = list(roll.faces)
            row.offer = bool(roll.threw and not row.charmed and rerolls_left(now.all_loaded[row.pk]))
    return now.with_dice()


def _seed_for(act: ActionContext, fighter: Fighter) -> int | None:
    """None where the dice are thrown one by one: when they are few, or real."""
    return act.server_dice.roll(_SEEDS) if throws_in_bulk(fighter) and not act.event.typed else None


def _throw_again(act: ActionContext, before: Melee, ids: list[int], lead: str) -> None:
    fighters = {pk: before.rolls[pk].fighter for pk in ids}
    for pk, fighter in fighters.items():
        seed = _seed_for(act, fighter)
        faces = _throw(act, fighter).faces if seed is None else ()
        _keep(before.combatants[pk], before.fighters[pk], faces, act.event.typed, seed)
    first = len(act.event.lines)
    drop_ruled_losses(act, before.combatants.values())
    after = before.with_dice()
    _lead_with_totals(act, after, lead, first)
    tell_rolls(act, after, ids)


def _lead_with_totals(act: ActionContext, now: Melee, lead: str, first: int) -> None:
    """They go before the entry's lines from `first` on."""
    notes = act.event.lines[first:]
    del act.event.lines[first:]
    tell_totals(act, now, lead)
    act.event.lines += notes


def _tell_kept_losses(act: ActionContext, now: Melee) -> None:
    """Those that came with the undone dice."""
    drop_ruled_losses(act, (row for pk, row in now.combatants.items() if pk not in now.shares))
    for row in now.combatants.values():
        if row.ruled_loss is not None:
            text = f"{row}'s loss stays at {row.ruled_loss:,}, as the GM set it."
            tell(act, row.character, "round", text)


def _throw(act: ActionContext, fighter: Fighter) -> FighterRoll:
    roll = roll_fighter(fighter, act.dice)
    if fighter.declaration.act not in (CombatAction.HOLD, CombatAction.ESCAPE) or roll.faces:
        return roll
    struggle = attempt_save(fighter.view, "STR", act.dice)
    return replace(roll, rolled=struggle.rolled, struggle=struggle)


def _take_up(act: ActionContext, now: Melee, pk: int, columns: Mapping[str, object]) -> None:
    """The undo gave back any charm that bought these dice, so keeping them spends it again."""
    row = now.combatants[pk]
    for name, value in columns.items():
        setattr(row, name, value)
    row.save()
    if row.charmed and rerolls_left(now.all_loaded[pk]):
        _spend_charm(act, row)


def _spend_charm(act: ActionContext, combatant: Combatant) -> None:
    charm = spend_reroll(act, combatant.character)
    tell(act, combatant.character, "round", f"{combatant} spends a re-roll from {charm}.")


def _take_offer(act: ActionContext, combatant: Combatant) -> None:
    character_access.must_control(act.seat, combatant.character)
    move = combatant.fight.move
    if move is None or not combatant.offer:
        raise Refusal(f"{combatant} has no re-roll on offer.")
    act.join_move(move)
    step_of(act, combatant.fight)
    combatant.offer = False


def _fit(act: ActionContext, combatant: Combatant) -> Fighter:
    fighter = fighter_of(act.seat, combatant)
    if combatant.left:
        raise Refusal(f"{combatant} is out of the fight.")
    if not fighter.able:
        raise Refusal(f"{combatant} is {fighter.view.state.value}, and cannot fight.")
    return fighter


def _keep(
    combatant: Combatant, fighter: Fighter, faces: Sequence[int], typed: bool, seed: int | None = None
) -> None:
    combatant.faces, combatant.seed = list(faces), seed
    combatant.typed, combatant.typed_for, combatant.typed_total = typed, dice_for(fighter) * typed, None
    combatant.save()
