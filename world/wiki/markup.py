"""Markdown for one reader. Secrets are taken out of the source before anything is drawn."""

import hashlib
import re
from collections.abc import Callable
from functools import partial
from html import unescape

import nh3
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.html import escape, format_html
from django.utils.http import urlencode
from django.utils.module_loading import import_string
from django.utils.safestring import SafeString
from django.utils.text import slugify

from campaign.access import Seat
from rules.markdown import footnotes, passages, plain_braces, plain_definitions
from rules.markdown.links import LINK_OR_EMBED
from rules.markdown.notes_markup import ATTRIBUTES, MARKDOWN, block_anchor
from world import access
from world.models import Page, Readers, Revision
from world.wiki import front_matter, link_names, redaction
from world.wiki.directory import Directory, Lead
from world.wiki.embeds import Embeds, Part
from world.wiki.footnote_list import FootnoteList
from world.wiki.links import Address, written
from world.wiki.slots import SLOT, TAG, Slots, without_slots

_HEADING = re.compile("<h([1-6])>(.*)</h")
_DEEPEST = 3
_ALLOWED = nh3.ALLOWED_ATTRIBUTES | {
    tag: names | nh3.ALLOWED_ATTRIBUTES.get(tag, set()) for tag, names in ATTRIBUTES.items()
}
# A text that has any of these brings their stylesheet, so the table loads it only when it must.
_STYLED = re.compile('<(?:mark>|[a-z]+ class="(?:callout|task|embed|footnotes|properties)[ "])')


def text_for(seat: Seat, page: Page | Revision, directory: Directory | None = None) -> str:
    """The source as this reader may know it, with links by name. Share a `directory` between pages."""
    directory = directory or Directory(seat, near=page if isinstance(page, Page) else None)
    text = link_names.spelled(directory, open_text(directory, page)).strip()
    return text if seat.is_gm else plain_braces.as_typed(plain_definitions.as_typed(text))


def open_text(directory: Directory, page: Page | Revision) -> str:
    return redaction.read(directory, page.body, page.audience == Readers.PRIVATE).text


def render(seat: Seat, text: str, page: Page | None = None, preview: bool = False) -> SafeString:
    """Given the `page` whose body this is, a GM gets a button that reveals each passage.

    A GM's cues are buttons too, except in a `preview`.
    """
    directory = Directory(seat, [text], near=page)
    if not (seat.is_gm or (page and page.audience == Readers.PRIVATE)):
        text = redaction.read(directory, text).text
    html = _Drawing(Embeds(directory, page), page, preview).whole(text)
    if _STYLED.search(html):
        html += format_html('<link rel="stylesheet" href="{}">', static("css/reading.css"))
    return SafeString(html)


