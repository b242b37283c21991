"""Random tables as the GM sees them listed, and one laid out with its chances and cues."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString

from adventures import access
from adventures.cues import buttons
from adventures.cues.scope import scope_of
from adventures.loading import load
from adventures.models import Adventure, RandomTable
from campaign.access import Seat
from campaign.templatetags.ui import address
from rules.adventures.cue_values import linked
from rules.adventures.cues import Cue
from rules.adventures.random_tables import percent, read_table
from rules.adventures.table_links import Tables, by_key, problem_of_table
from rules.adventures.values import TableText
from rules.errors import RuleError
from rules.names import name_key

_BETWEEN = "␞␞"


@dataclass(frozen=True)
class Listed:
    """It has a `summary`, or else a `problem`."""

    table: RandomTable
    summary: str
    problem: str


@dataclass(frozen=True)
class ShownRow:
    span: str
    percent: str
    exactly: str
    markup: str


@dataclass(frozen=True)
class Shown:
    """One that is in a loop has both `rows` and a `problem`."""

    problem: str
    die: str = ""
    title: str = ""
    rows: Sequence[ShownRow] = ()


def nameable(seat: Seat, adventure: Adventure | None) -> Tables:
    """An adventure's own table hides the campaign's of the same name."""
    tables = access.random_tables(seat).values_list("name", "text")
    own = tables.filter(adventure=adventure) if adventure else ()
    return by_key(TableText(*each) for each in (*tables.filter(adventure=None), *own))


def listed(seat: Seat, adventure: Adventure) -> list[Listed]:
    return _listed(access.random_tables(seat).filter(adventure=adventure), nameable(seat, adventure))


def shelves(seat: Seat) -> list[tuple[Adventure | None, list[Listed]]]:
    """The campaign's own, and then those of each adventure that has any."""
    held: dict[Adventure | None, list[RandomTable]] = {None: []}
    for table in access.random_tables(seat).select_related("adventure").order_by("adventure__title", "pk"):
        held.setdefault(table.adventure, []).append(table)
    return [
        (adventure, _listed(tables, by_key(TableText(it.name, it.text) for it in (*held[None], *tables))))
        for adventure, tables in held.items()
    ]


def shown(seat: Seat, adventure: Adventure | None, table: TableText, button: buttons.Button) -> Shown:
    problem = problem_of_table(table, nameable(seat, adventure))
    try:
        read = read_table(table.text)
    except RuleError:
        return Shown(problem)
    gm_text = buttons.GmText(seat, scope_of(seat, load(adventure) if adventure else None), button)
    drawn = _drawn(gm_text, [row.text for row in read.rows])
    rows = [
        ShownRow(row.span, percent(chance), f"{chance.numerator:,} in {chance.denominator:,}", markup)
        for row, chance, markup in zip(read.rows, read.chances, drawn, strict=True)
    ]
    return Shown(problem, read.die, read.title, rows)


def _drawn(gm_text: buttons.GmText, texts: Sequence[str]) -> list[SafeString]:
    """As one text, so that its links are looked up once, unless a row's Markdown runs on into the next."""
    pieces = re.split(f"<p[^<>]*>{_BETWEEN}</p>", gm_text.draw(f"\n\n{_BETWEEN}\n\n".join(texts)))
    return list(map(SafeString, pieces) if len(pieces) == len(texts) else map(gm_text.draw, texts))


def cue_button(seat: Seat, adventure: Adventure | None) -> buttons.Button:
    """A cue that rolls on one of the adventure's tables works while no party is in it, too."""
    own = (
        access.random_tables(seat).filter(adventure=adventure).values_list("name", "pk") if adventure else ()
    )
    ids, usual = {name_key(name): pk for name, pk in own}, buttons.anywhere(seat)

    def button(cue: Cue) -> str:
        step, *others = cue.steps
        if step.word == "table" and not others and (pk := ids.get(name_key(linked(step.what) or step.what))):
            return buttons.button(address("roll_random_table", seat.campaign.pk, pk), cue.steps)
        return usual(cue)

    return button


def _listed(tables: Iterable[RandomTable], near: Tables) -> list[Listed]:
    found = []
    for table in sorted(tables, key=lambda each: each.name.casefold()):
        if problem := problem_of_table(TableText(table.name, table.text), near):
            found.append(Listed(table, "", problem))
        else:
            read = read_table(table.text)
            found.append(Listed(table, f"{read.die}, {len(read.rows):,} row{'s' * (len(read.rows) > 1)}", ""))
    return found
