"""The game nights as one member sees them."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.functional import cached_property

from campaign.access import Seat
from campaign.models import Membership
from world.models import CalendarFeed, Night, NightAnswer
from world.nights import access
from world.nights.times import written

# A group may start late, so a night stays on the schedule this long after its time.
GRACE = timedelta(hours=12)


@dataclass(frozen=True)
class Listed:
    seat: Seat
    night: Night

    @property
    def when(self) -> str:
        zone = self.seat.user.time_zone or self.night.zone
        return written(self.night.started_at or self.night.starts_at, zone)

    @cached_property
    def _replies(self) -> dict[int, str]:
        return {answer.member_id: answer.reply for answer in self.night.answers.all()}

    @property
    def replies(self) -> list[tuple[Membership, str]]:
        return [(member, self._replies.get(member.pk, "")) for member in self.seat.members]

    @property
    def mine(self) -> str:
        return self._replies.get(self.seat.membership.pk, "")

    @property
    def choices(self) -> list[str]:
        return list(NightAnswer.Reply.values)

    @property
    def tally(self) -> str:
        given = list(self._replies.values())
        return ", ".join(f"{given.count(each)} {each}" for each in self.choices if each in given)


@dataclass(frozen=True)
class Schedule:
    seat: Seat

    @cached_property
    def _ahead(self) -> list[Listed]:
        nights = access.nights(self.seat).filter(started_at=None, starts_at__gt=timezone.now() - GRACE)
        return [Listed(self.seat, night) for night in nights.prefetch_related("answers")]

    @cached_property
    def coming(self) -> list[Listed]:
        return [each for each in self._ahead if each.night.state != Night.State.CANCELLED]

    @property
    def called_off(self) -> list[Listed]:
        return [each for each in self._ahead if each.night.state == Night.State.CANCELLED]

    @property
    def next(self) -> Listed | None:
        return next((each for each in self.coming if each.night.state == Night.State.FIXED), None)

    @property
    def unanswered(self) -> list[Listed]:
        return [each for each in self.coming if not each.mine]

    @cached_property
    def under_way(self) -> Night | None:
        return access.under_way(self.seat)

    @cached_property
    def past(self) -> list[Listed]:
        nights = access.played(self.seat).exclude(ended_at=None).prefetch_related("attended")
        return [Listed(self.seat, night) for night in nights]

    @cached_property
    def feed(self) -> CalendarFeed | None:
        if self.seat.borrowed:
            return None
        return CalendarFeed.objects.filter(member=self.seat.membership).first()
