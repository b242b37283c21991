"""Fitting what a file brings to what a campaign has. It writes nothing.

What the campaign has already is used. What differs from its namesake there takes another name, which the cues
follow, so that neither changes its meaning.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, TypeVar

from adventures.files.holdings import Holdings, Need
from adventures.files.packing import DEPENDS, entries_in, steps_in
from campaign import book
from campaign.access import Seat
from characters.models import Shown
from rules.adventures import references
from rules.adventures.companion import NAME, Companion, Group, Handout, SavedEncounter
from rules.adventures.cue_values import linked
from rules.adventures.cues import Step
from rules.adventures.values import Adventure
from rules.errors import RuleError
from rules.homebrew.amendments import Amendment, amend, read_entry, write_entry
from rules.names import name_key, quoted
from rules.tables import Entry, tables
from rules.tnt import Side
from rules.tnt.combat import MAX_FIGHTERS
from world import access as world
from world.models import Kind
from world.wiki import page_text
from world.wiki.links import folded

Key = tuple[str, str]
Node = TypeVar("Node")
# Sheets have these by name, so under another they would be of no use. The campaign's own stand.
_ON_SHEETS = ("skills", "races", "classes")
# A cue only asks who is one, so nobody is offered them.
_HIDDEN = ("races", "classes")


@dataclass
class Fitted:
    adventure: Adventure
    entries: list[Amendment] = field(default_factory=list)
    needs: list[Need] = field(default_factory=list)
    # Each old name with its new one.
    renamed: list[tuple[str, str]] = field(default_factory=list)


def fit(seat: Seat, adventure: Adventure, brought: Companion) -> Fitted:
    return _Fitter(seat, adventure, brought).fitted()


class _Fitter:
    def __init__(self, seat: Seat, adventure: Adventure, brought: Companion) -> None:
        self.seat, self.holdings, self.result = seat, Holdings(seat), Fitted(adventure)
        printed = seat.game.printed_book()
        own = brought.amendments(printed)
        self.theirs = amend(printed, own)
        self.entries = {(it.table, it.entry.name): it for it in own if it.entry}
        self.needs: dict[Key, Need] = {
            **{("encounter", name_key(each.name)): each for each in brought.encounters},
            **{("table", name_key(each.name)): each for each in brought.tables},
            **{("page", folded(each.name)): each for each in brought.pages},
        }
        self.called = {folded(name): ("page", folded(it.name)) for it in brought.pages for name in it.called}
        # By the key that each has in the file, what it is in the campaign.
        self.names: dict[Key, str] = {}
        self.settled: dict[Key, Need] = {}
        # The names that are given out, and those that an adventure's own table would hide.
        self.taken = {("table", name_key(table.name)) for table in adventure.tables}
        for key in _needed_first(self.entries, self._entries_behind):
            self._settle_entry(key)
        self.ours = amend(printed, [*book.amendments(seat.game, seat.campaign.pk), *self.result.entries])
        self._for_the_book = cache(self._with_entries)

    def fitted(self) -> Fitted:
        new = [key for key in _needed_first(self.needs, self._needs_behind) if self._settle(key)]
        # Once more, for those that name one another.
        self.result.needs = [self._as_here(self.needs[key], self.settled[key].name) for key in new]
        adventure = references.with_texts(self.result.adventure, self._rewritten)
        wandering = self._reworded(Step("table", adventure.pace.table))
        pace = replace(adventure.pace, table=linked(wandering) or wandering)
        return replace(self.result, adventure=replace(adventure, pace=pace))

    def _entries_behind(self, key: Key) -> Iterator[Key]:
        for column, table in DEPENDS.items():
            names = getattr(self.entries[key].entry, column, ())
            found = (tables(self.theirs)[table].find(name) for name in names)
            yield from ((table, each.name) for each in found if each)

    def _settle_entry(self, key: Key) -> None:
        given, here = self.entries[key], tables(self.seat.book)[key[0]]
        assert given.entry
        entry = self._linked_here(given.entry)
        for name in references.other_names(entry.name):
            if known := here.find(name):
                same = replace(known, name=entry.name, aliases=entry.aliases) == entry
                if key[0] in _ON_SHEETS or (same and (given.archived or known not in here.archived)):
                    return self._name(key, entry.name, known.name)
            elif self._is_free(key[0], name) and (
                name == entry.name or name not in tables(self.theirs)[key[0]]
            ):
                free = (it for it in entry.aliases if name == entry.name and it not in here)
                entry = replace(
                    entry, name=name, aliases=tuple(it for it in free if self._is_free(key[0], it))
                )
                self.taken |= {(key[0], name_key(each)) for each in (name, *entry.aliases)}
                self.result.entries.append(
                    Amendment(key[0], name, entry, given.archived or key[0] in _HIDDEN)
                )
                return self._name(key, given.entry.name, name)
        raise _too_many(entry.name)

    def _name(self, key: Key, old: str, new: str) -> None:
        self.names[key] = new
        if name_key(old) != name_key(new):
            self.result.renamed.append((old, new))

    def _is_free(self, kind: str, name: str) -> bool:
        return (kind, name_key(name)) not in self.taken

    def _linked_here(self, entry: Entry) -> Entry:
        def here(table: str, name: str) -> str:
            found = tables(self.theirs)[table].find(name)
            now = self.names.get((table, found.name), found.name) if found else name
            return now if found and now != found.name else name

        columns: dict[str, Any] = {
            column: tuple(here(table, name) for name in getattr(entry, column))
            for column, table in DEPENDS.items()
            if hasattr(entry, column)
        }
        return replace(entry, **columns)

    def _needs_behind(self, key: Key) -> Iterator[Key]:
        return filter(None, map(self._key_of, steps_in(self.needs[key])))

    def _key_of(self, step: Step) -> Key | None:
        kind, name = references.named_by(step) or ("", "")
        if kind == "page":
            return self.called.get(folded(name), (kind, folded(name)))
        return None if kind == "table" and self.result.adventure.table(name) else (kind, name_key(name))

    def _settle(self, key: Key) -> bool:
        """Whether the campaign lacks it."""
        given = self.needs[key]
        wanted = self._as_here(given, given.name)
        for name in references.other_names(given.name):
            if name != given.name and (
                not self._is_free(key[0], name) or (key[0], name_key(name)) in self.needs
            ):
                continue
            known = self.holdings.find(key[0], name)
            if known is None or _gist(known) == _gist(wanted):
                self.settled[key] = known or replace(wanted, name=name)
                self.taken.add((key[0], name_key(name)))
                self._name(key, given.name, self.settled[key].name)
                return known is None
        raise _too_many(given.name)

    def _as_here(self, need: Need, name: str) -> Need:
        if isinstance(need, SavedEncounter):
            if sum(group.count for group in need.groups) > MAX_FIGHTERS:
                raise RuleError(f"{quoted(need.name)} has more than the {MAX_FIGHTERS} that a fight holds.")
            return replace(need, name=name, groups=tuple(map(self._group, need.groups)))
        need = replace(need, name=name, text=self._rewritten(need.text, not isinstance(need, Handout)))
        if not isinstance(need, Handout):
            return need
        if need.kind not in Kind.values:
            raise RuleError(f"In {NAME}, {quoted(need.kind)} is not a kind of page.")
        # It is written in a later step, which must not be refused.
        page_text.body_for(self.seat, world.new_page(self.seat), need.text, by_key=False, retitled=False)
        return replace(need, aliases=tuple(it for it in need.aliases if not self.holdings.find("page", it)))

    def _group(self, group: Group) -> Group:
        if group.side not in list(Side) or group.shown not in Shown.values:
            raise RuleError(f"In {NAME}, some monsters have a side or a way to be shown that does not exist.")
        monster = read_entry(self.seat.game.printed_book(), "monsters", "Monster", group.monster)
        return replace(group, monster=write_entry(self._linked_here(monster)))

    def _rewritten(self, text: str, is_table: bool) -> str:
        return references.rewritten(text, is_table, self._reworded)

    def _reworded(self, step: Step) -> str:
        key = self._key_of(step)
        if key not in self.needs:
            return self._for_the_book(step)
        now, typed = self.settled.get(key), linked(step.what) or step.what
        if isinstance(now, Handout):
            answers = folded(typed) in map(folded, (now.name, *now.aliases))
        else:
            answers = now is None or name_key(typed) == name_key(now.name)
        return step.what if answers or now is None else f"[[{now.name}]]"

    def _with_entries(self, step: Step) -> str:
        brought = [key for key in entries_in(self.seat, step, self.theirs) if key in self.names]
        found, what = entries_in(self.seat, step, self.ours) if brought else [], step.what
        astray = [key for key in brought if self.names[key] != key[1] or key not in found]
        for table in {table for table, _ in astray}:
            names = {name: self.names[table, name] for each, name in astray if each == table}
            what = references.with_names(what, tables(self.theirs)[table], names)
        # As a link, a monster would give way to a saved encounter of its name.
        hidden = brought and step.word == "fight" and self.holdings.find("encounter", linked(what))
        return linked(what) if hidden else what


def _gist(need: Need) -> object:
    if isinstance(need, SavedEncounter):
        return need.notes.split(), need.groups
    return need.text.casefold().split()


def _too_many(name: str) -> RuleError:
    return RuleError(f"This campaign has too many different things called {quoted(name)}. Rename some.")


def _needed_first(nodes: Mapping[Node, object], behind: Callable[[Node], Iterable[Node]]) -> Iterator[Node]:
    """Each after those that it names, unless they lead round in a loop."""
    met: set[Node] = set()
    trail: list[tuple[Node | None, Iterator[Node]]] = [(None, iter(nodes))]
    while trail:
        node = next((each for each in trail[-1][1] if each in nodes and each not in met), None)
        if node is not None:
            met.add(node)
            trail.append((node, iter(behind(node))))
        elif (done := trail.pop()[0]) is not None:
            yield done
