"""A page's history as one person may know it."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from campaign.access import Seat
from world import access, markup, passages
from world.links import Directory
from world.models.pages import Page, Revision
from world.redaction import MOST_WORDS, WORD


@dataclass(frozen=True)
class Version:
    """Numbered among those that this reader sees, so that no gap tells of another."""

    number: int
    revision: Revision
    text: str


def versions(seat: Seat, page: Page) -> list[Version]:
    directory, hushed = Directory(seat), set() if seat.is_gm else _hushed(page)
    found: list[Version] = []
    for revision in access.revisions(seat, page):
        if hushed and any(line in passages.without(revision.body) for line in hushed):
            continue
        text = markup.text_for(seat, revision, directory)
        if not found or (revision.title, text.split()) != (found[-1].revision.title, found[-1].text.split()):
            found.append(Version(len(found) + 1, revision, text))
    return found


def compare(old: str, new: str) -> list[tuple[str, str]]:
    """Both texts as one run of pieces, each marked "del", "ins" or ""."""
    first, second = WORD.findall(old), WORD.findall(new)
    if max(len(first), len(second)) > MOST_WORDS:
        first, second = old.splitlines(keepends=True), new.splitlines(keepends=True)
    pieces = []
    for change, start, end, begins, ends in SequenceMatcher(None, first, second).get_opcodes():
        was, now = "".join(first[start:end]), "".join(second[begins:ends])
        pieces += [("", now)] if change == "equal" else [("del", was), ("ins", now)]
    return [piece for piece in pieces if piece[1]]


def _hushed(page: Page) -> set[str]:
    """Lines that are secret or were when last seen. An older revision may hold them unmarked."""
    public = passages.without(page.body)
    bodies = page.revisions.values_list("body", flat=True)
    lines = {
        line.strip() for body in bodies for each in passages.find(body) for line in each.text.splitlines()
    }
    return {line for line in lines if line not in public}
