"""Doing what is due. Each step is one action, which checks under the lock that it is still due."""

import logging
import time
from dataclasses import dataclass, replace
from functools import partial

from django.db import OperationalError
from django.http import Http404
from django.utils import timezone

from campaign.access import seat_at
from campaign.awaited.waits import Wait
from campaign.deadlines import planning
from campaign.deadlines.due import AWAY, ITSELF, MISSED, ORDERS, found_by_sources, plan_of
from campaign.deadlines.pace import TOPICS
from campaign.deadlines.rules import SCHEDULE, Halt, by_post, defaults, steps
from campaign.engine.context import ActionContext
from campaign.engine.perform import PAUSE_BETWEEN_STEPS, perform
from campaign.log.lines import EVERYONE, GMS, NOT_GMS, private
from campaign.models import Campaign, Membership, Role
from plumbing.jobs.queue import TryLater
from plumbing.models import Job
from rules.errors import RuleError

log = logging.getLogger(__name__)

# After so many a job gives way to other campaigns'.
MOST_STEPS = 25
# The most campaigns that one sweep calls on, the longest overdue first.
MOST_CALLED = 500
_NEWS_LASTS = 30 * 24 * 3600


@dataclass(frozen=True)
class Due:
    wait: Wait
    # Why the schedule acts.
    how: str

    @property
    def key(self) -> str:
        return f"{self.how} {self.wait.identity} {self.wait.number}"


def sweep() -> None:
    """One query while nothing is due."""
    due = Campaign.objects.filter(due_at__lte=timezone.now(), archived=False, deleted_at=None)
    for campaign in due.order_by("due_at").values_list("pk", "stamp", "due_at")[:MOST_CALLED]:
        planning.call(*campaign)


def run(job: Job) -> None:
    assert job.campaign_id is not None
    try:
        for _ in range(MOST_STEPS):
            if not _step(job.campaign_id):
                return
            time.sleep(PAUSE_BETWEEN_STEPS)
    except Http404:
        # The campaign has been deleted.
        return
    except Exception:
        # If it fails for good, the campaign's owner finds it on My campaigns.
        for owner in Membership.objects.filter(campaign=job.campaign_id, role=Role.OWNER):
            Job.objects.filter(pk=job.pk).update(asked_by=owner.user_id)
        raise
    raise TryLater("There is more to do.", 1)


def _step(campaign_id: int) -> bool:
    campaign = seat_at(SCHEDULE, campaign_id).campaign
    due = _next(campaign)
    if due is None:
        if campaign.due_at and campaign.due_at <= timezone.now():
            planning.work_out(campaign_id)
        return False
    try:
        done = perform(SCHEDULE, campaign_id, partial(_take, due=due), key=due.key)
        # A repeated key is another worker's doing, unless the wait is still there.
        halt, detail = Halt("it was tried once already") if done.result is None else None, ""
    except Halt as error:
        halt, detail = error, ""
    except RuleError as error:
        halt, detail = Halt("the rules do not allow it"), str(error)
    except OperationalError:
        raise
    except Exception:
        log.exception("Could not answer %s in campaign %s", due.wait.identity, campaign_id)
        halt, detail = Halt("something went wrong on the server"), "The server's log has the details."
    if halt:
        perform(SCHEDULE, campaign_id, partial(_halt, due=due, halt=halt, detail=detail), when_archived=True)
    return True


def _every_due(campaign: Campaign) -> list[Due]:
    plan, now = plan_of(campaign), timezone.now().timestamp()
    how = {name: MISSED for name, moment in plan.moments.items() if moment <= now} | plan.at_once
    return [Due(wait, how[wait.identity]) for wait in found_by_sources(campaign) if wait.identity in how]


def _next(campaign: Campaign) -> Due | None:
    order = [*defaults(campaign.game), *steps(campaign.game)]
    return min(_every_due(campaign), key=lambda due: order.index(due.wait.what), default=None)


