"""The GM's ways to put something on the table."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.http import GoTo, Panel, action, form_data, go_to, panel
from world import access
from world.display import actions
from world.display.forms import CaptionForm, RevealForm, RevealMapForm, ShowForm
from world.display.scene_form import SceneForm
from world.maps.access import map_to_change
from world.models import Readers
from world.pictures import access as pictures_access, upload

PASSAGES = "Its secret passages and cues stay hidden from the players."
PINS = "Its secret pins stay hidden from the players."


@panel
def show(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = ShowForm(form_data(request), request.FILES or None, seat)

    def do(act: ActionContext) -> GoTo | None:
        chosen = form.cleaned_data
        if chosen["page"]:
            actions.show_page(act, access.page(seat, chosen["page"]), chosen["reveal"])
        elif chosen["map"]:
            actions.show_map(act, map_to_change(seat, chosen["map"]), chosen["reveal"])
        else:
            actions.show_picture(act, upload.keep(act, chosen["picture"]), chosen["caption"])
        return _unless_there(request, seat)

    intro = "Secret passages, cues and secret pins stay hidden from the players."
    return Panel("Show on everyone's table", "Show", do, form, intro)


@panel
def show_page(request: HttpRequest, seat: Seat, page_id: int) -> Panel:
    page = access.page(seat, page_id)
    seat.must_be_gm()
    form = None if page.audience == Readers.EVERYONE else RevealForm(form_data(request))

    def do(act: ActionContext) -> GoTo:
        actions.show_page(act, page, reveal=form is not None and form.cleaned_data["reveal"])
        return _table(seat)

    if form is None:
        return Panel(f"Show “{page}” on the table?", "Show", do, intro=PASSAGES)
    intro = f"Not everyone can read this page. Once shown, it stays open to all in the wiki. {PASSAGES}"
    if names := ", ".join([*page.aliases, *page.tags]):
        intro += f" They will see its other names and tags: {names}."
    return Panel(f"Reveal and show “{page}”?", "Reveal and show", do, form, intro)


@panel
def show_map(request: HttpRequest, seat: Seat, map_id: int) -> Panel:
    chart = map_to_change(seat, map_id)
    form = RevealMapForm(form_data(request)) if chart.secret else None

    def do(act: ActionContext) -> GoTo:
        actions.show_map(act, chart, reveal=form is not None and form.cleaned_data["reveal"])
        return _table(seat)

    if form is None:
        return Panel(f"Show “{chart}” on the table?", "Show", do, intro=PINS)
    intro = f"The players do not have this map. Once shown, it stays open to all. {PINS}"
    return Panel(f"Reveal and show “{chart}”?", "Reveal and show", do, form, intro)


@panel
def show_picture(request: HttpRequest, seat: Seat, picture_id: int) -> Panel:
    picture = pictures_access.picture(seat, picture_id)
    seat.must_be_gm()
    form = CaptionForm(form_data(request))

    def do(act: ActionContext) -> GoTo:
        actions.show_picture(act, picture, form.cleaned_data["caption"])
        return _table(seat)

    intro = "Everyone sees it until you put it away."
    return Panel("Show this picture on the table?", "Show", do, form, intro)


@panel
def set_table_scene(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = SceneForm(form_data(request), request.FILES or None, seat)

    def do(act: ActionContext) -> GoTo | None:
        chosen = form.cleaned_data
        picture = upload.keep(act, chosen["picture"]) if chosen["picture"] else chosen["held"]
        actions.set_scene(act, chosen["title"], chosen["line"], chosen["drawing"], picture)
        return _unless_there(request, seat)

    intro = "It heads everyone's table until you change it. In an adventure, each place has its own."
    return Panel("Set the scene", "Set it", do, form, intro)


@action
def put_away(request: HttpRequest, act: ActionContext) -> None:
    actions.put_away(act, withdraw="withdraw" in request.GET)


def _table(seat: Seat) -> GoTo:
    return go_to(seat, "table")


def _unless_there(request: HttpRequest, seat: Seat) -> GoTo | None:
    return None if request.headers.get("HX-Current-URL", "").endswith(_table(seat).url) else _table(seat)


urlpatterns = [
    path("table/set-the-scene/", set_table_scene, name="set_table_scene"),
    path("table/show/", show, name="show"),
    path("table/show/page/<int:page_id>/", show_page, name="show_page"),
    path("table/show/picture/<int:picture_id>/", show_picture, name="show_picture"),
    path("table/show/map/<int:map_id>/", show_map, name="show_map"),
    path("table/put-away/", put_away, name="put_away"),
]
