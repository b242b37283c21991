"""Parting a passage's prose from the markup of Harlowe, SugarCube, Chapbook and Snowman, in one pass.

Nothing is run, so no condition can be known: text that hangs on one is kept from players, and its links stay
open. Markup that is never closed takes the rest of the passage, so that no code is read aloud.
"""

import re
from collections.abc import Callable

from rules.adventures.stories import twine_signs as signs
from rules.adventures.stories.twine_files import attributes_in
from rules.adventures.stories.twine_links import (
    embedded_by,
    included_by,
    link_of_insert,
    link_of_macro,
    parted,
    strings_in,
)
from rules.adventures.stories.twine_page import GAP, Page
from rules.adventures.stories.writing import cleaned, is_cue

# It stands for a value that the story would have printed.
UNKNOWN = "…"


def read_passage(text: str, story_format: str, is_passage: Callable[[str], bool]) -> Page:
    """`story_format` is in small letters, and may be empty."""
    page = _read(cleaned(text), story_format, is_passage, False)
    if "(else:" in text and not page.aloud.strip():
        other = _read(cleaned(text), story_format, is_passage, True)
        # A cue in such a branch would run every time.
        return other if other.cues == page.cues else page
    return page


def _read(text: str, story_format: str, is_passage: Callable[[str], bool], shows_else: bool) -> Page:
    page = Page()
    reader = _Reader(page, story_format, is_passage)
    reader.shows_else = shows_else
    if story_format == "chapbook":
        _read_chapbook(reader, text)
    else:
        if story_format == "snowman":
            text = re.sub(r"(?m)^[ \t]*//(.*)$", r"<!--\1 -->", text)
        reader.read(text)
    page.end_withheld()
    return page


def _read_chapbook(reader: "_Reader", text: str) -> None:
    """Variables come before a line of two hyphens, and a modifier holds until the next."""
    page = reader.page
    if variables := signs.VARS.match(text):
        page.note("macro", variables[1])
        text = text[variables.end() :]
    first, *rest = signs.MODIFIER.split(text)
    reader.read(first)
    for modifier, words in zip(rest[::2], rest[1::2], strict=True):
        names = set(re.findall(r"(?:^|;)\s*+([\w.]+)", modifier.lower()))
        page.note("macro", f"[{modifier}]")
        if names & {"javascript", "css"}:
            page.note("script", words)
        elif names & {"note", "n.b.", "todo", "fixme"}:
            page.note("comment", words)
        else:
            page.open("modifier", hides=bool(names & {"if", "unless", "else", "ifnever"}))
            reader.read(words)
            page.close("modifier")


