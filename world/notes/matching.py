"""Which page each note became before, so that importing again makes no twins."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models.functions import Length

from campaign.access import Seat
from plumbing.batches import batches
from plumbing.words import words
from rules.markdown.links import LINK
from world import access
from world.models import Page, Revision
from world.notes.note import Note
from world.notes.record import Record, page_source, version_at
from world.notes.vault import Vault
from world.wiki.links import folded

# The share of their words that two texts have in common, if one is the other after some editing.
_ALIKE = 0.6
_BATCH, _MOST_NAMESAKES = 200, 3
# A note and its page spell these differently.
_LINKS = re.compile(rf"{LINK.pattern}|\[[^\[\]\n]*+\]\([^()\n]*+\)")


@dataclass
class Match:
    """`base` is the id of the revision that the note and the page last had in common, if there is one."""

    page_id: int
    base: int | None = None
    record: Record | None = None
    # Whether the note lies in another collection than last time, or in a part of it.
    shifted: bool = False


def matches(seat: Seat, vault: Vault) -> dict[Note, Match]:
    matching = _Matching(seat, vault)
    matching.by_source()
    matching.by_download()
    matching.by_path()
    matching.by_text()
    matching.by_title()
    matching.by_place()
    return matching.found


class _Matching:
    def __init__(self, seat: Seat, vault: Vault) -> None:
        self.seat, self.vault = seat, vault
        self.found: dict[Note, Match] = {}
        self.taken: set[int] = set()
        self.revisions = Revision.objects.filter(campaign=seat.campaign, page__in=access.pages(seat))
        rows = self.revisions.exclude(note={}).order_by("pk").values_list("page_id", "pk", "note")
        self.earlier = {note["source"]: Match(page, pk, Record.of(note)) for page, pk, note in rows}

    def _take(self, note: Note, match: Match) -> None:
        if note not in self.found and match.page_id not in self.taken:
            self.found[note] = match
            self.taken.add(match.page_id)

    def _left(self) -> list[Note]:
        return [note for note in self.vault.notes if note not in self.found]

    def _unclaimed(self) -> Iterator[tuple[str, Match]]:
        """The latest first."""
        return (each for each in reversed(self.earlier.items()) if each[1].page_id not in self.taken)

    def by_source(self) -> None:
        for note in self.vault.notes:
            if match := self.earlier.get(note.source):
                self._take(note, match)

    def by_download(self) -> None:
        """A GM's download names the version of each page, which counts unless an import has come since."""
        own = page_source(self.seat.campaign, 0).removesuffix("0")
        stamped = [note for note in self.vault.notes if note.version and note.source.startswith(own)]
        for batch in batches(stamped, most=_BATCH):
            notes = {int(note.source.removeprefix(own)): note for note in batch}
            for each in self.revisions.filter(page__in=notes).only("page_id", "saved_at").order_by("pk"):
                if version_at(each.saved_at) == (note := notes[each.page_id]).version:
                    if note in self.found and (self.found[note].base or 0) < each.pk:
                        self.taken.remove(self.found.pop(note).page_id)
                    self._take(note, Match(each.page_id, each.pk))

    def by_path(self) -> None:
        """Notes that moved together, as when their folder is renamed, count if most are much as they were."""
        by_ending: dict[str, tuple[str, Match]] = {}
        for source, match in self._unclaimed():
            for ending in _endings(source):
                by_ending.setdefault(ending, (source, match))
        moves, bases = defaultdict(list), {}
        for note in self._left():
            if ending := next((each for each in _endings(note.source) if each in by_ending), ""):
                source, match = by_ending[ending]
                shifted = not source.startswith(self.vault.top)
                moved = Match(match.page_id, match.base, match.record, shifted)
                moves[source.removesuffix(ending), note.source.removesuffix(ending)].append((note, moved))
                bases[note] = match.base or 0
        alike = _alike(Revision, bases)
        for pairs in sorted(moves.values(), key=len, reverse=True):
            votes = Counter(note in alike for note, _ in pairs if note.text)
            if votes[True] >= max(votes[False], 1):
                for note, match in pairs:
                    self._take(note, match)

    def by_text(self) -> None:
        """A note that was only renamed."""
        ours = (match for source, match in self._unclaimed() if source.startswith(self.vault.top))
        gone = {match.record.digest: match for match in ours if match.record}
        # Unless the folder is the same, the first note may be there still, and this a copy.
        folders = {note.source.rpartition("/")[0] for note in self.found}
        for note in self._left():
            match = gone.get(note.digest) if note.text else None
            if match and match.record and match.record.source.rpartition("/")[0] in folders:
                self._take(note, match)

    def by_title(self) -> None:
        """A note that was once pasted by hand."""
        named: dict[str, list[int]] = defaultdict(list)
        for pk, title in access.pages(self.seat).order_by("pk").values_list("pk", "title"):
            named[folded(title)] += [pk] if pk not in self.taken else []
        for turn in range(_MOST_NAMESAKES):
            lots = {note: named[folded(note.facts.title)][turn : turn + 1] for note in self._left()}
            candidates = {note: lot[0] for note, lot in lots.items() if lot}
            for note in _alike(Page, candidates):
                self._take(note, Match(candidates[note]))

    def by_place(self) -> None:
        """The page that stands where a note would, if either is empty or the note came from a wiki."""
        pages = access.pages(self.seat).annotate(length=Length("body")).order_by("-pk")
        rows = pages.values_list("pk", "title", "parent_id", "length")
        standing = {(parent or 0, folded(title)): (pk, length) for pk, title, parent, length in rows}
        for note in self._left():
            above = self.found.get(note.parent) if note.parent else None
            pk, length = standing.get((above.page_id if above else 0, folded(note.facts.title)), (0, 0))
            if pk and (above or not note.parent) and (note.downloaded or not (note.text and length)):
                self._take(note, Match(pk))


def _endings(source: str) -> Iterator[str]:
    """The longest first."""
    while source:
        yield source
        source = source.partition("/")[2]


def _alike(model: type[Page | Revision], rows: dict[Note, int]) -> dict[Note, None]:
    """The notes that read much like the body of their row."""
    found: dict[Note, None] = {}
    for batch in batches(rows, lambda note: len(note.text), _BATCH):
        bodies = dict(model.objects.filter(pk__in=[rows[note] for note in batch]).values_list("pk", "body"))
        for note in batch:
            ours, theirs = _words(bodies.get(rows[note], "")), _words(note.text)
            if note.text and len(ours & theirs) >= _ALIKE * len(ours | theirs):
                found[note] = None
    return found


def _words(text: str) -> set[str]:
    return set(words(_LINKS.sub(" ", text)))
