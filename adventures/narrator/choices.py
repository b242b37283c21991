"""What the party may do next, and deciding it: by its leader, or by a vote."""

import hashlib
from collections import Counter
from dataclasses import dataclass, replace

from adventures.adventuring import adventuring
from adventures.cues.actions import pay_evenly, refuse_to_pay
from adventures.cues.occasion import Occasion
from adventures.cues.scope import scope_of
from adventures.models import Prompt, Solo
from adventures.narrator import agenda, endings, rolls
from adventures.narrator.agenda import Task
from adventures.narrator.solos import (
    CHOICE,
    NARRATOR,
    heroes,
    is_quiet,
    must_be_under_way,
    must_lead,
    solo_of,
    the_delve,
    voters,
)
from adventures.play import moves
from adventures.play.delve import Delve
from campaign.access import Seat
from campaign.clock import pass_time
from campaign.engine.context import ActionContext, players_only
from campaign.engine.refusal import Refusal
from campaign.engine.undo import rewind_to
from rules.adventures import narration
from rules.adventures.cue_check import problem_of
from rules.adventures.cues import Step
from rules.clock import HOUR, format_span


@dataclass(frozen=True)
class Choice:
    """`kind` is "exit", "pay", "refuse", "onward", "search" or "rest". Players get `key` and `wording`."""

    kind: str
    key: str
    wording: str
    # The position of an exit among all of its place's, or the hours of a rest.
    number: int = 0


def choices(solo: Solo, delve: Delve) -> list[Choice]:
    if solo.stage == Solo.Stage.TOLL:
        toll = _toll(solo)
        paying = [Choice("pay", "pay", f"Pay {toll.title}")]
        can_pay = sum(each.purse.gold for each in heroes(delve.seat)) >= toll.price
        return [
            *paying * can_pay,
            Choice("refuse", "refuse", "Refuse to pay" if can_pay else "Admit that you cannot pay"),
        ]
    if solo.stage != Solo.Stage.WAY:
        return []
    if agenda.is_paused(solo):
        return [Choice("onward", "onward", "Go on")]
    game, found = adventuring(delve.seat).narrating, _exits(delve)
    found += [Choice("search", "search", "Search")] * delve.adventure.hides_things
    if any(map(game.needs_rest, delve.members)):
        found += [Choice("rest", f"rest-{rest.hours}", rest.wording, rest.hours) for rest in game.rests]
    return found


def _exits(delve: Delve) -> list[Choice]:
    """A key comes from the wording, since a position would tell of the exits that are hidden."""
    found, alike, ways = [], Counter[str](), delve.open_exits(delve.place)
    for position, way in enumerate(delve.adventure.exits(delve.place)):
        if way in ways:
            alike[way.wording] += 1
            key = hashlib.sha256(f"{alike[way.wording]} {way.wording}".encode()).hexdigest()[:12]
            found.append(Choice("exit", key, way.wording, position))
    return found


@players_only
def choose(act: ActionContext, turn: int, key: str) -> None:
    """`turn` is the Solo's, as the page had it. From anyone who cannot decide alone, it is a vote."""
    solo = _at_turn(act, turn)
    delve, voting = the_delve(act.seat), voters(act.seat, solo)
    offered = {each.key: each for each in choices(solo, delve)}
    if key not in offered:
        raise Refusal("That way is not open now, so nothing was done.")
    if act.seat.user.pk not in (each.user_id for each in voting):
        raise Refusal("Only those who play a living character have a say.")
    votes = solo.votes | {str(act.seat.user.pk): key}
    cast = [vote for each in voting if (vote := votes.get(str(each.user_id))) in offered]
    if not solo.by_vote:
        decided = key if voting[0].user_id == act.seat.user.pk else ""
    else:
        decided, count = Counter(cast).most_common(1)[0]
        decided *= len(cast) == len(voting) or 2 * count > len(voting)
    if votes != solo.votes and (not decided or (solo.by_vote and voting[1:])):
        _vote(act, solo, key, offered[key].wording)
    if decided:
        if solo.by_vote and voting[1:]:
            _declare(act, cast)
        _take(act, solo, delve, offered[decided])


def _vote(act: ActionContext, solo: Solo, key: str, wording: str) -> None:
    solo.votes = solo.votes | {str(act.seat.user.pk): key}
    solo.save()
    act.say("vote", f"{act.seat.membership} {'votes' if solo.by_vote else 'suggests'}: {wording}")


def _declare(act: ActionContext, cast: list[str]) -> None:
    most, *rest = sorted(Counter(cast).values(), reverse=True)
    tied = "The vote is tied, and the leader breaks the tie:"
    act.say("vote", tied if most in rest else f"With {most} of {len(cast)} votes, the party chooses:")


@players_only
def go_on(act: ActionContext, turn: int) -> None:
    """The leader waits no longer: the votes so far decide, and the narrator answers for whoever has not."""
    solo = _at_turn(act, turn)
    must_lead(act.seat, solo)
    if solo.stage in (Solo.Stage.FIGHT, Solo.Stage.ROLL):
        act.say("vote", f"{act.seat.membership} goes on without waiting.")
        with act.as_agent(NARRATOR):
            adventuring(act.seat).narrating.hurry(act, solo)
        solo.save()
        return
    delve = the_delve(act.seat)
    offered = {each.key: each for each in choices(solo, delve)}
    cast = [vote for each in voters(act.seat, solo) if (vote := solo.votes.get(str(each.user_id))) in offered]
    if not cast:
        raise Refusal("Nobody has voted for a way yet.")
    _take(act, solo, delve, offered[Counter(cast).most_common(1)[0][0]])


