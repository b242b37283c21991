"""What tests of the wiki do again and again."""

import re
from html import unescape

from world import access
from world.wiki import markup
from world.wiki.actions import write_page
from world.wiki.forms import PageForm


def publish(act, **fields):
    return write_page(act, audience="everyone", **fields)


def open_to_edits(act, **fields):
    return publish(act, players_edit=True, **fields)


def text(person, page):
    page.refresh_from_db()
    return markup.text_for(person.seat, page)


def read(person, page):
    """The words that they see in it."""
    page.refresh_from_db()
    return " ".join(unescape(re.sub("<[^>]*>", "", markup.render(person.seat, page.body, page))).split())


def opened(person, page):
    form = PageForm(None, person.seat, access.page(person.seat, page.pk))
    return {name: value for name, value in form.initial.items() if value not in (None, False)}


def edit(person, page, **changes):
    return person.post("edit_page", page, **opened(person, page) | changes)


def buttons(person, page, name):
    """The addresses that the page's buttons of this name post to."""
    return buttons_on(person.get("page", page), name)


def buttons_on(response, name):
    return re.findall(rf'hx-post="([^"]+)">{name}</button>', response.text)


def press(person, address):
    return person.client.post(address, headers={"HX-Request": "true"})


def reveal(gm, page, index=0):
    assert press(gm, buttons(gm, page, "Reveal")[index]).status_code == 200
