"""Links and passages wait out the Markdown and the cleaning as numbers between two private-use characters."""

import re
from collections.abc import Callable
from dataclasses import dataclass

SLOT = re.compile("\ue000([0-9]+)\ue001")
TAG = re.compile("<[^>]*>")
# Markdown would turn the entities into the characters.
_ENDS = re.compile(r"[\ue000\ue001]|&#(?:0*5734[45]|x0*e00[01]);", re.IGNORECASE)
_CODE = re.compile("<code>[^<]*</code>")
_LINE = re.compile("<h[1-6][ >].*|<a .*?</a>")
_PARAGRAPH = re.compile("<p(?P<attributes>(?: [^>]*)?)>(?P<inside>.*?)</p>", re.DOTALL)
_BESIDE = re.compile(r"<br>\n(?P<before><div)|(?P<after></div>)<br>\n")


def without_slots(text: str) -> str:
    return _ENDS.sub("\ufffd", text)


@dataclass(frozen=True)
class _Filling:
    html: str
    words: str
    code: str | None
    block: Callable[[], str | None] | None


class Slots:
    def __init__(self) -> None:
        self._fillings: list[_Filling] = []

    def add(
        self,
        html: str,
        words: str = "",
        code: str | None = None,
        block: Callable[[], str | None] | None = None,
    ) -> str:
        """All are HTML. Inside code it is drawn as `code`. Where there is room, `block` may give more."""
        self._fillings.append(_Filling(html, words, code, block))
        return f"\ue000{len(self._fillings) - 1}\ue001"

    def worded(self, html: str) -> str:
        return SLOT.sub(lambda slot: self._at(slot).words, html)

    def filled(self, html: str) -> str:
        if "\ue000" not in html:
            return html
        html = _CODE.sub(lambda code: SLOT.sub(self._in_code, code[0]), html)
        html = _LINE.sub(lambda line: SLOT.sub(lambda slot: self._at(slot).html, line[0]), html)
        if any(self._at(slot).block for slot in SLOT.finditer(html)):
            html = _PARAGRAPH.sub(self._with_room, html)
        return SLOT.sub(self._in_full, html)

    def _at(self, slot: re.Match[str]) -> _Filling:
        return self._fillings[int(slot[1])]

    def _in_code(self, slot: re.Match[str]) -> str:
        filling = self._at(slot)
        return filling.html if filling.code is None else filling.code

    def _in_full(self, slot: re.Match[str]) -> str:
        filling = self._at(slot)
        block = filling.block() if filling.block else None
        return filling.html if block is None else block

    def _with_room(self, paragraph: re.Match[str]) -> str:
        """A paragraph cannot hold a block."""
        if not any(self._at(slot).block for slot in SLOT.finditer(paragraph[0])):
            return paragraph[0]
        inside = SLOT.sub(self._in_full, paragraph["inside"])
        inside = _BESIDE.sub(lambda found: found["before"] or found["after"], inside)
        tag = "div" if "<div" in inside else "p"
        return f"<{tag}{paragraph['attributes']}>{inside}</{tag}>" if inside.strip() else ""
