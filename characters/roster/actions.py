"""Who plays which character."""

from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.models import Membership, Role
from characters import access
from characters.gear.reach import must_be_admitted
from characters.lines import tell
from characters.models import Character, Shown, Standing


def players(seat: Seat) -> dict[int, Membership]:
    """The members who can play a character, by user id."""
    return {member.user_id: member for member in seat.members if member.role != Role.SPECTATOR}


def player_named(seat: Seat, player_id: int) -> Membership:
    if player_id not in players(seat):
        raise Refusal("Choose someone who has a player's or a GM's seat.", "player_id")
    return players(seat)[player_id]


def give_character(act: ActionContext, character: Character, player_id: int) -> None:
    player = _next_player(act, character, player_id)
    if character.player_id != player_id:
        character.player_id, character.borrower_id = player_id, None
        character.save()
        tell(act, character, "character", f"{player} now plays {character}.")


def lend(act: ActionContext, character: Character, player_id: int) -> None:
    borrower = _next_player(act, character, player_id)
    if player_id == character.player_id:
        raise Refusal(f"{character} is {borrower}'s own. Choose someone else.", "player_id")
    if character.borrower_id != player_id:
        character.borrower_id = player_id
        character.save()
        tell(act, character, "character", f"{character} is lent to {borrower}.")


def end_loan(act: ActionContext, character: Character) -> None:
    if not access.owns(act.seat, character):
        access.must_control(act.seat, character)
    if character.borrower_id:
        character.borrower_id = None
        character.save()
        tell(act, character, "character", f"{character} is no longer on loan.")


def set_standing(act: ActionContext, character: Character, standing: str) -> None:
    access.must_own(act.seat, character)
    if character.is_creature:
        raise Refusal(f"{character} has a Monster Rating. Only someone with a full sheet sits out.")
    must_be_admitted(character)
    if character.standing != standing:
        if character.dead and character.standing == Standing.RETIRED:
            act.forbid("dead", f"{character} is dead, and must be raised first.", of=character)
        character.standing = standing
        character.save()
        news = {Standing.BENCHED.value: "sits out for now", Standing.RETIRED.value: "retires"}
        tell(act, character, "character", f"{character} {news.get(standing, 'is back at the table')}.")


@gm_only
def show_npc(act: ActionContext, character: Character, shown: str) -> None:
    if not character.npc:
        raise Refusal(f"{character} is a player's character, which the whole table sees.")
    if character.shown != shown:
        character.shown = shown
        character.save()
        text = f"What players get of {character}: {Shown(shown).label.lower()}."
        tell(act, character, "character", text, f"{character} is known by name.")


def _next_player(act: ActionContext, character: Character, player_id: int) -> Membership:
    access.must_own(act.seat, character)
    if character.npc:
        raise Refusal(f"{character} is the GM's own. Only a player's character changes hands.")
    if not act.seat.is_gm:
        must_be_admitted(character)
    return player_named(act.seat, player_id)
