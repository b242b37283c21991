"""A note's text as a page stores it: with links by key, and with the addresses of its pictures."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from urllib.parse import unquote

from rules.adventures.cues import cue_spans
from rules.adventures.picture_links import is_picture
from rules.markdown import passages
from rules.markdown.links import LINK, blank_code
from world.notes.files import File
from world.notes.note import Note, stem
from world.notes.vault import Vault
from world.wiki import link_names
from world.wiki.directory import Directory, Lead
from world.wiki.links import Address, folded, written

_LABEL = r"(?:\\.|[^\[\]\\\n]|\[[^\[\]\n]{0,300}+\]){0,600}+"
# People leave spaces in a path, and Notion leaves a bracket open where it cuts a long name short.
_PATH = r"<[^<>\n]{0,999}+>|[^\s)\]]{1,999}+(?<=[0-9a-f]{32}\.md)|(?:[^()\n]|\([^()\n]{0,200}+\)){0,999}+"
_REFERENCE = re.compile(
    rf"(?P<embeds>!?)(?:(?P<wiki>{LINK.pattern})"
    rf"|(?<!\\)\[(?P<words>{_LABEL})\](?:\((?P<path>{_PATH})\)|\[(?P<named>[^\[\]\n^]{{0,200}})\]))"
    r"|(?P<tag><img\s[^<>]{1,2000}+>)",
    re.MULTILINE,
)
_DEFINED = re.compile(r"^ {0,3}\[([^\[\]\n^]{1,200})\]:[ \t]*(\S.*)", re.MULTILINE)
_TITLE = re.compile(r"""\s(?:"[^"]*"|'[^']*')$""")
_ATTRIBUTE = re.compile(r"""\b(\w{1,20})=(?:"([^"]*)"|'([^']*)'|(\S+))""")
_COVER = re.compile(r"""^(?:image|cover|banner|portrait):[ \t"'!\[]*+([^\n"'\]|]+)""", re.MULTILINE)
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]+:(?! )|//|/campaigns/[0-9]|www\.", re.IGNORECASE)
# Ends the address of a link in a download whose words are its own, though they are the page's name too.
LABELLED = ' "label"'
_SIZE = re.compile(r"[0-9]{1,5}(?:x[0-9]{1,5})?")


@dataclass
class Linker:
    """`picture` gives the address of a file, or of one that is missing and only named, or else ""."""

    vault: Vault
    page_ids: Mapping[Note, int]
    directory: Directory
    picture: Callable[[File | str], str]

    def __post_init__(self) -> None:
        self.keyed = cache(lambda text: link_names.keyed(self.directory, text, ""))

    def stored(self, note: Note) -> tuple[str, list[str]]:
        """Its text, and what it links to in vain."""
        rewriting = _Rewriting(self, note)
        return rewriting.text(), list(rewriting.dead)


