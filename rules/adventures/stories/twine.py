"""A Twine story as an adventure. A passage is a place, and one with no link is where the story stops."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.adventures.limits import LONGEST_ADVENTURE, LONGEST_PLACE, MOST_PLACES
from rules.adventures.markdown_file import checked, too_many_places
from rules.adventures.stories.notes import MOST_NAMED, Note, Story
from rules.adventures.stories.twine_files import Passage, Source
from rules.adventures.stories.twine_links import LINK, parted
from rules.adventures.stories.twine_markup import read_passage
from rules.adventures.stories.twine_page import LONGEST_NOTE, Page
from rules.adventures.stories.twine_signs import CHAPBOOK, NOT_CHAPBOOK
from rules.adventures.stories.twine_ways import join_up
from rules.adventures.stories.writing import Way, as_code, as_name, cleaned, escaped, place_text, shortened
from rules.adventures.values import Adventure, Place
from rules.errors import RuleError
from rules.names import MAX_NAME, match_name, name_key, quoted
from rules.typography import plain

# With its markup, most of which is taken out.
LONGEST_PASSAGE = 5 * LONGEST_PLACE

_CODE_TAGS = {"script", "stylesheet"}
_SPECIAL_TAGS = re.compile(r"widget|init|startup|header|footer|debug-\w+|Twine\.\w+")
_SPECIAL_NAMES = re.compile(
    r"Passage(?:Done|Footer|Header|Ready)|Story(?:Author|Banner|Caption|DisplayTitle|Includes|Init|Interface"
    r"|Menu|Settings|Share|Subtitle|Title|Data)"
)
_IN_CUE = re.compile(rf"(?P<word>\bgo:? ?)(?:{LINK}|(?P<bare>[^;}}\[]+?)(?= else\b|[;}}]))", re.IGNORECASE)
# By a note's kind, how it begins in the place.
_ASIDES = {
    "macro": "Not run",
    "script": "Not run",
    "html": "Left out",
    "comment": "Comment",
    "withheld": "Not read aloud, since Twine shows it only at times",
    "always_open": "Always open here, though Twine shows it only at times",
    "no_way_back": "Left out, since no passage leads here, or too many do",
    "renamed": "Its name in Twine",
}


def chosen(stories: Sequence[Source], wanted: str) -> Source:
    """Of an archive's stories, the one of that name, or else the first."""
    titles = [shortened(cleaned(story.title), MAX_NAME) for story in stories]
    if not stories[1:]:
        return stories[0]
    if wanted:
        return stories[titles.index(wanted if wanted in titles else match_name(wanted, titles, "story"))]
    others = ", ".join(map(quoted, titles[1 : MOST_NAMED + 1])) + ", …" * (len(titles) > MOST_NAMED + 1)
    remark = (
        f"The archive holds {len(titles)} stories, and this is the first. "
        f"For another, give its name as the story: {others}."
    )
    return replace(stories[0], remarks=[remark])


def read_story(source: Source, title: str = "") -> Story:
    """`title` is for a story that has none of its own."""
    notes = [Note("file", "", remark) for remark in source.remarks]
    if not source.story_format and _looks_like_chapbook(source.passages):
        source = replace(source, story_format="Chapbook")
        notes.append(Note("file", "", "The story names no format, and is read as Chapbook."))
    passages = _in_order(source, notes)
    names, places = _Names(passages), []
    story_format = "".join(re.findall("harlowe|sugarcube|chapbook|snowman", source.story_format.lower())[:1])
    pages = {
        heading: _page(passage, heading, story_format, names)
        for passage, heading in zip(passages, names.headings, strict=True)
    }
    join_up(pages)
    for number, (heading, page) in enumerate(pages.items(), 1):
        asides = [_aside(kind, what) for kind, what in page.notes if what]
        text = place_text(page.aloud, list(map(names.in_cue, page.cues)), page.ways, asides)
        if len(text) > LONGEST_PLACE:
            raise RuleError(f"{quoted(heading)} is over {LONGEST_PLACE:,} characters long. Split it in two.")
        places.append(Place(number, heading, text))
        notes += (Note(kind, heading, what) for kind, what in page.notes if what)
    intro = "\n\n".join(_in_intro(note) for note in [it for it in notes if not it.where][:40])
    adventure = Adventure(as_name(source.title) or title or "Untitled", intro, tuple(places))
    return Story(checked(adventure), tuple(notes))


