"""Fights that go on at once, in either game: what each is called, and which one a person is shown."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse

from campaign.access import Seat
from campaign.awaited.waits import Wait, waiting_for
from campaign.deadlines.rules import defaults, leads_to_fight
from campaign.engine.recording import untracked_reads
from campaign.http import GoTo, asked_of_page
from characters.models import Shown
from combat.models import Conflict, Fight
from combat.models.fights import TAKEN_OUT
from parties.access import watched
from parties.models import FIRST, PartyMembership
from rules.names import listed

Row = TypeVar("Row", Fight, Conflict)
_MOST_NAMED = 3
_OF_A_CHARACTER = ("id", "name", "shown", "npc", "dead", "dismissed", "player", "borrower")


class Person(NamedTuple):
    """Someone who was not made for the fight."""

    pk: int
    name: str
    shown: str
    npc: bool
    dead: bool
    dismissed: bool
    player_id: int | None
    borrower_id: int | None
    party_number: int | None
    foe: bool
    # How they left, if they have.
    gone: str


@dataclass(frozen=True)
class Engagement(Generic[Row]):
    """A fight or a conflict, with enough of its people to say whose it is."""

    row: Row
    people: Sequence[Person]
    # In words that anyone may read, such as "round 2".
    state: str = ""
    running: bool = True

    @property
    def company(self) -> list[Person]:
        """The party's side in sight. Flight and death change nothing, so that a fight keeps its name."""
        seen = [each for each in self.people if not each.foe and each.shown != Shown.HIDDEN]
        seen = [each for each in seen if not each.npc] or seen
        return [each for each in seen if each.gone != TAKEN_OUT] or seen

    @property
    def name(self) -> str:
        names = [each.name for each in self.company]
        if len(names) > _MOST_NAMED:
            return f"{names[0]} and {len(names) - 1} others"
        return listed(names) if names else "Others"

    @property
    def parties(self) -> list[int]:
        there = [each for each in self.company if not (each.gone or each.dead)] or self.company
        return sorted({each.party_number or FIRST for each in there if not each.npc})

    def concerns(self, ids: Collection[int]) -> bool:
        """One who has run away is quit of it, so long as a living companion stays."""
        stays = any(not (each.gone or each.dead or each.foe or each.npc) for each in self.people)
        return any(each.pk in ids and not (each.gone and stays) for each in self.people)

    def has_one_of(self, user_id: int) -> bool:
        ids = {each.pk for each in self.people if (each.borrower_id or each.player_id) == user_id}
        return self.concerns(ids)

    @property
    def url(self) -> str:
        party = "".join(f"party={number}&" for number in self.parties[:1])
        return f"{reverse('table', args=[self.row.campaign_id])}?{party}fight={self.row.pk}"


def with_people(rows: QuerySet[Row], foe: Any, gone: Any) -> QuerySet[Row, Any]:
    """One query, for `read_people`. `rows` has the relation `place`, to those who take part."""
    party = PartyMembership.objects.filter(character=OuterRef("place__character")).values("party__number")
    own = (field.attname for field in rows.model._meta.concrete_fields)
    theirs = (f"place__character__{name}" for name in _OF_A_CHARACTER)
    return rows.order_by("pk", "place__pk").values_list(*own, *theirs, Subquery(party), foe, gone)


def read_people(model: type[Row], found: Iterable[Sequence[Any]]) -> list[tuple[Row, list[Person]]]:
    """An action depends on none of these rows until it marks one as read."""
    names, every = [field.attname for field in model._meta.concrete_fields], []
    for _, group in groupby(found, itemgetter(0)):
        alike = list(group)
        with untracked_reads():
            row = model.from_db(DEFAULT_DB_ALIAS, names, alike[0][: len(names)])
        people = (Person(*each[len(names) :]) for each in alike)
        every.append((row, [each for each in people if each.pk and not each.dismissed]))
    return every


def by_fight(places: Iterable[tuple[int, int]]) -> list[set[int]]:
    """The characters' ids, from pairs of a fight's and a character's."""
    groups: dict[int, set[int]] = {}
    for fight_id, character_id in places:
        groups.setdefault(fight_id, set()).add(character_id)
    return list(groups.values())


@dataclass(frozen=True)
class Tab:
    name: str
    state: str
    url: str
    current: bool
    needs_you: bool


@dataclass(frozen=True)
class Looking:
    """What the page's address asks for. `party` is the one on screen, and `by_choice` if it names that."""

    fight: str = ""
    party: int | None = None
    by_choice: bool = False


def looking(request: HttpRequest, party: int) -> Looking:
    return Looking(asked_of_page(request, "fight"), party, asked_of_page(request, "party") == str(party))


def on_screen(seat: Seat, every: Sequence[Engagement[Row]], look: Looking) -> Engagement[Row] | None:
    """The one asked for, or else a player's own, or else that of the party on screen, oldest first.

    Of a player's own, one that needs them comes first.
    """

    def is_here(each: Engagement[Row]) -> bool:
        return look.party is None or look.party in (each.parties or [look.party])

    for each in every:
        if str(each.row.pk) == look.fight:
            return each
    here: list[Engagement[Row]] = sorted(filter(is_here, every), key=lambda each: not each.parties)
    among = here if look.by_choice else every
    own = (each for each in among if not seat.is_gm and each.has_one_of(seat.user.pk))
    first = min(own, key=lambda each: (not each.running, not _needs(seat, each)), default=None)
    return first or next(iter(here), None)


def tabs(seat: Seat, every: Sequence[Engagement[Row]], shown: Engagement[Row] | None) -> list[Tab]:
    """None, unless there is another to see."""
    if all(each is shown for each in every):
        return []
    return [Tab(each.name, each.state, each.url, each is shown, _needs(seat, each)) for each in every]


def _needs(seat: Seat, fight: Engagement[Row]) -> bool:
    """A fighter's save or consent counts, and a level to take does not."""
    there = {one.pk for one in fight.people if fight.running and not one.gone}
    return any(
        leads_to_fight(wait, fight.row.pk)
        or (wait.character_id in there and wait.what in defaults(seat.game))
        for wait in waiting_for(seat.membership)
        if not wait.news
    )


def placed(
    seat: Seat, every: Sequence[Engagement[Row]], find: Callable[[Row], Iterable[Wait]]
) -> Iterator[Wait]:
    """Each one's waits, with the way to it. Among several, those for the GM bear its name."""
    for each in every:
        url, name = "" if seat.campaign.narrated else each.url, each.name if every[1:] else ""
        yield from (replace(wait, url=url, name=wait.name or name) for wait in find(each.row))


def lead_to(request: HttpRequest, seat: Seat, every: Sequence[Engagement[Row]], row: Row) -> GoTo | None:
    """For one who has begun or resumed it, unless their page will show it anyway."""
    wanted = next(each for each in every if each.row == row)
    look = looking(request, watched(request, seat).number)
    return None if on_screen(seat, every, look) is wanted else GoTo(wanted.url)
