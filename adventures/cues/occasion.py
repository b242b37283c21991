"""For whom and where a cue is being done."""

from dataclasses import dataclass

from adventures.models import Prompt, Room
from adventures.play.delve import Delve, living, must_be_under_way, under_way
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.models import Character
from parties.models import Party


@dataclass(frozen=True)
class Occasion:
    """`only` are those whom a branch is for. `key` is set for a cue in a place's own text."""

    act: ActionContext
    party: Party
    only: tuple[Character, ...] = ()
    room: Room | None = None
    key: str = ""
    cause: str = ""

    @property
    def who(self) -> list[Character]:
        if found := [each for each in self.only or living(self.act.seat, self.party) if not each.dead]:
            for each in found:
                each.mark_read()
            return found
        raise Refusal(f"Nobody in {self.party.in_a_sentence} is alive for that.")

    @property
    def delve(self) -> Delve:
        return must_be_under_way(self.act.seat, self.party)

    def prompt(self, kind: Prompt.Kind, title: str, text: str, **columns: object) -> Prompt:
        """In an adventure it belongs to a room, where any treasure that follows will lie."""
        room = self.room or ((delve := under_way(self.act.seat, self.party)) and delve.room_to_change())
        if room and not room.pk:
            room.save()
        own = {"party_number": self.party.number, "room": room, "cue": self.key}
        return Prompt.objects.create(kind=kind.value, title=title[:200], text=text, **own, **columns)
