"""Uploading an adventure with all that it brings."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import IO

from django.conf import settings

from adventures.files.fitting import Fitted, fit
from adventures.files.holdings import PICTURE_PATH, Holdings, picture_path
from adventures.files.pictures import Illustrated, illustrated, over_quota
from adventures.files.reading import AdventureFile, read_file, read_pasted
from adventures.models import Adventure, RandomTable
from adventures.prepare.actions import add_adventure, must_have_room
from campaign import pictures
from campaign.access import Seat
from campaign.book_actions import SECRET, publish
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.unlocked import unlocked
from campaign.log.lines import GMS
from campaign.models import Homebrew
from combat.models import Encounter, MonsterGroup
from rules.adventures import references
from rules.adventures.companion import NAME, Handout, SavedEncounter, SharedTable
from rules.adventures.markdown_file import checked
from rules.adventures.stories.notes import in_sentences
from rules.homebrew.amendments import write_entry
from rules.names import listed, quoted
from world import access as world
from world.pictures.upload import keep
from world.wiki.actions import write_page

MOST_NAMED = 8


@gm_only
def upload(
    act: ActionContext, source: IO[bytes], name: str = "", story: str = ""
) -> tuple[Adventure, list[str]]:
    """With what the GM should know of it. One Undo takes back all but the pages, which are outside undo."""
    return add_file(act, source, lambda: read_file(source, name, story))


@gm_only
def paste(act: ActionContext, text: str, title: str = "") -> tuple[Adventure, list[str]]:
    return add_file(act, text, lambda: titled(text, title))


def titled(text: str, title: str) -> AdventureFile:
    """Pasted text. A `title` replaces its own, or picks the story of that name from an archive."""
    file = read_pasted(text, story=title)
    return replace(file, adventure=replace(file.adventure, title=title)) if title else file


def add_file(
    act: ActionContext, source: Hashable, read: Callable[[], AdventureFile]
) -> tuple[Adventure, list[str]]:
    seat = act.seat
    must_have_room(act)
    file = unlocked(source, lambda: illustrated(read(), seat.campaign.pk))
    brought, fitted = file.companion.for_game(seat.game.key), Fitted(file.adventure)
    if brought.has_needs:
        fitted = unlocked((source, _names(seat)), lambda: fit(seat, file.adventure, brought))
    checked(fitted.adventure)
    _must_fit_quota(seat, file)
    kept = cache(lambda key: keep(act, file.pictures[key]))

    def placed(text: str) -> str:
        return PICTURE_PATH.sub(lambda key: kept(key[0]).address if key[0] in file.pictures else key[0], text)

    adventure = references.with_texts(fitted.adventure, lambda text, is_table: placed(text))
    row = add_adventure(act, adventure, kept(file.chart) if file.chart else None)
    _add_entries(act, fitted)
    _add_needs(act, fitted, placed)
    notes = _notes(file, fitted, other_game=brought != file.companion)
    for sentence in notes:
        act.say("adventure", sentence, to=GMS)
    return row, notes


def _names(seat: Seat) -> Hashable:
    """Whatever could take a name that was free."""
    titles = world.pages(seat).order_by("pk").values_list("title", flat=True)
    return seat.campaign.options.edition, tuple(Holdings(seat).ids), tuple(titles)


def _must_fit_quota(seat: Seat, file: Illustrated) -> None:
    """Before the first is stored, since no rollback takes a file away."""
    sizes = pictures.sizes(seat.campaign.pk) if file.pictures else {}
    held = {picture_path(name) for name in sizes}
    more = sum(len(data) for key, data in file.pictures.items() if key not in held)
    if more and sum(sizes.values()) + more > settings.UPLOAD_QUOTA_MB * pictures.MEGABYTE:
        raise over_quota()


def _add_entries(act: ActionContext, fitted: Fitted) -> None:
    rows = [
        Homebrew(
            table=each.table,
            name=each.name,
            schema=type(each.entry).__name__,
            entry=write_entry(each.entry),
            archived=each.archived,
        )
        for each in fitted.entries
        if each.entry
    ]
    if rows:
        publish(act, *rows)
    if any(row.table not in SECRET and not row.archived for row in rows):
        act.say("homebrew", "The GM loads homebrew from a file.")


def _add_needs(act: ActionContext, fitted: Fitted, placed: Callable[[str], str]) -> None:
    tables = (each for each in fitted.needs if isinstance(each, SharedTable))
    RandomTable.save_new([RandomTable(name=each.name, text=placed(each.text)) for each in tables])
    saved = [each for each in fitted.needs if isinstance(each, SavedEncounter)]
    rows = [Encounter(name=each.name, notes=each.notes) for each in saved]
    Encounter.save_new(rows)
    MonsterGroup.save_new(
        [
            MonsterGroup(encounter=row, count=it.count, side=it.side, shown=it.shown, entry=it.monster)
            for row, each in zip(rows, saved, strict=True)
            for it in each.groups
        ]
    )
    if pages := [replace(it, text=placed(it.text)) for it in fitted.needs if isinstance(it, Handout)]:
        act.then = partial(_add_pages, pages=pages)


def _add_pages(act: ActionContext, pages: Sequence[Handout]) -> None:
    """A step for each. What a GM writes is the GMs' alone until it is shown."""
    page, *rest = pages
    write_page(act, title=page.name, body=page.text, kind=page.kind, tags=page.tags, aliases=page.aliases)
    if rest:
        act.then = partial(_add_pages, pages=rest)


def _notes(file: Illustrated, fitted: Fitted, other_game: bool) -> list[str]:
    lists = {
        "It brings": [each.name for each in fitted.entries] + [each.name for each in fitted.needs],
        "To keep clear of what this campaign has, it calls": [
            f"{old} “{new}”" for old, new in fitted.renamed
        ],
        "The file lacks the pictures": list(map(quoted, file.missing)),
        "Nothing in it shows the pictures": list(map(quoted, file.unused)),
    }
    notes = [f"{lead} {_some(names)}." for lead, names in lists.items() if names]
    notes += in_sentences(file.notes)
    notes += [f"Its map is missing: zip the Markdown with its {NAME}, as it came."] * file.lost_its_map
    return notes + ["It was written for another game, so its homebrew and encounters stay out."] * other_game


def _some(names: list[str]) -> str:
    more = [f"{len(names) - MOST_NAMED:,} more"] * (len(names) > MOST_NAMED)
    return listed([*names[:MOST_NAMED], *more])
