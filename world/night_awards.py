"""What has been awarded for a game night, so that nobody awards it twice unawares."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from django.utils import timezone

from campaign import access, log
from campaign.access import Seat
from campaign.block import Act
from characters.telling import listed
from world import nights_access
from world.models.nights import Night, NightAward

# How long after its end a night is still the one that hours of play are taken to be for.
RECENT = timedelta(days=3)
EVENING_HOURS = 12


def latest(seat: Seat) -> Night | None:
    night = nights_access.played(seat).first()
    return night if night and (night.ended_at is None or night.ended_at > timezone.now() - RECENT) else None


def awarded(seat: Seat, night: Night) -> list[str]:
    """The awards made for it, and those between its end and the next night that were for no other."""
    claimed = dict(NightAward.objects.filter(campaign=seat.campaign).values_list("event_number", "night"))
    own = [number for number, night_id in claimed.items() if night_id == night.pk]
    entries = log.entries(seat, access.events(seat).filter(number__in=own))
    if night.last_event is not None:
        following = nights_access.played(seat).filter(first_event__gt=night.last_event).last()
        stretch = log.Sieve(night.last_event + 1, following.first_event if following else None, "growth")
        entries += [each for each in log.page(seat, sieve=stretch).entries if each.number not in claimed]
    return _texts(sorted(entries, key=lambda entry: entry.number))


def claim(act: Act, night: Night, names: Sequence[str]) -> None:
    """Count this action as the night's award. If any of `names` has had one, the GM must overrule."""
    _forbid_again(act, f"for “{night}”", awarded(act.seat, night), names)
    if names:
        night.awards.create(campaign=act.campaign, event_number=act.event.number)


def check_evening(act: Act, names: Sequence[str], reason: str) -> None:
    """For hours of play in a group that has started no night. Only its reason shows what an award was for."""
    since = timezone.now() - timedelta(hours=EVENING_HOURS)
    entries = log.page(act.seat, sieve=log.Sieve(family="growth")).entries
    texts = _texts(each for each in entries if datetime.fromisoformat(each.at) > since)
    alike = [text for text in texts if text.endswith((f" XP: {reason}", " XP an hour"))]
    _forbid_again(act, f"in the last {EVENING_HOURS} hours", alike, names)


def _texts(entries: Iterable[log.Entry]) -> list[str]:
    standing = (entry for entry in entries if not entry.undone)
    return [line["text"] for entry in standing for line in entry.lines if line["kind"] == "xp"]


def _forbid_again(act: Act, when: str, texts: Sequence[str], names: Sequence[str]) -> None:
    given = {
        name: text for name in names for text in texts if text.startswith((f"{name} gains ", f"{name}: +"))
    }
    if given:
        first, *others = given
        too = f" So were {listed(others)}." if others[1:] else f" So was {others[0]}." if others else ""
        act.forbid(f"{first} was already awarded {when}: “{given[first].removesuffix('.')}”.{too}")
