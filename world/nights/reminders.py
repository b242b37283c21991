"""An e-mail to each member on the day before a game night."""

from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from accounts import mail
from campaign.models import Membership
from campaign.notices.by_mail import unsubscribe_link
from plumbing.jobs.queue import enqueue
from plumbing.models import Job
from world.models import Night, NightAnswer
from world.nights.times import wall_time, zone_name

KIND = "reminder_mail"
NOTICE = timedelta(hours=24)


def queue_due() -> None:
    if not settings.SENDS_EMAIL:
        return
    for night in _coming():
        for member in _to_remind(night):
            enqueue(
                KIND,
                {"night_id": night.pk, "member_id": member.pk},
                campaign_id=night.campaign_id,
                title=f"Game-night reminder for {member}",
                # A night that moves to another day is worth a new reminder.
                key=f"reminder:{night.pk}:{wall_time(night.starts_at, night.zone):%F}:{member.pk}",
            )


def send(job: Job) -> dict[str, str]:
    night = _coming().filter(pk=job.arguments["night_id"]).first()
    member = _to_remind(night).filter(pk=job.arguments["member_id"]).first() if night else None
    if night is None or member is None:
        return {"text": "Not sent: the reminder is no longer wanted."}
    zone = member.user.time_zone or night.zone
    start = wall_time(night.starts_at, zone)
    when = f"{start:%A} {start.day} {start:%B} at {start:%H:%M}"
    site, stop = settings.PUBLIC_URL, unsubscribe_link(member.user, "reminders")
    context = {"night": night, "when": when, "zone": zone_name(zone), "site": site, "stop": stop}
    subject, key = f"{night.campaign}, {when}", f"reminder.{job.pk}.{job.created_at:%Y%m%d%H%M%S%f}"
    return mail.send(member.user.email, subject, "world/nights/reminder_mail.txt", context, key, stop)


def _coming() -> QuerySet[Night]:
    now = timezone.now()
    return Night.objects.select_related("campaign").filter(
        state=Night.State.FIXED,
        started_at=None,
        starts_at__range=(now, now + NOTICE),
        campaign__archived=False,
        campaign__deleted_at=None,
    )


def _to_remind(night: Night) -> QuerySet[Membership]:
    away = night.answers.filter(reply=NightAnswer.Reply.NO).values("member")
    members = night.campaign.memberships.filter(user__wants_reminders=True, user__is_active=True)
    return members.exclude(user__email="").exclude(pk__in=away).select_related("user")
