"""The requests that a page offers: its links, its buttons and its forms, filled in."""

import json
import re
from html.parser import HTMLParser

from tests.invariants.filled_form import FilledForm

FORM = re.compile(r"<form.*?</form>", re.DOTALL)


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append(dict(attributes))


def offers(html, here):
    """Each as (method, address, fields)."""
    for form in FORM.findall(html):
        head, *inside = Tags(form).found
        fields = FilledForm(form).fields
        fields.pop("csrfmiddlewaretoken", None)
        pressed = next(({tag["name"]: tag["value"]} for tag in inside if _is_button(tag)), {})
        if head.get("hx-post") or head.get("method") == "post":
            yield "post", head.get("hx-post") or head.get("action") or here, pressed | fields | _vals(head)
    for tag in Tags("".join(re.findall(r"<(?!form)\w[^<>]*(?:href|hx-get|hx-post)=[^<>]*>", html))).found:
        if address := tag.get("hx-post"):
            yield "post", address, _vals(tag)
        elif address := tag.get("hx-get") or tag.get("href"):
            yield "get", address, _vals(tag)


def _is_button(tag):
    return tag.get("name") and tag.get("value") and "button" in (tag.get("class") or "")


def _vals(tag):
    return {name: str(value) for name, value in json.loads(tag.get("hx-vals") or "{}").items()}
