"""A notice on the next page that holds a list."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest


def tell_list(request: HttpRequest, heading: str, items: Iterable[str], folded: bool = False) -> None:
    lines = (" ".join(each.split()) for each in (heading, *items))
    messages.info(request, "\n".join(lines), extra_tags="folded" if folded else "open")
