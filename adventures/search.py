"""Finding adventures, places and tables. Players find only what has been read to a party."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nsmallest

from django.urls import reverse

from adventures import access
from adventures.play.delve import Delve, markers
from campaign.access import Seat
from parties.access import parties
from plumbing.words import Query, fold
from rules.markdown.links import LINK
from world.wiki.search import plain

_ADDRESS = re.compile(r"\]\([^()\s]*+\)|/campaigns/[0-9]+/pictures/[0-9]+/")


@dataclass(frozen=True)
class Found:
    title: str
    url: str
    note: str
    text: str


def find(seat: Seat, query: Query, most: int) -> list[Found]:
    if seat.game.adventuring is None:
        return []
    found = _prepared(seat, query) if seat.is_gm else _read_aloud(seat, query)
    return nsmallest(most, found, key=lambda each: query.closeness(each.title))


def _prepared(seat: Seat, query: Query) -> Iterator[Found]:
    titles, urls = {}, {}
    for pk, title, intro in access.adventures(seat).values_list("pk", "title", "intro"):
        titles[pk], urls[pk] = title, reverse("adventure", args=[seat.campaign.pk, pk])
        if _matches(query, f"{title} {intro}"):
            yield Found(title, urls[pk], "Adventure", _prose(intro))
    tables = access.random_tables(seat).values_list("pk", "adventure", "name", "text")
    for pk, adventure, name, text in tables.iterator():
        if _matches(query, f"{name} {text}"):
            note = f"Table in {titles[adventure]}" if adventure in titles else "Random table"
            yield Found(name, reverse("random_table", args=[seat.campaign.pk, pk]), note, _prose(text))
    places = access.places(seat).filter(adventure__in=titles).order_by("adventure", "position")
    for pk, number, heading, text in places.values_list("adventure", "number", "heading", "text").iterator():
        if _matches(query, f"{heading} {text}"):
            yield Found(heading, f"{urls[pk]}?place={number}", f"In {titles[pk]}", _prose(text))


def _read_aloud(seat: Seat, query: Query) -> Iterator[Found]:
    """Under the adventure's title, since a place's heading is the GM's."""
    named, told = {party.number: party for party in parties(seat)}, set()
    for marker in (each for each in markers(seat) if each.party_number in named):
        adventure = Delve(seat, named[marker.party_number], marker).adventure
        url = reverse("way_so_far", args=[seat.campaign.pk, marker.party_number])
        for text in (adventure.by_number[number].parts.read_aloud for number in reversed(marker.reached)):
            if text not in told and _matches(query, text):
                told.add(text)
                yield Found(adventure.title, url, "The way so far", _prose(text))


def _matches(query: Query, text: str) -> bool:
    """There is no index, so the cheap test goes first."""
    folded = fold(text)
    return all(word in folded for word in query.words) and query.matches(_ADDRESS.sub(" ", text))


def _prose(text: str) -> str:
    worded = LINK.sub(lambda link: link["label"] or link["to"], text)
    return plain(_ADDRESS.sub("]", worded))
