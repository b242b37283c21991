"""Rolling on a random table. The row goes to the GMs, with its cues on offer."""

import re
from collections.abc import Callable

from adventures.cues.prompts import clear_spent
from adventures.loading import load
from adventures.models import Prompt, RandomTable
from adventures.play.delve import under_way
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from characters.amounts import say_roll
from parties.models import Party
from rules.adventures.cue_values import read_name
from rules.adventures.cues import find_cues
from rules.adventures.limits import MOST_ROLLS
from rules.adventures.place_text import SLOT, with_slots
from rules.adventures.random_tables import read_table
from rules.adventures.table_links import loop_in_words
from rules.adventures.values import Adventure, TableText, find_table
from rules.dice.rolls import Dice
from rules.errors import RuleError
from rules.markdown.links import LINK

Finder = Callable[[str], TableText | None]


@gm_only
def roll_named(act: ActionContext, party: Party, name: str, adventure: Adventure | None = None) -> None:
    """One of `adventure`, or of the party's if none is given; or else one of the campaign's."""
    if adventure is None and (delve := under_way(act.seat, party)):
        adventure = delve.adventure
    clear_spent(act, party.number)
    offer_row(act, party.number, name, finder(act, adventure), act.dice)


@gm_only
def roll_stored(act: ActionContext, party: Party, table: RandomTable) -> None:
    """Its last result gives way, so that trying a table out leaves no pile at the table."""
    delve = None if table.adventure else under_way(act.seat, party)
    find = finder(act, load(table.adventure) if table.adventure else delve.adventure if delve else None)
    clear_spent(act, party.number)
    Prompt.objects.filter(
        campaign=act.campaign, party_number=party.number, kind=Prompt.Kind.ROW, title=table.name
    ).delete()
    _offer(act, party.number, TableText(table.name, table.text), find, act.dice)


def offer_row(
    act: ActionContext, party_number: int, name: str, find: Finder, dice: Dice, title: str = ""
) -> None:
    """It is not `gm_only`, because time that a player passes may bring a wandering check."""
    table = find(name)
    if table is None:
        raise Refusal(f"There is no table called “{name}”.")
    _offer(act, party_number, table, find, dice, title)


def _offer(
    act: ActionContext, party_number: int, table: TableText, find: Finder, dice: Dice, title: str = ""
) -> None:
    text = _rolled(act, table, find, dice, [], [])
    Prompt(kind=Prompt.Kind.ROW.value, party_number=party_number, title=title or table.name, text=text).save()


def finder(act: ActionContext, adventure: Adventure | None) -> Finder:
    shared = RandomTable.objects.filter(campaign=act.campaign, adventure=None)

    def find(name: str) -> TableText | None:
        if own := adventure and adventure.table(name):
            return own
        named = find_table((TableText(each, "") for each in shared.values_list("name", flat=True)), name)
        return named and TableText(named.name, shared.values_list("text", flat=True).get(name=named.name))

    return find


def _rolled(
    act: ActionContext, table: TableText, find: Finder, dice: Dice, within: list[str], made: list[str]
) -> str:
    """The row's text. A table that it names outright is rolled too, and that row takes its place."""
    if table.name in within:
        raise Refusal(loop_in_words(within[within.index(table.name) :]))
    made.append(table.name)
    if len(made) > MOST_ROLLS:
        raise Refusal(f"One roll on “{made[0]}” leads to more than {MOST_ROLLS} others.")
    try:
        result, row = read_table(table.text).roll(dice)
    except Refusal:
        raise
    except RuleError as error:
        raise Refusal(f"The table “{table.name}” cannot be rolled. {error}") from None
    say_roll(act, f"{table.name}: {row.text}", None, GMS, result)
    act.event.lines[-1]["kind"] = "table"
    cues = find_cues(row.text)

    def inner(name: str, written: str) -> str:
        other = find(name)
        return _rolled(act, other, find, dice, [*within, table.name], made) if other else written

    def cue(slot: re.Match[str]) -> str:
        found = cues[int(slot[1])]
        written = row.text[found.start : found.end]
        alone = len(found.steps) == 1 and found.steps[0].word == "table" and found.steps[0].what
        return inner(read_name(found.steps[0].what, ""), written) if alone else written

    either = re.compile(f"{SLOT.pattern}|{LINK.pattern}")
    return either.sub(lambda it: inner(it["to"], it[0]) if it["to"] else cue(it), with_slots(row.text, cues))
