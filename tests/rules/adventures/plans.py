"""A small One Page Dungeon, and what a party sees of an adventure."""

from xml.etree import ElementTree

from rules import tnt
from rules.adventures.cue_check import Scope
from rules.tnt.cues import DIALECT


def rect(x, y, w=1, h=1, **more):
    return {"x": x, "y": y, "w": w, "h": h, **more}


def door(x, y, dx, dy, kind=1):
    return {"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": kind}


def note(text, ref, x, y):
    return {"text": text, "ref": ref, "pos": {"x": x, "y": y}}


def salt_cellar():
    """The hall's north wall has a door, a secret door and a portcullis. A corridor runs east to a rotunda."""
    doors = [
        *(door(0, 0, 0, -1, 3), door(-3, -4, 0, -1), door(0, -4, 0, -1, 6), door(3, -4, 0, -1, 4)),
        *(door(4, -2, 1, 0, 0), door(8, -2, 1, 0, 5), door(14, -2, 1, 0, 8)),
    ]
    rooms = [rect(-4, -7, 2, 3), rect(-3, -3, 7, 3), rect(-1, -7, 3, 3), rect(3, -7, 2, 3), rect(5, -2, 3, 1)]
    return {
        "title": "The Salt Cellar",
        "story": "The miners left in a hurry.",
        "rects": [
            *rooms,
            rect(9, -4, 5, 5, rotunda=True, ending=True),
            *(rect(each["x"], each["y"]) for each in doors),
        ],
        "doors": doors,
        "notes": [note("A silver ladle.", "2", 0.5, -5.5), note("A sleeping toad.", "1", 11.5, -1.5)],
        "columns": [{"x": -2, "y": -2}, {"x": 3, "y": -2}],
        "water": [{"x": -4, "y": -7}, {"x": -4, "y": -6}, {"x": -5, "y": -6}],
    }


def scope(adventure):
    return Scope(DIALECT, tnt.standard_book(), lambda kind, name: False, adventure)


def seen_from(adventure, *links, secrets=False):
    places = map(adventure.place, links)
    return {it.number: [way for way in adventure.exits(it) if secrets or not way.secret] for it in places}


def words_on(chart):
    """It fails unless the drawing is well formed."""
    return [each.text for each in ElementTree.fromstring(f"<svg>{chart.drawing}</svg>").iter("text")]


def as_sent(chart):
    return chart.drawing, chart.box, list(chart.centres.values()), list(chart.areas.values()), chart.unit
