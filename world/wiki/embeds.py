"""One page's text inside another. Each reader gets what they would get on the page itself, or nothing."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString

from rules.markdown import passages, sections
from world import access
from world.models import Page, Readers
from world.wiki import redaction
from world.wiki.directory import Directory

DEEPEST, MOST, MOST_LETTERS = 4, 50, 300_000
_KEPT_FROM: dict[str, str] = {
    Readers.GMS: "GM only: players do not get this page",
    Readers.CHOSEN: "Only its chosen players get this page",
    Readers.PRIVATE: "Only you get this page",
}


@dataclass(frozen=True)
class Part:
    page: Page
    heading: str
    # As this reader may know it.
    text: str


class Embeds:
    """Those of one drawing, at every depth. Past a limit, and where one would hold itself, each is a link."""

    def __init__(self, directory: Directory, page: Page | None) -> None:
        self.directory, self.seat = directory, directory.seat
        self.count = self.letters = 0
        self._open = [(page.pk if page else None, "")]
        self._read: dict[int, tuple[Page, str] | None] = {}

    def html(self, pk: int, heading: str, link: str, draw: Callable[[Part], str], warn: bool) -> str | None:
        """None where it is to be a link. `link` is HTML. With `warn`, a GM is told who will not get it."""
        self.count += 1
        name = (pk, heading.lower())
        spent = self.count > MOST or self.letters > MOST_LETTERS or len(self._open) > DEEPEST
        if spent or name in self._open or not (found := self._page(pk)):
            return None
        page, whole = found
        # The whole page counts, since all of it is looked through.
        self.letters += len(whole) // 10
        if (text := sections.part(whole, heading)) is None:
            return _framed(link, _badge("That part of the page is not there"), "") if self.seat.is_gm else ""
        self.letters += len(text)
        self._open.append(name)
        inside = draw(Part(page, heading, text))
        self._open.pop()
        return _framed(link, _badge(self._warning(page, text) if warn else ""), inside)

    def _warning(self, page: Page, text: str) -> str:
        if page.audience == Readers.PRIVATE or (self.seat.is_gm and page.audience in _KEPT_FROM):
            return _KEPT_FROM[page.audience]
        secret = self.seat.is_gm and text and not passages.without(text).strip()
        return "GM only: all of this is secret" if secret else ""

    def _page(self, pk: int) -> tuple[Page, str] | None:
        if pk not in self._read:
            page = access.pages(self.seat).filter(pk=pk).first()
            self._read[pk] = (page, self._open_text(page)) if page else None
        return self._read[pk]

    def _open_text(self, page: Page) -> str:
        self.directory.expect(page.body)
        return redaction.read(self.directory, page.body, page.audience == Readers.PRIVATE).text


def _badge(words: str) -> str:
    return format_html(' <span class="badge secret">{}</span>', words) if words else ""


def _framed(link: str, badge: str, inside: str) -> str:
    shape = '<div class="embed"><p class="embed-title">{}{}</p>{}</div>'
    return format_html(shape, SafeString(link), badge, SafeString(inside))
