"""The wiki's index, and finding pages by the words that one person may read in them."""

import re
from collections.abc import Iterator
from itertools import islice

from campaign.access import Seat
from campaign.models import Campaign
from plumbing.batches import batches
from plumbing.words import Query, holds, indexed
from rules.markdown import html_tags, passages
from rules.markdown.links import LINK
from world import access
from world.models import Link, Page, PageName, PageWords, Readers
from world.tree import summary
from world.wiki.directory import Directory
from world.wiki.links import FURTHER, Address, name_key, own_words

_BATCH = 500
_ADDRESS = re.compile(r"\]\([^()\n]*\)")
_MARKS = re.compile(r"!?\[|\]\([^()\n]*\)|[\]*`]|~~|==|\\(?=[{}])|^[ \t]*+(?:(?:[#>]++|-) )+", re.MULTILINE)
# A callout's type, a task's box, a footnote's mark, a block's id, a picture's size and a break.
_NOTE_MARKS = re.compile(
    r"\[![\w |-]{1,120}\][-+]?|(?<=[-*+.] )\[[^\[\]\n]\](?= )|\[\^[^\[\]\s]{1,100}\]:?|\^(?=\[)"
    r"|(?<!\S)\^[A-Za-z0-9-]{1,64}$|\|[0-9x]{1,9}(?=\]\()|<br ?/?>",
    re.MULTILINE,
)


def plain(text: str) -> str:
    """For a snippet: a text whose links are words already, without the marks of Markdown."""
    return _MARKS.sub("", _NOTE_MARKS.sub(" ", passages.MARKER.sub(" ", _untagged(text))))


def _untagged(text: str) -> str:
    return html_tags.TAG.sub(" ", text)


def _prose(text: str, for_gms: bool = False) -> str:
    """The name behind a key depends on the reader and on renaming, so `_linking` finds that instead.

    That does not read the `FURTHER` kinds, which go by the name that they had when the link was made.
    """

    def words(link: re.Match[str]) -> str:
        to = Address.of(link["to"])
        name = to.key.removeprefix("item:") if to.kind == "item" else to.alias if for_gms else ""
        return f" {own_words(link)} {name if to.kind in FURTHER else ''} "

    return _ADDRESS.sub(" ", LINK.sub(words, passages.MARKER.sub(" ", _untagged(text))))


def reindex(campaign: Campaign) -> None:
    PageWords.objects.filter(campaign=campaign).delete()
    PageName.objects.filter(campaign=campaign).delete()
    pages = Page.objects.filter(campaign=campaign, deleted=False).iterator(_BATCH)
    for batch in batches(((words_of(page), names_of(page)) for page in pages), most=_BATCH):
        PageWords.objects.bulk_create(words for words, _ in batch)
        PageName.objects.bulk_create(name for _, names in batch for name in names)


def find(seat: Seat, query: Query, most: int) -> list[Page]:
    """The very title first, then titles with every word, then the rest; each lot newest first."""
    ranked = _ranked(seat, query)
    found: list[int] = []
    while len(found) < most and (batch := list(islice(ranked, 5 * most))):
        seen = set(access.pages(seat).filter(pk__in=batch).values_list("pk", flat=True))
        found += [pk for pk in batch if pk in seen]
    pages = Page.objects.in_bulk(found[:most])
    return [pages[pk] for pk in found[:most] if pk in pages]


def _ranked(seat: Seat, query: Query) -> Iterator[int]:
    """The ids of the pages that match, including those that this person may not read."""
    first, *others = needles = sorted(query.needles, key=len, reverse=True)
    titles, exact = _holding(seat, first), "".join(f" {word}" for word in query.words)
    named = {pk for pk, title in titles.items() if all(map(title.__contains__, needles))}
    yield from sorted(named, key=lambda pk: (titles[pk] == exact, pk), reverse=True)
    directory = Directory(seat)
    matches = titles.keys() | _linking(directory, first, titles)
    for needle in others:
        if not matches:
            return
        titles = _holding(seat, needle)
        if lacking := matches - titles.keys():
            matches -= lacking - _linking(directory, needle, titles)
    yield from sorted(matches - named, reverse=True)


def _holding(seat: Seat, needle: str) -> dict[int, str]:
    """The folded title of each page that has the word, by the page's id."""
    match = holds("open", needle) | holds("secret", needle) if seat.is_gm else holds("open", needle)
    return dict(PageWords.objects.filter(match, campaign=seat.campaign).values_list("page_id", "title"))


def _linking(directory: Directory, needle: str, titles: dict[int, str]) -> set[int]:
    """Pages with a link that this reader may follow, to something with the word in its name."""
    seat, titled = directory.seat, [pk for pk, title in titles.items() if needle in title]
    keys = [each.key for each in directory.beyond_pages if needle in indexed(each.name)]
    keys += [f"page:{pk}" for pk in access.pages(seat).filter(pk__in=titled).values_list("pk", flat=True)]
    links = Link.objects.filter(target__in=keys)
    return set((links if seat.is_gm else links.filter(secret=False)).values_list("page_id", flat=True))


def names_of(page: Page) -> list[PageName]:
    names = sorted({name_key(name) for name in (page.title, *page.aliases)})
    return [PageName(page_id=page.pk, campaign_id=page.campaign_id, name=name) for name in names]


def words_of(page: Page) -> PageWords:
    text = page.body if page.audience == Readers.PRIVATE else passages.without(page.body)
    public = indexed(" ".join([page.title, *page.tags, *page.aliases, _prose(text)]))
    known = set(public.split())
    hidden = indexed(_prose(page.body, for_gms=True)).split()
    return PageWords(
        page_id=page.pk,
        campaign_id=page.campaign_id,
        title=indexed(page.title),
        open=public,
        secret="".join(f" {word}" for word in hidden if word not in known),
        sort_key=summary.sort_key(page.title),
        opening=summary.opening(text),
        pictures=summary.pictures(page, page.body),
        open_pictures=summary.pictures(page, text),
    )
