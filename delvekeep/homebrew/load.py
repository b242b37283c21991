"""Loading a file of homebrew: all of it or none, in one Event."""

from collections import Counter
from typing import Any

from campaign.access import Seat
from campaign.book import amendments
from campaign.book_actions import NEVER_EMPTY, SECRET, publish
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.engine.unlocked import unlocked
from campaign.games import games
from campaign.log.lines import GMS
from campaign.models import Homebrew
from magic.own_powers.actions import carry_over, must_not_upset_casts
from rules import tnt
from rules.errors import RuleError
from rules.homebrew.amendments import Amendment, write_entry
from rules.homebrew.file import Batch, read_set
from rules.homebrew.plans import Change, Plan, plan

MOST_FAULTS_IN_A_REFUSAL = 5
# Each entry as it is stored, by table and name.
Entries = dict[tuple[str, str], dict[str, Any]]


def standing(seat: Seat) -> list[Amendment]:
    seat.must_be_gm()
    return amendments(seat.game, seat.campaign.pk)


def planned(seat: Seat, data: bytes, spreadsheet: bool) -> Plan:
    now = standing(seat)
    try:
        batch = _read(seat, data, spreadsheet)
    except RuleError as error:
        return Plan(faults=[str(error)])
    return plan(seat.game.printed_book(), now, batch, NEVER_EMPTY)


@gm_only
def load_homebrew(act: ActionContext, data: bytes, spreadsheet: bool = False) -> None:
    seat = act.seat

    def prepare() -> tuple[Plan, Entries]:
        found = planned(seat, data, spreadsheet)
        new = (each.amendment for each in found.changes)
        return found, {(each.table, each.name): write_entry(each.entry) for each in new if each.entry}

    found, entries = unlocked((data, seat.campaign.options.edition), prepare)
    if found.faults:
        more = len(found.faults) - MOST_FAULTS_IN_A_REFUSAL
        said = found.faults[:MOST_FAULTS_IN_A_REFUSAL] + [f"The preview lists {more:,} more."] * (more > 0)
        raise Refusal(" ".join(["Nothing was loaded.", *said]), "file")
    changes = [each for each in found.changes if each.effect != "same"]
    if not changes:
        raise Refusal("This campaign already has everything in that file.", "file")
    _announce(act, changes)
    _write(act, [each.amendment for each in changes], entries)
    for change in changes:
        if isinstance(change.old, tnt.Power) and isinstance(change.entry, tnt.Power):
            must_not_upset_casts(act, change.old, change.entry)
            carry_over(act, change.entry)


def _read(seat: Seat, data: bytes, spreadsheet: bool) -> Batch:
    game = seat.game
    if not spreadsheet:
        return read_set(data, game.printed_book(), game.key, {key: it.name for key, it in games().items()})
    if game.read_spreadsheet is None:
        raise RuleError("This game loads no spreadsheets.")
    batch: Batch = game.read_spreadsheet(data, seat.book)
    return batch


def _announce(act: ActionContext, changes: list[Change]) -> None:
    count = Counter[str](each.effect for each in changes)
    words = (("new", "new"), ("replaces", "replaced"), ("hides", "hidden"))
    tally = ", ".join(f"{count[effect]:,} {word}" for effect, word in words if count[effect])
    if any(each.amendment.table not in SECRET for each in changes):
        act.say("homebrew", "The GM loads homebrew from a file.")
    act.say("homebrew", f"Homebrew loaded: {tally}.", to=GMS)


def _write(act: ActionContext, new: list[Amendment], entries: Entries) -> None:
    rows = {(row.table, row.name): row for row in Homebrew.objects.filter(campaign=act.campaign)}
    changed = []
    for each in new:
        row = rows.get((each.table, each.name)) or Homebrew(table=each.table, name=each.name)
        row.archived = each.archived
        if each.entry:
            row.schema, row.entry = type(each.entry).__name__, entries[each.table, each.name]
        changed.append(row)
    publish(act, *changed)
