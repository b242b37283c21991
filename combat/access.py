"""From an id in a request to a fight or a combatant."""

from django.db.models import QuerySet

from campaign.access import Seat, one
from campaign.refusal import Refusal
from characters import access as character_access
from characters.models import Character
from combat.models import Combatant, Fight


def under_way(seat: Seat) -> Fight | None:
    return Fight.objects.filter(campaign=seat.campaign, ended=False).first()


def fight(seat: Seat, fight_id: int) -> Fight:
    found = one(Fight.objects.all(), campaign=seat.campaign, pk=fight_id)
    if found.ended:
        raise Refusal("That fight is over.")
    return found


def fight_to_run(seat: Seat, fight_id: int) -> Fight:
    seat.must_be_gm()
    return fight(seat, fight_id)


def round_to_run(seat: Seat, fight_id: int, number: int) -> Fight:
    """The fight, if it is still in the round that the GM was looking at."""
    found = fight_to_run(seat, fight_id)
    if number < found.round:
        raise Refusal(f"Round {number} has already been applied.")
    if number > found.round:
        raise Refusal(f"The fight is in round {found.round}, not round {number}.")
    return found


def combatants(fight: Fight) -> QuerySet[Combatant]:
    """Secrets included: show them only through `combat.board`."""
    rows = Combatant.objects.filter(fight=fight).select_related("character__purse")
    # Magic can send a creature away in the middle of a fight.
    return rows if fight.ended else rows.filter(character__dismissed=False)


def combatant_to_change(seat: Seat, fight_id: int, character_id: int) -> Combatant:
    character = character_access.character_to_change(seat, character_id)
    return one(combatants(fight(seat, fight_id)), character=character)


def bystanders(seat: Seat, fight: Fight) -> QuerySet[Character]:
    return character_access.in_play(seat).exclude(pk__in=combatants(fight).values("character"))
