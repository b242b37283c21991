"""What an outing did to one character, on its way to being laid on them at home."""

from dataclasses import dataclass, field
from typing import cast

from adventures.models import Traveller
from adventures.narrator.likeness import Columns, Likeness
from campaign.engine.context import ActionContext
from characters.lines import tell
from characters.models import Character


@dataclass(frozen=True)
class Change:
    """`start` and `end` are the copy. `at_home` is the character's columns before any is laid on."""

    act: ActionContext
    traveller: Traveller
    character: Character
    at_home: Columns
    title: str
    # False for those who gave up.
    gains: bool
    # The names of things that it parted with on the outing and at home too.
    used_twice: set[str] = field(default_factory=set)

    @property
    def start(self) -> Likeness:
        return cast(Likeness, self.traveller.start)

    @property
    def end(self) -> Likeness:
        return cast(Likeness, self.traveller.end)

    @property
    def died(self) -> bool:
        return bool(self.end["sheet"]["dead"])

    def difference(self, column: str) -> int:
        return int(self.end["sheet"][column] - self.start["sheet"][column])

    def differences(self, column: str) -> dict[str, int]:
        before, after = self.start["sheet"][column], self.end["sheet"][column]
        return {name: by for name in before | after if (by := after.get(name, 0) - before.get(name, 0))}

    def say(self, kind: str, text: str) -> None:
        tell(self.act, self.character, kind, text)

    def not_applied(self, text: str) -> None:
        self.say("outing", f"Not applied: {text}")
