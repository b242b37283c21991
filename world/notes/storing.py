"""Writing imported notes, a few at a time. Pages that no player reads are written in bulk."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

from django.utils import timezone

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from world import access
from world.models import Page, Readers, Revision
from world.notes.matching import Match
from world.notes.merging import Outcome
from world.notes.note import Note
from world.notes.record import Record
from world.wiki.actions import write_page
from world.wiki.link_index import Derived, replace_derived


class State(NamedTuple):
    audience: str
    title: str
    kind: str
    status: str
    tags: list[str]
    aliases: list[str]
    parent_id: int | None
    body: str


_FIELDS = State._fields[1:]


@dataclass
class Change:
    """`page` is as it will be, and `was` is the state that this was worked out from."""

    note: Note
    match: Match
    page: Page
    was: State
    outcome: Outcome
    # The note's text as a page would store it.
    text: str
    record: Record
    # Whether that differs from the text in the match's base.
    new_text: bool
    derived: Derived | None = None

    @property
    def alters_page(self) -> bool:
        return self.outcome == Outcome.NEW or state(self.page) != self.was

    @property
    def can_be_base(self) -> bool:
        """An empty note, or a folder, leaves no empty version in the history of a page with text."""
        return bool(self.text or not self.page.body)

    @property
    def wanted(self) -> bool:
        first = not self.match.base and self.can_be_base
        unrecorded = self.match.record != self.record and bool(self.match.record or first)
        return self.alters_page or self.new_text or unrecorded


def state(page: Page) -> State:
    return State(*(getattr(page, name) for name in State._fields))


def is_shown(page: Page) -> bool:
    return page.audience not in (Readers.GMS, Readers.PRIVATE)


@gm_only
def hold_places(
    act: ActionContext, notes: Sequence[Note], parents: Sequence[int | None], after: int
) -> list[Match]:
    """Empty pages, since links need their ids. No revision past `after` may be another import's."""
    if Revision.objects.filter(campaign=act.campaign, pk__gt=after).exclude(note={}).exists():
        raise Refusal("Other notes were being imported at the same time. Try again when they are in.")
    present = set(access.pages(act.seat).filter(pk__in=parents).values_list("pk", flat=True))
    pages = [access.new_page(act.seat) for _ in notes]
    for note, page, parent in zip(notes, pages, parents, strict=True):
        vars(page).update({name: it for name, it in asdict(note.facts).items() if name in _FIELDS})
        page.parent_id = parent if parent in present else None
        page.audience = Readers.PRIVATE if note.private else Readers.GMS
    Page.objects.bulk_create(pages)
    replace_derived([Derived.of(page) for page in pages])
    records = [Record(note.source, note.facts) for note in notes]
    revisions = [_revision(act, page, "", record) for page, record in zip(pages, records, strict=True)]
    Revision.objects.bulk_create(revisions)
    return [Match(each.page_id, each.pk, record) for each, record in zip(revisions, records, strict=True)]


@gm_only
def store(act: ActionContext, changes: Sequence[Change]) -> None:
    for change in changes:
        _record(act, change)
        if change.alters_page and is_shown(change.page):
            write_page(act, change.page, stored=change.page.body)
        elif change.alters_page:
            _write(act, change)
    replace_derived([each.derived for each in changes if each.derived])


def _record(act: ActionContext, change: Change) -> None:
    match, base = change.match, Revision.objects.filter(pk=change.match.base or 0)
    if change.outcome == Outcome.NEW:
        base.update(
            body=change.text, title=change.page.title, note=asdict(change.record), saved_at=timezone.now()
        )
    elif change.new_text or (not match.record and change.can_be_base):
        _revision(act, change.page, change.text, change.record).save()
    elif match.record:
        base.update(note=asdict(change.record))


def _write(act: ActionContext, change: Change) -> None:
    page = change.page
    if change.outcome != Outcome.NEW:
        # It may have been shown once, and what is taken out now must not come back with its history.
        page.revisions.filter(open_to_players=True).update(open_to_players=False)
    if page.parent_id != change.was.parent_id and _would_hold_itself(page):
        page.parent_id = change.was.parent_id
    page.save(update_fields=_FIELDS)
    if change.outcome != Outcome.NEW and not (change.new_text and page.body == change.text):
        _revision(act, page, page.body).save()


def _would_hold_itself(page: Page) -> bool:
    above = page.parent_id
    while above and above != page.pk:
        above = Page.objects.values_list("parent_id", flat=True).get(pk=above)
    return bool(above)


def _revision(act: ActionContext, page: Page, body: str, record: Record | None = None) -> Revision:
    return Revision(
        campaign=act.campaign,
        page=page,
        title=page.title,
        body=body,
        author=act.seat.account,
        audience=Readers.GMS if is_shown(page) else page.audience,
        note=asdict(record) if record else {},
    )
