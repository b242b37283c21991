"""Which Events are preparation, and so stay out of the log until someone asks for them."""

from collections.abc import Iterator, Sequence

from campaign.log.lines import Line, readers_of

# Preparation for the GMs, whoever else is told.
UPKEEP = frozenset({"campaign", "encounter", "guide", "homebrew", "notes", "picture", "setting", "skip"})
# Preparation for as long as no player is told.
UNSHARED = frozenset("adventure character creation map members night outing page quest recap wiki".split())  # noqa: SIM905
PLAY = frozenset(
    """ask award cast chat choice crafting cue deadline death declare edit effect faith fight gear gold harm
    heal identify keepsake level light loot meal move narration party passage point points potion question
    redo request resurrection reveal review revision roll round save scene search shop show speech stash
    stone stopped story table temple test time together undo vote wandering whisper xp""".split()  # noqa: SIM905
)
# It goes with whatever it was said of.
REMARK = "overrule"


def in_play_for(lines: Sequence[Line], by_gm: bool) -> set[str]:
    """The audiences, as the index names them, for whom an Event with these lines is play."""
    told = [line for line in lines if line["kind"] != REMARK] or lines
    playing = {audience for line in told for audience in _playing(line, by_gm)}
    # The GMs may read it in other words, which no player gets.
    public = any(line["to"]["others"] and not _is_upkeep(line) for line in told)
    return playing | {"gms"} if public and any(line["to"]["gms"] for line in told) else playing


def _is_upkeep(line: Line) -> bool:
    return line["kind"] in UPKEEP or "prepared" in line["data"]


def _playing(line: Line, by_gm: bool) -> Iterator[str]:
    kind, to = line["kind"], line["to"]
    # What a GM keeps from the other GMs is in their own name.
    own = by_gm and not (to["gms"] or to["others"])
    shared = to["others"] or (bool(to["users"]) and not own)
    prepares = _is_upkeep(line) or (kind in UNSHARED and not shared)
    return (each for each in readers_of(line) if not (prepares and (own or each == "gms")))
