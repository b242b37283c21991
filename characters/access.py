"""Who may know of a character, read its sheet, and play it."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from campaign.access import Seat, must_fit, one, seated, sole
from campaign.engine.recording import current, untracked_reads
from campaign.models import EventDependency, subject
from campaign.scenes import IN, standing_in
from characters.faces.bands import HIDDEN_MARK
from characters.faces.names import in_order
from characters.models import Character, Draft, Item, PendingRoll, Shown, Standing
from plumbing.prepared import prepared


def everyone(seat: Seat) -> QuerySet[Character]:
    """Secrets included. For actions, which say who hears of what they do."""
    return Character.objects.filter(campaign=seat.campaign, dismissed=False).select_related("purse")


def known(seat: Seat) -> QuerySet[Character]:
    """Those whose names this person may know."""
    return everyone(seat) if seat.is_gm else everyone(seat).exclude(shown=Shown.HIDDEN)


def readable(seat: Seat) -> QuerySet[Character]:
    """Those whose numbers this person may see."""
    return everyone(seat) if seat.is_gm else everyone(seat).filter(shown=Shown.FULL)


def in_play(seat: Seat) -> QuerySet[Character]:
    """The players' characters who are at the table."""
    return readable(seat).filter(standing=Standing.ACTIVE, npc=False)


def at_hand(seat: Seat) -> QuerySet[Character]:
    """Those who can be picked for a save or for harm: the party first, then the GM's own."""
    return readable(seat).filter(standing=Standing.ACTIVE).order_by("npc", "pk")


def reads(seat: Seat, character: Character) -> bool:
    return seat.is_gm or character.shown == Shown.FULL


def controls(seat: Seat, character: Character) -> bool:
    return seat.is_gm or (seat.plays and character.controller_id == seat.user.pk)


def sees_roll(seat: Seat, character: Character, secrecy: str, scene: int = 0) -> bool:
    """One that is owed in a side scene is seen only by those who are in that."""
    present = not scene or standing_in(seat.membership, scene) == IN
    return controls(seat, character) or (secrecy == "public" and present and reads(seat, character))


def must_control(seat: Seat, character: Character) -> None:
    if not controls(seat, character):
        raise PermissionDenied(f"Only {character}'s player or a GM can do that.")
    if recorder := current.get():
        recorder.acted_for.add(character.subject)


def owns(seat: Seat, character: Character) -> bool:
    """Whether they decide who plays it, and whether it plays at all. A borrower does not."""
    return seat.is_gm or (seat.plays and character.player_id == seat.user.pk)


def must_own(seat: Seat, character: Character) -> None:
    if not owns(seat, character):
        raise PermissionDenied(f"Only {character}'s own player or a GM can do that.")


@seated
def _readable_one(seat: Seat, character_id: int) -> QuerySet[Character]:
    return readable(seat).filter(pk=character_id)


def character(seat: Seat, character_id: int) -> Character:
    return sole(_readable_one(seat, character_id))


def character_to_change(seat: Seat, character_id: int) -> Character:
    found = character(seat, character_id)
    must_control(seat, found)
    return found


def choices(characters: Iterable[Character]) -> list[tuple[int, str]]:
    """For a form. Listing someone is not depending on them: load those who were picked with `picked`."""
    with untracked_reads():
        return [(each.pk, each.name + HIDDEN_MARK * each.unseen) for each in in_order(characters)]


def picked(among: QuerySet[Character], ids: Iterable[int]) -> list[Character]:
    wanted = set(ids)
    must_fit(wanted)
    found = list(among.filter(pk__in=wanted))
    if len(found) < len(wanted):
        raise Http404
    return found


def drafts(seat: Seat) -> QuerySet[Draft]:
    """A draft is its maker's and the GMs'."""
    begun = Draft.objects.filter(campaign=seat.campaign).select_related("player")
    return begun if seat.is_gm else begun.filter(player=seat.user)


def draft_is_over(seat: Seat, draft_id: int) -> bool:
    """Whether this person had such a draft, which has since been finished or thrown away."""
    worked_on = EventDependency.objects.filter(
        subject=subject(Draft, draft_id), event__campaign=seat.campaign
    )
    theirs = worked_on if seat.is_gm else worked_on.filter(event__actor=seat.user)
    return not Draft.objects.filter(pk=draft_id).exists() and theirs.exists()


def draft_to_change(seat: Seat, draft_id: int) -> Draft:
    found = one(drafts(seat), pk=draft_id)
    seat.must_play()
    return found


def pending_rolls(seat: Seat) -> QuerySet[PendingRoll]:
    """Unfiltered: show them only through `characters.saves.pending`."""
    return PendingRoll.objects.filter(campaign=seat.campaign).select_related("character__purse")


def roll_to_answer(seat: Seat, roll_id: int) -> PendingRoll:
    roll = one(pending_rolls(seat), pk=roll_id)
    if not sees_roll(seat, roll.character, roll.secrecy, roll.scene):
        raise Http404
    if not controls(seat, roll.character):
        raise PermissionDenied(f"That roll is {roll.character}'s to make.")
    return roll


@prepared
def items_in(purse_ids: list[int]) -> QuerySet[Item]:
    return Item.objects.filter(purse__in=purse_ids)


def items_by_purse(characters: Iterable[Character]) -> dict[int, list[Item]]:
    owned: dict[int, list[Item]] = {each.purse_id: [] for each in characters}
    for item in items_in(list(owned)):
        owned[item.purse_id].append(item)
    return owned


def item_to_change(seat: Seat, item_id: int) -> tuple[Character, Item]:
    item = one(Item.objects.filter(campaign=seat.campaign), pk=item_id)
    owner = one(readable(seat), purse=item.purse_id)
    must_control(seat, owner)
    return owner, item
