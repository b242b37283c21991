"""Usernames in any script."""

import unicodedata

from django.core.exceptions import ValidationError

# Persian and the Indic scripts spell some names with the two zero-width joiners.
SIGNS = "@.+-_\u200c\u200d"


def validate_username(name: str) -> None:
    """Unlike Django's check, this allows combining marks, without which Hindi or Thai cannot be written."""
    if not any(letter.isalnum() for letter in name) or not all(
        letter in SIGNS or unicodedata.category(letter)[0] in "LMN" for letter in name
    ):
        raise ValidationError("Use letters and digits, and . - _ + @ if you like, but no spaces.", "invalid")


def fold(name: str) -> str:
    """The form in which names are compared. SQLite ignores case only in ASCII, so it is done here."""
    return unicodedata.normalize("NFKC", name).casefold().replace("\u200c", "").replace("\u200d", "")
