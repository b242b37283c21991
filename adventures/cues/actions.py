"""Pressing a cue, and following up the prompt that it leaves."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from adventures.adventuring import adventuring
from adventures.cues import prompts, steps
from adventures.cues.occasion import Occasion
from adventures.cues.scope import scope_of
from adventures.models import Prompt, Room
from adventures.play.delve import Delve, living, under_way
from adventures.play.treasure import remember
from campaign.engine.context import ActionContext, gm_only, players_only
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS
from characters.faces.kinds import stem
from characters.gear import goods
from characters.gear.reach import must_handle
from characters.models import Character
from combat.fight_result import FightResult
from combat.monster_names import roll_call
from parties import access as parties
from parties.models import Party
from rules.adventures.conditions import read_condition
from rules.adventures.cue_check import problem_of
from rules.adventures.cues import Cue, Step, every_step, read_steps
from rules.money import even_shares
from rules.names import listed

# Those who roll late still get these. The rest of a branch is the whole party's, and is done once.
_FOR_EACH = ("harm", "heal", "xp", "lose", "go", "end", "save", "test")


@gm_only
def do_cue(act: ActionContext, party: Party, cue: Cue, only: Sequence[Character] = ()) -> None:
    """One that belongs to no place, and so can be done any number of times."""
    _must_be_sound(act, party, cue)
    steps.run(Occasion(act, party, tuple(only)), cue.steps)


@gm_only
def do_place_cue(
    act: ActionContext, delve: Delve, key: str, again: bool = False, only: Sequence[Character] = ()
) -> None:
    """It is for the whole party, unless it is for `only` some of it."""
    cue = next((each for each in delve.place.parts.cues if each.key == key), None)
    if cue is None:
        raise Refusal("That cue has been changed since. Press it as it now stands.")
    _must_be_sound(act, delve.party, cue)
    room = delve.room_to_change()
    at, todo = Occasion(act, delve.party, tuple(only), room, key), list(cue.steps)
    if (waiting := foes_waiting(delve, room, cue)) and not again:
        steps.run(at, read_steps(waiting["steps"]), waiting["left"])
        return
    if key in room.done and not (again or key in room.foes or is_repeatable(cue)):
        raise Refusal("That has been done here already. To do it once more, press Again.")
    # While its condition does not hold, nothing is used up.
    if todo[0].word == "if" and not (todo := list(steps.branch_of(at, todo[0]))):
        return
    room.foes = {other: foes for other, foes in room.foes.items() if other != key}
    room.done = list(dict.fromkeys([*room.done, key]))
    room.save()
    steps.run(at, todo)


def foes_waiting(delve: Delve, room: Room, cue: Cue) -> dict[str, Any] | None:
    """Those who were fled from, unless the `if` that brought them now goes another way."""
    foes: dict[str, Any] | None = room.foes.get(cue.key)
    if foes and cue.steps and (first := cue.steps[0]).word == "if":
        branch = first.then if read_condition(first.what).holds(delve.holds) else first.otherwise
        fight = read_steps(foes["steps"])[0].head
        return foes if any(step.head == fight for step in every_step(branch)) else None
    return foes


def is_repeatable(cue: Cue) -> bool:
    return cue.again or all(step.word in ("go", "end", "if") for step in every_step(cue.steps))


@gm_only
def do_row_cue(act: ActionContext, prompt: Prompt, key: str, only: Sequence[Character] = ()) -> None:
    cue = next((each for each in prompts.cues_left(prompt) if each.key == key), None)
    if prompt.kind != Prompt.Kind.ROW or cue is None:
        raise Refusal("That has been done already.")
    party = party_of(act, prompt)
    prompt.done = [*prompt.done, key]
    _save_or_clear(act, prompt)
    do_cue(act, party, cue, only)


@gm_only
def follow_save(act: ActionContext, prompt: Prompt, branch: str) -> None:
    """For those who have passed, given "then", or failed, given "else"."""
    who = _deal_with(act, prompt.ask, branch == "then")
    todo = [
        it for it in prompts.branches(prompt)[branch] if it.word in _FOR_EACH or branch not in prompt.done
    ]
    prompt.done = list({*prompt.done, branch})
    at = Occasion(
        act, parties.party_of(act.seat, who[0]), tuple(who), prompt.room, prompt.cue, _cause(branch)
    )
    _save_or_clear(act, prompt)
    _run(at, todo)


@gm_only
def harm_failures(act: ActionContext, ask: int, amount: str) -> None:
    """After any save. `amount` is what would follow `harm` in a cue."""
    game = adventuring(act.seat)
    game.dialect.readers["harm"](amount, act.book)
    game.personal["harm"](act, _deal_with(act, ask, False), amount, _cause("else"))


@gm_only
def let_off(act: ActionContext, ask: int) -> None:
    who = _deal_with(act, ask, False)
    act.say("cue", f"Nothing more comes of the failure of {listed(who)}.", *who, to=GMS)


@gm_only
def follow(act: ActionContext, prompt: Prompt, branch: str) -> None:
    """What comes after a fight or a toll. A fight that is still on ends first, as won or as fled."""
    party = party_of(act, prompt)
    if prompt.branch not in ("", branch) or (prompt.kind == Prompt.Kind.PAY and not prompt.branch):
        raise Refusal("It did not turn out that way.")
    at = Occasion(act, party, room=prompt.room, key=prompt.cue)
    todo = prompts.branches(prompt)[branch]
    if not prompt.branch:
        adventuring(act.seat).close_fight(act, living(act.seat, party), branch == "then", prompt)
        if not prompt.branch:
            raise Refusal("That fight is put by. Resume it first.")
    if prompt.pk:
        prompt.delete()
    _run(at, todo)


@players_only
def pay(act: ActionContext, prompt: Prompt, payer: Character | None) -> None:
    """With no `payer`, the GM has the party find it between them, the richest first."""
    party = _toll_for(act, prompt)
    if payer:
        parties.must_act_for(act.seat, party, payer)
        must_handle(act, payer)
    else:
        act.seat.must_be_gm()
    paying, owed = [], prompt.price
    for each in [payer] if payer else sorted(living(act.seat, party), key=lambda each: -each.purse.gold):
        if part := owed if payer else min(owed, each.purse.gold):
            goods.pay(each.purse, part, each)
            paying.append(each)
            owed -= part
    if owed:
        raise Refusal(f"Between them they are {act.seat.game.format_money(owed)} short.")
    act.say("gold", f"{listed(paying)} {'pay' if paying[1:] else 'pays'} {prompt.title}.", *paying)
    prompt.branch = "then"
    _save_or_clear(act, prompt)


@gm_only
def pay_evenly(act: ActionContext, prompt: Prompt, payers: Sequence[Character]) -> None:
    """With no GM, nobody is asked whose money it is to be."""
    _toll_for(act, prompt)
    shares, money = even_shares(prompt.price, [it.purse.gold for it in payers]), act.seat.game.format_money
    if short := prompt.price - sum(shares):
        raise Refusal(f"Between them they are {money(short)} short.")
    paying = {each: share for each, share in zip(payers, shares, strict=True) if share}
    for each, share in paying.items():
        goods.pay(each.purse, share, each)
    deeds = [f"{each} pays {money(share)}" for each, share in paying.items()]
    act.say("gold", f"{listed(deeds) if deeds else 'There is nothing to pay'}.", *paying)
    prompt.branch = "then"
    _save_or_clear(act, prompt)


@players_only
def refuse_to_pay(act: ActionContext, prompt: Prompt) -> None:
    party = _toll_for(act, prompt)
    parties.must_belong(act.seat, party)
    act.say("cue", f"{party} does not pay the {prompt.title}.")
    prompt.branch = "else"
    _save_or_clear(act, prompt)


@gm_only
def dismiss(act: ActionContext, prompt: Prompt) -> None:
    for result in prompts.results(act.seat, prompt.ask) if prompt.ask else ():
        result.dealt = True
        result.save()
    prompt.delete()
    act.say("cue", f"The GM lets it pass: {prompt.title}.", to=GMS)


def after_fight(act: ActionContext, result: FightResult) -> None:
    """The room remembers who fell and who is left, and the fight's prompt turns to what follows."""
    with untracked_reads():
        fights = Prompt.objects.filter(campaign=act.campaign, kind=Prompt.Kind.FIGHT, branch="")
        own = fights.filter(fight=result.fight, conflict_began__in=(0, result.conflict_began))
        prompt = own.select_related("room").order_by("-conflict_began", "pk").first()
        delve = under_way(act.seat, parties.party_of(act.seat, result.party[0])) if result.party else None
    room, standing = (
        (prompt and prompt.room) or (delve and delve.room_to_change()),
        () if result.won else result.standing,
    )
    if room and result.fallen:
        remember(room, f"Killed: {roll_call(result.fallen)}.")
    if room and prompt and prompt.cue:
        room.foes = {key: foes for key, foes in room.foes.items() if key != prompt.cue}
        if standing:
            room.foes[prompt.cue] = {
                "steps": prompt.text,
                "left": dict(Counter(stem(it.name) for it in standing)),
            }
        room.save()
    elif room and standing:
        remember(room, f"Left standing: {roll_call(standing)}.")
    if prompt:
        prompt.branch = "then" if result.won else "else"
        _save_or_clear(act, prompt)


