"""File names that keep their script and are safe on Windows, macOS and Linux."""

import re
import unicodedata

FORBIDDEN = re.compile(r'[<>:"/\\|?*#%^\[\]]')
DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)", re.IGNORECASE)
# Persian and the Indic scripts are spelt with these, though they are invisible.
JOINERS = "\u200c\u200d"
MOST_BYTES = 120


def safe_name(title: str) -> str:
    text = FORBIDDEN.sub(" ", unicodedata.normalize("NFC", title))
    text = "".join(each if each.isprintable() or each in JOINERS else " " for each in text)
    text = " ".join(text.split()).encode()[:MOST_BYTES].decode(errors="ignore").strip(". ")
    return f"_{text}" if DEVICE.match(text) else text or "Untitled"


class Folder:
    """Gives out paths that differ even where the file system ignores case."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._taken: set[str] = set()

    def path_for(self, title: str) -> str:
        stem = name = safe_name(title)
        copy = 1
        while name.casefold() in self._taken:
            copy += 1
            name = f"{stem} ({copy})"
        self._taken.add(name.casefold())
        return f"{self.name}/{name}.md"
