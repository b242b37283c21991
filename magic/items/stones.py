"""Home stones: where they lead, and who comes along."""

from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from campaign.access import Seat, seated
from campaign.awaited.waits import Wait, source
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters import access
from characters.gear import charges, goods
from characters.gear.actions import must_reach_item
from characters.gear.magic_items import is_stone
from characters.gear.reach import must_handle
from characters.harm.actions import must_be_able
from characters.lines import public_name, tell
from characters.models import Character, Item
from magic.outcomes.narrated import must_be_an_escape
from rules import tnt
from rules.clock import format_time
from rules.names import listed
from rules.tnt.wares import magic_kind


def set_destination(act: ActionContext, owner: Character, stone: Item, destination: str) -> None:
    access.must_control(act.seat, owner)
    _must_hold(act, owner, stone)
    if stone.destination != destination:
        one = goods.take_item(stone, 1)
        one.destination = tnt.checked_name(destination)
        goods.add_item(one)
        tell(act, owner, "stone", f"{owner} sets {one} to lead to {one.destination}.")


def travel(act: ActionContext, owner: Character, stone: Item, companions: Sequence[Character] = ()) -> None:
    """It leaves once every companion's player has answered. A GM's word is enough for all."""
    access.must_control(act.seat, owner)
    others = check_travel(act, owner, stone, companions)
    asked = [each for each in others if not access.controls(act.seat, each)]
    going = [each.pk for each in others if each not in asked]
    stone.journey = {"going": going, "asked": [each.pk for each in asked]}
    if asked:
        stone.save()
        text = f"{owner} holds out {stone}, bound for {stone.destination}, to {listed(asked)}."
        tell(act, owner, "stone", text, also=asked)
    else:
        _leave(act, owner, stone)


def check_travel(
    act: ActionContext, owner: Character, stone: Item, companions: Sequence[Character]
) -> list[Character]:
    """By what it seems, and never by what it is. Returns those who come with its owner."""
    must_be_an_escape(act, owner, "a home stone")
    must_be_ready(act, owner, stone)
    others = [each for each in companions if each != owner]
    if not stone.loot and len(others) >= 2**stone.power:
        why = f"{stone} takes {2**stone.power:,} people, {owner} among them."
        act.forbid("stone_full", why, "companions", of=owner)
    return others


def answer(act: ActionContext, owner: Character, stone: Item, companion: Character, goes: bool) -> None:
    access.must_control(act.seat, companion)
    if companion.pk not in stone.journey.get("asked", ()):
        raise Refusal(f"Nobody is waiting for {companion} to touch that stone.")
    stone.journey = {
        "going": stone.journey["going"] + [companion.pk] * goes,
        "asked": [each for each in stone.journey["asked"] if each != companion.pk],
    }
    tell(act, companion, "stone", f"{companion} {'touches the stone' if goes else 'stays behind'}.")
    if stone.journey["asked"]:
        stone.save()
    else:
        must_be_ready(act, owner, stone)
        _leave(act, owner, stone)


def call_off(act: ActionContext, owner: Character, stone: Item) -> None:
    access.must_control(act.seat, owner)
    if stone.journey:
        stone.journey = {}
        stone.save()
        tell(act, owner, "stone", f"{owner} puts the stone away.")


def _leave(act: ActionContext, owner: Character, stone: Item) -> None:
    travellers = [owner, *access.everyone(act.seat).filter(pk__in=stone.journey["going"])]
    stone.journey = {}
    stone.save()
    real = stone.value.real
    # What was learnt cannot be unlearnt, so it is beyond a player's undo as dice are.
    act.event.rolled = act.event.rolled or stone.loot or bool(stone.truth)
    if magic_kind(real, act.book) != "home_stone":
        tell(act, owner, "stone", f"{owner} calls on {stone}, and nothing happens.")
        return
    room = 2**real.power if stone.truth else len(travellers)
    travellers, left = travellers[:room], travellers[room:]
    used = stone if stone.quantity == 1 else goods.take_item(stone, 1)
    used.spent, used.recharges = 0, None
    charges.spend(act, used, 1)
    name = str(used) if used.truth else "The home stone"
    text = f"{name} takes {listed(map(public_name, travellers))} to {used.destination}."
    text += f" It leaves {listed(map(public_name, left))} behind." if left else ""
    tell(act, owner, "stone", f"{text} It rests for 24 hours.", f"{owner} vanishes.", also=travellers)


def _must_hold(act: ActionContext, owner: Character, stone: Item) -> None:
    if stone.purse_id != owner.purse_id or not is_stone(stone.value, tnt.ware_of(stone.value, act.book)):
        raise Refusal(f"{stone} is not a home stone of {owner}'s.")
    must_handle(act, owner)
    must_reach_item(act, owner, stone)


def must_be_ready(act: ActionContext, owner: Character, stone: Item) -> None:
    _must_hold(act, owner, stone)
    must_be_able(act, owner)
    if not stone.destination:
        raise Refusal("This stone leads nowhere yet. Set its destination first.")
    if stone.where == tnt.Where.STORED:
        act.forbid("stored", f"{stone} is stored, and not at hand.")
    if stone.spent:
        until = f", until {format_time(stone.recharges)}" if stone.recharges else ""
        act.forbid("stone_resting", f"{stone} works once in 24 hours, and is resting{until}.")


@seated
def _asking(seat: Seat) -> QuerySet[Item]:
    return Item.objects.filter(campaign=seat.campaign, journey__has_key="asked")


@source("characters.item:journey")
def awaited_companions(seat: Seat) -> Iterator[Wait]:
    for stone in _asking(seat):
        asked = access.everyone(seat).filter(pk__in=stone.journey["asked"])
        yield from (Wait.on(each, "journey", stone.pk, "Come along by a stone, or stay") for each in asked)
