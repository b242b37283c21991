"""The lines of an Event, and the one filter that decides who reads them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict

from campaign.access import Seat
from rules.dice.rolls import Face, Throw
from rules.explain import Number


class StoredAudience(TypedDict):
    gms: bool
    others: bool
    users: list[int]


class StoredThrow(TypedDict):
    # Each face is [sides, value, kept, success], and then what it was raised by, if anything.
    faces: list[list[int]]
    note: str


class Line(TypedDict):
    kind: str
    text: str
    to: StoredAudience
    throws: list[StoredThrow]
    total: int | None
    outcome: str
    working: list[str]
    folded: bool


@dataclass(frozen=True)
class Audience:
    gms: bool = False
    others: bool = False
    users: tuple[int, ...] = ()

    def stored(self) -> StoredAudience:
        return {"gms": self.gms, "others": self.others, "users": sorted(set(self.users))}


EVERYONE = Audience(gms=True, others=True)
GMS = Audience(gms=True)
# For the vaguer wording of a line that GMs get in full.
NOT_GMS = Audience(others=True)


def private(*user_ids: int | None) -> Audience:
    """The GMs and these users."""
    return Audience(gms=True, users=tuple(pk for pk in user_ids if pk))


def visible(lines: Iterable[Line], seat: Seat) -> list[Line]:
    def hears(to: StoredAudience) -> bool:
        if to["gms"] if seat.is_gm else to["others"]:
            return True
        if seat.viewer and not (to["gms"] or seat.viewer.pk in to["users"]):
            return False
        return seat.user.pk in to["users"]

    return [line for line in lines if hears(line["to"])]


def store_throws(throws: Iterable[Throw]) -> list[StoredThrow]:
    return [{"faces": [_store_face(face) for face in throw.faces], "note": throw.note} for throw in throws]


def _store_face(face: Face) -> list[int]:
    stored = [face.sides, face.value, int(face.kept), int(face.success)]
    return [*stored, face.raised] if face.raised else stored


def working(number: Number) -> list[str]:
    """A number's explanation as it reads now, to be kept in the log."""
    return [
        f"{line.source} {line.amount:+}" + ("" if line.applied else f" (not applied: {line.why})")
        for line in number.lines
    ]
