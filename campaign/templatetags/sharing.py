"""Markup that many pages would draw alike, drawn once."""

import json
from functools import lru_cache

from django import template
from django.template import Context, NodeList
from django.template.base import FilterExpression, Parser, Token
from django.template.loader import render_to_string

from campaign.lines import Line
from campaign.memo import shared

register = template.Library()


class Alike(template.Node):
    def __init__(self, nodelist: NodeList, key: list[FilterExpression]) -> None:
        self.nodelist, self.key = nodelist, key

    def render(self, context: Context) -> str:
        seat = context["seat"]
        key = (self, seat.role, *(each.resolve(context) for each in self.key))
        return shared(seat, key, lambda: self.nodelist.render(context))


@register.tag
def alike(parser: Parser, token: Token) -> Alike:
    """`{% alike a b %}…{% endalike %}`: the same for all in one role who have the same `a` and `b`."""
    key = [parser.compile_filter(word) for word in token.split_contents()[1:]]
    inside = parser.parse(("endalike",))
    parser.delete_first_token()
    return Alike(inside, key)


@register.simple_tag
def log_line(line: Line) -> str:
    return _drawn(json.dumps(line))


@lru_cache(maxsize=1024)
def _drawn(stored: str) -> str:
    return render_to_string("components/line.html", {"line": json.loads(stored)})
