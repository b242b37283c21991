"""How a `[[link]]` is written, in a page and in an adventure."""

import re

LINK = re.compile(r"\[\[(?P<to>[^\[\]|\n]{1,400}?)(?:\\?\|(?P<label>[^\[\]\n]{0,300}))?\]\]")
# Before a link, it asks for the page's text. Straight after a word it only exclaims.
_BANG = r"(?<![\w\\])!"
EMBED = re.compile(_BANG + LINK.pattern)
LINK_OR_EMBED = re.compile(f"(?P<embeds>{_BANG})?{LINK.pattern}")
_CODE = re.compile(
    r"^(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)(?s:.*?)(?:^(?P<closed>(?P=fence))[`~]*[ \t]*$|\Z)"
    r"|(?<![`\\\w])(?P<ticks>`{1,2}+)(?!`)[^\n]{1,400}?(?<!`)(?P=ticks)(?!`)",
    re.MULTILINE,
)
_ADMONITION = re.compile(r"[`~]+[ \t]*ad-\w", re.IGNORECASE)


def blank_code(text: str) -> str:
    """Of the same length, with nothing left of what is surely code."""

    def blanked(code: re.Match[str]) -> str:
        is_code = code["ticks"] or (code["closed"] and not _ADMONITION.match(code[0]))
        return re.sub(r"[^\n]", "\0", code[0]) if is_code else code[0]

    return _CODE.sub(blanked, text) if "`" in text or "~~~" in text else text


def in_code(text: str) -> set[int]:
    """Where each link starts that stands in code."""
    blanked = blank_code(text)
    return (
        set()
        if blanked is text
        else {it.start() for it in LINK.finditer(text) if blanked[it.start()] == "\0"}
    )


def is_embed(link: re.Match[str]) -> bool:
    """For a match of `LINK`."""
    return bool(link.start() and EMBED.match(link.string, link.start() - 1))
