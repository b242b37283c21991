"""An adventure as one file: Markdown if that holds all of it, and otherwise a zip."""

import json
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from adventures.adventuring import adventuring
from adventures.files.holdings import Holdings, Need, picture_path
from adventures.loading import load
from adventures.models import Adventure
from campaign import book, pictures
from campaign.access import Seat
from rules.adventures import companion, references, values
from rules.adventures.companion import Companion, Handout, MapPicture, SavedEncounter, SharedTable
from rules.adventures.cues import Step
from rules.adventures.markdown_file import read_marked, write_markdown
from rules.errors import RuleError
from rules.homebrew.file import write_set
from rules.tables import tables

# The fields in which an entry names others, and the table that those are in.
DEPENDS = {"powers": "powers", "contents": "items"}


def write_file(seat: Seat, row: Adventure, stem: str, out: IO[bytes]) -> str:
    """Gives the ending of the file's name."""
    holdings = Holdings(seat)
    adventure = references.with_texts(load(row), lambda text, is_table: holdings.portable(text))
    beside = replace(_needs(holdings, adventure), places=companion.spots_of(adventure))
    if (chart := row.picture) and pictures.path_of(seat.campaign.pk, chart.name).is_file():
        holdings.pictures[picture_path(chart.name)] = chart
        beside = replace(beside, picture=MapPicture(picture_path(chart.name), chart.width, chart.height))
    markdown = write_markdown(adventure, marked=bool(beside.places))
    if not (beside.has_needs or beside.places or holdings.pictures) and _reads_back(markdown):
        out.write(markdown.encode())
        return ".md"
    beside = replace(beside, ruleset=seat.game.key, digest=companion.digest_of(markdown))
    with ZipFile(out, "w", ZIP_DEFLATED) as packed:
        packed.writestr(f"{stem}.md", markdown)
        packed.writestr(companion.NAME, companion.write_companion(beside))
        for path, picture in holdings.pictures.items():
            with suppress(FileNotFoundError):
                packed.writestr(path, pictures.read(seat.campaign.pk, picture.name), ZIP_STORED)
    return ".zip"


def entries_in(seat: Seat, step: Step, in_book: Any) -> list[tuple[str, str]]:
    """A step that cannot be read needs nothing."""
    try:
        return list(adventuring(seat).entries_in(step, in_book))
    except RuleError:
        return []


def steps_in(need: Need) -> list[Step]:
    if isinstance(need, SavedEncounter):
        return []
    return references.steps_in(need.text, isinstance(need, SharedTable))


def _reads_back(markdown: str) -> bool:
    """A GM may have typed what an editor would otherwise be blamed for, such as an escaped cue."""
    try:
        return read_marked(markdown) == read_marked(markdown, exact=True)
    except RuleError:
        return False


def _needs(holdings: Holdings, adventure: values.Adventure) -> Companion:
    waiting = deque(references.steps_of(adventure))
    seen, entries = set(waiting), []
    found: dict[Need, list[str]] = {}
    encounters: dict[str, SavedEncounter] = {}
    while waiting:
        step = waiting.popleft()
        kind, name = references.named_by(step) or ("", "")
        need = holdings.find(kind, name) if kind and not (kind == "table" and adventure.table(name)) else None
        if need is None:
            entries += entries_in(holdings.seat, step, holdings.seat.book)
        elif isinstance(need, SavedEncounter):
            encounters[need.name] = need
            entries += (("powers", power) for group in need.groups for power in group.monster["powers"])
        else:
            more = [] if need in found else [each for each in steps_in(need) if each not in seen]
            found.setdefault(need, []).append(name)
            seen.update(more)
            waiting += more
    return Companion(
        homebrew=_homebrew(holdings.seat, entries),
        encounters=tuple(encounters.values()),
        tables=tuple(each for each in found if isinstance(each, SharedTable)),
        pages=tuple(
            replace(each, called=tuple(sorted(set(names) - {each.name})))
            for each, names in found.items()
            if isinstance(each, Handout)
        ),
    )


def _homebrew(seat: Seat, entries: list[tuple[str, str]]) -> dict[str, Any]:
    wanted = set(_with_what_they_need(seat, entries))
    standing = book.amendments(seat.game, seat.campaign.pk) if wanted else []
    own = [each for each in standing if each.entry and (each.table, each.entry.name) in wanted]
    return dict(json.loads(write_set(seat.game.key, own))) if own else {}


def _with_what_they_need(seat: Seat, entries: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    seen, waiting = set(), list(entries)
    while waiting:
        table, name = waiting.pop()
        if (entry := tables(seat.book)[table].find(name)) and (table, entry.name) not in seen:
            seen.add((table, entry.name))
            yield table, entry.name
            waiting += ((to, each) for field, to in DEPENDS.items() for each in getattr(entry, field, ()))
