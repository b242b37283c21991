"""How `[[links]]` are written. They are typed by name and stored by key, so they survive renaming.

Stored, what stands before any `|label` is one of these, with any `#heading` after it:

    page:7          Its title, for those who may know of it. Also `character:7`
    god:Name        An entry of the Book. Also `monster:Name` and `item:Name`
    map:7~Caves     With its name then, for a GM once it is gone. Also `encounter`, `table` and `adventure`
    page:7=Vessa    The same, but players have had these words, so they stay if the page is hidden
    page:7~Vess     Typed by this alias, which is as secret as the page
    wanted:Vessa    A GM's link to a page that is not written yet. With a label, the title is kept back
    Vessa           A player's link to one

With `!` before it, a link to a page embeds that page.
"""

import re
import unicodedata
from dataclasses import dataclass

from rules.markdown.links import is_embed

WANTED = "wanted:"
# What a reader gets in place of a name that they may not know.
UNNAMED = "…"
# A name means one of these, in this order, only if no page, character, god or monster has it.
FURTHER = ("encounter", "table", "adventure", "map", "item")
_KEYED = re.compile(
    r"(?P<key>(?:page|character|encounter|table|adventure|map):[0-9]{1,18})"
    r"(?:=(?P<words>[^#]*)|~(?P<alias>[^#]*))?(?:#(?P<heading>.*))?"
    r"|(?P<entry>(?:god|monster|item):.+)"
)


@dataclass(frozen=True)
class Address:
    """What stands before a link's label. It has a `key`, or else only `words` as they were typed."""

    key: str = ""
    words: str = ""
    alias: str = ""
    heading: str = ""
    by_gm: bool = False

    @classmethod
    def of(cls, to: str) -> "Address":
        if keyed := _KEYED.fullmatch(to):
            parts = keyed.groupdict("")
            return cls(parts["key"] or parts["entry"], parts["words"], parts["alias"], parts["heading"])
        return cls(words=to.removeprefix(WANTED).strip(), by_gm=to.startswith(WANTED))

    def __str__(self) -> str:
        if not self.key:
            return WANTED * self.by_gm + self.words
        name = f"={self.words}" if self.words else f"~{self.alias}" if self.alias else ""
        return self.key + name + (f"#{self.heading}" if self.heading else "")

    @property
    def kind(self) -> str:
        return self.key.partition(":")[0]

    def parts(self) -> tuple[str, str]:
        """The name and heading in its words, without the folders and ending of a note's file."""
        path, _, heading = self.words.partition("#")
        return path.rpartition("/")[2].strip().removesuffix(".md"), heading.strip()

    @property
    def indexed(self) -> str:
        """As the table of links holds it."""
        return self.key[:220] or self.words[:220]


def written(to: object, label: str | None) -> str:
    return f"[[{to}|{label}]]" if label else f"[[{to}]]"


def own_words(link: re.Match[str]) -> str:
    """What any reader gets of a stored link, whatever it leads to."""
    if is_embed(link) and (Address.of(link["to"]).by_gm or Address.of(link["to"]).key):
        return ""
    return link["label"] or Address.of(link["to"]).parts()[0]


def name_key(name: str) -> str:
    """As the tables of names and links hold it. Folding can make a name longer."""
    return folded(name)[:220]


def folded(name: str) -> str:
    if name.isascii():
        return " ".join(name.lower().split())
    letters = unicodedata.normalize("NFKD", " ".join(name.split())).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
