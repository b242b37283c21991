"""Stocking a bare floor plan for the narrator, which reads out what a GM would put in their own words."""

import re
from dataclasses import replace
from random import Random

from rules.adventures.floor_words import WALLS
from rules.adventures.shapes import DoorKind
from rules.adventures.stocking import words
from rules.adventures.stocking.rooms import Filling, Writer, choose_fillings, deck, written
from rules.adventures.stocking.stores import Band, Deed, Haul, Stores
from rules.adventures.values import Adventure, Pace, Place, TableText

VICTORY = "victorious"
# Wounds take hours to mend, and a rest that is always broken is none.
_PACE = Pace(check=60)
_LONGEST_STORY = 1_000
_WAY_OUT = re.compile(r"^- \[\[end:\w+\|(.*)\]\](.*)$", re.MULTILINE)
_HINTS = (
    "A thin draught comes from the {} wall, where there is no door.",
    "Scratches curve across the floor at the foot of the {} wall.",
    "Footprints in the dust lead straight up to the {} wall, and stop.",
    "The mortar of the {} wall is newer than the rest.",
)
_COMING = ("Something comes the other way.", "You have been followed.", "Something was lying in wait.")
_OMENS = ("A door slams, somewhere behind you.", *words.OMENS[1:])


def stock_for_narrator(plan: Adventure, stores: Stores, seed: int) -> Adventure:
    """`plan` is as `one_page` gives it. The first paragraph of its introduction is read out at the start.

    Its notes are dropped: they promise keys, locks and treasure that only a GM could play.
    """
    chance = Random(f"stock {seed}")
    plan = replace(plan, places=tuple(map(_without_notes, plan.places)))
    filled, writer = choose_fillings(plan, chance), _Teller(stores, chance)
    boss = stores.boss.seen.partition(" and ")[0] * (Filling.BOSS in filled.values())
    places = [
        written(place, *writer.room(filled[place.number])) if place.number in filled else place
        for place in plan.places
    ]
    hints = deck(_HINTS, chance)
    places = [_hinted(place, next(hints)) for place in places]
    places[0] = _as_start(places[0], plan.intro.partition("\n\n")[0], boss)
    places = [_with_endings(place, boss) for place in places]
    return replace(plan, places=tuple(places), tables=(writer.wanderers(),), pace=_PACE)


class _Teller(Writer):
    """What happens once is said by a cue, so that a room's own text holds on every visit."""

    def room(self, filling: Filling) -> tuple[str, str]:
        if filling is Filling.BOSS:
            fall = "The master of this place has fallen. All that is left is to get out alive."
            meeting = self._meeting(self.chance.choice(words.THRONES), self.stores.boss, Haul.HOARD)
            cues = [*meeting, self.stores.rewards[Deed.BOSS], f"set {VICTORY}", _say(fall)]
        elif filling in (Filling.FIGHT, Filling.GUARDED):
            haul = Haul.POCKETS if filling is Filling.FIGHT else Haul.CACHE
            cues = [*self._meeting(next(self.lairs), next(self.bands), haul), self.stores.rewards[Deed.FIGHT]]
        elif filling is Filling.TRAP:
            hazard, trap = next(self.traps)
            cues = [_say(f"A trap! {trap}"), self.stores.traps[hazard], self.stores.rewards[Deed.TRAP]]
        elif filling is Filling.COMFORT:
            cues = [_say(self.chance.choice(words.COMFORTS)), self.stores.comfort]
        else:
            cues = [] if filling is Filling.QUIET else self._finding(filling)
        return next(self.sights), " ".join(f"{{{cue}}}" for cue in cues)

    def wanderers(self) -> TableText:
        foes = deck(self.stores.wanderers, self.chance)
        met = (f"{way} {{fight {next(foes)}}} {{{self.stores.rewards[Deed.FIGHT]}}}" for way in _COMING)
        rows = [*self.chance.sample(_OMENS, 3), *met]
        return TableText("Wanderers", "\n".join(f"{face}. {row}" for face, row in enumerate(rows, 1)))

    def _meeting(self, sight: str, band: Band, haul: Haul) -> list[str]:
        return [_say(sight.format(band.seen)), f"fight {band.foes} then loot {next(self.hauls[haul])}"]

    def _finding(self, filling: Filling) -> list[str]:
        sight, where = next(self.caches)
        cues = [_say(f"{sight} You look {where}.")]
        if filling is Filling.WARDED:
            hazard, ward = next(self.wards)
            cues += [_say(f"A trap! {ward}"), self.stores.traps[hazard], self.stores.rewards[Deed.TRAP]]
        return [*cues, f"loot {next(self.hauls[Haul.HOARD if filling is Filling.SECRET else Haul.CACHE])}"]


def _say(sentences: str) -> str:
    return f'say "{sentences}"'


def _without_notes(place: Place) -> Place:
    kept = (part for part in place.text.split("\n\n") if part.startswith(("> ", "- [[")))
    return replace(place, text="\n\n".join(kept))


def _as_start(place: Place, story: str, boss: str) -> Place:
    """A plan may have no way out, but the party came in somehow."""
    goal = f"Somewhere in here is {boss}, master of the place. Win that fight, and get out alive." * bool(
        boss
    )
    told = f"> {' '.join(story.split())[:_LONGEST_STORY]}" * bool(story)
    leads_out = any(way.ending and not way.secret for way in place.parts.exits)
    way_out = "" if leads_out else "\n- [[end:escaped|Back the way you came]]"
    parts = (told, f"{{{_say(goal)}}}" * bool(goal), place.text + way_out)
    return replace(place, text="\n\n".join(filter(None, parts)))


def _hinted(place: Place, hint: str) -> Place:
    doors = place.floor.doors if place.floor else ()
    walls = dict.fromkeys(WALLS[it.dx, it.dy] for it in doors if it.kind == DoorKind.SECRET)
    return written(place, " ".join(hint.format(wall) for wall in walls), "") if walls else place


def _with_endings(place: Place, boss: str) -> Place:
    """Every way out says that it is one, and then whether the boss fell."""
    won, left = _say(f"You are out, and {boss} is no more."), _say(f"You are out, but {boss} lives on.")
    cue = f" {{if {VICTORY} then {won}; end {VICTORY} else {left}; end escaped}}" * bool(boss)
    return replace(
        place,
        text=_WAY_OUT.sub(
            lambda way: f"- [[end:escaped|{way[1]} (leave the dungeon)]]{way[2]}{cue}", place.text
        ),
    )
