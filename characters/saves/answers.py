from collections.abc import Sequence

from campaign.engine.perform import ActionContext
from characters.harm import hazards
from characters.models import Character
from characters.saves import actions
from magic.casting import actions as casting
from religions.resurrection.actions import hear_plea


def call_for_save(
    act: ActionContext,
    characters: Sequence[Character],
    call: actions.SaveRequest,
    opponent: tuple[Character, str] | None = None,
    roll_now: bool = False,
) -> None:
    """The GM's own roll at once. Players answer for theirs, unless the GM rolls for them."""
    act.seat.must_be_gm()
    for roll in actions.ask(act, characters, call, opponent):
        if roll_now or roll.character.controller_id is None:
            follow_up(act, actions.answer(act, roll))


def follow_up(act: ActionContext, verdicts: Sequence[actions.Verdict]) -> None:
    """The one place that reacts to saves that have become final."""
    for verdict in verdicts:
        casting.hear(act, verdict)
        if "douse" in verdict.sequel:
            hazards.douse(act, verdict)
        if "plea" in verdict.sequel:
            hear_plea(act, verdict)
