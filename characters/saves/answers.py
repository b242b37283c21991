from collections.abc import Sequence

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from characters import save_results
from characters.access import must_control
from characters.harm import hazards
from characters.harm.actions import must_be_able
from characters.hooks import tnt_hooks
from characters.loaded import load_character
from characters.models import Character, PendingRoll
from characters.saves import actions


def make_save(act: ActionContext, character: Character, call: actions.SaveRequest) -> None:
    must_control(act.seat, character)
    if not act.seat.is_gm:
        must_be_able(act, character)
    follow_up(act, actions.attempt(act, character, call))


def answer_save(act: ActionContext, roll: PendingRoll) -> None:
    if act.event.typed and (state := actions.helpless(load_character(act.seat, roll.character).view)):
        raise Refusal(f"{roll.character} is {state}, and cannot roll. With no dice, the save fails.")
    follow_up(act, actions.answer(act, roll))


@gm_only
def call_for_save(
    act: ActionContext,
    characters: Sequence[Character],
    call: actions.SaveRequest,
    opponent: tuple[Character, str] | None = None,
    roll_now: bool = False,
) -> int:
    """The GM's own roll at once. Players answer for theirs, unless rolled for. Gives their `ask`."""
    rolls = actions.ask(act, characters, call, opponent)
    for roll in rolls:
        if roll_now or roll.character.controller_id is None:
            follow_up(act, actions.answer(act, roll))
    return rolls[0].ask


def follow_up(act: ActionContext, verdicts: Sequence[actions.Verdict]) -> None:
    """The one place that reacts to saves that have become final."""
    for verdict in verdicts:
        if not (verdict.sequel or verdict.excused):
            save_results.record(act, verdict.character, verdict.label, verdict.success, verdict.ask)
        tnt_hooks(act.seat).hear_cast(act, verdict)
        if "douse" in verdict.sequel:
            hazards.douse(act, verdict)
        if "plea" in verdict.sequel:
            tnt_hooks(act.seat).hear_plea(act, verdict)
