"""The exits that a passage owes to others: those of what it includes, and the ways back from it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from rules.adventures.stories.twine_links import BACK
from rules.adventures.stories.twine_page import Page
from rules.adventures.stories.writing import Way

MOST_WAYS_BACK = 5
# How many passages one may include, and how many exits it may have from them.
MOST_INCLUDED = 20
_GO_BACK = "Go back"


def join_up(pages: Mapping[str, Page]) -> None:
    """`pages` are by heading, and name each other so."""
    own = {heading: list(page.ways) for heading, page in pages.items()}
    for heading, page in pages.items():
        for way in islice((way for each in _included(heading, pages) for way in own[each]), MOST_INCLUDED):
            page.ways.append(way if way.target == BACK else replace(way, wording=way.wording or way.target))
            page.note("always_open", page.ways[-1].wording)
    _add_ways_back(pages)


def _add_ways_back(pages: Mapping[str, Page]) -> None:
    sources, revealers = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    # One that is only ever included is no place to go back to.
    parts = {name for page in pages.values() for name in page.includes}
    parts -= {next(iter(pages)), *(way.target for page in pages.values() for way in page.ways)}
    for heading, page in pages.items():
        if heading in parts:
            continue
        for target in {way.target for way in page.ways} - {heading}:
            sources[target].append(heading)
        for target in set(page.reveals) - {heading}:
            revealers[target].append(heading)
    for heading, page in pages.items():
        ways = []
        for way in page.ways:
            ways += _back(page, way, sources[heading]) if way.target == BACK and BACK not in pages else [way]
        # In Twine its reader never left the passage that revealed it.
        if revealers[heading] and (not ways or revealers[heading] == sources[heading]):
            ways += _back(page, Way(BACK, ""), revealers[heading])
        page.ways = ways


def _included(heading: str, pages: Mapping[str, Page]) -> list[str]:
    found = [heading]
    for each in found:
        names = dict.fromkeys(pages[each].includes[:MOST_INCLUDED])
        found += [it for it in names if it in pages and it not in found][: MOST_INCLUDED + 1 - len(found)]
    return found[1:]


def _back(page: Page, way: Way, sources: list[str]) -> list[Way]:
    wording = way.wording or _GO_BACK
    if not 0 < len(sources) <= MOST_WAYS_BACK:
        page.note("no_way_back", wording)
        return []
    return [Way(it, f"{wording} ({it})" if sources[1:] else wording, way.cues) for it in sources]
