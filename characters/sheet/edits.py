"""Editing a sheet by hand, and the requests that some of a player's edits become."""

from typing import cast

from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import private
from characters import access
from characters.advancement.experience import change_xp
from characters.approval.proposals import proposals
from characters.faces.kinds import follow_name
from characters.gear import goods
from characters.gear.gifts import place_for
from characters.gear.reach import being_mended
from characters.harm import actions as harm
from characters.lines import because, tell
from characters.models import Character, Item, Standing
from characters.models.requests import Change, ChangeRequest
from characters.pool import health
from rules import format_money, tnt
from rules.pool import Health
from rules.tnt.character_file import MAX_SCORE

MOST_REQUESTS = 20


def must_ask(seat: Seat) -> bool:
    return seat.campaign.options.approve_edits and not seat.is_gm


def needs_approval(seat: Seat, character: Character) -> bool:
    """One that is being mended will be approved as a whole."""
    return must_ask(seat) and not being_mended(character)


@gm_only
def require_approval(act: ActionContext, required: bool) -> None:
    options = act.campaign.options
    if options.approve_edits != required:
        options.approve_edits = required
        options.save()
        when = "wait for the GM's approval" if required else "take effect at once"
        act.say("setting", f"Players' changes to {act.seat.game.guarded_edits} now {when}.")


def rename(act: ActionContext, character: Character, name: str) -> None:
    access.must_control(act.seat, character)
    was, character.name = character.name, tnt.checked_name(name)
    if was != character.name:
        follow_name(act, character, was)
        character.save()
        text = f"{was} is now called {character}."
        tell(act, character, "edit", text, text)


def edit(act: ActionContext, character: Character, change: Change, reason: str = "") -> ChangeRequest | None:
    """Make the change, or ask for it if the campaign wants that. Owning up to lost points never waits."""
    access.must_control(act.seat, character)
    if not any(change.values()):
        return None
    _check(character, change)
    only_harm = set(change) == {"lost"} and min(change["lost"].values()) >= 0
    if needs_approval(act.seat, character) and not only_harm:
        return ask(act, character, change, reason)
    _apply(act, character, change, reason)
    return None


def health_waits(seat: Seat, character: Character, level: Health) -> bool:
    return level.is_better_than(Health(character.health)) and needs_approval(seat, character)


def edit_health(act: ActionContext, character: Character, level: Health, reason: str = "") -> None:
    if health_waits(act.seat, character, level):
        health.check_move(act, character, level)
        ask(act, character, {"health": level.value}, reason)
    else:
        health.set_health(act, character, level, reason)


@gm_only
def approve(act: ActionContext, request: ChangeRequest, seen: str = "") -> None:
    """`seen` is the digest of what the GM was shown."""
    [proposal] = proposals(act.seat, [request])
    if seen not in ("", proposal.digest):
        raise Refusal(f"{request.character}'s sheet has changed since that was shown. Look again first.")
    if not request.is_arrival:
        _must_answer(act, request)
    character, change = request.character, request.change
    _check(character, change)
    _say(act, request, f"Approved for {character}: {request}.")
    request.delete()
    _replace_others(character, change)
    _apply(act, character, change, request.reason)


def hold(act: ActionContext, character: Character, how: str) -> None:
    """A player's new character sits out until it is approved, if the campaign wants that."""
    if must_ask(act.seat):
        if character.standing == Standing.ACTIVE:
            character.standing = Standing.BENCHED.value
            character.save()
        wealth = act.seat.game.format_money(character.purse.gold)
        xp = f" and {character.xp:,} XP" if character.xp else ""
        ask(act, character, {"arrival": f"joining the game, {how} with {wealth}{xp}"}, "")


def joins(seat: Seat) -> str:
    return "asks to join" if must_ask(seat) else "joins"


def admit(act: ActionContext, character: Character) -> None:
    """One who came dead and gone stays retired."""
    if character.standing == Standing.BENCHED:
        character.standing = Standing.ACTIVE.value
        character.save()
    tell(act, character, "character", f"{character} joins the game.")


def decline(act: ActionContext, request: ChangeRequest, note: str = "") -> None:
    _must_answer(act, request)
    request.declined, request.note = True, note
    request.save()
    _say(act, request, f"Declined for {request.character}: {request}{because(note)}.")


def withdraw(act: ActionContext, request: ChangeRequest) -> None:
    """A character's request to join stays, with no answer, so that it can be mended and sent again."""
    access.must_control(act.seat, request.character)
    verb = "Cleared" if request.declined else "Withdrawn"
    _say(act, request, f"{verb} for {request.character}: {request}.")
    if request.is_arrival:
        request.declined, request.note = True, ""
        request.save()
    else:
        request.delete()


def describe(change: Change) -> str:
    parts = [f"{name} {_sign(by)}{abs(by):,}" for name, by in change.get("scores", {}).items()]
    for name, by in change.get("lost", {}).items():
        parts.append(f"{abs(by):,} {name} {'lost' if by > 0 else 'regained'}")
    if level := change.get("health"):
        parts.append(f"recovering to “{Health(level).label}”")
    if gold := change.get("gold"):
        parts.append(f"{_sign(gold)}{format_money(abs(gold))}")
    if xp := change.get("xp"):
        parts.append(f"{_sign(xp)}{abs(xp):,} XP")
    if "item" in change:
        item = Item(**change["item"])
        worth = f", worth {format_money(item.worth)} each" if item.worth else ""
        parts.append(f"{item.quantity:,} × {item}{worth}")
    if "arrival" in change:
        parts.append(change["arrival"])
    return ", ".join(parts)


