"""Markdown for one reader. Secrets are taken out of the source before anything is drawn."""

import hashlib
import re

import nh3
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from campaign.access import Seat
from world import passages, redaction
from world.links import LINK, Directory
from world.models.pages import Page, Revision

MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
# Links and passages wait out the Markdown and the cleaning as numbers between two private-use characters.
SLOT = re.compile("\ue000([0-9]+)\ue001")
SLOT_ENDS = dict.fromkeys((0xE000, 0xE001))
TAG = re.compile("<[^>]*>")


def text_for(seat: Seat, page: Page | Revision, directory: Directory | None = None) -> str:
    """The source as this reader may know it, with links by name. Share a `directory` between pages."""
    return redaction.read(directory or Directory(seat), page.body).text.strip()


def render(seat: Seat, text: str, page: Page | None = None) -> SafeString:
    """Given the `page` whose body this is, a GM gets a button that reveals each passage."""
    directory = Directory(seat)
    drawing = _Drawing(directory, page)
    if not seat.is_gm:
        return drawing.html(redaction.read(directory, text).text.translate(SLOT_ENDS))
    pieces, at = [], 0
    for passage in passages.find(text):
        marked = text[passage.start : passage.end]
        slot, after = drawing.secret(passage), marked[len(marked.rstrip()) :]
        alone = text[: passage.start][-1:] in ("", "\n") and "\n" in after
        apart = alone or "\n" in marked.strip()
        pieces += [
            text[at : passage.start].translate(SLOT_ENDS),
            f"\n\n{slot}\n\n" if apart else slot + after,
        ]
        at = passage.end
    return drawing.html("".join(pieces) + text[at:].translate(SLOT_ENDS))


def mark(passage: passages.Passage) -> str:
    """Names a passage by its words, so that a click on a stale page cannot reveal another."""
    return hashlib.sha256(passage.text.encode()).hexdigest()[:16]


class _Drawing:
    def __init__(self, directory: Directory, page: Page | None) -> None:
        self.directory, self.page = directory, page
        self.campaign = directory.seat.campaign
        self.slots: list[str] = []

    def html(self, text: str) -> SafeString:
        drawn = MARKDOWN.render(LINK.sub(lambda link: self._slot(self._link(link)), text))
        drawn = TAG.sub(lambda tag: SLOT.sub("", tag[0]), drawn)
        clean = nh3.clean(drawn, attribute_filter=self._attribute, url_schemes={"http", "https", "mailto"})
        return SafeString(SLOT.sub(lambda slot: self.slots[int(slot[1])], clean))

    def secret(self, passage: passages.Passage) -> str:
        inside: str = self.html(passage.text.translate(SLOT_ENDS)).strip()
        button = ""
        if self.page and passage.well_formed:
            url = reverse("reveal_passage", args=[self.campaign.pk, self.page.pk])
            shape = '<button type="button" class="button small" hx-post="{}?passage={}">Reveal</button>'
            button = format_html(shape, url, mark(passage))
        badge = "GM only" if passage.well_formed else "GM only: a marker is missing, so all this is hidden"
        head = f'<span class="badge secret">{badge}</span>'
        if inside.startswith("<p>") and inside.endswith("</p>") and inside.count("<p>") == 1:
            return self._slot(f'<span class="gm-passage">{head} {inside[3:-4]} {button}</span>')
        return self._slot(f'<div class="gm-passage">{head}{inside}{button}</div>')

    def _slot(self, html: str) -> str:
        self.slots.append(html)
        return f"\ue000{len(self.slots) - 1}\ue001"

    def _link(self, link: re.Match[str]) -> str:
        to, label = link["to"], SLOT.sub("", link["label"] or "")
        if self.directory.hides(to):
            return escape(label)
        if target := self.directory.find(to):
            words = label or target.name
            return format_html('<a href="{}">{}</a>', target.url, words) if target.url else escape(words)
        title = SLOT.sub("", to.removeprefix("wanted:"))
        if not self.directory.seat.plays:
            return escape(label or title)
        url = f"{reverse('new_page', args=[self.campaign.pk])}?{urlencode({'title': title})}"
        return format_html('<a class="wanted" title="Not written yet" href="{}">{}</a>', url, label or title)

    def _attribute(self, tag: str, name: str, value: str) -> str | None:
        """A picture from another host would tell that host who reads the page."""
        own = re.escape(self.campaign.get_absolute_url()) + r"pictures/[0-9]+/(\?v=\w+)?"
        return value if name != "src" or re.fullmatch(own, value) else None
