"""An adventure as Markdown. Writing what was read gives the same adventure back."""

import re
from dataclasses import replace

from rules.adventures.cues import without_fences
from rules.adventures.limits import LONGEST_ADVENTURE, LONGEST_PLACE, LONGEST_TABLE, MOST_PLACES, MOST_TABLES
from rules.adventures.values import Adventure, Pace, Place, TableText
from rules.errors import RuleError
from rules.names import checked_name, name_key, quoted

_HEADING = re.compile(r"^ {0,3}(?P<depth>##?)[^\S\n]+(?P<words>\S.*)$", re.MULTILINE)
_TABLE = re.compile(r"table ?: ?(.+)", re.IGNORECASE)
_PACE = re.compile(
    r"^Pace: (\d{1,5}) minutes a move, (\d{1,5}) a search; wandering every (\d{1,5}), ([1-6]) in 6"
    r"(?:, on \[\[(.{1,80})\]\])?\.[ \t]*$\n*",
    re.MULTILINE,
)


def read_markdown(text: str, title: str = "") -> Adventure:
    """`title` is for a text that has none of its own."""
    if len(text) > LONGEST_ADVENTURE:
        raise RuleError(f"An adventure holds up to {LONGEST_ADVENTURE:,} characters.")
    headings = list(_HEADING.finditer(without_fences(text)))
    sections = [each for each in headings if each["depth"] == "##"]
    if len(sections) > MOST_PLACES + MOST_TABLES:
        raise too_many_places()
    intro = text[: sections[0].start() if sections else None]
    if headings and headings[0]["depth"] == "#":
        title, intro = _words(headings[0]), intro[: headings[0].start()] + intro[headings[0].end() :]
    places: list[Place] = []
    tables: list[TableText] = []
    for heading, following in zip(sections, [*sections[1:], None], strict=False):
        words, body = _words(heading), tidied(text[heading.end() : following and following.start()])
        if table := _TABLE.fullmatch(words):
            tables.append(TableText(table[1], body))
        else:
            places.append(Place(len(places) + 1, words, body))
    if not places:
        raise RuleError("This is not an adventure: it has no places. Begin each with ##, as in ## 1. Gate.")
    return checked(_with_pace(Adventure(title or "Untitled", tidied(intro), tuple(places), tuple(tables))))


def write_markdown(adventure: Adventure) -> str:
    parts = [f"# {adventure.title}", adventure.intro, _pace_line(adventure.pace)]
    for place in adventure.places:
        parts += [f"## {place.heading}", place.text]
    for table in adventure.tables:
        parts += [f"## Table: {table.name}", table.text]
    return "\n\n".join(filter(None, parts)) + "\n"


def checked(adventure: Adventure) -> Adventure:
    """Refuses what is past a limit, whatever kind of file it came from."""
    if len(adventure.places) > MOST_PLACES:
        raise too_many_places()
    if len(adventure.tables) > MOST_TABLES:
        raise RuleError(f"An adventure holds up to {MOST_TABLES} tables.")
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


def _words(heading: re.Match[str]) -> str:
    try:
        return checked_name(
            heading["words"].rstrip().rstrip("#") if " #" in heading["words"] else heading["words"]
        )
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
