"""The passages in a Twee 3 file, or in Twine 2's HTML: a published story, a proofing copy or an archive."""

import html
import json
import re
from dataclasses import dataclass, field
from itertools import islice

from rules.adventures.limits import MOST_PLACES
from rules.adventures.markdown_file import too_many_places
from rules.errors import RuleError
from rules.names import quoted

# Scripts, styles and the like are passages too.
MOST_PASSAGES = 2 * MOST_PLACES
MOST_STORIES = 500

_HEADER = re.compile(r"^::(?!:)(.*)$", re.MULTILINE)
_NAME_AND_TAGS = re.compile(r"(?P<name>(?:\\.|[^\[{])*+)(?:\[(?P<tags>(?:\\.|[^\]])*+)\])?")
_KNOWN_NAME = re.compile(r"\s*(?:StoryTitle|StoryData|Start)\b")
_PLACE = re.compile(r"^ {0,3}##\s", re.MULTILINE)
_FENCED = re.compile(r"(`{3,}+)\w*[ \t]*\n(::.*)\n\1", re.DOTALL)
_OPENING = re.compile(r"<(!--|(?:script|style|/?tw-storydata|tw-passagedata)(?![\w-]))", re.IGNORECASE)
_REST_OF_TAG = re.compile(r"""((?:[^>"']++|"[^"]*+"|'[^']*+')*+)>""")
_ATTRIBUTE = re.compile(r"""([^\s=]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S++)))?""")
_CLOSING = {name: re.compile(f"</{name}\\s*>", re.I) for name in ("script", "style", "tw-passagedata")}
_CLOSING["!--"] = re.compile("-->")


@dataclass(frozen=True, slots=True)
class Passage:
    name: str
    text: str
    tags: tuple[str, ...] = ()


@dataclass
class Source:
    """`start` is a passage's name, if the file gives one. `remarks` are sentences for the author."""

    title: str = ""
    story_format: str = ""
    start: str = ""
    passages: list[Passage] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def is_twee(text: str) -> bool:
    """A passage may hold a line with ##, but Markdown has no passage before its first place."""
    place = _PLACE.search(text)
    headers = list(islice(_HEADER.finditer(text, 0, place.start() if place else len(text)), 2))
    if not headers:
        return False
    if not text[: headers[0].start()].strip() or _KNOWN_NAME.match(headers[0][1]):
        return not (place and re.match(r"(?i)\s*secrets?\b", headers[0][1]))
    return len(headers) > 1 and not place


def read_twee(text: str) -> Source:
    text = fenced[2] if (fenced := _FENCED.fullmatch(text.strip())) else text
    headers = list(islice(_HEADER.finditer(text), MOST_PASSAGES + 1))
    if len(headers) > MOST_PASSAGES:
        raise too_many_places()
    source = Source()
    if text[: headers[0].start()].strip():
        source.remarks.append("What stands before the first passage is left out.")
    for header, following in zip(headers, [*headers[1:], None], strict=True):
        body = text[header.end() : following and following.start()].strip("\n")
        passage = _passage(header[1], re.sub(r"(?m)^\\:\\?:", "::", body))
        if passage.name == "StoryTitle":
            source.title = passage.text.strip()
        elif passage.name == "StoryData":
            _take_data(source, passage.text)
        else:
            source.passages.append(passage)
    return source


def read_html(text: str) -> list[Source]:
    """Empty for a page with no story. A story format's own script may hold the tags, so it is skipped."""
    stories: list[Source] = []
    story, start, at = None, "", 0
    while opening := _OPENING.search(text, at):
        if not (element := _element(text, opening)):
            if story or "tw-" in opening[1].lower():
                raise _cut_short()
            break
        (attributes, inside, at), tag = element, opening[1].lower()
        if tag == "tw-storydata":
            if story:
                raise _cut_short()
            story = Source(attributes.get("name", ""), attributes.get("format", ""))
            start = attributes.get("startnode", "")
        elif story and tag == "/tw-storydata":
            stories.append(story)
            story = None
        elif story and tag == "tw-passagedata":
            name, tags = attributes.get("name", ""), tuple(attributes.get("tags", "").split())
            story.passages.append(Passage(name, unescaped(inside), tags))
            story.start = name if start and attributes.get("pid") == start else story.start
        elif story and tag != "!--" and inside.strip():
            kind = "script" if tag == "script" else "stylesheet"
            story.passages.append(Passage(f"The story's {kind}", inside, (kind,)))
        _must_fit(stories, story)
    if story:
        raise _cut_short()
    return stories


def unescaped(text: str) -> str:
    """Python refuses to read a number of thousands of digits."""
    return html.unescape(re.sub(r"&#(?=\d{9})", "&amp;#", text))


def attributes_in(tag: str) -> dict[str, str]:
    return {name.lower(): unescaped("".join(value)) for name, *value in _ATTRIBUTE.findall(tag)}


def _element(text: str, opening: re.Match[str]) -> tuple[dict[str, str], str, int] | None:
    """Its attributes, what it holds and where it ends. Only the tag of a story is taken, not all of it."""
    tag, at, attributes = opening[1].lower(), opening.end(), {}
    if tag != "!--":
        if not (rest := _REST_OF_TAG.match(text, at)):
            return None
        attributes, at = attributes_in(rest[1]), rest.end()
    if tag not in _CLOSING:
        return attributes, "", at
    closing = _CLOSING[tag].search(text, at)
    return (attributes, text[at : closing.start()], closing.end()) if closing else None


def _must_fit(stories: list[Source], story: Source | None) -> None:
    if story and len(story.passages) > MOST_PASSAGES:
        raise too_many_places()
    if len(stories) > MOST_STORIES:
        raise RuleError(f"An archive holds up to {MOST_STORIES} stories. Publish the one that you want.")


def _passage(header: str, text: str) -> Passage:
    parts = _NAME_AND_TAGS.match(header)
    assert parts, "Every part of the pattern is optional"
    name, tags = (re.sub(r"\\(.)", r"\1", each or "") for each in (parts["name"], parts["tags"]))
    if header[parts.end() :].startswith("["):
        raise RuleError(f"The tags of the passage {quoted(name.strip())} are never closed. End them with ].")
    return Passage(name.strip(), text, tuple(tags.split()))


def _take_data(source: Source, text: str) -> None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        source.remarks.append("Its StoryData is not sound JSON, so check where the story starts.")
        data = dict(re.findall(r'["“](start|format)["”]\s*+:\s*+["“]([^"”\n]{1,400})["”]', text))
    source.start, source.story_format = (str(data.get(key) or "") for key in ("start", "format"))


def _cut_short() -> RuleError:
    return RuleError("This Twine story is damaged or cut short. Publish or export it again.")
