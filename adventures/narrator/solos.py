"""A run with no GM: its row, its party and who plays in it."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from adventures.models import Outing, Solo, Verdict
from adventures.play.delve import Delve, delve_of, living
from campaign.access import Agent, Seat, events, seated, sole
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.live.memo import shared
from campaign.models import Membership
from characters.models import Character, Standing
from parties.access import parties
from parties.models import Party

NARRATOR = Agent("The narrator")
MOST_IN_PARTY = 8
# A topic of every Event that decides a way, since its first line may be the last vote.
CHOICE = "choice"
QUIET_MINUTES = 10


@seated
def _solo(seat: Seat) -> QuerySet[Solo]:
    return Solo.objects.filter(campaign=seat.campaign)


def solo_of(seat: Seat) -> Solo:
    """404 in a campaign that has a GM. Looking is not depending on it."""
    with untracked_reads():
        return sole(shared(seat, Solo, lambda: _solo(seat)))


def must_be_under_way(solo: Solo) -> None:
    if not solo.is_under_way:
        raise Refusal("This adventure is over." if solo.ending else "This adventure has not begun.")


def _party(seat: Seat) -> Party:
    return shared(seat, "parties", lambda: parties(seat))[0]


def the_delve(seat: Seat) -> Delve:
    """Of a run that has begun."""
    delve = delve_of(seat, _party(seat))
    assert delve, "A run's party never parts, and never leaves"
    return delve


def heroes(seat: Seat) -> list[Character]:
    """The living, without any creatures that go with them."""
    return [each for each in living(seat, _party(seat)) if not each.is_creature]


def may_join(seat: Seat, solo: Solo) -> bool:
    """A friend who came late adds one character. Nobody replaces their dead."""
    under_way = solo.purpose == Solo.Purpose.ALONE and solo.is_under_way
    return bool(under_way and seat.members[1:]) and not has_brought(seat)


def has_brought(seat: Seat) -> int:
    """How many of this person's characters have set off, living or dead."""
    own = Character.objects.filter(campaign=seat.campaign, player=seat.user, mr=None)
    return own.exclude(standing=Standing.BENCHED).count()


def voters(seat: Seat, solo: Solo) -> list[Membership]:
    """Those who play someone living, or else everyone. The first of them leads."""
    counts = seat.members[1:] and solo.stage != Solo.Stage.GATHERING
    playing = {each.controller_id for each in heroes(seat)} if counts else set()
    found = [each for each in seat.members if each.user_id in playing] or seat.members
    return sorted(found, key=lambda each: each.user_id != solo.leader_id)


def leads(seat: Seat, solo: Solo) -> bool:
    return voters(seat, solo)[0].user_id == seat.user.pk


def is_quiet(seat: Seat, member: Membership) -> bool:
    """Whether they have had no page of the run open, and done nothing in it, for a while."""
    since = timezone.now() - timedelta(minutes=QUIET_MINUTES)
    if member.user_id == seat.user.pk or max(member.seen_at or since, member.joined_at) > since:
        return False
    return not events(seat).filter(actor=member.user_id, at__gt=since).exists()


def is_called_off(solo: Solo) -> bool:
    """Of an outing that never set off."""
    if solo.purpose != Solo.Purpose.OUTING or solo.stage != Solo.Stage.GATHERING:
        return False
    outings = Outing.objects.filter(run_id=solo.campaign_id)
    with untracked_reads():
        return Verdict.objects.filter(outing_id__in=outings.values("pk")).exists()


def must_lead(seat: Seat, solo: Solo) -> None:
    if not leads(seat, solo):
        raise Refusal(f"That is for {voters(seat, solo)[0]} to do, who leads.")
