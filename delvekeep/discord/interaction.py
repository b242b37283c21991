"""What Discord sends, and what goes back."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from campaign.notices.discord_text import Body, bodies

PING, COMMAND, BUTTON, AUTOCOMPLETE = 1, 2, 3, 4
PONG, MESSAGE, DEFERRED, CHOICES = 1, 4, 5, 8
EPHEMERAL = 1 << 6
SNOWFLAKE = re.compile(r"[0-9]{17,20}")
_TOKEN = re.compile(r"[A-Za-z0-9_=-][A-Za-z0-9_.=-]{2,2000}")
# No database stores these.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True)
class Interaction:
    kind: int
    id: str = ""
    application_id: str = ""
    # For fifteen minutes, whoever has it can answer.
    token: str = field(default="", repr=False)
    user_id: str = ""
    user_name: str = ""
    in_server: bool = False
    channel: str = ""
    channel_name: str = ""
    # The channel that a thread is in.
    parent: str = ""
    # A command's name, or a button's id.
    name: str = ""
    options: dict[str, str] = field(default_factory=dict)
    # The option that is being typed.
    focused: str = ""

    def __getitem__(self, option: str) -> str:
        return self.options.get(option, "").strip()

    @property
    def typed(self) -> str:
        return " ".join([f"/{self.name}", *(f"{name}: {value}" for name, value in self.options.items())])


def read(body: bytes) -> Interaction | None:
    """None for anything but an interaction."""
    try:
        sent = json.loads(body)
        return Interaction(PING) if sent["type"] == PING else _read(sent)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _read(sent: dict[str, Any]) -> Interaction:
    user = sent["member"]["user"] if sent.get("member") else sent["user"]
    channel, data = sent.get("channel") or {}, sent["data"]
    options = data.get("options") or []
    # Any other channel's parent is only its category.
    thread = channel.get("type") in (10, 11, 12)
    return Interaction(
        kind=int(sent["type"]),
        id=_checked(SNOWFLAKE, sent["id"]),
        application_id=_checked(SNOWFLAKE, sent["application_id"]),
        token=_checked(_TOKEN, sent["token"]),
        user_id=_checked(SNOWFLAKE, user["id"]),
        user_name=_text(user.get("username"))[:80],
        in_server=bool(sent.get("guild_id")),
        channel=_checked(SNOWFLAKE, channel.get("id") or sent["channel_id"]),
        channel_name=_text(channel.get("name"))[:100],
        parent=_text(channel.get("parent_id")) if thread else "",
        name=_text(data.get("custom_id") or data["name"]),
        options={_text(each["name"]): _text(each.get("value")) for each in options},
        focused=next((_text(each["name"]) for each in options if each.get("focused")), ""),
    )


def _checked(pattern: re.Pattern[str], value: str) -> str:
    if not pattern.fullmatch(value):
        raise ValueError
    return value


def _text(value: object) -> str:
    return "" if value is None else _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", str(value))


@dataclass(frozen=True)
class Reply:
    """One message or more. Unless it is `public`, only whoever asked reads them."""

    messages: list[Body]
    public: bool = False
    # It answers a request that was seen before, and must not replace the first answer.
    repeat: bool = False

    @property
    def flagged(self) -> list[Body]:
        return [body | {"flags": body["flags"] | (0 if self.public else EPHEMERAL)} for body in self.messages]


def private(lines: Iterable[str], buttons: Sequence[Body] = ()) -> Reply:
    return Reply(bodies(lines, buttons))


REPEAT = Reply(bodies(["That was sent twice, and was done only once."]), repeat=True)
