"""Moving through an adventure, searching it, and parting and meeting there."""

from collections.abc import Sequence

from adventures.adventuring import adventuring
from adventures.cues.prompts import clear_spent
from adventures.models import Marker
from adventures.play import runs
from adventures.play.delve import Delve, markers, must_be_under_way
from adventures.play.heard import note_of
from campaign.clock import pass_time
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS, NOT_GMS, LineData
from characters.models import Character
from parties import access as party_access, actions as party_actions
from parties.models import Party
from parties.stash.actions import hand_over
from rules.adventures import narration, routes, trail
from rules.adventures.place_text import Exit
from rules.adventures.values import Place
from rules.clock import MINUTE, format_span


@gm_only
def take_exit(act: ActionContext, delve: Delve, way: Exit) -> None:
    """A secret way is found by taking it. Bare corridors are walked to their end."""
    if way.problem:
        raise Refusal(way.problem)
    if way.secret:
        find(act, delve, way)
    if way.condition and way not in delve.open_exits(delve.place):
        act.forbid("closed_exit", f"That way is open only if {way.condition.text}.")
    if way.ending:
        _set_off(act, delve)
        runs.end(act, delve, way.ending)
    else:
        route = routes.run_on(delve.adventure, delve.place, way, delve.open_exits)
        _walk(act, delve, route, "" if way.secret else way.wording)


@gm_only
def walk_to(act: ActionContext, delve: Delve, goal: Place) -> None:
    """By open ways, through places that the party knows."""
    if goal is delve.place:
        raise Refusal(f"{delve.party} is there already.")
    route = routes.route_to(delve.adventure, delve.place, goal, delve.open_exits, set(delve.marker.reached))
    if not route:
        act.forbid("no_way", f"No open way leads to {goal} through places that the party knows.")
    _walk(act, delve, route or [goal])


@gm_only
def send(act: ActionContext, delve: Delve, goal: Place, who: Sequence[Character]) -> None:
    """At once and by no exit, as a `go` does. If `who` is only some of the party, they part from it."""
    if not who or set(who) >= set(delve.members):
        _set_off(act, delve)
        _come_to(act, delve, [goal])
    elif other := next(iter(others_at(delve, goal)), None):
        party_actions.move(act, other.party, who)
    else:
        _come_to(act, split(act, delve, who), [goal])


@gm_only
def split(act: ActionContext, delve: Delve, who: Sequence[Character]) -> Delve:
    """The new party starts here, with the same map."""
    taken = {party.name.casefold() for party in party_access.parties(act.seat)}
    names = (f"{who[0].name[:60]}'s party{f' {count}' * (count > 1)}" for count in range(1, len(taken) + 2))
    party = party_actions.create_party(act, next(each for each in names if each.casefold() not in taken), who)
    was = delve.marker
    marker = Marker(
        run=was.run, party_number=party.number, reached=was.reached, checked=was.checked, fed=was.fed
    )
    marker.trail = was.trail
    runs.arrive(act, marker, [was.place])
    return Delve(act.seat, party, marker)


@gm_only
def join(act: ActionContext, delve: Delve, other: Party) -> Party:
    """The older party takes in the newer, with all that it has mapped."""
    met = next((each for each in others_at(delve, delve.place) if each.party.number == other.number), None)
    if met is None:
        raise Refusal(f"{other} is not here.")
    staying, going = sorted((delve, met), key=lambda each: each.party.number)
    staying.marker.trail = trail.joined(staying.marker.trail, going.marker.trail)
    runs.arrive(act, staying.marker, [*going.marker.reached, staying.marker.place])
    party_actions.move(act, staying.party, party_access.every_member(act.seat, going.party))
    hand_over(act, going.party, staying.party, "Joined forces")
    going.marker.delete()
    party_actions.disband(act, going.party)
    return staying.party


def others_at(delve: Delve, place: Place) -> list[Delve]:
    seat, own = delve.seat, delve.marker
    there = [it for it in markers(seat) if it.inside and (it.run_id, it.place) == (own.run_id, place.number)]
    numbers = {each.party_number for each in there} - {own.party_number}
    return (
        [must_be_under_way(seat, it) for it in party_access.parties(seat) if it.number in numbers]
        if numbers
        else []
    )


@gm_only
def find(act: ActionContext, delve: Delve, way: Exit) -> None:
    """From both of its sides. Players' lines never name it, so that an undo hides it again."""
    here = delve.room_to_change()
    if way.to in here.found:
        return
    here.found = [*here.found, way.to]
    here.save()
    back = delve.adventure.exits(delve.adventure.by_number[way.to]) if way.to not in (0, here.place) else ()
    if any(each.secret and each.to == here.place for each in back):
        there = delve.room_to_change(way.to)
        there.found = list({*there.found, here.place})
        there.save()
    vars(delve).pop("found", None)
    act.say("search", f"{delve.party} finds a secret way: {way.wording}.", to=GMS)
    data: LineData = {"adventure": delve.adventure.title, "secret_ways": 1}
    act.say("search", f"{delve.party} finds a secret way.", to=NOT_GMS, data=data)


@gm_only
def search(act: ActionContext, delve: Delve) -> None:
    """It takes the time. What comes of it is the GM's to say."""
    room, seconds = delve.room_to_change(), delve.adventure.pace.search * MINUTE
    room.searches += 1
    room.save()
    act.say("search", f"{delve.party} searches{f' for {format_span(seconds)}' * bool(seconds)}.")
    cue = narration.on_search(delve.place)
    if cue and not act.campaign.narrated and (cue.again or cue.key not in room.done):
        act.say("search", "This place has a cue for a search. Press it in the key.", to=GMS)
    _pass(act, delve, seconds)


def _walk(act: ActionContext, delve: Delve, route: Sequence[Place], wording: str = "") -> None:
    _set_off(act, delve)
    _come_to(act, delve, route, wording, by_exit=True)
    rooms = sum(not place.is_bare_corridor for place in route)
    _pass(act, delve, rooms * delve.adventure.pace.move * MINUTE)


def _set_off(act: ActionContext, delve: Delve) -> None:
    adventuring(act.seat).close_fight(act, delve.members, None)
    clear_spent(act, delve.party.number, leaving=True)


def _come_to(
    act: ActionContext, delve: Delve, route: Sequence[Place], wording: str = "", by_exit: bool = False
) -> None:
    """A place's name and text stay out of the players' log, so that an undo hides it again."""
    data: LineData = {
        "adventure": delve.adventure.title,
        "explored": runs.newly_explored(delve.marker, route),
    }
    marker = delve.marker
    marker.trail = trail.extended(
        marker.trail, delve.adventure, [delve.place, *route], marker.reached, by_exit
    )
    runs.arrive(act, marker, [place.number for place in route])
    act.say("move", f"{delve.party} comes to {route[-1]}.", to=GMS, data=note_of(route[-1]))
    act.say(
        "move",
        f"{delve.party} goes on{f': {wording}' * bool(wording)}".rstrip(".") + ".",
        to=NOT_GMS,
        data=data,
    )
    runs.tell_of_arrival(act, delve.members)


def _pass(act: ActionContext, delve: Delve, seconds: int) -> None:
    if seconds:
        pass_time(act, seconds, delve.members)
