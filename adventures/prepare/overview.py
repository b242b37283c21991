"""What the list of adventures shows of each, and what an adventure's page shows round the open place."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from adventures import access
from adventures.cues.scope import scope_of
from adventures.loading import load
from adventures.maps.charts import whole_chart
from adventures.maps.secret_ways import uncovered
from adventures.models import Adventure, Place, Run
from adventures.play.delve import markers
from adventures.prepare.forms import PlaceForm
from adventures.prepare.preview import Hints, draft_text
from campaign.access import Seat
from parties.access import parties
from parties.models import Party
from rules.adventures import check, values
from rules.adventures.chart import Chart
from rules.adventures.markdown_file import checked_heading
from rules.errors import RuleError
from world.pictures.access import uploads

MOST_FINDINGS = 100
# In radii of a marker.
SMALL_MAP = 70
KINDS = {
    "broken": "Leads nowhere",
    "bad_cue": "Cannot be done",
    "bad_table": "Cannot be rolled",
    "bad_picture": "Cannot be shown",
    "unreachable": "Unreachable",
    "stuck": "No way on",
    "loop": "Endless loop",
    "uncovered": "Secret door with no cover",
}


@dataclass(frozen=True)
class Card:
    adventure: Adventure
    places: int
    tables: int
    played: bool
    inside: list[Party]
    outside: list[Party]


def cards(seat: Seat, only: Adventure | None = None) -> list[Card]:
    """The latest first."""
    rows, everyone = [only] if only else list(access.adventures(seat))[::-1], parties(seat)
    places, tables = (
        dict(found.filter(adventure__in=rows).order_by().values_list("adventure").annotate(Count("pk")))
        for found in (access.places(seat), access.random_tables(seat))
    )
    played = set(Run.objects.filter(adventure__in=rows).values_list("adventure", flat=True))
    where = {each.party_number: each.run.adventure_id for each in markers(seat) if each.inside}
    return [
        Card(
            row,
            places.get(row.pk, 0),
            tables.get(row.pk, 0),
            row.pk in played,
            [party for party in everyone if where.get(party.number) == row.pk],
            [party for party in everyone if where.get(party.number) != row.pk],
        )
        for row in rows
    ]


@dataclass(frozen=True)
class Fault:
    """`missing` is the name of a place that would mend it."""

    kind: str
    where: str
    url: str
    number: int
    what: str
    cause: str
    missing: str


@dataclass(frozen=True)
class Listed:
    place: values.Place
    pk: int
    faults: int


@dataclass(frozen=True)
class Overview:
    """`asked` is the number of the open place. If there is no such place, the start is open."""

    seat: Seat
    row: Adventure
    asked: str

    @cached_property
    def adventure(self) -> values.Adventure:
        return load(self.row)

    @cached_property
    def card(self) -> Card:
        return cards(self.seat, self.row)[0]

    @cached_property
    def place(self) -> Place:
        rows = self.row.places.order_by("position", "pk")
        is_number = self.asked.isascii() and self.asked.isdigit() and len(self.asked) < 10
        return (rows.filter(number=self.asked).first() if is_number else None) or rows[0]

    @property
    def start(self) -> int:
        return self.adventure.places[0].number

    @cached_property
    def form(self) -> PlaceForm:
        return PlaceForm(None, {"heading": self.place.heading, "text": self.place.text})

    @property
    def intro(self) -> SafeString:
        return draft_text(self.seat, self.adventure).draw(self.adventure.intro)

    @cached_property
    def chart(self) -> Chart:
        return whole_chart(self.row)

    @property
    def area(self) -> str:
        return self.chart.areas.get(self.place.number, "")

    @property
    def centre(self) -> str:
        """Where the view follows it to. A small map stays whole and still."""
        is_small = max(self.chart.box[2:]) <= SMALL_MAP * self.chart.unit
        return "" if is_small else " ".join(map(str, self.chart.centres.get(self.place.number, ())))

    @cached_property
    def rooms(self) -> list[Listed]:
        return [each for each in self._listed if not self._is_folded(each)]

    @cached_property
    def corridors(self) -> list[Listed]:
        return [each for each in self._listed if self._is_folded(each)]

    @cached_property
    def findings(self) -> list[check.Finding]:
        return [
            *check.findings(self.adventure, scope_of(self.seat, self.adventure)),
            *uncovered(self.adventure),
            *check.bad_pictures(self.adventure, self._has_picture),
        ]

    @property
    def faults(self) -> list[Fault]:
        """One broken link can cut off a hundred places, so causes come before what follows from them."""
        first = sorted(self.findings, key=lambda each: each.kind in ("unreachable", "stuck"))[:MOST_FINDINGS]
        hints, tables = Hints(self.adventure), {it.name: it for it in self.row.tables.defer("text")}
        found = []
        for each in first:
            if isinstance(each.where, values.Place):
                number, where, url = each.where.number, each.where.heading, f"?place={each.where.number}"
                url = url if number else "#intro"
            else:
                table = tables.get(each.where.name)
                number, where, url = 0, each.where.name, table.get_absolute_url() if table else ""
            missing = self._could_be_written(each.what) if each.kind == "broken" else ""
            cause = f"{each.cause} {hints.of(missing) if missing else ''}".strip()
            what = each.what if each.kind == "bad_cue" else ""
            found.append(Fault(KINDS[each.kind], where, url, number, what, cause, missing))
        return found

    @property
    def more_faults(self) -> int:
        return max(len(self.findings) - MOST_FINDINGS, 0)

    @cached_property
    def _listed(self) -> list[Listed]:
        pks = dict(self.row.places.values_list("number", "pk"))
        faults = Counter(it.where.number for it in self.findings if isinstance(it.where, values.Place))
        return [Listed(it, pks.get(it.number, 0), faults[it.number]) for it in self.adventure.places]

    @cached_property
    def _pictures(self) -> set[str]:
        stem = self.seat.campaign.get_absolute_url()
        return {f"{stem}pictures/{pk}/" for pk in uploads(self.seat).values_list("pk", flat=True)}

    def _has_picture(self, address: str) -> bool:
        return address.partition("?")[0] in self._pictures

    def _is_folded(self, listed: Listed) -> bool:
        return listed.place.is_bare_corridor and listed.place.number != self.start

    def _could_be_written(self, link: str) -> str:
        try:
            return "" if self.adventure.is_named(link) else checked_heading(link)
        except RuleError:
            return ""
