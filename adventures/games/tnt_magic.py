"""What the narrator makes of Tunnels & Trolls magic that would wait for a GM, and aid for the dying."""

from collections.abc import Sequence
from contextlib import suppress

from adventures.fight_orders import has_a_player
from adventures.narrator.solos import the_delve
from adventures.play import moves
from adventures.play.delve import Delve
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.access import pending_rolls
from characters.gear.magic_items import potions_at_hand
from characters.harm import poison
from characters.harm.effects import end_effect
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, Effect
from characters.saves import actions as saves
from characters.saves.answers import follow_up
from magic.casting import actions as casting, begin
from magic.casting.known_powers import known_powers
from magic.casting.pending import parts
from magic.items import potions
from magic.models import Casting, Reply, Stage
from magic.outcomes.cast import size_of
from magic.outcomes.places import QUESTION
from rules import tnt
from rules.adventures import narration
from rules.errors import RuleError
from rules.tnt.wares import magic_kind


def settle(act: ActionContext) -> None:
    """It agrees for those who have no player, sees rituals to their end, and answers questions."""
    if not any(line["kind"] == "cast" for line in act.event.lines):
        return
    asked = parts(act.seat).filter(reply=Reply.ASKED, casting__stage=Stage.OFFERED)
    while part := next((it for it in asked.all() if not has_a_player(act.seat, it.character)), None):
        casting.agree(act, part)
    while ritual := Casting.objects.filter(campaign=act.campaign, stage=Stage.CHANTING).first():
        casting.finish_ritual(act, ritual)
    for question in Effect.objects.filter(campaign=act.campaign, part=QUESTION):
        question.delete()
        act.say(
            "effect", f"The answer to {question}: {_divine(act, the_delve(act.seat))}", question.character
        )


def hurry(act: ActionContext) -> None:
    """Saves are rolled and stand. Whoever has not agreed to a power is left out of it."""
    while roll := pending_rolls(act.seat).order_by("pk").first():
        follow_up(act, saves.keep(act, roll) if roll.faces else saves.answer(act, roll))
    while offered := Casting.objects.filter(campaign=act.campaign, stage=Stage.OFFERED).first():
        if parts(act.seat).filter(casting=offered, reply=Reply.ASKED).exists():
            begin.abandon(act, offered)
        else:
            casting.press_on(act, offered)


def _divine(act: ActionContext, delve: Delve) -> str:
    """Whatever was asked, it tells only of the place where the party stands."""
    known, cue = delve.open_exits(delve.place), narration.on_search(delve.place)
    if cue and narration.is_fruitless(cue.steps[0]):
        return "nothing that is hidden can be found here."
    for way in delve.adventure.exits(delve.place):
        if way.secret and not way.problem and (not way.condition or way.condition.holds(delve.holds)):
            moves.find(act, delve, way)
    if cue and (cue.steps[0].then or cue.steps[1:]) and cue.key not in delve.room.done:
        return "something is hidden here, which a search may turn up."
    if delve.open_exits(delve.place) != known:
        return "there is a hidden way here."
    return "nothing that is hidden can be found here."


def let_servant_go(act: ActionContext, servant: LoadedCharacter) -> None:
    for bond in servant.effects:
        if bond.part == "summon":
            end_effect(act, bond)


def give_aid(act: ActionContext, patient: Character, helpers: Sequence[Character]) -> bool:
    """Companions try what could save someone who is dying, the cheapest first. It says whether they live."""
    for attempt in (_heal, _give_antidote, _give_potion):
        for helper in helpers:
            while (short := 1 - load_character(act.seat, patient).view.health.value) > 0:
                if not attempt(act, load_character(act.seat, helper), patient, short):
                    break
    return load_character(act.seat, patient).view.state != tnt.State.DYING


def _heal(act: ActionContext, helper: LoadedCharacter, patient: Character, short: int) -> bool:
    """Only at a strength that is enough, and that leaves the caster standing."""
    known = known_powers(helper) if not helper.character.is_creature else []
    for power in (it.power for it in known if not it.power.ritual):
        intent, mends = begin.Intent(power.name), power.parts[0]
        size = size_of(begin.cast_of(helper, intent), mends) if mends.kind == "heal" else 0
        if size and not power.parts[1:] and not power.hostile:
            with suppress(RuleError):
                strength = -(-short // size)
                casting.cast(act, helper.character, begin.Intent(power.name, strength), [patient])
                return True
    return False


def _give_antidote(act: ActionContext, helper: LoadedCharacter, patient: Character, short: int) -> bool:
    with suppress(Refusal):
        mark, _ = poison.choose_antidote(act, helper.character, patient)
        if mark.attribute == "CON" and mark.taken // 2 >= short:
            poison.give_antidote(act, helper.character, patient)
            return True
    return False


def _give_potion(act: ActionContext, helper: LoadedCharacter, patient: Character, short: int) -> bool:
    """By what it seems to be."""
    for item in potions_at_hand(helper):
        mends = (magic_kind(item.value, act.book), item.value.attribute) == ("restorative_potion", "CON")
        if mends and 6 * item.value.power * item.quantity >= short:
            with suppress(Refusal):
                potions.drink(act, helper.character, item, patient)
                return True
    return False
