"""A round: real dice, the roll, the GM's corrections, and the damage."""

from collections.abc import Collection, Mapping

from campaign.block import Act
from campaign.lines import working
from campaign.refusal import Refusal
from characters import access as character_access
from characters.actions.harm import hurt
from characters.models import Character
from characters.telling import tell
from combat.melee import Melee, fighter_of, melee, verdict
from combat.models import Combatant, Fight
from rules.tnt.combat import FighterRoll, Side, rescore_round, roll_fighter

_SEEDS = 2**48


def type_dice(act: Act, combatant: Combatant) -> None:
    """Take `act.dice` as this combatant's roll for the round."""
    character_access.must_control(act.seat, combatant.character)
    fight = combatant.fight
    if fight.rolled and not act.seat.is_gm:
        raise Refusal("This round has been rolled. Only the GM can change its dice now.")
    if fight.move is not None:
        act.join_move(fight.move)
    fighter = fighter_of(act.seat, combatant)
    if not fighter.able:
        raise Refusal(f"{combatant} is {fighter.view.state.value}, and cannot fight.")
    roll = roll_fighter(fighter, act.dice)
    _keep(combatant, roll, typed=True)
    _tell_roll(act, combatant.character, roll, f"{combatant} rolls for round {fight.round}", folded=False)


def roll_round(act: Act, fight: Fight) -> None:
    """Throw for everyone who has not typed real dice. Nobody is hurt until the round is applied."""
    act.seat.must_be_gm()
    if fight.rolled:
        raise Refusal(f"Round {fight.round} has already been rolled.")
    before = melee(act.seat, fight)
    if before.beaten:
        raise Refusal("One side has nobody left standing. End the fight, or bring someone in.")
    faces = {pk: combatant.faces for pk, combatant in before.combatants.items()}
    for roll in rescore_round(before.fighters.values(), faces, act.dice):
        combatant = before.combatants[roll.fighter.id]
        _keep(combatant, roll, combatant.typed)
    fight.move, fight.seed = act.event.number, act.server_dice.roll(_SEEDS)
    fight.save()
    after = melee(act.seat, fight)
    act.say("round", f"Round {fight.round} is rolled: {_totals(after)}.")
    _tell_rolls(act, after, after.rolls)


def reroll(act: Act, fight: Fight, characters: Collection[Character]) -> None:
    """Throw again for these. The losses that the GM had set go with the old dice."""
    before = _rolled(act, fight)
    again = [pk for pk in before.rolls if before.combatants[pk].character in characters]
    if not again:
        raise Refusal("Choose someone who is still fighting.", "characters")
    for pk, combatant in before.combatants.items():
        combatant.ruled_loss = None
        if pk in again:
            _keep(combatant, roll_fighter(before.fighters[pk], act.dice), typed=False)
        combatant.save()
    after = melee(act.seat, fight)
    act.say("round", f"Round {fight.round} is rolled again: {_totals(after)}.")
    _tell_rolls(act, after, again)


def set_losses(act: Act, fight: Fight, losses: Mapping[Character, int | None]) -> None:
    """Overrule what these losers lose. None goes back to the rules' figure."""
    now = _rolled(act, fight)
    for share, shown in zip(now.by_the_rules.shares, now.outcome.shares, strict=True):
        combatant = now.combatants[share.fighter.id]
        if combatant.character not in losses:
            continue
        asked = losses[combatant.character]
        loss = share.loss.value if asked is None else asked
        if loss != shown.loss.value:
            combatant.ruled_loss = None if loss == share.loss.value else loss
            combatant.save()
            text = f"The GM sets {combatant}'s loss in round {fight.round} to {loss:,}."
            tell(act, combatant.character, "round", text)


def apply_damage(act: Act, fight: Fight) -> None:
    """Deal the previewed losses and begin the next round. The caller passes the round's time."""
    now = _rolled(act, fight)
    act.say("round", f"Round {fight.round}: {_totals(now)}. {verdict(now.outcome)}")
    for share in now.outcome.shares:
        character, steps = now.combatants[share.fighter.id].character, working(share.loss)
        if share.loss.value:
            hurt(act, character, share.loss.value, working=steps)
        elif share.damage:
            tell(act, character, "harm", f"{character} is unharmed.", working=steps)
    _tell_rolls(act, now, now.rolls)
    for combatant in now.combatants.values():
        combatant.faces, combatant.typed, combatant.ruled_loss = [], False, None
        combatant.save()
    fight.round, fight.move, fight.seed = fight.round + 1, None, None
    fight.save()


def _rolled(act: Act, fight: Fight) -> Melee:
    """The round that is waiting to be applied. This Event becomes a step of its move."""
    act.seat.must_be_gm()
    if fight.move is None:
        raise Refusal(f"Round {fight.round} has not been rolled yet.")
    act.join_move(fight.move)
    return melee(act.seat, fight)


def _keep(combatant: Combatant, roll: FighterRoll, typed: bool) -> None:
    combatant.faces, combatant.typed = list(roll.faces), typed
    combatant.save()


def _totals(now: Melee) -> str:
    totals = now.outcome.totals
    return f"the party {totals[Side.PARTY].value:,}, the foes {totals[Side.FOES].value:,}"


def _tell_rolls(act: Act, now: Melee, ids: Collection[int]) -> None:
    for pk in ids:
        character = now.combatants[pk].character
        _tell_roll(act, character, now.rolls[pk], character.name, folded=True)


def _tell_roll(act: Act, character: Character, roll: FighterRoll, lead: str, folded: bool) -> None:
    tell(
        act,
        character,
        "roll",
        f"{lead}: {roll.fighter.view.melee}",
        throws=roll.rolled.throws,
        total=roll.total.value,
        working=working(roll.total),
        folded=folded,
    )
