"""Markdown for one reader. Secrets are taken out of the source before anything is drawn."""

import hashlib
import re
from collections.abc import Callable
from html import unescape

import nh3
from django.conf import settings
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.html import escape, format_html
from django.utils.http import urlencode
from django.utils.module_loading import import_string
from django.utils.safestring import SafeString
from django.utils.text import slugify
from markdown_it import MarkdownIt

from campaign.access import Seat
from rules.markdown import passages, plain_braces
from rules.markdown.links import LINK
from world import access
from world.models import Page, Readers, Revision
from world.wiki import link_names, redaction
from world.wiki.directory import Directory, Lead
from world.wiki.links import Address

MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
# Links and passages wait out the Markdown and the cleaning as numbers between two private-use characters.
SLOT = re.compile("\ue000([0-9]+)\ue001")
SLOT_ENDS = dict.fromkeys((0xE000, 0xE001))
TAG = re.compile("<[^>]*>")
_HEADING = re.compile("<h([1-6])>(.*)</h")
_DEEPEST = 3


def text_for(seat: Seat, page: Page | Revision, directory: Directory | None = None) -> str:
    """The source as this reader may know it, with links by name. Share a `directory` between pages."""
    directory = directory or Directory(seat, near=page if isinstance(page, Page) else None)
    text = link_names.spelled(directory, open_text(directory, page)).strip()
    return text if seat.is_gm else plain_braces.as_typed(text)


def open_text(directory: Directory, page: Page | Revision) -> str:
    return redaction.read(directory, page.body, page.audience == Readers.PRIVATE).text


def render(seat: Seat, text: str, page: Page | None = None, preview: bool = False) -> SafeString:
    """Given the `page` whose body this is, a GM gets a button that reveals each passage.

    A GM's cues are buttons too, except in a `preview`.
    """
    drawing = _Drawing(Directory(seat, [text], near=page), page, preview)
    if seat.is_gm or (page and page.audience == Readers.PRIVATE):
        return drawing.with_passages(text, depth=0)
    return drawing.html(redaction.read(drawing.directory, text).text.translate(SLOT_ENDS))