def party_of(act: ActionContext, prompt: Prompt) -> Party:
    """The first, if its own has since been disbanded into that."""
    every = parties.parties(act.seat)
    return next((each for each in every if each.number == prompt.party_number), every[0])


def _toll_for(act: ActionContext, prompt: Prompt) -> Party:
    if prompt.kind != Prompt.Kind.PAY or prompt.branch:
        raise Refusal("That has been answered already.")
    return party_of(act, prompt)


def _run(at: Occasion, todo: Sequence[Step]) -> None:
    steps.run(at, todo)
    if not at.act.event.lines:
        at.act.say("cue", "Nothing more follows.", to=GMS)


def _deal_with(act: ActionContext, ask: int, success: bool) -> list[Character]:
    waiting = [each for each in prompts.results(act.seat, ask) if each.success == success and not each.dealt]
    if not waiting:
        raise Refusal("That has been dealt with already.")
    for result in waiting:
        result.dealt = True
        result.save()
        result.character.mark_read()
    return [each.character for each in waiting]


def _cause(branch: str) -> str:
    return "a failed roll" if branch == "else" else ""


def _save_or_clear(act: ActionContext, prompt: Prompt) -> None:
    prompt.save()
    if prompts.is_spent(act.seat, prompt):
        prompt.delete()


def _must_be_sound(act: ActionContext, party: Party, cue: Cue) -> None:
    delve = under_way(act.seat, party)
    if problem := problem_of(cue, scope_of(act.seat, delve.adventure if delve else None)):
        raise Refusal(problem)
