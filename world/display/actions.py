"""Putting a page, a picture or a map on everyone's table, and putting it away."""

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import titled
from campaign.models import Showing
from world import access
from world.display.shown import on_table
from world.maps.access import map_to_change
from world.maps.actions import change_map
from world.models import Map, Page, Picture, Readers
from world.pictures import access as pictures_access
from world.wiki.actions import write_page
from world.wiki.withdrawal import withdraw_caption


@gm_only
def show_page(act: ActionContext, page: Page, reveal: bool = False) -> None:
    page = access.page(act.seat, page.pk)
    if page.audience != Readers.EVERYONE:
        if not reveal:
            raise Refusal("Not everyone can read this page. Tick the box to reveal it as well.", "reveal")
        write_page(act, page, audience=Readers.EVERYONE)
    _put(act, f"On the table: “{page}”.", page.title, page_id=page.pk)


@gm_only
def show_picture(act: ActionContext, picture: Picture, caption: str = "") -> None:
    picture = pictures_access.picture(act.seat, picture.pk)
    line = f"On the table: “{caption}”." if caption else "A picture is on the table."
    _put(act, line, caption, picture_id=picture.pk)


@gm_only
def show_map(act: ActionContext, chart: Map, reveal: bool = False) -> None:
    chart = map_to_change(act.seat, chart.pk)
    if chart.secret:
        if not reveal:
            raise Refusal("The players do not have this map. Tick the box to reveal it as well.", "reveal")
        change_map(act, chart, chart.name, secret=False)
    _put(act, f"On the table: the map “{chart}”.", chart.name, map_id=chart.pk)


@gm_only
def put_away(act: ActionContext, withdraw: bool = False) -> None:
    """`withdraw` takes a picture's caption out of the players' log."""
    row = on_table(act.seat)
    if withdraw and row.caption:
        withdraw_caption(act, row.caption)
    if row.page_id or row.picture_id or row.map_id:
        _put(act, "What was on the table is put away.")


@gm_only
def set_scene(
    act: ActionContext, title: str = "", line: str = "", drawing: str = "", picture: Picture | None = None
) -> None:
    """With no picture or drawing, the words choose a drawing."""
    row = on_table(act.seat)
    row.scene_picture_id = pictures_access.picture(act.seat, picture.pk).pk if picture else None
    row.scene_title, row.scene_line, row.scene_drawing = title, line, drawing
    row.save()
    act.outside_undo("world")
    said = f"The scene: “{title}”." if title else "The scene changes."
    act.say("show", f"{said} {line}".strip(), data=titled(title))


def _put(
    act: ActionContext,
    line: str,
    title: str = "",
    page_id: int | None = None,
    picture_id: int | None = None,
    map_id: int | None = None,
) -> None:
    row: Showing = on_table(act.seat)
    row.page_id, row.picture_id, row.caption = page_id, picture_id, title if picture_id else ""
    row.map_id = map_id
    row.save()
    act.outside_undo("world")
    # A map that is hidden again takes the lines of its own kind with it.
    act.say("map" if map_id else "show", line, data=titled(title))
