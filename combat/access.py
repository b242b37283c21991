"""From an id in a request to a fight or a combatant."""

from collections.abc import Sequence

from django.db.models import IntegerField, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from campaign.access import Seat, one, seated, sole
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from characters import access as character_access
from characters.models import Character
from combat.models import Combatant, Fight
from plumbing.prepared import prepared


@seated
def _fight(seat: Seat, fight_id: int) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=seat.campaign, pk=fight_id)


def running(seat: Seat) -> Fight | None:
    """For a campaign with no GM, which has one fight at a time."""
    return next(iter(running_fights(seat)), None)


def running_fights(seat: Seat) -> list[Fight]:
    """Those that are neither over nor put by, oldest first."""
    return _running(seat)


@seated
def _running(seat: Seat) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=seat.campaign, ended=False, paused=False)


def fight_of(seat: Seat, character: Character) -> Fight | None:
    """The running fight that this character is in and has not left. Nobody is in two."""
    running = Fight.objects.filter(campaign=seat.campaign, ended=False, paused=False)
    return running.filter(combatants__character=character, combatants__left="").first()


def in_running_fights(seat: Seat) -> QuerySet[Combatant]:
    """Those who have not left, the fallen included."""
    return Combatant.objects.filter(campaign=seat.campaign, fight__ended=False, fight__paused=False, left="")


def fighting_elsewhere(seat: Seat, fight: Fight | int, characters: Sequence[Character]) -> list[Character]:
    others = in_running_fights(seat).exclude(fight=fight).filter(character__in=characters)
    ids = set(others.values_list("character", flat=True))
    return [each for each in characters if each.pk in ids]


def fight_to_resume(seat: Seat, fight_id: int) -> Fight:
    seat.must_be_gm()
    found = sole(_fight(seat, fight_id))
    return found if found.waiting else fight(seat, fight_id)


def fight(seat: Seat, fight_id: int) -> Fight:
    found = sole(_fight(seat, fight_id))
    if found.waiting:
        raise Refusal("That fight is put by. Resume it first.")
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
    """Secrets included: show them only through `combat.fights.board`."""
    return _combatants(fight.pk, fight.ended and not fight.waiting)


def fighting(fight: Fight) -> QuerySet[Combatant]:
    """Those who have not left it, the fallen included."""
    return combatants(fight).filter(left="")


def every_combatant(fight: Fight) -> list[Combatant]:
    return _every_combatant(fight.pk, fight.ended and not fight.waiting)


def _combatants(fight_id: int, over: bool) -> QuerySet[Combatant]:
    rows = Combatant.objects.filter(fight=fight_id).select_related("character__purse")
    # Magic can send a creature away in the middle of a fight.
    return rows if over else rows.filter(character__dismissed=False)


_every_combatant = prepared(_combatants)


def combatant_to_change(seat: Seat, fight_id: int, character_id: int) -> Combatant:
    character = character_access.character_to_change(seat, character_id)
    return one(combatants(fight(seat, fight_id)), character=character)


def bystanders(seat: Seat, fight: Fight) -> QuerySet[Character]:
    """The players' characters and the GM's own who could join, those who ran away included."""
    taken = (each.values("character") for each in (fighting(fight), in_running_fights(seat)))
    return character_access.at_hand(seat).filter(*(~Q(pk__in=each) for each in taken), dead=False)


def melee_numbers(fight: Fight) -> list[int]:
    """Those in which players see someone come first."""
    return list(melee_names(fight))


def melee_names(fight: Fight) -> dict[int, str]:
    with untracked_reads():
        return fight.melee_names(every_combatant(fight))


def left_behind(seat: Seat) -> QuerySet[Combatant]:
    """Those whose missiles still lie where a fight ended, if this person may read their sheets."""
    rows = Combatant.objects.filter(campaign=seat.campaign, fight__ended=True, fight__paused=False)
    rows = rows.filter(character__in=character_access.readable(seat)).exclude(spent={}, thrown=[])
    return rows.select_related("character__purse")


def latest(seat: Seat) -> Fight | None:
    """The newest that runs, or else that is put by, or else the last that ended."""
    return next(iter(_latest(seat)), None)


@seated
def _latest(seat: Seat) -> QuerySet[Fight]:
    return by_lateness(seat)[:1]


def by_lateness(seat: Seat) -> QuerySet[Fight]:
    rows = Fight.objects.filter(campaign=seat.campaign).exclude(ended=True, paused=True)
    closed = Cast(KT("summary__closed"), IntegerField()).desc(nulls_last=True)
    return rows.order_by("ended", "paused", closed, "-pk")


def ended(seat: Seat, fight_id: int) -> Fight:
    seat.must_be_gm()
    found = sole(_fight(seat, fight_id))
    if found.waiting or not found.ended:
        raise Refusal("That fight is still going on.")
    return found


def fight_under_way(seat: Seat) -> bool:
    return Fight.objects.filter(campaign=seat.campaign, ended=False, paused=False).exists()
