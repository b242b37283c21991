"""Story as a browser gets it."""

import html
import re

from django.http import QueryDict


def story(person, **query):
    response = person.get("story", **query)
    assert response.status_code == 200
    return response.text


def words(page):
    """Those of its list alone."""
    told = page.partition('id="story-list"')[2].partition('id="story-foot"')[0]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", told)).split())


def read(person, **query):
    return words(story(person, **query))


def followed(person, page, text):
    address = re.search(rf'href="([^"]*)"[^>]*>{text}<', page)[1]
    return person.client.get(html.unescape(address)).text


def news(person, page, **query):
    """What the open page's script is sent next."""
    asks, at = (re.search(f'data-{name}="([^"]*)"', page)[1] for name in ("asks", "at"))
    return story(person, **query, **QueryDict(html.unescape(asks)).dict(), after=at)
