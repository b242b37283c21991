"""Saving rolls: made at will, or asked for and answered, with a lucky charm's second chance."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import wraps
from typing import Any

from campaign import scenes
from campaign.chat.actions import Secrecy
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters import access
from characters.gear.reach import must_be_in_the_game
from characters.lines import because, hearers
from characters.loaded import load_character
from characters.models import Character, PendingRoll, SaveKind
from characters.save_results import next_ask
from characters.saves import lines
from characters.saves.charms import rerolls_left, spend_reroll
from characters.saves.lines import SaveRequest as SaveRequest, call_of, stored
from rules import Line, Number, tnt


@dataclass(frozen=True)
class Verdict:
    """A save that has become final. One who is `excused` from it counts as having made it."""

    ask: int
    character: Character
    success: bool
    excused: bool = False
    sequel: dict[str, Any] = field(default_factory=dict, compare=False)
    label: str = field(default="", compare=False)


Step = Callable[[ActionContext, PendingRoll], list[Verdict]]


def _where_asked(step: Step) -> Step:
    @wraps(step)
    def there(act: ActionContext, roll: PendingRoll) -> list[Verdict]:
        with scenes.answering(act, roll.scene, roll.character.controller_id):
            return step(act, roll)

    return there


def attempt(act: ActionContext, character: Character, call: SaveRequest) -> list[Verdict]:
    """A save that nobody asked for. There is no verdict yet if a re-roll is on offer."""
    must_be_in_the_game(act.seat, character)
    return _roll(act, PendingRoll(character=character, ask=next_ask(act), scene=act.scene, **asdict(call)))


def ask(
    act: ActionContext,
    characters: Sequence[Character],
    call: SaveRequest,
    opponent: tuple[Character, str] | None = None,
) -> list[PendingRoll]:
    """`opponent` is whom an opposed save is against, and their attribute. Nothing is rolled yet."""
    _check_parties(characters, call, opponent[0] if opponent else None)
    number = next_ask(act)
    rolls = [PendingRoll(character=each, ask=number, **asdict(call)) for each in characters]
    if opponent:
        details = {**asdict(call), "attribute": opponent[1], "doubled": False}
        rolls.append(PendingRoll(character=opponent[0], ask=number, opposes=True, **details))
    scenes.must_be_present(act, (roll.character.controller_id for roll in rolls), "who")
    for roll in rolls:
        roll.scene = act.scene
        roll.save()
    lines.announce(act, rolls, call)
    return rolls


@_where_asked
def answer(act: ActionContext, roll: PendingRoll) -> list[Verdict]:
    if roll.faces:
        raise Refusal(f"{roll.character} has already rolled.")
    if state := helpless(load_character(act.seat, roll.character).view):
        return _fail_unrolled(act, roll, state)
    return _roll(act, roll)


def helpless(view: tnt.View) -> str:
    """The state that keeps someone from rolling a save that they were asked for, if they are in one."""
    return view.state.value if view.state in (tnt.State.DYING, tnt.State.DEAD) else ""


@_where_asked
def reroll(act: ActionContext, roll: PendingRoll) -> list[Verdict]:
    _take_offer(act, roll)
    if state := helpless(load_character(act.seat, roll.character).view):
        act.forbid(
            "helpless",
            f"{roll.character} is {state}, and cannot roll again. Keep the roll.",
            of=roll.character,
        )
    before = len(act.event.lines)
    spend_reroll(act, roll.character)
    for line in act.event.lines[before:]:
        if roll.secrecy != Secrecy.PUBLIC:
            line["to"] = hearers(roll.character, roll.secrecy).stored()
    return _roll(act, roll, second=True)


@_where_asked
def keep(act: ActionContext, roll: PendingRoll) -> list[Verdict]:
    _take_offer(act, roll)
    _say_kept(act, roll)
    return _go_on(act, roll)


def lapse(act: ActionContext, roll: PendingRoll) -> None:
    """Withdraw the re-roll of a single save. The caller sees to what its failure means."""
    with scenes.answering(act, roll.scene, roll.character.controller_id):
        _say_kept(act, roll)
    roll.delete()


def _say_kept(act: ActionContext, roll: PendingRoll) -> None:
    alone = roll.kind == SaveKind.SINGLE
    outcome = lines.outcome(tnt.Save(stored(roll), roll.target)) if alone else ""
    _say(act, roll, f"{roll.character} keeps the roll of {roll.total}.", outcome)


def _say(act: ActionContext, roll: PendingRoll, text: str, outcome: str = "") -> None:
    act.say("save", text, roll.character, to=hearers(roll.character, roll.secrecy), outcome=outcome)


@gm_only
@_where_asked
def call_off(act: ActionContext, roll: PendingRoll) -> list[Verdict]:
    """Excuse one roll. Without its opponent, or its last challenger, an opposed save is off altogether."""
    if roll.offered_in:
        raise Refusal(f"{roll.character} has already rolled. Re-roll it or keep it.")
    _say(act, roll, f"{roll.character} need not make the {roll} after all.")
    excused = _verdict(roll, True, excused=True)
    roll.delete()
    return [excused] + ([] if roll.kind == SaveKind.SINGLE else _settle(act, roll.ask))


def adds_of(view: tnt.View, attribute: str, doubled: bool = False) -> Number:
    adds = view.save_adds(attribute)
    if not doubled:
        return adds
    score = view.current(attribute).value
    return adds.plus(Line(f"{attribute} doubled", tnt.adds_for(2 * score) - tnt.adds_for(score)))


def _check_parties(characters: Sequence[Character], call: SaveRequest, opponent: Character | None) -> None:
    if not characters:
        raise Refusal("Choose who has to roll.", "who")
    if call.kind == SaveKind.TOGETHER and len(characters) < 2:
        raise Refusal("It takes two or more to work together.", "who")
    if (call.kind == SaveKind.OPPOSED) != (opponent is not None):
        raise Refusal("Choose whom they roll against.", "opponent")
    if opponent in characters:
        raise Refusal(f"{opponent} cannot be on both sides.", "opponent")


def _attempt(act: ActionContext, character: Character, call: SaveRequest) -> tnt.Attempt:
    view = load_character(act.seat, character).view
    if view.state == tnt.State.DEAD:
        act.forbid("dead", f"{character} is dead, and makes no saves.", of=character)
    plain = tnt.attempt_save(view, call.attribute, act.dice)
    total = Number((plain.total.lines[0], *adds_of(view, call.attribute, call.doubled).lines))
    return tnt.Attempt(plain.name, plain.attribute, plain.rolled, total)


def _roll(act: ActionContext, roll: PendingRoll, second: bool = False) -> list[Verdict]:
    call, alone = call_of(roll), roll.kind == SaveKind.SINGLE
    result = tnt.Save(_attempt(act, roll.character, call), roll.target)
    roll.faces, roll.total = list(result.attempt.rolled.faces), result.attempt.total.value
    final = second or roll.secrecy == Secrecy.BLIND or (alone and result.success)
    if not final and rerolls_left(load_character(act.seat, roll.character)):
        roll.offered_in = act.event.group
    outcome = lines.outcome(result) if alone or result.attempt.botch else ""
    lines.show(act, roll.character, call, result.attempt, outcome, second)
    return _go_on(act, roll)


def _fail_unrolled(act: ActionContext, roll: PendingRoll, state: str) -> list[Verdict]:
    """A refusal would leave a cast, a round or the other rollers waiting."""
    _say(act, roll, f"{roll.character} is {state}, and fails the {roll} without a roll.", "failure")
    if roll.kind == SaveKind.OPPOSED:
        # A botch loses to any total.
        roll.faces, roll.total = [1, 1], 0
        return _go_on(act, roll)
    failed = _verdict(roll, False)
    roll.delete()
    if roll.kind == SaveKind.TOGETHER:
        return [failed, *_settle(act, roll.ask)]
    lines.hint(act, roll.character, call_of(roll), False)
    return [failed]


def _take_offer(act: ActionContext, roll: PendingRoll) -> None:
    access.must_control(act.seat, roll.character)
    if not roll.offered_in:
        raise Refusal(f"{roll.character} has no re-roll on offer.")
    act.join_move(roll.offered_in)
    roll.offered_in = None


def _go_on(act: ActionContext, roll: PendingRoll) -> list[Verdict]:
    if roll.kind != SaveKind.SINGLE:
        roll.save()
        return _settle(act, roll.ask)
    if roll.offered_in:
        roll.save()
        return []
    verdict = _verdict(roll, tnt.Save(stored(roll), roll.target).success)
    lines.hint(act, roll.character, call_of(roll), verdict.success)
    if roll.pk:
        roll.delete()
    return [verdict]


def _settle(act: ActionContext, number: int) -> list[Verdict]:
    rolls = list(access.pending_rolls(act.seat).filter(ask=number))
    opposed = any(roll.kind == SaveKind.OPPOSED for roll in rolls)
    if opposed and len({roll.opposes for roll in rolls}) < 2:
        verdicts = [_verdict(roll, True, excused=True) for roll in rolls]
    elif not rolls or not all(roll.faces for roll in rolls):
        return []
    else:
        verdicts = [_verdict(roll, _wins(roll, rolls)) for roll in rolls]
        # An offer holds the result back only while its holder has something to gain.
        if any(roll.offered_in and not each.success for roll, each in zip(rolls, verdicts, strict=True)):
            return []
        (lines.opposed if opposed else lines.together)(act, rolls)
    for roll in rolls:
        roll.delete()
    return verdicts


def _wins(roll: PendingRoll, rolls: Sequence[PendingRoll]) -> bool:
    if roll.kind == SaveKind.TOGETHER:
        return tnt.save_together([stored(each) for each in rolls], roll.target).success
    mine, rivals = stored(roll), [each for each in rolls if each.opposes != roll.opposes]
    return all(tnt.opposed_save(mine, stored(each)).winner is mine for each in rivals)


def _verdict(roll: PendingRoll, success: bool, excused: bool = False) -> Verdict:
    return Verdict(roll.ask, roll.character, success, excused, roll.sequel, f"{roll}{because(roll.reason)}")