def _take(act: ActionContext, due: Due) -> bool:
    if due not in _every_due(act.campaign):
        return False
    wait = due.wait
    if due.how == ITSELF:
        _run_itself(act, wait)
        return True
    default = defaults(act.seat.game)[wait.what]
    if due.how == ORDERS and default.obey:
        default.obey(act, wait, _member(act, wait).orders[str(wait.character_id)])
    elif default.take:
        default.take(act, wait)
    else:
        plan = plan_of(act.campaign)
        plan.halted[wait.identity] = ""
        plan.store(act.campaign)
    _mark(act, due, default.words)
    if due.how == MISSED:
        _leave_news(act, wait, default.words)
    return True


def _run_itself(act: ActionContext, wait: Wait) -> None:
    step, plan = steps(act.seat.game)[wait.what], plan_of(act.campaign)
    step.take(act, wait)
    if not step.finishes:
        fight = plan.fights[wait.identity]
        plan.unwatched[fight] = plan.unwatched.get(fight, 0) + 1
        plan.store(act.campaign)


def _member(act: ActionContext, wait: Wait) -> Membership:
    return next(each for each in act.seat.members if each.user_id == wait.user_id)


def _name(act: ActionContext, wait: Wait) -> str:
    return wait.name or next((str(each) for each in act.seat.members if each.user_id == wait.user_id), "")


def _mark(act: ActionContext, due: Due, words: str) -> None:
    """It leads the entry. The table reads it only if it reads what was done."""
    wait, lines, name = due.wait, act.event.lines, _name(act, due.wait)
    text = {
        MISSED: f"{name} missed a deadline, so {words}.",
        AWAY: f"{name}'s player is away, so {words}." if wait.name else f"{name} is away, so {words}.",
        ORDERS: f"{name} acts on standing orders.",
    }[due.how]
    to = EVERYONE if lines and lines[0]["to"]["others"] else private(wait.user_id)
    if not (lines or act.event.topics):
        act.outside_undo(*TOPICS)
    act.say("deadline", text, wait.character_id, to=to, data={"default": due.how})
    lines.insert(0, lines.pop())


def _leave_news(act: ActionContext, wait: Wait, words: str) -> None:
    """It takes the place of any that this character had."""
    plan, now = plan_of(act.campaign), timezone.now().timestamp()
    news = replace(
        wait, what="missed", text=f"You missed a deadline, so {words}", news="seen", url="", detail=""
    )
    news = replace(
        news, key=str(act.event.number), number=act.event.number, began=now, until=now + _NEWS_LASTS
    )
    whose = (wait.user_id, wait.character_id)
    others = [each for each in plan.news if (each["user_id"], each.get("character_id")) != whose]
    plan.news = [*others, news.stored()]
    plan.store(act.campaign)


def _halt(act: ActionContext, due: Due, halt: Halt, detail: str) -> None:
    if due not in _every_due(act.campaign):
        return
    wait, plan = due.wait, plan_of(act.campaign)
    act.outside_undo(*TOPICS)
    if due.how == ORDERS:
        plan.uncovered.append(wait.identity)
        _set_orders_aside(act, wait, halt)
    elif due.how == ITSELF:
        plan.halted[wait.identity] = str(halt)
        fight = by_post(act.seat.game).fight
        act.say("deadline", f"The {fight} waits for the GM.", to=NOT_GMS)
        act.say("deadline", f"The {fight} stops for you, because {halt}. {detail}".strip(), to=GMS)
    else:
        plan.halted[wait.identity] = str(halt)
        text = f"“{wait}” could not be done for them, because {halt}. {detail}"
        act.say("deadline", text.strip(), wait.character_id, to=GMS)
    plan.store(act.campaign)


def _set_orders_aside(act: ActionContext, wait: Wait, halt: Halt) -> None:
    verb = "do not cover this"
    if halt.ends:
        member, verb = _member(act, wait), f"for the {by_post(act.seat.game).fight} end"
        del member.orders[str(wait.character_id)][defaults(act.seat.game)[wait.what].order]
        member.save(update_fields=["orders"])
    text = f"{wait.name}'s standing orders {verb}, because {halt}."
    act.say("deadline", text, wait.character_id, to=private(wait.user_id))
    act.event.topics.append("members")
