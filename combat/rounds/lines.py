"""A round in the log. Side totals are for everyone; dice and modifiers for those who may read the sheet."""

from collections.abc import Callable, Collection

from campaign.engine.context import ActionContext
from campaign.log.lines import EVERYONE, GMS, NOT_GMS, working
from characters.lines import public_name, tell
from characters.models import Character, Shown
from combat.fights.on_table import whose
from combat.models import Fight
from combat.rounds.melee import Melee, verdict
from combat.rounds.wording import Naming, struggle_in_words
from rules.tnt.combat import FighterRoll, Outcome, Side


def step_of(act: ActionContext, fight: Fight) -> None:
    """The log shows this Event with the fight's present round."""
    if opened := fight.summary.get("opened"):
        act.in_round(opened, fight.round)


def tell_totals(act: ActionContext, now: Melee, lead: str, settled: bool = False) -> None:
    """The one line that heads the entry. Players are not told of a melee in which they see nobody."""
    step_of(act, now.fight)
    seen = [
        number for number, group in now.groups.items() if not all(now.combatants[f.id].hidden for f in group)
    ]
    whole, public = _totals(now, list(now.groups), settled, True), _totals(now, seen, settled, False)
    lead += whose(act.seat, now.fight)
    if whole == public:
        act.say("round", f"{lead}: {whole}")
    else:
        act.say("round", f"{lead}: {whole}", to=GMS)
        act.say("round", f"{lead}: {public}", to=NOT_GMS)


def tell_declared(act: ActionContext, character: Character, words: Callable[[Naming], str]) -> None:
    """For those who may read this character's sheet, with the hidden named only to GMs."""
    about = [character]

    def noted(other: Character) -> str:
        about.append(other)
        return other.name

    shown, whole, public = character.shown == Shown.FULL, words(noted), words(public_name)
    act.say("declare", whole, *about, to=EVERYONE if shown and whole == public else GMS)
    if shown and whole != public:
        act.say("declare", public, *about, to=NOT_GMS)


def tell_hold(act: ActionContext, holder: Character, held: Character, made: bool) -> None:
    verb = "is pinned by" if made else "is out of the grip of"
    unseen = [holder.shown, held.shown].count(Shown.HIDDEN)
    act.say("round", f"{held} {verb} {holder}.", holder, held, to=GMS if unseen else EVERYONE)
    if unseen == 1:
        who = "Something unseen" if held.shown == Shown.HIDDEN else held.name
        act.say("round", f"{who} {verb} {public_name(holder)}.", holder, held, to=NOT_GMS)


def tell_rolls(act: ActionContext, now: Melee, ids: Collection[int]) -> None:
    for pk in ids:
        row = now.combatants[pk]
        if pk in now.rolls and now.contested(row.melee):
            tell_roll(act, row.character, now.rolls[pk], row.character.name, folded=True)


def tell_roll(act: ActionContext, character: Character, roll: FighterRoll, lead: str, folded: bool) -> None:
    total, counted = roll.shown, roll.tally
    tell(
        act,
        character,
        "roll",
        f"{lead}: {_what(roll)}",
        throws=() if counted else roll.rolled.throws,
        total=total.value,
        working=[f"The dice: {counted}"] * bool(counted) + working(total),
        folded=folded,
    )


def _what(roll: FighterRoll) -> str:
    if roll.struggle:
        return "STR, over the hold"
    if roll.typed:
        return "a typed total"
    plan = roll.plan
    if plan.idle:
        return plan.idle.lower()
    if not plan.dice:
        return roll.fighter.declaration.spell or "no dice"
    adds = sum(line.amount for line in plan.adds if line.applied)
    return f"{plan.dice}d{adds:+}" if adds else f"{plan.dice}d"


def _totals(now: Melee, numbers: list[int], settled: bool, secrets: bool) -> str:
    """The first line is the headline, and is kept short."""
    parts = {}
    for number in numbers:
        if now.contested(number):
            main = now.main_contest(number, secrets)
            told = [_contest(main, settled)] if main else []
            told += [f"In a grapple, {_contest(each, settled)}" for each in now.grapples(number, secrets)]
            told += [struggle_in_words(now, each, secrets) for each in now.struggles(number, secrets)]
            if told:
                parts[number] = told
    if len(parts) > 1:
        each = (f"{now.names[number]}: {' '.join(told)}" for number, told in parts.items())
        return "\n".join([f"{len(parts)} melees.", *each])
    for number, told in parts.items():
        return f"{now.names[number]}, " * (len(numbers) > 1) + "\n".join(told)
    return "no blows are traded."


def _contest(outcome: Outcome, settled: bool) -> str:
    totals = f"the party {outcome.totals[Side.PARTY].value:,}, the foes {outcome.totals[Side.FOES].value:,}."
    return f"{totals} {verdict(outcome)}" if settled else totals
