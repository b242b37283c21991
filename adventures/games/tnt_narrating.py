"""Tunnels & Trolls with no GM."""

from collections.abc import Callable
from functools import partial

from adventures.adventuring import Narrating, Rest, Who
from adventures.games import tnt_fights, tnt_magic, tnt_orders
from adventures.models import Prompt, Solo
from campaign.access import Seat
from campaign.engine.context import ActionContext, Waiver
from characters.access import pending_rolls
from characters.creation.actions import bring_in
from characters.harm.death import confirm_death
from characters.loaded import load_characters
from characters.models import Character, Item
from characters.saves import actions as saves
from characters.saves.answers import answer_save, follow_up
from rules import tnt
from rules.money import GP
from rules.tnt.travelling_light import light_hero
from rules.tnt.wares import item_weight


def roll_character(act: ActionContext, calling: str = "") -> Character:
    return bring_in(act, light_hero(act.server_dice, act.book, character_class=calling), "made at random")


def _hurry(act: ActionContext, solo: Solo) -> None:
    while roll := pending_rolls(act.seat).filter(faces=[]).first():
        follow_up(act, saves.answer(act, roll))
    if solo.stage in (Solo.Stage.FIGHT, Solo.Stage.ROLL):
        tnt_magic.hurry(act)
    tnt_fights.hurry(act, solo)


def _own_rolls(seat: Seat) -> list[Callable[[ActionContext], object]]:
    due = pending_rolls(seat).filter(faces=[])
    return [partial(answer_save, roll=each) for each in due if each.character.controller_id == seat.user.pk]


def _tend(act: ActionContext, who: Who) -> list[Character]:
    loaded = load_characters(act.seat, who)
    if all(each.able for each in loaded):
        return list(who)
    # Nobody stops to help while running away.
    ran = Prompt.objects.filter(campaign=act.campaign, kind=Prompt.Kind.FIGHT, branch="else").exists()
    helpers = [each.character for each in loaded if each.able and not ran]
    for each in loaded:
        if each.character.is_creature and each.view.state == tnt.State.DEAD:
            tnt_magic.let_servant_go(act, each)
        elif each.view.state == tnt.State.DYING and not tnt_magic.give_aid(act, each.character, helpers):
            confirm_death(act, each.character)
    return [each.character for each in load_characters(act.seat, who) if each.able]


def _kill(act: ActionContext, character: Character, cause: str) -> None:
    character.last_harm = cause or character.last_harm
    with act.waiving([Waiver(rule="not_dying", of=None)]):
        confirm_death(act, character)


def _room_left(seat: Seat, who: Who) -> dict[int, int]:
    sheets = {each.character.pk: each.sheet for each in load_characters(seat, who)}
    return {pk: sheet.capacity.value - sheet.load.value for pk, sheet in sheets.items()}


def _weight_of(seat: Seat, item: Item) -> int:
    return item_weight(item.value, ware) if (ware := tnt.ware_of(item.value, seat.book)) else 0


NARRATING = Narrating(
    solos=("you-died-on-tuesday",),
    roll_character=roll_character,
    fight_on=tnt_fights.fight_on,
    give_order=tnt_orders.give,
    fight_page=tnt_orders.page,
    settle=tnt_magic.settle,
    hurry=_hurry,
    own_rolls=_own_rolls,
    tend=_tend,
    kill=_kill,
    room_left=_room_left,
    weight_of=_weight_of,
    money_to_a_weight=GP,
    rests=(Rest("Rest for an hour", 1), Rest("Rest until mended", 24)),
    mend=lambda character: character.keep_losses({}, {}, {}),
    needs_rest=lambda character: any(points > 0 for points in character.lost.values()),
)
