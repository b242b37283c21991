"""With no GM, nobody can fetch anything of what the party has not seen: not even whoever made the run."""

import re
from dataclasses import replace

import pytest

from adventures.models import Adventure, Place
from adventures.narrator import choices
from adventures.narrator.solos import NARRATOR, the_delve
from adventures.prepare.actions import delete_place, rewrite
from campaign.engine.perform import perform
from campaign.models import Campaign, Event
from campaign.models.people import new_stamp
from rules.adventures.generator import draw_dungeon
from rules.adventures.shapes import Floor
from tests.adventures.narrator import playing
from tests.invariants.addresses import routes
from tests.invariants.narrated import heroes_of
from tests.invariants.test_fog import HTMX, marked
from world.display.backdrop import drawn_from

# New in every answer.
TOKENS = re.compile(r"\b[A-Za-z0-9]{64}\b")


@pytest.fixture(params=["tnt, plan", "pool, boxes"])
def leader(request, player, friend):
    """The party has gone two places in, and turned back from the second."""
    game, _, drawn = request.param.partition(", ")
    own, theirs = heroes_of(game)
    adventure = marked(draw_dungeon(12, 5), drawn == "plan")
    person = playing.started(player.user, adventure, own, friends=[(friend.user, theirs)], may_turn_back=True)
    for _ in range(2):
        delve = the_delve(person.seat)
        ways = delve.adventure.exits(delve.place)
        fresh = (it for it in playing.offered(person) if it.kind == "exit")
        onward = next(it for it in fresh if ways[it.number].to not in delve.marker.reached)
        person.do(choices.choose, playing.solo(person).turn, onward.key)
    person.do(choices.turn_back, playing.solo(person).turn)
    assert len(the_delve(person.seat).marker.reached) == 2
    return person


def addresses(person):
    seat = person.seat
    found = (it for it in routes(person.campaign, is_demo=False) if it.in_campaign and not it.foreign)
    return [url for route in found if seat.offers(route.name) for url in route.urls]


def answers(person, urls):
    found = {}
    for url in urls:
        for query in ({}, {"after": 0}, {"place": 2}):
            response = person.client.get(url, query, headers=HTMX if query else {})
            body = TOKENS.sub("", b"".join(response).decode(errors="replace"))
            found[url, str(query)] = response.status_code, body
            if "data-socket" not in body and not url.endswith("/map/") and not query:
                break
    return found


def raze_the_unseen(person):
    """Behind everyone's back: the log is left as it was."""
    delve, last = the_delve(person.seat), person.last_event().number
    adventure, reached = delve.adventure, delve.marker.reached

    def bare(place):
        if place.number not in reached:
            floor = place.floor and Floor(900 + place.number * 9, 900, 3, 3)
            # Search is offered throughout an adventure that hides anything.
            return replace(place, text="{search}", floor=floor)
        kept = (line for line in place.text.split("\n") if not re.search("{secret}|^note", line))
        doors = place.floor and tuple(door for door in place.floor.doors if door.kind.name != "SECRET")
        return replace(place, text="\n".join(kept), floor=place.floor and replace(place.floor, doors=doors))

    def raze(act):
        razed = replace(adventure, intro="", places=tuple(map(bare, adventure.places)))
        rewrite(act, Adventure.objects.get(), razed, "Razed.")
        next_door = {way.to for it in reached for way in razed.exits(razed.by_number[it])}
        for place in Place.objects.exclude(number__in={*reached, *next_door} - {None}):
            delete_place(act, place)

    perform(NARRATOR, person.campaign.pk, raze)
    assert Place.objects.count() < len(adventure.places) / 2
    Event.objects.filter(campaign=person.campaign, number__gt=last).delete()
    Campaign.objects.filter(pk=person.campaign.pk).update(last_event=last, stamp=new_stamp())


@pytest.mark.slow
def test_every_answer_is_the_same_whatever_lies_unseen_or_was_turned_back_from(leader):
    urls, reached = addresses(leader), the_delve(leader.seat).marker.reached
    # The first look marks them as online.
    leader.get("solo", after=0, poll=1)
    before = answers(leader, urls)
    words = set(re.findall(r"(?:aloud|cue|note|name|way|intro)\d+x(?:secret)?", str(before)))
    assert {f"aloud{number}x" for number in reached} <= words
    assert words <= {f"{part}{number}x" for number in reached for part in ("aloud", "way")}
    raze_the_unseen(leader)
    for address, answer in answers(leader, urls).items():
        assert answer == before[address], address


def test_the_page_is_headed_by_a_drawing_of_the_words_read(leader):
    drawing = drawn_from(the_delve(leader.seat).place.parts.read_aloud, 0).drawing
    banner = re.search(r'id="solo-banner".*?</div>', leader.get("solo").text, re.DOTALL)[0]
    assert f"scenes/{drawing}" in banner
