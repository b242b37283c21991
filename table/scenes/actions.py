"""Opening a side scene, changing who is in it, closing it, and showing it to the rest."""

from collections.abc import Collection
from functools import partial

from campaign import access, scenes
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log import index, search
from campaign.log.lines import LineData, private
from campaign.models import LogIndexEntry, Membership, SideScene
from rules.names import listed

TOPIC = "scenes"
# Each is indexed again, under the lock.
EVENTS_A_STEP = 50


@gm_only
def open_scene(act: ActionContext, title: str, people: Collection[Membership]) -> SideScene:
    if not people:
        raise Refusal("Choose who is in it.", "people")
    scene = SideScene.objects.create(campaign=act.campaign, number=act.event.number, title=title)
    present = _seat(act, scene, people)
    _tell(act, scene, f"The side scene “{scene}” opens, for {listed(present)}.", present)
    return scene


@gm_only
def set_people(act: ActionContext, scene: SideScene, people: Collection[Membership]) -> None:
    """Each reads what is said while they are in it. A closed scene opens again."""
    if scene.shown:
        raise Refusal(f"Everyone has been shown “{scene}”. Open a new side scene.")
    if not people:
        raise Refusal("Choose who is in it, or close the scene.", "people")
    before, present = scenes.people(act.seat, scene.number), _seat(act, scene, people)
    come, gone = [it for it in present if it not in before], [it for it in before if it not in present]
    if scene.closed:
        scene.closed = False
        scene.save()
        _tell(act, scene, f"The side scene “{scene}” opens again, for {listed(present)}.", present)
        return
    if gone:
        _tell(act, scene, f"{listed(gone)} {'leave' if gone[1:] else 'leaves'} “{scene}”.", before)
    if come:
        _tell(act, scene, f"{listed(come)} {'join' if come[1:] else 'joins'} “{scene}”.", present)


@gm_only
def close(act: ActionContext, scene: SideScene) -> None:
    if not scene.closed:
        _tell(act, scene, f"The side scene “{scene}” closes.", scenes.people(act.seat, scene.number))
        _seat(act, scene, ())
        scene.closed = True
        scene.save()


@gm_only
def show(act: ActionContext, scene: SideScene) -> None:
    """It closes first. Only the last step marks it as shown, so one that is cut short can be done again."""
    if not scene.shown:
        close(act, scene)
        _widen(act, scene.number, 0)


def _widen(act: ActionContext, number: int, after: int) -> None:
    scene = scenes.scene(act.seat, number)
    if scene.shown or not scene.closed:
        return
    filed = LogIndexEntry.objects.filter(campaign=act.campaign, heading=index.whole_scene(number))
    later = filed.filter(number__gt=after).order_by("number").values_list("number", flat=True)
    numbers = list(later[: EVENTS_A_STEP + 1])
    changed = []
    for event in access.events(act.seat).filter(number__in=numbers[:EVENTS_A_STEP]):
        lines = [scenes.widened(it) if it["data"].get("scene") == number else it for it in event.lines]
        if lines != event.lines:
            index.remove(event)
            event.lines = lines
            event.save(update_fields=["lines"])
            index.add(event)
            changed.append(event)
    search.index_again(*changed)
    if numbers[EVENTS_A_STEP:]:
        act.then = partial(_widen, number=number, after=numbers[EVENTS_A_STEP - 1])
        return
    scene.shown = True
    scene.save()
    act.outside_undo(TOPIC)
    act.say("scene", f"Everyone can now read the side scene “{scene}”.", data={"shows_scene": number})


def _seat(act: ActionContext, scene: SideScene, people: Collection[Membership]) -> list[Membership]:
    for member in act.seat.members:
        was = scenes.standing_in(member, scene.number)
        now = scenes.IN if member in people else was and scenes.OUT
        if now != was:
            member.scenes = {**member.scenes, str(scene.number): now}
            member.save(update_fields=["scenes"])
    return scenes.people(act.seat, scene.number)


def _tell(act: ActionContext, scene: SideScene, text: str, people: Collection[Membership]) -> None:
    act.outside_undo(TOPIC)
    data: LineData = {"scene": scene.number, "scene_title": scene.title, "narrowed": True}
    act.say("scene", text, to=private(*(each.user_id for each in people)), data=data)