class _Reader:
    """Each sign has a method of its name, which may move `at` past more than the sign."""

    def __init__(self, page: Page, story_format: str, is_passage: Callable[[str], bool]) -> None:
        self.page, self.story_format, self.is_passage = page, story_format, is_passage
        self.text, self.at, self.last_angles, self.is_inner = "", 0, -1, False
        # What the macros before a hook ask of it: where it would begin, whether it hides, and its label.
        self.hook = (-1, False, "")
        self.hidden_hooks: set[int] = set()
        # Whether to read an `(else:)` that holds with no variable set, and whether the next one would.
        self.shows_else = self.else_holds = False
        self.closed: set[str] = set()
        self.temporary: set[str] = set()

    def read(self, text: str) -> None:
        self.text, self.at, self.hook = text, 0, (-1, False, "")
        self.hidden_hooks, self.last_angles = _named_hidden_behind(text), text.rfind(">>")
        self.closed = {"".join(each) for each in re.findall(r"<<(?:/|end)([\w-]++)>>|(\*/|%/)", text)}
        while found := signs.SIGN.search(text, self.at):
            words = text[self.at : found.start()]
            self.page.say(re.sub(r"\s+", " ", words) if self.page.is_open("}") else words)
            self.at = found.end()
            getattr(self, f"_{found.lastgroup}")(found)
        self.page.say(text[self.at :])

    def _through(self, found: re.Match[str], closer: str) -> str:
        end = re.compile(closer, re.IGNORECASE).search(self.text, self.at)
        self.at = end.end() if end else len(self.text)
        return self.text[found.start() : self.at]

    def _first_alone(self, found: re.Match[str]) -> None:
        self.at = found.start() + 1
        self.page.say(found[0][0])

    def _comment(self, found: re.Match[str]) -> None:
        closer = {"<!--": "-->", "/*": "*/", "/%": "%/"}[found[0]]
        if closer == "-->" or closer in self.closed:
            self.page.drop("comment", self._through(found, re.escape(closer)))
        else:
            self._first_alone(found)

    def _template(self, found: re.Match[str]) -> None:
        source = self._through(found, "%>")
        self.page.drop("macro", source, UNKNOWN if source[2:3] in ("=", "-") else GAP)
        code = source[2:].removesuffix("%>").strip()
        if code.startswith("}"):
            self.page.close("%")
        if code.endswith("{"):
            self.page.open("%", hides=True)

    def _angled(self, found: re.Match[str]) -> None:
        name, page = found["angled_name"].lower(), self.page
        if found.start() > self.last_angles and self.story_format != "sugarcube":
            self.page.say(found[0])
            return
        if name == "script":
            page.drop("script", self._through(found, "<</script>>"))
            return
        end = next((it for it in signs.IN_ANGLED.finditer(self.text, self.at) if it[0] == ">>"), None)
        arguments, self.at = self.text[self.at : end and end.start()], end.end() if end else len(self.text)
        if name.startswith(("/", "end")):
            page.close("<<" + name.removeprefix("/").removeprefix("end"))
            page.say(GAP)
            return
        if name in ("else", "elseif", "case", "default"):
            page.end_withheld()
        label = self._macro(name, arguments, self.text[found.start() : self.at])
        if name in ("if", "switch", "for") or name in self.closed:
            page.open(f"<<{name}", name in signs.CONDITIONS | signs.SILENT, label)

    def _round(self, found: re.Match[str]) -> None:
        name, depth = re.sub("[-_]", "", found["round_name"].lower()), 1
        if self.story_format != "harlowe" and not signs.HARLOWE.fullmatch(name):
            self._first_alone(found)
            return
        self.at = len(self.text)
        for part in signs.IN_ROUND.finditer(self.text, found.end()):
            if not (depth := depth + (part[0] == "(") - (part[0] == ")")):
                self.at = part.end()
                break
        arguments = self.text[found.end() : self.at - 1]
        label = self._macro(name, arguments, self.text[found.start() : self.at])
        self._attach(found, name in signs.CONDITIONS and not self._is_shown(name, arguments), label)

    def _is_shown(self, condition: str, arguments: str) -> bool:
        if not self.shows_else or self.page.is_hiding:
            return False
        held, fails = self.else_holds, bool(signs.FALSE_AT_FIRST.fullmatch(arguments.strip()))
        self.else_holds = fails and (condition == "if" or (condition == "elseif" and held))
        return held and condition == "else"

    def _macro(self, name: str, arguments: str, source: str) -> str:
        """Gives the words that a reader would click to see what it holds."""
        self.page.drop("macro", source, UNKNOWN if name in signs.PRINTS else GAP)
        self.temporary.update(re.findall(r"(?<![\w$])_\w+", arguments))
        self.page.includes += included_by(name, arguments)
        if link := link_of_macro(name, arguments):
            self._link(*link)
            return ""
        return self._plain("".join(strings_in(arguments)[:1])) if signs.CLICKED.fullmatch(name) else ""

    def _attach(self, found: re.Match[str], hides: bool, label: str = "") -> None:
        """Harlowe lets several macros, and then a name, stand before one hook."""
        if attached := signs.ATTACHED.match(self.text, self.at):
            _, hid, labelled = self.hook if self.hook[0] == found.start() else (0, False, "")
            self.at = attached.end()
            self.hook = (self.at, hides or hid, label or labelled)

    def _named(self, found: re.Match[str]) -> None:
        self._attach(found, hides=found[0].endswith(")"))

    def _variable(self, found: re.Match[str]) -> None:
        if found[0][0] == "_" and found[0].partition(".")[0] not in self.temporary:
            self.page.say(found[0])
        elif self.text.startswith("[", self.at) and not signs.BRACKETED.match(self.text, self.at):
            self.page.drop("macro", found[0])
            self._attach(found, hides=True)
        else:
            self.page.drop("macro", found[0], UNKNOWN)

    def _sign(self, found: re.Match[str]) -> None:
        sign, page, is_harlowe = found[0], self.page, self.story_format in ("harlowe", "")
        attached = self.hook[0] == found.start()
        if sign == "[" and (attached or self.story_format == "harlowe" or found.start() in self.hidden_hooks):
            _, hides, label = self.hook if attached else (0, False, "")
            page.open("]", hides or found.start() in self.hidden_hooks, label)
            while self.text.startswith("=", self.at):
                self.at += 1
        elif sign == "{" and is_harlowe:
            page.open("}")
        elif page.is_open(sign):
            page.close(sign)
            page.say(GAP)
            self.at = name.end() if (name := signs.HOOK_NAME.match(self.text, self.at)) else self.at
        else:
            page.say(sign)

    def _braces(self, found: re.Match[str]) -> None:
        if not found["cue"].startswith("reveal link:") and is_cue(found["cue"], self.page.after_link):
            self.page.cue(found[0])
        elif self.story_format == "chapbook":
            self.page.drop("macro", found[0], GAP if re.search(r"\s", found["cue"].strip()) else UNKNOWN)
            self.page.includes += embedded_by(found["cue"])
            if link := link_of_insert(found["cue"]):
                self._link(*link)
                self.page.reveals += [link[1]] * ("reveal link" in found["cue"])
        else:
            self._again_as_sign(found)

    def _again_as_sign(self, found: re.Match[str]) -> None:
        first = re.compile(".").match(self.text, found.start())
        assert first, "It was found there"
        self.at = first.end()
        self._sign(first)

    def _bracketed(self, found: re.Match[str]) -> None:
        hides = self.hook[0] == found.start() and self.hook[1]
        if found["setter"]:
            self.page.note("macro", f"[{found['setter']}]")
        self.page.open("link", hides)
        self._link(*parted(found["link"], self.is_passage))
        self.page.close("link")

    def _link(self, words: str, target: str) -> None:
        if self.is_passage(target) or not re.match(r"\s*(?:\w+://|mailto:|javascript:|data:)", target):
            self.page.link(self._plain(words) if words != target else words.strip(), target)
        else:
            self.page.drop("html", target, self._plain(words) if words != target else GAP)

    def _plain(self, words: str) -> str:
        """A link's words may hold markup, though no words of a further link."""
        if self.is_inner:
            return ""
        inner = _Reader(Page(notes=self.page.notes), self.story_format, self.is_passage)
        inner.is_inner = True
        inner.read(words)
        return " ".join(inner.page.words.split())

    def _picture(self, found: re.Match[str]) -> None:
        self.page.drop("html", found[0])
        if found["picture_to"]:
            self._link("", found["picture_to"])

    def _web(self, found: re.Match[str]) -> None:
        if self.hook[0] == found.start():
            self._again_as_sign(found)
        else:
            self.page.drop("html", found[0], GAP if found[0][0] == "!" else self._plain(found["web_words"]))

    def _tag(self, found: re.Match[str]) -> None:
        name, page = found["tag_name"].lower(), self.page
        if name in signs.CODE_TAGS:
            kind = "script" if name in ("script", "style") else "html"
            page.drop(kind, self._through(found, f"</{name}\\s*>"))
            return
        gap = "\n" if name.lstrip("/") in signs.LINE_TAGS else " " if name in ("/td", "/th") else GAP
        if name.startswith("/"):
            page.close(f"<{name[1:]}")
            page.say(gap)
            return
        page.drop("html", found[0], gap)
        attributes = attributes_in(found["rest"] or "")
        if target := attributes.get("data-passage"):
            inside = (
                "" if name in signs.EMPTY_TAGS else self._through(found, f"</{name}\\s*>")[len(found[0]) :]
            )
            self._link(inside or target, target)
        elif name not in signs.EMPTY_TAGS:
            hides = "hidden" in attributes or signs.HIDDEN_STYLE.search(attributes.get("style", ""))
            page.open(f"<{name}", bool(hides))

    def _style(self, found: re.Match[str]) -> None:
        if found["rules"]:
            self.page.drop("html", found[0])
            self.page.open("@@", bool(signs.HIDDEN_STYLE.search(found["rules"])))
        else:
            self.page.close("@@")

    def _verbatim(self, found: re.Match[str]) -> None:
        self.page.say(found["ticked"] or found["thrice"] or found["braced"])

    def _joined(self, found: re.Match[str]) -> None:
        self.page.say("")


def _named_hidden_behind(text: str) -> set[int]:
    """Where each hook opens that is hidden by a name after it, as in `[words](name|`."""
    opened, found = [], set()
    for bracket in signs.BRACKET.finditer(text):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif opened:
            start, name = opened.pop(), signs.HOOK_NAME.match(text, bracket.end())
            found |= {start} if name and name[0][0] == "(" else set()
    return found
