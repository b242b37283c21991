"""Who is in a side scene, and keeping what is said there among them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django import forms
from django.db.models import QuerySet
from django.http import Http404

from campaign.access import Seat, seated
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.live.memo import shared
from campaign.log.lines import Audience, Line
from campaign.models import Membership, SideScene

# What `Membership.scenes` holds for a scene: they are in it, or were.
IN, OUT = "in", "out"
_ELSEWHERE = "so nothing was sent. Choose another place for it."


def standing_in(member: Membership, number: int) -> str:
    return str(member.scenes.get(str(number), ""))


def people(seat: Seat, number: int) -> list[Membership]:
    """Those who are in it now. GMs are in every scene, and are not listed."""
    return [each for each in seat.members if standing_in(each, number) == IN and not each.is_gm]


def knows(seat: Seat, scene: SideScene) -> bool:
    return seat.is_gm or scene.shown or bool(standing_in(seat.membership, scene.number))


def known(seat: Seat) -> list[SideScene]:
    """Newest first."""
    return [each for each in shared(seat, SideScene, lambda: _every(seat)) if knows(seat, each)]


def scene(seat: Seat, number: int) -> SideScene:
    found = _find(seat, number)
    if found is None or not knows(seat, found):
        raise Http404
    return found


def open_to(seat: Seat) -> list[SideScene]:
    """Those in which this person can post to someone. While there is none, it costs no query of its own."""
    members = seat.members if seat.is_gm else [seat.membership]
    numbers = {int(key) for member in members for key, how in member.scenes.items() if how == IN}
    return [each for each in known(seat) if each.number in numbers] if numbers else []


@contextmanager
def within(act: ActionContext, scene_id: int | None) -> Iterator[None]:
    """What is said meanwhile stays in the scene with this number. With none, it goes where it would."""
    if not scene_id:
        yield
        return
    found = _find(act.seat, scene_id)
    if found is None or not knows(act.seat, found):
        raise Refusal(f"You are in no such side scene, {_ELSEWHERE}", "scene")
    # One who was taken out does not learn what became of it.
    if not (act.seat.is_gm or found.shown or standing_in(act.seat.membership, scene_id) == IN):
        raise Refusal(f"“{found}” is no longer open to you, {_ELSEWHERE}", "scene")
    if found.closed:
        raise Refusal(f"“{found}” is closed, {_ELSEWHERE}", "scene")
    first = len(act.event.lines)
    with _narrowed(act, found):
        yield
        must_be_present(act, (user for line in act.event.lines[first:] for user in line["to"]["users"]))


@contextmanager
def answering(act: ActionContext, scene_id: int, user_id: int | None) -> Iterator[None]:
    """As `within`, for a roll that was asked for there. It is still owed after the scene has closed."""
    found = _find(act.seat, scene_id) if scene_id and not act.scene else None
    if found is None:
        yield
        return
    with _narrowed(act, found, user_id):
        yield


def must_be_present(act: ActionContext, user_ids: Iterable[int | None], field: str = "scene") -> None:
    """Inside a scene, nothing is said to or asked of anyone else, who would learn of it so."""
    wanted = set(user_ids)
    for member in act.seat.members if act.scene else ():
        if member.user_id in wanted and not member.is_gm and standing_in(member, act.scene) != IN:
            raise Refusal(f"{member} is not in this side scene, so nothing was sent.", field)


def widened(line: Line) -> Line:
    """As it would have been outside its scene."""
    if not line["data"].get("narrowed"):
        return line
    data = line["data"].copy()
    del data["narrowed"]
    return {**line, "to": Audience(gms=line["to"]["gms"], others=True).stored(), "data": data}


class SceneField(forms.IntegerField):
    """Where something is said or asked. It is hidden while there is nowhere to choose."""

    def __init__(self, seat: Seat | None = None, initial: str | None = None) -> None:
        choices = [(str(each.number), f"Side scene: {each}") for each in (open_to(seat) if seat else ())]
        if initial and initial not in dict(choices):
            # A page that is out of date must not fall back on everyone.
            choices.append((initial, "A side scene that has ended"))
        widget = forms.Select(choices=[("", "At the table"), *choices]) if choices else forms.HiddenInput()
        super().__init__(
            label="Where", required=False, min_value=1, max_value=10**18, widget=widget, initial=initial
        )


@contextmanager
def _narrowed(act: ActionContext, found: SideScene, also: int | None = None) -> Iterator[None]:
    first, before, act.scene = len(act.event.lines), act.scene, found.number
    try:
        yield
    finally:
        act.scene = before
    present = [each.user_id for each in people(act.seat, found.number)]
    present += [each.user_id for each in act.seat.members if each.user_id == also and not each.is_gm]
    for line in act.event.lines[first:]:
        line["data"] = {**line["data"], "scene": found.number, "scene_title": found.title}
        if line["to"]["others"] and not found.shown:
            line["to"] = Audience(gms=line["to"]["gms"], users=tuple(present)).stored()
            line["data"]["narrowed"] = True


def _find(seat: Seat, number: int) -> SideScene | None:
    return next(iter(_numbered(seat, number)), None) if 0 < number <= seat.campaign.last_event + 1 else None


@seated
def _numbered(seat: Seat, number: int) -> QuerySet[SideScene]:
    return SideScene.objects.filter(campaign=seat.campaign, number=number)


@seated
def _every(seat: Seat) -> QuerySet[SideScene]:
    return SideScene.objects.filter(campaign=seat.campaign).order_by("-number")
