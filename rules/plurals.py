"""The singular of an English name for a group of monsters. Other languages pass through unchanged."""

import re

# The first ending that fits the whole of the last word wins.
_ENDINGS = tuple(
    (re.compile(pattern, re.IGNORECASE), singular)
    for pattern, singular in (
        (r"(.*(?:el|dwar|wol|thie|cal|hal))ves", r"\1f"),
        (r"(.*(?:kni|wi))ves", r"\1fe"),
        (r"(.*(?:zomb|pix|nix|brown|valkyr|gen|faer|kelp|selk|magp|boog|cook)ie)s", r"\1"),
        (r"(.{2,})ies", r"\1y"),
        (r"(.*m)en", r"\1an"),
        (r"(.*m)ice", r"\1ouse"),
        (r"(g)eese", r"\1oose"),
        (r"(ox|child)r?en", r"\1"),
        (r"(.*cyclop)e?s", r"\1s"),
        (r"(.*(?:fung|succub|incub|homuncul|mag|octop|coloss))i", r"\1us"),
        (r"(.*(?:ss|sh|ch|[^a]x|octopus|walrus|colossus|hero|mosquito))es", r"\1"),
        (r"(chaos|.*(?:ss|us|sis|mantis))", r"\1"),
        (r"(.{2,})s", r"\1"),
    )
)
_HEAD = re.compile(r"(.*?)([^\s-]+)((?:[\s-](?:of|at|from|with|in)[\s-].*)?)", re.IGNORECASE)


def singular(name: str) -> str:
    """`dire wolves` gives `dire wolf`, and `men-at-arms` gives `man-at-arms`."""
    parts = _HEAD.fullmatch(name)
    if parts is None:
        return name
    before, word, after = parts.groups()
    for pattern, ending in _ENDINGS:
        if match := pattern.fullmatch(word):
            one = match.expand(ending)
            return before + (one.upper() if word.isupper() else one) + after
    return name


def is_plural(name: str) -> bool:
    return singular(name) != name
