"""Text and buttons as Discord's messages: escaped, within its limits, and unable to ping."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.conf import settings

Body = dict[str, Any]

SUPPRESS_EMBEDS = 1 << 2
# Discord takes 2,000 characters. Counting UTF-16 units keeps within that however it counts an emoji.
LONGEST = 2000
LONGEST_LABEL = 80
IN_A_ROW, MOST_BUTTONS = 5, 25
MARKUP = re.compile(r"[\\*_~`|<>#\[\]@:-]|^\+")
NUMBERED = re.compile(r"^(\d+)\.")


def escaped(text: str) -> str:
    return NUMBERED.sub(r"\1\\.", MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def paragraphs(text: str) -> list[str]:
    """Escaped, with its line breaks."""
    return [escaped(line) for line in re.sub(r"\n{3,}", "\n\n", text.strip()).splitlines()]


def address_of(path: str) -> str:
    """Empty on a site that was not told its own address."""
    return f"<{settings.PUBLIC_URL}{path}>" if settings.PUBLIC_URL else ""


def clipped(text: str, most: int) -> str:
    if _length(text) <= most:
        return text
    return text.encode("utf-16-le", "surrogatepass")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def button(label: str, custom_id: str) -> Body:
    return {"type": 2, "style": 1, "label": clipped(label, LONGEST_LABEL), "custom_id": custom_id}


def bodies(lines: Iterable[str], buttons: Sequence[Body] = ()) -> list[Body]:
    """As many messages as the lines need, with the buttons under the last."""
    found = [_body(content) for content in _packed(lines) if content.strip()]
    for start in range(0, len(buttons), MOST_BUTTONS):
        if start or not found:
            found.append(_body("More rolls that wait:"))
        some = buttons[start : start + MOST_BUTTONS]
        rows = (some[at : at + IN_A_ROW] for at in range(0, len(some), IN_A_ROW))
        found[-1]["components"] = [{"type": 1, "components": list(row)} for row in rows]
    return found


def _body(content: str) -> Body:
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}


def _packed(lines: Iterable[str]) -> Iterator[str]:
    message = ""
    for piece in (piece for line in lines for piece in _pieces(line)):
        if message and _length(message) + 1 + _length(piece) > LONGEST:
            yield message
            message = ""
        message = f"{message}\n{piece}" if message else piece
    yield message


def _pieces(line: str) -> list[str]:
    """A line too long for one message is cut, at a space if it has one, and never inside an escape."""
    if _length(line) <= LONGEST:
        return [line]
    cut = re.findall(r"(?:\\.|[^\\]){1,900}(?: |$)|(?:\\.|[^\\]){1,900}", line)
    # A piece may begin a line, where a number or a plus would begin a list.
    return [re.sub(r"^\+", r"\\+", NUMBERED.sub(r"\1\\.", piece)) for piece in cut]


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
