"""The text of a file that a user brings. Every reader of such files starts here."""

import re
import unicodedata
from dataclasses import dataclass

from rules.errors import RuleError

_NOT_TEXT = "This is not text that can be read. Save the file as UTF-8."
_OF_NAMES = (
    "utf-8",
    "cp850",
    "cp852",
    "cp857",
    "cp862",
    "cp866",
    "cp737",
    "cp874",
    "cp932",
    "cp949",
    "gb18030",
    "big5hkscs",
)


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str


def decode(data: bytes, may_be_empty: bool = False) -> Decoded:
    """With composed letters and plain line ends."""
    # Few commands need it, and every start of the server would pay for it.
    import chardet  # noqa: PLC0415

    encoding = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True, max_bytes=len(data) + 1
    )["encoding"]
    if encoding is None:
        raise RuleError(_NOT_TEXT)
    try:
        text = re.sub(r"(?<!\r)\r++\n|\r", "\n", data.decode(encoding).lstrip("\ufeff").rstrip("\x1a"))
    except UnicodeDecodeError:
        raise RuleError(_NOT_TEXT) from None
    if "\0" in text:
        raise RuleError(_NOT_TEXT)
    if not (may_be_empty or text.strip()):
        raise RuleError("The file is empty.")
    return Decoded(unicodedata.normalize("NFC", text), encoding)


def encoding_of_names(names: bytes) -> str | None:
    """For the names in a zip, which Windows writes in the code pages of DOS."""
    import chardet  # noqa: PLC0415

    return chardet.detect(
        names, include_encodings=_OF_NAMES, no_match_encoding="cp850", max_bytes=len(names) + 1
    )["encoding"]
