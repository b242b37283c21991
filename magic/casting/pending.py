"""The casts that are not over and their questions to the GM, as one person may see and answer them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from campaign.access import Seat, one, seated
from campaign.awaited.waits import Wait, source
from campaign.engine.recording import untracked_reads
from campaign.live.memo import shared
from characters import access
from characters.lines import public_name
from characters.models import Character, Effect, Shown
from magic.models import Casting, CastParticipant, Reply, Role, Stage
from magic.outcomes.places import QUESTION
from rules.clock import format_span
from rules.names import listed
from rules.tnt.powers.casting import shares


@dataclass(frozen=True)
class Question:
    part: CastParticipant
    text: str
    mine: bool


@dataclass(frozen=True)
class OpenCast:
    casting: Casting
    text: str
    status: str
    questions: list[Question]
    mine: bool


def parts(seat: Seat) -> QuerySet[CastParticipant]:
    """Secrets included."""
    rows = CastParticipant.objects.filter(campaign=seat.campaign)
    return rows.select_related("casting__caster__purse", "character__purse")


_every_part = seated(parts)


def payers(among: Sequence[CastParticipant]) -> list[CastParticipant]:
    """The leader first, then those who have agreed to help."""
    return [part for part in among if part.role != Role.TARGET and part.reply == Reply.YES]


def unanswered(seat: Seat) -> list[CastParticipant]:
    """Those on whom the spells of a past round still wait. Secrets included."""
    with untracked_reads():
        every = shared(seat, CastParticipant, lambda: _every_part(seat))
    asked = (part for part in every if part.reply == Reply.ASKED and part.casting.ends is not None)
    return [part for part in asked if not getattr(seat.book.powers.find(part.casting.power), "ritual", False)]


def casting_to_change(seat: Seat, casting_id: int) -> Casting:
    casting = one(Casting.objects.select_related("caster__purse"), campaign=seat.campaign, pk=casting_id)
    if not access.reads(seat, casting.caster):
        raise Http404
    access.must_control(seat, casting.caster)
    return casting


def part_to_answer(seat: Seat, part_id: int) -> CastParticipant:
    part = one(parts(seat), pk=part_id)
    if access.controls(seat, part.character):
        return part
    if not (access.reads(seat, part.character) and access.reads(seat, part.casting.caster)):
        raise Http404
    raise PermissionDenied(f"That is for {part.character}'s player or a GM to answer.")


def title(seat: Seat, casting: Casting) -> str:
    """Whose power it is, and which. An unseen caster and the strength of the GM's own stay secret."""
    if access.reads(seat, casting.caster):
        return f"{casting.caster}'s {casting}"
    if casting.caster.shown == Shown.NAMED:
        return f"{casting.caster}'s {casting.power}"
    return "Unseen magic"


def open_castings(seat: Seat, only: object = None) -> list[OpenCast]:
    """`only` narrows them to those in which one character has a part."""
    grouped: dict[int, list[CastParticipant]] = defaultdict(list)
    for part in shared(seat, CastParticipant, lambda: _every_part(seat)):
        grouped[part.casting_id].append(part)
    groups = [group for group in grouped.values() if _sees(seat, group)]
    if isinstance(only, Character):
        groups = [group for group in groups if any(part.character == only for part in group)]
    return [_open(seat, group) for group in groups]


def _sees(seat: Seat, group: Sequence[CastParticipant]) -> bool:
    asked = (part.character for part in group if part.reply == Reply.ASKED)
    return access.reads(seat, group[0].casting.caster) or any(access.controls(seat, each) for each in asked)


def _open(seat: Seat, group: Sequence[CastParticipant]) -> OpenCast:
    casting = group[0].casting
    aimed = [_name(seat, part) for part in group if part.role == Role.TARGET and part.reply != Reply.NO]
    helping = [_name(seat, part) for part in payers(group)[1:]]
    text = title(seat, casting)
    if access.reads(seat, casting.caster):
        text += f" on {listed(aimed)}" if aimed else ""
        text += f", with {listed(helping)}" if helping else ""
    status = ""
    if casting.ends is not None and casting.stage == Stage.CHANTING:
        status = f"ritual: {format_span(casting.ends - seat.now)} to go"
    questions = [
        Question(part, _question(seat, part, group), access.controls(seat, part.character))
        for part in group
        if part.reply == Reply.ASKED and (seat.is_gm or part.character.shown != Shown.HIDDEN)
    ]
    return OpenCast(casting, text, status, questions, access.controls(seat, casting.caster))


def _name(seat: Seat, part: CastParticipant) -> str:
    return part.character.name if seat.is_gm else public_name(part.character)


def _question(seat: Seat, part: CastParticipant, group: Sequence[CastParticipant]) -> str:
    if part.role == Role.TARGET:
        return "may give in without a save" if part.ask else "is asked to accept it"
    if not access.reads(seat, part.casting.caster):
        return "is asked to share its cost"
    most = shares(part.casting.cost, len(payers(group)))[1]
    return f"is asked to share its cost: at most {most} of {part.casting.cost} ESS"


@source("magic.castparticipant")
def awaited_replies(seat: Seat) -> Iterator[Wait]:
    asked = (part for part in _every_part(seat) if part.reply == Reply.ASKED)
    return (Wait.on(part.character, "consent", part.pk, "Agree to a spell, or refuse") for part in asked)


def open_questions(seat: Seat, only: object = None) -> list[Effect]:
    """For the GMs and for each asker's player. `only` narrows them to one character's."""
    return [
        question
        for question in shared(seat, QUESTION, lambda: _waiting(seat))
        if access.controls(seat, question.character)
        and access.reads(seat, question.character)
        and (not isinstance(only, Character) or question.character == only)
    ]


@seated
def _waiting(seat: Seat) -> QuerySet[Effect]:
    waiting = Effect.objects.filter(campaign=seat.campaign, part=QUESTION, character__dismissed=False)
    return waiting.select_related("character")


@source("characters.effect")
def awaited_rulings(seat: Seat) -> Iterator[Wait]:
    return (
        Wait.asked_by(it.character, "answer", it.pk, "Answer a spell's question") for it in _waiting(seat)
    )
