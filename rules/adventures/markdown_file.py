"""An adventure as Markdown. Writing what was read gives the same adventure back."""

import re
from dataclasses import replace
from itertools import islice

from rules.adventures.cues import without_fences
from rules.adventures.limits import LONGEST_ADVENTURE, LONGEST_PLACE, LONGEST_TABLE, MOST_PLACES, MOST_TABLES
from rules.adventures.saved_markdown import as_typed
from rules.adventures.values import Adventure, Pace, Place, TableText
from rules.errors import RuleError
from rules.names import checked_name, name_key, quoted

_HEADING = re.compile(r"^ {0,3}(?P<depth>##?)[^\S\n]+(?P<words>\S.*)$", re.MULTILINE)
_CLOSING = re.compile(r"\s#+$")
_MARK = re.compile(r"^<!-- on the map: ([1-9][0-9]{0,5}) -->$", re.MULTILINE)
_MOST_HEADINGS = 20_000
_TABLE = re.compile(r"table ?: ?(.+)", re.IGNORECASE)
_PACE = re.compile(
    r"^Pace: (\d{1,5}) minutes a move, (\d{1,5}) a search; wandering every (\d{1,5}), ([1-6]) in 6"
    r"(?:, on \[\[(.{1,80})\]\])?\.[ \t]*$\n*",
    re.MULTILINE,
)


def read_markdown(text: str, title: str = "") -> Adventure:
    """`title` is for a text that has none of its own."""
    return read_marked(text, title)[0]


def read_marked(text: str, title: str = "", exact: bool = False) -> tuple[Adventure, dict[int, int]]:
    """With the mark under each place's heading, by its number. No editor has touched an `exact` text."""
    if len(text) > LONGEST_ADVENTURE:
        raise RuleError(f"An adventure holds up to {LONGEST_ADVENTURE:,} characters.")
    text = text if exact else as_typed(text)
    headings = _headings(text)
    sections = [each for each in headings if each["depth"] == "##"]
    intro = text[: sections[0].start() if sections else None]
    if headings and headings[0]["depth"] == "#":
        title = _words(headings[0])
        intro = "\n\n".join(map(tidied, (intro[: headings[0].start()], intro[headings[0].end() :])))
    places: list[Place] = []
    tables: list[TableText] = []
    marks = {}
    for heading, following in zip(sections, [*sections[1:], None], strict=False):
        words, body = _words(heading), tidied(text[heading.end() : following and following.start()])
        if table := _TABLE.fullmatch(words):
            tables.append(TableText(table[1], body))
            continue
        if mark := _MARK.search(body):
            marks[len(places) + 1] = int(mark[1])
            body = tidied(body[: mark.start()] + body[mark.end() :])
        places.append(Place(len(places) + 1, words, body))
    if not places:
        raise RuleError(
            "This is not an adventure: it has no places. Begin each with ##, as in ## 1. Gate, "
            'or number its paragraphs and join them with "go to 2".'
        )
    adventure = Adventure(title or "Untitled", tidied(intro), tuple(places), tuple(tables))
    return checked(_with_pace(adventure)), marks


def write_markdown(adventure: Adventure, marked: bool = False) -> str:
    """If `marked`, an unseen comment gives each place's number, by which a map knows it."""
    parts = [_heading(f"# {adventure.title}"), _pace_line(adventure.pace), _contained(adventure.intro)]
    for place in adventure.places:
        mark = f"\n<!-- on the map: {place.number} -->" * marked
        parts += [_heading(f"## {place.heading}") + mark, _contained(place.text)]
    for table in adventure.tables:
        parts += [_heading(f"## Table: {table.name}"), _contained(table.text)]
    return "\n\n".join(filter(None, parts)) + "\n"


