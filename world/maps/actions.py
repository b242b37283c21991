"""What a GM does to maps, their pins and the parties' marks."""

from typing import Any

from campaign.engine.context import ActionContext, gm_only
from campaign.log.lines import EVERYONE, GMS, titled
from campaign.models import Showing
from parties.models import Party
from world.models import Map, PartyMark, Pin
from world.pictures import upload
from world.wiki.withdrawal import withdraw_from_maps


@gm_only
def add_map(act: ActionContext, name: str, picture: bytes, secret: bool = True) -> Map:
    kept = upload.keep(act, picture)
    _note(act, f"There is a new map: “{name}”.", secret, name)
    return Map.objects.create(campaign=act.campaign, name=name, picture=kept, secret=secret)


@gm_only
def change_map(act: ActionContext, chart: Map, name: str, secret: bool, picture: bytes | None = None) -> None:
    if not picture and (name, secret) == (chart.name, chart.secret):
        return
    if picture:
        chart.picture, chart.drawing = upload.keep(act, picture), ""
    _note(act, f"The map “{name}” {_change(chart.secret, secret)}.", secret, name)
    if secret or name != chart.name:
        withdraw_from_maps(act, chart.name)
    if secret:
        _take_off_table(chart)
    chart.name, chart.secret = name, secret
    chart.save()


@gm_only
def delete_map(act: ActionContext, chart: Map) -> None:
    _note(act, f"The map “{chart}” is deleted.", chart.secret, chart)
    _take_off_table(chart)
    chart.delete()


@gm_only
def place_pin(
    act: ActionContext,
    chart: Map,
    label: str,
    x: float,
    y: float,
    page_id: int | None = None,
    secret: bool = True,
) -> Pin:
    _note(act, f"“{label}” is pinned on the map “{chart}”.", secret or chart.secret, label, chart)
    return Pin.objects.create(
        campaign=act.campaign, map=chart, label=label, x=x, y=y, page_id=page_id, secret=secret
    )


@gm_only
def change_pin(act: ActionContext, /, pin: Pin, **changes: Any) -> None:
    """`changes` are any of `label`, `page_id` and `secret`."""
    was_secret, label = pin.secret, pin.label
    if all(getattr(pin, name) == value for name, value in changes.items()):
        return
    for name, value in changes.items():
        setattr(pin, name, value)
    pin.save()
    if pin.secret or pin.label != label:
        withdraw_from_maps(act, label, pin.map.name)
    # Any other change may be to a link that players cannot see, so they hear only of a reveal.
    revealed = was_secret and not pin.secret
    text = f"“{pin}” on the map “{pin.map}” {_change(was_secret, pin.secret)}."
    _note(act, text, pin.map.secret or not revealed, pin, pin.map)


@gm_only
def move_pin(act: ActionContext, pin: Pin, x: float, y: float) -> None:
    pin.x, pin.y = x, y
    pin.save()
    _note(act, f"“{pin}” is moved on the map “{pin.map}”.", True, pin, pin.map)


@gm_only
def delete_pin(act: ActionContext, pin: Pin) -> None:
    _note(act, f"“{pin}” is taken off the map “{pin.map}”.", True, pin, pin.map)
    withdraw_from_maps(act, pin.label, pin.map.name)
    pin.delete()


@gm_only
def mark_party(act: ActionContext, chart: Map, party: Party, x: float, y: float) -> None:
    PartyMark.objects.update_or_create(
        campaign=act.campaign, map=chart, party_number=party.number, defaults={"x": x, "y": y}
    )
    _note(act, f"The map “{chart}” shows a new position for {party.in_a_sentence}.", chart.secret, chart)


@gm_only
def unmark_party(act: ActionContext, chart: Map, party: Party) -> None:
    if PartyMark.objects.filter(map=chart, party_number=party.number).delete()[0]:
        _note(act, f"The map “{chart}” no longer shows {party.in_a_sentence}.", chart.secret, chart)


def _take_off_table(chart: Map) -> None:
    Showing.objects.filter(campaign=chart.campaign_id, map_id=chart.pk).update(map_id=None)


def _change(was_secret: bool, secret: bool) -> str:
    if was_secret == secret:
        return "is changed"
    return "is hidden from the players" if secret else "is revealed"


def _note(act: ActionContext, text: str, secret: bool, *named: object) -> None:
    act.outside_undo("world")
    act.say("map", text, to=GMS if secret else EVERYONE, data=titled(*named))