class _Rewriting:
    def __init__(self, linker: Linker, note: Note) -> None:
        self.linker, self.note = linker, note
        self.dead: dict[str, None] = {}
        self.defined = {name.casefold(): path for name, path in _DEFINED.findall(note.text)}

    def text(self) -> str:
        text = "".join(self._parts(self.note.text))
        front = passages.FRONT_MATTER.match(self.note.text)
        cover = _COVER.search(front["fields"]) if front and not self.note.downloaded else None
        path = cover[1].strip() if cover and not _foreign(cover[1]) else ""
        found = self.linker.vault.find(path, self.note, True) if is_picture(path) else None
        address = self.linker.picture(found if isinstance(found, File) else path) if path else ""
        if (
            address
            and f"]({address})" not in passages.without(text)
            and (front := passages.FRONT_MATTER.match(text))
        ):
            return f"{front[0]}\n\n![Picture]({address})\n\n{text[front.end() :].lstrip()}".strip()
        return text

    def _parts(self, text: str) -> Iterator[str]:
        """A link in a cue means a monster, a table or the like, whatever a note is called."""
        at, blanked = 0, blank_code(text)
        for start, end in cue_spans(text) if "{" in text else ():
            yield self._rewritten(text[at:start], blanked[at:start])
            yield self.linker.keyed(text[start:end])
            at = end
        yield self._rewritten(text[at:], blanked[at:])

    def _rewritten(self, text: str, blanked: str) -> str:
        return _REFERENCE.sub(lambda it: it[0] if blanked[it.start()] == "\0" else self._reference(it), text)

    def _reference(self, found: re.Match[str]) -> str:
        # To lose a marker would be to lose the start or the end of a secret.
        if any(not sign["code"] for sign in passages.ANY_SIGN.finditer(found[0])):
            return found[0]
        if found["wiki"]:
            return self._wiki_link(found)
        if found["tag"]:
            given = {name.lower(): html.unescape("".join(it)) for name, *it in _ATTRIBUTE.findall(found[0])}
            words = re.sub(r"[\[\]|\n]", " ", given.get("alt", ""))
            words += f"|{given['width']}" if _SIZE.fullmatch(given.get("width", "")) else ""
            return self._markdown_link(given.get("src", ""), words, True) or found[0]
        path = found["path"]
        if path is None:
            path = self.defined.get((found["named"] or found["words"]).casefold(), "")
        if "![" in found["words"]:
            picture = _REFERENCE.sub(self._reference, found["words"])
            link = self._markdown_link(path, "", False)
            return (
                f"{picture} {link}"
                if link
                else f"[{picture}]{found[0][found.end('words') + 1 - found.start() :]}"
            )
        return self._markdown_link(path, found["words"], bool(found["embeds"])) or found[0]

    def _wiki_link(self, found: re.Match[str]) -> str:
        to, label, embeds = found["to"].strip(), found["label"] or "", found["embeds"]
        path, _, heading = (part.strip() for part in to.partition("#"))
        target = self.linker.vault.find(path, self.note, False) if path else None
        if isinstance(target, Note):
            alias = next((each for each in target.facts.aliases if folded(each) == folded(path)), "")
            # Obsidian adds these labels by itself, and they would tell players a hidden page's name.
            if label != to and (name := name_in(label, "", [target.facts.title, *target.facts.aliases])):
                alias, label = name if name != target.facts.title else "", ""
            return embeds + self._to_note(target, heading, alias, label)
        if (target or is_picture(path)) and (address := self.linker.picture(target or path)):
            bar = r"\|" if r"\|" in found[0] else "|"
            words = f"Picture|{label}" if _SIZE.fullmatch(label) else label.replace(r"\|", "|") or "Picture"
            return f"{embeds}[{words.replace('|', bar)}]({address})"
        return embeds + self._beyond_the_notes(to, "" if path.endswith(f"/{label}") else label)

    def _markdown_link(self, typed: str, words: str, embeds: bool) -> str:
        """Empty if it is to stay as it is."""
        labelled = typed.endswith(LABELLED)
        typed = _TITLE.sub("", typed.strip()).strip().removeprefix("<").removesuffix(">")
        plain = re.sub(r"\\([_() ])", r"\1", typed).replace("\\", "/")
        path, _, heading = (unquote(part).strip() for part in plain.partition("#"))
        target = self.linker.vault.find(path, self.note, True) if path and not _foreign(path) else None
        if not target and (_ELSEWHERE.match(typed) or not typed):
            # Pages draw no picture from another host, which would learn who reads them.
            linked = embeds and typed.startswith("http") and not self.note.downloaded
            return f"[{words or 'Picture'}]({typed})" if linked else ""
        if not isinstance(target, Note) and (target or is_picture(path)):
            address = self.linker.picture(target or path)
            name = path.rpartition("/")[2]
            # The file's own name may tell what the picture does not.
            words = "Picture" if unquote(words) in ("", name, name.rpartition(".")[0]) else words
            if address:
                return f"{'!' * embeds}[{words}]({address})"
        label = re.sub(r"\\([^\w\s])", r"\1", words).translate(str.maketrans("[]", "()"))[:300]
        marks = re.match(r"(\*\*?|__?|`|~~)(.+)\1$", label) if words[:1] != "\\" else None
        mark, label = (marks[1].strip("`"), marks[2]) if marks else ("", label)
        if isinstance(target, Note):
            name = "" if labelled else name_in(label, heading, [target.facts.title, *target.facts.aliases])
            link = self._to_note(
                target, heading, name if name != target.facts.title else "", "" if name else label
            )
        else:
            link = self._beyond_the_notes(
                _bare(stem(path.rpartition("/")[2]) + f"#{heading}" * bool(heading)), label
            )
        return f"{mark}{'!' * embeds}{link}{mark}"

    def _to_note(self, target: Note, heading: str, alias: str, label: str) -> str:
        key = f"page:{self.linker.page_ids[target]}"
        return written(Address(key, alias=_bare(alias).replace("#", " "), heading=_bare(heading)), label)

    def _beyond_the_notes(self, to: str, label: str) -> str:
        link = self.linker.keyed(written(to or "Untitled", label))
        stored = LINK.fullmatch(link)
        if not (to.startswith("#") or (stored and Address.of(stored["to"]).key)):
            self.dead[to] = None
        return link


def name_in(label: str, heading: str, names: list[str]) -> str:
    """The name that a link with no label would have been typed by, to read like this."""
    return next((name for name in names if Lead(None, name, heading).words == label), "")


def _foreign(path: str) -> bool:
    return bool(_ELSEWHERE.match(path)) and "notion." not in path


def _bare(words: str) -> str:
    return re.sub(r"[\[\]|\n\0]", " ", words)[:200]
