"""What a line typed into chat asks for. Whatever looks like a command is one, or is refused."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaign.engine.refusal import Refusal
from rules.names import MAX_NAME, name_key, name_keys, nearest_name, quoted

COMMANDS = {
    "say": "say s",
    "me": "me em emote",
    "whisper": "w whisper tell msg pm",
    "gm": "gm",
    "roll": "r roll publicroll pr",
    "gmroll": "gmroll gmr gr",
    "blindroll": "blindroll broll br",
    "ask": "ask",
    "ooc": "ooc",
    "ic": "ic",
}
HELP = (
    "The commands are /w NAME to whisper, /gm to whisper to the GM, /me for an action, and /r, /gmroll and "
    "/blindroll for dice. To say something that begins with a slash, begin with two."
)
_COMMAND_OF = {word: command for command, words in COMMANDS.items() for word in words.split()}
_SLASHES = "/／⁄∕"
# Pasted text and some keyboards put marks that cannot be seen before the first letter.
_UNSEEN = re.compile(r"[\s\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]*")
_AFTER_NAME = ",:，：、"
_WORD = re.compile(rf"\s*([^\s\d{_AFTER_NAME}]*)[{_AFTER_NAME}]*\s*(.*)", re.DOTALL)
_QUOTED = re.compile(r"""[@＠]?(?:["“”„«「＂\[](.+?)["“”»」＂\]]|['‘’](.+?)['‘’](?!\w))(.*)""", re.DOTALL)


@dataclass(frozen=True)
class Hearer:
    """A name that can be whispered to, and the accounts that would read the whisper."""

    name: str
    # How the log names them.
    label: str
    users: frozenset[int]
    # Whether it is for whoever holds a GM's seat.
    gms: bool = False


def read(typed: str) -> tuple[str, str]:
    """A key of `COMMANDS` and what follows it, or "" and the text of a line that has no command."""
    line = _UNSEEN.sub("", typed, count=1)
    if not line or line[0] not in _SLASHES + "\\＼!！":
        return "", typed
    if line[0] in _SLASHES and line[1:2] and line[1] in _SLASHES:
        return "say", line[1:]
    word, rest = _WORD.findall(line[1:])[0]
    word = unicodedata.normalize("NFKC", word).casefold()
    if word in _COMMAND_OF and (line[0] in _SLASHES or not line[1].isspace()):
        return _COMMAND_OF[word], rest
    # A backslash is a slip for a slash and "!" is a bot's habit, but both also begin ordinary talk.
    if line[0] not in _SLASHES:
        return "", typed
    if word in ("", "?", "help"):
        raise Refusal(HELP, "text")
    unknown = f"{quoted('/' + word)} is not a command, so nothing was said."
    known = "Try /w, /gm, /me, /r, /gmroll or /blindroll."
    raise Refusal(f"{unknown} {known} Begin with // to say it as it is.", "text")


def addressed(text: str, hearers: Sequence[Hearer]) -> tuple[Hearer, str]:
    """Whom a whisper names, and what it says. Only a whole name counts: a guess could tell the wrong one."""
    by_key: dict[str, list[Hearer]] = {}
    for hearer in hearers:
        for key in name_keys(hearer.name):
            by_key.setdefault(key, []).append(hearer)
    readings = list(_readings(text))
    if not readings:
        raise Refusal("Name someone first, as in /w gm I pocket the gem.", "text")
    found = [
        (hearer, said.lstrip(_AFTER_NAME).strip())
        for name, said in readings
        for key in dict.fromkeys([name_key(name), name_key(name.lstrip("@＠"))])
        for hearer in by_key.get(key, ())
    ]
    if not found:
        raise _unknown(readings[0][0].lstrip("@＠"), hearers)
    if len({hearer.users for hearer, _ in found}) > 1:
        meant = " or ".join(dict.fromkeys(hearer.label for hearer, _ in found))
        way_out = "Put the whole name in quotes, or choose from the list beside the box."
        raise Refusal(f"That could be for {meant}, so nothing was said. {way_out}", "text")
    return min(found, key=lambda each: len(each[1]))


def _readings(text: str) -> Iterator[tuple[str, str]]:
    """Each way of parting a name from what follows it, shortest name first."""
    if inside := _QUOTED.match(text):
        yield inside[1] or inside[2], inside[3]
    # A name may itself begin with a quotation mark, so these count too.
    for word in re.finditer(rf"[^\s{_AFTER_NAME}]+", text):
        if word.start() < MAX_NAME and name_key(word[0]):
            yield text[: word.end()], text[word.end() :]


def _unknown(name: str, hearers: Sequence[Hearer]) -> Refusal:
    nearest = nearest_name(name, [hearer.name for hearer in hearers])
    hint = f' Did you mean "{nearest}"?' if nearest else ""
    return Refusal(f"Nobody here is called {quoted(name)}, so nothing was said.{hint}", "text")
