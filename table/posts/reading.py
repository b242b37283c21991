"""What is asked for by the text in the box, before anything is done."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field, replace

from campaign.access import Seat
from campaign.chat.actions import Secrecy
from campaign.chat.commands import Hearer, addressed, read
from campaign.engine.refusal import Refusal
from campaign.models import Membership
from rules.adventures.cues import cue_spans, without_cues
from rules.dice import notation
from rules.errors import RuleError
from rules.markdown import passages, plain_braces
from rules.markdown.post_marks import bracketed, each_line
from rules.names import quoted
from table.posts import hearers

LONGEST = 20_000
ROLLS = {"roll": Secrecy.PUBLIC, "gmroll": Secrecy.PRIVATE, "blindroll": Secrecy.BLIND}
_WHISPERS = ("whisper", "gm")
_A_DIE = re.compile(r"d[\d%]|\dd", re.IGNORECASE)
# Letters and marks that draw nothing by themselves.
_FILLERS = "\u034f\u115f\u1160\u2800\u3164\ufe0e\ufe0f\uffa0"


@dataclass(frozen=True)
class Reading:
    # The Markdown that its hearers read, and that which a GM keeps from the players.
    text: str = ""
    secret: str = ""
    cues: list[str] = field(default_factory=list)
    hearer: Hearer | None = None
    # Whether it began with /me.
    acts: bool = False
    # "ooc" or "ic", if it began with one.
    voiced: str = ""
    # Each command and its dice, if there is nothing else.
    rolls: list[tuple[str, str]] = field(default_factory=list)
    # What follows each /ask.
    asks: list[str] = field(default_factory=list)


def read_post(seat: Seat, typed: str, picked: Membership | None = None) -> Reading:
    parts = parted(seat, typed)
    voiced, whole = _voiced(parts.text)
    hearer, whole = _whispered(seat, whole, hearers.person(picked) if picked else None)
    voiced, whole = _voiced(whole, voiced)
    command, text = read(whole)
    parts = replace(parts, hearer=hearer, acts=command == "me", voiced=voiced)
    if command in ROLLS:
        rolls = (
            [read(line) for line in whole.split("\n") if line.strip()] if "\n" in text else [(command, text)]
        )
        if all(each in ROLLS for each, _ in rolls):
            return replace(parts, text="", rolls=rolls)
    if parts.text and not (text or command == "ask"):
        raise Refusal("Add what you want to say.", "text")
    is_plain = command in ("say", "me")
    text, asks = with_commands_read(text if is_plain else whole, from_first=not is_plain)
    return replace(parts, text=text, asks=asks)


def as_dice(typed: str) -> str:
    """For the Roll button: text with no command in front and no dice in brackets is itself the dice."""
    return typed if read(typed)[0] or "[[" in typed else f"/r {typed}"


def only_dice(typed: str) -> bool:
    """Such as "2d6+3". With any word after it, it may be talk."""
    if "\n" not in typed and _A_DIE.search(typed):
        with suppress(RuleError):
            parsed = notation.parse(typed)
            return bool(parsed.dice) and not (parsed.label or typed[:2].isalpha())
    return False


def parted(seat: Seat, typed: str, secret: str = "") -> Reading:
    """A GM's secret passages and cues come out first, so that no command can carry one."""
    typed, secret = (each.replace("\r\n", "\n").replace("\r", "\n").strip() for each in (typed, secret))
    if (length := len(typed) + len(secret)) > LONGEST:
        raise Refusal(
            f"A post holds up to {LONGEST:,} characters, and this has {length:,}. Split it.", "text"
        )
    if not seat.is_gm:
        return Reading(typed)
    has_cues = bool(seat.game.adventuring)
    found = passages.find(typed, unused=False) if has_cues else passages.find_marked(typed)
    starts, ends = [*(each.start for each in found), len(typed)], [0, *(each.end for each in found)]
    text = "".join(typed[end:start] for end, start in zip(ends, starts, strict=True)).strip()
    secrets, cues = [secret, *(each.text for each in found)], []
    if has_cues:
        cues = [each[start:end] for each in secrets for start, end in cue_spans(each)]
        secrets = [plain_braces.unescaped(without_cues(each, every_brace=False)) for each in secrets]
        text = plain_braces.unescaped(text)
    return Reading(text, "\n\n".join(filter(None, map(str.strip, secrets))), cues)


def with_commands_read(text: str, from_first: bool = True) -> tuple[str, list[str]]:
    """A whisper further down is refused: said as it stands, it would reach everyone."""
    asks: list[str] = []

    def followed(line: str, first: bool) -> str:
        command, rest = read(line) if from_first or not first else ("", line)
        if command in ROLLS:
            return bracketed(f"/{command} {rest}")
        if command == "ask":
            asks.append(rest)
            return ""
        if command in ("", "say"):
            return rest
        way_out = "Send it by itself, or begin that line with // to say it as it is."
        raise Refusal(
            f"{quoted(line.strip())} can only begin a new post, so nothing was said. {way_out}", "text"
        )

    text = each_line(text, followed).strip()
    blank = all(it.isspace() or it in _FILLERS or unicodedata.category(it) == "Cf" for it in text)
    return "" if blank else text, asks


def as_typed(seat: Seat, text: str) -> str:
    """For an editor: what would be read as a command or a cue is written so that it is not."""

    def plain(line: str, first: bool) -> str:
        with suppress(Refusal):
            if not read(line)[0]:
                return line
        return f"/{line}" if line.startswith("/") else f"/say {line}"

    text = each_line(text, plain)
    return plain_braces.escaped(text) if seat.is_gm and seat.game.adventuring else text


def _voiced(typed: str, before: str = "") -> tuple[str, str]:
    command, text = read(typed)
    return (command, text) if command in ("ooc", "ic") else (before, typed)


def _whispered(seat: Seat, typed: str, hearer: Hearer | None) -> tuple[Hearer | None, str]:
    command, text = read(typed)
    if command not in _WHISPERS:
        return hearer, typed
    named, text = (
        addressed(text, hearers.everyone(seat)) if command == "whisper" else (hearers.gms(seat), text)
    )
    if not named.users:
        raise Refusal(f"Nobody plays {named.name} now, so nothing was said.", "text")
    hearers.stay_within(seat, hearer, named)
    if read(text)[0] in _WHISPERS:
        raise Refusal("Whisper to one name at a time. Nothing was said.", "text")
    return hearer or named, text
