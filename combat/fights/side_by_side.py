"""What a fight does about the others on the table."""

from collections.abc import Sequence

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from characters.models import Character, Shown, Standing
from combat import access
from combat.fights.on_table import on_table
from combat.models import Fight
from rules.names import listed


def must_be_free_to_join(
    act: ActionContext, fight: Fight, characters: Sequence[Character], field: str = ""
) -> None:
    if busy := access.fighting_elsewhere(act.seat, fight, characters):
        who = f"{listed(busy)} {'are' if busy[1:] else 'is'} in another fight."
        raise Refusal(f"{who} Take them out of it, put it by, or end it first.", field)


def make_room(act: ActionContext, fight: Fight) -> None:
    """For one that comes to the table. Its parties' summaries are put away, and a fight put by waits."""
    every = on_table(act.seat)
    parties = {number for each in every if each.row == fight for number in each.parties}
    for each in every:
        other = each.row
        if each.running or (parties and each.parties and parties.isdisjoint(each.parties)):
            continue
        if other.ended:
            clear_away(other)
        else:
            other.ended = True
            other.save()
            seat_monsters(other, Standing.BENCHED)


def clear_away(fight: Fight) -> None:
    fight.summary = {**{key: value for key, value in fight.summary.items() if key != "open"}, "away": True}
    fight.save()


def seat_monsters(fight: Fight, standing: Standing) -> None:
    """Those of a waiting fight stay out of the lists of targets, where they could have namesakes."""
    for monster in monsters_of(fight):
        monster.standing = standing.value
        monster.save()


def monsters_of(fight: Fight) -> list[Character]:
    return [each.character for each in access.combatants(fight).filter(spawned=True)]


def monsters_elsewhere(seat: Seat, fight: Fight | None) -> list[Character]:
    """Those in sight in the table's other fights. Newcomers are numbered after them."""
    places = {"fights__spawned": True, "fights__fight__ended": False}
    rows = Character.objects.filter(campaign=seat.campaign, dismissed=False, **places)
    with untracked_reads():
        return list(rows.exclude(shown=Shown.HIDDEN).exclude(fights__fight=fight.pk if fight else 0))
