"""A map drawn from the exits alone, as boxes and lines."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import unescape

from rules.adventures import ink
from rules.adventures.box_layout import Link, hint_in, lay_out, outwards
from rules.adventures.box_lines import HALF, Lines, spot_of
from rules.adventures.chart import Chart, Seen, Spot
from rules.adventures.cue_values import linked
from rules.adventures.cues import every_step
from rules.adventures.ink import FLOOR, INK, SHADE, group
from rules.adventures.place_text import Exit
from rules.adventures.trail import Stride
from rules.adventures.values import Adventure, Place

_MARGIN = 44
_LETTERS, _LINES, _SIZE = 16, 3, 12
_MARKUP = re.compile(r"!\[[^\[\]]*\]\([^()]*\)?|\]\([^()]*\)?|</?[a-zA-Z][^<>]*>|\\(.)|[*_`~#>\[\]]")


def draw_boxes(adventure: Adventure, seen: Seen | None, trail: Sequence[Stride] = ()) -> Chart:
    """With no `seen`, all of it, for the GM."""
    for_gm = seen is None
    known = {each.number: adventure.exits(each) for each in adventure.places} if seen is None else seen
    links = [
        Link(number, way.to, hint_in(way.wording), not (way.secret or way.condition), way.secret and for_gm)
        for number, ways in known.items()
        for way in ways
        if way.to in known and way.to != number
    ]
    links += _gone_to(adventure) if for_gm else _trodden(adventure, known, trail)
    cells = lay_out(outwards(known, links) if for_gm else list(known), links, growing=not for_gm)
    lines = Lines(cells)
    for pair in _paired(links):
        lines.join(pair)
    for number, ways in known.items():
        for way in ways:
            if way.to not in known:
                lines.stub(number, hint_in(way.wording), *_end_of(way, for_gm))
    spots = {number: spot_of(cell) for number, cell in cells.items()}
    return Chart(
        group([boxes(adventure, spots, for_gm, lines.drawn())], f'stroke-linejoin="round" {ink.LETTERING}'),
        ink.framed([bounds(spot) for spot in spots.values()], _MARGIN),
        {number: marker_spot(spot) for number, spot in spots.items()},
        {number: area(spot) for number, spot in spots.items()},
        ink.MARKER,
    )


def boxes(adventure: Adventure, spots: Mapping[int, Spot], for_gm: bool, lines: str = "") -> str:
    """Each round its spot. `lines` go over the shadows and under the boxes."""
    if not spots:
        return ""
    labels = (
        ink.lettered(*spot, _label(adventure.by_number[number], for_gm), _SIZE)
        for number, spot in spots.items()
    )
    manner = 'font-weight="bold"' if for_gm else 'font-style="italic"'
    outlines = "".join(map(area, spots.values()))
    name = ink.id_of(outlines)
    return (
        f'<defs><path id="{name}" d="{outlines}"/></defs>'
        f'<use href="#{name}" x="5" y="5" fill="{SHADE}"/>{lines}'
        f'<use href="#{name}" fill="{FLOOR}" stroke="{INK}" stroke-width="2.6"/>'
    ) + group(labels, f'fill="{INK}" font-size="{_SIZE}" {manner}')


def bounds(spot: Spot) -> ink.Bounds:
    return spot[0] - HALF[0], spot[1] - HALF[1], spot[0] + HALF[0], spot[1] + HALF[1]


def area(spot: Spot) -> str:
    return ink.rectangle(*bounds(spot)[:2], 2 * HALF[0], 2 * HALF[1])


def marker_spot(spot: Spot) -> Spot:
    """On the top of the box, where it hides no word."""
    return spot[0] - HALF[0] + 2 * ink.MARKER, spot[1] - HALF[1] - 2


def _label(place: Place, for_gm: bool) -> tuple[str, ...]:
    if for_gm:
        return ink.wrapped(place.heading, _LETTERS, _LINES)
    words = _MARKUP.sub(lambda mark: mark[1] or "", place.parts.read_aloud[:400])
    return ink.wrapped(unescape(words)[:100], _LETTERS, _LINES)


def _gone_to(adventure: Adventure) -> Iterator[Link]:
    for place in adventure.places:
        for step in (step for cue in place.parts.cues for step in every_step(cue.steps)):
            other = adventure.find(linked(step.what) or step.what) if step.word == "go" else None
            if other and other is not place:
                yield Link(place.number, other.number, cue=True)


def _trodden(adventure: Adventure, seen: Seen, trail: Sequence[Stride]) -> Iterator[Link]:
    """Only the moves that were made, so a branch that was not taken stays unknown."""
    for start, end, by_exit, first in trail:
        if start in seen and end in seen and start != end:
            ways = adventure.exits(adventure.by_number[start]) if by_exit else ()
            hint = next((hint_in(way.wording) for way in ways if way.to == end), None)
            yield Link(start, end, hint, steady=first, cue=True)


def _paired(links: Sequence[Link]) -> list[list[Link]]:
    """One line stands for all the links between two places."""
    pairs = defaultdict(list)
    for link in links:
        pairs[min(link.start, link.end), max(link.start, link.end)].append(link)
    return list(pairs.values())


def _end_of(way: Exit, for_gm: bool) -> tuple[bool, bool]:
    """Whether to show that it is a way out, and that it is secret. Players cannot tell where one leads."""
    return for_gm and bool(way.ending), for_gm and way.secret