@players_only
def roll_all(act: ActionContext) -> None:
    """Those of the player's own characters."""
    due = adventuring(act.seat).narrating.own_rolls(act.seat)
    if solo_of(act.seat).stage != Solo.Stage.ROLL or not due:
        raise Refusal("You have nothing to roll now.")
    for roll in due:
        roll(act)


def can_turn_back(solo: Solo) -> bool:
    return bool(solo.may_turn_back or solo.stopped) and solo.turn > solo.floor


@players_only
def turn_back(act: ActionContext, turn: int) -> None:
    """To before the last choice, from death too."""
    solo = solo_of(act.seat)
    must_lead(act.seat, solo)
    if not can_turn_back(solo):
        raise Refusal(
            "There is no turning back" + (" any further." if solo.may_turn_back else " in this run.")
        )
    _must_be_at(solo, turn)
    with act.as_agent(NARRATOR):
        rewind_to(act, solo.turn)


def is_stuck(solo: Solo, delve: Delve) -> bool:
    return not (agenda.is_paused(solo) or _exits(delve))


def votes_to_give_up(seat: Seat, solo: Solo) -> bool:
    """Where no way leads on, nothing is given up, so the leader ends it."""
    return bool(solo.by_vote and voters(seat, solo)[1:]) and not is_stuck(solo, the_delve(seat))


@players_only
def give_up(act: ActionContext) -> None:
    """Where the party votes, it is a vote, and a tie goes on."""
    solo = solo_of(act.seat)
    must_be_under_way(solo)
    if not (by_vote := votes_to_give_up(act.seat, solo)):
        must_lead(act.seat, solo)
    if solo.stage != Solo.Stage.WAY:
        raise Refusal("Not now: first see this through, or run away from it.")
    if by_vote and not _carries_giving_up(act, solo):
        return
    with act.as_agent(NARRATOR):
        solo.turn = act.event.number
        stuck = is_stuck(solo, the_delve(act.seat))
        endings.finish(act, solo, narration.STUCK if stuck else endings.GIVEN_UP)


def _carries_giving_up(act: ActionContext, solo: Solo) -> bool:
    voting = voters(act.seat, solo)
    if act.seat.membership not in voting:
        raise Refusal("Only those who play a living character have a say.")
    if solo.votes.get(str(act.seat.user.pk)) != endings.GIVEN_UP:
        _vote(act, solo, endings.GIVEN_UP, "Give up")
    counted = [it for it in voting if str(it.user_id) in solo.votes or not is_quiet(act.seat, it)]
    backing = [it for it in counted if solo.votes.get(str(it.user_id)) == endings.GIVEN_UP]
    return 2 * len(backing) > len(counted)


def _at_turn(act: ActionContext, turn: int) -> Solo:
    solo = solo_of(act.seat)
    must_be_under_way(solo)
    _must_be_at(solo, turn)
    return solo


def _must_be_at(solo: Solo, turn: int) -> None:
    if turn != solo.turn:
        raise Refusal("The story has moved on since, so nothing was done.")


def _take(act: ActionContext, solo: Solo, delve: Delve, choice: Choice) -> None:
    act.say("choice", choice.wording)
    act.event.topics.append(CHOICE)
    solo.turn, solo.votes, solo.stopped = act.event.number, {}, ""
    with act.as_agent(NARRATOR):
        delve = replace(delve, seat=act.seat)
        if choice.kind == "exit":
            _leave(solo, delve, choice.number)
        elif choice.kind == "search":
            _search(act, solo, delve)
        elif choice.kind == "rest":
            _rest(act, delve, choice.number)
        elif choice.kind == "pay":
            pay_evenly(act, _toll(solo), heroes(act.seat))
        elif choice.kind == "refuse":
            refuse_to_pay(act, _toll(solo))
        solo.save()


def _toll(solo: Solo) -> Prompt:
    return Prompt.objects.get(campaign=solo.campaign_id, kind=Prompt.Kind.PAY)


def _leave(solo: Solo, delve: Delve, position: int) -> None:
    place = delve.place
    cues = narration.on_leaving(place, delve.adventure.exits(place)[position])
    solo.came_from = place.number
    first = [Task("cue", place.number, cue.key) for cue in cues]
    agenda.do_next(solo, [*first, Task("exit", place.number, number=position)])


def _search(act: ActionContext, solo: Solo, delve: Delve) -> None:
    """Choosing it was the click, so it is rolled at once."""
    moves.search(act, delve)
    step, task = Step("search"), Task("roll", delve.marker.place)
    if (cue := narration.on_search(delve.place)) and not problem_of(cue, scope_of(act.seat, delve.adventure)):
        step, *rest = cue.steps
        step, task = replace(step, then=step.then or tuple(rest)), replace(task, cue=cue.key)
        if cue.key in delve.room_to_change().done and not cue.again:
            step, task = (
                (step, replace(task, used=True))
                if narration.moves(step)
                else (Step("search", step.what), task)
            )
    agenda.do_next(solo, [rolls.ask(Occasion(act, delve.party), task, step)])
    adventuring(act.seat).narrating.hurry(act, solo)


def _rest(act: ActionContext, delve: Delve, hours: int) -> None:
    game, line, rested = adventuring(act.seat).narrating, len(act.event.lines), 0
    met = Prompt.objects.filter(campaign=act.campaign, kind=Prompt.Kind.ROW)
    while rested < hours and any(map(game.needs_rest, delve.members)) and not met.exists():
        pass_time(act, HOUR)
        rested += 1
    for each in act.event.lines[line:]:
        each["folded"] = True
    act.say("time", f"{delve.party} rests for {format_span(rested * HOUR)}.")
    if rested == hours:
        game.after_rest(act, delve.members)
