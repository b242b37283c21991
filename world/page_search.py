"""The wiki's index, and finding pages by the words that one person may read in them."""

import re
from itertools import islice

from django.db.models import Case, Q, When

from campaign.access import Seat
from campaign.models import Campaign
from campaign.words import Query, indexed
from world import access, passages
from world.models.pages import Page, Readers
from world.models.searching import PageWords

_BATCH = 500
# What a link reads as depends on the reader and on later renaming, so links add no words; nor do addresses.
_LINK = re.compile(r"\[\[[^\[\]\n]*\]\]|\]\([^()\n]*\)")
_MARKS = re.compile(r"!?\[\[?(?:[^\[\]|\n]*\|)?|\]\([^()\n]*\)|[\]*`]|~~|^[ \t]*(?:[#>]+|-) ", re.MULTILINE)


def plain(text: str) -> str:
    """For a snippet: what `markup.text_for` gave, without the marks of Markdown."""
    return _MARKS.sub("", passages.MARKER.sub(" ", text))


def prose(text: str, secrets: bool) -> str:
    """The part of some Markdown that can be searched."""
    return _LINK.sub(" ", passages.MARKER.sub(" ", text) if secrets else passages.without(text))


def index(page: Page) -> None:
    _words_of(page).save()


def reindex(campaign: Campaign) -> None:
    PageWords.objects.filter(campaign=campaign).delete()
    rows = map(_words_of, Page.objects.filter(campaign=campaign).iterator(_BATCH))
    while batch := list(islice(rows, _BATCH)):
        PageWords.objects.bulk_create(batch)


def find(seat: Seat, query: Query, most: int) -> list[Page]:
    """The very title first, then titles with every word, then the rest; each lot newest first."""
    found = access.pages(seat)
    if seat.borrowed:
        found = found.exclude(audience=Readers.PRIVATE)
    for needle in query.needles:
        match = Q(words__open__contains=needle)
        found = found.filter(match | Q(words__secret__contains=needle) if seat.is_gm else match)
    closeness = Case(
        When(words__title="".join(f" {word}" for word in query.words), then=0),
        When(query.within("words__title"), then=1),
        default=2,
    )
    ids = list(found.order_by(closeness, "-pk").values_list("pk", flat=True)[:most])
    pages = Page.objects.in_bulk(ids)
    return [pages[pk] for pk in ids if pk in pages]


def _words_of(page: Page) -> PageWords:
    public = indexed(" ".join([page.title, *page.tags, prose(page.body, secrets=False)]))
    known = set(public.split())
    hidden = indexed(prose(" ".join(each.text for each in passages.find(page.body)), secrets=True)).split()
    return PageWords(
        page_id=page.pk,
        campaign_id=page.campaign_id,
        title=indexed(page.title),
        open=public,
        secret="".join(f" {word}" for word in hidden if word not in known),
    )
