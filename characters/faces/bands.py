"""Many of one name are shown as one band."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django import forms
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

FEWEST = 4
HIDDEN_MARK = " (hidden)"
_NUMBERED = re.compile(r"(.*) \d{1,6}(?: \([^()]*\))?")
One = TypeVar("One")


def gathered(people: Iterable[One], kind: Callable[[One], str]) -> list[list[One]]:
    """Each band where its first member stood, and all others alone. Those of no kind join none."""
    listed = [(kind(each), each) for each in people]
    alike: dict[str, list[One]] = {}
    for name, each in listed:
        alike.setdefault(name, []).append(each)
    rows = []
    for name, each in listed:
        if not name or len(alike[name]) < FEWEST:
            rows.append([each])
        elif each is alike[name][0]:
            rows.append(alike[name])
    return rows


def _kind(box: Any) -> str:
    found = _NUMBERED.fullmatch(str(box["label"]))
    return found[1] if found else ""


def _hidden(boxes: list[Any]) -> int:
    return sum(str(box["label"]).endswith(HIDDEN_MARK) for box in boxes)


def in_bands(field: forms.BoundField) -> list[tuple[str, list[Any]]]:
    """A field's boxes, each list with the name that they share."""
    return [(_kind(boxes[0].data), boxes) for boxes in gathered(field, lambda box: _kind(box.data))]


class Ticks(forms.CheckboxSelectMultiple):
    """One box ticks a whole band, which opens to a box for each."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        if len(list(self.choices)) >= FEWEST:
            rows = gathered(self.subwidgets(name, value, attrs), _kind)
            if any(boxes[1:] for boxes in rows):
                bands = [(_kind(boxes[0]), boxes, _hidden(boxes)) for boxes in rows]
                return render_to_string("characters/faces/ticks.html", {"bands": bands, "attrs": attrs})
        return super().render(name, value, attrs, renderer)
