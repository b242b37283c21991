"""What a save is of, and how the log words it for each of its readers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from campaign.chat.actions import Secrecy, admit_blind_roll, audience_of
from campaign.engine.context import ActionContext
from campaign.log.lines import EVERYONE, GMS, NOT_GMS, Audience, working
from characters.lines import are_asked, because, hearers, public_name, readers, tell_players
from characters.models import Character, PendingRoll, SaveKind, Shown
from rules import GivenDice, Number, roll_save, tnt
from rules.names import listed


@dataclass(frozen=True)
class SaveRequest:
    """What a save is of and against."""

    attribute: str
    target: int = 0
    reason: str = ""
    secrecy: str = Secrecy.PUBLIC.value
    kind: str = SaveKind.SINGLE.value
    # The score counts twice before its adds are worked out.
    doubled: bool = False
    # Only GMs learn the target and the odds.
    veiled: bool = False
    # What hangs on the result. It comes back with the verdict.
    sequel: dict[str, Any] = field(default_factory=dict)


def call_of(roll: PendingRoll) -> SaveRequest:
    return SaveRequest(**{each.name: getattr(roll, each.name) for each in fields(SaveRequest)})


def describe(call: SaveRequest, for_gm: bool = False) -> str:
    what = f"opposed {call.attribute} save" if call.kind == SaveKind.OPPOSED else f"{call.attribute} save"
    return what + terms(call, for_gm)


def terms(call: SaveRequest, for_gm: bool = False) -> str:
    how = " together" if call.kind == SaveKind.TOGETHER else ""
    unsaid = call.kind == SaveKind.OPPOSED or (call.veiled and not for_gm)
    against = "" if unsaid else f" against {call.target}"
    doubled = f", with {call.attribute} doubled" if call.doubled else ""
    return f"{how}{against}{doubled}{because(call.reason)}"


def outcome(result: tnt.Save) -> str:
    return "botch" if result.attempt.botch else "success" if result.success else "failure"


def show(
    act: ActionContext,
    character: Character,
    call: SaveRequest,
    attempt: tnt.Attempt,
    badge: str,
    second: bool = False,
) -> None:
    who = f"{character} rolls again" if second else character.name
    wordings = f"{who}: {describe(call, for_gm=True)}", f"{who}: {describe(call)}"
    roll = {"throws": attempt.rolled.throws, "total": attempt.total.value, "working": working(attempt.total)}
    _say(act, "save", wordings, hearers(character, call.secrecy), character, outcome=badge, **roll)
    admit_blind_roll(act, call.secrecy)


def hint(act: ActionContext, character: Character, call: SaveRequest, success: bool) -> None:
    if character.shown == Shown.NAMED and call.secrecy == Secrecy.PUBLIC:
        act.say("save", f"{character} {'makes' if success else 'fails'} a save.", character, to=NOT_GMS)


def announce(act: ActionContext, rolls: Sequence[PendingRoll], call: SaveRequest) -> None:
    names = [roll.character.name for roll in rolls]
    seen = [roll.character.name for roll in rolls if roll.character.shown != Shown.HIDDEN]
    wordings = (
        f"{are_asked(names)}: {describe(call, for_gm=True)}.",
        f"{are_asked(seen)}: {describe(call)}.",
    )
    to = EVERYONE if call.secrecy == Secrecy.PUBLIC and seen else GMS
    _say(act, "ask", wordings, to, *(roll.character for roll in rolls))


def together(act: ActionContext, rolls: Sequence[PendingRoll]) -> None:
    result = tnt.save_together([stored(roll) for roll in rolls], rolls[0].target)
    badge = "success" if result.success else "failure"
    full = f"Together against {result.target}"
    public = "Together" if rolls[0].veiled else full
    botchers = listed(each.name for each in result.botches)
    rest = f", with nothing from {botchers} after a botch" if result.botches else ""
    rollers = [roll.character for roll in rolls]
    secret = readers(*rollers) == GMS
    to, total = GMS if secret else _told(rolls), result.total
    wordings = full + rest, public + rest
    _say(act, "save", wordings, to, total=total.value, outcome=badge, working=working(total))
    if secret:
        tell_players(act, rollers, "save", public, _told(rolls), badge)


def opposed(act: ActionContext, rolls: Sequence[PendingRoll]) -> None:
    opponent = next(roll for roll in rolls if roll.opposes)
    for roll in rolls:
        if roll is opponent:
            continue
        mine = stored(roll)
        winner = tnt.opposed_save(mine, stored(opponent)).winner
        verb = "ties with" if winner is None else "beats" if winner is mine else "loses to"
        text = f"{roll.character} {verb} {opponent.character}, {roll.total} against {opponent.total}."
        pair, to = (roll.character, opponent.character), _told([roll, opponent])
        secret = readers(*pair) == GMS
        act.say("save", text, *pair, to=GMS if secret else to)
        if secret and any(each.shown == Shown.FULL for each in pair):
            vague = f"{public_name(roll.character)} {verb} {public_name(opponent.character)}."
            tell_players(act, pair, "save", vague[0].upper() + vague[1:], to)


def stored(roll: PendingRoll) -> tnt.Attempt:
    name = roll.character.name
    return tnt.Attempt(name, roll.attribute, roll_save(GivenDice(roll.faces)), Number.of(name, roll.total))


def _say(
    act: ActionContext, kind: str, wordings: tuple[str, str], to: Audience, *about: Character, **details: Any
) -> None:
    """The first wording is for GMs, and the second for the rest of `to`."""
    full, public = wordings
    if full == public:
        act.say(kind, full, *about, to=to, **details)
        return
    act.say(kind, full, *about, to=GMS, **details)
    if to != GMS:
        act.say(kind, public, *about, to=Audience(others=to.others, users=to.users), **details)


def _told(rolls: Sequence[PendingRoll]) -> Audience:
    return audience_of(rolls[0].secrecy, [roll.character.controller_id for roll in rolls])
