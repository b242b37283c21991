import argparse
from pathlib import Path

from campaign.access import seat_at
from delvekeep.cli.console import CommandError, Output, printable
from delvekeep.cli.export_campaign import owner_of
from world.notes.files import files_at
from world.notes.importing import import_notes

_HEADINGS = {
    "skipped": "Skipped:",
    "both": "Changed in both places, so the page has both texts:",
    "guarded": "Already shown to players, so what is new is secret until you reveal it:",
    "dead_links": "Links that lead nowhere:",
    "remarks": "Worth knowing:",
}


def run(args: argparse.Namespace) -> Output:
    owner = owner_of(args.campaign, "which has no wiki")
    try:
        with files_at(Path(args.path)) as files:
            report = import_notes(seat_at(owner.user, owner.campaign_id), files, writing=not args.preview)
    except OSError as error:
        raise CommandError(f"Cannot import {args.path}: {error.strerror}.") from None
    lists = {name: list(map(str, report.lists[name])) for name in _HEADINGS}
    did = "Would import" if args.preview else "Imported"
    lines = [f"{did} {report.sentence}." if report.sentence else "Nothing is new or changed."]
    for name, heading in _HEADINGS.items():
        lines += [heading, *(f"  {each}" for each in lists[name])] if lists[name] else []
    return Output(printable(lines), {**report.counts, **lists})
