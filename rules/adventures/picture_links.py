"""The pictures that a text shows from files beside it, in any of the ways that editors write them."""

import html
import re
from collections.abc import Callable
from urllib.parse import unquote

_SUFFIX = re.compile(r"\.(?:png|jpe?g|webp|gif|hei[cf]|avif)$", re.IGNORECASE)
_SHOWN = re.compile(
    r"!\[\[(?P<embedded>[^\[\]|\n]{1,400}?)(?:\\?\|[^\[\]\n]{0,300})?\]\]"
    r"|<img [^<>]{0,400}?src=[\"'](?P<tagged>[^\"'<>\n]{1,400})[\"'][^<>]{0,400}>"
    r"|(?P<lead>\]\(|^ {0,3}\[[^\[\]\n]{1,100}\]: )"
    r"(?:<(?P<angled>[^<>\n]{1,400})>|(?P<bare>(?:[^()\"\n]|\([^()\n]{0,40}\)){1,400}+))",
    re.MULTILINE | re.IGNORECASE,
)
_ADDRESSED = re.compile(r"!\[[^\[\]\n]{0,400}\]\(<?((?:https?://|/)[^\s()<>]{1,400})")


def is_picture(path: str) -> bool:
    return bool(_SUFFIX.search(path))


def with_pictures(text: str, address_of: Callable[[str], str]) -> str:
    """`address_of` is given each relative path, and gives "" to leave it as it is."""

    def shown(found: re.Match[str]) -> str:
        typed = found["embedded"] or html.unescape(found["tagged"] or "") or found["angled"] or found["bare"]
        path = re.sub(r"\\([_()])", r"\1", unquote(typed.strip())).replace("\\", "/")
        address = address_of(path) if is_picture(path) and "://" not in path else ""
        if not address:
            return found[0]
        if found["lead"]:
            return found["lead"] + address + typed[len(typed.rstrip()) :]
        # The file's own name may tell what the picture does not.
        return f"![Picture]({address})"

    return _SHOWN.sub(shown, text)


def pictures_in(text: str) -> list[str]:
    """Each path or address, once."""
    found = dict.fromkeys(_ADDRESSED.findall(text))
    with_pictures(text, lambda path: found.setdefault(path) or "")
    return list(found)
