"""An undo or a redo quotes each of its steps. The log says it in one line, which opens to those."""

import re
from collections import defaultdict
from collections.abc import Sequence

from campaign.log.index import round_of
from campaign.log.lines import Line
from campaign.log.summing import reworded
from campaign.models import Event

VERBS = {"undo": "Undid", "redo": "Redid"}
_MOST_QUOTED = 2
_NUMBER = re.compile(r"Round (\d{1,9})\b")


def rounds_among(targets: Sequence[Event]) -> dict[int, list[int]]:
    """By each Event's number, the rounds that it is a step of, if their rolls are among these too."""
    rolled: dict[int | str, set[int]] = defaultdict(set)
    for event in targets:
        # One Event may run several rounds, and only its lines say which.
        heads = (line["text"] for line in event.lines if line["kind"] == "round" and not line["about"])
        numbers = {int(found[1]) for text in heads if (found := _NUMBER.match(text))}
        rolled[event.group] |= numbers
        if key := round_of(event):
            rolled[key] |= numbers
    return {each.number: sorted(rolled[each.group] or rolled[round_of(each)]) for each in targets}


def in_brief(lines: Sequence[Line]) -> list[Line]:
    """Give it only lines that the reader may see."""
    quotes = [line for line in lines if line["kind"] in VERBS]
    rounds = sorted({number for line in quotes for number in line["data"].get("rounds", ())})
    if not rounds and len(quotes) <= _MOST_QUOTED:
        return list(lines)
    verb = VERBS[quotes[0]["kind"]]
    others = [line["text"].removeprefix(f"{verb}: ") for line in quotes if "rounds" not in line["data"]]
    if "rounds" not in quotes[0]["data"]:
        told, text = quotes[0], f"{verb} several steps, starting with: {others[0]}"
    else:
        # It is no secret if the players are told of any of its steps.
        told = max(quotes, key=lambda line: line["to"]["others"])
        which = f"rounds {rounds[0]} to {rounds[-1]}" if rounds[1:] else f"round {rounds[0]}"
        text = f"{verb} {which}{', and what followed' * bool(others)}."
    return [reworded(told, text), *(line for line in lines if line["kind"] not in VERBS)]
