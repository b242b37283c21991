"""Who is awaited, for what, and since when. The list is kept on the campaign, so reading it is free."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from django.utils import timezone

from campaign.access import Seat
from campaign.models import Campaign, Membership


@dataclass(frozen=True)
class Wait:
    # A code, such as "save". With `key` and `user_id` it makes the wait the same from one Event to the next.
    what: str
    key: str
    # What is to be done, such as "Roll a save". It leaves the site in notices, so it holds no secret.
    text: str
    # None for the GMs, who also answer for the characters that nobody plays.
    user_id: int | None = None
    character_id: int | None = None
    name: str = ""
    # The path at which it is answered, if that is not the table.
    url: str = ""
    # For the GMs' waits: the user who asked, and is shown that it is with them.
    asker_id: int | None = None
    # News for one person, which holds nobody up. It is over once they have seen Event `number`, or with
    # "read" once they have read the log that far. GMs are not told of it.
    news: str = ""
    # When it lapses, in seconds since 1970.
    until: float | None = None
    # The Event with which it began, and its time in seconds. `keeping` fills in those that a source leaves.
    number: int = 0
    began: float = 0

    @classmethod
    def on(cls, character: Any, what: str, key: object, text: str, **more: Any) -> "Wait":
        """For whoever plays the character, unless `user_id` says otherwise."""
        more = {"user_id": character.controller_id, **more}
        return cls(
            what, f"{key}:{character.pk}", text, character_id=character.pk, name=character.name, **more
        )

    @property
    def identity(self) -> str:
        return f"{self.what}:{self.key}:{self.user_id or 'gms'}"

    @property
    def since(self) -> datetime:
        return datetime.fromtimestamp(self.began, UTC)

    def __str__(self) -> str:
        return f"{self.name}: {self.text}" if self.name else self.text


@dataclass(frozen=True)
class Source:
    """`find` is given a GM's seat, after an Event that changed something which it `watches`.

    That is a topic, a model's label, or a label and a column, as in "characters.character:xp".
    """

    find: Callable[[Seat], Iterable[Wait]]
    watches: frozenset[str]


def source(*watches: str) -> Callable[[Callable[[Seat], Iterable[Wait]]], Source]:
    """List the result in `settings.AWAITED`, or in `Game.awaited` if it is one game's."""
    return lambda find: Source(find, frozenset(watches))


def every_wait(campaign: Campaign) -> list[Wait]:
    """Longest first, and unfiltered."""
    if campaign.archived:
        return []
    now = timezone.now().timestamp()
    found = (Wait(**each) for kept in (campaign.waits or {}).values() for each in kept)
    return sorted((wait for wait in found if (wait.until or now) >= now), key=lambda wait: wait.began)


def waiting_for(member: Membership) -> list[Wait]:
    """What waits for this person."""
    seen = {"seen": member.seen_through, "read": member.read_through}
    return [
        wait
        for wait in every_wait(member.campaign)
        if (wait.user_id == member.user_id if wait.user_id else member.is_gm)
        and not (wait.news and wait.number <= seen[wait.news])
    ]


def awaited(seat: Seat) -> list[Wait]:
    """What waits for this seat and, for a GM, whom the table waits for."""
    own = [wait for wait in waiting_for(seat.membership) if not (seat.borrowed and wait.news)]
    if not seat.is_gm:
        return own
    return [wait for wait in every_wait(seat.campaign) if wait in own or not wait.news]
