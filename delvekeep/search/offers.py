"""What Ctrl-K offers besides what it finds: things to do and places to go, each open to this seat."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from django.http import HttpRequest
from django.urls import reverse

from campaign.access import Seat
from campaign.awaited.waits import own_waits
from campaign.log import entries
from campaign.navigation.bar import admitted, own_sheet, tabs_for
from campaign.navigation.shortcuts import SHORTCUTS
from campaign.templatetags.ui import address
from characters.access import controls, in_play
from characters.models import Character
from parties.access import watched
from plumbing.words import Query, words
from rules.errors import RuleError
from table.posts.plain import plain_text
from table.posts.reading import only_dice
from world.nights.access import under_way

MOST_OFFERS = 6
_COUNT_FIRST = re.compile(r"\d\S{0,20}\s+\S")
_SMALL_WORDS = frozenset({"a", "an", "the", "to", "for", "go", "open", "my"})


@dataclass(frozen=True)
class Offer:
    label: str
    icon: str
    # "page", "panel", "post", "theme" or "sign out".
    how: str
    url: str = ""
    words: str = ""
    note: str = ""
    likely: bool = False
    dice: str = ""
    # Where to go once its panel is sent.
    then: str = ""

    @property
    def is_link(self) -> bool:
        return self.how == "page"


@dataclass(frozen=True)
class Offers:
    key: str
    name: str
    offers: list[Offer]
    # As a hit's, so that the two sort together.
    closeness: int


def offers(request: HttpRequest, seat: Seat, typed: str) -> list[Offers]:
    query = Query.of(typed)
    if wanted := tuple(word for word in query.words if word not in _SMALL_WORDS):
        query = Query(wanted)
    deeds = [*_of_play(seat, typed), *_shortcuts(seat), *_of_the_moment(request, seat)]
    deeds += [*_undoing(seat, query), *_views(seat)]
    if typed:
        groups = [Offers("roll", "Dice", _dice(seat, typed), -1), _sifted("do", "Do", deeds, query)]
        groups.append(_sifted("go", "Go to", [*_places(seat), *_elsewhere(seat)], query))
    else:
        likely = [each for each in deeds if each.likely]
        groups = [Offers("do", "Do", likely, 0), Offers("go", "Go to", [*_places(seat)], 0)]
    return [group for group in groups if group.offers]


def _sifted(key: str, name: str, among: Iterable[Offer], query: Query) -> Offers:
    found = [each for each in among if query.words and query.matches(f"{each.label} {each.words}")]
    found.sort(key=lambda each: (_closeness(each, query), query.closeness(each.label)))
    return Offers(key, name, found[:MOST_OFFERS], _closeness(found[0], query) if found else 0)


def _closeness(offer: Offer, query: Query) -> int:
    """A whole word that people use for it counts as much as part of its name."""
    by_name = min(query.closeness(offer.label), query.closeness(offer.label.removesuffix("s")))
    return min(by_name, 1) if set(query.words) <= set(words(f"{offer.label} {offer.words}")) else by_name


def _may_change(seat: Seat) -> bool:
    return seat.plays and not (seat.borrowed or seat.campaign.archived)


def _of_play(seat: Seat, typed: str) -> Iterable[Offer]:
    """Foes need their count first, since "room 2" would read as a monster and its rating."""
    foes = seat.is_gm and _COUNT_FIRST.match(typed) and not only_dice(typed)
    return seat.game.offers(seat, typed if foes else "") if _may_change(seat) else ()


def played_by(seat: Seat) -> list[Character]:
    """A GM may act for anyone, but is offered only those whom no player has."""
    living = in_play(seat).filter(dead=False).order_by("pk")
    return [it for it in living if controls(seat, it) and it.controller_id in (None, seat.user.pk)]


def _elsewhere(seat: Seat) -> Iterator[Offer]:
    pk = seat.campaign.pk
    for wait in own_waits(seat):
        if not wait.news:
            yield Offer(str(wait), "bell", "page", wait.url or address("table", pk), note="Waits for you")
    yield Offer("Help", "book", "page", address("rules", pk), "manual guide how docs", "The rules")
    yield Offer("My campaigns", "keep", "page", reverse("home"), "switch other")


def _places(seat: Seat) -> Iterator[Offer]:
    if sheet := own_sheet(seat):
        held = "character gear inventory cast spells level up potions"
        yield Offer(sheet.label, sheet.icon, "page", sheet.url, held)
    for tab in tabs_for(seat):
        section, url = tab.section, address(tab.route, seat.campaign.pk)
        note = "" if section.label == tab.label else section.label
        yield Offer(tab.label, section.icon, "page", url, f"{section.label} {tab.words}", note)


def _shortcuts(seat: Seat) -> Iterator[Offer]:
    pk, among = seat.campaign.pk, admitted(seat)
    for each in (*seat.game.shortcuts, *SHORTCUTS) if _may_change(seat) else ():
        if each.who not in among or (each.needs_adventures and not seat.game.adventuring):
            continue
        how, then = "page" if each.is_page else "panel", address("table", pk) * each.to_table
        offer = Offer(each.label, each.icon, how, words=each.words, likely=each.likely, then=then)
        if not each.for_own:
            yield replace(offer, url=address(each.route, pk) + each.query)
        elif not seat.is_gm:
            for own in in_play(seat).filter(dead=False).order_by("pk"):
                if controls(seat, own):
                    yield replace(offer, url=address(each.route, pk, own.pk), note=own.name)


def _of_the_moment(request: HttpRequest, seat: Seat) -> Iterator[Offer]:
    if not (seat.is_gm and _may_change(seat)):
        return
    pk = seat.campaign.pk
    if seat.game.has_loot:
        url = address("drop_loot", pk, watched(request, seat).number)
        yield Offer("Drop loot", "coin", "panel", url, "give add award treasure gold items money")
    if night := under_way(seat):
        url = address("end_night", pk, night.pk)
        yield Offer("End the night", "moon", "panel", url, "finish stop game session")
    else:
        yield Offer("Start the night", "moon", "panel", address("start_night", pk), "begin game session")


def _undoing(seat: Seat, query: Query) -> Iterator[Offer]:
    """It acts at once, so it needs its whole word: "und" may be the start of "undead"."""
    if not _may_change(seat) or (query.words and not {"undo", "redo"} & set(query.words)):
        return
    latest = {entry.undo_verb: entry for entry in entries.page(seat).entries if entry.undo_verb}
    for verb, entry in latest.items():
        text = plain_text([*entry.lines, *entry.folded][0])
        url = address("undo", seat.campaign.pk, entry.number)
        yield Offer(verb, "undo", "post", url, "last", text, likely=verb == "Undo")


def _views(seat: Seat) -> Iterator[Offer]:
    pk = seat.campaign.pk
    if seat.borrowed:
        url = address("view_as_self", pk)
        yield Offer("Back to the GM's view", "eye", "post", url, "stop viewing as myself", likely=True)
    for member in seat.members if seat.is_gm else ():
        if not member.is_gm:
            url = address("view_as", pk, member.pk)
            yield Offer(
                f"View as {member}", "eye", "post", url, "see preview player", member.get_role_display()
            )
    yield Offer("Switch between light and dark", "moon", "theme", words="theme mode colours")
    yield Offer("Sign out", "person", "sign out", words="log logout signout off quit")


def _dice(seat: Seat, typed: str) -> list[Offer]:
    """Only dice and nothing else, since "save the miller" may be a quest, and Enter would roll it."""
    text = re.sub(r"(?i)^/?r(oll)? +", "", typed)
    if not (_may_change(seat) and only_dice(text)):
        return []
    try:
        seat.game.read_dice(text)
    except RuleError:
        return []
    url = address("roll", seat.campaign.pk)
    return [Offer(f"Roll {text}", "dice", "post", url, note="For all to see", dice=text)]