def checked(adventure: Adventure) -> Adventure:
    """Refuses what is past a limit, whatever kind of file it came from."""
    if len(adventure.places) > MOST_PLACES:
        raise too_many_places()
    if len(adventure.tables) > MOST_TABLES:
        raise RuleError(f"An adventure holds up to {MOST_TABLES} tables.")
    if len(write_markdown(adventure)) > LONGEST_ADVENTURE:
        raise RuleError(f"An adventure holds up to {LONGEST_ADVENTURE:,} characters.")
    for name, text, most in (
        (adventure.title, adventure.intro, LONGEST_PLACE),
        *((place.heading, place.text, LONGEST_PLACE) for place in adventure.places),
        *((table.name, table.text, LONGEST_TABLE) for table in adventure.tables),
    ):
        if len(text) > most:
            raise RuleError(f"{quoted(name)} is over {most:,} characters long. Split it in two.")
    names = [name_key(table.name) for table in adventure.tables]
    for table, name in zip(adventure.tables, names, strict=True):
        if names.count(name) > 1:
            raise RuleError(f"Two tables are called {quoted(table.name)}. Rename one.")
    return adventure


def too_many_places() -> RuleError:
    return RuleError(f"An adventure holds up to {MOST_PLACES:,} places.")


def checked_heading(typed: str) -> str:
    heading = checked_name(typed).strip("# ")
    if _TABLE.fullmatch(heading) or not heading:
        raise RuleError('A place needs a name, and it cannot begin with "Table:".')
    if re.search(r"[\[\]{}|]", heading):
        raise RuleError("No link could lead to a name with [ ], { } or | in it.")
    return heading


def checked_text(typed: str) -> str:
    """Text for one part of the file, which must not swallow or start another."""
    text = tidied(typed)
    seen = without_fences(f"{text}\n\n## end")
    if not seen.endswith("## end"):
        raise RuleError("A block of code is never closed. End it with ``` on a line of its own.")
    for heading in _HEADING.finditer(seen.removesuffix("## end")):
        if heading["depth"] == "##":
            raise RuleError(
                f"{quoted(heading[0])} would start another place. Use ### for a heading in this one."
            )
    return text


def tidied(text: str) -> str:
    """Without the spaces at the ends of lines that some editors add and others strip."""
    return "\n".join(line.rstrip() for line in text.split("\n")).strip("\n")


def _headings(text: str) -> list[re.Match[str]]:
    seen = without_fences(f"{text}\n\n.")
    headings = list(islice(_HEADING.finditer(seen), _MOST_HEADINGS + 1))
    if sum(each["depth"] == "##" for each in headings) > MOST_PLACES + MOST_TABLES:
        raise too_many_places()
    if len(headings) > _MOST_HEADINGS:
        raise RuleError(f"An adventure holds up to {_MOST_HEADINGS:,} headings.")
    if not seen.endswith(".") and (lost := re.search(r"(?m)^## .*", text[len(seen.rstrip()) :])):
        raise RuleError(f"A block of code before {quoted(lost[0])} is never closed. End it with ```.")
    return headings


def _heading(line: str) -> str:
    """Markdown drops the signs that end a heading, so one that has its own is given more."""
    return f"{line} #" if _CLOSING.search(line) else line


def _contained(text: str) -> str:
    """A table is stored as it was pasted, and so may hold what would start or swallow another part."""
    seen = without_fences(f"{text}\n\n.")
    if not seen.endswith(".") and (fence := re.search("`{3,}|~{3,}", text[len(seen.rstrip()) :])):
        text += f"\n{fence[0]}"
    starts = [each.start("depth") for each in _HEADING.finditer(seen) if each["depth"] == "##"]
    return "#".join(text[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True))


def _words(heading: re.Match[str]) -> str:
    try:
        return checked_name(_CLOSING.sub("", heading["words"].rstrip()))
    except RuleError as error:
        raise RuleError(f"The heading {quoted(heading['words'])} cannot be used. {error}") from None


def _with_pace(adventure: Adventure) -> Adventure:
    line = _PACE.search(adventure.intro)
    if line is None:
        return adventure
    pace = Pace(int(line[1]), int(line[2]), int(line[3]), int(line[4]), line[5] or "")
    return replace(adventure, intro=tidied(_PACE.sub("", adventure.intro, count=1)), pace=pace)


def _pace_line(pace: Pace) -> str:
    if pace == Pace():
        return ""
    table = f", on [[{pace.table}]]" if pace.table else ""
    wandering = f"wandering every {pace.check}, {pace.chance} in 6{table}"
    return f"Pace: {pace.move} minutes a move, {pace.search} a search; {wandering}."
