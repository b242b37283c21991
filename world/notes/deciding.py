"""What each note does to its page. It only reads, so it needs no lock."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache

from world import access
from world.models import Page, Revision
from world.notes import storing
from world.notes.matching import Match
from world.notes.merging import Outcome, Texts, merged_facts
from world.notes.note import Note
from world.notes.record import Facts, Record
from world.notes.storing import Change
from world.wiki.directory import Directory
from world.wiki.link_index import Derived
from world.wiki.links import Address, folded

_HELD_BACK = "Players read this page, so its title, names, tags and place are left as they are."


class Deciding:
    """Unless they are `placed`, the `new` notes have no pages yet."""

    def __init__(
        self, directory: Directory, matches: Mapping[Note, Match], new: Collection[Note], placed: bool
    ) -> None:
        self.directory, self.matches, self.new, self.placed = directory, matches, new, placed
        # A link that wanted one of these means the same once it is tied.
        self.new_names = {f"page:{matches[note].page_id}": folded(note.facts.title) for note in new}
        self._target = cache(self._find_target)

    def changes(self, texts: Mapping[Note, str]) -> list[Change]:
        """A note whose page has just been deleted has none."""
        found = [self.matches[note] for note in texts]
        pages = access.pages(self.directory.seat).in_bulk([each.page_id for each in found])
        bases = Revision.objects.filter(pk__in=[each.base for each in found], deleted=False)
        parents = Page.objects.filter(pk__in=[each.parent_id for each in pages.values()])
        bodies, titles = dict(bases.values_list("pk", "body")), dict(parents.values_list("pk", "title"))
        for text in (*texts.values(), *bodies.values(), *(each.body for each in pages.values())):
            self.directory.expect(text)
        changes = []
        for (note, text), match in zip(texts.items(), found, strict=True):
            unplaced = note in self.new and not self.placed
            if page := Page(title=note.facts.title) if unplaced else pages.get(match.page_id):
                base, above = bodies.get(match.base or 0), titles.get(page.parent_id or 0, "")
                changes.append(self._change(note, text, page, base, above))
        return changes

    def _change(self, note: Note, text: str, page: Page, base: str | None, above: str) -> Change:
        match, was = self.matches[note], storing.state(page)
        if note.is_folder and match.record and match.record.digest:
            # The note that stood for this folder was not brought this time.
            return Change(note, match, page, was, Outcome.SAME, text, match.record, False)
        texts = Texts(page.body, text, base, storing.is_shown(page), self._meaning)
        page.body, outcome = texts.merged()
        facts = self._lay_facts(note, page, Facts.of(page, above))
        if match.record and not match.record.digest and outcome in (Outcome.SAME, Outcome.CHANGED):
            outcome = Outcome.NEW if note in self.new or not note.is_folder else outcome
        elif outcome == Outcome.SAME and storing.state(page) != was:
            outcome = Outcome.CHANGED
        change = Change(
            note, match, page, was, outcome, text, Record(note.source, facts, note.digest), texts.is_new
        )
        if self.placed and change.alters_page and not storing.is_shown(page):
            change.derived = Derived.of(page)
        return change

    def _lay_facts(self, note: Note, page: Page, now: Facts) -> Facts:
        """Changes the page as the note has changed, and returns what the next import compares with."""
        match = self.matches[note]
        if match.record:
            base = match.record.facts
        elif match.base:
            base = note.facts if note.facts.digest == note.facts_then else now
        else:
            base = Facts(note.facts.title, above=note.facts.above)
        brought = replace(note.facts, above=base.above) if match.shifted and not note.parent else note.facts
        facts = merged_facts(now, brought, base)
        if facts != now and storing.is_shown(page):
            note.remarks.append(_HELD_BACK)
            return base
        page.title, page.kind, page.status = facts.title, facts.kind, facts.status
        page.tags, page.aliases = facts.tags, facts.aliases
        if brought.above != base.above:
            page.parent_id = self.matches[note.parent].page_id if note.parent else None
        return brought

    def _meaning(self, link: re.Match[str]) -> str:
        return f"[[{self._target(link['to'])}|{link['label'] or ''}]]"

    def _find_target(self, to: str) -> str:
        address = Address.of(to)
        if address.key in self.new_names:
            return f"{self.new_names[address.key]}#{folded(address.heading)}"
        lead = self.directory.follow(address)
        key = lead.target.key if lead.target and not lead.target.gone else folded(lead.name)
        return f"{self.new_names.get(key, key)}#{folded(lead.heading)}"
