"""A conflict fought in rounds, where no GM pairs people off: by the narrator, or when it runs itself."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from django.utils.text import capfirst

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import EVERYONE, GMS, NOT_GMS
from characters.access import must_control
from characters.lines import public_name, tell
from characters.models import Character, OpposedTest
from characters.pool.opposed_tests import verdict
from characters.pool.skill_tests import must_be_able
from combat.conflicts import access, actions
from combat.conflicts.on_table import whose
from combat.models import Conflict, Contender
from rules.pool import Health
from rules.pool.exchanges import pairings

# A round's headline counts its tests when there are more, and past the second figure none is told.
_MOST_IN_HEADLINE = 2
_MOST_TOLD = 4


def contenders(conflict: Conflict) -> list[Contender]:
    rows = conflict.contenders.filter(character__dismissed=False)
    return list(rows.select_related("character__purse").order_by("pk"))


def standing(every: Sequence[Contender], foe: bool) -> list[Contender]:
    return [each for each in every if each.foe == foe and Health(each.character.health).can_act]


def is_on(every: Sequence[Contender]) -> bool:
    return bool(standing(every, foe=False) and standing(every, foe=True))


def exchanges(
    act: ActionContext, every: Sequence[Contender], wanted: Mapping[int, int], out: Collection[Character] = ()
) -> Iterator[tuple[Contender, OpposedTest]]:
    """Each of a round's tests with its hero, rolled once the caller has dealt with the one before.

    `wanted` has the foe whom a hero prefers, by their ids. Those who are `out` by then make no more tests.
    """
    heroes, foes = ([each.pk for each in standing(every, foe)] for foe in (False, True))
    by_id = {each.pk: each for each in every}
    for ours, theirs in pairings(heroes, foes, wanted):
        pair = [by_id[ours], by_id[theirs]]
        if is_on(pair) and not any(each.character in out for each in pair):
            yield pair[0], actions.face(act, pair[0], pair[1], now=True)


def get_ready(act: ActionContext, contender: Contender, rival: Contender | None = None) -> None:
    """With no `rival`, they keep the one that they had."""
    who, number = contender.character, contender.conflict.round
    must_control(act.seat, who)
    must_be_able(act, who)
    if rival and (rival.conflict_id != contender.conflict_id or rival.foe == contender.foe):
        raise Refusal("Choose someone on the other side.")
    rival_id = rival.character_id if rival else contender.rival_id
    if (contender.ready_for, contender.rival_id) != (number, rival_id):
        contender.ready_for, contender.rival_id = number, rival_id
        contender.save()
        act.in_round(contender.conflict.began, number)
        against = f", against {public_name(rival.character)}" if rival else ""
        tell(act, who, "declare", f"{who} is ready for round {number}{against}.")


@gm_only
def fight_round(act: ActionContext, conflict: Conflict) -> None:
    """Each loser is hurt, but for one of the company who would fall. That test is left to the GM."""
    every, at_stake = contenders(conflict), list[Character]()
    if not is_on(every):
        raise Refusal("One side has nobody left standing. End the conflict, or bring someone in.")
    if access.open_wins(act.seat, conflict):
        raise Refusal("Hurt or spare those who have lost a test first.")
    start, bouts = len(act.event.lines), list[tuple[Contender, OpposedTest]]()
    places = {each.character_id: each for each in every}
    wanted = {each.pk: places[each.rival_id].pk for each in every if each.rival_id in places}
    for hero, test in exchanges(act, every, wanted, at_stake):
        bouts.append((hero, test))
        if test.loser and would_fall(places[test.loser.pk]):
            at_stake.append(test.loser)
        elif test.loser:
            actions.hurt_loser(act, test)
    # The entry leads with how the round went.
    rest, act.event.lines = act.event.lines[start:], act.event.lines[:start]
    _head(act, conflict, bouts)
    act.event.lines += rest
    conflict.round += 1
    conflict.save()


def _head(act: ActionContext, conflict: Conflict, bouts: Sequence[tuple[Contender, OpposedTest]]) -> None:
    lead = f"Round {conflict.round}{whose(act.seat, conflict)}"
    seen = [(hero, test) for hero, test in bouts if not all(each.unseen for each in test.pair)]
    whole, public = lead + _outcomes(bouts, str), lead + _outcomes(seen, public_name)
    act.in_round(conflict.began, conflict.round)
    act.say("round", whole, to=EVERYONE if whole == public else GMS, data={"tests": True})
    if whole != public:
        act.say("round", public, to=NOT_GMS, data={"tests": True})


def _outcomes(bouts: Sequence[tuple[Contender, OpposedTest]], name: Callable[[Character], str]) -> str:
    verdicts = [verdict(test, [name(each) for each in test.pair]) for _, test in bouts]
    if len(bouts) > _MOST_IN_HEADLINE:
        won = sum(test.loser not in (None, hero.character) for hero, test in bouts)
        told = [f"{capfirst(each)}." for each in verdicts] * (len(bouts) <= _MOST_TOLD)
        return "\n".join([f": the company wins {won} of {len(bouts)} tests.", *told])
    return f": {'; '.join(verdicts)}." if verdicts else "."


def would_fall(contender: Contender) -> bool:
    """Whether one more loss would put the life of a player's character, or of a companion, in question."""
    who = contender.character
    ours = not (contender.foe and who.npc and who.controller_id is None)
    return ours and not Health(who.health).worse().can_act
