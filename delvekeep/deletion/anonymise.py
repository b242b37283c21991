"""The long part of deleting an account. It is a job, so that a restart in the middle finishes it."""

import re
from collections.abc import Callable
from typing import Any, cast

from django.contrib.sessions.models import Session

from accounts.models import User
from campaign.engine.perform import lock
from campaign.log import search as log
from campaign.log.lines import Line, LineData
from campaign.models import Campaign, Event
from campaign.models.people import new_stamp
from characters.models import Character
from delvekeep.deletion.purge_campaign import erase
from plumbing.batches import batches, each_of, turn
from plumbing.models import Job
from world.models import Page, Readers, Revision

KIND = "forget"
# The kinds of line in which the site itself names people.
ABOUT_PEOPLE = {"members", "night", "creation", "scene"}
# Fewer than usual, because each is indexed again.
_EVENTS_A_TURN = 20


def run(job: Job) -> None:
    if not job.arguments:
        return
    user = User.objects.get(pk=job.arguments["user"])
    private = Page.objects.filter(author=user, audience=Readers.PRIVATE)
    erase(Revision.objects.filter(page__in=private))
    erase(private)
    _end_sessions(user)
    acted = Event.objects.filter(actor=user).values_list("campaign", flat=True).distinct()
    for campaign_id in sorted({*job.arguments["campaigns"], *acted}):
        _anonymise(campaign_id, _rewording(campaign_id, job.arguments["name"], user.username), job)
    # The job's own row is the last that holds the name.
    Job.objects.filter(pk=job.pk).update(arguments={})


def _end_sessions(user: User) -> None:
    sessions = each_of(Session.objects.all())
    mine = [each.pk for each in sessions if each.get_decoded().get("_auth_user_id") == str(user.pk)]
    erase(Session.objects.filter(pk__in=mine))


def _rewording(campaign_id: int, name: str, stand_in: str) -> Callable[[list[Line]], list[Line]]:
    edge = "0-9A-Za-zÀ-ӿ_"
    spelt = re.compile(rf"(?<![{edge}])(?<![{edge}][.+-]){re.escape(name)}(?![{edge}]|[.@+-][{edge}])")
    # A character who shares the name keeps it.
    names = Character.objects.filter(campaign=campaign_id).values_list("name", flat=True)
    shared = any(map(spelt.search, names))

    def without_name(value: Any) -> Any:
        if isinstance(value, list):
            return [without_name(each) for each in value]
        return spelt.sub(stand_in, value) if isinstance(value, str) else value

    def reworded(line: Line) -> Line:
        if not shared or line["kind"] in ABOUT_PEOPLE:
            data = {key: without_name(value) for key, value in line["data"].items()}
            return {**line, "text": without_name(line["text"]), "data": cast(LineData, data)}
        if line["data"].get("player") != name:
            return line
        text = stand_in.join(line["text"].rsplit(name, 1))
        return {**line, "text": text, "data": {**line["data"], "player": stand_in}}

    return lambda lines: [reworded(line) for line in lines]


def _anonymise(campaign_id: int, reworded: Callable[[list[Line]], list[Line]], job: Job) -> None:
    # The name is free from that moment, so in later lines it is someone else's.
    earlier = Event.objects.filter(campaign=campaign_id, at__lte=job.created_at)
    found = each_of(earlier, lambda rows: rows.values_list("pk", "number", "lines"))
    numbers = {pk: number for pk, number, lines in found if reworded(lines) != lines}
    for ids in batches(numbers, most=_EVENTS_A_TURN):
        with turn():
            lock(campaign_id)
            for event in Event.objects.filter(pk__in=ids).defer("images"):
                event.lines = reworded(event.lines)
                event.save(update_fields=["lines"])
                if not event.targets:
                    log.words_of(event).save()
            for end in {numbers[pk] + -numbers[pk] % log.BLOCK for pk in ids}:
                log.digest(campaign_id, end)
            Campaign.objects.filter(pk=campaign_id).update(stamp=new_stamp())
