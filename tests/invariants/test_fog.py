"""Nothing of an unreached place or an unfound door is in anything that a player can fetch.

The pixels of a map that is a picture are held in `tests/adventures/maps`.
"""

import re
import zipfile
from dataclasses import replace
from io import BytesIO

import pytest

from adventures.loading import load
from adventures.prepare.actions import add_adventure, rewrite
from rules.adventures.generator import draw_dungeon
from rules.adventures.shapes import Floor
from tests.adventures.delving import accepted, delve, table
from tests.invariants.addresses import routes

HTMX = {"HX-Request": "true"}


def marked(adventure, with_floors):
    """Each part of each place holds a word of its own."""

    def mark(place):
        ways = (
            f"- [[{way.to}|way{place.number}x{'secret' * way.secret}]] {'{secret}' * way.secret}"
            for way in adventure.exits(place)
            if way.to
        )
        text = "\n".join(
            [f"> aloud{place.number}x {{set cue{place.number}x}}\n\nnote{place.number}x\n", *ways]
        )
        heading = f"{place.number}. name{place.number}x"
        return replace(place, heading=heading, text=text, floor=place.floor if with_floors else None)

    return replace(adventure, intro="intro0x", places=tuple(map(mark, adventure.places)))


@pytest.fixture(params=[True, False], ids=["plan", "boxes"])
def dungeon(request, gm, aldric):
    """The party stands before an unfound door, and has been through it in a move that was undone."""
    adventure = marked(draw_dungeon(12, 5), request.param)
    row = gm.do(add_adventure, adventure)
    before_it = next(
        place for place in adventure.places[1:] if any(it.secret for it in adventure.exits(place))
    )
    accepted(gm.post("enter_adventure", row))
    accepted(gm.post("walk_to", 1, place=before_it.number, overrule="A short cut"))
    accepted(gm.post("take_exit", 1, exit=[way.secret for way in adventure.exits(before_it)].index(True)))
    gm.undo()
    return row


def everything(person):
    for route in routes(person.campaign, is_demo=False):
        for url in route.urls if route.in_campaign else ():
            for query in ({}, {"after": 0}, {"q": "aloud"}, {"q": "name"}, {"place": 2}):
                response = person.client.get(url, query, headers=HTMX if query else {})
                body = b"".join(response)
                if body.startswith(b"PK"):
                    packed = zipfile.ZipFile(BytesIO(body))
                    body = b"".join(map(packed.read, packed.namelist()))
                yield re.sub(r"</?mark>", "", body.decode(errors="replace"))
                if response.status_code != 200:
                    break


@pytest.mark.slow
def test_a_player_can_fetch_only_the_quoted_text_and_open_exits_of_places_reached(gm, player, dungeon):
    words = set(re.findall(r"(?:aloud|cue|note|name|way|intro)\d+x(?:secret)?", "".join(everything(player))))
    reached = delve(gm).marker.reached
    assert {f"aloud{number}x" for number in reached} <= words
    assert words <= {f"{part}{number}x" for number in reached for part in ("aloud", "way")}


def test_a_players_scene_is_the_same_to_the_byte_whatever_lies_unseen(gm, player, dungeon):
    def scene():
        return table(player).partition('<div class="delve">')[2].partition("talk-pane")[0]

    before, adventure, reached = scene(), load(dungeon), delve(gm).marker.reached
    assert "chart-party" in before

    def bare(place):
        if place.number not in reached:
            return replace(place, text="", floor=place.floor and Floor(900 + place.number * 9, 900, 3, 3))
        text = "\n".join(line for line in place.text.split("\n") if "{secret}" not in line)
        doors = place.floor and tuple(door for door in place.floor.doors if door.kind.name != "SECRET")
        return replace(place, text=text, floor=place.floor and replace(place.floor, doors=doors))

    gm.do(rewrite, dungeon, replace(adventure, places=tuple(map(bare, adventure.places))), "Razed.")
    assert scene() == before
