"""What is hidden again leaves the players' log, their search and the recaps too."""

import re
from collections.abc import Callable, Collection
from functools import cache

from django.utils.text import Truncator

from campaign.engine.context import ActionContext
from campaign.log import withdrawal
from campaign.log.lines import GMS, Audience, Line, LineData
from plumbing.words import words
from rules.markdown import passages
from rules.markdown.links import LINK
from world import access
from world.journal import recap_draft
from world.models import Page, Recap, Revision
from world.models.pages import Readers
from world.wiki.links import Address
from world.wiki.quotes import Namer, quoted, roughly_quoted

_PAGE_KINDS = ("page", "quest", "reveal", "show")
_LONGEST_QUOTE = 200
_FEWEST_TELLING_WORDS = 3


def say_revealed(act: ActionContext, page: Page, text: str) -> None:
    quote = Truncator(quoted(text, _namer(page, text))).chars(_LONGEST_QUOTE)
    titles = [page.title, *(title for title in _linked_titles(page, text).values() if title in quote)]
    data = LineData(titles=titles, page=page.title, quote=quote)
    act.say("reveal", f"Revealed in “{page}”: {quote}", to=access.readers(page), data=data)


def withdraw_pages(act: ActionContext, pages: Collection[Page], keep: Audience) -> None:
    if not keep.others:
        _withdraw_named(act, _titles(pages), _PAGE_KINDS, keep)


def withdraw_every_quote(act: ActionContext, pages: Collection[Page]) -> None:
    titles = _titles(pages)
    _withdraw(act, titles, lambda line: line["data"].get("page") in titles and "quote" in line["data"], GMS)


def withdraw_title(act: ActionContext, page: Page, title: str) -> None:
    """If everyone may know the page's new title, the lines that had the old one take that instead."""

    def retitled(line: Line) -> Line:
        if line["kind"] not in _PAGE_KINDS or title not in _named(line):
            return line
        data: LineData = {
            **line["data"],
            "titles": [page.title if it == title else it for it in _named(line)],
        }
        if "quote" in data:
            data["quote"] = data["quote"].replace(f"“{title}”", f"“{page}”")
            data["page"] = page.title if data["page"] == title else data["page"]
        return {**line, "text": renamed(line["text"]), "data": data}

    def renamed(text: str) -> str:
        """A title that is also a common word is told apart by its quotation marks, where it has them."""
        marks = "“{}”" if f"“{title}”" in text else "{}"
        return text.replace(marks.format(title), marks.format(page.title))

    if page.audience == Readers.EVERYONE:
        _revise(act, [title], retitled)
    elif page.audience == Readers.CHOSEN:
        _withdraw_named(act, [title], _PAGE_KINDS, GMS)


def withdraw_from_maps(act: ActionContext, name: str, also_naming: str = "") -> None:
    """For a map; or for a pin, `also_naming` its map."""

    def tells(line: Line) -> bool:
        return line["kind"] == "map" and all(each in _named(line) for each in named)

    named = list(filter(None, (name, also_naming)))
    _withdraw(act, [name], tells, GMS)


def withdraw_recap(act: ActionContext, title: str) -> None:
    _withdraw_named(act, [title], ["recap"], GMS)


def withdraw_caption(act: ActionContext, caption: str) -> None:
    _withdraw_named(act, [caption], ["show"], GMS)


def withdraw_quotes(act: ActionContext, page: Page, earlier: str) -> None:
    """The revealed passages that the page may have lost since its body was `earlier`.

    The same words may stand in it twice, so any that are now fewer, or more often secret, are taken back.
    """
    titles, bodies = _titles([page]), (earlier, page.body)

    @cache
    def folded(secret: bool) -> list[str]:
        texts = (" ".join(each.text for each in passages.find(body)) if secret else body for body in bodies)
        return [_spaced(roughly_quoted(text, _namer(page, text))) for text in texts]

    def lost(quote: str) -> bool:
        # A long quotation was cut, perhaps inside a word.
        needle = _spaced(quote).rstrip() if quote.endswith("…") else _spaced(quote)
        was, now, was_secret, now_secret = (text.count(needle) for text in folded(False) + folded(True))
        return now < max(was, 1) or now_secret > was_secret

    def tells(line: Line) -> bool:
        return line["data"].get("page") in titles and "quote" in line["data"] and lost(line["data"]["quote"])

    _withdraw(act, titles, tells, GMS)


