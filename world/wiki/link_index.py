"""Indexing a page, and tying a link once the page that it wanted is written."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

from campaign.engine.context import ActionContext
from campaign.engine.unlocked import unlocked
from rules.markdown import passages
from rules.markdown.links import LINK, in_code, is_embed
from world.models import Link, Page, PageName, PageWords, Readers
from world.wiki import search
from world.wiki.cue_links import kinds_wanted
from world.wiki.links import WANTED, Address, folded, name_key, written

# A shorter text is worked through in less time than it takes to let go of the lock and start again.
LONG = 20_000
_PAGES_IN_A_STEP = 20


@dataclass(frozen=True)
class Derived:
    """The rows that are worked out from a page."""

    links: list[Link]
    words: PageWords
    names: list[PageName]

    @classmethod
    def of(cls, page: Page) -> "Derived":
        return cls(links_of(page), search.words_of(page), search.names_of(page))


def replace_derived(lots: Sequence[Derived]) -> None:
    """For many pages at once."""
    for model in (Link, PageWords, PageName):
        model.objects.filter(page__in=[each.words.page_id for each in lots]).delete()
    Link.objects.bulk_create(link for each in lots for link in each.links)
    PageWords.objects.bulk_create(each.words for each in lots)
    PageName.objects.bulk_create(name for each in lots for name in each.names)


def index(page: Page, long: bool) -> None:
    def derive() -> tuple[list[Link], PageWords]:
        return links_of(page), search.words_of(page)

    # Without the id, which a new page does not keep from one attempt to the next.
    source = (page.audience, page.title, *page.tags, *page.aliases, page.body)
    links, words = unlocked(source, derive) if long else derive()
    had = {(target, secret): pk for pk, target, secret in page.links.values_list("pk", "target", "secret")}
    new = [link for link in links if not had.pop((link.target, link.secret), None)]
    page.links.filter(pk__in=had.values()).delete()
    for link in new:
        link.page_id = page.pk
    Link.objects.bulk_create(new)
    words.page_id = page.pk
    words.save()
    names = search.names_of(page)
    if {each.name for each in names} != set(page.names.values_list("name", flat=True)):
        page.names.all().delete()
        PageName.objects.bulk_create(names)


def links_of(page: Page) -> list[Link]:
    targets = _targets(page.body)
    public = targets if page.audience == Readers.PRIVATE else _targets(passages.without(page.body))
    return [Link(page_id=page.pk, target=to, secret=to not in public, wants=wants(to)) for to in targets]


def wants(target: str) -> str:
    address = Address.of(target)
    return "" if address.key else name_key(address.parts()[0])


def meet_wants(act: ActionContext, page: Page) -> None:
    """Tie the links that were waiting for one of this page's names."""
    if page.audience == Readers.PRIVATE:
        return
    keys = {key for name in (page.title, *page.aliases) for key in (name_key(name), wants(name)) if key}
    # With the campaign in the query, SQLite would start from its pages and not from the names.
    rows = Link.objects.filter(wants__in=keys).values_list("page_id", "page__campaign_id", "target")
    names, here = _names(page), page.campaign_id
    waiting = sorted({pk for pk, campaign, to in rows if campaign == here and _wanted(Address.of(to), names)})
    # A long page would start this step again, and on Postgres a new page would then get another id.
    _tie_some(act, page.pk, waiting, most_long=0)


def meet_all_wants(act: ActionContext, page_ids: list[int]) -> None:
    """As `meet_wants`, in a step for each of these pages that some link waits for."""
    names = PageName.objects.filter(page__in=page_ids, name__in=Link.objects.values("wants"))
    wanted = sorted(set(names.values_list("page_id", flat=True)))
    for page in Page.objects.filter(pk__in=wanted[:1]):
        meet_wants(act, page)
    if wanted[1:]:
        act.afterwards(partial(meet_all_wants, page_ids=wanted[1:]))


def _tie_some(act: ActionContext, page_id: int, waiting: list[int], most_long: int = 1) -> None:
    """A name that hundreds of pages wanted is tied in several steps, each under its own lock."""
    if not (waiting and (page := Page.objects.filter(pk=page_id, deleted=False).first())):
        return
    rest = waiting[_PAGES_IN_A_STEP:]
    for other in Page.objects.filter(pk__in=waiting[:_PAGES_IN_A_STEP], deleted=False):
        long = len(other.body) > LONG
        if long and (most_long := most_long - 1) < 0:
            rest.append(other.pk)
            continue
        other.body = _tied(other, page)
        other.save(update_fields=["body"])
        index(other, long)
    if rest:
        act.then = partial(_tie_some, page_id=page_id, waiting=rest)


def _names(page: Page) -> set[str]:
    return {folded(name) for name in (page.title, *page.aliases)}


def _targets(text: str) -> set[str]:
    code = in_code(text)
    found = ((link.start() in code, Address.of(link["to"])) for link in LINK.finditer(text))
    return {address.indexed for quoted, address in found if address.key or address.by_gm or not quoted}


def _wanted(address: Address, names: set[str]) -> tuple[str, str] | None:
    """The name that it waits for, if that is one of these, and its heading."""
    options = () if address.key else ((address.words, ""), address.parts())
    return next((each for each in options if folded(each[0]) in names), None)


def _tied(other: Page, page: Page) -> str:
    """Words that players have had stay theirs. To lose them would tell of a secret page."""
    names = _names(page)

    def tie(link: re.Match[str], in_view: bool) -> str:
        address, label = Address.of(link["to"]), link["label"]
        if not (wanted := _wanted(address, names)) or passages.ANY_SIGN.search(link["to"]):
            return link[0]
        name, heading = wanted[0].replace("#", " "), wanted[1]
        alias = name if folded(wanted[0]) != folded(page.title) else ""
        if in_view and not (address.by_gm and (label or is_embed(link))):
            return written(Address(f"page:{page.pk}", name, heading=heading), label or alias)
        return written(Address(f"page:{page.pk}", alias=alias, heading=heading), label)

    def tie_all(text: str, in_view: bool, kept: Collection[int] = ()) -> str:
        code = in_code(text)

        def stays(link: re.Match[str]) -> bool:
            return link.start() in kept or (link.start() in code and not link["to"].startswith(WANTED))

        return LINK.sub(lambda link: link[0] if stays(link) else tie(link, in_view), text)

    def tie_hidden(text: str) -> str:
        no_page = {at for at, kinds in kinds_wanted(text).items() if "page" not in kinds}
        return tie_all(text, False, no_page)

    parts = []
    for piece, passage in passages.pieces(other.body):
        parts.append(tie_all(piece, other.audience != Readers.GMS))
        if passage:
            parts.append(tie_hidden(other.body[passage.start : passage.end]))
    return "".join(parts)
