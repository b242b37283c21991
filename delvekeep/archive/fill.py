"""Write an archive's checked rows into a staged campaign. Each batch is worked out before its turn."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import DataError, IntegrityError, models

from accounts.models import User
from campaign import book
from campaign.access import Seat
from campaign.engine.recording import recording
from campaign.log import index as log_index, search as log
from campaign.log.upgrade import upgraded_line, upgraded_waivers
from campaign.models import Campaign, Event, EventWords, Membership, Options, Role
from characters.access import everyone
from delvekeep.archive import staged
from delvekeep.archive.container import BadArchive
from delvekeep.archive.references import KEEPER, NOTHING, IdMap, along
from delvekeep.archive.spool import Spool
from delvekeep.archive.tables import EXPORTED, Row, columns, model_of
from plumbing.batches import batches, id_batches
from rules.errors import RuleError
from rules.markdown import plain_braces
from world.models.pages import Link, Page, PageName, PageWords
from world.wiki import search as wiki
from world.wiki.link_index import links_of

# These columns refer to their own table, so they are written again once all its rows have ids.
_SELF_REFERRING = {"pages": ("parent_id", "body"), "combatants": ("declaration", "carried")}
# Format 1 had no cues, so what looks like one in these is ordinary text.
_PROSE = {"pages": ["body"], "revisions": ["body", "revealed"], "recaps": ["text"]}
_MISSHAPEN = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RuleError)


def fill(
    campaign: Campaign, owner: User, spool: Spool, version: int, progress: Callable[[int], object]
) -> None:
    filler, done = _Filler(campaign, owner, version), 0
    for table in (each for each in EXPORTED if each != "events"):
        with _blaming(table):
            for rows in spool.batches(table):
                filler.add(table, rows)
                progress(done := done + len(rows))
            for rows in spool.batches(table) if table in _SELF_REFERRING else ():
                filler.tie(table, rows)
    _check_rules(campaign, owner)
    with _blaming("events"):
        for rows in spool.batches("events"):
            filler.add_events(rows)
            progress(done := done + len(rows))
    for end in filler.block_ends:
        staged.renew(campaign)
        log.digest(campaign.pk, end)


class _Filler:
    def __init__(self, campaign: Campaign, owner: User, version: int) -> None:
        self.campaign, self.version = campaign, version
        self.numbering = IdMap(NOTHING, campaign.pk)
        self.numbering.ids["people"] = {KEEPER: owner.pk}
        self.block_ends: list[int] = []
        self.names: list[tuple[int, str]] = []

    def add(self, table: str, rows: list[Row]) -> None:
        # An edition keys a cache that campaigns share, so it is never taken on trust.
        fresh = {"edition": secrets.token_hex(8)} if table == "adventures" else {}
        made = self._built(table, rows, **fresh)
        if table == "characters":
            self.names += [(row["id"], row["name"]) for row in rows if not row["dismissed"]]
        with _turn(self.campaign):
            models.QuerySet(model_of(table)).bulk_create(made)
        self.numbering.ids[table] |= {row["id"]: each.pk for row, each in zip(rows, made, strict=True)}

    def tie(self, table: str, rows: list[Row]) -> None:
        made = self._built(table, rows)
        for row, each in zip(rows, made, strict=True):
            each.pk = self.numbering.ids[table][row["id"]]
        pages = [each for each in made if isinstance(each, Page)]
        words = [wiki.words_of(page) for page in pages if not page.deleted]
        names = [name for page in pages if not page.deleted for name in wiki.names_of(page)]
        links = [link for page in pages for link in links_of(page)]
        with _turn(self.campaign):
            for each in made:
                changes = {name: getattr(each, name) for name in _SELF_REFERRING[table]}
                models.QuerySet(model_of(table)).filter(pk=each.pk).update(**changes)
            PageWords.objects.bulk_create(words)
            PageName.objects.bulk_create(names)
        for some in batches(links, most=500):
            with _turn(self.campaign):
                Link.objects.bulk_create(some)

    def add_events(self, rows: list[Row]) -> None:
        events = self._built("events", rows, undoable=False)
        indexed = [(event, log.words_of(event)) for event in events if not event.targets]
        with _turn(self.campaign):
            Event.objects.bulk_create(events)
            for event, words in indexed:
                words.event_id = event.pk
            EventWords.objects.bulk_create(words for _, words in indexed)
        log_index.add(*events)
        self.block_ends += [event.number for event, _ in indexed if event.number % log.BLOCK == 0]

    def _built(self, table: str, rows: list[Row], **fixed: Any) -> list[Any]:
        model, fields = model_of(table), columns(table)
        return [
            model(campaign=self.campaign, **fixed, **{field.attname: new[field.name] for field in fields})
            for new in (self.numbering.renumbered(table, self._upgraded(table, row)) for row in rows)
        ]

    def _upgraded(self, table: str, row: Row) -> Row:
        if table == "events":
            return row | {"lines": [upgraded_line(line, self.names) for line in row["lines"]]}
        if self.version == 1 and table in _PROSE:
            return row | {name: plain_braces.escaped(row[name]) for name in _PROSE[table]}
        paths = {"castings": ["overruled"], "combatants": ["declaration", "deed", "overruled"]}
        return (
            along(row, paths[table], partial(upgraded_waivers, names=self.names)) if table in paths else row
        )


@contextmanager
def _turn(campaign: Campaign) -> Iterator[None]:
    # These rows are there from the start, so no Event could undo them.
    with staged.turn(campaign), recording(campaign.pk) as recorder, recorder.write():
        yield


@contextmanager
def _blaming(table: str) -> Iterator[None]:
    try:
        yield
    except (IntegrityError, DataError) as error:
        raise BadArchive(f"The rows of {table} clash, or hold a value out of range.") from error
    except _MISSHAPEN as error:
        raise BadArchive(f"A row of {table} holds a value of the wrong type.") from error


def _check_rules(campaign: Campaign, owner: User) -> None:
    try:
        # The edition keys a cache that campaigns share, so it is never taken on trust.
        edition, _ = book.load(campaign.game, campaign.pk)
        with _turn(campaign):
            models.QuerySet(Options).filter(campaign=campaign).update(edition=edition)
        stored = Campaign.objects.get(pk=campaign.pk)
        seat = Seat(owner, Membership(campaign=stored, user=owner, role=Role.OWNER))
        for ids in id_batches(everyone(seat)):
            staged.renew(campaign)
            for each in seat.game.load_characters(seat, everyone(seat).filter(pk__in=ids)):
                getattr(each, "view", None)
    except _MISSHAPEN as error:
        raise BadArchive(
            "Its homebrew, house rules or characters hold a value that the rules refuse."
        ) from error