def digest(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()[:16]


def mark(body_digest: str, passage: passages.Passage) -> str:
    """Names a passage by its place in one text, so that a click on a stale page cannot reveal another."""
    return f"{body_digest}-{passage.start}"


def heading_id(heading: str) -> str:
    """Of a heading, or of what follows a link's `#`."""
    if heading.startswith("^"):
        return block_anchor(slugify(heading))
    return f"part-{slugify(heading, allow_unicode=True)}"


class _Drawing:
    notes: FootnoteList

    def __init__(self, embeds: Embeds, page: Page | None, preview: bool, embedded: bool = False) -> None:
        self.embeds, self.preview, self.embedded = embeds, preview, embedded
        self.directory, self.page, self.seat = embeds.directory, page, embeds.seat
        self.campaign = self.seat.campaign
        self.writes = self.seat.is_gm or bool(page and access.edits(self.seat, page))
        self.digest = digest(page.body) if page and page.pk and self.seat.is_gm and not embedded else ""
        self.private = bool(page and page.audience == Readers.PRIVATE)
        self.slots = Slots()
        self.anchors: set[str] | None = set() if page and not embedded else None

    def whole(self, text: str) -> str:
        """The `text` is as this reader may know it."""
        # One screen may hold several texts, and one text may be embedded twice.
        self.notes = FootnoteList(f"note-{digest(text)[:6]}-{self.embeds.count}")
        html = (
            self.with_passages(text, 0) if self.seat.is_gm or self.private else self.html(without_slots(text))
        )
        return self.notes.added_to(html, self._drawn, f'<span class="badge secret">{self._hidden}</span>')

    @property
    def _hidden(self) -> str:
        return "GM only" if self.seat.is_gm else "Hidden"

    def html(self, text: str, in_view: bool = False, secret: bool = False) -> str:
        text = LINK_OR_EMBED.sub(lambda link: self._link(link, in_view, secret), text)
        notes = footnotes.definitions(text)
        for note in notes:
            self.notes.define(note.label, note.text, secret)
        return self._drawn(footnotes.taken_out(text, notes), secret)

    def _drawn(self, text: str, secret: bool) -> str:
        marks = len(self.notes.marks)
        drawn = MARKDOWN.render(text, {"notes": self.notes.marks, "anchors": self.anchors})
        self.notes.take_inline(marks, secret)
        drawn = TAG.sub(lambda tag: SLOT.sub("", tag[0]), drawn)
        clean = nh3.clean(
            drawn,
            attributes=_ALLOWED,
            attribute_filter=self._attribute,
            url_schemes={"http", "https", "mailto"},
        )
        return self.slots.filled(_HEADING.sub(lambda heading: self._heading(heading, secret), clean))

    def with_passages(self, text: str, depth: int, found: tuple[passages.Passage, ...] | None = None) -> str:
        parts = []
        for piece, passage in passages.pieces(text, found) if depth < _DEEPEST else [(text, None)]:
            parts.append(without_slots(piece))
            if passage and passage.cue:
                before, _, after = text[passage.start : passage.end].partition(passage.text)
                parts += [before, self.slots.add(self._cue(passage.text)), after]
            elif passage and passage.footnote:
                # This draws nothing here, but lists it for the foot of the page.
                self.with_passages(passage.text, depth + 1, passages.find_with_cues(passage.text))
                parts.append("\n")
            elif passage and passage.front_matter:
                parts.append(f"{self._properties(passage.text, depth)}\n\n")
            elif passage:
                marked = text[passage.start : passage.end]
                slot, after = self._secret(passage, depth), marked[len(marked.rstrip()) :]
                alone = text[passage.start - 1 : passage.start] in ("", "\n") and "\n" in after
                parts.append(f"\n\n{slot}\n\n" if alone or "\n" in marked.strip() else slot + after)
        in_view = depth == 0 and (self.page is None or self.page.audience != Readers.GMS)
        return self.html("".join(parts), in_view and not self.private, secret=depth > 0)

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

    def _properties(self, fields: str, depth: int) -> str:
        head = f'<summary>Properties <span class="badge secret">{self._hidden}</span></summary>'
        listed = self.with_passages(front_matter.as_list(fields), depth + 1)
        return self.slots.add(f'<div class="properties"><details>{head}{listed}</details></div>')

    def _secret(self, passage: passages.Passage, depth: int) -> str:
        inside: str = self.with_passages(passage.text, depth + 1).strip()
        button = ""
        if self.page and self.digest and passage.revealable and not depth:
            url = reverse("reveal_passage", args=[self.campaign.pk, self.page.pk])
            shape = '<button type="button" class="button small" hx-post="{}?passage={}">Reveal</button>'
            button = format_html(shape, url, mark(self.digest, passage))
        badge = self._hidden
        badge += "" if passage.well_formed else ": a marker is missing, so all this is hidden"
        badge += ": edit the page to put this back" if passage.set_aside else ""
        badge += ": no link in the open text uses this" if passage.unused else ""
        head = f'<span class="badge secret">{badge}</span>'
        lone = inside.startswith("<p>") and inside.endswith("</p>") and inside.count("<p>") == 1
        if lone and "<div" not in inside:
            return self.slots.add(f'<span class="gm-passage">{head} {inside[3:-4]} {button}</span>')
        return self.slots.add(f'<div class="gm-passage">{head}{inside}{button}</div>')

    def _heading(self, heading: re.Match[str], secret: bool) -> str:
        if self.anchors is None:
            return heading[0]
        words = " ".join(unescape(TAG.sub("", self.slots.worded(heading[2]))).split())
        anchor = stem = heading_id(words.lstrip("^"))
        while anchor in self.anchors:
            anchor = f"{stem}-{len(self.anchors)}" if anchor == stem else f"{anchor}-2"
        self.anchors.add(anchor)
        listed = format_html(' data-words="{}"{}', words, " data-secret" * secret) if words else ""
        return f'<h{heading[1]} id="{anchor}"{listed}>{heading[2]}</h'

    def _link(self, link: re.Match[str], in_view: bool, secret: bool) -> str:
        """A secret inside the brackets is drawn after the link."""
        address, label = Address.of(SLOT.sub("", link["to"])), SLOT.sub("", link["label"] or "")
        # A GM's notes outside the wiki are stored as they were typed.
        lead = self.directory.follow(address, afresh=self.seat.is_gm and self.page is None)
        words = plain_braces.unescaped(label or lead.words)
        html = self._leading(lead, words)
        spelt = (
            written(words, "") if address.key or address.by_gm else SLOT.sub("", link[0]).removeprefix("!")
        )
        code, after = escape((link["embeds"] or "") + spelt), "".join(it[0] for it in SLOT.finditer(link[0]))
        if link["embeds"]:
            embed = partial(self._embed, lead, html, warn=not secret)
            return self.slots.add(html if lead.target or self.writes else "", code=code, block=embed) + after
        if in_view and address.key and lead.target and not (lead.target.public or label or address.words):
            note = "Players who may not know of this read “…”. A label gives them words."
            html = format_html('<span class="gm-passage" title="{}">{}</span>', note, html)
        return self.slots.add(html, escape(words), code) + after

    def _embed(self, lead: Lead, link: str, warn: bool) -> str | None:
        def draw(part: Part) -> str:
            near, self.directory.near = self.directory.near, part.page
            html = _Drawing(self.embeds, part.page, self.preview, embedded=True).whole(part.text)
            self.directory.near = near
            return html

        if lead.target and lead.target.kind == "page" and not lead.target.gone:
            return self.embeds.html(lead.target.pk, lead.heading, link, draw, warn)
        if lead.heading and not lead.name and self.page and self.page.pk:
            return self.embeds.html(self.page.pk, lead.heading, link, draw, warn)
        return None

    def _leading(self, lead: Lead, words: str) -> str:
        part = f"#{heading_id(lead.heading.rpartition('#')[2])}" if lead.heading else ""
        if lead.target and lead.target.url:
            url = lead.target.url + (part if lead.target.key.startswith("page:") else "")
            return format_html('<a href="{}">{}</a>', url, words)
        if part and not lead.name:
            here = self.page.get_absolute_url() if self.page and self.embedded else ""
            return format_html('<a href="{}">{}</a>', here + part, words)
        if lead.target or not (lead.name and self.writes):
            return escape(words)
        url = f"{reverse('new_page', args=[self.campaign.pk])}?{urlencode({'title': lead.name})}"
        return format_html('<a class="wanted" title="Not written yet" href="{}">{}</a>', url, words)

    def _attribute(self, tag: str, name: str, value: str) -> str | None:
        """A picture from another host would tell that host who reads the page."""
        own = re.escape(self.campaign.get_absolute_url()) + r"pictures/[0-9]+/(\?v=\w+)?"
        return value if name != "src" or re.fullmatch(own, value) else None
