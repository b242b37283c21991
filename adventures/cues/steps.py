"""Doing a cue's steps, each through the ordinary action."""

from collections.abc import Callable, Mapping, Sequence

from adventures.adventuring import Left, adventuring
from adventures.cues.occasion import Occasion
from adventures.cues.revealing import reveal
from adventures.models import Prompt
from adventures.play import moves, runs
from adventures.play.delve import PartyFacts, living, under_way
from adventures.play.treasure import drop_in
from adventures.tables.rolling import roll_named
from campaign import clock
from campaign.chat import actions as chat
from campaign.chat.actions import Secrecy
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from characters.amounts import say_roll
from characters.gear import goods
from combat.models import Fight
from parties.stash.actions import drop_loot
from rules.adventures import cue_values as values
from rules.adventures.conditions import is_set, read_condition
from rules.adventures.cues import Step, in_words
from rules.adventures.narration import is_fruitless
from rules.clock import parse_span
from rules.counts import Count
from rules.dice import notation
from rules.names import listed, name_key

MOST_FLAGS = 1_000


def run(at: Occasion, steps: Sequence[Step], left: Left | None = None) -> None:
    """A save, a fight or a toll leaves a prompt for what follows it. `left` is for a fight taken up again."""
    game, act = adventuring(at.act.seat), at.act
    for position, step in enumerate(steps):
        onward = in_words(steps[position:])
        if step.word in game.personal:
            game.personal[step.word](act, at.who, step.what, at.cause)
        elif step.word == "search" and is_fruitless(step):
            act.say("search", "No search finds anything here.", to=GMS)
        elif step.word in ("save", "test", "search"):
            ask = game.ask(act, at.who, step.what or game.dialect.searches_with)
            if step.then or step.otherwise:
                at.prompt(Prompt.Kind.SAVE, step.head, str(step), ask=ask)
        elif step.word == "fight":
            fight = game.start_fight(act, at.who, step.what, left or {})
            if isinstance(fight, Fight):
                at.prompt(Prompt.Kind.FIGHT, step.head, onward, fight=fight)
            else:
                at.prompt(Prompt.Kind.FIGHT, step.head, onward, conflict_began=fight.began)
            return
        elif step.word == "pay":
            price = _rolled(at, values.read_money(step.what, act.seat.game.parse_money), "The price")
            title = act.seat.game.format_money(price)
            at.prompt(Prompt.Kind.PAY, title, onward, price=price)
            act.say("cue", f"{at.party} is asked to pay {title}.")
            return
        elif step.word == "if":
            run(at, branch_of(at, step))
        else:
            _PLAIN[step.word](at, step.what)


def branch_of(at: Occasion, step: Step) -> Sequence[Step]:
    delve = under_way(at.act.seat, at.party)
    if delve:
        delve.marker.run.mark_read()
    facts = PartyFacts(at.act.seat, at.who, delve.marker.run.flags if delve else [])
    holds = read_condition(step.what).holds(facts)
    at.act.say(
        "cue",
        f"If {step.what}: it {'holds' if holds else 'does not hold'}.",
        to=GMS,
        folded=bool(step.then if holds else step.otherwise),
    )
    return step.then if holds else step.otherwise


def _roll(at: Occasion, what: str) -> None:
    # Its label is the GM's own text.
    chat.roll(at.act, values.read_roll(what), Secrecy.PRIVATE)


def _loot(at: Occasion, what: str) -> None:
    act, game = at.act, adventuring(at.act.seat)
    found, first = values.read_goods(what, act.seat.game.parse_money), len(act.event.lines)
    gold = _rolled(at, found.money, "Treasure")
    counts = [(thing, _counted(at, thing.count, thing.name)) for thing in found.things]
    items = [game.new_item(thing, count, act.book) for thing, count in counts if count]
    rolls, act.event.lines = act.event.lines[first:], act.event.lines[:first]
    if at.room and (gold or items):
        drop_in(act, at.party, at.room, gold, items)
    elif gold or items:
        drop_loot(act, at.party, gold, items)
    else:
        act.say("loot", "The dice give no treasure.", to=GMS)
    act.event.lines += rolls


def _lose(at: Occasion, what: str) -> None:
    """Each of those whom a branch is for loses it. The party as a whole loses it once."""
    act, game = at.act, adventuring(at.act.seat)
    lost = values.read_goods(what, act.seat.game.parse_money)
    for group in [[each] for each in at.who] if at.only else [at.who]:
        gone: dict[object, list[str]] = {each: [] for each in group}
        owed = _rolled(at, lost.money, "Lost")
        for each in sorted(group, key=lambda each: -each.purse.gold):
            if part := min(owed, each.purse.gold):
                goods.pay(each.purse, part, each)
                gone[each].append(act.seat.game.format_money(part))
                owed -= part
        for thing in lost.things:
            wanted, has = _counted(at, thing.count, thing.name), game.count(act.seat, group, thing.name)
            for each in group:
                if part := min(wanted, has[each.pk]):
                    name = game.use_up(act, each, thing.name, part)
                    gone[each].append(name if part == 1 else f"{part:,} × {name}")
                    wanted -= part
        for each in group:
            if gone[each]:
                act.say("loot", f"{each} loses {listed(gone[each])}.", each)
        if not any(gone.values()):
            act.say("cue", f"{listed(group)} had no {what} to lose.", *group, to=GMS)


def _set(at: Occasion, what: str) -> None:
    played = at.delve.marker.run
    if len(played.flags) >= MOST_FLAGS:
        raise Refusal(f"An adventure remembers up to {MOST_FLAGS:,} words.")
    played.flags = played.flags if is_set(played.flags, what) else [*played.flags, what]
    played.save()
    at.act.say("cue", f"Remembered: {what}.", to=GMS)


def _unset(at: Occasion, what: str) -> None:
    played = at.delve.marker.run
    played.flags = [each for each in played.flags if name_key(each) != name_key(what)]
    played.save()
    at.act.say("cue", f"Forgotten: {what}.", to=GMS)


def _go(at: Occasion, what: str) -> None:
    delve = at.delve
    moves.send(at.act, delve, delve.adventure.place(values.read_name(what, "")), at.only)


def _end(at: Occasion, what: str) -> None:
    delve = at.delve
    if at.only and not set(at.only) >= set(delve.members):
        delve = moves.split(at.act, delve, at.only)
    runs.end(at.act, delve, what)


def _rolled(at: Occasion, quantity: values.Quantity, label: str) -> int:
    total, results = quantity.roll(at.act.dice)
    for amount, result in zip(quantity.rolls, results, strict=True):
        say_roll(
            at.act, f"{label}: {result.expression.text} {amount.unit}".strip(), None, GMS, result, folded=True
        )
    return total


def _counted(at: Occasion, count: Count | None, name: str) -> int:
    if count is None or isinstance(count, int):
        return count or 1
    result = notation.roll(count, at.act.dice)
    say_roll(at.act, f"How many {name}: {count.text}", None, GMS, result, folded=True)
    return max(result.total, 0)


def _time(at: Occasion, what: str) -> None:
    clock.advance(at.act, parse_span(what), living(at.act.seat, at.party))


_PLAIN: Mapping[str, Callable[[Occasion, str], object]] = {
    "roll": _roll,
    "say": lambda at, what: at.act.say("story", values.read_words(what)),
    "loot": _loot,
    "lose": _lose,
    "time": _time,
    "table": lambda at, what: roll_named(at.act, at.party, values.read_name(what, "")),
    "reveal": lambda at, what: reveal(at.act, values.read_name(what, "")),
    "set": _set,
    "unset": _unset,
    "go": _go,
    "end": _end,
}
