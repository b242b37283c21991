"""Stocking an adventure, and drawing a new dungeon."""

import secrets
from dataclasses import dataclass

from adventures.adventuring import adventuring
from adventures.loading import load
from adventures.models import Adventure
from adventures.play.delve import living
from adventures.prepare.actions import add_adventure, rewrite
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.unlocked import unlocked
from campaign.log.lines import GMS
from campaign.templatetags.ui import percent
from parties.models import Party
from rules.adventures import values
from rules.adventures.generator import draw_dungeon
from rules.adventures.stocking import Danger, Filling, Stocked, Stores, stock
from rules.names import listed

_RANDOM_SEEDS = 1_000_000
_COUNTED = (
    ("fight", (Filling.FIGHT, Filling.GUARDED)),
    ("trap", (Filling.TRAP, Filling.WARDED)),
    ("treasure", (Filling.TREASURE, Filling.SECRET, Filling.WARDED, Filling.GUARDED)),
    ("quiet room", (Filling.QUIET, Filling.COMFORT)),
)


@dataclass(frozen=True)
class Fit:
    danger: Danger
    party: Party


@gm_only
def stock_adventure(act: ActionContext, row: Adventure, fit: Fit, seed: int | None = None) -> None:
    stocked, account = _stocked(act, load(row), row.edition, fit, _or_random(seed))
    rewrite(act, row, stocked, f"The GM stocks “{row}”.")
    act.say("adventure", account, to=GMS)


@gm_only
def draw(
    act: ActionContext, rooms: int, seed: int | None = None, fit: Fit | None = None, *, quietly: bool = False
) -> Adventure:
    """With a `fit` it is stocked too, from the same seed."""
    chosen, account = _or_random(seed), ""
    drawn = unlocked(("draw", rooms, chosen), lambda: draw_dungeon(rooms, chosen))
    if fit:
        drawn, account = _stocked(act, drawn, "", fit, chosen)
    row = add_adventure(act, drawn, quietly=quietly)
    act.say("adventure", account or f"“{row}” has {rooms} rooms, from the seed {chosen}.", to=GMS)
    return row


def _or_random(seed: int | None) -> int:
    """Drawn as unlocked work, so that it stays the same each time that the action is run again."""
    return unlocked("seed", lambda: secrets.randbelow(_RANDOM_SEEDS)) if seed is None else seed


def _stocked(
    act: ActionContext, adventure: values.Adventure, edition: str, fit: Fit, seed: int
) -> tuple[values.Adventure, str]:
    """With an account of it for the GM."""
    game, seat, who = adventuring(act.seat).stocking, act.seat, living(act.seat, fit.party)

    def work() -> tuple[Stores, Stocked]:
        stores = game.stores(seat, who, fit.danger, seed)
        return stores, stock(adventure, stores, seed)

    stores, stocked = unlocked(("stock", edition, seed, *(each.pk for each in who)), work)
    whom = fit.party.in_a_sentence if who else game.usual_party
    sentences = [
        f"Stocked as {fit.danger} for {whom}, from the seed {seed}: {_contents(stocked)}.",
        *_odds(stores, stocked, game.measure),
    ]
    return stocked.adventure, " ".join(sentences)


def _contents(stocked: Stocked) -> str:
    counts = ((stocked.count(*fillings), name) for name, fillings in _COUNTED)
    found = [f"{count:,} {name}{'s' * (count > 1)}" for count, name in counts if count]
    return listed(found + ["a boss"] * stocked.count(Filling.BOSS))


def _odds(stores: Stores, stocked: Stocked, measure: str) -> list[str]:
    """As they came out, which for a very weak or strong party may not be as they were asked for."""
    chances = " to ".join(dict.fromkeys(percent(end(it.chance for it in stores.bands)) for end in (min, max)))
    odds = [chances] * bool(stocked.count(Filling.FIGHT, Filling.GUARDED))
    odds += [f"{percent(stores.boss.chance)} against the boss"] * stocked.count(Filling.BOSS)
    return [f"The chance {measure} is {', and '.join(odds)}."] if odds else []
