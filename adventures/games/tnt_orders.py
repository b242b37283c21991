"""A player's part in a Tunnels & Trolls fight that has no GM: what they see, and what they press."""

from dataclasses import dataclass

from adventures import fight_orders as orders
from adventures.fight_orders import Order
from adventures.games import tnt_missiles
from adventures.games.tnt_fights import last_round
from adventures.models import Solo
from adventures.narrator.solos import NARRATOR
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.live.memo import shared
from characters.gear.magic_items import potions_at_hand
from characters.lines import tell
from characters.loaded import LoadedCharacter, load_on_show
from characters.models import Item, Shown
from combat import access
from combat.fights.actions import bring_in
from combat.fights.board import Board, board_of
from combat.fights.places import CombatantView
from combat.models import Combatant
from combat.rounds import declarations, roll
from combat.rounds.lines import step_of
from combat.rounds.melee import Melee, melee
from combat.rounds.plain_choices import declare_plainly, stand_by
from combat.rounds.recheck import foresee
from magic.casting.known_powers import KnownPower, known_powers
from rules.tnt.combat import CombatAction, Fighter, Side, why_closed
from rules.tnt.powers.rulings import serves_in_a_fight

_PLAIN = (orders.FIGHT, orders.DEFEND, orders.FLEE)


def give(act: ActionContext, solo: Solo, order: Order) -> None:
    fight = access.running(act.seat)
    order.must_be_for(fight.pk if fight else None, fight.round if fight else 0)
    assert fight
    step_of(act, fight)
    now = melee(act.seat, fight)
    own = [row for row in now.combatants.values() if order.is_for(act.seat, row.character)]
    if order.word in (orders.CHARM, orders.KEEP):
        offered = [row for row in own if row.offer]
        orders.must_have_someone(offered)
        for row in offered:
            (roll.use_charm if order.word == orders.CHARM else roll.keep_roll)(act, row)
    elif fight.rolled:
        raise Refusal(f"Round {fight.round} is rolled, and waits for a lucky charm.")
    elif order.word == orders.REJOIN:
        back = [row.character for row in own if row.left and now.fighters[row.pk].able]
        orders.must_have_someone(back)
        with act.as_agent(NARRATOR):
            bring_in(act, fight, back)
    else:
        standing = [row for row in own if row.pk in now.standing]
        orders.must_have_someone(standing)
        for row in standing:
            _declare(act, now, row, order)
            _set_how_long(act, solo, row, order)


def _declare(act: ActionContext, now: Melee, row: Combatant, order: Order) -> None:
    """An order for several leaves out those who cannot follow it."""
    owner, one = now.all_loaded[row.pk], now.fighters[row.pk]
    said = one.declaration
    if order.word == orders.DRINK:
        potion = Item.objects.filter(purse=row.character.purse_id, pk=order.item).first()
        if potion is None:
            raise Refusal(f"{row} has no such potion.")
        declarations.declare_potion(act, row, potion)
    elif order.word == orders.SHOOT and (order.character or tnt_missiles.best_shot(owner, one)):
        tnt_missiles.declare_shot(act, now, row)
    elif order.word in _PLAIN and (order.character or not why_closed(one, order.word)):
        declare_plainly(act, row, order.word)
    elif order.word == orders.FIGHT_ON and said.defend and not (row.ready or why_closed(one, "fight")):
        declare_plainly(act, row, orders.FIGHT)
    elif order.word != orders.STOP:
        stand_by(act, now, row)


def _set_how_long(act: ActionContext, solo: Solo, row: Combatant, order: Order) -> None:
    key, before = str(row.character_id), solo.ready
    solo.ready = {each: until for each, until in before.items() if each != key}
    if order.word == orders.FIGHT_ON:
        solo.ready[key] = order.round + orders.ROUNDS_AT_A_TIME
    elif order.word == orders.STOP and key in before:
        row.ready = False
        row.save()
    if solo.ready != before:
        tell(act, row.character, "declare", f"{row} {'fights on' if key in solo.ready else 'thinks again'}.")


@dataclass(frozen=True)
class Hand:
    """What one of the viewer's own can do. `unusual` is a declaration that no plain button repeats."""

    place: CombatantView
    choices: list[tuple[str, str]]
    powers: list[KnownPower]
    potions: list[Item]
    unusual: bool
    fights_on: bool


@dataclass(frozen=True)
class FightPage:
    board: Board
    party: list[CombatantView]
    foes: list[CombatantView]
    hands: list[Hand]
    last: object
    # Those who would be left behind.
    down: list[str]
    # Each fighter's name, with a power on them that every player knows of.
    spellbound: list[tuple[str, str]]

    @property
    def choosing(self) -> list[Hand]:
        return [each for each in self.hands if each.place.may_declare]


def page(seat: Seat, solo: Solo) -> FightPage | None:
    fight = shared(seat, "latest fight", lambda: access.latest(seat))
    if fight is None or fight.ended:
        return None
    board = board_of(seat, fight)
    now = shared(seat, (Melee, fight.pk), lambda: foresee(seat, melee(seat, fight, load_on_show)))
    party, foes = ([it for rank in board.ranks if rank.side == side for it in rank.places] for side in Side)
    ids = {row.character_id: pk for pk, row in now.combatants.items()}
    hands = [_hand(now, ids[each.character_id], each, solo) for each in party if each.character_id]
    down = [it.name for it in now.fighters.values() if it.side == Side.PARTY and not (it.able or it.monster)]
    last = last_round(now) if fight.rolled else fight.summary.get("last")
    return FightPage(board, party, foes, hands, last, down, _spellbound(now))


def _spellbound(now: Melee) -> list[tuple[str, str]]:
    known = {pk for pk, each in now.characters.items() if each.shown == Shown.FULL}
    return [
        (str(row), effect.condition or effect.name)
        for row in now.standing_rows
        for effect in now.all_loaded[row.pk].effects
        if effect.magical and not effect.secret and known & {effect.character_id, effect.caster_id}
    ]


def _choices(loaded: LoadedCharacter, one: Fighter, place: CombatantView) -> list[tuple[str, str]]:
    choices = [each for each in place.choices if each[0] != orders.SHOOT]
    if choices and (shot := tnt_missiles.best_shot(loaded, one)):
        choices.insert(1, (orders.SHOOT, tnt_missiles.in_words(shot, one)))
    return choices


def _hand(now: Melee, pk: int, place: CombatantView, solo: Solo) -> Hand:
    loaded, one = now.all_loaded[pk], now.fighters[pk]
    said, free = one.declaration, bool(place.choices)
    known = known_powers(loaded) if free and one.casts else []
    plain = said.act in (CombatAction.FIGHT, CombatAction.SHOOT) and not (said.subdue or said.retreat)
    return Hand(
        place,
        _choices(loaded, one, place),
        sorted((it for it in known if serves_in_a_fight(it.power)), key=lambda it: not it.power.damaging),
        potions_at_hand(loaded) if free else [],
        unusual=not (free and plain and said.guard is None),
        fights_on=str(place.character_id) in solo.ready,
    )
