"""Beginning a cast: what it costs, who has to be asked, and their answers."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.log.lines import working
from characters import access
from characters.gear.reach import must_handle
from characters.harm.actions import must_be_able
from characters.lines import public_name, tell
from characters.loaded import LoadedCharacter, load_character
from characters.models import Character, PendingRoll
from magic import outcomes
from magic.casting import resolve
from magic.casting.payment import EssPayment, check_payment, must_be_able_to_cast
from magic.casting.pending import payers
from magic.models import Casting, CastParticipant, Reply, Role, Stage
from magic.outcomes import Cast, Sequel
from rules.explain import Number
from rules.names import listed
from rules.tnt import level_for_xp
from rules.tnt.powers.casting import cost_of, powers_known, shares
from rules.tnt.powers.conditions import CONCEALED
from rules.tnt.powers.schema import Kind

HELD = frozenset({"restrained", "subdued"})
# The kinds of part that someone may well not want, even in a power that is not hostile.
_UNWELCOME: tuple[Kind, ...] = (
    "damage",
    "lower",
    "rearrange",
    "resize",
    "disease",
    "banish",
    "dispel",
    "sacrifice",
)


@dataclass(frozen=True)
class Intent:
    """What the caster chose, apart from people."""

    power: str
    strength: int = 1
    choices: dict[str, Any] = field(default_factory=dict)
    payment: EssPayment = field(default_factory=EssPayment)


def cast_of(caster: LoadedCharacter, intent: Intent) -> Cast:
    power = caster.book.powers[intent.power]
    might = caster.view.current(power.might_attribute).value
    return Cast(caster.character, power, intent.strength, might, intent.choices)


def price(caster: LoadedCharacter, cast: Cast, targets: Sequence[Character]) -> Number:
    level = max((level_for_xp(target.xp) for target in targets), default=1)
    extra = outcomes.surcharge(cast, targets)
    return cost_of(caster.being, caster.book, cast.power, cast.strength, level, extra)


def begin(
    act: ActionContext,
    caster: Character,
    intent: Intent,
    targets: Sequence[Character] = (),
    helpers: Sequence[Character] = (),
) -> list[Sequel]:
    """Go as far as the cast can without anyone else's answer."""
    casting = offer(act, caster, intent, targets, helpers)
    return resolve.start(act, casting) if casting else []


def offer(
    act: ActionContext,
    caster: Character,
    intent: Intent,
    targets: Sequence[Character] = (),
    helpers: Sequence[Character] = (),
    for_player: bool = False,
    answers: Mapping[int, bool] | None = None,
) -> Casting | None:
    """The cast, unpaid, or None if it has to wait for someone's answer.

    With `for_player` a GM only carries out what the caster's player chose, and consents for nobody.
    `answers` is for a spell that was declared in a fight: those that its targets gave, by id.
    """
    access.must_control(act.seat, caster)
    now = load_character(act.seat, caster)
    cast = cast_of(now, intent)
    cost = price(now, cast, targets)
    _check(act, now, cast, targets, helpers)
    # The least that the leader can end up paying. The true share is checked once everyone has answered.
    check_payment(act, caster, cast.power, shares(cost.value, len(helpers))[0], intent.payment)
    replies = [_first_reply(act, cast, each, for_player, (answers or {}).get(each.pk)) for each in targets]
    casting = Casting(caster=caster, power=cast.power.name, strength=cast.strength, might=cast.might)
    casting.choices, casting.cost, casting.working = cast.choices, cost.value, working(cost)
    casting.overruled = [*act.waived, *act.overruled]
    casting.ends = None if answers is None else act.now
    casting.save()
    payment = asdict(intent.payment)
    CastParticipant(casting=casting, character=caster, role=Role.LEADER.value, **payment).save()
    for helper in helpers:
        reply = Reply.YES if helper.controller_id == caster.controller_id else Reply.ASKED
        CastParticipant(casting=casting, character=helper, role=Role.HELPER.value, reply=reply.value).save()
    for target, reply in zip(targets, replies, strict=True):
        CastParticipant(casting=casting, character=target, role=Role.TARGET.value, reply=reply.value).save()
    if asked := [part.character for part in _unanswered(act, casting)]:
        text = f"{caster} prepares {casting}, and waits for {listed(map(public_name, asked))}."
        tell(act, caster, "cast", text, also=asked)
        return None
    return casting


def has_a_say(act: ActionContext, cast: Cast, target: Character, for_player: bool) -> bool:
    """Whether the target is to be asked: for consent, or to waive a save against what may be meant well."""
    reply = _first_reply(act, cast, target, for_player)
    friendly = not (cast.power.hostile or cast.caster.npc or target.npc)
    return reply == Reply.ASKED or (reply == Reply.UNWILLING and friendly)


