"""Saving rolls: made at will, or asked for and answered."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from campaign.actions.talk import Secrecy, admit_blind_roll, audience_of
from campaign.block import Act
from campaign.lines import EVERYONE, GMS, NOT_GMS, Audience, working
from campaign.refusal import Refusal
from characters import access
from characters.figures import figure
from characters.models import Character, PendingRoll, SaveKind, Shown
from characters.telling import listed, public_name, readers
from rules import GivenDice, roll_save, tnt
from rules.explain import Number


@dataclass(frozen=True)
class Call:
    """What a save is of and against."""

    attribute: str
    target: int = 0
    reason: str = ""
    secrecy: str = Secrecy.PUBLIC.value
    kind: str = SaveKind.SINGLE.value


def save(act: Act, character: Character, call: Call) -> bool:
    result = tnt.Save(_attempt(act, character, call.attribute), call.target)
    outcome = "botch" if result.attempt.botch else "success" if result.success else "failure"
    _show(act, character, call, result.attempt, outcome)
    if character.shown == Shown.NAMED and call.secrecy == Secrecy.PUBLIC:
        act.say("save", f"{character} {'makes' if result.success else 'fails'} a save.", to=NOT_GMS)
    return result.success


def ask(
    act: Act, characters: Sequence[Character], call: Call, opponent: tuple[Character, str] | None = None
) -> list[PendingRoll]:
    """`opponent` is whom an opposed save is against, and their attribute. Nothing is rolled yet."""
    _check_parties(characters, call, opponent[0] if opponent else None)
    rolls = [PendingRoll(character=each, ask=act.event.number, **asdict(call)) for each in characters]
    if opponent:
        details = {**asdict(call), "attribute": opponent[1]}
        rolls.append(PendingRoll(character=opponent[0], ask=act.event.number, opposes=True, **details))
    for roll in rolls:
        roll.save()
    _announce(act, rolls, call)
    return rolls


def answer(act: Act, roll: PendingRoll) -> None:
    if roll.faces:
        raise Refusal(f"{roll.character} has already rolled.")
    if roll.kind == SaveKind.SINGLE:
        save(act, roll.character, call_of(roll))
        roll.delete()
        return
    attempt = _attempt(act, roll.character, roll.attribute)
    _show(act, roll.character, call_of(roll), attempt, "botch" if attempt.botch else "")
    roll.faces, roll.total = list(attempt.rolled.faces), attempt.total.value
    roll.save()
    _settle(act, roll.ask)


def call_off(act: Act, roll: PendingRoll) -> None:
    """Excuse one roll. Without its opponent, or its last challenger, an opposed save is off altogether."""
    act.seat.must_be_gm()
    to = _hearers(roll.character, roll.secrecy)
    act.say("save", f"{roll.character} need not make the {roll} after all.", to=to)
    number, shared = roll.ask, roll.kind != SaveKind.SINGLE
    roll.delete()
    if shared:
        _settle(act, number)


def call_of(roll: PendingRoll) -> Call:
    return Call(roll.attribute, roll.target, roll.reason, roll.secrecy, roll.kind)


def describe(call: Call) -> str:
    how = {SaveKind.TOGETHER.value: " together"}.get(call.kind, "")
    what = f"opposed {call.attribute} save" if call.kind == SaveKind.OPPOSED else f"{call.attribute} save"
    against = "" if call.kind == SaveKind.OPPOSED else f" against {call.target}"
    return f"{what}{how}{against}" + (f" ({call.reason})" if call.reason else "")


def _check_parties(characters: Sequence[Character], call: Call, opponent: Character | None) -> None:
    if not characters:
        raise Refusal("Choose who has to roll.", "who")
    if call.kind == SaveKind.TOGETHER and len(characters) < 2:
        raise Refusal("It takes two or more to work together.", "who")
    if (call.kind == SaveKind.OPPOSED) != (opponent is not None):
        raise Refusal("Choose whom they roll against.", "opponent")
    if opponent in characters:
        raise Refusal(f"{opponent} cannot be on both sides.", "opponent")


def _attempt(act: Act, character: Character, attribute: str) -> tnt.Attempt:
    now = figure(act.seat, character)
    if now.view.state == tnt.State.DEAD:
        act.forbid(f"{character} is dead, and makes no saves.")
    return tnt.attempt_save(now.view, attribute, act.dice)


def _hearers(character: Character, secrecy: str) -> Audience:
    return GMS if readers(character) == GMS else audience_of(secrecy, [character.controller_id])


def _show(act: Act, character: Character, call: Call, attempt: tnt.Attempt, outcome: str) -> None:
    act.say(
        "save",
        f"{character}: {describe(call)}",
        to=_hearers(character, call.secrecy),
        throws=attempt.rolled.throws,
        total=attempt.total.value,
        outcome=outcome,
        working=working(attempt.total),
    )
    admit_blind_roll(act, call.secrecy)


def _announce(act: Act, rolls: Sequence[PendingRoll], call: Call) -> None:
    def sentence(names: Sequence[str]) -> str:
        return f"Asks {listed(names)} for a roll: {describe(call)}."

    names = [roll.character.name for roll in rolls]
    seen = [roll.character.name for roll in rolls if roll.character.shown != Shown.HIDDEN]
    public = call.secrecy == Secrecy.PUBLIC
    act.say("ask", sentence(names), to=EVERYONE if public and seen == names else GMS)
    if public and seen and seen != names:
        act.say("ask", sentence(seen), to=NOT_GMS)


def _settle(act: Act, number: int) -> None:
    rolls = list(access.pending_rolls(act.seat).filter(ask=number))
    opposed = any(roll.kind == SaveKind.OPPOSED for roll in rolls)
    one_sided = opposed and len({roll.opposes for roll in rolls}) < 2
    if not one_sided:
        if not rolls or not all(roll.faces for roll in rolls):
            return
        (_settle_opposed if opposed else _settle_together)(act, rolls)
    for roll in rolls:
        roll.delete()


def _settle_together(act: Act, rolls: Sequence[PendingRoll]) -> None:
    result = tnt.save_together([_stored(roll) for roll in rolls], rolls[0].target)
    outcome = "success" if result.success else "failure"
    text = f"Together against {result.target}"
    if result.botches:
        text += f", with nothing from {listed(each.name for each in result.botches)} after a botch"
    secret = readers(*(roll.character for roll in rolls)) == GMS
    to = GMS if secret else _told(rolls)
    act.say("save", text, to=to, total=result.total.value, outcome=outcome, working=working(result.total))
    if secret:
        _tell_players(act, rolls, f"Together against {result.target}", outcome)


def _settle_opposed(act: Act, rolls: Sequence[PendingRoll]) -> None:
    opponent = next(roll for roll in rolls if roll.opposes)
    for roll in rolls:
        if roll is opponent:
            continue
        mine = _stored(roll)
        winner = tnt.opposed_save(mine, _stored(opponent)).winner
        verb = "ties with" if winner is None else "beats" if winner is mine else "loses to"
        text = f"{roll.character} {verb} {opponent.character}, {roll.total} against {opponent.total}."
        if readers(roll.character, opponent.character) != GMS:
            act.say("save", text, to=_told([roll, opponent]))
            continue
        act.say("save", text, to=GMS)
        if Shown.FULL in (roll.character.shown, opponent.character.shown):
            vague = f"{public_name(roll.character)} {verb} {public_name(opponent.character)}."
            _tell_players(act, [roll, opponent], vague[0].upper() + vague[1:])


def _told(rolls: Sequence[PendingRoll]) -> Audience:
    return audience_of(rolls[0].secrecy, [roll.character.controller_id for roll in rolls])


def _tell_players(act: Act, rolls: Sequence[PendingRoll], text: str, outcome: str = "") -> None:
    to = _told(rolls)
    if to != GMS and any(roll.character.shown != Shown.HIDDEN for roll in rolls):
        act.say("save", text, to=Audience(others=to.others, users=to.users), outcome=outcome)


def _stored(roll: PendingRoll) -> tnt.Attempt:
    name = roll.character.name
    return tnt.Attempt(name, roll.attribute, roll_save(GivenDice(roll.faces)), Number.of(name, roll.total))
