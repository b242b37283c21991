"""What passing time does to a party in an adventure: its meals, and the wandering check."""

from collections.abc import Collection

from adventures.adventuring import adventuring
from adventures.models import Prompt
from adventures.play.delve import Delve, markers
from adventures.tables.rolling import finder, offer_row
from adventures.turns import light
from campaign.clock import Timer, shift_rows
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.log.lines import GMS
from parties.access import every_member, parties
from rules.clock import DAY, MINUTE
from rules.dice.rolls import Face, Throw
from rules.errors import RuleError
from rules.names import listed

PROVISIONS = "Provisions"


def _turn(act: ActionContext, since: int) -> None:
    inside = {each.party_number: each for each in markers(act.seat) if each.inside}
    for party in parties(act.seat) if inside else ():
        if party.number in inside:
            delve = Delve(act.seat, party, inside[party.number])
            _eat(act, delve)
            _check_for_wanderers(act, delve)


def _eat(act: ActionContext, delve: Delve) -> None:
    """A day's provisions for each full day inside. Those who have none are fed by those who have more."""
    days = (act.now - delve.marker.fed) // DAY
    if days < 1:
        return
    delve.marker.fed += days * DAY
    delve.marker.save()
    game, eaters = adventuring(act.seat), [each for each in delve.members if not each.is_creature]
    with untracked_reads():
        has = game.count(act.seat, delve.members, PROVISIONS)
    eaten = {each: min(has[each.pk], days) for each in eaters}
    used = {each: eaten.get(each, 0) for each in delve.members}
    for eater in eaters:
        for giver in delve.members:
            given = min(days - eaten[eater], has[giver.pk] - used[giver])
            eaten[eater] += given
            used[giver] += given
    for each, count in used.items():
        if count:
            game.use_up(act, each, PROVISIONS, count)
    if total := sum(used.values()):
        left = f"{sum(has.values()) - total:,}" if sum(has.values()) > total else "none"
        text = f"{delve.party} eats {total:,} day{'s' * (total > 1)} of provisions, and has {left} left."
        act.say("meal", text, *(each for each in used if used[each]))
    hungry = [each for each in eaters if eaten[each] < days]
    if hungry and (game.counts_supplies or total):
        act.say(
            "meal",
            f"{listed(hungry)} {'go' if hungry[1:] else 'goes'} hungry.",
            *hungry,
            outcome="no provisions",
        )


def _check_for_wanderers(act: ActionContext, delve: Delve) -> None:
    """However long the stretch, it brings one meeting at most."""
    marker, pace, table = delve.marker, delve.adventure.pace, delve.adventure.wandering_table
    due = (act.now - marker.checked) // (pace.check * MINUTE) if pace.check and table else 0
    if due < 1:
        return
    marker.checked += due * pace.check * MINUTE
    marker.save()
    faces: list[int] = []
    while len(faces) < due and not (faces and faces[-1] <= pace.chance):
        faces.append(act.server_dice.roll(6))
    met = faces[-1] <= pace.chance
    outcome = "something comes" if met else "nothing"
    act.say(
        "wandering",
        f"Wandering check for {delve.party.in_a_sentence}, {pace.chance} in 6: {outcome}.",
        to=GMS,
        throws=[Throw(tuple(Face(6, face) for face in faces))],
    )
    if met:
        title = f"Something comes ({table})"
        Prompt.objects.filter(campaign=act.campaign, party_number=marker.party_number, title=title).delete()
        try:
            offer_row(act, marker.party_number, table, finder(act, delve.adventure), act.server_dice, title)
        except RuleError as error:
            # Time must still pass, and whoever passed it may be a player.
            act.say("wandering", str(error), to=GMS)


def _shift(act: ActionContext, ids: Collection[int], seconds: int) -> None:
    """Nothing wanders in on a party, and it eats no meal, for time that another spends while it fights."""
    with untracked_reads():
        held = [
            it.number for it in parties(act.seat) if any(one.pk in ids for one in every_member(act.seat, it))
        ]
    inside = (each for each in markers(act.seat) if each.inside and each.party_number in held)
    shift_rows(inside, seconds, "checked", "fed")


TIMERS = [Timer(light.burn, shift=light.shift, by_round=True), Timer(_turn, shift=_shift)]
