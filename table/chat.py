"""Doing what a line of chat asks. No command reaches further than the whisper that it is part of."""

from adventures.cues.in_posts import offer_cues
from campaign.access import Seat
from campaign.chat import actions as chat
from campaign.chat.actions import Secrecy
from campaign.chat.commands import Hearer, addressed, read
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.log.lines import Audience
from campaign.models import Membership
from characters import access
from characters.dice import actions as dice
from rules.adventures.cues import cue_spans, without_cues
from rules.errors import RuleError
from rules.markdown.plain_braces import unescaped

ROLLS = {"roll": Secrecy.PUBLIC, "gmroll": Secrecy.PRIVATE, "blindroll": Secrecy.BLIND}


def send_line(
    act: ActionContext, typed: str, picked: Membership | None = None, party_number: int = 1
) -> None:
    """`picked` is whoever was chosen in the list beside the box. A GM's cues are offered, and never said."""
    if not (act.seat.is_gm and act.seat.game.adventuring):
        _send(act, typed, picked)
        return
    cues = [typed[start:end] for start, end in cue_spans(typed)]
    rest = unescaped(without_cues(typed, every_brace=False)).strip()
    if rest or not cues:
        _send(act, rest, picked)
    if cues:
        offer_cues(act, party_number, cues)


def _send(act: ActionContext, typed: str, picked: Membership | None) -> None:
    hearer = _person(picked) if picked else None
    command, text = read(typed)
    if command in ("whisper", "gm"):
        named, text = addressed(text, _hearers(act.seat)) if command == "whisper" else (_gms(act.seat), text)
        if not named.users:
            raise Refusal(f"Nobody plays {named.name} now, so nothing was said.", "text")
        _stay_within(act, hearer, named)
        hearer = hearer or named
        command, text = read(text)
        if command in ("whisper", "gm"):
            raise Refusal("Whisper to one name at a time. Nothing was said.", "text")
    if command in ROLLS:
        _roll(act, text, ROLLS[command], hearer)
    elif not text:
        raise Refusal("Add what you want to say.", "text")
    else:
        text = f"* {act.seat.membership} {text}" if command == "me" else text
        if hearer:
            chat.whisper(act, text, hearer.label, _audience(act, hearer))
        else:
            chat.chat(act, text)


def _roll(act: ActionContext, expression: str, secrecy: str, hearer: Hearer | None) -> None:
    if not expression:
        raise Refusal(f"Add the dice, such as {act.seat.game.dice_hint}.", "text")
    if secrecy != Secrecy.PUBLIC:
        if act.campaign.narrated:
            raise Refusal("There is no GM here, so nothing was rolled. Use /r.", "text")
        _stay_within(act, hearer, _gms(act.seat))
    to = _audience(act, hearer) if hearer and secrecy == Secrecy.PUBLIC else None
    try:
        dice.roll(act, expression, secrecy, to)
    except RuleError as error:
        raise Refusal(str(error), "text") from error


def _stay_within(act: ActionContext, hearer: Hearer | None, named: Hearer) -> None:
    if hearer and named.users - {act.seat.user.pk} != hearer.users - {act.seat.user.pk}:
        clash = f"This is a whisper to {hearer.label}, but its command is for {named.label}."
        raise Refusal(f"{clash} Nothing was said: change one of the two.", "text")


def _audience(act: ActionContext, hearer: Hearer) -> Audience:
    me = act.seat.user.pk
    return Audience(gms=True, users=(me,)) if hearer.gms else Audience(users=(me, *hearer.users))


def _person(member: Membership) -> Hearer:
    return Hearer(str(member), str(member), frozenset([member.user_id]))


def _gms(seat: Seat, name: str = "GM", label: str = "the GM") -> Hearer:
    return Hearer(name, label, frozenset(each.user_id for each in seat.members if each.is_gm), gms=True)


def _hearers(seat: Seat) -> list[Hearer]:
    members = {member.user_id: member for member in seat.members}
    hearers = [*(_gms(seat, name) for name in ("GM", "GMs", "DM")), *map(_person, seat.members)]
    for name, npc, player, borrower in access.known(seat).values_list("name", "npc", "player", "borrower"):
        if member := members.get(borrower or player):
            hearers.append(Hearer(name, f"{name} ({member})", frozenset([member.user_id])))
        else:
            hearers.append(_gms(seat, name, f"{name} (the GM)") if npc else Hearer(name, name, frozenset()))
    return hearers
