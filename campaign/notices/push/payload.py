"""What the service worker is sent: a message as JSON, cut to fit."""

import hashlib
import json
from bisect import bisect_right

from campaign.notices.channels import Message
from campaign.notices.push.vapid import to_text

# Services must take 4,096 bytes, but Mozilla's encodes them again on the way to a phone, and so takes fewer.
MOST_BYTES = 2000
# For a second try, if a service still finds it too large.
FEWEST_BYTES = 800
_TITLE_LETTERS = 60
_URL_BYTES = 300


def topic(message: Message) -> str:
    """RFC 8030 allows 32 characters of base64url, which Apple decodes. It tells the service nothing."""
    return to_text(hashlib.sha256(message.key.encode()).digest()[:24])


def payload(message: Message, most: int = MOST_BYTES) -> bytes:
    text = "\n".join(message.lines)
    url = message.url if len(_bytes(message.url)) <= _URL_BYTES else "/"
    fixed = {"title": _cut(message.title, _TITLE_LETTERS), "url": url, "tag": topic(message)}

    def holding(letters: int) -> bytes:
        return _bytes({**fixed, "waiting": message.waiting, "body": _cut(text, letters)})

    if len(whole := holding(most)) <= most:
        return whole
    fitting = bisect_right(range(1, min(len(text), most)), most, key=lambda letters: len(holding(letters)))
    return holding(max(fitting, 1))


def _cut(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "…"


def _bytes(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
