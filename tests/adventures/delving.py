"""Putting an adventure on the table and playing it, as the GM's screen does."""

from adventures.models import Prompt
from adventures.play import runs
from adventures.play.delve import delve_of
from adventures.prepare.actions import add_adventure
from parties.access import party
from rules.adventures.markdown_file import read_markdown


def prepared(gm, text):
    return gm.do(add_adventure, read_markdown(text))


def entered(gm, text):
    row = prepared(gm, text)
    gm.do(lambda act: runs.enter(act, act.reload(row), party(act.seat, 1)))
    return row


def delve(person, number=1):
    seat = person.seat
    return delve_of(seat, party(seat, number))


def accepted(response):
    assert response.status_code == 200, response.content.decode()
    return response


def refusal(response):
    assert response.status_code in (403, 422), response.status_code
    return " ".join(message for messages in response.json()["errors"].values() for message in messages)


def exit_named(gm, words, number=1):
    now = delve(gm, number)
    return next(at for at, way in enumerate(now.adventure.exits(now.place)) if words in way.wording)


def go(gm, words, number=1, **more):
    return accepted(gm.post("take_exit", number, exit=exit_named(gm, words, number), **more))


def press(gm, words, number=1, **more):
    cue = next(cue for cue in delve(gm, number).place.parts.cues if words in cue.text)
    return gm.post("place_cue", number, cue=cue.key, **more)


def prompt(kind):
    return Prompt.objects.filter(kind=kind).last()


def table(person, **query):
    return accepted(person.get("table", **query)).content.decode()
