"""Putting an adventure on the table, ending it, and starting afresh."""

from collections.abc import Iterable, Sequence

from adventures.loading import load
from adventures.maps.secret_ways import UNCOVERED, uncovered
from adventures.models import Adventure, Marker, Place, Prompt, Room, Run
from adventures.models.text import place_subject
from adventures.play.delve import Delve, delve_of, markers
from adventures.play.heard import note_of
from adventures.play.treasure import bring_home
from adventures.topics import MAP
from campaign.awaited.outcomes import tell
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from characters.models import Character, Item
from parties.access import every_member, parties
from parties.models import Party
from rules.adventures import values


@gm_only
def enter(act: ActionContext, row: Adventure, party: Party, at: int = 0) -> None:
    """At the place numbered `at`; or else where it left off, or at the start."""
    if other := delve_of(act.seat, party):
        if other.marker.inside and other.marker.run.adventure_id == row.pk:
            raise Refusal(f"{party} is already in “{row}”.")
        leave(act, other)
    adventure, run = load(row), row.runs.first() or Run.objects.create(adventure=row)
    marker = run.markers.filter(party_number=party.number).first() or Marker(
        run=run, party_number=party.number
    )
    place = adventure.by_number.get(at or marker.place or 0, adventure.places[0])
    marker.inside, marker.checked, marker.fed = True, act.now, act.now
    explored = newly_explored(marker, [place])
    arrive(act, marker, [place.number])
    act.event.topics.append(MAP)
    act.say("adventure", f"{party} enters “{row}”.", data={"adventure": row.title, "explored": explored})
    if row.picture_id and uncovered(adventure):
        act.say("adventure", UNCOVERED, to=GMS)
    act.say("move", f"{party} is at {place}.", to=GMS, data=note_of(place))
    with untracked_reads():
        tell_of_arrival(act, every_member(act.seat, party))


def newly_explored(marker: Marker, route: Sequence[values.Place]) -> int:
    """Corridors count for nothing. Players see which those are, but not which have notes."""
    rooms = {place.number for place in route if not (place.floor and place.floor.is_corridor)}
    return len(rooms.difference(marker.reached))


def arrive(act: ActionContext, marker: Marker, route: list[int]) -> None:
    marker.place, marker.moved = route[-1], act.event.number
    marker.reached = list(dict.fromkeys([*marker.reached, *route]))
    marker.save()
    act.recorder.read |= {place_subject(marker.run.adventure_id, number) for number in route}


def tell_of_arrival(act: ActionContext, members: Iterable[Character]) -> None:
    """By post, nothing else would bring the players back to choose a way."""
    if not act.campaign.narrated:
        players = {each.controller_id for each in members} - {None}
        tell(act, "arrived", "The party has come to a new place. Point the way, or post", players, aside=True)


@gm_only
def end(act: ActionContext, delve: Delve, word: str) -> None:
    """The last place stays on the table until the GM puts it away."""
    title = delve.adventure.title
    delve.marker.inside, delve.marker.ending = False, word
    delve.marker.save()
    text = f"“{title}” ends for {delve.party.in_a_sentence}: {word}."
    act.say("adventure", text, data={"adventure": title, "ending": word})
    here = (delve.marker.run_id, delve.marker.place)
    stayed = any(each.inside and (each.run_id, each.place) == here for each in markers(act.seat))
    # With no GM there is no stash to come home to.
    if not (stayed or act.campaign.narrated):
        bring_home(act, delve)


@gm_only
def leave(act: ActionContext, delve: Delve) -> None:
    """Rooms go on remembering, and the party keeps its map."""
    marker = delve.marker
    if marker.ending:
        # It would come back at the start.
        marker.place = 0
    marker.inside, marker.ending = False, ""
    marker.save()
    Prompt.objects.filter(campaign=act.campaign, party_number=marker.party_number).exclude(
        kind="fight", branch=""
    ).delete()
    act.event.topics.append(MAP)
    act.say("adventure", f"“{delve.adventure.title}” is taken off the table.")


@gm_only
def start_afresh(act: ActionContext, row: Adventure) -> None:
    if not row.runs.exists():
        raise Refusal(f"Nobody has been in “{row}”, so it has nothing to forget.")
    if any(each.run.adventure_id == row.pk for each in markers(act.seat)):
        act.say("adventure", f"“{row}” is taken off the table.")
    forget_runs(act, row)
    act.say("adventure", f"“{row}” is as it was written: it forgets who came, and all that they did.", to=GMS)


def forget_runs(act: ActionContext, row: Adventure) -> None:
    for room in Room.objects.filter(run__adventure=row):
        _forget_room(room)
    Marker.objects.filter(run__adventure=row).delete()
    Run.objects.filter(adventure=row).delete()
    act.event.topics.append(MAP)


def forget_place(act: ActionContext, row: Adventure, place: Place) -> None:
    """Its number may be used again, so nothing may go on naming it."""
    present = {party.number for party in parties(act.seat)}
    with untracked_reads():
        known, rooms = (
            list(Marker.objects.filter(run__adventure=row)),
            list(Room.objects.filter(run__adventure=row)),
        )
    for marker in known:
        if marker.place == place.number:
            if (marker.inside or marker.ending) and marker.party_number in present:
                raise Refusal(f"A party is at {place}. Move it first.")
            marker.place, marker.inside, marker.ending = 0, False, ""
        marker.reached = [each for each in marker.reached if each != place.number]
        marker.save()
    for room in rooms:
        room.found = [each for each in room.found if each != place.number]
        room.save()
        if room.place == place.number:
            _forget_room(room)


def _forget_room(room: Room) -> None:
    purse = room.purse
    Prompt.objects.filter(room=room).delete()
    room.delete()
    if purse:
        Item.objects.filter(purse=purse).delete()
        purse.delete()
