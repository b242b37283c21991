"""A post as HTML. Its Markdown is the same for all, and only its links depend on the reader."""

from collections.abc import Iterable, Iterator
from html import escape

from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.access import Seat
from campaign.log.entries import Entry
from campaign.log.lines import Line
from campaign.templatetags.ui import address, icon
from characters.faces.drawing import emblem, remembered
from rules.emblems import PERSON, guess
from rules.markdown import post_markup
from rules.markdown.post_marks import ROLL, Mark, replaced
from table.posts.plain import KINDS, is_post, markdown_of
from world.wiki.directory import Directory
from world.wiki.links import Address
from world.wiki.markup import heading_id


class PostLinks:
    """Where the links in these lines lead for one reader. It reads nothing until one is drawn."""

    def __init__(self, seat: Seat, lines: Iterable[Line]) -> None:
        self.seat, self.lines = seat, lines

    @cached_property
    def _directory(self) -> Directory:
        keys = (key for line in self.lines for key in line["data"].get("links", ()))
        return Directory(self.seat, only_for=[f"[[{key}" for key in keys])

    def url(self, key: str) -> str:
        """Empty for what the reader may not know, as for what does not exist."""
        if not key or (self.seat.campaign.narrated and not key.startswith("character:")):
            return ""
        lead = self._directory.follow(Address.of(key))
        if not (lead.target and lead.target.url):
            return ""
        return lead.target.url + (f"#{heading_id(lead.heading.rpartition('#')[2])}" if lead.heading else "")


def post_links(seat: Seat, entries: Iterable[Entry]) -> PostLinks:
    return PostLinks(seat, (line for entry in entries for line in entry.lines))


def own_verb(entry: Entry) -> str:
    """What its author may do with it, if anything. Chat from release 0.1.0 can only be deleted."""
    said = [line for line in entry.lines if line["kind"] in KINDS and not line["data"].get("deleted")]
    return "" if not said else "Edit" if all(map(is_post, said)) else "Delete"


def post_html(line: Line, links: PostLinks | None = None) -> SafeString:
    """Without `links`, each link is plain words."""
    data = line["data"]
    keys, results, fillings = iter(data.get("links", ())), iter(data.get("results", ())), list[str]()

    def slotted(html: str) -> str:
        fillings.append(html)
        return post_markup.slot(len(fillings) - 1)

    def drawn(mark: Mark) -> str:
        if mark["picture"]:
            return slotted(_picture(mark, line))
        if mark["name"]:
            return slotted(format_html('<b class="mention">{}</b>', mark[0]))
        return slotted(_address(mark["url"]) if mark["url"] else _bracketed(mark, keys, results, links))

    text = replaced(post_markup.without_slots(markdown_of(line)), drawn, data.get("mentions", ()))
    if doer := data.get("doer"):
        text = f"{slotted(format_html('* <bdi>{}</bdi>', doer))} {text}"
    return SafeString(post_markup.html(text, fillings))


def _bracketed(mark: Mark, keys: Iterator[str], results: Iterator[str], links: PostLinks | None) -> str:
    words = mark["inside"]
    if words.startswith(ROLL):
        result = next(results, "")
        shape = (
            '<span class="post-roll">{} {} = <b>{}</b></span>'
            if result
            else '<span class="post-roll">{} {}</span>'
        )
        return format_html(shape, icon("dice"), words.removeprefix(ROLL), result)
    if not words.strip():
        return mark[0]
    key = next(keys, "")
    url = links.url(key) if links else ""
    return format_html('<a href="{}">{}</a>', url, words) if url else escape(words)


def _address(url: str) -> str:
    """A closing bracket that the address did not open belongs to the sentence."""
    bare = url.removesuffix(")") if url.count(")") > url.count("(") else url
    return format_html('<a href="{0}" rel="noopener noreferrer">{0}</a>{1}', bare, url[len(bare) :])


def _picture(mark: Mark, line: Line) -> str:
    for pk, width, height, version in line["data"].get("pictures", ()):
        if pk == int(mark["picture"]):
            url = f"{address('picture', int(mark['campaign']), pk)}?v={version}"
            shape = '<a href="{0}"><img src="{0}" alt="{1}" width="{2}" height="{3}" loading="lazy"></a>'
            return format_html(shape, url, mark["alt"].strip() or "Picture", width, height)
    return format_html("[{}]", mark["alt"] or "Picture")


def speaker_face(line: Line, links: PostLinks | None) -> SafeString:
    data = line["data"]
    key = data.get("emblem") or guess(data.get("speaker", ""), PERSON)
    if links is None:
        return emblem(key, "small")
    return remembered(links.seat.campaign.pk, data.get("portrait", ""), key, "small")
