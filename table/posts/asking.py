"""A GM's "What do you do?", which waits for each player until they post in character or act."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign import scenes
from campaign.access import Seat, events, seated
from campaign.awaited.outcomes import tell
from campaign.awaited.waits import Wait, every_wait, source
from campaign.chat.commands import Hearer, addressed
from campaign.deadlines.rules import Default
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.log.lines import GMS, Line
from campaign.models import Membership, Role
from characters.access import everyone
from parties.access import members, party
from rules.names import listed
from table.models import Question
from table.posts import hearers, voices
from table.posts.mentions import in_story

TOPIC = "questions"
PROMPT = "prompt"
# What answers it besides a post. Being ready, or rolling what was asked for, answers something else.
_DEEDS = frozenset({"cast", "potion", "stone", "point"})
_AND = re.compile(r"(?:and\s|&)\s*", re.IGNORECASE)


@gm_only
def ask(act: ActionContext, names: str, hearer: Hearer | None, party_number: int) -> None:
    """Without `names` it is for whoever is whispered to, or else the players of the side scene or party."""
    named = _named(act.seat, names) or ([hearer] if hearer else [])
    for each in named:
        hearers.stay_within(act.seat, hearer, each)
    asked = _players(act.seat, named) if named else _present(act, party_number)
    scenes.must_be_present(act, (each.user_id for each in asked), "text")
    if not asked:
        raise Refusal("Nobody plays a character in this party, so nobody was asked. Try /ask NAME.", "text")
    questions = Question.objects.filter(campaign=act.campaign)
    questions.filter(member__in=asked).delete()
    questions.exclude(asked__in=_open(act.seat).values("asked")).delete()
    number = act.event.number
    Question.objects.bulk_create(Question(campaign=act.campaign, member=each, asked=number) for each in asked)
    act.outside_undo(TOPIC)
    text = f"What do you do, {', '.join(_called(act.seat, asked, named))}?"
    act.say("question", text, to=hearers.audience(act.seat, hearer))


@gm_only
def call_off(act: ActionContext) -> None:
    if Question.objects.filter(campaign=act.campaign).delete()[0]:
        act.outside_undo(TOPIC)
        act.say("question", "No longer waiting to hear what they do.", to=GMS)


def _lapse(act: ActionContext, wait: Wait) -> None:
    Question.objects.filter(campaign=act.campaign, member__user=wait.user_id).update(
        answered=act.event.number
    )
    act.event.topics.append(TOPIC)


def _open(seat: Seat) -> QuerySet[Question]:
    """One whose lapse was undone is open again."""
    undone = events(seat).filter(number=OuterRef("answered"), kind="deadline", standing=False)
    return Question.objects.filter(Q(answered=0) | Exists(undone), campaign=seat.campaign)


LAPSE = Default(PROMPT, "the question lapses", _lapse)


def unanswered(seat: Seat) -> list[Membership]:
    users = {wait.user_id for wait in every_wait(seat.campaign) if wait.what == PROMPT}
    return [member for member in seat.members if member.user_id in users] if users else []


def question_for(seat: Seat) -> int:
    """The Event that asked this person, while they have not answered."""
    waits = every_wait(seat.campaign)
    return next((it.number for it in waits if it.what == PROMPT and it.user_id == seat.user.pk), 0)


def note_answer(act: ActionContext) -> None:
    """It follows every action, and makes no query unless the one who acts was asked."""
    event, seat = act.event, act.seat
    if question_for(seat):
        if any(line["kind"] in _DEEDS or _answers(seat, line) for line in event.lines):
            Question.objects.filter(member=seat.membership).update(answered=event.number)
            event.topics.append(TOPIC)
    elif not seat.is_gm and any(line["kind"] == "speech" and line["to"]["gms"] for line in event.lines):
        url = in_story(seat, event.number)
        tell(act, "posted", "A player has posted in character", [None], url=url, news="read", aside=True)


@seated
def _put_to_players(seat: Seat) -> QuerySet[Any]:
    rows = Question.objects.filter(campaign=seat.campaign, member__role=Role.PLAYER)
    marked = rows.annotate(open=Exists(_open(seat).filter(pk=OuterRef("pk"))))
    return marked.select_related("member__user").order_by("pk")


@source(TOPIC)
def awaited_answers(seat: Seat) -> Iterator[Wait]:
    together: dict[int, list[Question]] = defaultdict(list)
    for question in _put_to_players(seat):
        question.answered = 0 if question.open else question.answered
        together[question.asked].append(question)
    for number, questions in together.items():
        url = in_story(seat, number)
        for user_id in (each.member.user_id for each in questions if not each.answered):
            yield Wait(
                PROMPT, str(number), "What do you do? Answer in character", user_id, url=url, number=number
            )
        if all(each.answered for each in questions):
            last = max(each.answered for each in questions)
            yield Wait(
                "answered", str(number), _how_it_went(seat, questions), url=url, news="read", number=last
            )


def _how_it_went(seat: Seat, questions: list[Question]) -> str:
    """A question that lapsed was closed by an Event that is not its player's."""
    closing = events(seat).filter(number__in=[each.answered for each in questions])
    actors = dict(closing.values_list("number", "actor"))
    silent = [str(each.member) for each in questions if actors.get(each.answered) != each.member.user_id]
    if not silent:
        return "Everyone has said what they do"
    return f"{listed(silent)} did not answer" + ", and the rest have" * (len(silent) < len(questions))


def _answers(seat: Seat, line: Line) -> bool:
    """In character or with dice, and where a GM can read it."""
    to, data = line["to"], line["data"]
    heard = to["gms"] or any(member.is_gm and member.user_id in to["users"] for member in seat.members)
    return heard and bool(data.get("speaker") or data.get("doer") or line["kind"] == "roll")


def _named(seat: Seat, names: str) -> list[Hearer]:
    known, found = hearers.everyone(seat) if names.strip() else [], []
    while names.strip(" ,.?"):
        hearer, names = addressed(names, known)
        found.append(hearer)
        names = names[joint.end() :] if (joint := _AND.match(names)) else names
        known = known if len(found) <= len(known) else []
    return found


def _called(seat: Seat, asked: list[Membership], named: list[Hearer]) -> Iterator[str]:
    """By the characters that were named, or else all that each plays, or else their own name."""
    with untracked_reads():
        cast = [each for each in everyone(seat).filter(npc=False).order_by("pk") if not each.unseen]
    names = {each.name for each in named}
    for member in asked:
        played = [each for each in cast if each.controller_id == member.user_id]
        meant = [each for each in played if each.name in names] or list(filter(voices.leads, played))
        yield from [each.name for each in meant] or [str(member)]


def _players(seat: Seat, named: list[Hearer]) -> list[Membership]:
    players = {member.user_id: member for member in seat.members if member.role == Role.PLAYER}
    for each in named:
        if not each.users or not each.users <= players.keys():
            raise Refusal(f"No player answers for {each.name}, so nothing was said.", "text")
    return [member for pk, member in players.items() if any(pk in each.users for each in named)]


def _present(act: ActionContext, party_number: int) -> list[Membership]:
    if act.scene:
        return [each for each in scenes.people(act.seat, act.scene) if each.role == Role.PLAYER]
    with untracked_reads():
        living = members(act.seat, party(act.seat, party_number)).filter(dead=False)
        users = {each.controller_id for each in living}
    return [each for each in act.seat.members if each.role == Role.PLAYER and each.user_id in users]
