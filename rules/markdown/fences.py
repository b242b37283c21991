"""The fences that Obsidian's plug-ins read: admonitions, which are callouts, and queries."""

import re

PLUG_INS = (
    "dataview(?:js)?|datacore[a-z]{0,3}|query|tasks|bases?|leaflet|zoommap|mapview|statblock|"
    "encounter(?:-table)?|creature|button|meta-bind(?:-[a-z-]{1,20})?|templater|tracker|calendarium|"
    "aat-vertical|ccard|folder-overview"
)
LEAD = r"^[ \t>]*+(?:(?:[-*+]|[0-9]{1,9}[.)])[ \t]++)?"
_LINE = re.compile(rf"(?P<lead>{LEAD})(?P<run>`{{3,}}+|~{{3,}}+)(?P<info>[^`\n]*)$", re.MULTILINE)
_SETTING = re.compile(r"(?P<name>title|collapse|icon|color):(?P<value>.*)", re.IGNORECASE)


def pairs(text: str) -> dict[int, re.Match[str]]:
    """The closing line of each fence, by where its opening line starts. Fences may stand inside others."""
    found, waiting = {}, list[re.Match[str]]()
    for line in _LINE.finditer(text):
        if waiting and _closes(line, waiting[-1]):
            found[waiting.pop().start()] = line
        else:
            waiting.append(line)
    return found


def _closes(line: re.Match[str], opener: re.Match[str]) -> bool:
    as_deep = line["lead"].count(">") == opener["lead"].count(">")
    return as_deep and line["run"].startswith(opener["run"]) and not line["info"].strip()


def admonition(inside: str) -> tuple[dict[str, str], list[str]]:
    """Its settings, and its lines, of which those that held a setting are empty."""
    settings, lines = {}, inside.split("\n")
    for at, line in enumerate(lines):
        if not (setting := _SETTING.match(line)):
            break
        settings[setting["name"].lower()], lines[at] = setting["value"].strip(), ""
    return settings, lines


def as_callout(kind: str, inside: str) -> str:
    """Line for line."""
    settings, lines = admonition(inside)
    fold = {"open": "+", "none": "", "false": ""}.get(settings.get("collapse", "none"), "-")
    return "\n".join(f"> {line}" for line in [f"[!{kind}]{fold} {settings.get('title', '')}", *lines])
