"""One page of Story: where it opens, where the reader left off, and what it asks for while it is open."""

import json
from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest
from django.utils.functional import cached_property

from campaign import access, scenes
from campaign.access import Seat
from campaign.live.pages import number_in
from campaign.log.entries import mark_of
from campaign.models import Membership, SideScene
from table.posts.replies import reply_to
from table.story.beats import Beat, beats
from table.story.paging import LONGEST, MOST_COUNTED, Stretch, Thread


@dataclass(frozen=True)
class Reading:
    seat: Seat
    path: str
    # The whole numbers in the address.
    asked: dict[str, int]

    @classmethod
    def of(cls, request: HttpRequest, seat: Seat) -> "Reading":
        names = ("at", "before", "from", "scene", "talk", "left", "top", "most", "answers")
        return cls(seat, request.path, {it: number_in(request, it) for it in names if it in request.GET})

    @cached_property
    def scene(self) -> SideScene | None:
        return scenes.scene(self.seat, self.asked["scene"]) if self.asked.get("scene") else None

    @cached_property
    def scenes(self) -> list[SideScene]:
        return scenes.known(self.seat)

    @cached_property
    def open_scenes(self) -> list[SideScene]:
        return scenes.open_to(self.seat)

    @property
    def people(self) -> list[Membership]:
        """Only those who are in a scene know who else is."""
        found = scenes.people(self.seat, self.thread.scene)
        return found if self.seat.is_gm or self.seat.membership in found else []

    @cached_property
    def thread(self) -> Thread:
        return Thread(self.seat, self.scene.number if self.scene else 0, self.asked.get("talk") != 0)

    @property
    def left_off(self) -> int:
        """It goes from page to page, since the stored mark moves on."""
        return self.asked.get("left", mark_of(self.seat))

    @cached_property
    def _unread(self) -> dict[int, int]:
        return self.thread.unread(self.left_off) if self.left_off else {}

    @property
    def new(self) -> int:
        """A round counts once, and what the reader did does not count."""
        return len(self._unread)

    @property
    def answers(self) -> int:
        """The entry that was linked to. If it is a secret, it goes from page to page."""
        return self.asked.get("at") or self.asked.get("answers", 0)

    @cached_property
    def reply(self) -> str:
        """For the box's script: where an answer to that entry belongs."""
        lists = reply_to(self.seat, self.answers).lists
        return json.dumps(lists) if lists else ""

    @property
    def new_in_words(self) -> str:
        return f"{MOST_COUNTED}+" if self.new > MOST_COUNTED else str(self.new)

    @cached_property
    def target(self) -> int:
        """Where `?at=` leads. An Event of a round leads to the round."""
        if not (number := self.asked.get("at", 0)):
            return 0
        events = access.events(self.seat).filter(standing=True)
        group = events.filter(number=number).values_list("group", flat=True).first()
        move = list(events.filter(group=group).order_by().values_list("number", flat=True)) if group else []
        return next((each.number for each in beats(self.thread, move)), number)

    @cached_property
    def stretch(self) -> Stretch:
        thread, asked = self.thread, self.asked
        if "top" in asked:
            return thread.starting_at(asked["top"], min(asked.get("most", LONGEST), LONGEST))
        if self.target:
            return thread.around(self.target)
        if "from" in asked:
            return thread.starting_at(asked["from"])
        if "before" not in asked and self.new:
            return thread.around(min(self._unread.values()))
        return thread.ending_before(asked.get("before", self.seat.campaign.last_event + 1))

    @cached_property
    def beats(self) -> list[Beat]:
        found = beats(self.thread, self.stretch.numbers)
        # A scene's own page has its title at the top.
        for part in (part for beat in found for part in beat.parts) if self.scene else ():
            if not isinstance(part, str):
                part["data"].pop("scene_title", None)
        return found

    @cached_property
    def first_new(self) -> Beat | None:
        """The line goes above it. A page that grows while it is open gains no line."""
        if self.new and self.stretch.earlier and min(self._unread.values()) < self.stretch.first:
            return None
        return next((each for each in self.beats if each.move in self._unread), None)

    @cached_property
    def opens_at(self) -> Beat | None:
        """With none, it opens at its top."""
        if self.target:
            return next((each for each in self.beats if each.number >= self.target), self._last)
        if "from" in self.asked:
            return None
        return self._last if "before" in self.asked else self.first_new or self._last

    @property
    def reaches_latest(self) -> bool:
        """To have read one scene to its end is not to have read the log."""
        return not (self.stretch.later or self.scene)

    @property
    def again(self) -> str:
        """What an open page adds to its requests for news, so that it and its line stay put."""
        most = {"most": len(self.stretch.numbers)} if self.stretch.later else {}
        return urlencode({"top": self.stretch.first, "left": self._kept_mark, **most})

    @property
    def links(self) -> dict[str, str]:
        numbers, first, here = self.stretch.numbers, self.stretch.first, self.thread
        return {
            "earlier": self._link(before=first),
            "later": self._link(**{"from": numbers[-1] + 1 if numbers else first}),
            "start": self._link(**{"from": 0}),
            "latest": self._link(before=self.seat.campaign.last_event + 1),
            "new": self._link(),
            "talk": self._link(talk=int(not here.talk)),
        }

    @property
    def _kept_mark(self) -> int:
        return self.left_off if self.new else 0

    @property
    def _last(self) -> Beat | None:
        return self.beats[-1] if self.beats else None

    def _link(self, **changes: int) -> str:
        plain = {"scene": 0, "talk": 1, "left": 0, "answers": 0}
        asked = {
            "scene": self.thread.scene,
            "talk": int(self.thread.talk),
            "left": self._kept_mark,
            "answers": self.answers if self.reply else 0,
            **changes,
        }
        return f"{self.path}?{urlencode({key: it for key, it in asked.items() if plain.get(key) != it})}"
