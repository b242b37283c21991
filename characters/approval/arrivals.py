"""What a player can do about a new character that a GM has not approved."""

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters import access
from characters.creation.enrolment import dismiss
from characters.lines import tell
from characters.models import ChangeRequest, Character
from characters.sheet import edits


def send_again(act: ActionContext, request: ChangeRequest) -> None:
    """As a new request, so that a GM's button for the old one cannot approve what they have not seen."""
    character = _arriving(act, request)
    if not request.declined:
        raise Refusal(f"{character} is already waiting for the GM.")
    request.delete()
    if edits.must_ask(act.seat):
        edits.hold(act, character, "sent again")
    else:
        edits.admit(act, character)


def remove(act: ActionContext, request: ChangeRequest) -> None:
    character = _arriving(act, request)
    access.must_own(act.seat, character)
    tell(act, character, "character", f"{character} leaves without joining the game.")
    dismiss(act, character)
    request.delete()


def _arriving(act: ActionContext, request: ChangeRequest) -> Character:
    access.must_control(act.seat, request.character)
    if not request.is_arrival:
        raise Refusal("That request is for an edit, not for a new character.")
    return request.character
