from collections.abc import Sequence

from campaign.block import Act
from characters.actions import hazards, saves
from characters.models import Character
from religions.actions.resurrection import hear_plea
from table.actions import casting


def call_for_save(
    act: Act,
    characters: Sequence[Character],
    call: saves.Call,
    opponent: tuple[Character, str] | None = None,
    roll_now: bool = False,
) -> None:
    """The GM's own roll at once. Players answer for theirs, unless the GM rolls for them."""
    act.seat.must_be_gm()
    for roll in saves.ask(act, characters, call, opponent):
        if roll_now or roll.character.controller_id is None:
            follow_up(act, saves.answer(act, roll))


def follow_up(act: Act, verdicts: Sequence[saves.Verdict]) -> None:
    """The one place that reacts to saves that have become final."""
    for verdict in verdicts:
        casting.hear(act, verdict)
        if "douse" in verdict.sequel:
            hazards.douse(act, verdict)
        if "plea" in verdict.sequel:
            hear_plea(act, verdict)
