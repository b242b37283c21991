"""Where the text ends that Markdown, HTML, Obsidian, Discord or Foundry would hide. In doubt, later."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass

from rules.lazy import cached_property
from rules.markdown import fences
from rules.markdown.html_tags import NAMES

_HIDDEN = r"(?:secret|hidden|private|spoiler|[gd]m(?:only|note|(?![a-z])))"
# A keyboard with smart punctuation turns two hyphens into a dash.
_DASHES = "(?:--|—|–)"
_UNSEEN_COLOUR = (
    r"(?:white|snow|ivory|ghostwhite|transparent|var\(\s*--background|#(?:f[0-9a-f]){3}|#[ef]{3}f?\b"
    r"|#[0-9a-f]{6}0[0-9a-f]\b|#[0-9a-f]{3}0\b|rgba?\((?:\s*+2[45][0-9]\b[\s,]*+){3}"
    r"|hsla?\([^()]{1,30}?[\s,](?:100|9[5-9])%\s*+[)/]"
    r"|(?:rgb|hsl)a?\((?:[\s,]*+[0-9.]++(?:%|deg)?){3}[\s,/]++(?:0*+\.0|0++(?!\.)))"
)
_UNSEEN = (
    rf"(?<![\w-])(?:-webkit-text-fill-)?color\s*+[:=][\s\"']*+{_UNSEEN_COLOUR}"
    r"|\bfont(?:-size)?\s*+:\s*+(?:0*+\.[01]|0++(?!\.)|[0-3](?:\.[0-9]++)?p[xt]|1?[0-9]%)"
    r"|\ssize\s*+=[\s\"']*+0|\bvisibility\s*+:\s*+(?:hidden|collapse)|\bfilter\s*+:\s*+blur"
    r"|(?<![\w-])(?:opacity|(?:max-)?(?:height|width))\s*+:\s*+(?:0*+\.0|0++(?!\.))"
    # Ink of the colour of its paper.
    r"|(?:color|background)\s*+:\s*+(?P<ink>[#\w]++(?:\([^()<>]{1,40}\))?+)"
    r"[^<>]{0,200}?[;\s](?:background(?:-color)?|color)\s*+:\s*+(?P=ink)(?!\w)"
)
_HIDING = (
    rf"\bclass\s*+=[^<>=]{{0,200}}?\b{_HIDDEN}|\shidden(?=[\s=>])|\bdisplay\s*+:\s*+none"
    rf"|\bdata-visibility\s*+=\W{{0,3}}(?:gm|owner|none)|{_UNSEEN}"
)
SIGN = "|".join(
    (
        r"(?P<percents>%%)",
        rf"(?P<comment>(?<!\\)<!{_DASHES})",
        r"(?P<bars>\|\|)",
        rf"(?P<callout>(?:>[ \t]{{0,4}}){{1,20}}+\[!\s?(?:\w{{1,20}}\|)?{_HIDDEN}[^\]\n]{{0,40}}\][-+]?)",
        rf"(?<!\\)<(?P<tag>{NAMES})(?=\s)(?=[^<>]{{0,1000}}+>)[^<>]{{0,300}}?(?:{_HIDING})[^<>]{{0,500}}>",
        rf"(?<!\\)<(?P<fold>details)[^<>]{{0,300}}>(?=\s*+<summary[^<>]{{0,300}}>(?:<\w+>|\W){{0,9}}{_HIDDEN})",
        rf"(?P<fence>{fences.LEAD})(?P<run>`{{3,}}+|~{{3,}}+)[ \t]*+"
        rf"(?:(?P<kept>ad-{_HIDDEN})|ad-\w|(?P<query>{fences.PLUG_INS})(?![\w-]))(?=[^`\n]*+$)",
        r"(?P<reference>^[ ]{0,3}\[[^\[\]\n]{1,200}\]:[ \t]*(?:#|<>)(?!\S))",
        r"(?P<code>`+|~{3,})",
    )
)
_ANY_SIGN = re.compile(SIGN, re.IGNORECASE | re.MULTILINE)
_COMMENT_END = re.compile(f"{_DASHES}>")
_QUOTED = re.compile(r"[ \t]*+((?:>[ \t]*+)*)(.*)")
_PARAGRAPH_END = re.compile(r"\n[ \t]*\n|\Z")
_TABLE = re.compile(r"^.*\n(?P<rule>(?=.*\|)(?=.*-)[ \t|:-]++)$(?:\n.*\|.*)*", re.MULTILINE)
_NO_CELL_WALL = re.compile(r"\\\||\[\[[^\[\]]*\]\]")


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    inside: str
    closed: bool = True


class HiddenText:
    """Answers for the signs of one text. What it looks up is listed once, so a scan takes linear time."""

    def __init__(self, text: str, colons: re.Pattern[str]) -> None:
        self.text, self.colons = text, colons
        self._spent: set[int] = set()

    def span_at(self, sign: re.Match[str]) -> Span | None:
        """None if the sign opens nothing."""
        if sign["percents"]:
            return self._until(sign, re.compile("%%").search(self.text, sign.end()))
        if sign["comment"]:
            return self._until(sign, _COMMENT_END.search(self.text, sign.end()))
        if sign["run"]:
            return self._fence(sign) if sign["kept"] or sign["query"] else None
        if sign["tag"] or sign["fold"]:
            return self._element(sign)
        if sign["reference"]:
            return self._reference(sign)
        if sign["callout"]:
            return self._callout(sign)
        return self._spoiler(sign) if sign["bars"] else None

    def code_end(self, sign: re.Match[str]) -> int:
        """Past the code that the sign opens, or else past the sign. Only a fence runs over several lines."""
        if sign["run"]:
            # An admonition holds text, and the fence that closes it opens nothing.
            if ending := self._fences.get(sign.start()):
                self._spent.add(ending.start("run"))
            return sign.end()
        if sign.start() in self._spent:
            return sign.end()
        # Straight after a letter, a backtick is more likely an apostrophe.
        if self.text[sign.start() - 1 : sign.start()].isalnum():
            return sign.end()
        runs = self._runs[sign[0]]
        after = bisect_right(runs, sign.start())
        if after == len(runs):
            return sign.end()
        closer = runs[after]
        if self.text.find("\n", sign.end(), closer) < 0:
            return closer + len(sign[0]) if sign[0][0] == "`" else sign.end()
        fenced = len(sign[0]) > 2 and self._begins_line(sign.start()) and self._begins_line(closer)
        return closer + len(sign[0]) if fenced else sign.end()

    def _begins_line(self, at: int) -> bool:
        return self.text[at - 1 : at] in ("", "\n")

    def _until(self, sign: re.Match[str], closer: re.Match[str] | None) -> Span:
        if closer is None:
            return Span(sign.start(), len(self.text), self.text[sign.end() :], closed=False)
        return Span(sign.start(), closer.end(), self.text[sign.end() : closer.start()])

    def _element(self, sign: re.Match[str]) -> Span:
        depth = 1
        tags = re.compile(rf"<(/?){sign['tag'] or sign['fold']}(?:\s[^<>]*)?>", re.IGNORECASE)
        for tag in tags.finditer(self.text, sign.end()):
            depth += -1 if tag[1] else 1
            if depth == 0:
                return self._until(sign, tag)
        return self._until(sign, None)

    def _fence(self, sign: re.Match[str]) -> Span:
        if not (closer := self._fences.get(sign.start())):
            return self._until(sign, None)
        lead = re.compile(rf"^[ \t>]{{0,{len(sign['fence'])}}}", re.MULTILINE)
        inside = lead.sub("", self.text[self._line_end(sign.end()) + 1 : closer.start()])
        if sign["query"]:
            return Span(
                sign.start(), closer.end(), f"{sign['run']}text {sign['query']}\n{inside}{sign['run']}"
            )
        settings, lines = fences.admonition(inside)
        return Span(sign.start(), closer.end(), "\n".join([settings.get("title", ""), *lines]))

    def _callout(self, sign: re.Match[str]) -> Span:
        """As in Markdown, a line with too few `>` still belongs to it if it carries on a paragraph."""
        depth, at = sign[0].count(">"), self._line_end(sign.end())
        marks = re.compile(rf"^(?:[ \t]*>){{1,{depth}}} ?")
        lines = [self.text[sign.end() : at]]
        in_paragraph = True
        while at < len(self.text) and (line := _QUOTED.match(self.text, at + 1)):
            if line[1].count(">") < depth and not (in_paragraph and line[2]):
                break
            lines.append(marks.sub("", line[0]))
            at, in_paragraph = line.end(), bool(line[2])
        return Span(sign.start(), at, "\n".join(lines))

    def _reference(self, sign: re.Match[str]) -> Span:
        """Markdown's own comment, `[//]: # (words)`. It may also have its words in the square brackets."""
        end = self._line_end(sign.end())
        if self.text[sign.end() : end].rstrip()[-1:] not in (")", '"', "'"):
            end = self._paragraph_end(end)
        label = sign[0][sign[0].index("[") + 1 : sign[0].index("]")]
        return Span(sign.start(), end, self.text[sign.end() : end].strip(" \t\n()\"'") or label)

    def _paragraph_end(self, at: int) -> int:
        return self._paragraph_ends[bisect_left(self._paragraph_ends, at)]

    def _line_end(self, at: int) -> int:
        end = self.text.find("\n", at)
        return len(self.text) if end < 0 else end

    def _spoiler(self, sign: re.Match[str]) -> Span | None:
        """Bars pair off inside a paragraph. If one is left over, nobody can tell which, so all is hidden."""
        bars, start = self._bars, sign.start()
        first = bisect_left(bars, start)
        if bars[first : first + 1] != [start]:
            return None
        end = self._paragraph_end(start)
        count = bisect_left(bars, end) - first
        if count % 2 == 0:
            return self._spoiler_to(sign, bars[first + 1])
        every, odd = (places[(at := bisect_left(places, end)) : at + 1] for places in self._last_bars)
        spaced = self.text[start - 1 : start] == " " == self.text[sign.end() : sign.end() + 1]
        own = bars[first + 1 : first + count][-1:]
        closer = odd or own or ([] if spaced else every)
        return self._spoiler_to(sign, closer[0]) if closer else None

    def _spoiler_to(self, sign: re.Match[str], closer: int) -> Span:
        """If those bars turn out to stand in a comment or the like, it takes in all of that."""
        at = sign.end()
        while (inner := _ANY_SIGN.search(self.text, at)) and inner.start() < closer:
            span = self.span_at(inner) if not inner["bars"] else None
            at = span.end if span else inner.end()
            if span and at > closer:
                return Span(sign.start(), at, self.text[sign.end() : at], span.closed)
        return Span(sign.start(), closer + 2, self.text[sign.end() : closer])

    @cached_property
    def _last_bars(self) -> tuple[list[int], list[int]]:
        """The last `||` of each paragraph, and of each with one left over. A `:::secret` keeps its own."""
        paragraphs, depth, after = defaultdict(list), 0, 0
        for at in self._bars:
            for marker in self.colons.finditer(self.text, after, at):
                depth = max(depth + (1 if marker["opens"] else -1), 0)
            after = at
            if not depth:
                paragraphs[self._paragraph_end(at)].append(at)
        lots = paragraphs.values()
        return [lot[-1] for lot in lots], [lot[-1] for lot in lots if len(lot) % 2]

    @cached_property
    def _fences(self) -> dict[int, re.Match[str]]:
        return fences.pairs(self.text)

    @cached_property
    def _runs(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for run in re.finditer("`+|~{3,}", self.text):
            found[run[0]].append(run.start())
        return found

    @cached_property
    def _paragraph_ends(self) -> list[int]:
        return [end.start() for end in _PARAGRAPH_END.finditer(self.text)]

    @cached_property
    def _bars(self) -> list[int]:
        """Where each `||` is. In a row that has just its table's number of cells, they are empty cells."""
        cell_walls = set()
        for table in _TABLE.finditer(self.text):
            at, walls = table.start(), _inner_walls(table["rule"])
            for row in table[0].split("\n"):
                if _inner_walls(row) == walls:
                    cell_walls |= {at + bars.start() for bars in re.finditer(r"\|\|", row)}
                at += len(row) + 1
        return [at for bars in re.finditer(r"\|\|", self.text) if (at := bars.start()) not in cell_walls]


def _inner_walls(row: str) -> int:
    return _NO_CELL_WALL.sub("", row).strip().removeprefix("|").removesuffix("|").count("|")
