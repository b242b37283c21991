"""The GM's changes to any table of the Book. Each writes the edition, so they are undone latest first."""

from campaign import book
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import EVERYONE, GMS
from campaign.models import Homebrew
from rules.homebrew.amendments import answers_to, read_entry, succeeding, write_entry
from rules.tables import Entry, tables

# A character cannot be made without one of each.
NEVER_EMPTY = ("races", "classes", "gods")
# Players hear nothing of changes to these.
SECRET = ("monsters",)


@gm_only
def save_entry(act: ActionContext, table: str, entry: Entry, replacing: str = "") -> Entry:
    """Add an entry, or put it in place of the one called `replacing`, printed or not."""
    schema = type(entry).__name__
    entry = read_entry(act.seat.game.printed_book(), table, schema, write_entry(entry))
    entries = tables(act.book)[table]
    old = entries[replacing] if replacing else None
    taken = entries.find(entry.name)
    if taken and taken is not old:
        raise Refusal(f"That name belongs to {taken.name}. Choose another, or edit that one.", "name")
    if old:
        entry = succeeding(old, entry)
    if entry == old:
        return entry
    row = _row(act, table, old) if old else Homebrew(table=table, name=entry.name)
    row.schema, row.entry = schema, write_entry(entry)
    publish(act, row)
    if old:
        renamed = f", now called {entry.name}" * (old.name != entry.name)
        _say(act, table, f"The GM changes the {entries.what} {old.name}{renamed}.")
    else:
        _say(act, table, f"The GM adds the {entries.what} {entry.name}.")
    return entry


@gm_only
def archive_entry(act: ActionContext, table: str, name: str, archived: bool) -> None:
    """An archived entry is offered to nobody, and still works for those who have it."""
    entries = tables(act.book)[table]
    entry = entries[name]
    if archived == (entry in entries.archived):
        return
    if archived and table in NEVER_EMPTY and len(entries) == 1:
        raise Refusal(f"New characters need at least one {entries.what}. Add or restore another first.")
    row = _row(act, table, entry)
    row.archived = archived
    publish(act, row)
    _say(act, table, f"The GM {'archives' if archived else 'restores'} the {entries.what} {entry.name}.")


@gm_only
def forget_entry(act: ActionContext, table: str, name: str) -> None:
    """Delete the GM's own entry, or put a printed one back as it was. No sheet is looked at."""
    entries, printed = tables(act.book)[table], act.seat.game.printed_tables[table]
    entry = entries[name]
    row = _row(act, table, entry)
    if row.pk is None:
        raise Refusal(f"{entry.name} is as printed. Archive it to take it off the list.")
    verb = "puts back the printed" if row.name in printed else "deletes the"
    if table in NEVER_EMPTY and row.name not in printed and [*entries] == [entry]:
        raise Refusal(f"New characters need at least one {entries.what}. Add or restore another first.")
    row.entry, row.archived = {}, False
    publish(act, row)
    _say(act, table, f"The GM {verb} {entries.what} {entry.name}.")


def _say(act: ActionContext, table: str, text: str) -> None:
    act.say("homebrew", text, to=GMS if table in SECRET else EVERYONE)


def _row(act: ActionContext, table: str, entry: Entry) -> Homebrew:
    for row in Homebrew.objects.filter(campaign=act.campaign, table=table):
        if answers_to(entry, row.name):
            return row
    return Homebrew(table=table, name=act.seat.game.printed_tables[table][entry.name].name)


def publish(act: ActionContext, *rows: Homebrew) -> None:
    """Store the rows, or drop those that no longer change anything, and start a new edition."""
    stored = [row for row in rows if row.pk]
    Homebrew.save_new([row for row in rows if not row.pk])
    for row in stored:
        if row.entry or row.archived:
            row.save()
        else:
            row.delete()
    options = act.campaign.options
    options.edition = book.edition_of(act.campaign.pk)
    options.save()
    # The seat keeps its Book, and the rest of this action needs the new one.
    vars(act.seat).pop("book", None)