def _sign(amount: int) -> str:
    return "−" if amount < 0 else "+"


def _check(character: Character, change: Change) -> None:
    """Run when a change is asked for and again when it is approved."""
    if character.is_creature and change.keys() & {"xp", "scores"}:
        raise Refusal(f"{character} has a Monster Rating, and so no scores or XP.")
    if character.purse.gold + change.get("gold", 0) < 0:
        gold = character.campaign.game.format_money(character.purse.gold)
        raise Refusal(f"{character} has only {gold}.", "amount")
    if level := change.get("health"):
        now = Health(character.health)
        if not (now.can_act and Health(level).is_better_than(now)):
            raise Refusal(f"{character} is now {health.in_words(now)}, so that no longer fits. Decline it.")
    if character.xp + change.get("xp", 0) < 0:
        raise Refusal(f"{character} has only {character.xp:,} XP.", "amount")
    for name, by in change.get("scores", {}).items():
        if not 0 <= character.attributes[name] + by <= MAX_SCORE:
            raise Refusal(f"That would take {character}'s {name} outside 0 to {MAX_SCORE:,}.", name)


def _apply(act: ActionContext, character: Character, change: Change, reason: str) -> None:
    if "arrival" in change:
        admit(act, character)
    if scores := change.get("scores"):
        _change_scores(act, character, scores, reason)
    for name, by in change.get("lost", {}).items():
        (harm.hurt if by > 0 else harm.heal)(act, character, abs(by), name, reason)
    if level := change.get("health"):
        health.set_health(act, character, Health(level), reason)
    if gold := change.get("gold"):
        _change_gold(act, character, gold, reason)
    if xp := change.get("xp"):
        change_xp(act, character, xp, reason or "Edited by hand")
    if "gear" in change:
        gear = Item.objects.create(purse=character.purse, **change["gear"])
        tell(act, character, "gear", f"{character} gains {gear.name}.")
    if "item" in change:
        item = Item(purse=character.purse, **change["item"])
        if item.where == tnt.Where.PACK:
            item.where = place_for(act, character, item)
        goods.add_item(item)
        gained = describe({"item": change["item"]})
        tell(act, character, "edit", f"{character} gains {gained}{because(reason)}.")


def _change_scores(act: ActionContext, character: Character, scores: dict[str, int], reason: str) -> None:
    was = character.attributes
    character.attributes = {name: score + scores.get(name, 0) for name, score in was.items()}
    character.save()
    steps = ", ".join(f"{name} {was[name]} → {character.attributes[name]}" for name in scores)
    tell(act, character, "edit", f"{character}'s scores change: {steps}{because(reason)}.")


def _change_gold(act: ActionContext, character: Character, amount: int, reason: str) -> None:
    money = act.seat.game.format_money
    if amount > 0:
        goods.earn(character.purse, amount)
    else:
        goods.pay(character.purse, -amount, character)
    text = f"{character} {'gains' if amount > 0 else 'parts with'} {money(abs(amount))}{because(reason)}"
    tell(act, character, "edit", f"{text}, and has {money(character.purse.gold)}.")


def ask(
    act: ActionContext, character: Character, change: Change, reason: str, summary: str = ""
) -> ChangeRequest:
    _replace_others(character, change)
    if ChangeRequest.objects.filter(character=character, declined=False).count() >= MOST_REQUESTS:
        raise Refusal(f"{character} already has {MOST_REQUESTS} requests waiting. Withdraw one first.")
    request = ChangeRequest(
        character=character, change=change, summary=summary or describe(change), reason=reason
    )
    request.save()
    _say(act, request, f"Waiting for the GM's approval for {character}: {request}{because(reason)}.")
    return request


def _replace_others(character: Character, change: Change) -> None:
    """Scores, points lost and health are typed as results, so two requests for one must not add up."""
    numbers = {"scores": change.get("scores", {}), "lost": change.get("lost", {})}
    if not (any(numbers.values()) or "health" in change):
        return
    for other in ChangeRequest.objects.filter(character=character, declined=False):
        left = dict(other.change)
        if "health" in change:
            left.pop("health", None)
        for key in numbers.keys() & left.keys():
            left[key] = {name: by for name, by in left[key].items() if name not in numbers[key]}
        if not any(left.values()):
            other.delete()
        elif left != other.change:
            other.change, other.summary = left, describe(cast(Change, left))
            other.save()


@gm_only
def _must_answer(act: ActionContext, request: ChangeRequest) -> None:
    if request.declined:
        raise Refusal("That request has already been declined.")


def _say(act: ActionContext, request: ChangeRequest, text: str) -> None:
    character = request.character
    to = private(character.controller_id if character.shown == "full" else None)
    act.say("request", text, character, to=to)
