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
    # What a notice adds to `text`, such as " against 10". Unless it is `secret`, a spectator may know it.
    detail: str = ""
    # The path at which it is answered, if that is not the table.
    url: str = ""
    # For the GMs' waits: the user who asked, and is shown that it is with them.
    asker_id: int | None = None
    asker_url: str = ""
    # News for one person, which holds nobody up. It is over once they have seen Event `number`, or with
    # "read" once they have read the log that far. GMs are not told of it.
    news: str = ""
    # Play goes on without it, so it is listed last. News of this sort is plain to see at the table.
    aside: bool = False
    # A spectator does not know of it, though the Event with which it began may be public.
    secret: bool = False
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

    @classmethod
    def asked_by(cls, character: Any, what: str, key: object, text: str, **more: Any) -> "Wait":
        """A request that the character's player has made of the GMs."""
        return cls.on(character, what, key, text, user_id=None, asker_id=character.controller_id, **more)

    @property
    def identity(self) -> str:
        return f"{self.what}:{self.key}:{self.user_id or 'gms'}"

    @property
    def since(self) -> datetime:
        return datetime.fromtimestamp(self.began, UTC)

    @property
    def counts(self) -> bool:
        return not (self.news and self.aside)

    def is_for(self, member: Membership) -> bool:
        return self.user_id == member.user_id if self.user_id else member.is_gm

    def is_seen_by(self, member: Membership) -> bool:
        return self.number <= (member.read_through if self.news == "read" else member.seen_through)

    def is_stale_for(self, member: Membership) -> bool:
        return bool(self.news) and self.is_seen_by(member)

    def stored(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value}

    def __str__(self) -> str:
        return f"{self.name}: {self.text}" if self.name else self.text


BySource = dict[str, list[Wait]]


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


def unpacked(stored: dict[str, list[dict[str, Any]]] | None) -> BySource:
    return {name: [Wait(**each) for each in kept] for name, kept in (stored or {}).items()}


def every_wait(campaign: Campaign) -> list[Wait]:
    """Longest first, and unfiltered."""
    if campaign.archived or not campaign.waits:
        return []
    now = timezone.now().timestamp()
    found = (wait for waits in unpacked(campaign.waits).values() for wait in waits)
    if hidden := campaign.deadlines.get("hidden"):
        # `campaign.deadlines` is about to answer these, or has put another in their place.
        found = (wait for wait in found if wait.identity not in hidden)
    return sorted((wait for wait in found if (wait.until or now) >= now), key=lambda wait: wait.began)


def waiting_for(member: Membership) -> list[Wait]:
    """What waits for this person."""
    waits = every_wait(member.campaign)
    return [wait for wait in waits if wait.is_for(member) and not wait.is_stale_for(member)]


def count_of(waits: Iterable[Wait]) -> int:
    """For the tab's title and the app's badge."""
    return sum(wait.counts for wait in waits)


def own_waits(seat: Seat) -> list[Wait]:
    """A GM who views as a player gets none of their news, which may be of a whisper."""
    return [wait for wait in waiting_for(seat.membership) if not (seat.borrowed and wait.news)]


def awaited(seat: Seat) -> list[Wait]:
    """What waits for this seat and, for a GM, whom the table waits for."""
    own = own_waits(seat)
    if not seat.is_gm:
        return own
    return [wait for wait in every_wait(seat.campaign) if wait in own or not wait.news]
