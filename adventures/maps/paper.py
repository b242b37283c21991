"""An adventure's map and key, for paper. All of it is drawn for a GM, who may hand out the players' map."""

from base64 import b64encode
from dataclasses import dataclass
from html import escape

from django.http import Http404
from django.utils.safestring import SafeString

from adventures.cues import buttons
from adventures.cues.scope import scope_of
from adventures.loading import load
from adventures.maps.charts import whole_chart
from adventures.maps.picture_chart import layout_of, picture_of
from adventures.models import Adventure
from campaign import pictures
from campaign.access import Seat
from rules.adventures import routes, values
from rules.adventures.box_map import draw_boxes
from rules.adventures.chart import Chart
from rules.adventures.place_text import Exit
from rules.adventures.plan_drawing import draw_plan
from rules.adventures.random_tables import read_table
from rules.errors import RuleError


@dataclass(frozen=True)
class Entry:
    """Each of `blocks` says whether it is read aloud. Each of `exits` has where it leads."""

    heading: str
    blocks: list[tuple[bool, SafeString]]
    exits: list[tuple[Exit, str]]


@dataclass(frozen=True)
class Table:
    """It has `rows`, each with its faces, or else a `problem`."""

    name: str
    die: str
    rows: list[tuple[str, SafeString]]
    problem: str = ""


def is_plan(row: Adventure, for_players: bool) -> bool:
    return (for_players or not layout_of(row)) and any(place.floor for place in load(row).places)


def paper_chart(row: Adventure, for_players: bool) -> Chart:
    """The players' is never the picture, which may have keys and secrets painted on it."""
    adventure = load(row)
    seen = routes.in_plain_sight(adventure) if for_players else None
    if is_plan(row, for_players):
        return draw_plan(adventure, seen, on_paper=True)
    return draw_boxes(adventure, seen) if for_players else whole_chart(row)


def gm_text(seat: Seat, adventure: values.Adventure) -> buttons.GmText:
    return buttons.GmText(seat, scope_of(seat, adventure), buttons.inert, lambda place: "")


def entries(adventure: values.Adventure, text: buttons.GmText) -> list[Entry]:
    """A bare corridor has none, since the map says all there is to say of it."""
    return [
        Entry(
            place.heading,
            [(block.aloud, text.draw_slotted(block.text, place.parts.cues)) for block in place.parts.blocks],
            [(way, _leads_to(adventure, way)) for way in adventure.exits(place)],
        )
        for place in adventure.places
        if not place.is_bare_corridor
    ]


def table(written: values.TableText, text: buttons.GmText) -> Table:
    try:
        read = read_table(written.text)
    except RuleError as error:
        return Table(written.name, "", [], str(error))
    return Table(written.name, read.die, [(row.span, text.draw(row.text)) for row in read.rows])


def svg_file(row: Adventure, chart: Chart) -> str:
    """It holds the map's picture itself, so that it opens anywhere."""
    (_, _, width, height), drawing, picture = chart.box, chart.drawing, picture_of(row)
    if picture and (link := f'<image href="{picture.get_absolute_url()}"') in drawing:
        try:
            data = b64encode(pictures.read(picture.campaign_id, picture.name)).decode()
        except FileNotFoundError:
            raise Http404 from None
        drawing = drawing.replace(link, f'<image href="data:image/webp;base64,{data}"', 1)
    name = escape("".join(filter(str.isprintable, row.title)))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(str, chart.box))}" '
        f'width="{width}" height="{height}"><title>{name}</title>{drawing}</svg>\n'
    )


def _leads_to(adventure: values.Adventure, way: Exit) -> str:
    if not way.to:
        return f"the end ({way.ending})" if way.ending else f"{way.target}, which is missing"
    place = adventure.by_number[way.to]
    return "a corridor" if place.is_bare_corridor else place.heading
