"""Finding things by name as people type it, and suggesting a name when none matches."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from rules.errors import RuleError

_ARTICLE = re.compile(r"^the[\s_-]+")
_IGNORED = re.compile(r"[\s_\-‐‑–—'‘’ʼ`\u200b\ufeff]+")
MAX_NAME = 80
_LONGEST_QUOTE = 60
_MOST_LISTED = 14
_NUMBERED = re.compile(r"(.*) (\d{1,6})")


def name_key(name: str) -> str:
    """What is left of a name without case, spaces, hyphens, apostrophes or a leading "The"."""
    folded = unicodedata.normalize("NFKC", name).casefold().strip()
    return _IGNORED.sub("", _ARTICLE.sub("", folded))


def name_keys(name: str) -> tuple[str, ...]:
    """The keys that a known name answers to: "TheSpirit" has no space to mark off its article."""
    key = name_key(name)
    return (key, f"the{key}") if _ARTICLE.match(name.casefold()) else (key,)


def find_name(typed: str, known: Iterable[str]) -> str | None:
    key = name_key(typed)
    return next((name for name in known if key in name_keys(name)), None)


def nearest_name(typed: str, known: Iterable[str], guess: bool = True) -> str | None:
    """A likely misspelling. A `guess` may also be a name that holds what was typed, or is half like it."""
    by_key = {name_key(name): name for name in known}
    key = name_key(typed[:_LONGEST_QUOTE])
    matches = get_close_matches(key, by_key, n=1, cutoff=0.75)
    if guess and not matches:
        holding = [other for other in by_key if len(key) > 2 and key in other]
        matches = holding or get_close_matches(key, by_key, n=1, cutoff=0.55)
    return by_key[matches[0]] if matches else None


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not name:
        raise RuleError("A name cannot be blank.")
    if len(name) > MAX_NAME:
        raise RuleError(f"A name can be at most {MAX_NAME} characters long.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise RuleError("A name cannot hold control characters.")
    return name


def quoted(typed: str) -> str:
    """Someone's text, made short and printable enough to sit in a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in typed[:_LONGEST_QUOTE])
    return f'"{shown}…"' if len(typed) > _LONGEST_QUOTE else f'"{shown}"'


def unknown_name(typed: str, known: Iterable[str], what: str) -> RuleError:
    names = list(known)
    message = f"There is no {what} called {quoted(typed)}."
    if nearest := nearest_name(typed, names):
        message += f' Did you mean "{nearest}"?'
    elif 0 < len(names) <= _MOST_LISTED:
        message += f" Choose from {', '.join(names)}."
    return RuleError(message)


def match_name(typed: str, known: Iterable[str], what: str) -> str:
    """The known name that was meant, or a refusal with a hint. `what` is a noun such as "race"."""
    names = list(known)
    found = find_name(typed, names)
    if found is None:
        raise unknown_name(typed, names, what)
    return found


def name_and_number(name: str) -> tuple[str, int]:
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, 1)


def listed(names: Iterable[object]) -> str:
    *most, last = [str(name) for name in names] or ["nobody"]
    return f"{', '.join(most)} and {last}" if most else last
