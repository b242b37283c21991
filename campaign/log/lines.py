"""The lines of an Event, and the one filter that decides who reads them."""

import re
from collections.abc import Iterable, Iterator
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


class LineData(TypedDict, total=False):
    """What code may read of a line, whose `text` is only shown."""

    # The code of a rule that was overruled.
    rule: str
    # Who meet in a fight that begins, and the name, if any, of one that ends.
    begins: str
    ends: str
    # The Event with which that fight began, which tells it from others that go on at once.
    opened: int
    # How someone leaves a fight, and with no GM who are down when it ends.
    leaves: str
    fallen: list[str]
    # The harm that it tells of brings someone down.
    falls: bool
    # Whom it harms, and for those who may know, how many points of what. A monster loses only what it had.
    hurt: str
    lost: int
    unit: str
    # On an Event's first line: the round that it is a step of, as `ActionContext.in_round` names it.
    round: str
    # A round's line that says how its tests came out.
    tests: bool
    # What it undoes or redoes was preparation.
    prepared: bool
    # The numbers of the whole rounds of which what it undoes or redoes is a step.
    rounds: list[int]
    xp: int
    # The character who gains that XP, and the user who brings a new one.
    name: str
    player: str
    # The pages, maps and the like that it names, and a passage that it reveals, with its page.
    titles: list[str]
    page: str
    quote: str
    # The title of an adventure that a party enters or leaves, and the word with which it ends.
    adventure: str
    ending: str
    # How many places of it the party sees for the first time, and how many secret ways it finds.
    explored: int
    secret_ways: int
    # With no GM: the purses from and to which something passes, its name or "" for gold, and how much.
    handed: list[tuple[int, int, str, int]]
    # The number of a place that the narrator reads out. Only a line for GMs may hold it.
    passage: int
    # The key of what a cue puts on the table, its caption, and who could read it until then.
    reveals: str
    caption: str
    readers: str
    # The side scene that it was said in, and whether only that keeps it from the other players.
    scene: int
    scene_title: str
    narrowed: bool
    # The side scene that the rest are shown.
    shows_scene: int
    # The number of a place that a party comes to, and a digest of each paragraph read out. For GMs only.
    place: int
    heard: list[str]
    # The id of an outing, to whose page it links.
    outing: int
    # Why the schedule answered for someone: "missed", "away" or "orders".
    default: str
    # A post, whose text is Markdown, and what became of it. An aside holds the secret passages of a GM's.
    post: bool
    aside: bool
    edited: bool
    deleted: bool
    # The number of a post whose edit added those who are `mentioned` here.
    revises: int
    # Whom it is spoken as, whom it is whispered to, and who does what `/me` tells of.
    speaker: str
    hearer: str
    doer: str
    # What the speaker looked like: an emblem's key, and the version of a portrait.
    emblem: str
    portrait: str
    # For each of its links the key of what it leads to, or "", and for each of its rolls how it came out.
    links: list[str]
    results: list[str]
    # Each picture's id, width, height and version.
    pictures: list[tuple[int, int, int, str]]
    # The names that follow an @ in it, and the users whom they mean.
    mentions: list[str]
    mentioned: list[int]


class Line(TypedDict):
    kind: str
    text: str
    to: StoredAudience
    throws: list[StoredThrow]
    total: int | None
    outcome: str
    working: list[str]
    folded: bool
    # The ids of characters.
    about: list[int]
    data: LineData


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


def readers_of(line: Line) -> Iterator[str]:
    """Its audiences, as the log's index names them."""
    yield from (each for each in ("gms", "others") if line["to"].get(each))
    yield from map(str, line["to"]["users"])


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


def titled(*things: object) -> LineData:
    return {"titles": [str(each) for each in things]}


def named_in(text: str, names: Iterable[tuple[int, str]]) -> list[int]:
    """Al is not named in "Aldric". Scripts that put no spaces between words have no such boundary."""
    alone = "(?<![0-9A-Za-zÀ-ӿ]){}(?![0-9A-Za-zÀ-ӿ])"
    return sorted(pk for pk, name in names if name in text and re.search(alone.format(re.escape(name)), text))