def _spaced(text: str) -> str:
    """Each word between spaces of its own, so that a search finds only whole ones."""
    return "".join(f" {word} " for word in words(text))


def _linked_titles(page: Page, text: str) -> dict[str, str]:
    """Of the pages that everyone reads, by key."""
    keys = {Address.of(link["to"]).key for link in LINK.finditer(text)}
    ids = [key.removeprefix("page:") for key in keys if key.startswith("page:")]
    known = Page.objects.filter(campaign=page.campaign_id, audience=Readers.EVERYONE, pk__in=ids)
    return {f"page:{pk}": title for pk, title in known.values_list("pk", "title")}


def _namer(page: Page, text: str) -> Namer:
    titles = {key: f"“{title}”" for key, title in _linked_titles(page, text).items()}
    return lambda link: titles.get(Address.of(link["to"]).key, "")


def _titles(pages: Collection[Page]) -> set[str]:
    earlier = Revision.objects.filter(page__in=pages).values_list("title", flat=True)
    return {*(page.title for page in pages), *earlier} - {""}


def _withdraw_named(
    act: ActionContext, names: Collection[str], kinds: Collection[str], keep: Audience
) -> None:
    def tells(line: Line) -> bool:
        return line["kind"] in kinds and any(name in _named(line) for name in names)

    _withdraw(act, names, tells, keep)


def _withdraw(
    act: ActionContext, names: Collection[str], tells: Callable[[Line], bool], keep: Audience
) -> None:
    _revise(act, names, lambda line: withdrawal.narrowed(line, keep) if tells(line) else line)


def _revise(act: ActionContext, names: Collection[str], revised: Callable[[Line], Line]) -> None:
    """In a recap a withdrawn point becomes a secret passage, since the GM may have written around it."""
    changes = withdrawal.revise(act, names, revised)
    points = {recap_draft.escaped(was["text"]): now for was, now in changes if was["to"]["others"]}
    for recap in Recap.objects.filter(campaign=act.campaign) if points else ():
        text = recap.text
        if held := sorted((each for each in points if each in text), key=len, reverse=True):
            pattern = re.compile(rf"(?:^- )?({'|'.join(map(re.escape, held))})", re.MULTILINE)
            for found in reversed(list(pattern.finditer(text))):
                recap.text = _with_point(recap.text, found, points[found[1]])
        for line in points.values():
            if not line["to"]["others"] and (quote := line["data"].get("quote")):
                _withdraw_retold(act, recap, quote)
        if recap.text != text:
            recap.save()


def _with_point(text: str, found: re.Match[str], line: Line) -> str:
    if line["to"]["others"]:
        return text[: found.start(1)] + recap_draft.escaped(line["text"]) + text[found.end() :]
    # What the GM added to a point of the list goes with it.
    rest = text[found.end() :].partition("\n")[0]
    whole = found[0].startswith("- ") and not passages.ANY_SIGN.search(rest)
    # Half of a cue that runs on to the next line would be left in the open.
    whole = whole and rest.rfind("{") <= rest.rfind("}")
    return passages.hidden(text, found.start(), found.end() + len(rest) * whole)


def _withdraw_retold(act: ActionContext, recap: Recap, quote: str) -> None:
    """For words that the GM has put into a sentence of their own. A name or two may be there innocently."""
    needle, at, places = _spaced(quote), 0, []
    for piece, passage in passages.pieces(recap.text) if needle else ():
        lines = (line for line in re.finditer(r"\S(?:.*\S)?", piece) if needle in _spaced(line[0]))
        places += [(at + line.start(), at + line.end()) for line in lines]
        at = passage.end if passage else at
    if len(needle.split()) >= _FEWEST_TELLING_WORDS:
        for start, end in reversed(places):
            recap.text = passages.hidden(recap.text, start, end)
    elif places:
        act.say("recap", f"The recap “{recap}” still says “{quote}”. Edit it if that tells too much.", to=GMS)


def _named(line: Line) -> list[str]:
    return line["data"].get("titles", [])
