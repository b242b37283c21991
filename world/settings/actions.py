"""Adding the Khazan setting to a campaign's wiki and maps."""

from functools import cache
from typing import Any

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from world import access
from world.models import Map, Page, Pin, Readers
from world.settings.reading import read_setting
from world.wiki.actions import write_page
from world.wiki.links import folded


@cache
def titles_in(name: str) -> tuple[str, ...]:
    return tuple(entry["title"] for entry in read_setting(name)["pages"]) if name else ()


@gm_only
def add_setting(act: ActionContext) -> Map:
    """Add whatever of it is missing. A page that has one of its titles already is left as it is."""
    if not act.seat.game.setting:
        raise Refusal("This game has no setting to add.")
    setting = read_setting(act.seat.game.setting)
    shared = access.pages(act.seat).exclude(audience=Readers.PRIVATE)
    pages = {folded(page.title): page for page in shared.defer("body")}
    missing = [entry for entry in setting["pages"] if folded(entry["title"]) not in pages]
    chart = Map.objects.filter(campaign=act.campaign, drawing=setting["map"]["drawing"]).first()
    if chart and not missing:
        raise Refusal("This campaign has the whole Khazan setting already.")
    act.outside_undo("world")
    act.say("setting", "The Khazan setting is added to the wiki and the maps.")
    said = len(act.event.lines)
    for entry in missing:
        title, parent = entry["title"], pages.get(folded(entry.get("parent", "")))
        fields = {"title": title, "body": entry["text"], "kind": entry["kind"], "tags": entry["tags"]}
        pages[folded(title)] = write_page(act, parent=parent, audience=Readers.EVERYONE, **fields)
    # One line stands for all the pages.
    del act.event.lines[said:]
    return chart or _draw(act, setting, pages)


def _draw(act: ActionContext, setting: dict[str, Any], pages: dict[str, Page]) -> Map:
    chart = Map.objects.create(campaign=act.campaign, secret=False, **setting["map"])
    spots = {entry["title"]: entry["pin"] for entry in setting["pages"] if "pin" in entry}
    Pin.objects.bulk_create(
        Pin(campaign=act.campaign, map=chart, label=title, x=x, y=y, page=pages[folded(title)], secret=False)
        for title, (x, y) in spots.items()
    )
    return chart
