"""The front matter of a note: its tags and aliases, and the rest as a list."""

import re
from dataclasses import dataclass, field

import yaml

from rules.markdown.passages import FRONT_MATTER

_FIELD = re.compile(r"^(?P<name>tags?|alias(?:es)?)[ \t]*:.*\n(?:[ \t-].*\n)*", re.MULTILINE | re.IGNORECASE)
_LONGEST_FIELD = 4000
_PROPERTY = re.compile(r"(?P<name>[^\s:#\[{-][^:\[{]{0,80}):(?:\s+(?P<value>.*)|$)")
_FLOW = re.compile(r"\[(?!\[[^\[])(?P<items>.*)\]")
_QUOTED = re.compile(r"""(?:^|(?<=, )|(?<=,))(?:"([^"]*+)"|'([^']*+)')(?=,|$)""")


@dataclass
class Note:
    # With the rest of its front matter, which is a secret passage.
    text: str
    tags: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)


def read(text: str) -> Note:
    """A field that is not a plain list of names stays in the front matter."""
    note, front = Note(text), FRONT_MATTER.match(text)
    if front is None:
        return note
    tried: set[bool] = set()

    def take(found: re.Match[str]) -> str:
        is_tags = found["name"].lower().startswith("tag")
        names = None if is_tags in tried else _names(found[0], "[, ]" if is_tags else ",")
        tried.add(is_tags)
        if names is None:
            return found[0]
        (note.tags if is_tags else note.aliases).extend(names)
        return ""

    rest, after = _FIELD.sub(take, front["fields"]), text[front.end() :]
    note.text = f"---\n{rest}---{after}" if rest.strip() else after.strip()
    return note


def as_list(fields: str) -> str:
    """As Markdown. It goes by lines, since a bare `[[link]]` and much else that people type is not YAML."""
    rows: list[list[str]] = []
    for line in filter(str.strip, fields.split("\n")):
        if found := _PROPERTY.match(line):
            name = re.sub(r"[^\w\s]", r"\\\g<0>", found["name"].strip("\"' "))
            rows.append([f"**{name}** ", _value(found["value"] or "")])
        elif rows:
            is_item = line.lstrip().startswith("- ")
            between = ("," * is_item + " ") * (len(rows[-1]) > 2 or bool(rows[-1][1]))
            rows[-1].append(between + _value(line.strip().removeprefix("- ")))
        else:
            rows.append(["", line.strip()])
    return "\n".join(f"- {''.join(row)}" for row in rows)


def _value(source: str) -> str:
    source = source.strip()
    if flow := _FLOW.fullmatch(source):
        source = flow["items"].strip()
    return "" if source in ("|", "|-", ">", ">-") else _QUOTED.sub(r"\1\2", source)


def _names(source: str, between: str) -> list[str] | None:
    if len(source) > _LONGEST_FIELD:
        return None
    try:
        # People write `tags: #inn`, which YAML would take for a comment. The base loader makes only text.
        (value,) = yaml.load(re.sub(r"#(?=\w)", "", source), yaml.BaseLoader).values()
    except (yaml.YAMLError, AttributeError, ValueError, RecursionError):
        return None
    names = re.split(between, value) if isinstance(value, str) else value
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        return None
    tidied = (" ".join(name.replace(",", " ").split()) for name in names)
    return [name for name in tidied if name and name.isprintable()]
