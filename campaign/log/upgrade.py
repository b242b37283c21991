"""Release 0.1.0 stored only sentences. This reads their data back, for its databases and its archives."""

import re
from collections.abc import Iterable
from typing import Any

from campaign.log.lines import named_in

Names = Iterable[tuple[int, str]]

_DATA = {
    "fight": "A (?:fight|conflict) begins: (?P<begins>.*)|The (?:conflict ends: |fight ends.*)(?P<ends>.*)",
    "xp": r"(?P<name>.+?) (?P<sign>gains|loses) (?P<xp>[\d,]+) XP: ",
    **dict.fromkeys(("character", "undo", "redo"), r".*played by (?P<player>\S+)\.$"),
    "reveal": "Revealed in “(?P<page>.*?)”: (?P<quote>.*)",
}
_TITLED = ("page", "quest", "reveal", "show", "map", "recap")
# The rules that a waiting cast or a declaration is checked against again. A group holds whom it was for.
_RULES = {
    "unable": "(.+) is .+, and can do nothing",
    "in_ritual": "(.+) is busy with the ritual",
    "unwilling": "A ritual's target must be .+?, and (.+) is not",
    "stunned": "(.+) is stunned",
    "too_little_ess": "Too little ESS: (.+) has",
    "whole_score": ".+ would take all of (.+)'s ESS",
    "wrong_target": r".+ works only on .+, and so not on (.+)\.",
    "too_little_xp": "(.+) lacks the .+ XP",
    "ritual_in_fight": "A ritual cannot be held in a fight",
    "unknown_power": ".+ does not know",
    "too_heavy": ".+ and the pocket holds",
    "pack_dropped": ".+ pack is dropped",
    "no_weapon": ".+ weapon at hand to coat",
    "own_fire": "It takes someone else",
    "stored": ".+ is stored",
    "stone_full": ".+ among them",
    "stone_resting": ".+ works once in 24 hours",
    "in_fight": ".+ is in a fight",
}


def upgraded_line(line: dict[str, Any], names: Names) -> dict[str, Any]:
    if line.keys() >= {"about", "data"}:
        return line
    text, kind = line["text"], line["kind"]
    found = re.match(_DATA.get(kind, ""), text, re.DOTALL)
    data: dict[str, Any] = (
        {key: it for key, it in found.groupdict().items() if it is not None} if found else {}
    )
    if "xp" in data:
        data["xp"] = int(data["xp"].replace(",", "")) * (1 if data.pop("sign") == "gains" else -1)
    if kind in _TITLED:
        # A title may hold quotation marks of its own, so any two may be those around it.
        opens, closes = ([at for at, sign in enumerate(text) if sign == mark][:20] for mark in "“”")
        data["titles"] = [text[start + 1 : end] for start in opens for end in closes if start < end]
    return {"about": named_in(text, names), "data": data} | line


def upgraded_waivers(overruled: list[Any], names: Names) -> list[Any]:
    ids = {name: pk for pk, name in names}
    return [each for each in overruled if not isinstance(each, str)] + [
        {"rule": rule, "of": ids.get(found[1]) if found.groups() else None}
        for sentence in overruled
        for rule, pattern in _RULES.items()
        if isinstance(sentence, str) and (found := re.match(pattern, sentence))
    ]
