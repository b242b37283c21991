"""Restoring and deleting the versions of a page."""

from itertools import groupby

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from rules.markdown import passages
from world import access
from world.models import Page, Revision
from world.pictures.access import addresses
from world.wiki import markup
from world.wiki.actions import say_about, write_page
from world.wiki.directory import Directory


def restore(act: ActionContext, page: Page, revision: Revision) -> None:
    """Restoring reveals nothing: what players may not read in that version comes back as secret passages."""
    title, body = revision.title, markup.open_text(Directory(act.seat), revision)
    if act.seat.is_gm and not access.shown_as_now(page, revision):
        title, body = page.title, unrevealed(body, page.body)
    write_page(act, page, title=title, stored=body.strip())


def delete_version(act: ActionContext, page: Page, revision: Revision) -> None:
    page = access.page_to_prune(act.seat, page.pk)
    if revision == page.revisions.latest("pk"):
        raise Refusal("That is the page as it stands. Edit it first, then delete this version.")
    # Who put a picture in the page decides who sees it, so that much stays.
    revision.body = " ".join(addresses(passages.without(revision.body)))
    revision.title, revision.revealed, revision.deleted = "", "", True
    revision.save()
    act.outside_undo("world")
    say_about(act, page, f"A version of “{page}” was deleted.", access.kept_from_players(page))


def unrevealed(body: str, current: str) -> str:
    shown = {line.strip() for piece, _ in passages.pieces(current) for line in piece.split("\n")} | {""}
    parts = []
    for piece, passage in passages.pieces(body):
        lines = []
        for known, run in groupby(piece.split("\n"), lambda line: line.strip() in shown):
            text = "\n".join(run)
            lines.append(text if known else f"{passages.marked(text.strip())} ")
        parts += ["\n".join(lines), body[passage.start : passage.end] if passage else ""]
    return "".join(parts)