def digest(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()[:16]


def mark(body_digest: str, passage: passages.Passage) -> str:
    """Names a passage by its place in one text, so that a click on a stale page cannot reveal another."""
    return f"{body_digest}-{passage.start}"


def heading_id(heading: str) -> str:
    return f"part-{slugify(heading, allow_unicode=True)}"


class _Drawing:
    def __init__(self, directory: Directory, page: Page | None, preview: bool) -> None:
        self.preview = preview
        self.directory, self.page, self.seat = directory, page, directory.seat
        self.campaign = self.seat.campaign
        self.writes = self.seat.is_gm or bool(page and access.edits(self.seat, page))
        self.digest = digest(page.body) if page and page.pk and self.seat.is_gm else ""
        self.private = bool(page and page.audience == Readers.PRIVATE)
        self.slots: list[str] = []
        self.anchors: set[str] = set()

    def html(self, text: str, in_view: bool = False) -> SafeString:
        drawn = MARKDOWN.render(LINK.sub(lambda link: self._slot(self._link(link, in_view)), text))
        drawn = TAG.sub(lambda tag: SLOT.sub("", tag[0]), drawn)
        clean = nh3.clean(drawn, attribute_filter=self._attribute, url_schemes={"http", "https", "mailto"})
        clean = _HEADING.sub(self._heading, clean) if self.page else clean
        return SafeString(SLOT.sub(lambda slot: self.slots[int(slot[1])], clean))

    def with_passages(self, text: str, depth: int) -> SafeString:
        parts = []
        for piece, passage in passages.pieces(text) if depth < _DEEPEST else [(text, None)]:
            parts.append(piece.translate(SLOT_ENDS))
            if passage and passage.cue:
                before, _, after = text[passage.start : passage.end].partition(passage.text)
                parts += [before, self._slot(self._cue(passage.text)), after]
            elif passage:
                marked = text[passage.start : passage.end]
                slot, after = self._secret(passage, depth), marked[len(marked.rstrip()) :]
                alone = text[passage.start - 1 : passage.start] in ("", "\n") and "\n" in after
                parts.append(f"\n\n{slot}\n\n" if alone or "\n" in marked.strip() else slot + after)
        in_view = depth == 0 and (self.page is None or self.page.audience != Readers.GMS)
        return self.html("".join(parts), in_view and not self.private)

    def _cue(self, source: str) -> str:
        if not (self.seat.is_gm and self.seat.game.adventuring):
            return format_html(
                '<span class="gm-passage">{}</span>', link_names.worded(self.directory, source)
            )
        return self._draw_cue(link_names.for_pressing(self.directory, source))

    @cached_property
    def _draw_cue(self) -> Callable[[str], str]:
        draw: Callable[[str], str] = import_string(settings.CUE_DRAWER)(self.seat, live=not self.preview)
        return draw

    def _secret(self, passage: passages.Passage, depth: int) -> str:
        inside: str = self.with_passages(passage.text, depth + 1).strip()
        button = ""
        if self.page and self.digest and passage.revealable and not depth:
            url = reverse("reveal_passage", args=[self.campaign.pk, self.page.pk])
            shape = '<button type="button" class="button small" hx-post="{}?passage={}">Reveal</button>'
            button = format_html(shape, url, mark(self.digest, passage))
        badge = "GM only" if self.seat.is_gm else "Hidden"
        badge += "" if passage.well_formed else ": a marker is missing, so all this is hidden"
        badge += ": edit the page to put this back" if passage.set_aside else ""
        head = f'<span class="badge secret">{badge}</span>'
        lone = inside.startswith("<p>") and inside.endswith("</p>") and inside.count("<p>") == 1
        if lone and "<div" not in inside:
            return self._slot(f'<span class="gm-passage">{head} {inside[3:-4]} {button}</span>')
        return self._slot(f'<div class="gm-passage">{head}{inside}{button}</div>')

    def _slot(self, html: str) -> str:
        self.slots.append(html)
        return f"\ue000{len(self.slots) - 1}\ue001"

    def _heading(self, heading: re.Match[str]) -> str:
        anchor = heading_id(unescape(TAG.sub("", SLOT.sub("", heading[2]))))
        if anchor in self.anchors:
            return heading[0]
        self.anchors.add(anchor)
        return f'<h{heading[1]} id="{anchor}">{heading[2]}</h'

    def _link(self, link: re.Match[str], in_view: bool) -> str:
        """A secret inside the brackets is drawn after the link."""
        address, label = Address.of(SLOT.sub("", link["to"])), SLOT.sub("", link["label"] or "")
        # A GM's notes outside the wiki are stored as they were typed.
        lead = self.directory.follow(address, afresh=self.seat.is_gm and self.page is None)
        html = self._leading(lead, plain_braces.unescaped(label or lead.words))
        if in_view and address.key and lead.target and not (lead.target.public or label or address.words):
            note = "Players who may not know of this read “…”. A label gives them words."
            html = format_html('<span class="gm-passage" title="{}">{}</span>', note, html)
        return html + "".join(self.slots[int(slot)] for slot in SLOT.findall(link[0]))

    def _leading(self, lead: Lead, words: str) -> str:
        part = f"#{heading_id(lead.heading.rpartition('#')[2])}" if lead.heading else ""
        if lead.target and lead.target.url:
            url = lead.target.url + (part if lead.target.key.startswith("page:") else "")
            return format_html('<a href="{}">{}</a>', url, words)
        if part and not lead.name:
            return format_html('<a href="{}">{}</a>', part, words)
        if lead.target or not (lead.name and self.writes):
            return escape(words)
        url = f"{reverse('new_page', args=[self.campaign.pk])}?{urlencode({'title': lead.name})}"
        return format_html('<a class="wanted" title="Not written yet" href="{}">{}</a>', url, words)

    def _attribute(self, tag: str, name: str, value: str) -> str | None:
        """A picture from another host would tell that host who reads the page."""
        own = re.escape(self.campaign.get_absolute_url()) + r"pictures/[0-9]+/(\?v=\w+)?"
        return value if name != "src" or re.fullmatch(own, value) else None
