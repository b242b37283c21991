"""Bringing notes into the wiki, or working out what that would do. One that is cut short can be run again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar, cast

from django.db.models import Max

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.perform import perform
from campaign.log.lines import GMS
from plumbing.batches import batches, turn
from world import access
from world.models import Page, Revision
from world.notes import storing
from world.notes.deciding import Deciding
from world.notes.files import File
from world.notes.linking import Linker
from world.notes.matching import Match, matches
from world.notes.note import Note
from world.notes.pictures import Pictures
from world.notes.record import Record
from world.notes.report import Listed, Report
from world.notes.storing import Change
from world.notes.vault import Vault
from world.wiki.directory import Directory
from world.wiki.link_index import meet_all_wants

Progress = Callable[[int, int], object]
Result = TypeVar("Result")
_BATCH = 50
# A picture takes about as long as this many notes.
_PICTURE = 50


def import_notes(
    seat: Seat, files: list[File], writing: bool, progress: Progress = lambda *_: None
) -> Report:
    seat.must_be_gm()
    return _Import(seat, Vault(files), writing, progress).run()


class _Import:
    def __init__(self, seat: Seat, vault: Vault, writing: bool, progress: Progress) -> None:
        self.seat, self.vault, self.writing, self.progress = seat, vault, writing, progress
        self.report, self.done = Report(), 0
        self.weight = _PICTURE if writing else 1
        self.pictures = Pictures(seat, writing, lambda: self._advance(self.weight))
        self.latest = Revision.objects.aggregate(latest=Max("pk", default=0))["latest"]
        self.matches = matches(seat, vault)
        self.new = {note: None for note in vault.notes if note not in self.matches}

    def run(self) -> Report:
        self._hold_places()
        ids = {note: match.page_id for note, match in self.matches.items()}
        directory = Directory(self.seat)
        self.linker = Linker(self.vault, ids, directory, self.pictures.address)
        self.deciding = Deciding(directory, self.matches, self.new, placed=self.writing)
        for batch in batches(self.vault.notes, lambda note: 5 * len(note.text), _BATCH):
            self._take_in(batch)
            self._advance(len(batch))
        self._finish_report()
        if self.writing:
            for some in batches(ids.values(), most=500):
                self._perform(partial(meet_all_wants, page_ids=some))
            self._perform(self._announce)
        return self.report

    def _advance(self, steps: int) -> None:
        self.done += steps
        self.progress(self.done, len(self.vault.notes) + self.weight * len(self.vault.pictures))

    def _perform(self, action: Callable[[ActionContext], Result]) -> Result:
        return cast(Result, perform(self.seat.user, self.seat.campaign.pk, action).result)

    def _hold_places(self) -> None:
        if not self.writing:
            for number, note in enumerate(self.new, 10**15):
                self.matches[note] = Match(number, None, Record(note.source, note.facts))
            return
        home = self._home()
        for batch in self._new_by_depth():
            parents = [self.matches[note.parent].page_id if note.parent else home for note in batch]
            with turn():
                made = self._perform(
                    partial(storing.hold_places, notes=batch, parents=parents, after=self.latest)
                )
            self.matches.update(zip(batch, made, strict=True))
            self.latest = made[-1].base

    def _home(self) -> int | None:
        """Where most of the notes at the top are now, since the GM may have put them all in one page."""
        tops = [match.page_id for note, match in self.matches.items() if not note.parent][:500]
        places = Counter(Page.objects.filter(pk__in=tops).values_list("parent_id", flat=True))
        return next((place for place, count in places.items() if count > len(tops) / 2), None)

    def _new_by_depth(self) -> Iterator[list[Note]]:
        depths: dict[Note | None, int] = {None: 0}
        levels: dict[int, list[Note]] = defaultdict(list)
        for note in self.vault.notes:
            depths[note] = depths[note.parent] + 1
            levels[depths[note]] += [note] if note in self.new else []
        for depth in sorted(levels):
            yield from batches(levels[depth], most=2 * _BATCH)

    def _take_in(self, notes: Sequence[Note]) -> None:
        texts = {}
        for note in notes:
            texts[note], dead = self.linker.stored(note)
            self.report.dead_links += [Listed(self.vault.named(note.path), to) for to in dead]
        changes = self.deciding.changes(texts)
        wanted = [each for each in changes if each.wanted and self.writing]
        if hidden := [each for each in wanted if not storing.is_shown(each.page)]:
            self._perform(partial(self._store, changes=hidden))
        for change in wanted:
            if storing.is_shown(change.page):
                self._perform(partial(self._store, changes=[change]))
        for change in changes:
            self._list(change)

    def _store(self, act: ActionContext, changes: list[Change]) -> None:
        """They were worked out with no lock, so someone may have saved one of the pages since."""
        pages = access.pages(act.seat).in_bulk([each.page.pk for each in changes])
        now = {pk: storing.state(page) for pk, page in pages.items()}
        if any(now.get(each.page.pk) != each.was for each in changes):
            changes = self.deciding.changes({each.note: each.text for each in changes})
        storing.store(act, [each for each in changes if each.wanted])

    def _list(self, change: Change) -> None:
        note, path = change.note, self.vault.named(change.note.path)
        if not note.is_folder:
            self.report.notes[change.outcome].append(Listed(path, page_id=change.page.pk))
        self.report.folders += note.is_folder and note in self.new
        self.report.remarks += [Listed(path, each) for each in dict.fromkeys(note.remarks)]

    def _finish_report(self) -> None:
        unused = (each.path for each in self.vault.pictures if each.path not in self.pictures.addresses)
        skipped = self.vault.skipped | self.pictures.skipped | dict.fromkeys(unused, "No note shows it.")
        # Notes come first, since they are what is missed.
        paths = sorted(skipped, key=lambda path: not path.lower().endswith(".md"))
        self.report.skipped = [Listed(self.vault.named(path), skipped[path]) for path in paths]
        self.report.pictures = self.pictures.new

    def _announce(self, act: ActionContext) -> None:
        if self.report.sentence:
            act.outside_undo("world")
            act.say("notes", f"Notes were imported: {self.report.sentence}.", to=GMS)
