"""Many of one monster as one row of a board. It is made from what its reader may know of each."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar
from zlib import crc32

from django.utils.functional import cached_property
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign.live.felt import felt
from characters.faces.bands import gathered
from characters.faces.kinds import kind_of, stem
from characters.faces.names import in_order
from characters.models import Character, Shown
from combat.monster_names import roll_call

# A pip is this high at full health, and 0 for the fallen.
FULL_PIP = 4
SEEN_AS = {Shown.HIDDEN.value: "hidden", Shown.NAMED.value: "in sight", Shown.FULL.value: "shown in full"}
_MOST_ODDITIES = 3


@dataclass(frozen=True)
class Look:
    """What a band needs of a member. One that somebody plays has no `kind`, and always stands alone."""

    kind: str
    face: SafeString
    condition: str
    pip: int
    # What may set it apart, such as its declaration.
    marks: tuple[str, ...] = ()
    # For those who may know its numbers. Namesakes of another build are another band.
    build: str = ""
    hidden: bool = False


def kind_for(character: Character) -> str:
    return kind_of(character.name) if character.npc and character.controller_id is None else ""


def build_of(who: Character) -> str:
    scores = sorted(who.attributes.items()), sorted(who.skills.items())
    return repr((who.mr, who.con_mr, who.armour, who.abilities, scores))


class Member(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def look(self) -> Look: ...


One = TypeVar("One", bound=Member)


@dataclass(frozen=True)
class Band(Generic[One]):
    """A row with one member is drawn as that member."""

    members: list[One]
    # How many bands of its name come before it.
    nth: int = 0

    @property
    def name(self) -> str:
        return stem(self.members[0].name)

    @property
    def key(self) -> str:
        """The same whoever falls, joins or leaves, so that an open row stays open."""
        return f"{crc32(self.members[0].look.kind.encode()):x}-{self.nth}"

    @property
    def all_hidden(self) -> bool:
        return all(each.look.hidden for each in self.members)

    @property
    def secrecy(self) -> str:
        """`hidden`, `3 hidden` or nothing."""
        count = sum(each.look.hidden for each in self.members)
        return "hidden" if self.all_hidden else f"{count} hidden" * bool(count)

    @cached_property
    def face(self) -> SafeString:
        return Counter(each.look.face for each in self.members).most_common(1)[0][0]

    @cached_property
    def standing(self) -> list[One]:
        return [each for each in self.members if each.look.pip]

    @property
    def state(self) -> str:
        """`27 unhurt, 2 wounded, 1 dead`."""
        best_first = sorted((each.look for each in self.members), key=lambda look: -look.pip)
        counts = Counter(look.condition for look in best_first)
        return ", ".join(f"{count} {condition}" for condition, count in counts.items())

    @property
    def felt(self) -> SafeString:
        return felt(sum(each.look.pip for each in self.members), "", len(self.members))

    @property
    def pips(self) -> SafeString:
        pips = format_html_join("", '<i class="p{}"></i>', ((each.look.pip,) for each in self.members))
        return format_html('<div class="muster" aria-hidden="true">{}</div>', pips)

    @cached_property
    def usual(self) -> One | None:
        """One who stands, and does as most of them do."""
        counts = Counter(each.look.marks for each in self.standing)
        return max(self.standing, key=lambda each: counts[each.look.marks], default=None)

    def oddity(self, member: One) -> str:
        usual = self.usual.look.marks if self.usual and member.look.pip else member.look.marks
        own = ", ".join(mark for mark in member.look.marks if mark not in usual)
        lacking = ", ".join(mark for mark in usual if mark not in member.look.marks)
        return own or f"unlike the rest ({lacking})" * bool(lacking)

    @property
    def each(self) -> list[tuple[One, bool]]:
        """Every member, and whether it differs."""
        return [(member, bool(self.oddity(member))) for member in self.members]

    @property
    def oddities(self) -> list[str]:
        """`Orc 7: shoots`, for those who differ."""
        odd: dict[str, list[str]] = {}
        for member in self.standing:
            if how := self.oddity(member):
                odd.setdefault(how, []).append(member.name)
        lines = [f"{roll_call(names)}: {how}" for how, names in odd.items()]
        return lines[:_MOST_ODDITIES] + ["Others differ too"] * bool(lines[_MOST_ODDITIES:])


def banded(people: Iterable[One]) -> list[Band[One]]:
    ordered = in_order(people, lambda each: each.name)
    bands, before = [], Counter[str]()
    for members in gathered(ordered, lambda each: each.look.kind and f"{each.look.kind} {each.look.build}"):
        bands.append(Band(members, before[members[0].look.kind]))
        before[members[0].look.kind] += len(members) > 1
    return bands