class _Names:
    """Twine tells apart names that are the same here, and allows signs that no link here can hold."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.headings: list[str] = []
        self._by_name: dict[str, str] = {}
        counts: Counter[str] = Counter()
        # A name that can stay as it is has the first claim.
        owners = {name_key(it.name): it for it in reversed(passages) if _heading(it.name) == it.name.strip()}
        for passage in passages:
            heading = _heading(passage.name)
            stem = shortened(heading, MAX_NAME - 8)
            while owners.setdefault(name_key(heading), passage) is not passage:
                counts[name_key(stem)] += 1
                heading = f"{stem} ({counts[name_key(stem)] + 1})"
            self.headings.append(heading)
            self._by_name.setdefault(passage.name, heading)
            self._by_name.setdefault(passage.name.strip(), heading)

    def holds(self, name: str) -> bool:
        return name in self._by_name or name.strip() in self._by_name

    def of(self, name: str) -> str:
        return self._by_name.get(name) or self._by_name.get(name.strip()) or _heading(name)

    def in_cue(self, cue: str) -> str:
        def renamed(go: re.Match[str]) -> str:
            name = parted(go["link"], self.holds)[1] if go["link"] else go["bare"]
            return f"{go['word']}[[{self.of(name)}]]" if go["link"] or self.holds(name) else go[0]

        return _IN_CUE.sub(renamed, cue)


def _page(passage: Passage, heading: str, story_format: str, names: _Names) -> Page:
    """It names other passages by their headings."""
    page = read_passage(passage.text, story_format, names.holds)
    if heading != passage.name.strip():
        page.note("renamed", cleaned(passage.name))
    page.ways = [Way(names.of(it.target), it.wording, tuple(map(names.in_cue, it.cues))) for it in page.ways]
    page.includes, page.reveals = list(map(names.of, page.includes)), list(map(names.of, page.reveals))
    return page


def _looks_like_chapbook(passages: Sequence[Passage]) -> bool:
    texts = [cleaned(it.text) for it in passages if not _CODE_TAGS & set(it.tags)]
    return sum(bool(CHAPBOOK.search(it)) for it in texts) > sum(bool(NOT_CHAPBOOK.search(it)) for it in texts)


def _heading(name: str) -> str:
    heading = as_name(re.sub(r"(?i)^(table|end) ?: ?", r"\1 – ", as_name(name, LONGEST_NOTE)))
    # A cue makes its signs plain, and must still find the place.
    if name_key(simple := plain(heading)[0]) != name_key(heading):
        heading = as_name(simple)
    return heading if name_key(heading) else "Passage"


def _in_order(source: Source, notes: list[Note]) -> list[Passage]:
    """Those that are places, with the start first. The rest are added to `notes`."""
    passages = []
    for passage in source.passages:
        name = shortened(cleaned(passage.name), MAX_NAME)
        if _CODE_TAGS & set(passage.tags):
            notes.append(Note("script", "", name))
        elif _is_special(passage, source.story_format) and passage.name != source.start:
            words = shortened(cleaned(passage.text[: 2 * LONGEST_NOTE]), LONGEST_NOTE)
            notes.append(Note("special", "", f"{name}: {words}" if words else name))
        elif len(passage.text) > LONGEST_PASSAGE:
            raise RuleError(f"{quoted(name)} is over {LONGEST_PASSAGE:,} characters long. Split it in two.")
        else:
            passages.append(passage)
    if len(passages) > MOST_PLACES:
        raise too_many_places()
    if sum(len(passage.text) for passage in passages) > LONGEST_ADVENTURE:
        raise RuleError(f"An adventure holds up to {LONGEST_ADVENTURE:,} characters.")
    if not passages:
        raise RuleError("This Twine story has no passages to play. It may be cut short.")
    start = next((it for it in passages if it.name.strip() == (source.start.strip() or "Start")), None)
    if source.start and not start:
        raise RuleError(
            f"The story starts at {quoted(source.start)}, but has no such passage. It may be cut short."
        )
    if not start:
        notes.append(Note("file", "", "The story names no start, so it starts at its first passage."))
    return sorted(passages, key=lambda passage: passage is not start)


def _is_special(passage: Passage, story_format: str) -> bool:
    """Chapbook and Snowman give tags no meaning."""
    tags = () if story_format.lower().startswith(("chapbook", "snowman")) else passage.tags
    return bool(_SPECIAL_NAMES.fullmatch(passage.name) or any(map(_SPECIAL_TAGS.fullmatch, tags)))


def _aside(kind: str, what: str) -> str:
    return f"{_ASIDES[kind]}: {escaped(what) if kind in ('withheld', 'always_open') else as_code(what)}"


def _in_intro(note: Note) -> str:
    return escaped(note.what) if note.kind == "file" else f"Left out: {as_code(note.what)}"
