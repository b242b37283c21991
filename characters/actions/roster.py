"""Who plays which character."""

from campaign.access import Seat
from campaign.block import Act
from campaign.models import Membership, Role
from campaign.refusal import Refusal
from characters.models import Character
from characters.telling import tell


def players(seat: Seat) -> dict[int, Membership]:
    """The members who can play a character, by user id."""
    return {member.user_id: member for member in seat.members if member.role != Role.SPECTATOR}


def player_named(seat: Seat, player_id: int) -> Membership:
    if player_id not in players(seat):
        raise Refusal("Choose someone who has a player's or a GM's seat.", "player_id")
    return players(seat)[player_id]


def give_character(act: Act, character: Character, player_id: int) -> None:
    act.seat.must_be_gm()
    if character.npc:
        raise Refusal(f"{character} is the GM's own. Only a player's character changes hands.")
    player = player_named(act.seat, player_id)
    if character.player_id != player_id:
        character.player_id = player_id
        character.save()
        tell(act, character, "character", f"{player} now plays {character}.")
