"""Writing random tables, for one adventure or for the whole campaign."""

import re
import zlib
from collections import defaultdict
from dataclasses import replace

from adventures.loading import load, stored_pace
from adventures.models import Adventure, RandomTable
from adventures.prepare.actions import new_edition, rewrite
from adventures.tables.shelf import nameable
from adventures.topics import TABLES
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal, beside
from campaign.engine.unlocked import unlocked
from campaign.log.lines import GMS
from rules.adventures import values
from rules.adventures.limits import MOST_TABLES
from rules.adventures.markdown_file import checked_text, tidied
from rules.adventures.random_tables import read_table
from rules.adventures.table_links import (
    by_key,
    checked_table_name,
    named_in,
    problem_of_table,
    renamed_in,
    with_table_renamed,
)
from rules.adventures.values import TableText
from rules.names import name_key
from world.wiki.directory import Directory
from world.wiki.links import Address

MOST_SHARED = 1_000


@gm_only
def add_table(act: ActionContext, adventure: Adventure | None, name: str, text: str) -> RandomTable:
    """With no `name`, it takes the title that stands above its rows."""
    most, holder = (MOST_TABLES, "An adventure") if adventure else (MOST_SHARED, "A campaign")
    if RandomTable.objects.filter(campaign=act.campaign, adventure=adventure).count() >= most:
        raise Refusal(f"{holder} holds up to {most:,} tables of its own. Delete one first.")
    table = RandomTable(adventure=adventure, text=_readable(text))
    table.name = _free_name(act, table, name or read_table(table.text).title)
    table.save()
    _must_not_loop(act, table)
    _announce(act, table, "adds")
    return table


@gm_only
def write_table(act: ActionContext, table: RandomTable, name: str, text: str) -> None:
    """Cues that roll on it follow a change of name. One that came unreadable can still be renamed."""
    old, rewritten = table.name, text != table.text
    if (name, text) == (old, table.text):
        return
    table.text = _readable(text) if rewritten else text
    table.name = _free_name(act, table, name) if name != old else old
    if table.adventure and table.name != old:
        _rename_in_adventure(act, table.adventure, table, old)
    else:
        table.save()
        if table.name != old:
            _claim(act, None, old)
            _rename_in_shared(act, old, table.name)
            _rename_in_adventures(act, old, table.name)
        _announce(act, table, "edits")
    _must_not_loop(act, table)


@gm_only
def delete_table(act: ActionContext, table: RandomTable) -> None:
    """Cues that roll on it stay, and are marked as broken."""
    adventure = table.adventure
    _claim(act, adventure, table.name)
    table.delete()
    if adventure and name_key(adventure.pace.get("table", "")) == name_key(table.name):
        adventure.pace = {**adventure.pace, "table": ""}
    _announce(act, table, "deletes")


def as_stored(text: str) -> str:
    """A pasted heading must not start another place in an adventure's file."""
    return tidied(re.sub(r"(?m)^ {0,3}##?(?=[^\S\n]+[^\s,;])(?! *\t)", "###", text))


def _readable(typed: str) -> str:
    def work() -> str:
        text = checked_text(as_stored(typed))
        read_table(text)
        named_in(text)
        return text

    with beside("text"):
        return unlocked((RandomTable, typed), work)


def _free_name(act: ActionContext, table: RandomTable, typed: str) -> str:
    with beside("name"):
        name = checked_table_name(typed)
    others = RandomTable.objects.filter(campaign=act.campaign, adventure=table.adventure).exclude(pk=table.pk)
    if name_key(name) in map(name_key, others.values_list("name", flat=True)):
        raise Refusal("Another table has that name.", "name")
    _claim(act, table.adventure, name)
    return name


def _claim(act: ActionContext, adventure: Adventure | None, name: str) -> None:
    """So that undo cannot bring back a name that has been taken since. An adventure's edition does that."""
    if adventure is None:
        act.recorder.wrote.add(f"table-name:{zlib.crc32(name_key(name).encode())}")


def _must_not_loop(act: ActionContext, table: RandomTable) -> None:
    """A table of the campaign's can also lead back to itself through those of an adventure."""
    written = TableText(table.name, table.text)
    if not named_in(table.text):
        return
    with untracked_reads():
        near = nameable(act.seat, table.adventure)
    scopes = [near]
    if table.adventure is None:
        of_adventures = defaultdict(list)
        rows = RandomTable.objects.filter(campaign=act.campaign).exclude(adventure=None)
        for adventure, name, text in rows.values_list("adventure", "name", "text"):
            of_adventures[adventure].append(TableText(name, text))
        own = map(by_key, of_adventures.values())
        scopes += [near | each for each in own if name_key(table.name) not in each]
    for scope in scopes:
        if problem := problem_of_table(written, scope):
            raise Refusal(problem, "text")


def _rename_in_adventure(act: ActionContext, row: Adventure, table: RandomTable, old: str) -> None:
    changed = with_table_renamed(load(row), old, table.name)
    table.save()
    others = tuple(each for each in changed.tables if each.name != table.name)
    row.intro, row.pace = changed.intro, stored_pace(changed.pace)
    act.event.topics.append(TABLES)
    rewrite(act, row, replace(changed, tables=others), _line(table, "edits"))


def _rename_in_shared(act: ActionContext, old: str, new: str) -> None:
    shared = RandomTable.objects.filter(campaign=act.campaign, adventure=None)
    naming = [pk for pk, text in shared.values_list("pk", "text") if name_key(old) in named_in(text)]
    for table in shared.filter(pk__in=naming):
        table.text = renamed_in(table.text, old, new)
        table.save()


def _rename_in_adventures(act: ActionContext, old: str, new: str) -> None:
    """For a table of the campaign's, which an adventure's own table of the same name hides."""
    with untracked_reads():
        rows = list(Adventure.objects.filter(campaign=act.campaign))
        other = Directory(act.seat).follow(Address.of(old)).target
    # A link by the old name may have meant a page or a character.
    links = other is None or other.key.startswith("table:")

    def work() -> dict[int, values.Adventure]:
        loaded = ((row.pk, load(row)) for row in rows)
        pairs = ((pk, it, with_table_renamed(it, old, new, links)) for pk, it in loaded if not it.table(old))
        return {pk: now for pk, was, now in pairs if now != was}

    changed = unlocked((with_table_renamed, old, new, links, *(row.edition for row in rows)), work)
    for row in Adventure.objects.filter(campaign=act.campaign, pk__in=changed):
        if changed[row.pk].table(new):
            raise Refusal(f"“{row}” rolls on this table, and has one of its own with that name.", "name")
        row.pace = stored_pace(changed[row.pk].pace)
        rewrite(act, row, changed[row.pk], f"“{row}” now rolls on “{new}”.")


def _announce(act: ActionContext, table: RandomTable, verb: str) -> None:
    act.event.topics.append(TABLES)
    if table.adventure:
        new_edition(act, table.adventure, _line(table, verb))
    else:
        act.say("adventure", _line(table, verb), to=GMS)


def _line(table: RandomTable, verb: str) -> str:
    within = f" in “{table.adventure}”" if table.adventure else ""
    return f"The GM {verb} the random table “{table}”{within}."
