"""Writing an adventure. Each change starts an edition, so they are undone latest first."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from django.db.models import Max, Min

from adventures.loading import load, stored_pace, stored_shape
from adventures.models import Adventure, Marker, Place, RandomTable
from adventures.play.edits import follow_rewording
from adventures.play.runs import forget_place, forget_runs
from adventures.topics import MAP
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal, beside
from campaign.engine.unlocked import unlocked
from campaign.log.lines import GMS
from parties.access import parties
from rules.adventures import values
from rules.adventures.exit_lines import Wanted, with_exit
from rules.adventures.limits import MOST_PLACES
from rules.adventures.markdown_file import checked, checked_heading, checked_text, too_many_places
from rules.adventures.place_text import WAY_OUT
from rules.adventures.renaming import relinked
from rules.names import name_key
from world.models import Picture

MOST_ADVENTURES = 500


@gm_only
def add_adventure(
    act: ActionContext, adventure: values.Adventure, picture: Picture | None = None, *, quietly: bool = False
) -> Adventure:
    """`picture` is its map, if its places have outlines. `quietly` is for one that is entered at once."""
    must_have_room(act)
    checked(adventure)
    row = Adventure(
        title=adventure.title, intro=adventure.intro, pace=stored_pace(adventure.pace), picture=picture
    )
    row.edition = secrets.token_hex(8)
    row.save()
    Place.save_new([_row(row, place, position) for position, place in enumerate(adventure.places)])
    RandomTable.save_new([RandomTable(adventure=row, name=it.name, text=it.text) for it in adventure.tables])
    if not quietly:
        act.say("adventure", f"The GM prepares the adventure “{row}”.", to=GMS)
    return row


def must_have_room(act: ActionContext) -> None:
    if Adventure.objects.filter(campaign=act.campaign).count() >= MOST_ADVENTURES:
        raise Refusal(f"A campaign holds up to {MOST_ADVENTURES} adventures. Delete one first.")


@gm_only
def describe(act: ActionContext, row: Adventure, title: str, intro: str, pace: values.Pace) -> None:
    with beside("intro"):
        wanted = (title, checked_text(intro), stored_pace(pace))
    if wanted != (row.title, row.intro, row.pace):
        row.title, row.intro, row.pace = wanted
        new_edition(act, row, f"The GM edits the adventure “{row}”.")


@gm_only
def add_place(act: ActionContext, row: Adventure, heading: str, text: str = "") -> Place:
    adventure = load(row)
    if len(adventure.places) >= MOST_PLACES:
        raise too_many_places()
    last = row.places.aggregate(position=Max("position"))["position"] or 0
    # A door may still lead to the number of a place that was deleted.
    doors = (door.to for place in adventure.places if place.floor for door in place.floor.doors)
    number = max([0, *adventure.by_number, *doors]) + 1
    place = _row(row, _written(adventure, values.Place(number, ""), heading, text), last + 1)
    place.save()
    new = values.Place(number, place.heading, place.text)
    # Links to "3. Well" may say only "Well", or "3".
    if any(adventure.find(name) for name in (new.heading, new.name, new.key)):
        grown = replace(adventure, places=(*adventure.places, new))
        _store(row, relinked(adventure, grown), grown)
    new_edition(act, row, f"The GM adds {place} to “{row}”.")
    return place


@gm_only
def write_place(act: ActionContext, place: Place, heading: str, text: str) -> None:
    """Links to it follow a change of name."""
    adventure = load(place.adventure)
    was = adventure.by_number[place.number]
    now = _written(adventure, was, heading, text)
    if now == was:
        return
    changed = replace(adventure, places=tuple(now if each is was else each for each in adventure.places))
    if now.heading != was.heading:
        key = (relinked, place.adventure.edition, now.number, now.heading, now.text)
        changed = unlocked(key, partial(relinked, adventure, changed))
    rewrite(act, place.adventure, changed, f"The GM edits {now} in “{place.adventure}”.")


@gm_only
def rewrite(act: ActionContext, row: Adventure, changed: values.Adventure, line: str) -> None:
    """Store what differs in the places and tables of `changed`. It may add tables, but not places."""
    _store(row, changed, load(row))
    new_edition(act, row, line)


def _store(row: Adventure, changed: values.Adventure, adventure: values.Adventure) -> None:
    """`adventure` is what the rows hold now."""
    if changed.intro != adventure.intro:
        row.intro = changed.intro
    places = {
        each.number: each for each in checked(changed).places if each != adventure.by_number[each.number]
    }
    played = row.runs.exists()
    for place in row.places.filter(number__in=places):
        now = places[place.number]
        if played:
            follow_rewording(row, adventure.by_number[place.number], now)
        place.heading, place.text = now.heading, now.text
        place.floor, place.outline = stored_shape(now.floor), stored_shape(now.outline)
        place.save()
    tables: Mapping[str, str] = {
        each.name: each.text for each in changed.tables if each not in adventure.tables
    }
    for name, text in tables.items():
        table = row.tables.filter(name=name).first() or RandomTable(adventure=row, name=name)
        table.text = text
        table.save()


@gm_only
def add_exit(
    act: ActionContext, place: Place, target: str, there: Wanted, back: Wanted | None = None
) -> None:
    """To the place called `target`, which is added if there is none."""
    row, adventure = place.adventure, load(place.adventure)
    with beside("to"):
        if not adventure.is_named(target):
            new = _written(adventure, values.Place(0, ""), target, "", "to")
            target = add_place(act, row, new.heading).heading
            adventure = load(row)
        start, end = adventure.by_number[place.number], adventure.place(target)
    texts = {start.number: with_exit(start.text, there.line(adventure.link_to(end)))}
    if back and end is not start:
        texts[end.number] = with_exit(end.text, back.line(adventure.link_to(start)))
    places = tuple(
        replace(it, text=texts[it.number]) if it.number in texts else it for it in adventure.places
    )
    rewrite(act, row, replace(adventure, places=places), f"The GM joins {start} to {end} in “{row}”.")


@gm_only
def add_way_out(act: ActionContext, place: Place, ending: str, way: Wanted) -> None:
    write_place(act, place, place.heading, with_exit(place.text, way.line(WAY_OUT + ending)))


@gm_only
def make_start(act: ActionContext, place: Place) -> None:
    first = place.adventure.places.aggregate(position=Min("position"))["position"]
    if place.position != first:
        place.position = first - 1
        place.save()
        new_edition(act, place.adventure, f"“{place.adventure}” now starts at {place}.")


@gm_only
def delete_place(act: ActionContext, place: Place) -> None:
    """Exits to it stay, and are listed as broken."""
    row = place.adventure
    if row.places.count() == 1:
        raise Refusal("An adventure needs one place to start in. Edit this one, or delete the adventure.")
    forget_place(act, row, place)
    place.delete()
    new_edition(act, row, f"The GM deletes {place} from “{row}”.")


@gm_only
def delete_adventure(act: ActionContext, row: Adventure) -> None:
    present = [party.number for party in parties(act.seat)]
    if Marker.objects.filter(run__adventure=row, inside=True, party_number__in=present).exists():
        raise Refusal(f"A party is in “{row}”. Take it off the table first.")
    forget_runs(act, row)
    RandomTable.objects.filter(adventure=row).delete()
    Place.objects.filter(adventure=row).delete()
    row.delete()
    act.say("adventure", f"The GM deletes the adventure “{row}”.", to=GMS)


def new_edition(act: ActionContext, row: Adventure, line: str) -> None:
    """The last step of any change to an adventure, its places or its tables."""
    row.edition = secrets.token_hex(8)
    row.save()
    act.event.topics.append(MAP)
    act.say("adventure", line, to=GMS)


def _written(
    adventure: values.Adventure, was: values.Place, heading: str, text: str, field: str = "heading"
) -> values.Place:
    if heading != was.heading or not heading:
        with beside(field):
            heading = checked_heading(heading)
        if any(name_key(each.heading) == name_key(heading) for each in adventure.places if each is not was):
            raise Refusal("Another place has that name. Put a number before one of them.", field)
    with beside("text"):
        now = replace(was, heading=heading, text=checked_text(text))
        checked(values.Adventure("", places=(now,)))
    return now


def _row(adventure: Adventure, place: values.Place, position: int) -> Place:
    return Place(
        adventure=adventure,
        number=place.number,
        position=position,
        heading=place.heading,
        text=place.text,
        floor=stored_shape(place.floor),
        outline=stored_shape(place.outline),
    )