def agree(act: ActionContext, part: CastParticipant, payment: EssPayment | None = None) -> list[Sequel]:
    """Accept a power, waive the save against it, or join a ritual."""
    casting, who = _open_question(act, part), part.character
    if part.role == Role.HELPER:
        payment = payment or EssPayment()
        must_be_able(act, who)
        most = shares(casting.cost, len(payers(resolve.parts_of(act, casting))))[1]
        check_payment(act, who, act.book.powers[casting.power], most, payment)
        part.rings, part.daring = payment.rings, payment.daring
        casting.overruled = [*casting.overruled, *act.overruled]
        casting.save()
    for roll in PendingRoll.objects.filter(character=who, ask=part.ask or 0):
        if roll.faces:
            raise Refusal(f"{who} has already rolled. Re-roll it or keep it.")
        roll.delete()
    verb = "joins the ritual" if part.role == Role.HELPER else "accepts the magic"
    return _reply(act, part, Reply.YES, f"{who} {verb}.")


def decline(act: ActionContext, part: CastParticipant) -> list[Sequel]:
    if _open_question(act, part).stage != Stage.OFFERED:
        raise Refusal(f"It takes a save for {part.character} to resist that.")
    return _reply(act, part, Reply.NO, f"{part.character} declines.")


def press_on(act: ActionContext, casting: Casting) -> list[Sequel]:
    """Those who have not answered are left out."""
    access.must_control(act.seat, casting.caster)
    if casting.stage != Stage.OFFERED:
        raise Refusal("Nobody's agreement is awaited any more.")
    for part in _unanswered(act, casting):
        part.reply = Reply.NO.value
        part.save()
    return resolve.start(act, casting)


def abandon(act: ActionContext, casting: Casting) -> None:
    access.must_control(act.seat, casting.caster)
    if casting.stage == Stage.SAVING:
        act.seat.must_be_gm()
    spent = "" if casting.stage == Stage.SAVING else " Nothing is spent."
    resolve.drop(act, casting, f"{casting.caster} abandons {casting}.{spent}")


def gets_a_save(cast: Cast, target: Character) -> bool:
    """Some powers help or harm as the caster likes, so only the caster's own are taken to be willing."""
    power = cast.power
    if not power.save or target == cast.caster:
        return False
    stranger = target.controller_id != cast.caster.controller_id
    unwelcome = power.part(*_UNWELCOME) or any(
        part.kind == "condition" and part.condition != CONCEALED for part in power.parts
    )
    return power.hostile or (stranger and bool(unwelcome))


def _check(
    act: ActionContext,
    caster: LoadedCharacter,
    cast: Cast,
    targets: Sequence[Character],
    helpers: Sequence[Character],
) -> None:
    must_be_able_to_cast(act, cast.caster)
    must_handle(act, cast.caster)
    if cast.power not in powers_known(caster.being, act.book):
        act.forbid("unknown_power", f"{cast.caster} does not know {cast.power.name}.", of=cast.caster)
    if helpers and not cast.power.ritual:
        raise Refusal("Only a ritual's cost can be shared.", "helpers")
    if cast.caster in helpers:
        raise Refusal(f"{cast.caster} leads the ritual, and pays a share already.", "helpers")
    for helper in helpers:
        must_be_able(act, helper)
    outcomes.check(act, cast, targets)


def _first_reply(
    act: ActionContext, cast: Cast, target: Character, for_player: bool, agreed: bool | None = None
) -> Reply:
    if agreed:
        return Reply.YES
    if cast.power.ritual and target != cast.caster and not _held(load_character(act.seat, target)):
        return _free_target(act, cast, target)
    if gets_a_save(cast, target):
        return Reply.UNWILLING
    if agreed is not None:
        return Reply.NO
    the_gms = target.npc and target.controller_id is None
    same_player = target.controller_id == cast.caster.controller_id
    own = same_player if for_player else access.controls(act.seat, target)
    return Reply.YES if the_gms or own else Reply.ASKED


def _held(target: LoadedCharacter) -> bool:
    return not target.able or any(condition.lower() in HELD for condition in target.conditions)


def _free_target(act: ActionContext, cast: Cast, target: Character) -> Reply:
    """Someone who could walk away from a ritual has to be willing."""
    power = cast.power
    if power.hostile and target.controller_id is None:
        why = f"A ritual's target must be subdued, restrained or willing, and {target} is not."
        act.forbid("unwilling", why, "targets", of=target)
        return Reply.UNWILLING if power.save else Reply.YES
    welcome = not (power.hostile or gets_a_save(cast, target))
    speaks = target.controller_id == act.seat.user.pk or (act.seat.is_gm and welcome)
    return Reply.YES if speaks else Reply.ASKED


def _unanswered(act: ActionContext, casting: Casting) -> list[CastParticipant]:
    return [part for part in resolve.parts_of(act, casting) if part.reply == Reply.ASKED]


def _open_question(act: ActionContext, part: CastParticipant) -> Casting:
    access.must_control(act.seat, part.character)
    if part.reply != Reply.ASKED:
        raise Refusal(f"{part.character} has already answered.")
    return part.casting


def _reply(act: ActionContext, part: CastParticipant, reply: Reply, text: str) -> list[Sequel]:
    part.reply = reply.value
    part.save()
    tell(act, part.character, "cast", text, text)
    casting = part.casting
    if _unanswered(act, casting):
        return []
    if casting.stage == Stage.SAVING:
        return resolve.finish(act, casting)
    return resolve.start(act, casting) if resolve.still_holds(act, casting) else []
